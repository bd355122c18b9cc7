"""What is drawn over a board: a word's path, and an inference's small letters and bonds.

Lengths are in cells, and a point is the complex number x + y * 1j.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from app.drawing import path_through
from app.gogen.explain import Inference
from app.gogen.puzzle import CELLS, SIDE

CLEARANCE = 0.29  # from a cell's centre, so that arrows leave its letter readable
HEAD = 0.15  # the length of an arrow's head
LANE = 0.09  # how far an arrow moves aside when another comes the other way
MOST_IN_A_LINE = 3
PITCH = 0.8  # a small letter's width, as a share of its size

Stroke = tuple[complex, ...]


def centre_of(cell: int) -> complex:
    return complex(cell % SIDE + 0.5, cell // SIDE + 0.5)


class WordPath(NamedTuple):
    cells: list[int]
    strokes: list[Stroke]  # each arrow's shaft and head

    @property
    def svg(self) -> str:
        return path_through(self.strokes)


def word_path(board: str, word: str) -> WordPath:
    cells = [board.index(letter) for letter, _ in groupby(word)]
    hops = dict.fromkeys(pairwise(cells))
    strokes: list[Stroke] = []
    for start, end in hops:
        tail, tip = centre_of(start), centre_of(end)
        along = (tip - tail) / abs(tip - tail)
        aside = along * 1j * LANE if (end, start) in hops else 0
        tail, tip = tail + along * CLEARANCE + aside, tip - along * CLEARANCE + aside
        left, right = (tip - along * HEAD * turn for turn in (1j**0.4, 1j**-0.4))
        strokes += [(tail, tip), (left, tip, right)]
    return WordPath(cells, strokes)


def bond_lines(inference: Inference) -> str:
    """Return an SVG path that joins each pair of cells that the inference says must touch."""
    strokes = []
    for one, other in sorted({(min(bond), max(bond)) for bond in inference.bonds}):
        start, end = centre_of(one), centre_of(other)
        inset = (end - start) * CLEARANCE
        strokes.append((start + inset, end - inset))
    return path_through(strokes)


class SmallLetter(NamedTuple):
    letter: str
    cell: int
    role: str  # "left" or "crossed" for a letter that the inference is about, and otherwise "pencilled"
    at: complex
    size: float


def small_letters(inference: Inference) -> list[SmallLetter]:
    letters: list[SmallLetter] = []
    for cell in CELLS:
        roles: dict[str, str] = {}
        is_marked = inference.marked >> cell & 1
        if is_marked and not inference.places:
            roles |= dict.fromkeys(inference.letters, "left")
        if inference.crossed >> cell & 1:
            roles |= dict.fromkeys(inference.letters, "crossed")
        roles |= {letter: "pencilled" for letter, mask in inference.pencilled.items() if mask >> cell & 1}
        letters += _lay_out(cell, roles, is_filled=inference.places and bool(is_marked))
    return letters


def _lay_out(cell: int, roles: dict[str, str], *, is_filled: bool) -> Iterator[SmallLetter]:
    """Set a cell's small letters in centred lines, or in its corner if a large letter fills the middle."""
    letters, middle = list(roles), centre_of(cell)
    lines = [letters[at : at + MOST_IN_A_LINE] for at in range(0, len(letters), MOST_IN_A_LINE)]
    if is_filled:
        middle, size, roles = middle - 0.26 - 0.28j, 0.2, dict.fromkeys(roles, "pencilled under")
    elif len(letters) < MOST_IN_A_LINE:
        size = 0.32
    else:
        size = 0.26 if len(lines) < 3 else 0.22
    for row, line in enumerate(lines):
        for column, letter in enumerate(line):
            offset = complex(PITCH * (column - (len(line) - 1) / 2), row - (len(lines) - 1) / 2)
            yield SmallLetter(letter, cell, roles[letter], middle + size * offset, size)
