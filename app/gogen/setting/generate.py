"""Classic Gogens, and the first two stages of making any Gogen.

A board is annealed until many common words can be traced on it, and then words are picked from those. For a
classic puzzle they must cover all the letters, and just enough are kept. Past days' puzzles are made again
from their dates, so every draw from `chance` must stay as it is.
"""

import math
import random
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from app.gogen.dictionary import WITHDRAWN, puzzle_words
from app.gogen.explain.logic import level_by_logic
from app.gogen.puzzle import BLANK, CELLS, LETTERS, USUAL_GIVENS, Gogen, bonds_of, put, touch, usual_part
from app.gogen.solve import solve

LEVELS = ("easy", "medium", "hard")  # those that can be asked for; a fiendish puzzle needs a trial
FEWEST_WORDS, MOST_WORDS = 8, 14
FEWEST_GIVENS = 6
PICKS_A_BOARD = 25
CHECK_WORK = 5000
ANNEALING_MOVES = 2500
FIRST_HEAT, LAST_HEAT = 1.5, 0.15
THEME_COVER = 30  # as much as several common words would give a letter

_APART = np.array([[not touch(cell, other) for other in CELLS] for cell in CELLS])


class _Lexicon:
    """The common words as arrays, so that a board can be tried against all of them at once."""

    def __init__(self) -> None:
        self.words = puzzle_words()
        words_with: dict[tuple[int, int], list[int]] = {}
        # Longer words make a better puzzle, so they cover their letters more.
        self.cover = np.zeros((len(self.words), len(LETTERS)), np.int32)
        for number, word in enumerate(self.words):
            self.cover[number, [LETTERS.index(letter) for letter in word]] = len(word) - 2
            for bond in _bonds(word):
                words_with.setdefault(bond, []).append(number)
        # Each bond has a row with one bit for each word, which is set if the word needs the bond.
        needs = np.zeros((len(words_with), 64 * math.ceil(len(self.words) / 64)), bool)
        for row, numbers in enumerate(words_with.values()):
            needs[row, numbers] = True
        self.needs = np.packbits(needs, axis=1).view(np.uint64)
        # The bonds are numbered by their places in a flattened table of letters by letters.
        self.bonds = np.array([first * len(LETTERS) + second for first, second in words_with])

    def traceable(self, cell_of: Sequence[int]) -> NDArray[np.intp]:
        """Return the numbers of the words that can be traced, given the cell of each letter."""
        cells = np.array(cell_of)
        # Making a puzzle spends most of its time here, and `take` and `compress` are quicker than indexing.
        is_broken = _APART.take(cells, axis=0).take(cells, axis=1).take(self.bonds)
        spoiled = np.bitwise_or.reduce(self.needs.compress(is_broken, axis=0))
        return np.unpackbits(~spoiled.view(np.uint8), count=len(self.words)).view(bool).nonzero()[0]


_lexicon = cache(_Lexicon)


def _bonds(word: str) -> set[tuple[int, int]]:
    """Return each bond as the numbers of its two letters, the lower first."""
    return {(LETTERS.index(min(bond)), LETTERS.index(max(bond))) for bond in bonds_of(word)}


def common_words_on(board: str) -> list[str]:
    lexicon = _lexicon()
    return [lexicon.words[number] for number in lexicon.traceable(list(map(board.index, LETTERS)))]


