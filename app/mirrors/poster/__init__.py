"""A *poster* is an exported picture that explains itself: the board in its ring, a heading and legends.

This module lays it out, with the words above and below a wide board, or beside a tall one. Units are pixels.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from markupsafe import Markup
from PIL import Image

from app import drawing
from app.drawing import document, element, rectangle
from app.drawing.palette import CAVE
from app.mirrors.beam import trace
from app.mirrors.grid import PART_ONE, Grid
from app.mirrors.layers import shade_arrival
from app.mirrors.picture import Picture, draw_heat, draw_pieces
from app.mirrors.poster import words
from app.mirrors.poster.board import Board
from app.mirrors.poster.words import Column
from app.mirrors.scan import Scan

MARGIN, RING_MARGIN, GAP, PANEL = 36, 12, 18, 520  # at a scale of 1
THUMBNAIL_SIDE = 1200


class Format(NamedTuple):
    width: int  # of a poster with its words above and below, and the most that any board may take
    scale: float  # of the text
    stacks_from: float  # the number of columns per row from which the words go above and below
    height: int | None = None  # with none, the poster is as high as what it holds


STILL = Format(1400, 1.25, 0.6)
ANIMATION = Format(900, 0.85, 0.6)
PREVIEW = Format(1200, 1, 5, 630)


@dataclass(frozen=True)
class Poster:
    picture: Picture
    scan: Scan | None  # without one, the ring has only the arrows
    width: int
    height: int
    board: Board
    heading: Column
    legends: Markup

    def svg(self) -> str:
        return self._with_heat(self.picture.heat(), is_crisp=self.picture.has_pieces)

    def png(self) -> bytes:
        heat, board = self.picture.heat(), self.board
        if min(board.tile) < 1:
            # Average the tiles that share a pixel. resvg would skip some, and lose thin beams.
            size = min(heat.width, board.width), min(heat.height, board.height)
            heat = heat.convert("RGB").resize(size, Image.Resampling.BOX)
        return drawing.png(self._with_heat(heat, is_crisp=True))

    def _with_heat(self, heat: Image.Image, is_crisp: bool) -> str:
        picture, board, grid = self.picture, self.board, self.picture.grid
        title = f"A {grid.rows} × {grid.columns} mirror grid: {' '.join(words.headline(picture))}"
        return document(
            self.width,
            self.height,
            element("title", title),
            rectangle(0, self.width, self.height, fill=CAVE),
            board.holding(draw_heat(picture, heat, is_crisp), draw_pieces(picture)),
            self.heading.svg,
            self.legends,
            board.heads(picture),
            self._bars(),
            board.pointers(picture),
        )

    def _bars(self) -> Markup:
        """Draw the bars and their crowns. A sweep has only those of the starts that it has come to."""
        scan, sweep = self.scan, self.picture.sweep
        if not scan:
            return Markup()
        shown, best = (sweep.tried, (sweep.leader,)) if sweep else (scan.grid.starts, scan.best)
        return self.board.bars(scan, shown) + Markup().join(map(self.board.crown, best))


def lay_out(picture: Picture, scan: Scan | None = None, format: Format = STILL) -> Poster:
    is_wide = picture.grid.columns >= format.stacks_from * picture.grid.rows
    return _stacked(picture, scan, format) if is_wide else _beside(picture, scan, format)


def thumbnail(grid: Grid) -> str:
    """Return an SVG of part 1's beam with no words, for a card on the home page."""
    beam = trace(grid, PART_ONE)
    picture = Picture(grid, PART_ONE, beam, shade_arrival(beam))
    board = Board.within(grid, THUMBNAIL_SIDE, THUMBNAIL_SIDE, scale=1)
    width, height, corner = (
        board.width + 2 * board.ring,
        board.height + 2 * board.ring,
        -board.ring * (1 + 1j),
    )
    return document(
        width,
        height,
        rectangle(corner, width, height, fill=CAVE),
        board.holding(draw_heat(picture, picture.heat(), picture.has_pieces), draw_pieces(picture)),
        board.pointers(picture),
        corner=corner,
    )


def _heading(picture: Picture, corner: complex, width: float, format: Format) -> Column:
    # An animation leaves room for the line in which its frames count the steps.
    step = picture.beam.last_step if format == ANIMATION else picture.step
    progress = None if step is None else f"Step {step:,}"
    if picture.sweep:
        progress = picture.sweep.progress(picture.hides_answers)
    column = Column(corner, width, format.scale)
    words.heading(column, picture, progress)
    return column


def _stacked(picture: Picture, scan: Scan | None, format: Format) -> Poster:
    scale = format.scale
    margin, gap = MARGIN * scale, GAP * scale
    full = format.width - 2 * margin
    half = (full - margin) / 2

    def footer(top: float) -> tuple[Markup, float]:
        """Return what goes under the board, and its height."""
        tiles = Column(complex(margin, top), half if scan else full, scale)
        words.tile_legend(tiles, picture)
        if not scan:
            return tiles.svg, tiles.height
        bars = Column(complex(2 * margin + half, top), half, scale)
        words.bar_legend(bars, picture, scan)
        above = max(tiles.height, bars.height) + gap
        sentence = Column(complex(margin, top + above), full, scale)
        words.conclusion(sentence, picture, scan)
        return tiles.svg + bars.svg + sentence.svg, above + sentence.height

    heading = _heading(picture, complex(margin, gap), half, format)
    top, below = 1.5 * gap + heading.height, footer(0)[1] + 2.5 * gap
    across = format.width - 2 * RING_MARGIN * scale
    room = format.height - top - below if format.height else across
    board = Board.within(picture.grid, across, room, scale)
    if not format.height:
        room = board.height + 2 * board.ring
    corner = complex((format.width - board.width) // 2, round(top + (room - board.height) / 2))
    facts = Column(complex(2 * margin + half, gap + 36 * scale), half, scale)
    words.facts(facts, picture, scan, board.is_stretched, flush_right=True)
    height, legends = round(top + room + below), facts.svg + footer(top + room + gap)[0]
    return Poster(picture, scan, format.width, height, replace(board, corner=corner), heading, legends)


def _beside(picture: Picture, scan: Scan | None, format: Format) -> Poster:
    scale = format.scale
    margin, edge, panel = MARGIN * scale, RING_MARGIN * scale, PANEL * scale
    height = format.height or format.width
    across = format.width - panel - margin - 3 * edge if format.height else height
    board = Board.within(picture.grid, across, height - 2 * edge, scale)
    if not format.height:
        across = board.width + 2 * board.ring + margin
    left = across + 3 * edge

    def columns(top: float) -> tuple[Column, Column]:
        """Return the heading, and all that goes under it."""
        heading = _heading(picture, complex(left, top), panel, format)
        rest = Column(complex(left, top + heading.height), panel, scale)
        rest.skip(GAP / 2)
        words.facts(rest, picture, scan, board.is_stretched)
        rest.skip(GAP)
        words.tile_legend(rest, picture)
        if scan:
            rest.skip(GAP)
            words.bar_legend(rest, picture, scan)
            rest.skip(GAP)
            words.conclusion(rest, picture, scan)
        return heading, rest

    needed = sum(column.height for column in columns(0))
    if not format.height:
        height = round(max(needed + 2 * margin, board.height + 2 * board.ring + 2 * edge))
    heading, rest = columns((height - needed) / 2 - 6 * scale)
    corner = complex(round(edge + (across - board.width) / 2), (height - board.height) // 2)
    width = round(left + panel + margin)
    return Poster(picture, scan, width, height, replace(board, corner=corner), heading, rest.svg)
