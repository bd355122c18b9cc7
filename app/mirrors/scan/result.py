"""What a scan found: a count for each start, and the core."""

from dataclasses import dataclass

import numpy as np
from propcache.api import cached_property

from app.mirrors.grid import SIDES, Bytes, Flags, Grid, Start


@dataclass(frozen=True, eq=False)
class Core:
    tiles: int
    starts: frozenset[Start]  # those that reach its loop
    # A bit a tile, since scans are remembered.
    packed_tiles: Bytes
    packed_splitters: Bytes

    def lit(self, grid: Grid) -> Flags:
        return _unpacked(self.packed_tiles, grid)

    def splitters(self, grid: Grid) -> Flags:
        """Those at which a beam joins the loop, if it meets their flat side."""
        return _unpacked(self.packed_splitters, grid)


def _unpacked(bits: Bytes, grid: Grid) -> Flags:
    return np.unpackbits(bits, count=grid.tiles.size).view(bool).reshape(grid.tiles.shape)


@dataclass(frozen=True)
class Scan:
    grid: Grid
    counts: list[int]  # in the order of grid.starts
    core: Core | None = None  # set by survey(), if any start reaches a loop

    @cached_property
    def part2(self) -> int:
        return max(self.counts)

    @cached_property
    def by_start(self) -> dict[Start, int]:
        return dict(zip(self.grid.starts, self.counts, strict=True))

    @property
    def best(self) -> list[Start]:
        return [start for start, count in self.by_start.items() if count == self.part2]

    def adds(self, start: Start) -> int | None:
        """The tiles that it lights beyond the core, or None if it does not reach that."""
        return self.by_start[start] - self.core.tiles if self.core and start in self.core.starts else None

    def top(self, many: int) -> list[tuple[Start, int]]:
        return sorted(self.by_start.items(), key=lambda entry: -entry[1])[:many]

    def by_side(self) -> dict[str, list[int]]:
        counts = iter(self.counts)
        return {side: [next(counts) for _ in range(self.grid.side_length(side))] for side in SIDES}
