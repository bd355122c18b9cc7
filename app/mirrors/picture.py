"""A heatmap as the SVG template needs it: a pixel a tile, under lines for the beam and the mirrors."""

from base64 import b64encode
from dataclasses import dataclass, replace
from io import BytesIO
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from propcache.api import cached_property

from app.drawing.palette import BEAM, GLOW, SECOND_GLOW
from app.kind import Thumbnail
from app.mirrors.beam import NEVER, Beam, trace
from app.mirrors.grid import EAST, EMPTY, NORTH, PART_ONE, SOUTH, TURNS, WEST, Bytes, Flags, Grid, Start
from app.mirrors.layers import Shading, by_arrival, pair_shades
from app.mirrors.ring import Ring, ring_round
from app.mirrors.sweep import Sweep

MOST_TILES_WITH_LINES = 200 * 200  # past this, lines are finer than a pixel and only slow the page
LONGEST_SMALL_SIDE = 40
ARROW = BEAM


@dataclass(frozen=True)
class Picture:
    grid: Grid
    start: Start
    beam: Beam
    shading: Shading
    step: int | None = None  # set when the beam is shown part of the way
    marked: tuple[int, int] | None = None  # a tile to draw a ring round
    against: Start | None = None  # a second start, which gets an arrow too
    second: Beam | None = None  # its beam
    sweep: Sweep | None = None  # set when this start is a moment of the sweep
    hides_answers: bool = False  # then no words on it count tiles

    def without_answers(self) -> Self:
        return replace(self, shading=self.shading.without_counts(), hides_answers=True)

    @cached_property
    def beams(self) -> Beam:
        """All that is drawn, as one beam."""
        return Beam(np.minimum(self.beam.steps, self.second.steps)) if self.second else self.beam

    @property
    def last_step(self) -> int:
        """Later than that of `beams`, if one beam follows where the other has been."""
        return max(self.beam.last_step, self.second.last_step if self.second else 0)

    @property
    def ring(self) -> Ring:
        return ring_round(self.grid.rows, self.grid.columns)

    @property
    def has_lines(self) -> bool:
        return self.grid.tiles.size <= MOST_TILES_WITH_LINES

    @property
    def has_beam_lines(self) -> bool:
        """On smaller tiles they would turn the heat into a mesh."""
        return self.is_small

    @property
    def arrows(self) -> list[tuple[Start, str]]:
        """Each start that is shown, with its colour."""
        return [(self.against, SECOND_GLOW), (self.start, GLOW)] if self.against else [(self.start, ARROW)]

    @property
    def is_small(self) -> bool:
        return max(self.grid.rows, self.grid.columns) <= LONGEST_SMALL_SIDE

    def until(self, step: int) -> Self:
        """The same picture, with only the tiles that the beam has reached by then."""
        if step >= self.last_step:
            return replace(self, step=step)  # with the tiles that only other starts light
        beam, second = self.beam.until(step), self.second and self.second.until(step)
        shading = replace(self.shading, shades=self.shades_at(step))
        marked = self.marked if self.marked and beam.lit[self.marked] else None
        return replace(self, beam=beam, second=second, shading=shading, step=step, marked=marked)

    def shades_at(self, step: int) -> Bytes:
        lit = self.beam.arrival <= step
        return pair_shades(lit, self.second.arrival <= step) if self.second else self.shading.shades * lit

    def heads(self) -> list[list[int]]:
        """The row and column of each tile that the beam enters at this very step."""
        if self.step is None:
            return []
        heads: list[list[int]] = np.argwhere((self.beams.steps == self.step).any(axis=0)).tolist()
        return heads

    def packed(self) -> bytes:
        """For static/js/mirrors/beam.js: the steps by heading, the shades, the tiles and the palette."""
        arrays = (self.beam.steps.astype("<i4", copy=False), self.shading.shades, self.grid.tiles)
        return b"".join([*(array.tobytes() for array in arrays), self.shading.palette_bytes()])

    def heat(self) -> Image.Image:
        image = Image.fromarray(self.shading.shades)
        image.putpalette(self.shading.palette_bytes())
        return image

    def heat_uri(self) -> str:
        file = BytesIO()
        self.heat().save(file, "PNG", compress_level=3)
        return f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"

    def beam_path(self) -> str:
        return svg_path(beam_segments(self.grid, self.beams))

    def glyph_path(self) -> str:
        return svg_path(glyph_segments(self.grid))


