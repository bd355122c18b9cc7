"""A heatmap as a PNG, or as an animated GIF of bounded size."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw

from app.mirrors.grid import MOVES
from app.mirrors.picture import Picture
from app.mirrors.segments import UNITS, Segments, beam_segments, glyph_segments

PNG_PIXELS = 1400  # along the longer side, at most
GIF_PIXELS = 660
GIF_FRAMES = 50
FRAME_MILLISECONDS, LAST_FRAME_MILLISECONDS = 80, 2500

CAVE, BEAM, FAINT_BEAM, GLYPH = range(252, 256)
INKS = bytes.fromhex("0a0d17 fff6dd f3c9c6 bfe6ff")


def png(picture: Picture) -> bytes:
    # Pillow's lines are jagged, so they are drawn large and reduced.
    smoothing = 2 if picture.has_lines else 1
    image = _draw(picture, _tile_size(picture, PNG_PIXELS) * smoothing)
    file = BytesIO()
    (image.convert("RGB").reduce(smoothing) if picture.has_lines else image).save(
        file, "PNG", compress_level=4
    )
    return file.getvalue()


def gif(picture: Picture) -> bytes:
    last, size = picture.beam.last_step, _tile_size(picture, GIF_PIXELS)
    steps = np.linspace(1, last, min(last, GIF_FRAMES - 1)).round().astype(int).tolist()
    first, *rest = [*(_draw(picture.until(step), size) for step in steps), _draw(picture, size)]
    file = BytesIO()
    pauses = [FRAME_MILLISECONDS] * len(rest) + [LAST_FRAME_MILLISECONDS]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=pauses, loop=0)
    return file.getvalue()


def _tile_size(picture: Picture, pixels: int) -> float:
    """Whole pixels where there is room, so that all tiles are alike."""
    size = pixels / max(picture.ring.extent)
    return int(size) or size


def _draw(picture: Picture, size: float) -> Image.Image:
    grid, margin = picture.grid, round(picture.ring.width * size)
    width, height = max(round(grid.columns * size), 1), max(round(grid.rows * size), 1)
    image = Image.new("P", (width + 2 * margin, height + 2 * margin), CAVE)
    image.putpalette(picture.shading.palette_bytes().ljust(CAVE * 3, b"\0") + INKS)
    image.paste(picture.heat().resize((width, height), Image.Resampling.NEAREST), (margin, margin))
    pen = ImageDraw.Draw(image)

    def stroke(segments: Segments, ink: int, thickness: float) -> None:
        ends = np.hstack([segments[:, :2], segments[:, :2] + segments[:, 2:]]) * (size / UNITS) + margin
        for line in ends.tolist():
            pen.line(line, ink, max(round(thickness * size), 1))

    if picture.has_lines and size >= 4:
        stroke(beam_segments(grid, picture.beam), BEAM if picture.is_small else FAINT_BEAM, 0.07)
        glyphs, thickness = glyph_segments(grid), 0.1 if picture.is_small else 0.16
        stroke(glyphs, CAVE, thickness * 2)
        stroke(glyphs, GLYPH, thickness)
    for row, column in picture.heads():
        pen.circle(((column + 0.5) * size + margin, (row + 0.5) * size + margin), max(size * 0.25, 2), BEAM)

    (row, column), (down, right) = grid.entry(picture.start), MOVES[picture.start.heading]
    along = complex(right, down)
    tip = (complex(column + 0.5, row + 0.5) - along / 2) * size + complex(margin, margin)
    corners = [tip + along * margin * corner for corner in (0, -0.6 + 0.35j, -0.6 - 0.35j)]
    pen.polygon([(corner.real, corner.imag) for corner in corners], BEAM)
    return image
