"""Where everything on a poster goes: the words above and below the board, or beside it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from app.drawing.marks import Label, Mark
from app.mirrors.beam import NEVER
from app.mirrors.picture import Picture
from app.mirrors.poster import wording
from app.mirrors.poster.board import Board
from app.mirrors.poster.column import Column
from app.mirrors.scan import Scan

MARGIN, EDGE, GAP, PANEL = 36, 12, 18, 520  # at a scale of 1; the ring needs only EDGE round it


class Format(NamedTuple):
    width: int  # of a poster with its words above and below, and the room for any board
    scale: float  # of the text
    stacks_from: float  # the columns per row from which the words go above and below
    height: int | None = None  # with none, the poster is as large as what it holds


STILL = Format(1400, 1.25, 0.6)
ANIMATION = Format(900, 0.85, 0.6)
PREVIEW = Format(1200, 1, 5, 630)


@dataclass(frozen=True)
class Poster:
    picture: Picture
    width: int
    height: int
    board: Board
    fixed: list[Mark]  # the same at every step
    heading: Column

    def heading_of(self, picture: Picture, progress: str, step: int = NEVER - 1) -> list[Mark]:
        """For one frame of a film."""
        column = Column(self.heading.corner, self.heading.width, self.heading.scale)
        wording.heading(column, picture, progress, step)
        return column.marks

    @property
    def marks(self) -> list[Mark]:
        return [
            *self.heading.marks,
            self.board.heads(self.picture.heads()),
            *self.fixed,
            *self.board.pointers(self.picture),
        ]

    @property
    def description(self) -> str:
        return " ".join(mark.text for mark in self.heading.marks if isinstance(mark, Label))


def lay_out(picture: Picture, scan: Scan | None = None, format: Format = STILL) -> Poster:
    """Without a scan the ring has only the arrows."""
    is_wide = picture.grid.columns >= format.stacks_from * picture.grid.rows
    poster = (_stacked if is_wide else _beside)(picture, scan, format)
    bars = poster.board.bars(scan, picture.sweep) if scan else []
    return replace(poster, fixed=[*poster.fixed, *bars])


def _heading(picture: Picture, corner: complex, width: float, format: Format) -> Column:
    column = Column(corner, width, format.scale)
    step = picture.beam.last_step if format == ANIMATION else picture.step
    progress = None if step is None else f"Step {step:,}"
    wording.heading(
        column, picture, picture.sweep.progress(picture.hides_answers) if picture.sweep else progress
    )
    return column


def _stacked(picture: Picture, scan: Scan | None, format: Format) -> Poster:
    scale = format.scale
    margin, gap = MARGIN * scale, GAP * scale
    full = format.width - 2 * margin
    half = (full - margin) / 2

    def footer(top: float) -> tuple[list[Mark], float]:
        tiles = Column(complex(margin, top), half if scan else full, scale)
        wording.tile_legend(tiles, picture.shading)
        if not scan:
            return tiles.marks, tiles.height
        bars = Column(complex(2 * margin + half, top), half, scale)
        wording.bar_legend(bars, picture, scan)
        above = max(tiles.height, bars.height) + gap
        sentence = Column(complex(margin, top + above), full, scale)
        wording.conclusion(sentence, picture, scan)
        return [*tiles.marks, *bars.marks, *sentence.marks], above + sentence.height

    heading = _heading(picture, complex(margin, gap), half, format)
    top, below = 1.5 * gap + heading.height, footer(0)[1] + 2.5 * gap
    across = format.width - 2 * EDGE * scale
    room = format.height - top - below if format.height else across
    board = Board.within(picture.grid, across, room, scale)
    room = room if format.height else board.height + 2 * board.ring
    corner = complex((format.width - board.width) // 2, round(top + (room - board.height) / 2))
    facts = Column(complex(2 * margin + half, gap + 36 * scale), half, scale)
    wording.facts(facts, picture, scan, board.is_stretched, align=1)
    marks = [*facts.marks, *footer(top + room + gap)[0]]
    return Poster(
        picture, format.width, round(top + room + below), replace(board, corner=corner), marks, heading
    )


def _beside(picture: Picture, scan: Scan | None, format: Format) -> Poster:
    scale = format.scale
    margin, edge, panel = MARGIN * scale, EDGE * scale, PANEL * scale
    height = format.height or format.width
    across = format.width - panel - margin - 3 * edge if format.height else height
    board = Board.within(picture.grid, across, height - 2 * edge, scale)
    if not format.height:
        across = board.width + 2 * board.ring + margin
    left = across + 3 * edge

    def words(top: float) -> tuple[Column, Column]:
        heading = _heading(picture, complex(left, top), panel, format)
        rest = Column(complex(left, top + heading.height), panel, scale)
        rest.skip(GAP / 2)
        wording.facts(rest, picture, scan, board.is_stretched)
        rest.skip(GAP)
        wording.tile_legend(rest, picture.shading)
        if scan:
            rest.skip(GAP)
            wording.bar_legend(rest, picture, scan)
            rest.skip(GAP)
            wording.conclusion(rest, picture, scan)
        return heading, rest

    needed = sum(column.height for column in words(0))
    if not format.height:
        height = round(max(needed + 2 * margin, board.height + 2 * board.ring + 2 * edge))
    heading, rest = words((height - needed) / 2 - 6 * scale)
    corner = complex(round(edge + (across - board.width) / 2), (height - board.height) // 2)
    width = round(left + panel + margin)
    return Poster(picture, width, height, replace(board, corner=corner), rest.marks, heading)
