"""What the words on a page may be, and which of them may be the puzzle's list.

A letter or a word has several *candidates*. Each has a *cost*, which is minus the logarithm of its chance.
A *block* is a group of words in one style that stand together.
"""

import re
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, combinations, permutations
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from propcache.api import cached_property
from scipy.sparse.csgraph import connected_components

from app.gogen.dictionary import dictionary, is_word, rarity
from app.gogen.photo.deskew import Box
from app.gogen.puzzle import LETTERS
from app.picture_reader.pages import Floats

# In small or blurred print, the recogniser often mistakes these letters for each other, and is sure of it.
LOOKALIKES = "HMNW ILTJ OQDCG UV VY EF PRB FP KX KR BE BS AR DB UO AH"
LOOKALIKE_CHANCE, ANY_CHANCE = 2e-3, 2e-5
LETTER_MISSED_COST = LETTER_ADDED_COST = 8.0
NO_WORD_COST = 7.8  # of a word that the dictionary lacks
MOST_CANDIDATES, MOST_EXTRA_COST = 5, 14.0
MOST_LISTS = 24
# These are often printed over or under a list, though any of them could be a clue.
LABELS = frozenset(
    "ANSWER CLUES DAILY EASY FIND HARD LETTERS LIST MEDIUM SOLUTION THESE TODAY WORD WORDS YESTERDAY".split()  # noqa: SIM905
)


class Candidate(NamedTuple):
    cost: float
    text: str


@cache
def _confusion() -> Floats:
    confusion = np.full((len(ascii_uppercase),) * 2, ANY_CHANCE)
    for group in LOOKALIKES.split():
        for seen, meant in permutations(map(ascii_uppercase.index, group), 2):
            confusion[seen, meant] = LOOKALIKE_CHANCE
    np.fill_diagonal(confusion, 1)
    return confusion[:, : len(LETTERS)]


def costs_of(chances: Floats) -> Floats:
    """Turn each character's chances of A to Z into costs of A to Y. A non-letter may be any letter."""
    unknown = np.clip(1 - chances.sum(axis=1, keepdims=True), 0, 1)
    return np.asarray(-np.log(np.minimum(chances @ _confusion() + unknown / 100, 1)))


@cache
def _words_of_length(length: int) -> tuple[list[str], NDArray[np.uint8], Floats]:
    words = sorted(word for word in dictionary() if len(word) == length and "Z" not in word)
    codes = np.frombuffer("".join(words).encode(), np.uint8).reshape(len(words), length) - np.uint8(ord("A"))
    return words, codes, np.array([rarity(word) for word in words])


@dataclass(frozen=True, eq=False)
class Word:
    box: Box
    printed: str  # the recogniser's own text, with its case and any digits
    costs: Floats  # of A to Y, for each character

    @cached_property
    def seen(self) -> str:
        """The likeliest letter of each character."""
        return "".join(LETTERS[at] for at in self.costs.argmin(axis=1))

    @property
    def seen_cost(self) -> float:
        return float(self.costs.min(axis=1).sum())

    @cached_property
    def candidates(self) -> list[Candidate]:
        """The letters as seen, and the dictionary's words that are most like them, cheapest first."""
        costs, seen = self.costs, self.seen
        found = {seen: self.seen_cost + (rarity(seen) if is_word(seen) else NO_WORD_COST)}
        readings = [
            (0.0, costs),
            *((LETTER_ADDED_COST, np.delete(costs, at, axis=0)) for at in range(len(costs))),
            *((LETTER_MISSED_COST, np.insert(costs, at, 0, axis=0)) for at in range(len(costs) + 1)),
        ]
        for extra, reading in readings:
            words, codes, rarities = _words_of_length(len(reading))
            totals = reading[np.arange(len(reading)), codes].sum(axis=1) + rarities + extra
            for at in np.flatnonzero(totals < self.seen_cost + MOST_EXTRA_COST):
                found[words[at]] = min(found.get(words[at], np.inf), float(totals[at]))
        ranked = sorted(Candidate(cost, text) for text, cost in found.items())
        return ranked[:MOST_CANDIDATES] + [other for other in ranked[MOST_CANDIDATES:] if other.text == seen]

    @property
    def is_in_capitals(self) -> bool | None:
        """Whether the word is in capitals, or None if its letters look much the same in both cases."""
        upper = len(re.findall("[ABDEFGHLMNQRT]", self.printed[1:]))
        lower = len(re.findall("[abdefghmnqrt]", self.printed[1:]))
        return None if upper == lower else upper > lower


