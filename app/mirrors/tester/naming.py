"""Saying what is behind a wrong answer: a known mistake, or else the pattern of the errors.

A *candidate* is a known mistake that gives the program's answers so far, in one of its *ways*. A name that
fits by chance is a false lead, so a candidate must also predict the program's answers on new grids.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain, islice

from propcache.api import cached_property

from app.mirrors.beam import trace
from app.mirrors.grid import PART_ONE, SIDES, Grid, Start
from app.mirrors.mistakes import RIGHT, WORK_PER_SECOND, Candidates, Mistake, Variation
from app.mirrors.mistakes.catalogue import FAMILIES, MISTAKES
from app.mirrors.mistakes.oracle import SHARE_OF_ONE_WALK, Trial
from app.mirrors.shrink import shrunk
from app.mirrors.tester import grids
from app.mirrors.tester.finding import Patterns
from app.mirrors.tester.grids import complexity, empty, size_of, snake
from app.mirrors.tester.runs import ProgramRuns, RunOutcome

ENOUGH_WRONG, LEAST_WRONG = 10, 3  # grids on which a candidate gave the program's wrong answer
MOST_NAMED = 3
CHEAP_SIDE = 14
STARTS_SHRUNK = WAYS_ON_HEAVY_GRIDS = 3
BEST_STARTS_TRIED = 8
SNAKES = (9, 14, 19, 24, 33, 50)  # the sides of the winding grids that show a cap on steps
GRIDS_CONSIDERED, LARGE_GRIDS_CONSIDERED = 200, 40
LIGHT_WORK = 20_000  # tiles energized by all starts together
MOST_WORK = 6 * WORK_PER_SECOND * SHARE_OF_ONE_WALK
# Predictions are charged to the search by these estimates and not by a clock, so that a replay is the same.
SECONDS_PER_TILE, SECONDS_PER_TILE_WALKED = 1e-6, 30e-6
SHRINKING_SECONDS = 5
ABOUT_NEWLINES = ("newline-column", "newline-row")
FRESH_GRIDS, FRESH_SECONDS = 16, 5
STARTS_A_SIDE = 6  # that are each made the best start of a grid
FEWEST_IN_A_PATTERN = 3


@lru_cache(maxsize=30_000)
def _answer(way: Variation, grid: Grid, part: int) -> int | None:
    """Return a mistake's answer. It is cached, since every search begins with the same grids."""
    if part == 1:
        return Trial(grid).count(way, PART_ONE)
    return Trial(grid, MOST_WORK, grids.scanned(grid) if way.has_right_rules else None).best(way)


def _evidence(runs: ProgramRuns) -> list[RunOutcome]:
    """Return the answered runs, without those on grids too small for the program."""
    return [outcome for outcome in runs.answered if min(size_of(outcome.grid)) >= runs.least_side]


def _family_members(wrong: RunOutcome) -> Candidates:
    """Return the members of each family of mistakes that could have given this wrong answer."""
    starts = [PART_ONE] if wrong.part == 1 else [start for start, _ in wrong.scanned.top(BEST_STARTS_TRIED)]
    beams, got = [trace(wrong.grid, start) for start in starts], wrong.got(wrong.part) or 0
    return {
        mistake: list(dict.fromkeys(way for beam in beams for way in mistake.family(beam, got)))
        for mistake in FAMILIES
        if mistake.family
    }


