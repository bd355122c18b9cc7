"""What Check shows for a view: the text in its box, the verdict on that, and where to go from there."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from app.mirrors.checking.positions import Counts, counts_text
from app.mirrors.checking.suspects import Claim, Leads, by_chance
from app.mirrors.compare import Comparison
from app.mirrors.grid import PART_ONE, Start
from app.mirrors.mistakes.catalogue import BY_NAME
from app.mirrors.mistakes.mistake import Mistake
from app.web.mirrors import jobs
from app.web.mirrors.result import Result
from app.web.mirrors.view import ALL, View

MOST_WRONG_STARTS_SHOWN = 3
MOST_UNEXPLAINED = 0.05  # the share of a map that a guessed start may leave


class Judged(NamedTuple):
    start: Start | None  # None for part 2
    number: int
    too_high_by: int
    is_other_part: bool  # it is the right answer to the other part


class MapVerdict(NamedTuple):
    missing: int
    extra: int
    explanation: list[str]
    shape: tuple[int, int] | None  # set when it is not the grid's
    lit_outside: int
    guess: Start | None  # set for part 2
    fits_badly: bool  # then the start is too doubtful to say where the beams part
    better_start: Start | None  # set when a map for part 2 is not from a best start


class CountsVerdict(NamedTuple):
    given: int
    wrong: int
    examples: list[tuple[Start, int, int]]  # a start, their count and the right one
    left_out: list[Start]


@dataclass(frozen=True)
class Finding:
    output: str = ""
    numbers: list[Judged] = field(default_factory=list)
    map: MapVerdict | None = None
    counts: CountsVerdict | None = None
    is_wrong: bool = False
    is_about_numbers: bool = False  # the leads are, and not about a map or counts
    matches: list[Mistake] = field(default_factory=list)
    untried: int = 0
    gives: list[tuple[Mistake, list[int]]] = field(default_factory=list)
    caps: int | None = None  # if a cap on steps gives the number: how many numbers caps can give
    test_grid: str | None = None
    among: str = ALL  # the mistakes that the test grid is to tell apart


def finding_of(result: Result) -> Finding:
    """A map, if there is one, is checked in place of the counts. Numbers may come with either."""
    finding, leads = Finding(), Leads()
    if comparison := result.comparison:
        finding, leads = _on_map(result, comparison)
    elif theirs := result.their_counts:
        finding, leads = _on_counts(result, theirs)
    on_numbers, number_leads = _on_numbers(result, with_leads=not finding.is_wrong)
    if not finding.is_wrong:
        finding, leads = (
            replace(finding, is_wrong=on_numbers.is_wrong, caps=on_numbers.caps, is_about_numbers=True),
            number_leads,
        )
    finding = replace(finding, output=finding.output + on_numbers.output, numbers=on_numbers.numbers)
    among = result.view.among
    if among and (
        narrowed := {name: ways for name, ways in leads.matches.items() if name in among.split(",")}
    ):
        leads = replace(leads, matches=narrowed)
    # One match for a number may be chance, so the test grid is offered then too. A whole map is no chance.
    is_settled = bool(among) or (len(leads.matches) == 1 and not finding.is_about_numbers)
    several = leads if len(leads.matches) > 1 else Leads()
    return replace(
        finding,
        matches=leads.mistakes,
        untried=leads.untried,
        gives=[(BY_NAME[name], numbers) for name, numbers in leads.gives.items()],
        test_grid=jobs.test_grid_for(several).text if finding.is_wrong and not is_settled else None,
        among=",".join(leads.matches) or ALL,
    )


def _on_numbers(result: Result, with_leads: bool) -> tuple[Finding, Leads]:
    claims = _claims_in(result.view)
    judged = [_judged(result, claim) for claim in claims]
    finding = Finding(_claims_text(result.view, claims), judged)
    wrong = next((Claim(each.start, each.number) for each in judged if each.too_high_by), None)
    if not wrong or not with_leads:
        return finding, Leads()
    leads = _leads_for(result, claims, wrong)
    return replace(finding, is_wrong=True, caps=_caps_for(result, wrong)), leads


def _has_map_or_counts(view: View) -> bool:
    return bool(view.map or view.counts)


def _claims_in(view: View) -> list[Claim]:
    # Beside a map or counts, `part` is about those.
    if _has_map_or_counts(view):
        view = replace(view, part="1")
    claims = []
    if view.answer is not None:
        claims.append(Claim(None if view.part == "2" else view.checked_start, view.answer))
    if view.answer2 is not None and not (claims and view.part == "2"):
        claims.append(Claim(None, view.answer2))
    return claims


def _right_answer(result: Result, start: Start | None) -> int:
    if start is None:
        return result.scan.part2
    return result.part1 if start == PART_ONE else result.beam.energized


def _judged(result: Result, claim: Claim) -> Judged:
    start, number = claim
    too_high_by = number - _right_answer(result, start)
    is_other_part = bool(too_high_by) and number == _right_answer(result, None if start else PART_ONE)
    return Judged(start, number, too_high_by, is_other_part)


def _claims_text(view: View, claims: list[Claim]) -> str:
    """Only an answer that is alone in the box goes without its part's label."""
    if len(claims) == 1 and view.answer is not None and not _has_map_or_counts(view):
        return str(view.answer)
    return "\n".join(f"Part {1 if start else 2}: {number}" for start, number in claims)


