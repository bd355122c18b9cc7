"""A word's path on a board, in units of cells."""

from itertools import groupby, pairwise
from typing import NamedTuple

from app.gogen.explain.inference import Inference
from app.gogen.puzzle import CELLS, SIDE, cells_in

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


# An inference's picture, in units of cells. It is made from the inference's fields, and nothing else.

MOST_IN_A_LINE = 3
LARGEST, PITCH = 0.32, 0.8  # a small letter's size, and its width as a share of that


class SmallLetter(NamedTuple):
    letter: str
    cell: int
    role: str  # "left" or "crossed" for a letter that the inference is about, and else "pencilled"
    at: complex
    size: float


def small_letters(inference: Inference) -> list[SmallLetter]:
    roles: dict[int, dict[str, str]] = {cell: {} for cell in CELLS}
    left = 0 if inference.places else inference.marked
    for letter, mask, role in [
        *((letter, left, "left") for letter in inference.letters),
        *((letter, inference.crossed, "crossed") for letter in inference.letters),
        *((letter, mask, "pencilled") for letter, mask in inference.pencilled.items()),
    ]:
        for cell in cells_in(mask):
            roles[cell][letter] = role
    return [each for cell, its in roles.items() for each in _laid_out(cell, its, inference)]


def _laid_out(cell: int, roles: dict[str, str], inference: Inference) -> list[SmallLetter]:
    letters = list(roles)
    lines = [letters[at : at + MOST_IN_A_LINE] for at in range(0, len(letters), MOST_IN_A_LINE)]
    size = LARGEST if len(letters) < MOST_IN_A_LINE else 0.26 if len(lines) < 3 else 0.22
    middle = centre_of(cell)
    if inference.places and inference.marked >> cell & 1:  # the letter that is being placed has the middle
        middle, size, roles = middle - 0.26 - 0.28j, 0.2, dict.fromkeys(roles, "pencilled under")
    return [
        SmallLetter(
            letter,
            cell,
            roles[letter],
            middle + size * complex(PITCH * (column - (len(line) - 1) / 2), row - (len(lines) - 1) / 2),
            size,
        )
        for row, line in enumerate(lines)
        for column, letter in enumerate(line)
    ]


def bond_lines(inference: Inference) -> str:
    """An SVG path."""
    lines = []
    for one, other in sorted({(min(bond), max(bond)) for bond in inference.bonds}):
        start, end = centre_of(one), centre_of(other)
        inset = (end - start) / max(abs(end.real - start.real), abs(end.imag - start.imag)) * CLEARANCE
        start, end = start + inset, end - inset
        lines.append(f"M{start.real:.2f} {start.imag:.2f} {end.real:.2f} {end.imag:.2f}")
    return "".join(lines)
