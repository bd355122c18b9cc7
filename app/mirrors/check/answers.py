"""Choosing which printed numbers are the answers, from a program's output on several grids.

The puzzle judges: an answer lies near the right one, and moves with it. But being right never outweighs a
clear label, or a right count in a debug line would let a wrong answer pass.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from statistics import fmean
from typing import NamedTuple

from propcache.api import cached_property

from app.mirrors.check.numbers import (
    LIST_LENGTH,
    Number,
    NumberLabel,
    Numbers,
    Printed,
    closeness,
    in_order,
    numbers_in,
    parts_named,
    plain,
)

INDEXES = (-1, 0, -2, 1, -3, 2, -4, 3, -5, -6)  # the likeliest first
MOST_PAIRED = 12
SAYS_COUNT = re.compile(r"(?i)answer|result|solution|total|energi[sz]|tiles|count|best|max|most")
SAYS_BEST = re.compile(r"(?i)best|max|most|highest|largest|optim")
NO_NUMBER = re.compile(r"\b(?:None|Nothing|null|nil|NaN|nan|undefined|inf|Infinity)\b")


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
        return len(self.found) > 1 and len({number.value for number in self.found}) == 1

    @property
    def is_listed(self) -> bool:
        return max(len(sample.numbers[self.selector.label]) for sample in self.samples) > LIST_LENGTH

    def says(self, words: re.Pattern[str]) -> bool:
        return bool(words.search(self.found[0].line))

    @cached_property
    def is_step(self) -> bool:
        """One of a series such as "new best 51", on the way to a bare number that comes after it."""
        label, numbers = self.selector.label, self.samples[0].numbers
        bare = numbers.get(label._replace(word=""), []) if label.word else []
        return len(numbers[label]) > 1 and any(each.row > numbers[label][-1].row for each in bare)

    @cached_property
    def standing(self) -> int:
        is_minor = self.is_step or (self.is_listed and self.selector.at != -1)
        return min(standing(self.found[0]), -1 if is_minor and not self.selector.label.part else 3)

    @cached_property
    def score(self) -> float:
        near = 1 if self.is_near or self.standing == 3 else fmean(self.nearness)
        is_called_a_count = is_bare(self.found[0]) or self.says(SAYS_COUNT)
        hints = is_called_a_count + 0.7 * (self.part == (2 if self.says(SAYS_BEST) else 1))
        return 4 * self.standing + 3 * self.is_exact + 2 * near + hints - 20 * self.is_still

    @property
    def rank(self) -> tuple[float, bool, int, int]:
        """The last line has the last word. A label belongs to the number just after it."""
        row, column, label = self.found[0].row, self.found[0].column, self.selector.label
        return round(self.score, 3), not label.is_stderr, row, -column if label.part else column

    def goes_with(self, other: "_Candidate") -> bool:
        """Resemblance is not enough: a debug line taken for an answer would blame a right program."""
        label, mine, theirs = self.selector.label, self.found[0], other.found[0]
        if self.is_still or any(one is two for one, two in zip(self.found, other.found, strict=True)):
            return False
        if self.is_exact and not label.part:
            return self.selector.at in (0, -1, -2) if self.is_listed else not self.is_step
        if label.part or self.standing < min(other.standing, 0):
            return self.standing >= min(other.standing, 0)
        if self.is_listed or ((mine.row, mine.column) > (theirs.row, theirs.column)) != (self.part == 2):
            return False
        if self.part == 1 and label.word and self.says(SAYS_BEST):
            return False
        is_called_a_count = self.says(SAYS_BEST if self.part == 2 else SAYS_COUNT)
        return label == other.selector.label or self.is_near or is_called_a_count


def choose(samples: Sequence[Sample], only: int | None = None, again: Numbers | None = None) -> Selectors:
    """The likeliest selector for either part, and one for the other part if there is good reason.

    `again` is a second run on the first grid. What differs there is no answer, as a timing with no unit.
    """
    ranked = sorted(_candidates(samples, again), key=lambda each: each.rank, reverse=True)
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
    if len(chosen) == 1 and (stuck := next((each for each in ranked if _is_stuck(each, best)), None)):
        selectors[stuck.part] = stuck.selector
    if only is None:
        return dict(sorted(selectors.items()))
    asked = [each.selector for each in ranked if each.part == only and not each.is_still]
    return {only: selectors.get(only) or asked[0]} if only in selectors or asked else {}


def _is_stuck(candidate: _Candidate, answer: _Candidate) -> bool:
    """It stands where the other part's answer would, and is the same whatever the grid."""
    mine, theirs = candidate.found[0], answer.found[0]
    if candidate.part == answer.part or not candidate.is_still or mine is theirs or candidate.standing < 0:
        return False
    if mine.label.part:
        return mine.value not in EXAMPLE_ANSWERS
    if ((mine.row, mine.column) > (theirs.row, theirs.column)) != (candidate.part == 2):
        return False
    is_set_apart = mine.row > theirs.row and (mine.line.strip().isdigit() or candidate.says(SAYS_BEST))
    is_alike = mine.label == theirs.label or (candidate.part == 2 and candidate.says(SAYS_COUNT))
    return mine.value not in EXAMPLE_ANSWERS and (is_set_apart or (is_alike and mine.value <= 0))


