"""A word's path on a board, in units of cells."""

import math
from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from app.gogen.puzzle import SIDE

CLEARANCE = 0.29  # from a cell's centre, so that arrows leave its letter readable
HEAD = 0.11
LANE = 0.09


class WordPath(NamedTuple):
    cells: list[int]
    arrows: str  # an SVG path


def word_path(board: str, word: str) -> WordPath:
    cells = [board.index(letter) for letter, _ in groupby(word)]
    hops = Counter(pairwise(cells))
    return WordPath(cells, "".join(_arrow(start, end, two_way=(end, start) in hops) for start, end in hops))


def _arrow(start: int, end: int, two_way: bool) -> str:
    tail, tip = (complex(cell % SIDE + 0.5, cell // SIDE + 0.5) for cell in (start, end))
    along = (tip - tail) / abs(tip - tail)
    aside = along * 1j * LANE * two_way
    tail, tip = tail + along * CLEARANCE + aside, tip - along * CLEARANCE + aside
    left, right = (tip - along * HEAD * math.sqrt(2) * turn for turn in (1j**0.4, 1j**-0.4))
    return "M{} {}M{} {} {}".format(*(f"{at.real:.2f} {at.imag:.2f}" for at in (tail, tip, left, tip, right)))
