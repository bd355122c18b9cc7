"""The heatmap of one view, and the SVG that draws it in a page or on a poster.

The heat is an image with a pixel for each tile. Over it lie lines for the beam and for the *pieces*, which
are the mirrors and splitters. Units are tiles, but a *segment* of a line is (x, y, dx, dy) in tenths of a
tile, so that paths hold short whole numbers.
"""

from base64 import b64encode
from dataclasses import dataclass, replace
from io import BytesIO
from typing import NamedTuple, Self

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray
from PIL import Image
from propcache.api import cached_property

from app.drawing import circle, element
from app.drawing.palette import BEAM, CAVE, FINE_MIRROR, GLOW, MIRROR, SECOND_GLOW, WHITE
from app.mirrors.beam import NEVER, Beam
from app.mirrors.grid import EAST, EMPTY, NORTH, SOUTH, TURNS, WEST, Bytes, Flags, Grid, Start
from app.mirrors.layers import Shading, pair_shades
from app.mirrors.ring import Ring, ring_round
from app.mirrors.sweep import Sweep

Segments = NDArray[np.intp]

MOST_TILES_WITH_PIECES = 200 * 200  # past this, lines are finer than a pixel and only slow the page
LONGEST_SMALL_SIDE = 40  # past this, the beam's lines would turn the heat into a mesh
TENTHS = 10
# Each kind of tile has one segment, in the order of the grid's symbols.
PIECES = np.array([(0, 0, 0, 0), (2, 8, 6, -6), (2, 2, 6, 6), (5, 1, 0, 8), (1, 5, 8, 0)])
# ARMS[heading, tile] has a bit for each edge of the tile that such a beam crosses, coming or going.
ARMS = np.array(
    [
        [sum(1 << edge for edge in {(heading + 2) % 4, *turns[heading]}) for turns in TURNS]
        for heading in range(4)
    ],
    np.uint8,
)


@dataclass(frozen=True)
class Picture:
    grid: Grid
    start: Start
    beam: Beam
    shading: Shading
    step: int | None = None  # set when the beam is shown part of the way
    marked: tuple[int, int] | None = None  # a tile to draw a circle round
    against: Start | None = None  # a second start, which gets an arrow too
    second: Beam | None = None  # the second start's beam
    sweep: Sweep | None = None  # set when this start is a moment of the sweep
    hides_answers: bool = False  # set when no words on the picture may count tiles

    def without_answers(self) -> Self:
        return replace(self, shading=self.shading.without_counts(), hides_answers=True)

    @cached_property
    def beams(self) -> Beam:
        """Both beams as one, when two starts are compared."""
        return Beam(np.minimum(self.beam.steps, self.second.steps)) if self.second else self.beam

    @property
    def last_step(self) -> int:
        """The step at which both beams have ended. `beams` ends sooner if one follows the other's path."""
        return max(self.beam.last_step, self.second.last_step if self.second else 0)

    @property
    def ring(self) -> Ring:
        return ring_round(self.grid.rows, self.grid.columns)

    @property
    def has_pieces(self) -> bool:
        return self.grid.tiles.size <= MOST_TILES_WITH_PIECES

    @property
    def is_small(self) -> bool:
        return max(self.grid.rows, self.grid.columns) <= LONGEST_SMALL_SIDE

    @property
    def arrows(self) -> list[tuple[Start, str]]:
        """Each start that is shown, with its colour."""
        return [(self.against, SECOND_GLOW), (self.start, GLOW)] if self.against else [(self.start, BEAM)]

    def until(self, step: int) -> Self:
        """Return the same picture, with only the tiles that the beam has reached by that step."""
        if step >= self.last_step:
            # A finished picture keeps the tiles that only other starts energize.
            return replace(self, step=step)
        beam, second = self.beam.until(step), self.second and self.second.until(step)
        shading = replace(self.shading, shades=self.shades_at(step))
        marked = self.marked if self.marked and beam.is_energized[self.marked] else None
        return replace(self, beam=beam, second=second, shading=shading, step=step, marked=marked)

    def shades_at(self, step: int) -> Bytes:
        reached = self.beam.arrival <= step
        if self.second:
            return pair_shades(reached, self.second.arrival <= step)
        return self.shading.shades * reached

    def heads(self) -> list[list[int]]:
        """Return the row and column of each tile that the beam enters at the step shown."""
        if self.step is None:
            return []
        heads: list[list[int]] = np.argwhere((self.beams.steps == self.step).any(axis=0)).tolist()
        return heads

    def packed(self) -> bytes:
        """Return the steps by heading, the shades, the tiles and the palette, as beam.js reads them."""
        arrays = (self.beam.steps.astype("<i4", copy=False), self.shading.shades, self.grid.tiles)
        return b"".join([*(array.tobytes() for array in arrays), self.shading.palette_bytes()])

    def heat(self, step: int | None = None) -> Image.Image:
        image = Image.fromarray(self.shading.shades if step is None else self.shades_at(step))
        image.putpalette(self.shading.palette_bytes())
        return image


class Drawing(NamedTuple):
    """A picture as a page shows it, in two layers. A new start replaces only `heat`."""

    picture: Picture
    heat: Markup
    pieces: Markup


def draw(picture: Picture, with_pieces: bool = True) -> Drawing:
    heat = draw_heat(picture, picture.heat(), is_crisp=picture.has_pieces) + _draw_pointers(picture)
    return Drawing(picture, heat, draw_pieces(picture) if with_pieces else Markup())


