"""Boards on which many common words can be traced, and the choice among those words."""

import math
import random
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from app.gogen.dictionary import puzzle_words
from app.gogen.puzzle import CELLS, LETTERS, bonds_of, touch

ANNEALING_MOVES = 2500
FIRST_HEAT, LAST_HEAT = 1.5, 0.15
THEME_COVER = 30  # as much as several common words would give a letter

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

    def score(self, cell_of: NDArray[np.intp], covered: NDArray[np.intp]) -> float:
        cover = self.cover[self.traceable(cell_of)].sum(axis=0) + covered
        return float(np.log(cover + 0.02).sum())


def _packed(flags: NDArray[np.bool_]) -> NDArray[np.uint64]:
    padded = np.zeros((*flags.shape[:-1], 320), bool)
    padded[..., : flags.shape[-1]] = flags
    return np.packbits(padded, axis=-1).view(np.uint64)


def _bonds(word: str) -> set[Bond]:
    return set(map(frozenset, bonds_of(word)))


_lexicon = cache(_Lexicon)


def common_words_on(board: str) -> list[str]:
    lexicon = _lexicon()
    return [lexicon.words[row] for row in lexicon.traceable(_cells_of_letters(board))]


def _cells_of_letters(board: str) -> NDArray[np.intp]:
    return np.array([board.index(letter) for letter in LETTERS])


def anneal(chance: random.Random, start: str | None = None, theme: Sequence[str] = ()) -> str:
    """A board whose words cover the alphabet well. The theme can be traced on the start, and stays so."""
    lexicon = _lexicon()
    cell_of = _cells_of_letters(start) if start else np.array(chance.sample(CELLS, len(CELLS)))
    pairs = [[LETTERS.index(letter) for letter in bond] for word in theme for bond in bonds_of(word)]
    firsts, seconds = np.array(pairs, int).reshape(-1, 2).T
    covered = np.array([THEME_COVER if letter in "".join(theme) else 0 for letter in LETTERS])
    score = lexicon.score(cell_of, covered)
    for heat in np.geomspace(FIRST_HEAT, LAST_HEAT, ANNEALING_MOVES).tolist():
        moved, (one, other) = cell_of.copy(), chance.sample(CELLS, 2)
        moved[one], moved[other] = moved[other], moved[one]
        if pairs and not _TOUCHING[moved[firsts], moved[seconds]].all():
            continue
        new_score = lexicon.score(moved, covered)
        if new_score >= score or chance.random() < math.exp((new_score - score) / heat):
            cell_of, score = moved, new_score
    return "".join(LETTERS[letter] for letter in cell_of.argsort())


def picks(words: list[str], chance: random.Random, theme: Sequence[str] = ()) -> Iterator[str]:
    """Words that each add much that is new, with some luck, and never two that begin alike."""
    bonds = {bond for word in theme for bond in _bonds(word)}
    letters, beginnings = set("".join(theme)), {word[:3] for word in theme}
    left = {word: _bonds(word) for word in words if word[:3] not in beginnings}

    def worth(word: str) -> float:
        plain = 0.7 if word.endswith(("S", "ED", "ING")) else 1
        return (len(left[word] - bonds) + 2 * len(set(word) - letters)) * plain * chance.uniform(0.5, 1)

    while left:
        word = max(left, key=worth)
        yield word
        bonds |= left[word]
        letters |= set(word)
        left = {each: its for each, its in left.items() if its - bonds and each[:3] != word[:3]}
