"""The *sweep* shows part 2 done the plain way: one start after another, clockwise round the edge."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from propcache.api import cached_property

from app.drawing.palette import DARK_TILE, GLOW, LOOP, QUIETER
from app.mirrors.beam import Beam
from app.mirrors.grid import SIDES, Grid, Start
from app.mirrors.layers import MISSED_LOOP, Key, Shading
from app.mirrors.scan import Scan

# The loop stays dimly in sight, so that a quick sweep does not flash.
PALETTE = (DARK_TILE, QUIETER, LOOP, GLOW)
KEYS = [Key("this beam", GLOW), Key("the loop", LOOP), Key("loop missed", QUIETER)]


def clockwise(grid: Grid) -> list[Start]:
    """Return every start in the sweep's order, which begins with part 1's start."""
    top, bottom, left, right = ([start for start in grid.starts if start.side == side] for side in SIDES)
    return [left[0], *top, *right, *bottom[::-1], *left[:0:-1]]


def keys_for(scanned: Scan) -> list[Key]:
    return KEYS if scanned.core else KEYS[:1]


def shade_swept(scanned: Scan, start: Start, beam: Beam) -> Shading:
    in_core = scanned.core.energized(scanned.grid) if scanned.core else np.zeros_like(beam.is_energized)
    by_loop = in_core & (scanned.adds(start) is not None)
    shades = np.select([by_loop, beam.is_energized, in_core], [2, 3, 1]).astype(np.uint8)
    caption = "What energizes each tile"
    return Shading(shades, caption, keys_for(scanned), palette=PALETTE, elsewhere=MISSED_LOOP)


@dataclass(frozen=True)
class Sweep:
    scan: Scan
    tried: list[Start]

    @classmethod
    def up_to(cls, scan: Scan, start: Start | None) -> Self:
        """Return the sweep as it stands once it has tried this start. With no start, it is finished."""
        order = clockwise(scan.grid)
        return cls(scan, order[: order.index(start) + 1] if start else order)

    @cached_property
    def leader(self) -> Start:
        """The best start so far. A tie goes to the start that was tried first."""
        return max(self.tried, key=self.scan.by_start.__getitem__)

    @property
    def best(self) -> int:
        return self.scan.by_start[self.leader]

    def progress(self, hides_answers: bool) -> str:
        place = f"Start {len(self.tried):,} of {len(self.scan.counts):,}"
        return place if hides_answers else f"{place}. Best: {self.best:,}"
