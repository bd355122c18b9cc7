"""The slips that people make in copying a Gogen, each as the fix that would undo it.

A fix's *cost* says how unlikely it is: roughly, minus the logarithm of its chance.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import combinations

from app.gogen.dictionary import is_word, rarity
from app.gogen.puzzle import (
    BLANK,
    CELLS,
    LETTERS,
    NEIGHBOURS,
    USUAL_GIVENS,
    Gogen,
    cell_name,
    cells_in,
    put,
    usual_part,
)

LONGEST_WORD_RESPELLED = 15
SHORTEST_PART = 3  # of two words that have run together

# By whether the word as typed, and as mended, is in the dictionary.
RESPELLING_COST = {(False, True): 0, (True, True): 4, (False, False): 5, (True, False): 9}
DROP_COST = {False: 4.5, True: 7}
GIVEN_COST = 2.5
ODD_MOVE_COST = 6  # of a given, to a cell where newspapers have none
UNUSED_LETTER_COST = 1.5


class Change(Enum):
    """What a fix does, with the words for it."""

    DROP_WORD = "word dropped"
    REMOVE_LETTER = "a letter removed"
    ADD_LETTER = "a letter added"
    REPLACE_LETTER = "one letter changed"
    SWAP_LETTERS = "two letters swapped"
    SPLIT_WORD = "a space added"
    REPLACE_GIVEN = "the given in {cell}"
    SWAP_GIVENS = "two givens swapped"
    MOVE_GIVEN = "the given moved to {cell}"
    DROP_PENCILLED = "pencilled in, and not given"


@dataclass(frozen=True)
class Fix:
    before: str
    after: str
    change: Change
    puzzle: Gogen
    cost: float
    cell: int | None = None  # set when a given changes

    @property
    def how(self) -> str:
        return self.change.value.format(cell="" if self.cell is None else cell_name(self.cell))

    @property
    def is_exchange(self) -> bool:
        """`before` and `after` change places; otherwise one becomes the other."""
        return self.change is Change.SWAP_GIVENS

    @property
    def spells_nonsense(self) -> bool:
        return self.cell is None and not all(map(is_word, self.after.split()))


def is_of_words(puzzle: Gogen) -> bool:
    return 2 * sum(map(is_word, puzzle.words)) > len(puzzle.words)


def weighed(fix: Fix) -> Fix:
    return replace(fix, cost=fix.cost + UNUSED_LETTER_COST * len(fix.puzzle.unused))


def dropped(puzzle: Gogen, word: str) -> Iterator[Fix]:
    if others := [other for other in puzzle.words if other != word]:
        yield Fix(word, "", Change.DROP_WORD, Gogen.of(puzzle.givens, others), DROP_COST[is_word(word)])


def respelled(puzzle: Gogen, word: str, *, only_words: bool = False) -> Iterator[Fix]:
    others = [other for other in puzzle.words if other != word]
    for mended, (change, extra) in _spellings(word).items():
        parts = mended.split()
        real = all(map(is_word, parts))
        # Any text can be cut, grown or shrunk in many ways, so those need the dictionary behind them.
        is_bold = change in (Change.SWAP_LETTERS, Change.REPLACE_LETTER) or (
            change is Change.SPLIT_WORD and any(map(is_word, parts))
        )
        if parts and mended != word and (real or (is_bold and not only_words)):
            cost = RESPELLING_COST[is_word(word), real] + extra + max(map(rarity, parts)) * real
            yield Fix(word, mended, change, Gogen.of(puzzle.givens, [*others, *parts]), cost)


def _spellings(word: str) -> dict[str, tuple[Change, float]]:
    """The texts one slip away, each with the change and how much less likely it is than the likeliest."""
    slips: dict[str, tuple[Change, float]] = {}
    if len(word) <= LONGEST_WORD_RESPELLED:
        for at in range(len(word) + 1):
            slips |= {word[:at] + letter + word[at:]: (Change.ADD_LETTER, 1.2) for letter in LETTERS}
        for at in range(len(word)):
            slips[word[:at] + word[at + 1 :]] = (Change.REMOVE_LETTER, 1.2)
            slips |= {put(word, at, letter): (Change.REPLACE_LETTER, 0.6) for letter in LETTERS}
        for at, other in combinations(range(len(word)), 2):
            slips[_swap(word, at, other)] = (Change.SWAP_LETTERS, 0 if other - at == 1 else 0.8)
    if len(word) <= 2 * LONGEST_WORD_RESPELLED:
        for at in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1):
            slips[f"{word[:at]} {word[at:]}"] = (Change.SPLIT_WORD, 0)
    return slips


def regiven(puzzle: Gogen) -> Iterator[Fix]:
    givens = puzzle.givens
    cells = [cell for cell in CELLS if givens[cell] != BLANK]
    for cell in cells:
        for letter in LETTERS:
            if letter not in givens:
                mended = Gogen(put(givens, cell, letter), puzzle.words)
                yield Fix(givens[cell], letter, Change.REPLACE_GIVEN, mended, GIVEN_COST, cell)
    for cell, other in combinations(cells, 2):
        mended = Gogen(_swap(givens, cell, other), puzzle.words)
        yield Fix(givens[cell], givens[other], Change.SWAP_GIVENS, mended, GIVEN_COST + 0.7, cell)
    yield from moved(puzzle)
    yield from unpencilled(puzzle)


def moved(puzzle: Gogen) -> Iterator[Fix]:
    """A given is one cell off. It costs nothing if the move leaves every given in a usual cell."""
    for cell, letter in enumerate(puzzle.givens):
        for to in cells_in(NEIGHBOURS[cell] if letter != BLANK else 0):
            if puzzle.givens[to] == BLANK:
                givens = _swap(puzzle.givens, cell, to)
                cost = 0 if givens == usual_part(givens) else ODD_MOVE_COST
                yield Fix(letter, letter, Change.MOVE_GIVEN, Gogen(givens, puzzle.words), cost, to)


def unpencilled(puzzle: Gogen) -> Iterator[Fix]:
    """The letters outside the usual cells were the player's own."""
    givens = usual_part(puzzle.givens)
    if own := [letter for letter in puzzle.givens if letter not in givens and letter != BLANK]:
        cost = 0.5 if all(givens[cell] != BLANK for cell in USUAL_GIVENS) else ODD_MOVE_COST
        yield Fix(" ".join(own), "", Change.DROP_PENCILLED, Gogen(givens, puzzle.words), cost)


def _swap(text: str, at: int, other: int) -> str:
    return put(put(text, at, text[other]), other, text[at])
