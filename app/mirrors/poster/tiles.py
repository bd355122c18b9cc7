"""A poster's tiles, drawn by Pillow. The lines match templates/mirrors/drawing.html."""

from functools import cache, partial
from math import ceil

import numpy as np
from PIL import Image, ImageDraw
from propcache.api import cached_property

from app.drawing.palette import BEAM, CAVE, FINE_MIRROR, MIRROR
from app.mirrors.grid import EMPTY, MOVES, SYMBOLS, Bytes
from app.mirrors.picture import GLYPHS, UNITS, Picture, beam_arms
from app.mirrors.poster.board import Board

# Each line's colour, with its opacity, and its width in tiles.
BEAM_STROKES = ((f"{BEAM}24", 0.26), (BEAM, 0.07))
GLYPH_STROKES, FINE_GLYPH_STROKES = ((f"{CAVE}b3", 0.2), (MIRROR, 0.1)), ((FINE_MIRROR, 0.14),)
STAMP_PIXELS = 400  # Pillow's lines are jagged, so a tile is drawn this large and reduced


class Tiles:
    """Paints any picture of one grid, at any step. What they all share is worked out once."""

    def __init__(self, picture: Picture, board: Board) -> None:
        self.grid, self.size = picture.grid, (board.width, board.height)
        self.stamp = cache(partial(_stamp, (ceil(board.tile[0]), ceil(board.tile[1])), picture.is_small))

    def paint(self, picture: Picture, step: int | None = None) -> Image.Image:
        beam = picture.beams
        heat = Image.fromarray(picture.shading.shades if step is None else picture.shades_at(step))
        heat.putpalette(picture.shading.palette_bytes())
        # Where tiles share a pixel they are averaged, so that no thin beam is lost.
        image = heat.convert("RGB").resize(self.size, Image.Resampling.BOX)
        if picture.has_beam_lines:
            lines = self._lines(beam_arms(picture.grid, beam if step is None else beam.until(step)))
            image.paste(lines, mask=lines)
        elif picture.has_lines:
            image.paste(self._glyphs, mask=self._glyphs)
        return image

    @cached_property
    def _glyphs(self) -> Image.Image:
        return self._lines(np.zeros_like(self.grid.tiles))

    def _lines(self, arms: Bytes) -> Image.Image:
        looks, which = np.unique(arms * len(SYMBOLS) + self.grid.tiles, return_inverse=True)
        stamps = np.stack([self.stamp(look) for look in looks.tolist()])
        mosaic = stamps[which.reshape(arms.shape)].swapaxes(1, 2)
        lines = Image.fromarray(mosaic.reshape(len(arms) * stamps.shape[1], -1, 4))
        return lines.resize(self.size, Image.Resampling.BOX)


def _stamp(size: tuple[int, int], is_small: bool, look: int) -> Bytes:
    """The lines on one tile. Its *look* is its sort and the beam's arms, so there are few looks."""
    arms, tile = divmod(look, len(SYMBOLS))
    whole, middle = STAMP_PIXELS, STAMP_PIXELS / 2
    stamp = Image.new("RGBA", (whole, whole))
    if is_small:
        ImageDraw.Draw(stamp).rectangle((0, 0, whole - 1, whole - 1), None, f"{CAVE}73", round(0.015 * whole))
    beam = [
        (middle, middle, middle + right * whole, middle + down * whole)
        for edge, (down, right) in enumerate(MOVES)
        if arms >> edge & 1
    ]
    for colour, width in BEAM_STROKES:
        _stroke(stamp, beam, colour, width)
    if tile != EMPTY:
        x, y, dx, dy = (GLYPHS[tile] * whole / UNITS).tolist()
        for colour, width in GLYPH_STROKES if is_small else FINE_GLYPH_STROKES:
            _stroke(stamp, [(x, y, x + dx, y + dy)], colour, width, is_round=is_small)
    return np.asarray(stamp.resize(size, Image.Resampling.BOX))


def _stroke(
    stamp: Image.Image,
    lines: list[tuple[float, float, float, float]],
    colour: str,
    width: float,
    is_round: bool = True,
) -> None:
    layer = Image.new("RGBA", stamp.size)
    pen, pixels = ImageDraw.Draw(layer), round(width * STAMP_PIXELS)
    for line in lines:
        pen.line(line, colour, pixels)
        for end in (line[:2], line[2:]) if is_round else ():
            pen.circle(end, pixels / 2, colour)
    stamp.alpha_composite(layer)
