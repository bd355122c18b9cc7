"""Where a poster's board lies, and the SVG for its tiles and for the ring round them. Units are pixels."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from markupsafe import Markup

from app.drawing import circle, element, path_through
from app.drawing.palette import CAVE, WHITE
from app.mirrors.grid import MOVES, Grid, Start
from app.mirrors.picture import Picture, draw_arrow
from app.mirrors.ring import BEST, CROWN, GAP, ROTATIONS, bar_colours, ring_round
from app.mirrors.scan import Scan

LARGEST_TILE, WIDEST_RING, THINNEST_BOARD = 240, 76, 36  # at a scale of 1


@dataclass(frozen=True)
class Board:
    grid: Grid
    width: int  # of the tiles, without the ring
    height: int
    ring: int
    is_stretched: bool
    corner: complex = 0  # of the first tile

    @classmethod
    def within(cls, grid: Grid, width: float, height: float, scale: float) -> Self:
        """Return the largest board that fits with its ring. A sliver is stretched until it can be seen."""
        shape = ring_round(grid.rows, grid.columns)
        pixels_per_tile = min(width / shape.extent[0], height / shape.extent[1])
        ring = int(min(shape.width * pixels_per_tile, WIDEST_RING * scale))
        tile = min((width - 2 * ring) / grid.columns, (height - 2 * ring) / grid.rows, LARGEST_TILE * scale)
        if int(tile) > 0.8 * tile:
            # Tiles of whole pixels all look alike, and here that costs little of the board's size.
            tile = int(tile)
        thinnest = THINNEST_BOARD * scale
        across, down = (
            round(count * tile if count * tile >= thinnest / 2 else thinnest)
            for count in (grid.columns, grid.rows)
        )
        return cls(grid, across, down, ring, min(grid.rows, grid.columns) * tile < thinnest / 2)

    @property
    def tile(self) -> tuple[float, float]:
        return self.width / self.grid.columns, self.height / self.grid.rows

    def centre(self, row: float, column: float) -> complex:
        across, down = self.tile
        return self.corner + complex((column + 0.5) * across, (row + 0.5) * down)

    def entry(self, start: Start) -> tuple[complex, complex]:
        """Return the point where a start's beam crosses the edge, and the beam's direction."""
        (row, column), (down, right) = self.grid.entry(start), MOVES[start.heading]
        return self.centre(row - down / 2, column - right / 2), complex(right, down)

    def holding(self, *drawn: str) -> Markup:
        """Fit to the board what was drawn in units of tiles."""
        across, down = self.tile
        return element(
            "g", *drawn, transform=f"matrix({across} 0 0 {down} {self.corner.real} {self.corner.imag})"
        )

    def bar(self, scan: Scan, start: Start) -> list[complex]:
        """Return the corners of a start's bar."""
        (edge, along), shape = self.entry(start), ring_round(self.grid.rows, self.grid.columns)
        pitch = self.tile[1] if along.real else self.tile[0]
        # Gaps finer than a pixel would only dim the bars.
        thickness = min(0.65 * pitch, self.ring / 4) if pitch >= 3 else pitch
        aside = along * 1j * thickness / 2
        foot = edge - along * self.ring * GAP
        top = foot - along * self.ring * shape.bar_length(scan, start) / shape.width
        return [foot - aside, foot + aside, top + aside, top - aside]

    def bars(self, scan: Scan, shown: Iterable[Start]) -> Markup:
        drawn, shown = Markup(), set(shown)
        for colour, starts in bar_colours(scan).items():
            outlines = [self.bar(scan, start) for start in starts if start in shown]
            drawn += element("path", d=path_through(outlines), fill=colour)
        return drawn

    def crown(self, start: Start) -> Markup:
        """Draw the dot that marks a best start, beyond its bar."""
        edge, along = self.entry(start)
        return circle(edge - along * self.ring * CROWN, self.ring * 0.09, fill=BEST)

    def arrow(self, start: Start, colour: str) -> Markup:
        edge, _ = self.entry(start)
        place = f"translate({edge.real:.1f} {edge.imag:.1f}) rotate({ROTATIONS[start.side]})"
        return element("g", draw_arrow(colour), transform=f"{place} scale({self.ring})")

    def pointers(self, picture: Picture) -> Markup:
        """Draw the arrows, and the circle round the marked tile with a dark edge to set it off."""
        drawn = Markup().join(self.arrow(start, colour) for start, colour in picture.arrows)
        if picture.marked:
            centre, stroke = self.centre(*picture.marked), max(self.ring / 16, 2.5)
            radius = max(0.7 * min(self.tile), self.ring / 3.5)
            drawn += circle(centre, radius, fill="none", stroke=CAVE, stroke_width=2 * stroke)
            drawn += circle(centre, radius, fill="none", stroke=WHITE, stroke_width=stroke)
        return drawn

    @property
    def head_radius(self) -> float:
        return max(min(self.tile) / 4, self.ring / 14)

    def heads(self, picture: Picture) -> Markup:
        centres = [self.centre(row, column) for row, column in picture.heads()]
        return Markup().join(circle(centre, self.head_radius, fill=WHITE) for centre in centres)
