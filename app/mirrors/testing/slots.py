"""Choosing the slots that hold a program's answers, when those answers may well be wrong.

The samples are runs on grids of one size. So "Day 16", the grid's size and the example's answers are the same
in all of them, and an answer is a number that moves with the right one.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from app.mirrors.testing.output import PATTERNS, Number, Numbers, Slot, number_at, numbers_in
from app.mirrors.testing.process import Run

EXAMPLE_ANSWERS = (46, 51)
INDEXES = (-1, 0, -2, 1, -3, 2, -4, 3, -5, -6)  # the likeliest first
PAIRS_WEIGHED = 8
CROWD = 6  # more numbers than this under one label are a list
LIKE_AN_ANSWER = re.compile(r"answer|result|solution|total|energi[sz]|tiles|count|best|max|most", re.I)
LIKE_PART_TWO = re.compile(r"best|max|most|highest|largest|optim", re.I)
LIKE_DEBUGGING = re.compile(
    r"step|state|depth|queue|stack|iter|call|visit|seen|cache|time|took|elapsed|debug|mirror|split", re.I
)

Slots = dict[int, Slot]  # by part


class Sample(NamedTuple):
    numbers: Numbers
    right: tuple[int, int]
    tiles: int


@dataclass(frozen=True)
class _Candidate:
    slot: Slot
    found: list[Number]
    samples: Sequence[Sample]

    @property
    def values(self) -> list[int]:
        return [number.value for number in self.found]

    @property
    def varies(self) -> bool:
        return len(set(self.values)) > 1

    @property
    def crowd(self) -> int:
        return max(len(sample.numbers[self.slot.label]) for sample in self.samples)

    def says(self, words: re.Pattern[str]) -> bool:
        return bool(words.search(self.found[0].line))

    def exact(self, part: int) -> float:
        return fmean(value == right for value, right in self._pairs(part))

    def closeness(self, part: int) -> float:
        return fmean(1 - abs(value - right) / (abs(value) + right) for value, right in self._pairs(part))

    def score(self, part: int) -> float:
        hints = (
            2 * (self.slot.label.part == part)
            + 0.3 * self.says(LIKE_AN_ANSWER)
            + 0.7 * (part == (2 if self.says(LIKE_PART_TWO) else 1))
            - 0.6 * self.says(LIKE_DEBUGGING)
            - 0.2 * self.slot.label.is_stderr
            - 0.5 * (self.crowd > CROWD)
        )
        return 4 * self.varies + 3 * self.exact(part) + 2 * self.closeness(part) + hints

    def _pairs(self, part: int) -> list[tuple[int, int]]:
        return [(value, each.right[part - 1]) for value, each in zip(self.values, self.samples, strict=True)]


def choose(samples: Sequence[Sample], only: int | None = None, noise: Sequence[Slot] = ()) -> Slots:
    """The likeliest slot for either part, and one for the other part if there is good reason."""
    candidates = [each for each in _candidates(samples) if each.slot not in noise]
    ranked = sorted(
        ((each, part) for each in candidates for part in (1, 2) if each.slot.label.part in (None, part)),
        key=lambda pair: -pair[0].score(pair[1]),
    )
    if not ranked:
        return {}
    # Two wrong answers may each be nearer to the other's part, so they are weighed as a pair.
    options = [_with_other_part(*ranked[0], ranked)]
    if ranked[0][0].exact(ranked[0][1]) <= 1 / 2:
        pairs = (_with_other_part(*first, ranked) for first in ranked[1:PAIRS_WEIGHED])
        options += [pair for pair in pairs if len(pair) == 2 and _vouch_for_each_other(pair[1], pair[2])]
    best = max(options, key=lambda option: sum(each.score(part) for part, each in option.items()))
    chosen = {part: each.slot for part, each in best.items()}
    if only is None:
        return dict(sorted(chosen.items()))
    asked = [chosen[only]] if only in chosen else [each.slot for each, part in ranked if part == only]
    return {only: asked[0]} if asked and (only in chosen or _varies(asked[0], candidates)) else {}


def varies(slots: Slots, samples: Sequence[Sample]) -> bool:
    candidates = _candidates(samples)
    return any(_varies(slot, candidates) for slot in slots.values())


def are_exact(slots: Slots, samples: Sequence[Sample]) -> bool:
    candidates = {each.slot: each for each in _candidates(samples)}
    return all(candidates[slot].exact(part) == 1 for part, slot in slots.items())


def unsteady(one: Numbers, again: Numbers) -> list[Slot]:
    """Those that differ between two runs on one grid, as a timing with no unit does."""
    slots = (Slot(label, at) for label in one if not label.part for at in INDEXES)
    pairs = ((slot, number_at(slot, one), number_at(slot, again)) for slot in slots)
    return [slot for slot, first, second in pairs if first and second and first.value != second.value]


def read(slots: Slots, run: Run, right: tuple[int, int]) -> dict[int, Number | None]:
    """Where digits can be grouped in several ways, the program gets the benefit of the doubt."""
    is_doubtful = re.search(r"\d\D\d{3}", run.out + run.err)
    readings = [
        {part: number_at(slot, numbers) for part, slot in slots.items()}
        for numbers in (numbers_in(run, pattern) for pattern in PATTERNS[: None if is_doubtful else 1])
    ]
    return max(
        readings,
        key=lambda reading: (
            all(number and number.value == right[part - 1] for part, number in reading.items()),
            all(reading.values()),
        ),
    )


def _varies(slot: Slot, candidates: list[_Candidate]) -> bool:
    return any(each.slot == slot and each.varies for each in candidates)


def _candidates(samples: Sequence[Sample]) -> list[_Candidate]:
    candidates = []
    for at in INDEXES:
        for label in reversed(samples[0].numbers if samples else {}):
            found = [number for each in samples if (number := number_at(Slot(label, at), each.numbers))]
            if len(found) == len(samples):
                candidates.append(_Candidate(Slot(label, at), found, samples))
    return candidates


def _with_other_part(
    first: _Candidate, first_part: int, ranked: list[tuple[_Candidate, int]]
) -> dict[int, _Candidate]:
    for each, part in ranked:
        if part != first_part and _is_second_answer(each, part, first):
            return {first_part: first, part: each}
    return {first_part: first}


def _vouch_for_each_other(one: _Candidate, two: _Candidate) -> bool:
    return _is_second_answer(one, 1, two) and _is_second_answer(two, 2, one)


def _is_second_answer(each: _Candidate, part: int, first: _Candidate) -> bool:
    """A debug line taken for an answer would blame a right program, so a bare resemblance is not enough."""
    if any(one is other for one, other in zip(each.found, first.found, strict=True)):
        return False
    if each.slot.label.part == part:
        is_stuck = each.values[0] not in EXAMPLE_ANSWERS and each.slot.label.word == first.slot.label.word
        return each.varies or is_stuck
    if not each.varies or (each.crowd > CROWD and each.slot.at not in (0, -1, -2)):
        return False
    if each.exact(part) > 1 / 2:
        return True
    is_in_order = (each.found[0].place > first.found[0].place) == (part == 2)
    is_possible = all(0 <= value <= 2 * at.tiles for value, at in zip(each.values, each.samples, strict=True))
    is_pair = each.slot.label == first.slot.label and each.crowd in (2, 4)  # 4 with the example's answers
    is_worded = each.says(LIKE_PART_TWO) if part == 2 else each.says(LIKE_AN_ANSWER) and each.crowd <= 2
    return (
        (is_pair or (is_worded and each.values != first.values))
        and is_in_order
        and is_possible
        and not each.says(LIKE_DEBUGGING)
    )
