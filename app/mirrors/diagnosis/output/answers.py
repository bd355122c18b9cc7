"""Choosing which printed numbers are the answers, when those answers may well be wrong.

The puzzle judges: an answer lies near the right one and, over several grids, moves with it. But being right
never outweighs a clear label, and in one output it does not even outweigh coming later. Otherwise a right
count in a debug line would let a wrong answer pass.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from statistics import fmean
from typing import NamedTuple

from app.mirrors.diagnosis.output.numbers import (
    LIST_LENGTH,
    Number,
    NumberLabel,
    Numbers,
    Printed,
    numbers_in,
)

EXAMPLE_ANSWERS = (46, 51)
INDEXES = (-1, 0, -2, 1, -3, 2, -4, 3, -5, -6)  # the likeliest first
NEAR = 0.4  # of the larger of two numbers
MOST_PAIRED = 12
SAYS_ANSWER = re.compile(r"(?i)answer|result|solution")
SAYS_COUNT = re.compile(r"(?i)answer|result|solution|total|energi[sz]|tiles|count|best|max|most")
SAYS_BEST = re.compile(r"(?i)best|max|most|highest|largest|optim")
SAYS_ASIDE = re.compile(
    r"(?i)example|\bsamples?\b(?<!\d samples)(?<!\d sample)|\btest|demo|debug|trace|^ *right:"
)
SAYS_WORK = re.compile(
    r"step|state|depth|queue|stack|iter|call|visit|seen|cache|time|took|elapsed|mirror|split|start|run"
)


class Selector(NamedTuple):
    """Where in an output an answer is."""

    label: NumberLabel
    at: int  # an index into the label's numbers

    def find(self, numbers: Numbers) -> Number | None:
        labelled = numbers.get(self.label, [])
        return labelled[self.at] if -len(labelled) <= self.at < len(labelled) else None


Selectors = dict[int, Selector]  # by part


class Sample(NamedTuple):
    """One output. Samples that are weighed together are of grids of one size, so that it stays still."""

    numbers: Numbers
    right: tuple[int, int]
    tiles: int


def closeness(value: int, right: int) -> float:
    return max(min(value, right), 0) / max(value, right)


@dataclass(frozen=True, eq=False)
class _Candidate:
    """A selector, as the answer to one part."""

    selector: Selector
    part: int
    found: list[Number]
    samples: Sequence[Sample]

    @cached_property
    def nearness(self) -> list[float]:
        pairs = zip(self.found, self.samples, strict=True)
        return [closeness(number.value, sample.right[self.part - 1]) for number, sample in pairs]

    @property
    def is_exact(self) -> bool:
        return fmean(each == 1 for each in self.nearness) > 1 / 2

    @property
    def is_near(self) -> bool:
        return fmean(each >= NEAR for each in self.nearness) > 1 / 2

    @property
    def is_still(self) -> bool:
        """As the example's answers are, and "Day 16"."""
        values = {number.value for number in self.found}
        if len(self.samples) == 1:
            return (
                values <= {*EXAMPLE_ANSWERS} and self.samples[0].right != EXAMPLE_ANSWERS and not self.is_near
            )
        return len(values) == 1

    @property
    def is_listed(self) -> bool:
        return max(len(sample.numbers[self.selector.label]) for sample in self.samples) > LIST_LENGTH

    @property
    def is_overtaken(self) -> bool:
        """A bare number comes later, so this is more likely a step on the way to that."""
        bare = self.samples[0].numbers.get(NumberLabel(self.selector.label.is_stderr, None, "", False), [])
        return any(
            each.row > self.found[0].row
            and not each.next_word
            and closeness(each.value, self.found[0].value) >= NEAR
            for each in bare
        )

    def says(self, words: re.Pattern[str]) -> bool:
        return bool(words.search(self.found[0].line))

    @cached_property
    def is_bare(self) -> bool:
        return not (self.selector.label.word or self.found[0].next_word)

    @cached_property
    def standing(self) -> int:
        """How clearly its line calls it an answer."""
        label = self.selector.label
        if label.is_aside or self.says(SAYS_ASIDE):
            return -2
        is_work = SAYS_WORK.search(label.word or self.found[0].next_word)
        if label.part:
            return 3 if self.is_bare or SAYS_ANSWER.search(label.word) else 1 if is_work else 2
        if is_work or (self.is_listed and self.selector.at != -1):
            return -1
        return 1 if self.says(SAYS_ANSWER) else 0

    @cached_property
    def score(self) -> float:
        # Being near is all that counts in one output, and a clear label needs not even that.
        near = 1 if self.is_near or self.standing == 3 else fmean(self.nearness)
        hints = [
            (3, len(self.samples) > 1 and self.is_exact),
            (-1.5 if len(self.samples) == 1 else -20, self.is_still),
            (1, self.is_bare or self.says(SAYS_COUNT)),
            (0.7, self.part == (2 if self.says(SAYS_BEST) else 1)),
            (-0.2, self.selector.label.is_stderr),
        ]
        return 4 * self.standing + 2 * near + sum(weight for weight, holds in hints if holds)

    @property
    def rank(self) -> tuple[float, int, int]:
        """The last line has the last word. A label belongs to the number just after it."""
        number = self.found[0]
        return round(self.score, 3), number.row, -number.column if self.selector.label.part else number.column

    def goes_with(self, other: "_Candidate") -> bool:
        """Resemblance is not enough: a debug line taken for an answer would blame a right program."""
        label, is_alone = self.selector.label, len(self.samples) == 1
        if any(one is two for one, two in zip(self.found, other.found, strict=True)):
            return False
        if label.part:
            is_stuck = self.found[0].value not in EXAMPLE_ANSWERS and label.word == other.selector.label.word
            return self.standing >= min(other.standing, 0) and (is_alone or not self.is_still or is_stuck)
        if not is_alone and self.is_still:
            return False
        if self.is_listed:
            return self.is_exact and self.selector.at in ((-1, -2) if is_alone else (0, -1, -2))
        if self.is_exact and not is_alone:
            return True
        is_in_order = (self.found[0][2:4] > other.found[0][2:4]) == (self.part == 2)
        if not is_in_order or self.standing < min(other.standing, 0) or self.is_still:
            return False
        if self.part == 2 and label.word and self.is_overtaken:
            return False
        if label == other.selector.label and not (label.word and self.says(SAYS_BEST)):
            return True
        if any(
            number.value > 4 * sample.tiles for number, sample in zip(self.found, self.samples, strict=True)
        ):
            return False
        if self.part == 1:
            if label.word and self.says(SAYS_BEST):
                return False
            return self.is_near or (bool(label.word) and self.says(SAYS_COUNT))
        return (
            self.says(SAYS_BEST)
            or label == other.selector.label
            or (self.is_bare and (is_alone or self.is_near))
            or (
                self.is_near
                and bool(label.word and other.selector.label.word)
                and self.standing == other.standing
            )
        )


