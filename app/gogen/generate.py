"""New Gogens: anneal a board until common words cover all its letters, then pick just enough of them."""

import math
import random
from collections.abc import Iterator
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from app.gogen.dictionary import WITHDRAWN, puzzle_words
from app.gogen.explain import level_by_logic
from app.gogen.puzzle import BLANK, CELLS, LETTERS, USUAL_GIVENS, Gogen, bonds_of, put, touch, usual_part
from app.gogen.solve import solve

LEVELS = ("easy", "medium", "hard")  # those that can be asked for; a fiendish puzzle needs a trial
FEWEST_WORDS, MOST_WORDS = 8, 14
FEWEST_GIVENS = 6
ANNEALING_MOVES = 2500
FIRST_HEAT, LAST_HEAT = 1.5, 0.15
PICKS_A_BOARD = 25
CHECK_WORK = 5000

Bond = frozenset[str]

_TOUCHING = np.array([[touch(cell, other) for other in CELLS] for cell in CELLS])


class _Lexicon:
    """The words as arrays, so that a board can be tried against all of them at once."""

    def __init__(self) -> None:
        self.words = puzzle_words()
        self.pairs = np.triu_indices(len(LETTERS), 1)
        number = {frozenset(pair): at for at, pair in enumerate(combinations(LETTERS, 2))}
        needs = np.zeros((len(self.words), len(number)), bool)
        for row, word in enumerate(self.words):
            needs[row, [number[bond] for bond in _bonds(word)]] = True
        self.needs = np.ascontiguousarray(_packed(needs).T)
        # Longer words make a better puzzle, so they count for more.
        self.cover = np.array(
            [[(letter in word) * (len(word) - 2) for letter in LETTERS] for word in self.words]
        )

    def traceable(self, cell_of: NDArray[np.intp]) -> NDArray[np.intp]:
        apart = _packed(~_TOUCHING[cell_of[self.pairs[0]], cell_of[self.pairs[1]]])
        return np.flatnonzero(np.bitwise_or.reduce(self.needs & apart[:, None]) == 0)

    def score(self, cell_of: NDArray[np.intp]) -> float:
        cover = self.cover[self.traceable(cell_of)].sum(axis=0)
        return float(np.log(cover + 0.02).sum())


def _packed(flags: NDArray[np.bool_]) -> NDArray[np.uint64]:
    padded = np.zeros((*flags.shape[:-1], 320), bool)
    padded[..., : flags.shape[-1]] = flags
    return np.packbits(padded, axis=-1).view(np.uint64)


def _bonds(word: str) -> set[Bond]:
    return set(map(frozenset, bonds_of(word)))


_lexicon = cache(_Lexicon)


def generate(level: str, seed: int | str | None = None) -> Gogen:
    """A puzzle of that level, with one solution that logic alone finds. A seed always gives the same one."""
    chance = random.Random(seed)
    while True:
        board, words = _anneal(chance)
        if set("".join(words)) != set(LETTERS):
            continue
        for _ in range(PICKS_A_BOARD):
            for puzzle in _drafts(board, words, level, chance):
                is_fit = FEWEST_WORDS <= len(puzzle.words) <= MOST_WORDS and WITHDRAWN.isdisjoint(
                    puzzle.words
                )
                if is_fit and level_by_logic(puzzle) == level:
                    return puzzle


def _anneal(chance: random.Random) -> tuple[str, list[str]]:
    """A board, and the words that can be traced on it."""
    lexicon = _lexicon()
    cell_of = np.array(chance.sample(CELLS, len(CELLS)))
    score = lexicon.score(cell_of)
    for heat in np.geomspace(FIRST_HEAT, LAST_HEAT, ANNEALING_MOVES).tolist():
        moved, (one, other) = cell_of.copy(), chance.sample(CELLS, 2)
        moved[one], moved[other] = moved[other], moved[one]
        new_score = lexicon.score(moved)
        if new_score >= score or chance.random() < math.exp((new_score - score) / heat):
            cell_of, score = moved, new_score
    board = "".join(LETTERS[letter] for letter in cell_of.argsort())
    return board, [lexicon.words[row] for row in lexicon.traceable(cell_of)]


def _drafts(board: str, words: list[str], level: str, chance: random.Random) -> Iterator[Gogen]:
    """Puzzles with one solution, each a step nearer to the level than the one before."""
    givens = usual_part(board)
    picks, chosen = _picks(words, chance), list[str]()

    def is_sound(givens: str, words: list[str]) -> bool:
        covered = set("".join(words)) == set(LETTERS)
        return covered and solve(Gogen.of(givens, words), CHECK_WORK).status == "unique"

    for word in picks:
        chosen.append(word)
        if len(chosen) >= FEWEST_WORDS and is_sound(givens, chosen):
            break
    else:
        return
    for word in sorted(chosen, key=len):
        if len(chosen) > FEWEST_WORDS and is_sound(
            givens, fewer := [each for each in chosen if each != word]
        ):
            chosen = fewer
    yield Gogen.of(givens, chosen)

    if level == "easy":
        for word, _ in zip(picks, range(MOST_WORDS - len(chosen)), strict=False):
            chosen.append(word)
            yield Gogen.of(givens, chosen)
    elif level == "hard":
        for cell in chance.sample(USUAL_GIVENS, len(USUAL_GIVENS)):
            if len(set(givens) - {BLANK}) > FEWEST_GIVENS and is_sound(put(givens, cell, BLANK), chosen):
                givens = put(givens, cell, BLANK)
                yield Gogen.of(givens, chosen)


def _picks(words: list[str], chance: random.Random) -> Iterator[str]:
    """Words that each add much that is new, with some luck, and never two that begin alike."""
    bonds: set[Bond] = set()
    letters: set[str] = set()
    left = {word: _bonds(word) for word in words}

    def worth(word: str) -> float:
        plain = 0.7 if word.endswith(("S", "ED", "ING")) else 1
        return (len(left[word] - bonds) + 2 * len(set(word) - letters)) * plain * chance.uniform(0.5, 1)

    while left:
        word = max(left, key=worth)
        yield word
        bonds |= left[word]
        letters |= set(word)
        left = {each: its for each, its in left.items() if its - bonds and each[:3] != word[:3]}
