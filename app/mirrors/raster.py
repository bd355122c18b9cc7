"""A heatmap as a PNG, or as an animated GIF of bounded size."""

from functools import cache, partial
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from app.mirrors.grid import EMPTY, MOVES, SYMBOLS, Bytes
from app.mirrors.picture import Picture
from app.mirrors.segments import GLYPHS, UNITS, beam_arms

PNG_PIXELS = 1400  # along the longer side, at most
GIF_PIXELS = 660
GIF_FRAMES = 50
FRAME_MILLISECONDS, LAST_FRAME_MILLISECONDS = 80, 2500
SMALLEST_TILE_WITH_LINES = 4  # in pixels

CLEAR = 0
CAVE, BEAM, FAINT_BEAM, GLYPH = range(252, 256)
INKS = bytes.fromhex("0a0d17 fff6dd f3c9c6 bfe6ff")


def png(picture: Picture) -> bytes:
    # Pillow's lines are jagged, so they are drawn large and reduced.
    smoothing = 2 if picture.has_lines else 1
    painter = _Painter(picture, _tile_size(picture, PNG_PIXELS) * smoothing)
    image = painter.paint(None, np.array(picture.heads(), np.intp).reshape(-1, 2))
    file = BytesIO()
    (image.convert("RGB").reduce(smoothing) if picture.has_lines else image).save(
        file, "PNG", compress_level=4
    )
    return file.getvalue()


def gif(picture: Picture) -> bytes:
    last, painter = picture.beam.last_step, _Painter(picture, _tile_size(picture, GIF_PIXELS))
    steps = np.linspace(1, last, min(last, GIF_FRAMES - 1)).round().astype(np.int32)
    # One pass over the beam finds the heads of all frames.
    shown = np.isin(picture.beam.steps, steps, kind="table")
    heads, when = np.argwhere(shown)[:, 1:], picture.beam.steps[shown]
    frames = [painter.paint(step, heads[when == step]) for step in steps.tolist()]
    first, *rest = [*frames, painter.paint(None, heads[:0])]
    file = BytesIO()
    pauses = [FRAME_MILLISECONDS] * len(rest) + [LAST_FRAME_MILLISECONDS]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=pauses, loop=0)
    return file.getvalue()


def _tile_size(picture: Picture, pixels: int) -> float:
    """Whole pixels where there is room, so that all tiles are alike."""
    size = pixels / max(picture.ring.extent)
    return int(size) or size


class _Painter:
    """Paints a picture at any step. What every step shares is worked out once."""

    def __init__(self, picture: Picture, size: float) -> None:
        self.picture, self.size, self.margin = picture, size, round(picture.ring.width * size)
        self.inside = max(round(picture.grid.columns * size), 1), max(round(picture.grid.rows * size), 1)
        self.stamp = cache(partial(_stamp, int(size), picture.is_small))
        self.frame = Image.new(
            "P", (self.inside[0] + 2 * self.margin, self.inside[1] + 2 * self.margin), CAVE
        )
        self.frame.putpalette(picture.shading.palette_bytes().ljust(CAVE * 3, b"\0") + INKS)

    def paint(self, step: int | None, heads: NDArray[np.intp]) -> Image.Image:
        image = self.frame.copy()
        image.paste(self._tiles(step), (self.margin, self.margin))
        pen, radius = ImageDraw.Draw(image), max(self.size * 0.25, 2)
        for y, x in ((np.unique(heads, axis=0) + 0.5) * self.size + self.margin).tolist():
            pen.circle((x, y), radius, BEAM)
        pen.polygon(self._arrow(), BEAM)
        return image

    def _tiles(self, step: int | None) -> Image.Image:
        grid, beam, shades = self.picture.grid, self.picture.beam, self.picture.shading.shades
        if step is not None:
            shades = shades * (beam.arrival <= step)
        heat = Image.fromarray(shades).resize(self.inside, Image.Resampling.NEAREST)
        if not self.picture.has_lines or self.size < SMALLEST_TILE_WITH_LINES:
            return heat
        arms = beam_arms(grid, beam if step is None else beam.until(step))
        looks, which = np.unique(arms * len(SYMBOLS) + grid.tiles, return_inverse=True)
        stamps = np.stack([self.stamp(look) for look in looks.tolist()])
        lines = stamps[which.reshape(arms.shape)].swapaxes(1, 2).reshape(heat.height, heat.width)
        # The inks come after every shade in the palette.
        return Image.fromarray(np.maximum(np.asarray(heat), lines))

    def _arrow(self) -> list[tuple[float, float]]:
        start, margin = self.picture.start, self.margin
        (row, column), (down, right) = self.picture.grid.entry(start), MOVES[start.heading]
        along = complex(right, down)
        tip = (complex(column + 0.5, row + 0.5) - along / 2) * self.size + complex(margin, margin)
        corners = [tip + along * margin * corner for corner in (0, -0.6 + 0.35j, -0.6 - 0.35j)]
        return [(corner.real, corner.imag) for corner in corners]


def _stamp(size: int, is_small: bool, look: int) -> Bytes:
    """The lines on one tile. Its *look* is its sort and the beam's arms, so there are few looks."""
    arms, tile = divmod(look, len(SYMBOLS))
    stamp, middle = Image.new("L", (size, size), CLEAR), size / 2
    pen = ImageDraw.Draw(stamp)
    for edge, (down, right) in enumerate(MOVES):
        if arms >> edge & 1:
            # Sorted, since Pillow shifts a line of even width to one side of its direction.
            arm = sorted([(middle, middle), (middle + right * size, middle + down * size)])
            pen.line(arm, BEAM if is_small else FAINT_BEAM, max(round(0.07 * size), 1))
    if tile != EMPTY:
        (x, y, dx, dy), thickness = (GLYPHS[tile] * size / UNITS).tolist(), 0.1 if is_small else 0.16
        for ink, share in ((CAVE, thickness * 2), (GLYPH, thickness)):
            pen.line((x, y, x + dx, y + dy), ink, max(round(share * size), 1))
    return np.asarray(stamp)
