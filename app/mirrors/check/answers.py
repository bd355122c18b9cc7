"""Choose which of the printed numbers are the answers.

`certain_answers` reads one output, and gives up if there is doubt. `choose` weighs a program's outputs on
several grids: an answer lies near the right one, and changes with it. In both, being right never outweighs a
clear label, since a right count in a debug line would then let a wrong answer pass.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import product
from statistics import fmean
from typing import NamedTuple, Optional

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

EXAMPLE_ANSWERS = (46, 51)
NEAR = 0.4  # two numbers are near if the smaller is at least this share of the larger
INDEXES = (-1, 0, -2, 1, -3, 2, -4, 3, -5, -6)  # among the numbers with one label, the likeliest first
MOST_PAIRED = 12
SAYS_ANSWER = re.compile(r"(?i)answer|result|solution")
SAYS_COUNT = re.compile(r"(?i)answer|result|solution|total|energi[sz]|tiles|count|best|max|most")
SAYS_BEST = re.compile(r"(?i)best|max|most|highest|largest|optim")
SAYS_ASIDE = re.compile(
    r"(?i)example|\bsamples?\b(?<!\d samples)(?<!\d sample)|\btest|demo|debug|trace|assert|^ *right:"
)
SAYS_WORK = re.compile(
    r"step|state|depth|queue|stack|iter|call|visit|seen|cache|time|took|elapsed|mirror|split|start|run"
)
NO_NUMBER = re.compile(r"\b(?:None|Nothing|null|nil|NaN|nan|undefined|inf|Infinity)\b")

AnswersByPart = dict[Optional[int], Number]  # the key is None for a lone number that does not name its part


class Clarity(IntEnum):
    """How clearly a number's line calls it an answer."""

    ASIDE = -2  # "Example: 46"
    WORK = -1  # "46 steps"
    NEUTRAL = 0  # "46"
    HINTED = 1  # "Answer: 46"
    OF_PART = 2  # "Part 1: 46 tiles"
    CLEAR = 3  # "Part 1: 46"


def _is_bare(number: Number) -> bool:
    return not (number.label.word or number.next_word)


def _clarity(number: Number) -> Clarity:
    if number.label.is_aside or SAYS_ASIDE.search(number.line):
        return Clarity.ASIDE
    is_named = SAYS_ANSWER.search(number.label.word)
    if SAYS_WORK.search(f"{number.label.word} {number.next_word}") and not is_named:
        return Clarity.HINTED if number.label.part else Clarity.WORK
    if number.label.part:
        return Clarity.CLEAR if _is_bare(number) or is_named else Clarity.OF_PART
    return Clarity.HINTED if SAYS_ANSWER.search(number.line) else Clarity.NEUTRAL


def certain_answers(printed: Printed, right: tuple[int, int]) -> AnswersByPart | None:
    """Return the answers in one output, or None if they could be other numbers. Without numbers, it is {}."""
    numbers = in_order(numbers_in(printed, printed.spelling(right)))
    if not numbers:
        return {}
    if len(numbers) == 1 and (_clarity(numbers[0]) >= Clarity.NEUTRAL or numbers[0].value in right):
        return {numbers[0].label.part: numbers[0]}
    # Many programs solve the example first.
    if {*EXAMPLE_ANSWERS} < {number.value for number in numbers}:
        numbers = [number for number in numbers if number.value not in {*EXAMPLE_ANSWERS} - {*right}]
    numbers = [number for number in numbers if _clarity(number) > Clarity.ASIDE]
    likely = [number for number in numbers if _clarity(number) >= Clarity.NEUTRAL]
    near = {number for number in numbers if any(closeness(number.value, answer) >= NEAR for answer in right)}
    rivals = near | {number for number in numbers if _clarity(number) >= Clarity.HINTED}

    if (found := _labelled_answers(likely, near)) is None:
        return None
    if len(found) == 2:
        # Labelled numbers that are far off may be timings, if other numbers look like answers.
        return found if near <= {*found.values()} or near >= {*found.values()} else None
    if (pair := _right_pair(likely, rivals, right)) and found.items() <= pair.items():
        return pair
    if len(likely) == 2 == len(numbers) and likely[0].label == likely[1].label and not likely[0].label.part:
        # If part 1's answer comes second, the first number may be a stray one.
        is_shifted = likely[1].value == right[0] != likely[0].value
        return None if is_shifted else {1: likely[0], 2: likely[1]}
    if found:
        rivals |= set(filter(_is_bare, numbers))
    elif likely:
        last = likely[-1]
        if last.value == right[0] or _clarity(last) >= Clarity.HINTED or (len(likely) == 1 and last in near):
            found = {None: last}
    return found if found and rivals <= {*found.values()} else None


