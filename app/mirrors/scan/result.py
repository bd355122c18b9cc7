"""What a scan found: a count for each start."""

from dataclasses import dataclass
from functools import cached_property

from app.mirrors.grid import SIDES, Grid, Start


@dataclass(frozen=True)
class Scan:
    grid: Grid
    counts: list[int]  # in the order of grid.starts

    @cached_property
    def part2(self) -> int:
        return max(self.counts)

    @cached_property
    def by_start(self) -> dict[Start, int]:
        return dict(zip(self.grid.starts, self.counts, strict=True))

    @property
    def best(self) -> list[Start]:
        return [start for start, count in self.by_start.items() if count == self.part2]

    def top(self, many: int) -> list[tuple[Start, int]]:
        return sorted(self.by_start.items(), key=lambda entry: -entry[1])[:many]

    def by_side(self) -> dict[str, list[int]]:
        counts = iter(self.counts)
        return {side: [next(counts) for _ in range(self.grid.side_length(side))] for side in SIDES}
