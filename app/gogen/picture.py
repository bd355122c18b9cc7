"""A word's path on a board, in units of cells."""

from itertools import groupby, pairwise
from typing import NamedTuple

from app.gogen.puzzle import SIDE

CLEARANCE = 0.29  # from a cell's centre, so that arrows leave its letter readable
HEAD = 0.15
LANE = 0.09


class WordPath(NamedTuple):
    cells: list[int]
    strokes: list[tuple[complex, ...]]  # each arrow's shaft and head; a point is x + y * 1j

    @property
    def svg(self) -> str:
        return "".join(
            "M" + " ".join(f"{at.real:.2f} {at.imag:.2f}" for at in stroke) for stroke in self.strokes
        )


def word_path(board: str, word: str) -> WordPath:
    cells = [board.index(letter) for letter, _ in groupby(word)]
    hops = dict.fromkeys(pairwise(cells))
    return WordPath(
        cells, [stroke for start, end in hops for stroke in _arrow(start, end, (end, start) in hops)]
    )


def centre_of(cell: int) -> complex:
    return complex(cell % SIDE + 0.5, cell // SIDE + 0.5)


def _arrow(start: int, end: int, two_way: bool) -> list[tuple[complex, ...]]:
    tail, tip = centre_of(start), centre_of(end)
    along = (tip - tail) / abs(tip - tail)
    aside = along * 1j * LANE * two_way
    tail, tip = tail + along * CLEARANCE + aside, tip - along * CLEARANCE + aside
    left, right = (tip - along * HEAD * turn for turn in (1j**0.4, 1j**-0.4))
    return [(tail, tip), (left, tip, right)]
