"""Naming the mistake. A name that fits by chance is a false lead, so each must foretell new answers."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice

from propcache.api import cached_property

from app.mirrors.beam import trace
from app.mirrors.grid import PART_ONE, Grid
from app.mirrors.mistakes import RIGHT, WORK_PER_SECOND, Candidates, Mistake, Variation
from app.mirrors.mistakes.catalogue import FAMILIES, MISTAKES
from app.mirrors.mistakes.oracle import SHARE_OF_ONE_WALK, Trial
from app.mirrors.shrink import shrunk
from app.mirrors.tester.grids import complexity, corners, empty, scanned, snake, varied
from app.mirrors.tester.runs import ProgramRuns, RunOutcome, RunVerdict

ENOUGH_WRONG, LEAST_WRONG = 10, 3  # grids on which a suspect gave the program's wrong answer
MOST_NAMED = 3
CHEAP_SIDE = 14
STARTS_SHRUNK = WAYS_ON_HEAVY_GRIDS = 3
BEST_STARTS_TRIED = 8
SNAKES = (9, 14, 19, 24, 33, 50)  # sides, for caps on steps
GRIDS_CONSIDERED, LARGE_GRIDS_CONSIDERED = 200, 40
LIGHT_WORK = 20_000  # tiles lit by all starts together
MOST_WORK = 6 * WORK_PER_SECOND * SHARE_OF_ONE_WALK
# What the catalogue takes for a tile. It is charged to the search's time, which no clock may decide.
SECONDS_PER_TILE, SECONDS_PER_TILE_WALKED = 1e-6, 30e-6
SHRINKING_SECONDS = 5
ABOUT_NEWLINES = ("newline-column", "newline-row")


@lru_cache(maxsize=30_000)
def _gives(way: Variation, grid: Grid, part: int) -> int | None:
    """Remembered, since every search begins with the same grids."""
    if part == 1:
        return Trial(grid).count(way, PART_ONE)
    return Trial(grid, MOST_WORK, scanned(grid) if way.has_right_rules else None).best(way)


def gives(runs: ProgramRuns, way: Variation, grid: Grid, part: int) -> int | None:
    runs.runner.pause()
    is_walked = part == 2 and way.depends_on_order
    runs.seconds_left -= grid.tiles.size * (SECONDS_PER_TILE_WALKED if is_walked else SECONDS_PER_TILE)
    return _gives(way, grid, part)


def fitting(runs: ProgramRuns, outcomes: Iterable[RunOutcome], among: Candidates | None = None) -> Candidates:
    """The mistakes, each with its ways, that give the same as the program on every grid."""
    # Wrong answers rule out the most, and small grids cost the least.
    seen = sorted(
        outcomes, key=lambda each: (each.grid.tiles.size > 1000, not each.is_fault, each.grid.tiles.size)
    )
    if among is None:
        # Part 1 has one beam, so it tells a family's number more surely than part 2 does.
        telling = min((each for each in seen if each.is_fault), key=lambda each: each.part, default=None)
        among = {each: list(each.ways) for each in MISTAKES} | (_members(telling) if telling else {})
    for part, outcome in ((part, each) for part in (1, 2) for each in seen if part in each.selectors):
        got, grid = outcome.got(part), outcome.grid
        among = {
            each: kept
            for each, ways in among.items()
            if (kept := [it for it in ways if gives(runs, it, grid, part) == got])
        }
    return among


def _members(wrong: RunOutcome) -> Candidates:
    """Of each family, the members that could have given this wrong answer."""
    starts = [PART_ONE] if wrong.part == 1 else [start for start, _ in wrong.scanned.top(BEST_STARTS_TRIED)]
    beams, got = [trace(wrong.grid, start) for start in starts], wrong.got(wrong.part) or 0
    return {
        each: list(dict.fromkeys(way for beam in beams for way in each.family(beam, got)))
        for each in FAMILIES
        if each.family
    }


class Naming:
    """The mistakes that give what the program gave, on every grid that it has answered."""

    def __init__(self, runs: ProgramRuns, least_side: int) -> None:
        self._runs, self._least_side = runs, least_side
        self._candidates: Candidates | None = None
        self._heard: set[Grid] = set()
        self.shrunk: set[Grid] = set()  # as far as a suspect would go

    @property
    def candidates(self) -> Candidates:
        """By the light grids alone, since a real input can take seconds for each way."""
        news = [each for each in self._answered if each.grid not in self._heard and self._is_light(each)]
        if self._candidates is None and not any(each.is_fault for each in news):
            news = [each for each in self._answered if each.is_fault or self._is_light(each)]
        if news and self._candidates != {}:
            self._candidates = fitting(self._runs, news, self._candidates)
        self._heard |= {each.grid for each in news}
        return self._candidates or {}

    def question(self) -> None:
        """Run grids on which the candidates differ from each other, or from the right answer."""
        runs = self._runs
        many = LARGE_GRIDS_CONSIDERED if runs.size and min(runs.size) > 30 else GRIDS_CONSIDERED

        def foretold(ways: list[Variation], grid: Grid) -> frozenset[tuple[int | None, ...]]:
            return frozenset(
                tuple(gives(self._runs, way, grid, part) for part in runs.selectors) for way in ways
            )

        for grid in chain(islice(varied(runs.size), many), self._special()):
            candidates, is_proved = self.candidates, self._wrong_count >= ENOUGH_WRONG
            if not candidates or (len(candidates) == 1 and is_proved) or runs.is_late:
                return
            if grid not in runs.outcomes and grid.rows >= self._least_side:
                answers = {foretold(ways, grid) for ways in candidates.values()}
                if len(answers) > 1 or (not is_proved and answers != {foretold([RIGHT], grid)}):
                    runs.judge(grid)

    def smallest(self, fault: RunOutcome, part: int) -> Grid | None:
        """The fault shrunk by a suspect in the program's place, which saves dozens of runs."""
        if not self.candidates:
            return None
        way, size = next(iter(self.candidates.values()))[0], self._runs.size
        enough = self._runs.seconds_left - SHRINKING_SECONDS

        def fails(grid: Grid) -> bool:
            if grid.rows < self._least_side or self._runs.seconds_left < enough:
                return False
            return gives(self._runs, way, grid, part) != gives(self._runs, RIGHT, grid, part)

        # Shrinking is greedy, so it starts from several grids. No row can be cut out of a winding path.
        snakes = (snake((side, side)) for side in range(1, 0 if size else fault.grid.rows))
        wrong = sorted((each.grid for each in self._answered if part in each.wrong_parts), key=complexity)
        starts = [*islice(filter(fails, snakes), 1), *wrong[:STARTS_SHRUNK]]
        if part == 2 or not size:
            starts = [grid for grid in starts if grid.rows <= CHEAP_SIDE] or starts[:1]
        best = min((shrunk(grid, fails, bool(size)) for grid in starts), key=complexity, default=fault.grid)
        if fails(best):
            self.shrunk.add(best)
        return best

    def named(self) -> list[Mistake]:
        if len(self.candidates) > MOST_NAMED or self._wrong_count < LEAST_WRONG:
            return []
        heavy = [each for each in self._answered if each.grid not in self._heard]

        def fits(way: Variation, part: int) -> bool:
            judged = (each for each in heavy if part in each.selectors)
            return all(gives(self._runs, way, each.grid, part) == each.got(part) for each in judged)

        def has_a_way(ways: list[Variation]) -> bool:
            likely = (way for way in ways if fits(way, 1))
            return any(fits(way, 2) for way in islice(likely, WAYS_ON_HEAVY_GRIDS))

        self._candidates = {each: ways for each, ways in self.candidates.items() if has_a_way(ways)}
        if any(each.name in ABOUT_NEWLINES for each in self._candidates) and not self._minds_newlines:
            self._candidates = {
                it: ways for it, ways in self.candidates.items() if it.name not in ABOUT_NEWLINES
            }
        return list(self._candidates)

    @cached_property
    def _minds_newlines(self) -> bool:
        """A bound that is one too far gives the same answers, but does so without the last newline too."""
        runs, side = self._runs, self._least_side
        size = runs.size or (side, side)
        # The beam leaves by the last row's end, or else enters from below.
        along_last_row = empty(size).with_tile(0, 0, "\\").with_tile(size[0] - 1, 0, "\\")
        wrong = [each.grid for each in self._answered if each.is_fault]
        other = runs.ends._replace(at_end=int(not runs.ends.at_end))
        for grid in (min(wrong, key=complexity), along_last_row if size[0] > 1 else empty(size)):
            usual = runs.outcomes.get(grid) or runs.aside(grid)
            if runs.aside(grid, ends=other).answers != usual.answers:
                return True
        return False

    def _is_light(self, outcome: RunOutcome) -> bool:
        """If the program takes only a large size, sparse grids are as light as any can be."""
        return outcome.work <= LIGHT_WORK + (4 * outcome.grid.tiles.size if self._runs.size else 0)

    def _special(self) -> Iterator[Grid]:
        size = self._runs.size
        yield from corners(size or (4, 4))
        yield from map(snake, [size] if size else [(side, side) for side in SNAKES])

    @property
    def _answered(self) -> list[RunOutcome]:
        return [each for each in self._runs.answered if min(each.grid.tiles.shape) >= self._least_side]

    @property
    def _wrong_count(self) -> int:
        return sum(each.verdict is RunVerdict.WRONG for each in self._answered)
