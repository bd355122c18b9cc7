"""The vocabulary of a Gogen.

The 25 *cells* are numbered row by row from 0, and a set of cells is a 25-bit *mask*. A *board* is 25
characters, each a letter or BLANK. Two letters that stand side by side in some word have a *bond*:
they are *partners*, and their cells must touch.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from propcache.api import cached_property

SIDE = 5
CELLS = range(SIDE * SIDE)
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY"
BLANK = "."
USUAL_GIVENS = (0, 2, 4, 10, 12, 14, 20, 22, 24)

ALL_CELLS = (1 << len(CELLS)) - 1
_FIRST_COLUMN = sum(1 << cell for cell in CELLS[::SIDE])
_NOT_FIRST, _NOT_LAST = ALL_CELLS ^ _FIRST_COLUMN, ALL_CELLS ^ _FIRST_COLUMN << SIDE - 1


def around(mask: int) -> int:
    """The cells that touch some cell of the mask."""
    beside = (mask << 1 & _NOT_FIRST) | (mask >> 1 & _NOT_LAST)
    rows = beside | mask
    return (beside | rows << SIDE | rows >> SIDE) & ALL_CELLS


NEIGHBOURS = [around(1 << cell) for cell in CELLS]


def touch(cell: int, other: int) -> bool:
    return bool(NEIGHBOURS[cell] >> other & 1)


def cells_in(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def cell_name(cell: int) -> str:
    return f"row {cell // SIDE + 1}, column {cell % SIDE + 1}"


def rows_of(board: str) -> list[str]:
    return [board[at : at + SIDE] for at in CELLS[::SIDE]]


def put(board: str, cell: int, letter: str) -> str:
    return board[:cell] + letter + board[cell + 1 :]


def unplaced(board: str) -> list[str]:
    return [letter for letter in LETTERS if letter not in board]


def usual_part(board: str) -> str:
    """With only the letters in the nine cells that newspapers give."""
    return "".join(letter if cell in USUAL_GIVENS else BLANK for cell, letter in enumerate(board))


def bonds_of(word: str) -> list[tuple[str, str]]:
    """A doubled letter stays on its cell, so it makes no bond."""
    return [(first, second) for first, second in pairwise(word) if first != second]


def with_doubled_letter(words: Iterable[str]) -> list[str]:
    return [word for word in words if any(first == second for first, second in pairwise(word))]


def doubling_rule(words: Iterable[str]) -> str:
    """The sentence without which such a word looks impossible. Other puzzles need none."""
    return "A doubled letter stays on its cell." if with_doubled_letter(words) else ""


@dataclass(frozen=True)
class Gogen:
    givens: str
    words: tuple[str, ...]

    @classmethod
    def of(cls, givens: str, words: Iterable[str]) -> Self:
        """Words are kept sorted and once each, so that one puzzle has one text."""
        return cls(givens, tuple(sorted(set(words))))

    @classmethod
    def from_text(cls, text: str) -> Self:
        lines = text.split()
        return cls("".join(lines[:SIDE]), tuple(lines[SIDE:]))

    @property
    def text(self) -> str:
        return "\n".join([*rows_of(self.givens), "", *self.words, ""])

    @property
    def unused(self) -> list[str]:
        """The letters that no word has. A setter's words use them all."""
        return unplaced("".join(self.words))

    @cached_property
    def partners(self) -> dict[str, dict[str, str]]:
        """For each letter, its partners and the first word that bonds them."""
        partners: dict[str, dict[str, str]] = {letter: {} for letter in LETTERS}
        for word in self.words:
            for first, second in bonds_of(word):
                partners[first].setdefault(second, word)
                partners[second].setdefault(first, word)
        return partners


# The styles of Gogen, which the pages call kinds.

CLASSIC, UBER, ULTRA = "classic", "uber", "ultra"
STYLES = {
    CLASSIC: "Every letter is in a word, and up to nine are given.",
    UBER: "Up to seven letters are in no word. Nine are given.",
    ULTRA: "Every letter is in a word, but only two to eight are given.",
}
MOST_UNUSED = 7
FEWEST_ULTRA_GIVENS = 2


def count_givens(puzzle: Gogen) -> int:
    return len(CELLS) - puzzle.givens.count(BLANK)


def has_usual_givens(puzzle: Gogen) -> bool:
    return puzzle.givens == usual_part(puzzle.givens) and count_givens(puzzle) == len(USUAL_GIVENS)


def is_of_style(puzzle: Gogen, style: str) -> bool:
    """Any puzzle may be called classic."""
    if style == UBER:
        return has_usual_givens(puzzle) and 0 < len(puzzle.unused) <= MOST_UNUSED
    if style == ULTRA:
        return not puzzle.unused and FEWEST_ULTRA_GIVENS <= count_givens(puzzle) < len(USUAL_GIVENS)
    return True
