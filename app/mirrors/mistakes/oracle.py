"""The answers that a grid would have under each variation."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

from propcache.api import cached_property

from app.mirrors.grid import PART_ONE, Flags, Grid, Start
from app.mirrors.mistakes import WORK_PER_SECOND, OutOfStatesError, StateBudget, Variation
from app.mirrors.mistakes.tracer import WrongTracer
from app.mirrors.scan import Scan, scan

T = TypeVar("T")
Answers = tuple[int | None, int | None]

PAGE_WORK = 5 * WORK_PER_SECOND // 2
SHARE_OF_ONE_WALK = 16  # a way that must walk from every start may use a sixteenth of the work
SCAN_WORK = 30  # for each tile, on the worst grids


class Trial:
    """Tries variations on one grid, within a limit of work. A result is None if it could not be tried."""

    def __init__(self, grid: Grid, work: float = math.inf, scanned: Scan | None = None) -> None:
        self.grid, self._work, self._scanned = grid, work, scanned
        # A scan that is passed in was made in the same request, so it counts against the limit.
        spent = SCAN_WORK * grid.tiles.size if scanned else 0
        self.budget = StateBudget(max(work - spent, work / 8))
        self._counts: dict[tuple[Variation, Start], int | None] = {}
        self._all_counts: dict[Variation, dict[Start, int] | None] = {}

    @cached_property
    def scanned(self) -> Scan:
        return self._scanned or scan(self.grid)

    def count(self, way: Variation, start: Start) -> int | None:
        key = (way.for_one_beam, start)
        if key not in self._counts:
            self._counts[key] = self._trace(way, start, WrongTracer.count)
        return self._counts[key]

    def energized(self, way: Variation, start: Start) -> Flags | None:
        return self._trace(way, start, WrongTracer.energized)

    def counts(self, way: Variation) -> dict[Start, int] | None:
        """Return the count from each start that the program tries."""
        if way not in self._all_counts:
            share = self._work / SHARE_OF_ONE_WALK if way.depends_on_order else self._work
            allowed = min(self.budget.left, share)
            budget = StateBudget(allowed)
            try:
                self._all_counts[way] = self._count_every_start(way, budget)
            except OutOfStatesError:
                self._all_counts[way] = None
            if math.isfinite(allowed):
                self.budget.left -= allowed - budget.left
        return self._all_counts[way]

    def best(self, way: Variation) -> int | None:
        counts = self.counts(way)
        return None if counts is None else max(counts.values(), default=0)

    def answers(self, way: Variation, parts: Sequence[int] = (1, 2)) -> Answers:
        return self.count(way, PART_ONE) if 1 in parts else None, self.best(way) if 2 in parts else None

    def _trace(self, way: Variation, start: Start, measure: Callable[[WrongTracer, Start], T]) -> T | None:
        try:
            tracer = WrongTracer(self.grid, way.for_one_beam, self.budget)
            # A grid that was misread may have another shape, and lack this start.
            return measure(tracer, start) if start in tracer.start_indexes else None
        except OutOfStatesError:
            return None

    def _count_every_start(self, way: Variation, budget: StateBudget) -> dict[Start, int]:
        if not way.has_right_rules:
            return WrongTracer(self.grid, way, budget).counts()
        budget.spend(SCAN_WORK * self.grid.tiles.size if way.rewrite else 0)
        scanned = scan(way.rewrite(self.grid)) if way.rewrite else self.scanned
        added = way.off_by + (1 if way.counts_start else 0)
        return {
            start: count + added
            for start, count in scanned.by_start.items()
            if way.tries(scanned.grid, start)
        }
