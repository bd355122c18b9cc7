"""What a grid's answers would be with each mistake."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from propcache.api import cached_property

from app.mirrors.grid import PART_ONE, Flags, Grid, Start
from app.mirrors.mistakes import RIGHT, WORK_PER_SECOND, Mistake, OutOfStatesError, StateBudget, Variation
from app.mirrors.mistakes.tracer import WrongTracer
from app.mirrors.mistakes.typos import Cause, typos_drawing
from app.mirrors.scan import Scan, scan

T = TypeVar("T")
Answers = tuple[int | None, int | None]

PAGE_WORK = 5 * WORK_PER_SECOND // 2
SHARE_OF_ONE_WALK = 16  # a way that must walk from every start may use a sixteenth of the work
SCAN_WORK = 30  # for a tile, on the worst grids


class Trial:
    """Tries variations on one grid, within a limit of work. None stands for what was not tried."""

    def __init__(self, grid: Grid, work: float = float("inf"), scanned: Scan | None = None) -> None:
        self.grid, self._work, self._scanned = grid, work, scanned
        # A scan that is handed in was part of the same request.
        self._budget = StateBudget(max(work - SCAN_WORK * grid.tiles.size * bool(scanned), work / 8))
        self._counts: dict[tuple[Variation, Start], int | None] = {}
        self._all_counts: dict[Variation, dict[Start, int] | None] = {}

    @cached_property
    def scanned(self) -> Scan:
        return self._scanned or scan(self.grid)

    def count(self, way: Variation, start: Start) -> int | None:
        key = (way.for_one_beam, start)
        if key not in self._counts:
            self._counts[key] = self._from(key[0], start, WrongTracer.count)
        return self._counts[key]

    def lit(self, way: Variation, start: Start) -> Flags | None:
        return self._from(way.for_one_beam, start, WrongTracer.lit)

    def typos(self, starts: Sequence[Start], lit: Flags, dark: Flags) -> list[Cause] | None:
        return typos_drawing(self.grid, starts, lit, dark, self._budget)

    def counts(self, way: Variation) -> dict[Start, int] | None:
        if way not in self._all_counts:
            self._all_counts[way] = self._every_start(way)
        return self._all_counts[way]

    def best(self, way: Variation) -> int | None:
        return None if (counts := self.counts(way)) is None else max(counts.values(), default=0)

    def answers(self, way: Variation, parts: Sequence[int] = (1, 2)) -> Answers:
        return self.count(way, PART_ONE) if 1 in parts else None, self.best(way) if 2 in parts else None

    def _from(self, way: Variation, start: Start, measure: Callable[[WrongTracer, Start], T]) -> T | None:
        try:
            tracer = WrongTracer(self.grid, way, self._budget)
            return measure(tracer, start) if start in tracer.number else None
        except OutOfStatesError:
            return None

    def _every_start(self, way: Variation) -> dict[Start, int] | None:
        own = StateBudget(
            min(self._budget.left, self._work / SHARE_OF_ONE_WALK if way.depends_on_order else self._work)
        )
        allowed = own.left
        try:
            if not way.has_right_rules:
                return WrongTracer(self.grid, way, own).counts()
            own.spend(SCAN_WORK * self.grid.tiles.size * bool(way.rewrite))
            scanned = scan(way.rewrite(self.grid)) if way.rewrite else self.scanned
            tried = (
                each
                for each in scanned.by_start.items()
                if not (way.skips and way.skips(scanned.grid, each[0]))
            )
            return {start: count + way.counts_start + way.off_by for start, count in tried}
        except OutOfStatesError:
            return None
        finally:
            if allowed != own.left:
                self._budget.left -= allowed - own.left


def affects_one_beam(mistake: Mistake) -> bool:
    return mistake.ways[0].for_one_beam != RIGHT