class Naming:
    """Narrows the known mistakes to those that give what the program gave, on every grid."""

    def __init__(self, runs: ProgramRuns) -> None:
        self._runs = runs
        self._candidates: Candidates | None = None
        self._weighed: set[Grid] = set()
        # A program may follow its beams in an order that no way has. So once a mistake that depends on the
        # order has fitted several wrong answers, no later grid rules it out.
        self._may_have_another_order = False
        self.shrunk: set[Grid] = set()  # the grids that a candidate has shrunk as far as it could

    @property
    def candidates(self) -> Candidates:
        """The mistakes that fit the light grids. A real input can take seconds for each way, so it waits."""
        evidence = _evidence(self._runs)
        new = [
            outcome for outcome in evidence if outcome.grid not in self._weighed and self._is_light(outcome)
        ]
        if self._candidates is None and not any(outcome.is_fault for outcome in new):
            new = [outcome for outcome in evidence if outcome.is_fault or self._is_light(outcome)]
        if new and self._candidates != {}:
            self._candidates = self._fitting(new, self._candidates)
        self._weighed.update(outcome.grid for outcome in new)
        return self._candidates or {}

    def question(self) -> None:
        """Run grids on which the candidates differ from each other, or from the right answer."""
        runs = self._runs
        many = LARGE_GRIDS_CONSIDERED if runs.size and min(runs.size) > 30 else GRIDS_CONSIDERED
        snakes = map(snake, [runs.size] if runs.size else [(side, side) for side in SNAKES])

        def predicted(ways: list[Variation], grid: Grid) -> frozenset[tuple[int | None, ...]]:
            return frozenset(tuple(self._gives(way, grid, part) for part in runs.selectors) for way in ways)

        for grid in chain(islice(grids.varied(runs.size), many), grids.corners(runs.size or (4, 4)), snakes):
            candidates, is_proved = self.candidates, len(self._wrong) >= ENOUGH_WRONG
            if not candidates or (len(candidates) == 1 and is_proved) or runs.is_late:
                return
            if grid not in runs.outcomes and grid.rows >= runs.least_side:
                answers = {predicted(ways, grid) for ways in candidates.values()}
                if len(answers) > 1 or (not is_proved and answers != {predicted([RIGHT], grid)}):
                    runs.judge(grid)

    def shrink(self, fault: RunOutcome, part: int) -> RunOutcome:
        """Shrink the fault with a candidate in the program's place, which saves dozens of runs.

        The program is then run on the result. If it is right there, the fault is returned as it was.
        """
        if not self.candidates:
            return fault
        runs, way = self._runs, next(iter(self.candidates.values()))[0]
        deadline = runs.seconds_left - SHRINKING_SECONDS

        def fails(grid: Grid) -> bool:
            if grid.rows < runs.least_side or runs.seconds_left < deadline:
                return False
            return self._gives(way, grid, part) != self._gives(RIGHT, grid, part)

        # Shrinking is greedy, so it starts from several grids. No row can be cut out of a winding path.
        snakes = [] if runs.size else (snake((side, side)) for side in range(1, fault.grid.rows))
        wrong = sorted(
            (outcome.grid for outcome in self._wrong if part in outcome.wrong_parts), key=complexity
        )
        starts = [*islice(filter(fails, snakes), 1), *wrong[:STARTS_SHRUNK]]
        if part == 2 or not runs.size:
            starts = [grid for grid in starts if grid.rows <= CHEAP_SIDE] or starts[:1]
        results = (shrunk(grid, fails, bool(runs.size)) for grid in starts)
        best = min(results, key=complexity, default=fault.grid)
        if fails(best):
            self.shrunk.add(best)
        if complexity(best) >= complexity(fault.grid):
            return fault
        outcome = runs.judge(best)
        return outcome if outcome.has_answered and part in outcome.wrong_parts else fault

    def named(self) -> list[Mistake]:
        """Return the candidates that are proved, once they have been checked on the heavy grids too."""
        if len(self.candidates) > MOST_NAMED or len(self._wrong) < LEAST_WRONG:
            return []
        heavy = [outcome for outcome in _evidence(self._runs) if outcome.grid not in self._weighed]

        def fits(way: Variation, part: int) -> bool:
            return all(self._fits(way, outcome, part) for outcome in heavy if part in outcome.selectors)

        def has_a_way(ways: list[Variation]) -> bool:
            likely = (way for way in ways if fits(way, 1))
            return any(fits(way, 2) for way in islice(likely, WAYS_ON_HEAVY_GRIDS))

        before = self.candidates
        self._candidates = {
            mistake: ways
            for mistake, ways in before.items()
            if has_a_way(ways) and (mistake.name not in ABOUT_NEWLINES or self._minds_newlines)
        }
        self._may_have_another_order |= any(ways[0].depends_on_order for ways in before.values())
        return list(self._candidates)

    @property
    def is_unsettled(self) -> bool:
        """Whether some mistake has not been ruled out."""
        return bool(self.candidates) or self._may_have_another_order

    def other_bug(self, small: RunOutcome, own: RunOutcome) -> Callable[[RunOutcome], bool] | None:
        """If a small fault is a known mistake that the user's grid does not show, return a test for it."""
        if small is own or not own.has_answered:
            return None
        part, tiny = own.part, [outcome for outcome in self._runs.answered if outcome.grid.rows <= 2]
        harmless = [
            way
            for way in chain.from_iterable(self._fitting([small, *tiny]).values())
            if not way.depends_on_order and self._gives(way, own.grid, part) == own.right[part - 1]
        ]
        return (lambda outcome: any(self._fits(way, outcome, part) for way in harmless)) if harmless else None

    def _fitting(self, outcomes: Iterable[RunOutcome], among: Candidates | None = None) -> Candidates:
        """Return the mistakes, each with its ways, that give the program's answers in all these runs."""

        def order(outcome: RunOutcome) -> tuple[bool, bool, int]:
            """Wrong answers rule out the most, and small grids cost the least."""
            return outcome.grid.tiles.size > 1000, not outcome.is_fault, outcome.grid.tiles.size

        outcomes = sorted(outcomes, key=order)
        if among is None:
            among = {mistake: list(mistake.ways) for mistake in MISTAKES}
            if faults := [outcome for outcome in outcomes if outcome.is_fault]:
                # Part 1 has one beam, so it tells a family's member more surely than part 2 does.
                among |= _family_members(min(faults, key=lambda fault: fault.part))
        checks = [(outcome, part) for part in (1, 2) for outcome in outcomes if part in outcome.selectors]
        kept: Candidates = {}
        for mistake, ways in among.items():
            for way in ways:
                if all(self._fits(way, outcome, part) for outcome, part in checks):
                    kept.setdefault(mistake, []).append(way)
        return kept

    def _fits(self, way: Variation, outcome: RunOutcome, part: int) -> bool:
        return self._gives(way, outcome.grid, part) == outcome.got(part)

    def _gives(self, way: Variation, grid: Grid, part: int) -> int | None:
        runs = self._runs
        runs.runner.pause()
        is_walked = part == 2 and way.depends_on_order
        runs.seconds_left -= grid.tiles.size * (SECONDS_PER_TILE_WALKED if is_walked else SECONDS_PER_TILE)
        return _answer(way, grid, part)

    @cached_property
    def _minds_newlines(self) -> bool:
        """Whether the last newline changes an answer. A bound that is one too far is the same without it."""
        runs = self._runs
        size = runs.size or (runs.least_side, runs.least_side)
        # The beam leaves by the last row's end, or else enters from below.
        along_last_row = empty(size).with_tile(0, 0, "\\").with_tile(size[0] - 1, 0, "\\")
        simplest = min((outcome.grid for outcome in self._wrong), key=complexity)
        other = runs.ends._replace(at_end=0 if runs.ends.at_end else 1)
        for grid in (simplest, along_last_row if size[0] > 1 else empty(size)):
            usual = runs.outcomes.get(grid) or runs.aside(grid)
            if runs.aside(grid, ends=other).answers != usual.answers:
                return True
        return False

    def _is_light(self, outcome: RunOutcome) -> bool:
        # If the program takes only a large size, sparse grids are as light as any can be.
        return outcome.work <= LIGHT_WORK + (4 * outcome.grid.tiles.size if self._runs.size else 0)

    @property
    def _wrong(self) -> list[RunOutcome]:
        return [outcome for outcome in _evidence(self._runs) if outcome.is_fault]