def _labelled_answers(likely: list[Number], near: set[Number]) -> AnswersByPart | None:
    """Return the most clearly labelled number for each part, or None if two equally clear ones differ."""
    found: AnswersByPart = {}
    plausible = [number for number in likely if _clarity(number) is Clarity.CLEAR or number in near]
    for part in (1, 2):
        if named := [number for number in plausible if number.label.part == part]:
            found[part] = max(named, key=_clarity)
            if len({number.value for number in named if _clarity(number) is _clarity(found[part])}) > 1:
                return None
    return found


def _right_pair(likely: list[Number], rivals: set[Number], right: tuple[int, int]) -> AnswersByPart | None:
    """Return both right answers if they come in order, and no number after the first could be an answer."""
    last_index = {number.value: index for index, number in enumerate(likely)}
    one, two = (last_index.get(answer, -1) for answer in right)
    others = [*likely[one + 1 : two], *likely[two + 1 :]]
    if not 0 <= one < two or any(number in rivals or number.line.strip().isdigit() for number in others):
        return None
    return {1: likely[one], 2: likely[two]}


def line_without_answer(printed: Printed, answer: Number, part: int) -> str | None:
    """Return the line with no number where this part's answer should be. `answer` is the other part's."""
    for row, line in enumerate(plain(printed.out).split("\n")):
        is_named = re.search("[:=]", line) and part in parts_named(line[:200])
        is_next = part == 2 and row - answer.row in (0, 1) and not answer.label.part
        if (is_named or (is_next and NO_NUMBER.search(line))) and not SAYS_ASIDE.search(line):
            return line
    return None


class Selector(NamedTuple):
    """Where an answer is in a program's output."""

    label: NumberLabel
    at: int  # an index into the label's numbers

    def find(self, numbers: Numbers) -> Number | None:
        labelled = numbers.get(self.label, [])
        return labelled[self.at] if -len(labelled) <= self.at < len(labelled) else None


Selectors = dict[int, Selector]  # by part


class Sample(NamedTuple):
    """One output. Samples weighed together are of grids of one size, so a printed size stays constant."""

    numbers: Numbers
    right: tuple[int, int]


class _Candidate:
    """A selector that may be the answer to one part. `found` is the number that it finds in each sample."""

    def __init__(self, selector: Selector, part: int, found: list[Number], samples: Sequence[Sample]) -> None:
        self.selector, self.part, self.found = selector, part, found
        self.first, label = found[0], selector.label
        pairs = zip(found, samples)
        nearness = [closeness(number.value, sample.right[part - 1]) for number, sample in pairs]
        self.is_exact = nearness.count(1) > len(samples) / 2
        self.is_near = sum(share >= NEAR for share in nearness) > len(samples) / 2
        self.is_constant = len(found) > 1 and len({number.value for number in found}) == 1
        self.is_listed = any(len(sample.numbers[label]) > LIST_LENGTH for sample in samples)
        # A step is one of a series such as "new best 51", which is followed by a number with no word.
        series = samples[0].numbers[label]
        wordless = samples[0].numbers.get(label._replace(word=""), [])
        self.is_step = len(series) > 1 and bool(wordless) and wordless[-1].row > series[-1].row

        self.clarity = _clarity(self.first)
        if not label.part and (self.is_step or (self.is_listed and selector.at != -1)):
            self.clarity = min(self.clarity, Clarity.WORK)
        evidence = [
            (4, self.clarity),
            (3, self.is_exact),
            (2, 1 if self.is_near or self.clarity is Clarity.CLEAR else fmean(nearness)),
            (1, _is_bare(self.first) or self.says(SAYS_COUNT)),
            (0.7, self.says(SAYS_BEST) == (part == 2)),
            (-20, self.is_constant),
        ]
        self.score: float = sum(weight * amount for weight, amount in evidence)

    def says(self, words: re.Pattern[str]) -> bool:
        return bool(words.search(self.first.line))

    def rank(self) -> tuple[float, bool, int, int]:
        """In a tie the later number wins, except that a part's label belongs to the number just after it."""
        (row, column), label = self.first.place, self.selector.label
        return round(self.score, 3), not label.is_stderr, row, -column if label.part else column

    def is_in_order_with(self, other: _Candidate) -> bool:
        return (self.first.place > other.first.place) == (self.part == 2)

    def goes_with(self, other: _Candidate) -> bool:
        """Return whether this may be the answer to its part, if `other` is the answer to the other part.

        Resemblance is not enough: a debug line that is taken for an answer would blame a right program.
        """
        label = self.selector.label
        if self.is_constant or any(one is two for one, two in zip(self.found, other.found)):
            return False
        is_clear_enough = self.clarity >= min(other.clarity, Clarity.NEUTRAL)
        if label.part:
            return is_clear_enough
        if self.is_exact:
            return self.selector.at in (0, -1, -2) if self.is_listed else not self.is_step
        if self.is_listed or not is_clear_enough or not self.is_in_order_with(other):
            return False
        if self.part == 1 and label.word and self.says(SAYS_BEST):
            return False
        is_called_a_count = self.says(SAYS_BEST if self.part == 2 else SAYS_COUNT)
        return label == other.selector.label or self.is_near or is_called_a_count

    def is_stuck_beside(self, other: _Candidate) -> bool:
        """Return whether this stands where the second answer would, but is the same whatever the grid."""
        mine, theirs = self.first, other.first
        if self.part == other.part or mine is theirs or mine.value in EXAMPLE_ANSWERS:
            return False
        if not self.is_constant or self.clarity < Clarity.NEUTRAL:
            return False
        if mine.label.part:
            return True
        is_set_apart = mine.row > theirs.row and (mine.line.strip().isdigit() or self.says(SAYS_BEST))
        is_alike = mine.label == theirs.label or (self.part == 2 and self.says(SAYS_COUNT))
        return self.is_in_order_with(other) and (is_set_apart or (is_alike and mine.value <= 0))


