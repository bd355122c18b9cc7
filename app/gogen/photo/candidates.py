"""What a letter or a word may be, from the recogniser's chances and the dictionary."""

from functools import cache
from itertools import permutations
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.gogen.dictionary import dictionary, is_word, rarity
from app.gogen.puzzle import LETTERS
from app.picture_reader.printed import Floats

# The recogniser is often sure and wrong between these, in small or blurred print.
LOOKALIKES = "HMNW ILTJ OQDCG UV VY EF PRB FP KX KR BE BS AR DB UO AH"
LOOKALIKE_CHANCE, ANY_CHANCE = 2e-3, 2e-5
LETTER_MISSED_COST = LETTER_ADDED_COST = 8.0
NO_WORD_COST = 7.8  # a word that the dictionary lacks
MOST_CANDIDATES, DEAREST = 5, 14.0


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
    """Of A to Y, for each character. What the recogniser took for no letter may be any."""
    unknown = np.clip(1 - chances.sum(axis=1, keepdims=True), 0, 1)
    return np.asarray(-np.log(np.minimum(chances @ _confusion() + unknown / 100, 1)))


def for_letter(costs: Floats) -> list[Candidate]:
    return sorted(map(Candidate, costs.tolist(), LETTERS))[:MOST_CANDIDATES]


@cache
def _words_of_length(length: int) -> tuple[list[str], NDArray[np.uint8], Floats]:
    words = sorted(word for word in dictionary() if len(word) == length and "Z" not in word)
    codes = np.frombuffer("".join(words).encode(), np.uint8).reshape(len(words), length) - np.uint8(ord("A"))
    return words, codes, np.array([rarity(word) for word in words])


def likeliest(costs: Floats) -> Candidate:
    return Candidate(float(costs.min(axis=1).sum()), "".join(LETTERS[at] for at in costs.argmin(axis=1)))


def for_word(costs: Floats) -> list[Candidate]:
    """The cheapest first: words of about these letters, and the letters as they stand."""
    cost, seen = likeliest(costs)
    found = {seen: cost + (rarity(seen) if is_word(seen) else NO_WORD_COST)}
    readings = [
        (0.0, costs),
        *((LETTER_ADDED_COST, np.delete(costs, at, axis=0)) for at in range(len(costs))),
        *((LETTER_MISSED_COST, np.insert(costs, at, 0, axis=0)) for at in range(len(costs) + 1)),
    ]
    for extra, each in readings:
        words, codes, rarities = _words_of_length(len(each))
        totals = each[np.arange(len(each)), codes].sum(axis=1) + rarities + extra
        for at in np.flatnonzero(totals < cost + DEAREST):
            found[words[at]] = min(found.get(words[at], np.inf), float(totals[at]))
    candidates = sorted(Candidate(total, word) for word, total in found.items())
    return [each for at, each in enumerate(candidates) if at < MOST_CANDIDATES or each.text == seen]
