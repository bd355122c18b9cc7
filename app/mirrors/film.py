"""The frames of a GIF: one beam step by step, or the sweep start by start."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from app.drawing.marks import Mark
from app.drawing.paint import paint
from app.drawing.palette import CAVE
from app.mirrors.answer import is_large
from app.mirrors.beam import Tracer
from app.mirrors.grid import Start
from app.mirrors.picture import Picture
from app.mirrors.poster import ANIMATION, lay_out
from app.mirrors.poster.tiles import Tiles
from app.mirrors.sweep import Sweep, shade_swept

MOST_FRAMES, MOST_SWEEP_FRAMES = 50, 80
MOST_LARGE_FRAMES = 12  # a large grid's layer may need the scan, which takes most of the time allowed


class Film:
    def __init__(self, picture: Picture) -> None:
        self.picture, self.poster = picture, lay_out(picture, format=ANIMATION)
        self.tiles = Tiles(picture, self.poster.board)
        self.backdrop = Image.new("RGB", (self.poster.width, self.poster.height), CAVE)
        paint(self.backdrop, self.poster.fixed)

    def frames(self) -> Iterator[Image.Image]:
        sweep = self.picture.sweep
        return self._of_sweep(Sweep.up_to(sweep.scan, None)) if sweep else self._of_beam()

    def samples(self) -> list[Image.Image]:
        """The dark board and the lit one, which between them have all the blends of colour."""
        return [self._at_step(0, []), self._at_step(None, [])]

    def _spread(self, last: int, most: int) -> list[int]:
        """Numbers from 1 to the last, leaving room for a closing frame."""
        most = MOST_LARGE_FRAMES if is_large(self.picture.grid) else most
        numbers: list[int] = np.linspace(1, last, min(last, most - 1)).round().astype(int).tolist()
        return numbers

    def _of_beam(self) -> Iterator[Image.Image]:
        beam = self.picture.beams
        steps = self._spread(self.picture.last_step, MOST_FRAMES)
        # One pass over the beam finds the heads of all frames.
        shown = np.isin(beam.steps, np.array(steps, np.int32), kind="table")
        heads, when = np.argwhere(shown)[:, 1:], beam.steps[shown]
        for step in steps:
            yield self._at_step(step, heads[when == step].tolist())
        yield self._at_step(None, [])

    def _at_step(self, step: int | None, heads: list[list[int]]) -> Image.Image:
        """With no step, the finished picture, which may colour tiles that this beam never lights."""
        last = self.picture.last_step
        reached = last if step is None else step
        heading = self.poster.heading_of(self.picture, f"Step {reached:,} of {last:,}", reached)
        return self._frame(self.picture, [*heading, self.poster.board.heads(heads)], step)

    def _of_sweep(self, whole: Sweep) -> Iterator[Image.Image]:
        scan, tracer, hides = whole.scan, Tracer(self.picture.grid), self.picture.hides_answers

        def frame(start: Start, sweep: Sweep, progress: str) -> Image.Image:
            beam = tracer.trace(start)
            picture = Picture(scan.grid, start, beam, shade_swept(scan, start, beam), hides_answers=hides)
            marks = [*self.poster.heading_of(picture, progress), *self.poster.board.bars(scan, sweep)]
            return self._frame(picture, marks)

        for tried in self._spread(len(whole.tried), MOST_SWEEP_FRAMES):
            sweep = Sweep(scan, whole.tried[:tried])
            yield frame(sweep.tried[-1], sweep, sweep.progress(hides))
        yield frame(whole.leader, whole, f"The best of {len(whole.tried):,} starts")

    def _frame(self, picture: Picture, marks: list[Mark], step: int | None = None) -> Image.Image:
        image, board = self.backdrop.copy(), self.poster.board
        image.paste(self.tiles.paint(picture, step), board.pixel)
        paint(image, [*marks, *board.pointers(picture)])
        return image
