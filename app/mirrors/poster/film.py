"""A poster as an animated GIF of bounded size: one beam step by step, or the sweep start by start.

Rendering a whole SVG for each frame would take ten times as long. So what stays the same is rendered once,
as an *overlay* for the heat, and each frame renders only the small patches that change.
"""

from collections.abc import Iterable, Iterator
from io import BytesIO
from math import ceil, floor

import numpy as np
from PIL import Image, ImageColor
from propcache.api import cached_property

from app import drawing
from app.drawing import circle, document, element, sprite
from app.drawing.palette import BEAM, CAVE, INK, MIRROR, WHITE
from app.mirrors.answer import is_large
from app.mirrors.beam import NEVER, Tracer
from app.mirrors.grid import MOVES, Bytes, Start
from app.mirrors.picture import TENTHS, Picture, beam_arms, draw_beam, draw_pieces
from app.mirrors.poster import ANIMATION, lay_out, words
from app.mirrors.ring import BEST, MISSES_CORE, REACHES_CORE
from app.mirrors.sweep import Sweep, shade_swept

MOST_FRAMES, MOST_SWEEP_FRAMES = 50, 80
MOST_LARGE_FRAMES = 12  # a large grid's layer may need the scan, which takes most of the time allowed
FRAME_MILLISECONDS, SWEEP_FRAME_MILLISECONDS, LAST_FRAME_MILLISECONDS = 80, 170, 2500
UNCHANGED = 255  # the last index of the palette, which is transparent
NEAREST_BLEND = 6  # in any one channel


def gif(picture: Picture) -> bytes:
    film = _Film(picture)
    frames = film.sweep_frames(picture.sweep) if picture.sweep else film.beam_frames()
    first, *rest = _changes(frames, _palette(film))
    file, pause = BytesIO(), SWEEP_FRAME_MILLISECONDS if picture.sweep else FRAME_MILLISECONDS
    first.save(
        file,
        "GIF",
        save_all=True,
        append_images=rest,
        duration=[pause] * len(rest) + [LAST_FRAME_MILLISECONDS],
        loop=0,
        optimize=False,
        transparency=UNCHANGED,
        disposal=1,
    )
    return file.getvalue()


