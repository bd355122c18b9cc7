"""A heatmap as the SVG template needs it: a pixel a tile, under lines for the beam and the mirrors."""

from base64 import b64encode
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Self

from PIL import Image

from app.mirrors.beam import Beam
from app.mirrors.grid import Grid, Start
from app.mirrors.layers import Shading
from app.mirrors.lines import beam_segments, glyph_segments, svg_path
from app.mirrors.ring import Ring

MOST_TILES_WITH_LINES = 200 * 200  # past this, lines are finer than a pixel and only slow the page
LONGEST_SMALL_SIDE = 40


@dataclass(frozen=True)
class Picture:
    grid: Grid
    start: Start
    beam: Beam
    shading: Shading

    @property
    def ring(self) -> Ring:
        return Ring(self.grid)

    @property
    def has_lines(self) -> bool:
        return self.grid.tiles.size <= MOST_TILES_WITH_LINES

    @property
    def is_small(self) -> bool:
        return max(self.grid.rows, self.grid.columns) <= LONGEST_SMALL_SIDE

    def until(self, step: int) -> Self:
        """The same picture, with only the tiles that the beam has reached by then."""
        beam = self.beam.until(step)
        return replace(self, beam=beam, shading=replace(self.shading, shades=self.shading.shades * beam.lit))

    def heat(self) -> Image.Image:
        image = Image.fromarray(self.shading.shades)
        image.putpalette(self.shading.palette_bytes())
        return image

    def heat_uri(self) -> str:
        file = BytesIO()
        self.heat().save(file, "PNG", compress_level=3)
        return f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"

    def beam_path(self) -> str:
        return svg_path(beam_segments(self.grid, self.beam))

    def glyph_path(self) -> str:
        return svg_path(glyph_segments(self.grid))
