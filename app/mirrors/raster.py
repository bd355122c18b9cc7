"""A poster as a PNG, or as an animated GIF of bounded size."""

from collections.abc import Iterator
from io import BytesIO

import numpy as np
from PIL import Image, ImageColor

from app.mirrors.answer import is_large
from app.mirrors.picture import Picture
from app.mirrors.poster import ANIMATION, STILL, Format, Poster, lay_out
from app.mirrors.poster.marks import CAVE, INK, WHITE
from app.mirrors.poster.paint import paint
from app.mirrors.poster.tiles import BEAM, GLYPH, Tiles
from app.mirrors.ring import BEST
from app.mirrors.scan import Scan

GIF_FRAMES, GIF_COLOURS = 50, 255  # one index is kept for "as in the frame before"
LARGE_GIF_FRAMES = 12  # a large grid's layer may need the scan, which takes most of the time allowed
FRAME_MILLISECONDS, LAST_FRAME_MILLISECONDS = 80, 2500
NEAREST_BLEND = 6  # in any one channel


def png(picture: Picture, scan: Scan | None = None, format: Format = STILL) -> bytes:
    poster = lay_out(picture, scan, format)
    image = Image.new("RGB", (poster.width, poster.height), CAVE)
    image.paste(Tiles(picture, poster.board).paint(), _corner(poster))
    paint(image, poster.marks)
    file = BytesIO()
    image.save(file, "PNG", compress_level=4)
    return file.getvalue()


def gif(picture: Picture) -> bytes:
    film = _Film(lay_out(picture, format=ANIMATION))
    first, *rest = film.frames()
    file = BytesIO()
    pauses = [FRAME_MILLISECONDS] * len(rest) + [LAST_FRAME_MILLISECONDS]
    first.save(
        file,
        "GIF",
        save_all=True,
        append_images=rest,
        duration=pauses,
        loop=0,
        optimize=False,
        transparency=GIF_COLOURS,
        disposal=1,
    )
    return file.getvalue()


def _corner(poster: Poster) -> tuple[int, int]:
    return round(poster.board.corner.real), round(poster.board.corner.imag)


class _Film:
    """A GIF's frames, which share one palette so that nothing flickers."""

    def __init__(self, poster: Poster) -> None:
        self.poster, self.beam = poster, poster.picture.beam
        self.tiles, self.pointers = Tiles(poster.picture, poster.board), poster.board.pointers(poster.picture)
        self.backdrop = Image.new("RGB", (poster.width, poster.height), CAVE)
        paint(self.backdrop, poster.fixed)

    def frames(self) -> Iterator[Image.Image]:
        """Each is clear wherever it is like the one before, which packs far smaller."""
        palette, before = self._palette(), None
        for image in self._images():
            frame = image.quantize(palette=palette, dither=Image.Dither.NONE)
            now = np.asarray(frame)
            if before is not None:
                frame.paste(GIF_COLOURS, mask=Image.fromarray(now == before))
            frame.putpalette([*(palette.getpalette() or []), 255, 0, 255])
            before = now
            yield frame

    def _images(self) -> Iterator[Image.Image]:
        last = self.beam.last_step
        most = LARGE_GIF_FRAMES if is_large(self.poster.picture.grid) else GIF_FRAMES
        steps = np.linspace(1, last, min(last, most - 1)).round().astype(np.int32)
        # One pass over the beam finds the heads of all frames.
        shown = np.isin(self.beam.steps, steps, kind="table")
        heads, when = np.argwhere(shown)[:, 1:], self.beam.steps[shown]
        for step in steps.tolist():
            yield self._image(step, heads[when == step].tolist())
        yield self._image(None, [])

    def _image(self, step: int | None, heads: list[list[int]]) -> Image.Image:
        """With no step, the finished picture, which may colour tiles that this beam never lights."""
        last = self.beam.last_step
        reached = last if step is None else step
        energized = int(np.count_nonzero(self.beam.arrival <= reached))
        image = self.backdrop.copy()
        image.paste(self.tiles.paint(step), _corner(self.poster))
        paint(
            image, [*self.poster.at_step(energized, f"Step {reached:,} of {last:,}", heads), *self.pointers]
        )
        return image

    def _palette(self) -> Image.Image:
        """The legend's colours exactly, and then the blends that the dark and the lit board need."""
        named = dict.fromkeys([*self.poster.picture.shading.palette, CAVE, INK, WHITE, BEAM, GLYPH, BEST])
        exact = np.array([ImageColor.getrgb(colour) for colour in named])
        both = Image.fromarray(np.vstack([np.asarray(self._image(step, [])) for step in (0, None)]))
        found = both.quantize(GIF_COLOURS - len(named), Image.Quantize.FASTOCTREE).getpalette()
        blends = np.array(found).reshape(-1, 3)
        # Pillow matches colours coarsely, so a blend very near an exact colour could take its place.
        blends = blends[np.abs(blends[:, None] - exact).max(axis=2).min(axis=1) > NEAREST_BLEND]
        palette = Image.new("P", (1, 1))
        palette.putpalette(np.resize(np.vstack([exact, blends]), GIF_COLOURS * 3).tolist())
        return palette
