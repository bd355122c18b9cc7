"""Which mistakes give just what a program gave: its numbers, its map, or its count for each start."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from app.mirrors.beam import NEVER, Beam
from app.mirrors.check.comparison import likely_starts
from app.mirrors.check.maps import TheirMap
from app.mirrors.check.positions import Counts
from app.mirrors.grid import TURNS, Grid, Start, Turns
from app.mirrors.mistakes import Candidates, Mistake, SetKey, Variation
from app.mirrors.mistakes.catalogue import BY_NAME, FAMILIES, MISTAKES
from app.mirrors.mistakes.misreadings import transposed
from app.mirrors.mistakes.oracle import PAGE_WORK, Trial, affects_one_beam
from app.mirrors.mistakes.turns import single_entries
from app.mirrors.mistakes.typos import Cause
from app.mirrors.scan import Scan

MOST_STARTS_A_WAY, FEW_WAYS = 4, 3
USUAL_TYPOS = {way.turns for mistake in single_entries() for way in mistake.ways}
# What a map of the wrong size points to, by its rows and columns too many.
BY_EXCESS = {
    (0, 1): "newline-column",
    (0, 2): "newline-column",
    (1, 0): "newline-row",
    (1, 1): "bound-too-wide",
    (-1, -1): "last-row-out",
}


class Claim(NamedTuple):
    """A number, given for one start or, with None, for part 2."""

    start: Start | None
    number: int


class Origin(NamedTuple):
    """Where a map comes from."""

    start: Start  # the likeliest
    causes: list[Cause] | None  # None if the work limit kept some typos from being tried


@dataclass
class Leads:
    """Mistakes are held by name, and ways by place, so that this can be remembered."""

    matches: dict[str, list[int]] = field(default_factory=dict)
    untried: int = 0  # mistakes that the work limit kept from being tried in full
    gives: dict[str, list[int]] = field(default_factory=dict)  # for the first wrong number

    @property
    def mistakes(self) -> list[Mistake]:
        return [BY_NAME[name] for name in self.matches]

    @property
    def numbers(self) -> list[tuple[Mistake, list[int]]]:
        return [(BY_NAME[name], numbers) for name, numbers in self.gives.items()]

    def narrowed(self, names: list[str]) -> "Leads":
        """To those of these names that match, if any do."""
        return replace(
            self, matches={name: ways for name, ways in self.matches.items() if name in names} or self.matches
        )

    @property
    def candidates(self) -> Candidates:
        """A mistake with few ways keeps them all, since the next grid is checked against them all."""
        return {
            each: [
                way
                for at, way in enumerate(each.ways)
                if len(each.ways) <= FEW_WAYS or at in self.matches[each.name]
            ]
            for each in self.mistakes
        }


def _leads(mistakes: Iterable[Mistake], fits: Callable[[Variation], bool | None]) -> Leads:
    leads = Leads()
    for mistake in mistakes:
        for at, way in enumerate(mistake.ways):
            if (fitting := fits(way)) is None:
                leads.untried += 1  # its other ways would cost as much
                break
            if fitting:
                leads.matches.setdefault(mistake.name, []).append(at)
    return leads


def for_numbers(
    grid: Grid, claims: list[Claim], wrong: Claim, scanned: Scan | None, among: str | None
) -> Leads:
    """A mistake must give every number, the right ones too. One beam costs less, so it is tried first."""
    trial, gave = Trial(grid, PAGE_WORK, scanned), {}

    def fits(way: Variation) -> bool | None:
        for claim in sorted(claims, key=lambda claim: claim.start is None):
            number = trial.count(way, claim.start) if claim.start else trial.best(way)
            if number is not None and claim == wrong:
                gave[way] = number
            if number != claim.number:
                return None if number is None else False
        return True

    mistakes = [each for each in MISTAKES if affects_one_beam(each) or wrong.start is None]
    mistakes += [each for each in FAMILIES if each.name == among]  # on the grid that is to show one
    leads = _leads(mistakes, fits)
    gives = {each.name: sorted({gave[way] for way in each.ways if way in gave}) for each in mistakes}
    leads.gives = {name: numbers for name, numbers in gives.items() if numbers}
    return leads


def by_chance(beam: Beam, number: int) -> int | None:
    """If some cap on steps gives this number: how many different numbers caps can give."""
    fits = any(any(True for _ in each.family(beam, number)) for each in FAMILIES if each.family)
    return len(np.unique(beam.arrival[beam.lit])) - 1 if fits else None


def _gives_map(trial: Trial, way: Variation, start: Start, theirs: TheirMap) -> bool | None:
    if (lit := trial.lit(way, start)) is None:
        return None
    rows, columns = trial.grid.tiles.shape
    # Rows and columns that were swapped in reading may be swapped back in printing.
    printed = (lit, lit.T) if way.rewrite is transposed else (lit[:rows, :columns],)
    return any(each.shape == (rows, columns) and theirs.agrees_with(each) for each in printed)


def for_map(grid: Grid, beam: Beam, start: Start, theirs: TheirMap) -> Leads:
    trial, leads = Trial(grid, PAGE_WORK / 2), Leads()
    if not theirs.agrees_with(beam.lit):
        leads = _leads(filter(affects_one_beam, MISTAKES), lambda way: _gives_map(trial, way, start, theirs))
    # The map's shape is a lead too, but not to a fault inside the grid.
    has_lit_border = theirs.excess(grid) == (2, 2) and theirs.lit_outside(grid)
    name = "exits-counted" if has_lit_border else BY_EXCESS.get(theirs.excess(grid))
    if name and not leads.matches and (theirs.agrees_with(beam.lit) or not has_lit_border):
        leads.matches = {name: [0]}
    elif (
        not (leads.matches or name or theirs.agrees_with(beam.lit))
        and grid.rows == grid.columns
        and theirs.agrees_with(beam.lit.T)
    ):
        leads.matches = {"transposed": [0]}
    return leads


def _typos(trial: Trial, starts: Sequence[Start], theirs: TheirMap) -> list[Cause] | None:
    dark = ~theirs.lit(trial.grid, where_hidden=True)
    return trial.typos(starts, theirs.lit(trial.grid), dark)


def _stops_early(beam: Beam, grid: Grid, theirs: TheirMap) -> bool:
    """Whether their map is the true beam up to some step."""
    last_step = beam.arrival.max(initial=0, where=theirs.lit(grid))
    return bool(last_step != NEVER) and theirs.agrees_with(beam.arrival <= last_step)


def origin_at(grid: Grid, start: Start, theirs: TheirMap) -> Origin:
    """For a map whose start is known."""
    return Origin(start, _typos(Trial(grid, PAGE_WORK / 2), [start], theirs))


def origin_anywhere(theirs: TheirMap, scanned: Scan) -> Origin:
    """A wrong turn can make another start fit better, so one from which a mistake gives the very map wins."""
    grid, trial = scanned.grid, Trial(scanned.grid, PAGE_WORK / 2, scanned)
    likely = likely_starts(theirs.lit(grid), scanned)
    for start, beam in likely:
        if theirs.agrees_with(beam.lit):
            return Origin(start, [Cause(start, TURNS)])
    starts = [start for start, _ in likely]
    ways = [way for mistake in MISTAKES if affects_one_beam(mistake) for way in mistake.ways]
    # The cheapest come first, since any of these searches may use up the work.
    quick = [way for way in ways if not way.depends_on_order and way.turns not in USUAL_TYPOS]
    causes = list(_causes_among(quick, trial, starts, theirs))
    if (typos := _typos(trial, grid.starts, theirs)) is None:
        causes += _causes_among([way for way in ways if way.turns in USUAL_TYPOS], trial, starts, theirs)
    causes += _causes_among([way for way in ways if way.depends_on_order], trial, starts, theirs)
    causes += sorted(typos or [], key=lambda cause: cause.turns not in USUAL_TYPOS)
    causes += [Cause(start, TURNS) for start, beam in likely if _stops_early(beam, grid, theirs)]
    return Origin(causes[0].start if causes else starts[0], None if typos is None else causes)


def _causes_among(
    ways: list[Variation], trial: Trial, likely: list[Start], theirs: TheirMap
) -> Iterator[Cause]:
    # Where a count is known, all starts can be tried at once. Otherwise only the likeliest are.
    count = None if "?" in theirs.text else int(theirs.lit(trial.grid).sum())
    for way in ways:
        starts = likely
        if (
            count
            and not way.depends_on_order
            and way.counted is SetKey.TILE
            and (counts := trial.counts(way))
        ):
            starts = [
                start for start, gives in counts.items() if gives == count and start in trial.scanned.by_start
            ]
        for start in starts[:MOST_STARTS_A_WAY]:
            if _gives_map(trial, way, start, theirs):
                yield Cause(start, way.turns)
                if way.turns == TURNS:
                    return  # no turn can be blamed now, whatever else draws the map


def tables_behind(
    grid: Grid, beam: Beam, start: Start, theirs: TheirMap, leads: Leads, origin: Origin
) -> list[Turns]:
    """The turn table of each mistake that draws the map, provided that one draws it from this start."""
    if origin.causes is None:
        return []
    causes = origin.causes + [
        Cause(start, BY_NAME[name].ways[at].turns) for name, ways in leads.matches.items() for at in ways
    ]
    if _stops_early(beam, grid, theirs):
        causes.append(Cause(start, TURNS))
    return [cause.turns for cause in causes] if any(cause.start == start for cause in causes) else []


def for_counts(theirs: Counts, scanned: Scan) -> Leads:
    trial = Trial(scanned.grid, PAGE_WORK, scanned)
    wrong = [start for start, count in theirs.items() if scanned.by_start[start] != count]
    # A list of a few starts is an excerpt, and one of nearly all shows which the program leaves out.
    is_whole = 2 * len(theirs) >= len(scanned.counts)

    def fits(way: Variation) -> bool | None:
        if wrong and way.for_one_beam == way and trial.count(way, wrong[0]) not in (None, theirs[wrong[0]]):
            return False
        if (counts := trial.counts(way)) is None:
            return None
        tried = counts.keys() & scanned.by_start.keys()
        return theirs.items() <= counts.items() and (tried == theirs.keys() or (bool(wrong) and not is_whole))

    return _leads(MISTAKES, fits) if wrong or (is_whole and len(theirs) < len(scanned.counts)) else Leads()
