"""The sweep: part 2 done the plain way, one start after another round the edge."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from propcache.api import cached_property

from app.drawing.palette import GLOW, LOOP, QUIETER, UNLIT
from app.mirrors.beam import Beam
from app.mirrors.grid import Grid, Start
from app.mirrors.layers import Key, Shading
from app.mirrors.scan import Scan

# The loop stays dimly in sight, so that a quick sweep does not flash.
PALETTE = (UNLIT, QUIETER, LOOP, GLOW)
KEYS = [Key("this beam", GLOW), Key("the loop", LOOP), Key("loop missed", QUIETER)]


def clockwise(grid: Grid) -> list[Start]:
    """Every start, beginning with part 1's."""
    top, bottom, left, right = (
        [start for start in grid.starts if start.side == side] for side in ("top", "bottom", "left", "right")
    )
    return [left[0], *top, *right, *bottom[::-1], *left[:0:-1]]


def keys_for(scanned: Scan) -> list[Key]:
    return KEYS if scanned.core else KEYS[:1]


def shade_swept(scanned: Scan, start: Start, beam: Beam) -> Shading:
    in_core = scanned.core.lit(scanned.grid) if scanned.core else np.zeros_like(beam.lit)
    by_loop = in_core & (scanned.adds(start) is not None)
    shades = np.select([by_loop, beam.lit, in_core], [2, 3, 1]).astype(np.uint8)
    elsewhere = "Lit by the loop, which this beam does not reach"
    return Shading(shades, "What lights each tile", keys_for(scanned), palette=PALETTE, elsewhere=elsewhere)


@dataclass(frozen=True)
class Sweep:
    scan: Scan
    tried: list[Start]

    @classmethod
    def up_to(cls, scan: Scan, start: Start | None) -> Self:
        """With no start, the whole of it."""
        order = clockwise(scan.grid)
        return cls(scan, order[: order.index(start) + 1] if start else order)

    @cached_property
    def leader(self) -> Start:
        """The best so far. Of equals, the first."""
        return max(self.tried, key=self.scan.by_start.__getitem__)

    @property
    def best(self) -> int:
        return self.scan.by_start[self.leader]

    def progress(self, hides_answers: bool) -> str:
        place = f"Start {len(self.tried):,} of {len(self.scan.counts):,}"
        return place if hides_answers else f"{place}. Best: {self.best:,}"