def anneal(chance: random.Random, start: str | None = None, theme: Sequence[str] = ()) -> str:
    """Return a board whose words cover the alphabet well. No move breaks the theme, which `start` holds."""
    lexicon = _lexicon()
    theme_bonds = {bond for word in theme for bond in _bonds(word)}
    theme_cover = np.array([THEME_COVER if letter in "".join(theme) else 0 for letter in LETTERS])

    @cache  # A cool board seldom moves, so the same swap is often tried again.
    def score(cell_of: tuple[int, ...]) -> float:
        by_word = lexicon.cover.take(lexicon.traceable(cell_of), axis=0)
        cover = np.einsum("wl->l", by_word)  # the sum for each letter, found sooner than by `sum`
        return float(np.log(cover + theme_cover + 0.02).sum())

    cell_of = list(map(start.index, LETTERS)) if start else chance.sample(CELLS, len(CELLS))
    current = score(tuple(cell_of))
    for heat in np.geomspace(FIRST_HEAT, LAST_HEAT, ANNEALING_MOVES).tolist():
        one, other = chance.sample(CELLS, 2)
        moved = cell_of.copy()
        moved[one], moved[other] = moved[other], moved[one]
        if all(touch(moved[first], moved[second]) for first, second in theme_bonds):
            new = score(tuple(moved))
            if new >= current or chance.random() < math.exp((new - current) / heat):
                cell_of, current = moved, new
    return "".join(LETTERS[cell_of.index(cell)] for cell in CELLS)


def pick_words(words: list[str], chance: random.Random, theme: Sequence[str] = ()) -> Iterator[str]:
    """Yield words that each add many new bonds and letters, with some luck. No two begin alike."""
    bonds = {bond for word in theme for bond in _bonds(word)}
    letters, beginnings = set("".join(theme)), {word[:3] for word in theme}
    left = {word: _bonds(word) for word in words if word[:3] not in beginnings}

    def worth(word: str) -> float:
        weight = 0.7 if word.endswith(("S", "ED", "ING")) else 1
        return (len(left[word] - bonds) + 2 * len(set(word) - letters)) * weight * chance.uniform(0.5, 1)

    while left:
        best = max(left, key=worth)
        yield best
        bonds |= left[best]
        letters |= set(best)
        left = {word: needed for word, needed in left.items() if needed - bonds and word[:3] != best[:3]}


def generate(level: str, seed: int | str | None = None, barred: frozenset[str] = frozenset()) -> Gogen:
    """Make a classic puzzle of that level, with one solution that logic alone finds, and no barred word."""
    chance = random.Random(seed)
    while True:
        board = anneal(chance)
        words = [word for word in common_words_on(board) if word not in barred]
        if set("".join(words)) != set(LETTERS):
            continue
        for _ in range(PICKS_A_BOARD):
            for puzzle in _candidates(usual_part(board), words, level, chance):
                has_right_length = FEWEST_WORDS <= len(puzzle.words) <= MOST_WORDS
                if (
                    has_right_length
                    and WITHDRAWN.isdisjoint(puzzle.words)
                    and level_by_logic(puzzle) == level
                ):
                    return puzzle


def _candidates(givens: str, words: list[str], level: str, chance: random.Random) -> Iterator[Gogen]:
    """Yield puzzles with one solution, each a step nearer to the level than the one before."""
    picks = pick_words(words, chance)
    chosen: list[str] = []
    for word in picks:
        chosen.append(word)
        if _is_sound(givens, chosen):
            break
    else:
        return
    for word in sorted(chosen, key=len):
        fewer = [other for other in chosen if other != word]
        if _is_sound(givens, fewer):
            chosen = fewer
    yield Gogen.of(givens, chosen)

    if level == "easy":
        for word in islice(picks, max(MOST_WORDS - len(chosen), 0)):
            chosen.append(word)
            yield Gogen.of(givens, chosen)
        next(picks, None)  # This pick is not used, but past days' puzzles depend on its draws.
    elif level == "hard":
        for cell in chance.sample(USUAL_GIVENS, len(USUAL_GIVENS)):
            if len(set(givens) - {BLANK}) > FEWEST_GIVENS and _is_sound(put(givens, cell, BLANK), chosen):
                givens = put(givens, cell, BLANK)
                yield Gogen.of(givens, chosen)


def _is_sound(givens: str, words: list[str]) -> bool:
    """Say whether there are enough words, they use every letter, and they leave one solution."""
    puzzle = Gogen.of(givens, words)
    return len(words) >= FEWEST_WORDS and not puzzle.unused and solve(puzzle, CHECK_WORK).status == "unique"