def choose(samples: Sequence[Sample], only: int | None = None, again: Numbers | None = None) -> Selectors:
    """Return the likeliest selector for either part, and one for the other part if there is good reason.

    `again` is a second run on the first grid. A number that differs there, such as a timing, is no answer.
    """
    ranked = sorted(_candidates(samples, again), key=_Candidate.rank, reverse=True)
    if not ranked:
        return {}
    selectors = {candidate.part: candidate.selector for candidate in _best_answers(ranked)}
    if only is None:
        return dict(sorted(selectors.items()))
    if only in selectors:
        return {only: selectors[only]}
    asked = [candidate for candidate in ranked if candidate.part == only and not candidate.is_constant]
    return {only: asked[0].selector} if asked else {}


def _candidates(samples: Sequence[Sample], again: Numbers | None) -> list[_Candidate]:
    candidates: dict[object, _Candidate] = {}
    for index, label in product(INDEXES, samples[0].numbers if samples else ()):
        selector = Selector(label, index)
        found = list(filter(None, (selector.find(sample.numbers) for sample in samples)))
        repeated = selector.find(again) if again and not label.part else None
        if len(found) == len(samples) and (repeated is None or repeated.value == found[0].value):
            for part in [label.part] if label.part else (1, 2):
                candidates.setdefault((part, *found), _Candidate(selector, part, found, samples))
    return list(candidates.values())


def _best_answers(ranked: list[_Candidate]) -> Sequence[_Candidate]:
    """Return the best pair of candidates that go together, or else the best one and any that is stuck."""
    best = ranked[0]

    def is_pair(one: _Candidate, two: _Candidate) -> bool:
        # Do not take part 1's right answer for a wrong part 2, just because a far-off number precedes it.
        if best.part == 1 and best.is_exact and two.first is best.first and not one.is_near:
            return False
        go_together = (one is best or one.goes_with(two)) and (two is best or two.goes_with(one))
        return go_together and max(one.clarity, two.clarity) >= best.clarity

    ones = [candidate for candidate in ranked if candidate.part == 1][:MOST_PAIRED]
    twos = [candidate for candidate in ranked if candidate.part == 2][:MOST_PAIRED]
    if pairs := [pair for pair in product(ones, twos) if is_pair(*pair)]:
        return max(pairs, key=lambda pair: round(pair[0].score + pair[1].score, 3))
    stuck = [candidate for candidate in ranked if candidate.is_stuck_beside(best)]
    return [best, *stuck[:1]]


def varies(selectors: Selectors, samples: Sequence[Sample]) -> bool:
    """Return whether any of the selectors finds different values in different samples."""
    found = ([selector.find(sample.numbers) for sample in samples] for selector in selectors.values())
    return any(len({number.value for number in numbers if number}) > 1 for numbers in found)


def read(printed: Printed, right: tuple[int, int], selectors: Selectors) -> dict[int, Number | None]:
    numbers = numbers_in(printed, printed.spelling(right))
    return {part: selector.find(numbers) for part, selector in selectors.items()}