def _leads_for(result: Result, claims: list[Claim], wrong: Claim) -> Leads:
    scan = result.scan if any(claim.start is None for claim in claims) else None
    return jobs.leads_for_numbers(result.id, result.grid, claims, wrong, scan, result.view.among)


def _caps_for(result: Result, wrong: Claim) -> int | None:
    start = wrong.start or result.scan.best[0]
    beam = result.beam if start == result.view.start else jobs.beam_from(result.grid, start)
    return by_chance(beam, wrong.number)


def _on_map(result: Result, comparison: Comparison) -> tuple[Finding, Leads]:
    grid, theirs, is_part_two = result.grid, result.their_map, result.view.part == "2"
    assert theirs
    leads = jobs.leads_for_map(result.id, grid, result.beam, result.view.start, theirs)
    guess = jobs.start_of_map(result.id, theirs, result.scan) if is_part_two else None
    unexplained = 0 if leads.matches else comparison.counts[1] / max(theirs.text.count("#"), 1)
    verdict = MapVerdict(
        *comparison.counts,
        explanation=comparison.explanation(),
        shape=(len(theirs.marks), theirs.marks.shape[1]) if any(theirs.excess(grid)) else None,
        lit_outside=theirs.lit_outside(grid),
        guess=guess,
        fits_badly=guess == result.view.start and unexplained > MOST_UNEXPLAINED,
        better_start=result.scan.best[0]
        if is_part_two and result.beam.energized < result.scan.part2
        else None,
    )
    return Finding(
        theirs.text, map=verdict, is_wrong=bool(verdict.missing or verdict.extra or leads.matches)
    ), leads


def _on_counts(result: Result, theirs: Counts) -> tuple[Finding, Leads]:
    right = result.scan.by_start
    # The start with the shortest beam is the easiest to follow.
    wrong = sorted(
        ((start, count, right[start]) for start, count in theirs.items() if count != right[start]),
        key=lambda each: each[2],
    )
    verdict = CountsVerdict(
        len(theirs),
        len(wrong),
        wrong[:MOST_WRONG_STARTS_SHOWN],
        [start for start in right if start not in theirs],
    )
    leads = jobs.leads_for_counts(result.id, result.view.counts or "", theirs, result.scan)
    return Finding(counts_text(theirs), counts=verdict, is_wrong=bool(wrong or leads.matches)), leads
