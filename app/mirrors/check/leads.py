"""Find the mistakes that give exactly what a program gave: its numbers, its counts by start, or its map."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from app.mirrors.beam import NEVER, Beam, Tracer
from app.mirrors.check.maps import TheirMap
from app.mirrors.check.positions import Counts
from app.mirrors.grid import EMPTY, TURNS, Flags, Grid, Start, Turns
from app.mirrors.mistakes import Candidates, Mistake, SetKey, Variation
from app.mirrors.mistakes.catalogue import BY_NAME, FAMILIES, MISTAKES, transposed
from app.mirrors.mistakes.oracle import PAGE_WORK, Trial
from app.mirrors.mistakes.turns import single_entries
from app.mirrors.mistakes.typos import MapCause, typos_drawing
from app.mirrors.scan import Scan

FEW_WAYS = 3
TILES_TRACED = 4_000_000  # in all, to guess a map's start
FEWEST_STARTS_TRACED, LIKELIEST_KEPT, MOST_STARTS_A_WAY = 2, 3, 4
ONE_BEAM_MISTAKES = [mistake for mistake in MISTAKES if mistake.affects_one_beam]
USUAL_TYPOS = {way.turns for mistake in single_entries() for way in mistake.ways}
# The mistake that a map of the wrong size points to, by how many rows and columns it has too many.
BY_EXCESS = {
    (0, 1): "newline-column",
    (0, 2): "newline-column",
    (1, 0): "newline-row",
    (1, 1): "bound-too-wide",
    (-1, -1): "last-row-out",
}


class Claim(NamedTuple):
    start: Start | None  # None for part 2
    number: int


class Origin(NamedTuple):
    """The likeliest start of a map, and all that was found to draw the map."""

    start: Start
    causes: list[MapCause] | None  # None if the work limit kept some typos from being tried


@dataclass
class Leads:
    """Stores names and indexes rather than objects, so that it can be cached."""

    matches: dict[str, list[int]] = field(default_factory=dict)  # each mistake's ways that fit
    untried: int = 0  # how many mistakes the work limit cut short
    gives: dict[str, list[int]] = field(default_factory=dict)  # in place of the first wrong number

    @property
    def mistakes(self) -> list[Mistake]:
        return [BY_NAME[name] for name in self.matches]

    @property
    def numbers(self) -> list[tuple[Mistake, list[int]]]:
        return [(BY_NAME[name], numbers) for name, numbers in self.gives.items()]

    def narrowed(self, names: list[str]) -> "Leads":
        """Keep only the matches with these names, if there are any."""
        named = {name: ways for name, ways in self.matches.items() if name in names}
        return replace(self, matches=named or self.matches)

    @property
    def candidates(self) -> Candidates:
        """A mistake with few ways keeps them all, since the next grid is checked against them all."""
        candidates = {}
        for mistake in self.mistakes:
            fitting = [mistake.ways[index] for index in self.matches[mistake.name]]
            candidates[mistake] = list(mistake.ways) if len(mistake.ways) <= FEW_WAYS else fitting
        return candidates


def _leads(mistakes: Iterable[Mistake], fits: Callable[[Variation], bool | None]) -> Leads:
    """`fits` returns None for a way that the work limit keeps it from trying."""
    leads = Leads()
    for mistake in mistakes:
        for index, way in enumerate(mistake.ways):
            if (is_fitting := fits(way)) is None:
                leads.untried += 1
                break  # the mistake's other ways would cost as much
            if is_fitting:
                leads.matches.setdefault(mistake.name, []).append(index)
    return leads


def for_numbers(
    grid: Grid, claims: list[Claim], wrong: Claim, scanned: Scan | None, among: str | None
) -> Leads:
    """Return the mistakes that give every claim, including the right ones."""
    trial, gave = Trial(grid, PAGE_WORK, scanned), {}

    def fits(way: Variation) -> bool | None:
        # One beam costs less than part 2, so it is tried first.
        for claim in sorted(claims, key=lambda claim: claim.start is None):
            number = trial.count(way, claim.start) if claim.start else trial.best(way)
            if number is None:
                return None
            if claim == wrong:
                gave[way] = number
            if number != claim.number:
                return False
        return True

    # A family is tried only on the grid that was made to show it.
    families = [family for family in FAMILIES if family.name == among]
    mistakes = [*(ONE_BEAM_MISTAKES if wrong.start else MISTAKES), *families]
    leads = _leads(mistakes, fits)
    for mistake in mistakes:
        if numbers := {gave[way] for way in mistake.ways if way in gave}:
            leads.gives[mistake.name] = sorted(numbers)
    return leads


def by_chance(beam: Beam, number: int) -> int | None:
    """If some cap on steps gives this number, return how many different numbers such caps can give."""
    if any(mistake.family(beam, number) for mistake in FAMILIES if mistake.family):
        return len(np.unique(beam.arrival[beam.is_energized])) - 1
    return None


def for_counts(theirs: Counts, scanned: Scan) -> Leads:
    trial = Trial(scanned.grid, PAGE_WORK, scanned)
    wrong = [start for start, count in theirs.items() if scanned.by_start[start] != count]
    # A list of a few starts is an excerpt. A list of nearly all shows which starts the program leaves out.
    is_excerpt = 2 * len(theirs) < len(scanned.counts)
    if not wrong and (is_excerpt or len(theirs) == len(scanned.counts)):
        return Leads()

    def fits(way: Variation) -> bool | None:
        # One beam costs less than all of them, and rules out most ways.
        if wrong and way.for_one_beam == way and trial.count(way, wrong[0]) not in (None, theirs[wrong[0]]):
            return False
        if (counts := trial.counts(way)) is None:
            return None
        tried = counts.keys() & scanned.by_start.keys()
        return theirs.items() <= counts.items() and (is_excerpt or tried == theirs.keys())

    return _leads(MISTAKES, fits)


def for_map(grid: Grid, beam: Beam, start: Start, theirs: TheirMap) -> Leads:
    trial, is_right_inside = Trial(grid, PAGE_WORK / 2), theirs.agrees_with(beam.is_energized)
    mistakes = [] if is_right_inside else ONE_BEAM_MISTAKES
    leads = _leads(mistakes, lambda way: _draws_map(trial, way, start, theirs))
    if leads.matches:
        return leads
    # Otherwise the map's shape may be a lead. A border explains no fault inside the grid.
    name = BY_EXCESS.get(theirs.excess(grid))
    if theirs.excess(grid) == (2, 2) and theirs.energized_outside(grid):
        name = "exits-counted" if is_right_inside else None
    elif (
        not (name or is_right_inside)
        and grid.rows == grid.columns
        and theirs.agrees_with(beam.is_energized.T)
    ):
        name = "transposed"
    return replace(leads, matches={name: [0]}) if name else leads


def _draws_map(trial: Trial, way: Variation, start: Start, theirs: TheirMap) -> bool | None:
    if (energized := trial.energized(way, start)) is None:
        return None
    rows, columns = trial.grid.tiles.shape
    # Rows and columns that were swapped in reading may be swapped back in printing.
    printed = [energized, energized.T] if way.rewrite is transposed else [energized[:rows, :columns]]
    return any(drawn.shape == (rows, columns) and theirs.agrees_with(drawn) for drawn in printed)


def _typos(trial: Trial, starts: Sequence[Start], theirs: TheirMap) -> list[MapCause] | None:
    dark = ~theirs.energized(trial.grid, where_hidden=True)
    return typos_drawing(trial.grid, starts, theirs.energized(trial.grid), dark, trial.budget)


def _stops_early(beam: Beam, grid: Grid, theirs: TheirMap) -> bool:
    """Return whether the map is the true beam up to some step."""
    last_step = beam.arrival.max(initial=0, where=theirs.energized(grid))
    return bool(last_step != NEVER) and theirs.agrees_with(beam.arrival <= last_step)


def origin_at(grid: Grid, start: Start, theirs: TheirMap) -> Origin:
    """Return the origin of a map whose start is known."""
    return Origin(start, _typos(Trial(grid, PAGE_WORK / 2), [start], theirs))


def origin_anywhere(theirs: TheirMap, scanned: Scan) -> Origin:
    """Return the origin of a map for part 2.

    A wrong turn can make another start fit better, so a start from which a mistake draws the map wins.
    """
    grid, trial = scanned.grid, Trial(scanned.grid, PAGE_WORK / 2, scanned)
    likely = _likely_starts(theirs.energized(grid), scanned)
    for start, beam in likely.items():
        if theirs.agrees_with(beam.is_energized):
            return Origin(start, [MapCause(start, TURNS)])
    starts = list(likely)
    ways = [way for mistake in ONE_BEAM_MISTAKES for way in mistake.ways]
    # The cheapest searches come first, since any of them may use up the work.
    quick = [way for way in ways if not way.depends_on_order and way.turns not in USUAL_TYPOS]
    causes = list(_causes_among(quick, trial, starts, theirs))
    if (typos := _typos(trial, grid.starts, theirs)) is None:
        causes += _causes_among([way for way in ways if way.turns in USUAL_TYPOS], trial, starts, theirs)
    causes += _causes_among([way for way in ways if way.depends_on_order], trial, starts, theirs)
    causes += sorted(typos or [], key=lambda cause: cause.turns not in USUAL_TYPOS)
    causes += [MapCause(start, TURNS) for start, beam in likely.items() if _stops_early(beam, grid, theirs)]
    return Origin(causes[0].start if causes else starts[0], None if typos is None else causes)


def _likely_starts(theirs: Flags, scanned: Scan) -> dict[Start, Beam]:
    """Return the starts whose beams cover most of the map, best first. In a tie, the shorter beam wins."""
    grid, count, tracer = scanned.grid, int(theirs.sum()), Tracer(scanned.grid)
    rimmed = np.pad(theirs, 1)

    def is_entered(start: Start) -> bool:
        row, column = grid.entry(start)
        return bool(grid.tiles[row, column] != EMPTY or rimmed[row : row + 3, column : column + 3].any())

    def misfit(start: Start) -> tuple[int, int]:
        reached = np.zeros(rimmed.size, bool)
        reached[tracer.reach(tracer.state(start)) >> 2] = True
        return -int(np.count_nonzero(reached & rimmed.reshape(-1))), scanned.by_start[start]

    nearest = sorted(
        filter(is_entered, grid.starts),
        key=lambda start: (not theirs[grid.entry(start)], abs(scanned.by_start[start] - count)),
    )
    traced = nearest[: max(TILES_TRACED // grid.tiles.size, FEWEST_STARTS_TRACED)] or scanned.best[:1]
    return {start: tracer.trace(start) for start in sorted(traced, key=misfit)[:LIKELIEST_KEPT]}


def _causes_among(
    ways: list[Variation], trial: Trial, likely: list[Start], theirs: TheirMap
) -> Iterator[MapCause]:
    count = None if "?" in theirs.text else int(theirs.energized(trial.grid).sum())
    for way in ways:
        starts = likely
        # If the map's count is known, all starts can be tried at once. Otherwise only the likely ones are.
        can_try_all = count and not way.depends_on_order and way.counted is SetKey.TILE
        if can_try_all and (counts := trial.counts(way)):
            starts = [start for start in counts if counts[start] == count and start in trial.scanned.by_start]
        for start in starts[:MOST_STARTS_A_WAY]:
            if _draws_map(trial, way, start, theirs):
                yield MapCause(start, way.turns)
                if way.turns == TURNS:
                    return  # the right turns can draw the map, so no other cause could get a turn blamed


def tables_behind(
    grid: Grid, beam: Beam, start: Start, theirs: TheirMap, leads: Leads, origin: Origin
) -> list[Turns]:
    """Return the turn table of each mistake that draws the map, provided that one does from this start."""
    if origin.causes is None:
        return []
    tables = [BY_NAME[name].ways[index].turns for name, ways in leads.matches.items() for index in ways]
    if _stops_early(beam, grid, theirs):
        tables.append(TURNS)
    if tables or any(cause.start == start for cause in origin.causes):
        return [cause.turns for cause in origin.causes] + tables
    return []