class _Film:
    def __init__(self, picture: Picture) -> None:
        self.picture, self.poster = picture, lay_out(picture, format=ANIMATION)
        self.board = self.poster.board
        # A sweep's arrow moves, so its frames draw their own.
        pointers = "" if picture.sweep else self.board.pointers(picture)
        self.overlay = self._layer(self.board.holding(draw_pieces(picture)), self.poster.legends, pointers)

    def beam_frames(self) -> Iterator[Image.Image]:
        beam, last = self.picture.beams, self.picture.last_step
        steps = self._spread(last, MOST_FRAMES)
        # One pass over the beam finds the heads of all the frames.
        shown = np.isin(beam.steps, np.array(steps, np.int32), kind="table")
        heads, when = np.argwhere(shown)[:, 1:], beam.steps[shown]
        reach = ceil(self.board.head_radius)
        dot = circle(reach * (1 + 1j), self.board.head_radius, fill=WHITE)
        head = sprite(document(2 * reach, 2 * reach, dot))
        for step in steps:
            frame = self.frame(self.picture, f"Step {step:,} of {last:,}", step)
            centres = [self.board.centre(row, column) for row, column in heads[when == step].tolist()]
            for corner in {(round(centre.real) - reach, round(centre.imag) - reach) for centre in centres}:
                frame.paste(head, corner, head)
            yield frame
        yield self.frame(self.picture, f"Step {last:,} of {last:,}")

    def sweep_frames(self, shown: Sweep) -> Iterator[Image.Image]:
        scan, board, hides = shown.scan, self.board, self.picture.hides_answers
        whole, tracer = Sweep.up_to(scan, None), Tracer(scan.grid)

        def frame_of(start: Start, leader: Start, progress: str) -> Image.Image:
            beam = tracer.trace(start)
            picture = Picture(scan.grid, start, beam, shade_swept(scan, start, beam), hides_answers=hides)
            frame = self.frame(picture, progress)
            for pointed_at, svg in (leader, board.crown(leader)), (start, board.arrow(start, BEAM)):
                edge, reach = board.entry(pointed_at)[0], board.ring * (1 + 1j)
                _draw(frame, svg, [edge - reach, edge + reach])
            return frame

        bars, before = self._layer(board.bars(scan, whole.tried)), 0
        for tried in self._spread(len(whole.tried), MOST_SWEEP_FRAMES):
            for start in whole.tried[before:tried]:
                box = _box_round(board.bar(scan, start))
                self.overlay.alpha_composite(bars, box[:2], box)
            sweep, before = Sweep(scan, whole.tried[:tried]), tried
            yield frame_of(sweep.tried[-1], sweep.leader, sweep.progress(hides))
        yield frame_of(whole.leader, whole.leader, f"The best of {len(whole.tried):,} starts")

    def frame(self, picture: Picture, progress: str, step: int | None = None) -> Image.Image:
        """Draw a picture at a step. With no step it is finished, and may colour tiles of other starts."""
        poster, board = self.poster, self.board
        size, corner = (board.width, board.height), (round(board.corner.real), round(board.corner.imag))
        frame = Image.new("RGB", (poster.width, poster.height), CAVE)
        # Tiles that share a pixel are averaged, so that no thin beam is lost.
        resampling = Image.Resampling.BOX if min(board.tile) < 1 else Image.Resampling.NEAREST
        frame.paste(picture.heat(step).convert("RGB").resize(size, resampling), corner)
        if picture.is_small:
            arms = beam_arms(picture.grid, picture.beams if step is None else picture.beams.until(step))
            tiles = self._beam_tiles[arms].swapaxes(1, 2)  # row, y, column, x, channel
            mosaic = tiles.reshape(tiles.shape[0] * tiles.shape[1], -1, 4)
            lines = Image.fromarray(mosaic).resize(size, Image.Resampling.BOX)
            frame.paste(lines, corner, lines)
        frame.paste(self.overlay, mask=self.overlay)
        heading = words.Column(poster.heading.corner, poster.heading.width, poster.heading.scale)
        words.heading(heading, picture, progress, NEVER - 1 if step is None else step)
        _draw(frame, heading.svg, [heading.corner, heading.corner + complex(heading.width, heading.height)])
        return frame

    @cached_property
    def _beam_tiles(self) -> Bytes:
        """The pixels of the beam's lines on a tile, indexed by a bit for each edge that they cross."""
        width, height = map(ceil, self.board.tile)
        to_edges = np.array(
            [(TENTHS // 2, TENTHS // 2, right * TENTHS, down * TENTHS) for down, right in MOVES]
        )
        tiles = []
        for arms in range(16):
            crossed = [edge for edge in range(4) if arms & 1 << edge]
            lines = element("g", draw_beam(to_edges[crossed]), transform=f"scale({width} {height})")
            tiles.append(sprite(document(width, height, lines)))
        return np.array(tiles)

    def _layer(self, *drawn: str) -> Image.Image:
        return Image.open(BytesIO(drawing.png(document(self.poster.width, self.poster.height, *drawn))))

    def _spread(self, last: int, most_frames: int) -> list[int]:
        """Return evenly spaced numbers from 1 to `last`, leaving room for a closing frame."""
        if is_large(self.picture.grid):
            most_frames = MOST_LARGE_FRAMES
        numbers: list[int] = np.linspace(1, last, min(last, most_frames - 1)).round().astype(int).tolist()
        return numbers


def _box_round(points: list[complex]) -> tuple[int, int, int, int]:
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return floor(min(xs)), floor(min(ys)), ceil(max(xs)), ceil(max(ys))


def _draw(frame: Image.Image, svg: str, corners: list[complex]) -> None:
    """Render some SVG on to the patch of a frame that lies between two corners."""
    left, top, right, bottom = _box_round(corners)
    patch = sprite(document(right - left, bottom - top, svg, corner=complex(left, top)))
    frame.paste(patch, (left, top), patch)


def _changes(frames: Iterable[Image.Image], palette: Image.Image) -> Iterator[Image.Image]:
    """Make each frame transparent wherever it is like the one before, which compresses far better."""
    before = None
    for image in frames:
        frame = image.quantize(palette=palette, dither=Image.Dither.NONE)
        now = np.asarray(frame)
        if before is not None:
            frame.paste(UNCHANGED, mask=Image.fromarray(now == before))
        frame.putpalette([*(palette.getpalette() or []), 255, 0, 255])
        before = now
        yield frame


def _palette(film: _Film) -> Image.Image:
    """Return one palette for all frames, so that nothing flickers: the legend's colours, and then blends."""
    marks = CAVE, INK, WHITE, BEAM, MIRROR, BEST, REACHES_CORE, MISSES_CORE
    named = dict.fromkeys([*film.picture.shading.palette, *marks])
    exact = np.array([ImageColor.getrgb(colour) for colour in named])
    # The dark board and the finished one have all the blends between them.
    samples = np.vstack([np.asarray(film.frame(film.picture, "Step", step)) for step in (0, None)])
    found = Image.fromarray(samples).quantize(UNCHANGED - len(named), Image.Quantize.FASTOCTREE).getpalette()
    blends = np.array(found).reshape(-1, 3)
    # Pillow matches colours coarsely, so a blend very near an exact colour could take its place.
    blends = blends[np.abs(blends[:, None] - exact).max(axis=2).min(axis=1) > NEAREST_BLEND]
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.resize(np.vstack([exact, blends]), UNCHANGED * 3).tolist())
    return palette