Block = list[Word]


def candidate_lists(words: list[Word], grid: Box) -> list[Block]:
    """Return the blocks, both alone and joined with similar blocks nearby, longest first."""
    blocks = _blocks(words) if words else []
    blocks.sort(key=lambda block: max(box_of(block).gaps(grid)))
    lists: list[Block] = []
    for block in sorted(blocks, key=len, reverse=True)[:6]:
        alike = [other for other in blocks if other is not block and _are_alike(block, other)]
        alike.sort(key=lambda other: max(box_of(other).gaps(box_of(block))))
        lists += accumulate([block, *alike[:8]])
        lists += [block + other for other in alike[1:4]]
    distinct = {frozenset(block): block for block in lists}
    return sorted(distinct.values(), key=len, reverse=True)[:MOST_LISTS]


def box_of(block: Block) -> Box:
    return Box.union(word.box for word in block)


def is_at_an_end(word: Word, block: Block) -> bool:
    """Return whether the word is at the top or bottom of its column, where a heading or a credit may be."""
    column = [other.box.top for other in block if word.box.gaps(other.box)[0] < 0 and _are_near(word, other)]
    return word.box.top in (min(column), max(column))


def before_gaps(block: Block) -> list[Word]:
    """Return the words that have an empty line under them, in the middle of a column."""
    if any(_are_side_by_side(word, other) for word, other in combinations(block, 2)):
        return []  # the words run on in rows, so there are no columns
    steps = {}
    for word in block:
        below = [other.box.top - word.box.top for other in block if word.box.gaps(other.box)[0] < 0]
        if drops := [drop for drop in below if drop > word.box.height / 2]:
            steps[word] = min(drops)
    usual = np.median(list(steps.values())) if len(steps) > 3 else np.inf
    return [word for word, step in steps.items() if 1.7 * usual < step < 3.3 * usual]


def _blocks(words: list[Word]) -> list[Block]:
    joined = np.zeros((len(words),) * 2, bool)
    for (at, word), (to, other) in combinations(enumerate(words), 2):
        joined[at, to] = _are_near(word, other) and _are_alike([word], [other])
    count, labels = connected_components(joined, directed=False)
    return [[words[at] for at in np.flatnonzero(labels == label)] for label in range(count)]


def _are_near(word: Word, other: Word) -> bool:
    across, down = word.box.gaps(other.box)
    is_in_same_column = across < 0 and down < 0.9 * min(word.box.height, other.box.height)
    return is_in_same_column or _are_side_by_side(word, other)


def _are_side_by_side(word: Word, other: Word) -> bool:
    (across, down), height = word.box.gaps(other.box), min(word.box.height, other.box.height)
    return down < -height / 2 and across < height


def _are_alike(block: Block, other: Block) -> bool:
    heights = [np.median([word.box.height for word in words]) for words in (block, other)]
    cases = {word.is_in_capitals for word in (*block, *other)}
    is_one_case = not cases >= {True, False} or _is_in_capitals(block) == _is_in_capitals(other)
    return is_one_case and bool(max(heights) < 1.5 * min(heights))


def _is_in_capitals(block: Block) -> bool:
    cases = [word.is_in_capitals for word in block]
    return cases.count(True) > cases.count(False)
