"""From a board to a puzzle: just enough words and givens for one level's logic to finish it."""

import random
from collections import Counter
from dataclasses import dataclass

from app.gogen.dictionary import WITHDRAWN
from app.gogen.explain import placed_by_logic
from app.gogen.puzzle import (
    BLANK,
    CELLS,
    CLASSIC,
    FEWEST_ULTRA_GIVENS,
    UBER,
    ULTRA,
    USUAL_GIVENS,
    Gogen,
    count_givens,
    put,
    usual_part,
)
from app.gogen.setting.boards import common_words_on, picks
from app.gogen.setting.generate import CHECK_WORK, FEWEST_GIVENS, FEWEST_WORDS, MOST_WORDS
from app.gogen.solve import Budget, OutOfWorkError, first_solutions

FEWEST_ADDED = 4  # the room for common words beside a long theme
LEFT_OUT = (3, 6)  # the fewest and the most letters that an Uber sets out to do without


def words_to_add(board: str) -> list[str]:
    return [word for word in common_words_on(board) if word not in WITHDRAWN]


@dataclass
class Draft:
    board: str
    level: str  # that is wanted, and never passed
    theme: tuple[str, ...]
    chance: random.Random

    def make(self, style: str) -> tuple[Gogen, str]:
        """The puzzle, and the level that it has."""
        pool = words_to_add(self.board)
        puzzle = self._with_words(self._without_letters(pool) if style == UBER else pool)
        puzzle = self._with_givens(puzzle)
        if style == ULTRA:
            puzzle = self._thinned(puzzle, FEWEST_ULTRA_GIVENS, until_level=False)
        puzzle = self._pruned(puzzle)
        if style == CLASSIC and self.level == "hard":
            puzzle = self._thinned(puzzle, FEWEST_GIVENS, until_level=True)
        return puzzle, placed_by_logic(puzzle)[1]

    def _is_finished(self, puzzle: Gogen) -> bool:
        """The solver is the quicker to rule a puzzle out."""
        try:
            is_unique = len(first_solutions(puzzle, 2, Budget(2 * CHECK_WORK))) == 1
        except OutOfWorkError:
            return False
        return is_unique and BLANK not in placed_by_logic(puzzle, self.level)[0]

    def _without_letters(self, pool: list[str]) -> list[str]:
        """Those left out are givens, since two free letters in no word could change places."""
        uses = Counter(letter for word in pool for letter in set(word))
        given = sorted({self.board[cell] for cell in USUAL_GIVENS} - set("".join(self.theme)))
        given.sort(key=lambda letter: uses[letter] * self.chance.uniform(0.3, 1))
        left_out = set(given[: self.chance.randint(*LEFT_OUT)])
        return [word for word in pool if left_out.isdisjoint(word)]

    def _with_words(self, pool: list[str]) -> Gogen:
        puzzle, letters = Gogen.of(usual_part(self.board), self.theme), set("".join(pool))
        for word in picks(pool, self.chance, self.theme):
            puzzle = Gogen.of(puzzle.givens, [*puzzle.words, word])
            is_enough = len(puzzle.words) >= FEWEST_WORDS and letters.isdisjoint(puzzle.unused)
            if len(puzzle.words) >= max(MOST_WORDS, len(self.theme) + FEWEST_ADDED) or (
                is_enough and self._is_finished(puzzle)
            ):
                break
        return puzzle

    def _with_givens(self, puzzle: Gogen) -> Gogen:
        """Wherever logic stalls, a letter is given, and one in no word first."""
        while BLANK in (reached := placed_by_logic(puzzle, self.level)[0]):
            empty = [cell for cell in CELLS if reached[cell] == BLANK]
            cell = self.chance.choice([each for each in empty if self.board[each] in puzzle.unused] or empty)
            puzzle = Gogen(put(puzzle.givens, cell, self.board[cell]), puzzle.words)
        return puzzle

    def _pruned(self, puzzle: Gogen) -> Gogen:
        for word in sorted(sorted(set(puzzle.words) - set(self.theme)), key=len):
            fewer = Gogen.of(puzzle.givens, set(puzzle.words) - {word})
            if (
                len(fewer.words) >= FEWEST_WORDS
                and fewer.unused == puzzle.unused
                and self._is_finished(fewer)
            ):
                puzzle = fewer
        return puzzle

    def _thinned(self, puzzle: Gogen, fewest: int, *, until_level: bool) -> Gogen:
        given = [cell for cell in CELLS if puzzle.givens[cell] != BLANK]
        for cell in self.chance.sample(given, len(given)):
            if count_givens(puzzle) <= fewest or (until_level and placed_by_logic(puzzle)[1] == self.level):
                break
            if self._is_finished(fewer := Gogen(put(puzzle.givens, cell, BLANK), puzzle.words)):
                puzzle = fewer
        return puzzle
