"""A poster as a PNG, or as an animated GIF of bounded size."""

from collections.abc import Iterator
from io import BytesIO

import numpy as np
from PIL import Image, ImageColor

from app.drawing.paint import as_png
from app.drawing.palette import BEAM, CAVE, INK, MIRROR, WHITE
from app.mirrors.film import Film
from app.mirrors.picture import Picture
from app.mirrors.poster import STILL, Format, lay_out
from app.mirrors.poster.tiles import Tiles
from app.mirrors.ring import BEST, MISSES_CORE, REACHES_CORE
from app.mirrors.scan import Scan

GIF_COLOURS = 255  # one index is kept for "as in the frame before"
FRAME_MILLISECONDS, SWEEP_FRAME_MILLISECONDS, LAST_FRAME_MILLISECONDS = 80, 170, 2500
NEAREST_BLEND = 6  # in any one channel


def png(picture: Picture, scan: Scan | None = None, format: Format = STILL) -> bytes:
    poster = lay_out(picture, scan, format)
    image = Image.new("RGB", (poster.width, poster.height), CAVE)
    image.paste(Tiles(picture, poster.board).paint(picture), poster.board.pixel)
    return as_png(image, poster.marks)


def gif(picture: Picture) -> bytes:
    first, *rest = _changes(Film(picture))
    file, pause = BytesIO(), SWEEP_FRAME_MILLISECONDS if picture.sweep else FRAME_MILLISECONDS
    first.save(
        file,
        "GIF",
        save_all=True,
        append_images=rest,
        duration=[pause] * len(rest) + [LAST_FRAME_MILLISECONDS],
        loop=0,
        optimize=False,
        transparency=GIF_COLOURS,
        disposal=1,
    )
    return file.getvalue()


def _changes(film: Film) -> Iterator[Image.Image]:
    """Each frame, clear wherever it is like the one before, which packs far smaller."""
    palette, before = _palette(film), None
    for image in film.frames():
        frame = image.quantize(palette=palette, dither=Image.Dither.NONE)
        now = np.asarray(frame)
        if before is not None:
            frame.paste(GIF_COLOURS, mask=Image.fromarray(now == before))
        frame.putpalette([*(palette.getpalette() or []), 255, 0, 255])
        before = now
        yield frame


def _palette(film: Film) -> Image.Image:
    """One for all frames, so that nothing flickers: the legend's colours exactly, and then the blends."""
    marks = CAVE, INK, WHITE, BEAM, MIRROR, BEST, REACHES_CORE, MISSES_CORE
    named = dict.fromkeys([*film.picture.shading.palette, *marks])
    exact = np.array([ImageColor.getrgb(colour) for colour in named])
    both = Image.fromarray(np.vstack([np.asarray(sample) for sample in film.samples()]))
    found = both.quantize(GIF_COLOURS - len(named), Image.Quantize.FASTOCTREE).getpalette()
    blends = np.array(found).reshape(-1, 3)
    # Pillow matches colours coarsely, so a blend very near an exact colour could take its place.
    blends = blends[np.abs(blends[:, None] - exact).max(axis=2).min(axis=1) > NEAREST_BLEND]
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.resize(np.vstack([exact, blends]), GIF_COLOURS * 3).tolist())
    return palette
