"""From a board to a puzzle: just enough words and givens for one level's logic to finish it."""

import random
from collections import Counter
from dataclasses import dataclass

from app.gogen.dictionary import WITHDRAWN, cheerless_words
from app.gogen.explain.logic import placed_by_logic
from app.gogen.puzzle import BLANK, CELLS, CLASSIC, FEWEST_ULTRA_GIVENS, UBER, ULTRA, Gogen, usual_part
from app.gogen.setting.generate import (
    CHECK_WORK,
    FEWEST_GIVENS,
    FEWEST_WORDS,
    MOST_WORDS,
    common_words_on,
    pick_words,
)
from app.gogen.solve import Budget, OutOfWorkError, first_solutions

FEWEST_ADDED = 4  # the room for common words beside a long theme
LEFT_OUT = (3, 6)  # the fewest and the most letters that an Uber sets out to do without


def barred_words(*, is_daily: bool) -> frozenset[str]:
    """Return the words to leave out. A daily puzzle has none, since barring one would change past days."""
    return frozenset() if is_daily else cheerless_words()


def words_to_add(board: str, *, is_daily: bool = False) -> list[str]:
    barred = barred_words(is_daily=is_daily)
    return [word for word in common_words_on(board) if word not in WITHDRAWN and word not in barred]


@dataclass
class Drafter:
    board: str
    level: str  # a draft may be easier than this, but never harder
    theme: tuple[str, ...]
    chance: random.Random
    pool: list[str]  # the common words that may be added

    def draft(self, style: str) -> Gogen:
        pool = self._leave_letters_out(self.pool) if style == UBER else self.pool
        puzzle = self._add_givens(self._choose_words(pool))
        if style == ULTRA:
            puzzle = self._drop_givens(puzzle, FEWEST_ULTRA_GIVENS, until_level=False)
        puzzle = self._drop_words(puzzle)
        if style == CLASSIC and self.level == "hard":
            puzzle = self._drop_givens(puzzle, FEWEST_GIVENS, until_level=True)
        return puzzle

    def _logic_finishes(self, puzzle: Gogen) -> bool:
        # The solver goes first, since it is the quicker to rule a puzzle out.
        try:
            is_unique = len(first_solutions(puzzle, 2, Budget(2 * CHECK_WORK))) == 1
        except OutOfWorkError:
            return False
        return is_unique and BLANK not in placed_by_logic(puzzle, self.level)[0]

    def _leave_letters_out(self, pool: list[str]) -> list[str]:
        """Drop the words that have some rare givens. Unused letters that were not given could swap places."""
        uses = Counter(letter for word in pool for letter in set(word))
        given = sorted(set(usual_part(self.board)) - {BLANK, *"".join(self.theme)})
        given.sort(key=lambda letter: uses[letter] * self.chance.uniform(0.3, 1))
        left_out = set(given[: self.chance.randint(*LEFT_OUT)])
        return [word for word in pool if left_out.isdisjoint(word)]

    def _choose_words(self, pool: list[str]) -> Gogen:
        puzzle, letters = Gogen.of(usual_part(self.board), self.theme), set("".join(pool))
        most = max(MOST_WORDS, len(self.theme) + FEWEST_ADDED)
        for word in pick_words(pool, self.chance, self.theme):
            puzzle = Gogen.of(puzzle.givens, [*puzzle.words, word])
            is_enough = len(puzzle.words) >= FEWEST_WORDS and letters.isdisjoint(puzzle.unused)
            if len(puzzle.words) >= most or (is_enough and self._logic_finishes(puzzle)):
                break
        return puzzle

    def _add_givens(self, puzzle: Gogen) -> Gogen:
        """Give one more letter wherever logic stalls, preferring a letter that is in no word."""
        while BLANK in (reached := placed_by_logic(puzzle, self.level)[0]):
            empty = [cell for cell in CELLS if reached[cell] == BLANK]
            cell = self.chance.choice([cell for cell in empty if self.board[cell] in puzzle.unused] or empty)
            puzzle = puzzle.with_given(cell, self.board[cell])
        return puzzle

    def _drop_words(self, puzzle: Gogen) -> Gogen:
        added = [word for word in puzzle.words if word not in self.theme]
        for word in sorted(added, key=len):
            fewer = puzzle.with_word_replaced(word)
            is_enough = len(fewer.words) >= FEWEST_WORDS and fewer.unused == puzzle.unused
            if is_enough and self._logic_finishes(fewer):
                puzzle = fewer
        return puzzle

    def _drop_givens(self, puzzle: Gogen, fewest: int, *, until_level: bool) -> Gogen:
        given = [cell for cell in CELLS if puzzle.givens[cell] != BLANK]
        for cell in self.chance.sample(given, len(given)):
            if puzzle.given_count <= fewest or (until_level and placed_by_logic(puzzle)[1] == self.level):
                break
            fewer = puzzle.with_given(cell, BLANK)
            if self._logic_finishes(fewer):
                puzzle = fewer
        return puzzle
