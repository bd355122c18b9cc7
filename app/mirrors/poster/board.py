"""Where a poster's tiles lie, and the marks on and round them."""

from dataclasses import dataclass
from typing import Self

from app.drawing.marks import Circles, Mark, Outline, Shapes
from app.drawing.palette import CAVE, WHITE
from app.mirrors.grid import MOVES, Grid, Start
from app.mirrors.picture import Picture
from app.mirrors.ring import BEST, CROWN, GAP, bar_colours, ring_round
from app.mirrors.scan import Scan
from app.mirrors.sweep import Sweep

LARGEST_TILE, WIDEST_RING, THINNEST_BOARD = 240, 76, 36  # at a scale of 1
# Its tip is at 0, and it points along x. It stops short of a best start's dot.
ARROW = (0, -0.4 - 0.28j, -0.4 - 0.08j, -0.76 - 0.08j, -0.76 + 0.08j, -0.4 + 0.08j, -0.4 + 0.28j)


@dataclass(frozen=True)
class Board:
    grid: Grid
    width: int  # of the tiles alone
    height: int
    ring: int
    is_stretched: bool
    corner: complex = 0  # of the first tile

    @classmethod
    def within(cls, grid: Grid, width: float, height: float, scale: float) -> Self:
        """As large as fits with its ring. A sliver is stretched until its colours can be seen."""
        shape = ring_round(grid.rows, grid.columns)
        ring = int(
            min(shape.width * min(width / shape.extent[0], height / shape.extent[1]), WIDEST_RING * scale)
        )
        tile = min((width - 2 * ring) / grid.columns, (height - 2 * ring) / grid.rows, LARGEST_TILE * scale)
        # Whole pixels where that costs little, so that all tiles are alike.
        tile = int(tile) if int(tile) > 0.8 * tile else tile
        thinnest = THINNEST_BOARD * scale
        across, down = (
            round(count * tile) if count * tile >= thinnest / 2 else round(thinnest)
            for count in (grid.columns, grid.rows)
        )
        return cls(grid, across, down, ring, min(grid.rows, grid.columns) * tile < thinnest / 2)

    @property
    def tile(self) -> tuple[float, float]:
        return self.width / self.grid.columns, self.height / self.grid.rows

    @property
    def pixel(self) -> tuple[int, int]:
        """The corner, as Pillow takes it."""
        return round(self.corner.real), round(self.corner.imag)

    def centre(self, row: float, column: float) -> complex:
        across, down = self.tile
        return self.corner + complex((column + 0.5) * across, (row + 0.5) * down)

    def bars(self, scan: Scan, sweep: Sweep | None = None) -> list[Mark]:
        """In a sweep, only those that it has come to."""
        shown, best = (set(sweep.tried), [sweep.leader]) if sweep else (set(scan.grid.starts), scan.best)
        bars = [
            Shapes(outlines, colour)
            for colour, starts in bar_colours(scan).items()
            if (outlines := [self._bar(scan, start) for start in starts if start in shown])
        ]
        crowns = [edge - along * self.ring * CROWN for edge, along in map(self._entry, best)]
        return [*bars, Circles(crowns, self.ring * 0.09, BEST)]

    def pointers(self, picture: Picture) -> list[Mark]:
        """The arrows and the marked tile's circle, each on a dark edge that sets it off."""
        marks: list[Mark] = []
        for start, colour in picture.arrows:
            edge, along = self._entry(start)
            arrow = tuple(edge + along * self.ring * corner for corner in ARROW)
            shifts = [self.ring * 0.04 * 1j ** (turn / 2) for turn in range(8)]
            marks += [
                Shapes([tuple(at + shift for at in arrow) for shift in shifts], CAVE),
                Shapes([arrow], colour),
            ]
        if picture.marked:
            centres, stroke = [self.centre(*picture.marked)], max(self.ring / 16, 2.5)
            radius = max(0.7 * min(self.tile), self.ring / 3.5)
            marks += [Circles(centres, radius, CAVE, stroke * 2), Circles(centres, radius, WHITE, stroke)]
        return marks

    def heads(self, tiles: list[list[int]]) -> Circles:
        radius = max(min(self.tile) / 4, self.ring / 14)
        return Circles([self.centre(row, column) for row, column in tiles], radius, WHITE)

    def _entry(self, start: Start) -> tuple[complex, complex]:
        """Where the start's beam crosses the edge, and its direction."""
        (row, column), (down, right) = self.grid.entry(start), MOVES[start.heading]
        return self.centre(row - down / 2, column - right / 2), complex(right, down)

    def _bar(self, scan: Scan, start: Start) -> Outline:
        (edge, along), shape = self._entry(start), ring_round(self.grid.rows, self.grid.columns)
        pitch = self.tile[start.side in ("left", "right")]
        # Gaps finer than a pixel would only dim the bars.
        aside = along * 0.5j * (min(0.65 * pitch, self.ring / 4) if pitch >= 3 else pitch)
        foot = edge - along * self.ring * GAP
        top = foot - along * self.ring * shape.bar_length(scan, start) / shape.width
        return foot - aside, foot + aside, top + aside, top - aside
