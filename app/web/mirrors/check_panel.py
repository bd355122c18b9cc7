"""What Check shows for a view: the text in its box, the finding on that, and where to go from there."""

from dataclasses import dataclass, replace
from typing import Self

from app.mirrors.check.comparison import counts_difference, map_difference
from app.mirrors.check.leads import Claim, Leads, by_chance
from app.mirrors.check.positions import counts_text
from app.mirrors.check.verdict import Answer, Checked
from app.mirrors.grid import PART_ONE, Start
from app.web.mirrors import jobs
from app.web.mirrors.result import Result
from app.web.mirrors.view import ALL
from app.web.mirrors.which_numbers import take_printed


@dataclass(frozen=True)
class CheckPanel:
    output: str
    finding: Checked
    test_grid: str | None
    among: str  # the mistakes that the test grid is to tell apart

    @classmethod
    def of(cls, result: Result) -> Self:
        """A map, if there is one, is checked in place of the counts. Numbers may come with either."""
        view, (output, finding, leads) = result.view, _on_map_or_counts(result)
        answers = _answers(result, part="1" if output and view.part == "2" else view.part)
        wrong = next((each for each in answers if each.got != each.right and not each.is_misplaced), None)
        is_swapped = len(answers) == 2 and all(each.is_other_part for each in answers)
        if wrong and not finding.explained and not is_swapped:
            claims = [Claim(each.start, each.got or 0) for each in answers if not each.is_misplaced]
            claim = Claim(wrong.start, wrong.got or 0)
            scan = result.scan if any(each.start is None for each in claims) else None
            leads = jobs.leads_for_numbers(result.id, result.grid, claims, claim, scan, view.among)
            start = wrong.start or result.scan.best[0]
            beam = result.beam if start == view.start else jobs.beam_from(result.grid, start)
            finding = replace(finding, explained="answers", caps=by_chance(beam, claim.number))
        leads = leads.narrowed(view.among.split(",") if view.among else [])
        # One match for a number may be chance, so the test grid is offered then too. A map is no chance.
        is_settled = (
            not finding.explained
            or view.among
            or (len(leads.matches) == 1 and finding.explained != "answers")
        )
        # Only an answer that is alone in the box goes without its part's label.
        is_bare = len(answers) == 1 and view.answer is not None and not output
        numbers = "\n".join(str(it.got) if is_bare else f"Part {it.part}: {it.got}" for it in answers)
        return cls(
            output + (take_printed() or numbers),
            replace(
                finding,
                answers=answers,
                mistakes=leads.mistakes,
                untried=leads.untried,
                gives=leads.numbers,
            ),
            None if is_settled else jobs.test_grid_for(leads if len(leads.matches) > 1 else Leads()).text,
            ",".join(leads.matches) or ALL,
        )


def _answers(result: Result, part: str) -> list[Answer]:
    view, given = result.view, dict[Start | None, int]()
    if view.answer is not None:
        given[None if part == "2" else PART_ONE if part == "1" else view.start] = view.answer
    if view.answer2 is not None:
        given.setdefault(None, view.answer2)

    def right(start: Start | None) -> int:
        return (
            result.scan.part2
            if start is None
            else result.part1
            if start == PART_ONE
            else result.beam.energized
        )

    # The other part's answer may take a scan, and matters only beside a wrong one.
    return [
        Answer(start, got, right(start), None if got == right(start) else right(None if start else PART_ONE))
        for start, got in given.items()
    ]


def _on_map_or_counts(result: Result) -> tuple[str, Checked, Leads]:
    view = result.view
    if (comparison := result.comparison) and (drawn := result.their_map):
        leads = jobs.leads_for_map(result.id, result.grid, result.beam, view.start, drawn)
        scan = result.scan if view.part == "2" else None
        guess = jobs.start_of_map(result.id, drawn, scan) if scan else None
        found = map_difference(comparison, drawn, scan, guess, guess == view.start and not leads.matches)
        is_wrong = found.missing or found.extra or leads.matches
        return drawn.text, Checked(map=found, explained="map" if is_wrong else ""), leads
    if counts := result.their_counts:
        leads = jobs.leads_for_counts(result.id, view.counts or "", counts, result.scan)
        differing = counts_difference(counts, result.scan)
        explained = "counts" if differing.wrong or leads.matches else ""
        return counts_text(counts), Checked(counts=differing, explained=explained), leads
    return "", Checked(), Leads()
