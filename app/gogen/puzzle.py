"""The vocabulary of a Gogen.

The 25 *cells* are numbered row by row from 0, and a set of cells is a 25-bit *mask*. A *board* is 25
characters, each a letter or BLANK. Two letters that stand side by side in some word have a *bond*:
they are *partners*, and their cells must touch. A puzzle has a *style*, which pages call its kind.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Self

from propcache.api import cached_property

SIDE = 5
CELLS = range(SIDE * SIDE)
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY"
BLANK = "."
USUAL_GIVENS = (0, 2, 4, 10, 12, 14, 20, 22, 24)
NO_GIVENS = BLANK * len(CELLS)

CLASSIC, UBER, ULTRA = "classic", "uber", "ultra"
STYLES = {
    CLASSIC: "Every letter is in a word, and up to nine are given.",
    UBER: "Up to seven letters are in no word. Nine are given.",
    ULTRA: "Every letter is in a word, but only two to eight are given.",
}
MOST_UNUSED = 7
FEWEST_ULTRA_GIVENS = 2

ALL_CELLS = (1 << len(CELLS)) - 1
_FIRST_COLUMN = sum(1 << cell for cell in CELLS[::SIDE])
_LAST_COLUMN = _FIRST_COLUMN << (SIDE - 1)
_NOT_FIRST, _NOT_LAST = ALL_CELLS ^ _FIRST_COLUMN, ALL_CELLS ^ _LAST_COLUMN


def around(mask: int) -> int:
    """Return the cells that touch some cell of the mask."""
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
    """Blank all but the nine cells that newspapers give."""
    return "".join(letter if cell in USUAL_GIVENS else BLANK for cell, letter in enumerate(board))


def bonds_of(word: str) -> list[tuple[str, str]]:
    """Return the word's bonds. A doubled letter stays on its cell, so it makes none."""
    return [(first, second) for first, second in pairwise(word) if first != second]


def with_doubled_letter(words: Iterable[str]) -> list[str]:
    return [word for word in words if any(first == second for first, second in pairwise(word))]


def doubling_rule(words: Iterable[str]) -> str:
    """Return the rule for doubled letters if some word has one, since the word would look impossible."""
    return "A doubled letter stays on its cell." if with_doubled_letter(words) else ""


@lru_cache(maxsize=1)  # The search for a fix tries hundreds of grids in a row with the same words.
def _partners(words: tuple[str, ...]) -> dict[str, dict[str, str]]:
    partners: dict[str, dict[str, str]] = {letter: {} for letter in LETTERS}
    for word in words:
        for first, second in bonds_of(word):
            partners[first].setdefault(second, word)
            partners[second].setdefault(first, word)
    return partners


@dataclass(frozen=True)
class Gogen:
    givens: str
    words: tuple[str, ...]

    @classmethod
    def of(cls, givens: str, words: Iterable[str]) -> Self:
        """Sort the words and drop repeats, so that one puzzle has one text."""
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

    @property
    def given_count(self) -> int:
        return len(CELLS) - self.givens.count(BLANK)

    @property
    def has_usual_givens(self) -> bool:
        return self.givens == usual_part(self.givens) and self.given_count == len(USUAL_GIVENS)

    @cached_property
    def partners(self) -> dict[str, dict[str, str]]:
        """For each letter, its partners and the first word that bonds them."""
        return _partners(self.words)

    def with_given(self, cell: int, letter: str) -> "Gogen":
        return Gogen(put(self.givens, cell, letter), self.words)

    def with_word_replaced(self, word: str, *new_words: str) -> "Gogen":
        return Gogen.of(self.givens, [*(set(self.words) - {word}), *new_words])


def is_of_style(puzzle: Gogen, style: str) -> bool:
    """Say whether the puzzle has the style's shape. Any puzzle may be called classic."""
    if style == UBER:
        return puzzle.has_usual_givens and 0 < len(puzzle.unused) <= MOST_UNUSED
    if style == ULTRA:
        return not puzzle.unused and FEWEST_ULTRA_GIVENS <= puzzle.given_count < len(USUAL_GIVENS)
    return True