# The straight lines of a picture: mirrors, splitters and the beam's path.
#
# A segment is (x, y, dx, dy) in tenths of a tile, so that SVG paths hold short whole numbers.

Segments = NDArray[np.intp]

UNITS = 10
GLYPHS = np.array([(0, 0, 0, 0), (2, 8, 6, -6), (2, 2, 6, 6), (5, 1, 0, 8), (1, 5, 8, 0)])

# ARMS[heading, tile] has a bit for each edge of the tile that such a beam crosses, coming or going.
ARMS = np.array(
    [
        [sum(1 << edge for edge in {(heading + 2) % 4, *turns[heading]}) for turns in TURNS]
        for heading in range(4)
    ],
    np.uint8,
)


def glyph_segments(grid: Grid) -> Segments:
    rows, columns = np.nonzero(grid.tiles != EMPTY)
    segments: Segments = GLYPHS[grid.tiles[rows, columns]]
    segments[:, 0] += columns * UNITS
    segments[:, 1] += rows * UNITS
    return segments


def beam_arms(grid: Grid, beam: Beam) -> Bytes:
    """For each tile, a bit for each of its edges that the beam crosses."""
    arms: Bytes = np.bitwise_or.reduce(ARMS.take(grid.tiles, axis=1) * (beam.steps != NEVER), axis=0)
    return arms


def beam_segments(grid: Grid, beam: Beam) -> Segments:
    arms = beam_arms(grid, beam)
    west, east, north, south = (arms & (1 << edge) > 0 for edge in (WEST, EAST, NORTH, SOUTH))
    return np.concatenate([_join(west, east), _join(north.T, south.T)[:, [1, 0, 3, 2]]])


def _join(first_halves: Flags, second_halves: Flags) -> Segments:
    """Merge the lit half tiles along each row into as few segments as can be."""
    halves = np.zeros((len(first_halves), first_halves.shape[1] * 2 + 2), bool)
    halves[:, 1:-1:2], halves[:, 2:-1:2] = first_halves, second_halves
    rows, changes = np.nonzero(halves[:, 1:] != halves[:, :-1])
    begins, ends = changes[::2], changes[1::2]
    return np.stack([begins, rows[::2] * 2 + 1, ends - begins, np.zeros_like(ends)], axis=1) * (UNITS // 2)


def svg_path(segments: Segments) -> str:
    """Moves are relative, because small numbers that repeat compress well."""
    relative = segments.copy()
    relative[1:, :2] -= segments[:-1, :2] + segments[:-1, 2:]
    return "m%d %dl%d %d" * len(segments) % tuple(relative.reshape(-1).tolist())


# A picture with its costly parts worked out, so that a template has only to place them.


class Drawing(NamedTuple):
    picture: Picture
    heat_uri: str
    beam_path: str
    glyph_path: str
    heads: list[list[int]]


def draw(picture: Picture, with_glyphs: bool = True) -> Drawing:
    """A new start leaves the mirrors and splitters as they are on the page, so it needs no glyphs."""
    return Drawing(
        picture,
        heat_uri=picture.heat_uri(),
        beam_path=picture.beam_path() if picture.has_beam_lines else "",
        glyph_path=picture.glyph_path() if picture.has_lines and with_glyphs else "",
        heads=picture.heads(),
    )


# A grid's picture on the home page: its part 1 beam.


def thumbnail(grid: Grid) -> Thumbnail:
    beam = trace(grid, PART_ONE)
    picture = Picture(grid, PART_ONE, beam, by_arrival(grid, beam))
    return Thumbnail("mirrors/picture.svg", {"drawing": draw(picture)})