def choose(samples: Sequence[Sample], only: int | None = None, noise: Sequence[Selector] = ()) -> Selectors:
    """The likeliest selector for either part, and one for the other part if there is good reason."""
    ranked = sorted(_candidates(samples, noise), key=lambda each: each.rank, reverse=True)
    if not ranked:
        return {}
    best = ranked[0]
    ones, twos = ([each for each in ranked if each.part == part][:MOST_PAIRED] for part in (1, 2))
    pairs = [
        (one, two)
        for one, two in product(ones, twos)
        if (one is best or one.goes_with(two)) and (two is best or two.goes_with(one))
        and max(one.standing, two.standing) >= best.standing
        # A right answer is not taken for the other part's wrong one, on the word of a number that is far off.
        and not (best.is_exact and two.found[0] is best.found[0] and best.part == 1 and not one.is_near)
    ]  # fmt: skip
    chosen = max(pairs, key=lambda pair: round(pair[0].score + pair[1].score, 3), default=[best])
    selectors = {each.part: each.selector for each in chosen}
    if only is None:
        return selectors
    asked = [each.selector for each in ranked if each.part == only and not each.is_still]
    return {only: selectors.get(only) or asked[0]} if only in selectors or asked else {}


def _candidates(samples: Sequence[Sample], noise: Sequence[Selector]) -> list[_Candidate]:
    candidates: dict[object, _Candidate] = {}
    for at, label in product(INDEXES, samples[0].numbers if samples else ()):
        selector = Selector(label, at)
        found = [number for each in samples if (number := selector.find(each.numbers))]
        if len(found) == len(samples) and selector not in noise:
            for part in [label.part] if label.part else (1, 2):
                candidates.setdefault((part, *found), _Candidate(selector, part, found, samples))
    return list(candidates.values())


def varies(selectors: Selectors, samples: Sequence[Sample]) -> bool:
    found = ({each.find(sample.numbers) for sample in samples} for each in selectors.values())
    return any(len({number.value for number in numbers if number}) > 1 for numbers in found)


def unsteady(one: Numbers, again: Numbers) -> list[Selector]:
    """Those that differ between two runs on one grid, as a timing with no unit does."""
    selectors = (Selector(label, at) for label in one if not label.part for at in INDEXES)
    pairs = ((each, each.find(one), each.find(again)) for each in selectors)
    return [each for each, first, second in pairs if first and second and first.value != second.value]


def read(
    printed: Printed, right: tuple[int, int], tiles: int, selectors: Selectors | None = None
) -> dict[int, Number | None]:
    """The answers, in the spelling that fits best. With no selectors, this output alone must show them."""
    readings = []
    for spelling in printed.spellings:
        numbers = numbers_in(printed, spelling)
        chosen = choose([Sample(numbers, right, tiles)]) if selectors is None else selectors
        readings.append({part: selector.find(numbers) for part, selector in sorted(chosen.items())})

    def fit(reading: dict[int, Number | None]) -> float:
        return fmean(
            [closeness(it.value, right[part - 1]) if it else -1 for part, it in reading.items()] or [-1]
        )

    return max(readings, key=fit)