def find_patterns(runs: ProgramRuns, fault: RunOutcome) -> Patterns | None:
    """Count what a fault with no name does over many grids. Nothing is inferred."""
    # The grids so far were chosen for being like the failing one, so alone they would show false patterns.
    alike = (grid for grid in grids.turned(fault.grid) if size_of(grid) == size_of(fault.grid))
    with runs.stage("Trying fresh grids", 1 / 2, FRESH_SECONDS):
        for grid in chain(islice(grids.varied(runs.size), FRESH_GRIDS), grids.cover(runs.size), alike):
            runs.judge(grid)
    is_wrong: dict[Start, bool] = {}  # on the grid whose best start is this
    if 2 in runs.selectors and not any(1 in outcome.wrong_parts for outcome in _evidence(runs)):
        side = max(STARTS_A_SIDE, runs.least_side)
        size = runs.size or (side, side)
        with runs.stage("Trying each start"):
            for start in (Start(side, at + 1) for at in range(min(STARTS_A_SIDE, *size)) for side in SIDES):
                if (outcome := runs.judge(grids.best_from(start, size))).has_answered:
                    is_wrong[start] = outcome.is_fault
    seen = _evidence(runs)
    if len(seen) < FEWEST_IN_A_PATTERN:
        return None
    errors, swapped = {}, None
    for part in runs.selectors:
        wrong = (outcome for outcome in seen if part in outcome.wrong_parts)
        errors[part] = [(outcome.got(part) or 0) - outcome.right[part - 1] for outcome in wrong]
        if errors[part] and all(outcome.got(part) == outcome.right[2 - part] for outcome in seen):
            swapped = swapped or part
    return Patterns(len(seen), errors, swapped, len(is_wrong), _missed_sides(is_wrong))


def _missed_sides(is_wrong: dict[Start, bool]) -> dict[str, tuple[int, ...]]:
    if all(is_wrong.values()):
        return {}  # Being wrong from every start says nothing about any of them.
    missed = {}
    for side in SIDES:
        starts = [start for start in is_wrong if start.side == side]
        exceptions = tuple(start.number for start in starts if not is_wrong[start])
        if len(starts) - len(exceptions) >= FEWEST_IN_A_PATTERN:
            missed[side] = exceptions
    return missed
