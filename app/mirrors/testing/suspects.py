"""Naming the mistake. A name that fits by chance is a false lead, so each must foretell new answers."""

from collections.abc import Iterator
from itertools import chain, islice

from app.mirrors.grid import Grid
from app.mirrors.mistakes.budget import WORK_PER_SECOND
from app.mirrors.mistakes.mistake import Mistake
from app.mirrors.mistakes.naming import Answers, Suspects, answers_of, fitting
from app.mirrors.mistakes.shrinking import shrink
from app.mirrors.mistakes.trying import SHARE_OF_ONE_WALK, Trial
from app.mirrors.mistakes.variation import RIGHT, Variation
from app.mirrors.testing.bench import Bench
from app.mirrors.testing.grids import complexity, corners, size_of, snake, varied
from app.mirrors.testing.outcome import Outcome, Verdict

ENOUGH_WRONG, LEAST_WRONG = 10, 3  # grids on which a suspect gave the program's wrong answer
MOST_NAMED = 3
CHEAP_SIDE = 14
STARTS_SHRUNK = WAYS_ON_HEAVY_GRIDS = 3
SNAKES = (9, 14, 19, 24, 33, 50)  # sides, for caps on steps
GRIDS_CONSIDERED, LARGE_GRIDS_CONSIDERED = 200, 40
LIGHT_WORK = 20_000  # tiles lit by all starts together
LARGE_GRID_WORK = 6 * WORK_PER_SECOND * SHARE_OF_ONE_WALK


class Inquiry:
    """The mistakes that give what the program gave, on every grid that it has answered."""

    def __init__(self, bench: Bench, least_side: int) -> None:
        self._bench, self._least_side = bench, least_side
        self._suspects: Suspects | None = None
        self._heard: set[Grid] = set()
        self._trials: dict[Grid, Trial] = {}
        self.shrunk: set[Grid] = set()  # as far as a suspect would go

    @property
    def suspects(self) -> Suspects:
        """By the light grids alone, since a real input can take seconds for each way."""
        news = [each for each in self._answered() if each.grid not in self._heard and self._is_light(each)]
        if self._suspects is None and not any(each.is_fault for each in news):
            news = [each for each in self._answered() if each.is_fault or self._is_light(each)]
        if news and self._suspects != {}:
            self._suspects = fitting([each.observation for each in news], self._suspects)
        self._heard |= {each.grid for each in news}
        return self._suspects or {}

    def question(self) -> None:
        """Run grids on which the suspects differ from each other, or from the right answer."""
        bench = self._bench
        size = bench.size
        many = LARGE_GRIDS_CONSIDERED if size and min(size) > 30 else GRIDS_CONSIDERED
        for grid in chain(islice(varied(size), many), self._special()):
            bench.check_time()
            suspects = self.suspects
            if not suspects or (len(suspects) == 1 and self._wrong_count() >= ENOUGH_WRONG):
                return
            if grid in bench.outcomes or grid.rows < self._least_side:
                continue
            trial = Trial(grid)
            foretold = {frozenset(self._answers(way, trial) for way in ways) for ways in suspects.values()}
            shows = foretold != {frozenset([self._answers(RIGHT, trial)])}
            if len(foretold) > 1 or (shows and self._wrong_count() < ENOUGH_WRONG):
                bench.judge(grid)

    def smallest(self, fault: Outcome, part: int) -> Grid | None:
        """The fault shrunk by a suspect in the program's place, which saves dozens of runs."""
        if not self.suspects:
            return None
        way = next(iter(self.suspects.values()))[0]

        def fails(grid: Grid) -> bool:
            if grid.rows < self._least_side or self._bench.is_late:
                return False
            trial = Trial(grid)
            return answers_of(way, trial, [part]) != answers_of(RIGHT, trial, [part])

        def shrunk(grid: Grid) -> Grid:
            return [grid, *shrink(grid, fails, keep_size=bool(self._bench.size))][-1]

        # Shrinking is greedy, so it starts from several grids. No row can be cut out of a winding path.
        snakes = (snake((side, side)) for side in range(1, 0 if self._bench.size else fault.grid.rows))
        wrong = sorted((each.grid for each in self._answered() if part in each.wrong_parts), key=complexity)
        starts = [*islice(filter(fails, snakes), 1), *wrong[:STARTS_SHRUNK]]
        if part == 2 or not self._bench.size:
            starts = [grid for grid in starts if grid.rows <= CHEAP_SIDE] or starts[:1]
        best = min(map(shrunk, starts), key=complexity, default=fault.grid)
        if not self._bench.is_late:
            self.shrunk.add(best)
        return best

    def named(self) -> list[Mistake]:
        if len(self.suspects) > MOST_NAMED or self._wrong_count() < LEAST_WRONG:
            return []
        heavy = [each for each in self._answered() if each.grid not in self._heard]
        for each in heavy:
            self._trials.setdefault(each.grid, Trial(each.grid, LARGE_GRID_WORK, each.scanned))

        def fits(way: Variation, part: int) -> bool:
            given = ((self._trials[each.grid], each.got(part)) for each in heavy)
            return all(got is None or answers_of(way, trial, [part])[part - 1] == got for trial, got in given)

        def has_a_way(ways: list[Variation]) -> bool:
            likely = (way for way in ways if fits(way, 1))
            return any(fits(way, 2) for way in islice(likely, WAYS_ON_HEAVY_GRIDS))

        named = {each: ways for each, ways in self.suspects.items() if has_a_way(ways)}
        self._suspects = named
        return list(named)

    def _is_light(self, outcome: Outcome) -> bool:
        """If the program takes only a large size, sparse grids are as light as any can be."""
        allowance = 4 * outcome.grid.tiles.size if self._bench.size else 0
        return sum(outcome.scanned.counts) <= LIGHT_WORK + allowance

    def _special(self) -> Iterator[Grid]:
        yield from corners(self._bench.size or (4, 4))
        yield from (
            snake(size)
            for size in ([self._bench.size] if self._bench.size else [(side, side) for side in SNAKES])
        )

    def _answers(self, way: Variation, trial: Trial) -> Answers:
        return answers_of(way, trial, list(self._bench.slots))

    def _answered(self) -> list[Outcome]:
        outcomes = self._bench.outcomes.values()
        return [
            each for each in outcomes if each.has_answered and min(size_of(each.grid)) >= self._least_side
        ]

    def _wrong_count(self) -> int:
        return sum(each.verdict is Verdict.WRONG for each in self._answered())
