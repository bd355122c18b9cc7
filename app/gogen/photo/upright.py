"""Which way up a page is: the quarter turn in which its givens and a few of its lines read best."""

import numpy as np

from app.gogen.photo import lines
from app.gogen.photo.cells import Ink, chances_of
from app.gogen.photo.deskew import Box, Deskewed
from app.gogen.puzzle import USUAL_GIVENS

LINES_TRIED = 3
CLEAR_LEAD = 3  # of lying lines over standing ones, or the reverse, which rules out two turns
UNTURNED_ODDS = 0.7  # in clear letters


def upright(deskewed: Deskewed, boxes: list[Box], inks: list[Ink]) -> tuple[Deskewed, list[Box]]:
    """The page, and its lines, turned the right way up."""
    plainest = sorted(inks, key=lambda ink: -ink.depth)[: len(USUAL_GIVENS)]
    lead = sum((box.width > 2 * box.height) - (box.height > 2 * box.width) for box in boxes)
    turns = (0, 2) if lead > CLEAR_LEAD else (1, 3) if lead < -CLEAR_LEAD else range(4)

    def legibility(quarters: int) -> float:
        turned, its = _turned(deskewed, boxes, quarters)
        wordlike = [box for box in its if 2 < box.width / box.height < 9][:LINES_TRIED]
        of_lines = sum(lines.legibility(turned, box) for box in wordlike)
        return _of_givens(plainest, quarters) + of_lines + UNTURNED_ODDS * (quarters == 0)

    return _turned(deskewed, boxes, max(turns, key=legibility))


def _turned(deskewed: Deskewed, boxes: list[Box], quarters: int) -> tuple[Deskewed, list[Box]]:
    turned = deskewed.turned(quarters)
    moved = (turned.box_from(deskewed, box) for box in boxes)
    return turned, [box for box in moved if box.width > 0.8 * box.height]


def _of_givens(inks: list[Ink], quarters: int) -> float:
    glyphs = [np.rot90(ink.glyph, quarters) for ink in inks]
    # The recogniser reads some letters on their sides, but most letters are taller than they are wide.
    tall = sum(glyph.shape[0] > glyph.shape[1] for glyph in glyphs)
    return float(chances_of(glyphs, backwards_too=False).max(axis=1, initial=0).sum() + tall / 4)