def draw_heat(picture: Picture, heat: Image.Image, is_crisp: bool) -> Markup:
    """Draw the heat, and on a small grid the beam's lines."""
    file = BytesIO()
    heat.save(file, "PNG", compress_level=3)
    image = element(
        "image",
        width=picture.grid.columns,
        height=picture.grid.rows,
        preserveAspectRatio="none",
        image_rendering="pixelated" if is_crisp else "auto",
        href=f"data:image/png;base64,{b64encode(file.getvalue()).decode()}",
    )
    # A viewer that does not know "pixelated" inherits the older word for it.
    drawn = element("g", image, image_rendering="optimizeSpeed")
    return drawn + draw_beam(beam_segments(picture.grid, picture.beams)) if picture.is_small else drawn


def draw_beam(segments: Segments) -> Markup:
    path = _path(segments)
    glow = element("path", d=path, stroke_width=2.6, stroke_opacity=0.14)
    line = element("path", d=path, stroke_width=0.7)
    return element("g", glow, line, transform="scale(.1)", fill="none", stroke=BEAM, stroke_linecap="round")


def draw_pieces(picture: Picture) -> Markup:
    """Draw the mirrors and splitters, and on a small grid the lines between tiles."""
    if not picture.has_pieces:
        return Markup()
    grid, style = picture.grid, {"transform": "scale(.1)", "fill": "none"}
    path = _path(_piece_segments(grid))
    if not picture.is_small:
        # Thousands of lines paint several times faster when they are a pixel wide and have no outline.
        return element("path", d=path, stroke=FINE_MIRROR, stroke_width=1.4, **style)
    rules = [f"M0 {row * TENTHS}h{grid.columns * TENTHS}" for row in range(1, grid.rows)]
    rules += [f"M{column * TENTHS} 0v{grid.rows * TENTHS}" for column in range(1, grid.columns)]
    return element(
        "g",
        element("path", d="".join(rules), stroke=CAVE, stroke_opacity=0.45, stroke_width=0.3),
        element("path", d=path, stroke=CAVE, stroke_opacity=0.7, stroke_width=2, stroke_linecap="round"),
        element("path", d=path, stroke=MIRROR, stroke_linecap="round"),
        **style,
    )


def draw_arrow(colour: str = BEAM) -> Markup:
    """Draw an arrow whose tip is at the origin, and which points along x. Its unit is the ring's width."""
    outline = {"stroke": CAVE, "stroke_width": ".08", "stroke_linejoin": "round", "paint_order": "stroke"}
    return element("path", class_="arrow", d="M0 0-.42-.3v.22H-.74v.16H-.42v.22z", fill=colour, **outline)


def _draw_pointers(picture: Picture) -> Markup:
    """Draw the beam's heads, the circle round the marked tile, and the arrows."""
    ring, drawn = picture.ring, Markup()
    if picture.step:
        dots = "".join(f"M{column}.5 {row}.5h0" for row, column in picture.heads())
        width = max(0.5, ring.width / 5)
        drawn += element("path", d=dots, stroke=WHITE, stroke_width=width, stroke_linecap="round")
    if picture.marked:
        row, column = picture.marked
        centre, radius = complex(column + 0.5, row + 0.5), max(0.7, ring.width / 4)
        drawn += circle(
            centre, radius, fill="none", stroke=WHITE, stroke_width=3, vector_effect="non-scaling-stroke"
        )
    for start, colour in picture.arrows:
        drawn += element("g", draw_arrow(colour), transform=f"{ring.transform(start)} scale({ring.width})")
    return drawn


def _piece_segments(grid: Grid) -> Segments:
    rows, columns = np.nonzero(grid.tiles != EMPTY)
    segments: Segments = PIECES[grid.tiles[rows, columns]]
    segments[:, 0] += columns * TENTHS
    segments[:, 1] += rows * TENTHS
    return segments


def beam_arms(grid: Grid, beam: Beam) -> Bytes:
    """Return, for each tile, a bit for each of its edges that the beam crosses."""
    arms: Bytes = np.bitwise_or.reduce(ARMS.take(grid.tiles, axis=1) * (beam.steps != NEVER), axis=0)
    return arms


def beam_segments(grid: Grid, beam: Beam) -> Segments:
    arms = beam_arms(grid, beam)
    west, east, north, south = (arms & (1 << edge) > 0 for edge in (WEST, EAST, NORTH, SOUTH))
    # The vertical segments are the horizontal ones of the transposed grid, with x and y swapped back.
    return np.concatenate([_join(west, east), _join(north.T, south.T)[:, [1, 0, 3, 2]]])


def _join(first_halves: Flags, second_halves: Flags) -> Segments:
    """Merge the half tiles that the beam crosses along each row into as few segments as can be."""
    halves = np.zeros((len(first_halves), first_halves.shape[1] * 2 + 2), bool)
    halves[:, 1:-1:2], halves[:, 2:-1:2] = first_halves, second_halves
    rows, changes = np.nonzero(halves[:, 1:] != halves[:, :-1])
    begins, ends = changes[::2], changes[1::2]
    return np.stack([begins, rows[::2] * 2 + 1, ends - begins, np.zeros_like(ends)], axis=1) * (TENTHS // 2)


def _path(segments: Segments) -> str:
    """Return path data. Its moves are relative, because small numbers that repeat compress well."""
    relative = segments.copy()
    relative[1:, :2] -= segments[:-1, :2] + segments[:-1, 2:]
    return "m%d %dl%d %d" * len(segments) % tuple(relative.reshape(-1).tolist())