def line_without_answer(printed: Printed, answer: Number, part: int) -> str | None:
    """The line that has something other than a number in this part's place, beside the other's answer."""
    for row, line in enumerate(plain(printed.out).split("\n")):
        is_named = re.search("[:=]", line) and part in parts_named(line[:200])
        is_next = part == 2 and row - answer.row in (0, 1) and not answer.label.part
        if (is_named or (is_next and NO_NUMBER.search(line))) and not SAYS_ASIDE.search(line):
            return line
    return None


def _candidates(samples: Sequence[Sample], again: Numbers | None) -> list[_Candidate]:
    candidates: dict[object, _Candidate] = {}
    for at, label in product(INDEXES, samples[0].numbers if samples else ()):
        selector = Selector(label, at)
        found = [number for each in samples if (number := selector.find(each.numbers))]
        repeated = selector.find(again) if again and not label.part else None
        if len(found) == len(samples) and (repeated or found[0]).value == found[0].value:
            for part in [label.part] if label.part else (1, 2):
                candidates.setdefault((part, *found), _Candidate(selector, part, found, samples))
    return list(candidates.values())


def varies(selectors: Selectors, samples: Sequence[Sample]) -> bool:
    found = ({each.find(sample.numbers) for sample in samples} for each in selectors.values())
    return any(len({number.value for number in numbers if number}) > 1 for numbers in found)


def read(printed: Printed, right: tuple[int, int], selectors: Selectors) -> dict[int, Number | None]:
    numbers = numbers_in(printed, printed.spelling(right))
    return {part: selector.find(numbers) for part, selector in selectors.items()}


# The answers in a single output, where its labels or the right answers leave no doubt which they are.

EXAMPLE_ANSWERS = (46, 51)
NEAR = 0.4  # of the larger of two numbers
SAYS_ANSWER = re.compile(r"(?i)answer|result|solution")
SAYS_ASIDE = re.compile(
    r"(?i)example|\bsamples?\b(?<!\d samples)(?<!\d sample)|\btest|demo|debug|trace|assert|^ *right:"
)
SAYS_WORK = re.compile(
    r"step|state|depth|queue|stack|iter|call|visit|seen|cache|time|took|elapsed|mirror|split|start|run"
)

Answers = dict[int | None, Number]  # by part; None for a lone number that does not say its part


def is_bare(number: Number) -> bool:
    return not (number.label.word or number.next_word)


def standing(number: Number) -> int:
    """How clearly its line calls it an answer, from 3 for "Part 1: 46" to -2 for an example's."""
    if number.label.is_aside or SAYS_ASIDE.search(number.line):
        return -2
    is_named = bool(SAYS_ANSWER.search(number.label.word))
    is_work = SAYS_WORK.search(f"{number.label.word} {number.next_word}") and not is_named
    if number.label.part:
        return 3 if is_bare(number) or is_named else 1 if is_work else 2
    return -1 if is_work else 1 if SAYS_ANSWER.search(number.line) else 0


def certain_answers(printed: Printed, right: tuple[int, int]) -> Answers | None:
    """None if they could be other numbers, and empty if there are no numbers."""
    numbers = in_order(numbers_in(printed, printed.spelling(right)))
    if len(numbers) < 2 and all(standing(each) >= 0 or each.value in right for each in numbers):
        return {each.label.part: each for each in numbers}
    if right != EXAMPLE_ANSWERS and {*EXAMPLE_ANSWERS} < {each.value for each in numbers}:
        numbers = [each for each in numbers if each.value in right or each.value not in EXAMPLE_ANSWERS]
    numbers = [each for each in numbers if standing(each) > -2]
    likely = [each for each in numbers if standing(each) >= 0]
    near = {it for it in numbers if any(closeness(it.value, each) >= NEAR for each in right)}

    found: Answers = {}
    for part in (1, 2):
        named = [it for it in likely if it.label.part == part and (standing(it) == 3 or it in near)]
        clearest = max(map(standing, named), default=0)
        for number in (each for each in named if standing(each) == clearest):
            if found.setdefault(part, number).value != number.value:
                return None
    if len(found) == 2:
        # Labelled numbers that are far off may be timings, if others are like answers.
        return found if near <= {*found.values()} or near >= {*found.values()} else None
    if (pair := _right_pair(likely, near, right)) and found.items() <= pair.items():
        return pair
    if len(likely) == 2 == len(numbers) and likely[0].label == likely[1].label and not likely[0].label.part:
        # Part 1's answer in second place may as well follow a stray number.
        return (
            {1: likely[0], 2: likely[1]}
            if likely[1].value != right[0] or likely[0].value == right[0]
            else None
        )
    if not found and likely:
        last = likely[-1]
        is_sure = last.value == right[0] or standing(last) > 0 or (len(likely) == 1 and last in near)
        found = {None: last} if is_sure else {}
    others = [each for each in numbers if each not in found.values()]
    has_rival = any(it in near or standing(it) > 0 or (None not in found and is_bare(it)) for it in others)
    return found if found and not has_rival else None


def _right_pair(likely: list[Number], near: set[Number], right: tuple[int, int]) -> Answers | None:
    """Both right answers, in order, unless a number after the first could be the program's last word."""
    places = {each.value: at for at, each in enumerate(likely)}
    one, two = (places.get(each, -1) for each in right)
    if not 0 <= one < two:
        return None
    others = [*likely[one + 1 : two], *likely[two + 1 :]]
    if any(each in near or standing(each) > 0 or each.line.strip().isdigit() for each in others):
        return None
    return {1: likely[one], 2: likely[two]}
