"""A heatmap as the SVG template needs it: a pixel a tile, under lines for the beam and the mirrors."""

from base64 import b64encode
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Self

import numpy as np
from PIL import Image
from propcache.api import cached_property

from app.drawing.palette import BEAM, GLOW, SECOND_GLOW
from app.mirrors.beam import Beam
from app.mirrors.grid import Bytes, Grid, Start
from app.mirrors.layers import Shading, pair_shades
from app.mirrors.ring import Ring, ring_round
from app.mirrors.segments import beam_segments, glyph_segments, svg_path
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
