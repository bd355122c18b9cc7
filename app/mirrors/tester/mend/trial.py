"""What the search is given, and how it judges one run of an edited copy."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum
from functools import lru_cache
from statistics import fmean
from typing import Any, NamedTuple, Protocol

from app.mirrors.check import answers
from app.mirrors.check.answers import Sample, Selector, Selectors
from app.mirrors.check.numbers import NumberLabel, Printed, closeness, numbers_in, plain
from app.mirrors.tester.mend.edit import Edit, Place

ONLY_WORDS = re.compile(r"[\d,_]*(?:[^\W\d]|[\s.!])*")


class Case(NamedTuple):
    text: str  # the grid, as the program's input file holds it
    right: tuple[int, int]
    side: int
    work: int  # the tiles energized by all the starts together, which a plain program's time follows
    with_asserts: bool = True


class Job(NamedTuple):
    """All that the tester has learnt of a program, and the cases to try. It arrives as JSON."""

    small: list[Case]  # Edits are chosen by these. The first is the finding's grid.
    fresh: list[Case]  # A fix is proved on these,
    large: list[Case]  # then on these, which grow to a real input's size,
    own: Case | None  # and then on the user's.
    probes: list[Case]  # These show where the answers are, if the tester could not see that.
    alike_in_part_1: list[Case]  # These two differ only where part 1's beam does not go.
    awkward: list[Case]  # No real input is like these, but of two fixes the better one gets them right.
    selectors: Selectors
    asked_part: int | None
    verdict: str  # the finding's: "wrong", "crashes" or "hangs"
    is_cut_short: bool  # The program waits after its answers, or is refused something then.
    seconds: float
    at_any_size: Job | None  # If the tester found that the program takes only one size, it may be mistaken.

    @classmethod
    def from_json(cls, sent: Mapping[str, Any]) -> Job:
        def case(text: str, right: list[int], *rest: Any) -> Case:
            return Case(text, (right[0], right[1]), *rest)

        lists = ("small", "fresh", "large", "probes", "alike_in_part_1", "awkward")
        read: dict[str, Any] = {name: [case(*fields) for fields in sent[name]] for name in lists}
        read["own"] = case(*sent["own"]) if sent["own"] else None
        read["at_any_size"] = cls.from_json(sent["at_any_size"]) if sent["at_any_size"] else None
        read["selectors"] = {
            int(part): Selector(NumberLabel(*label), at) for part, (label, at) in sent["selectors"].items()
        }
        return cls(**{**sent, **read})


class Ending(Enum):
    ENDED = "ended"
    CRASHED = "crashed"
    STOPPED = "stopped"  # at its time limit
    REFUSED = "refused"  # It failed to get something from the system, such as the network.
    UNKNOWN = "unknown"  # It was more than a browser could hold, which is no fault of the program's.


class Output(NamedTuple):
    printed: Printed
    ending: Ending
    seconds: float
    error: str = ""  # the name of the error that ended it
    place: Place | None = None  # where that was raised


class Subject(Protocol):
    """A program in some language, which can be edited and run."""

    sources: dict[str, str]  # the text of each of its own files that has been run so far

    def run(self, edits: Sequence[Edit], case: Case, seconds: float) -> Output: ...

    def reached(self, edits: Sequence[Edit], case: Case, seconds: float) -> Counter[Place]:
        """Run it, and count how often it reaches each statement of the text as it is."""

    def possible_edits(self) -> list[Edit]:
        """Return the edits to try. The runs so far may have shown which of them make sense."""


class Result:
    def __init__(self, case: Case, got: dict[int, int | None], output: Output, has_ended_well: bool) -> None:
        self.case, self.got, self.output, self.has_ended_well = case, got, output, has_ended_well
        grades = [_grade(answer, case.right[part - 1]) for part, answer in got.items()]
        self.grade = fmean(grades or [0]) * (1 if has_ended_well else 0.5)  # from 0, with no answer, to 1
        self.is_right = self.grade == 1

    def error(self, part: int) -> int | None:
        """Return how much too high an answer is, or None if there is no answer."""
        got = self.got.get(part)
        return None if got is None else got - self.case.right[part - 1]

    def with_right(self, part: int) -> Result:
        return Result(
            self.case, {**self.got, part: self.case.right[part - 1]}, self.output, self.has_ended_well
        )


def _grade(got: int | None, right: int) -> float:
    if got is None:
        return 0
    return 1 if got == right else 0.05 + 0.45 * closeness(got, right) ** 2


@lru_cache(maxsize=2000)
def _read(
    printed: Printed, right: tuple[int, int], selectors: tuple[tuple[int, Selector], ...]
) -> dict[int, int | None]:
    """Return the answers in an output. Most edits leave the output as it was, so this is cached."""
    numbers = answers.read(printed, right, dict(selectors))
    if not any(numbers.values()):
        # A program may word its answers differently when they are the ones that it expects.
        certain = answers.certain_answers(printed, right) or {}
        numbers = {part: certain.get(part) for part in numbers}
    return {part: number.value if number else None for part, number in numbers.items()}


class Judge:
    """Reads the answers in an edited copy's output, with the same code as the tester reads them."""

    def __init__(self, job: Job) -> None:
        self.job, self.selectors = job, job.selectors
        self._other_reading: Selectors = {}

    @property
    def is_sure(self) -> bool:
        """Whether no edit can bring another answer to light, as one can if a slip has hidden a part."""
        return len(self.selectors) == (1 if self.job.asked_part else 2)

    def learn_from(self, outputs: Mapping[Case, Output]) -> None:
        """A lone answer with no label may have been so wrong that the tester took it for the other part's."""
        if self.is_sure or not self.selectors:
            return
        ((part, selector),) = self.selectors.items()
        self._other_reading = {} if selector.label.part else {3 - part: selector}
        if all(self.result(case, output).is_right for case, output in outputs.items()):
            self._other_reading = {}

    def result(self, case: Case, output: Output, selectors: Selectors | None = None) -> Result:
        chosen = selectors or self.selectors
        if not chosen:
            chosen = answers.choose([Sample(numbers_in(output.printed), case.right)], self.job.asked_part)
        got = _read(output.printed, case.right, tuple(chosen.items()))
        is_excused = self.job.is_cut_short and output.ending is not Ending.CRASHED
        is_complete = bool(got) and None not in got.values()
        result = Result(case, got, output, is_complete and (output.ending is Ending.ENDED or is_excused))
        if self._other_reading and not (selectors or self.is_sure or result.is_right):
            return max(
                result, self.result(case, output, self._other_reading), key=lambda result: result.grade
            )
        return result

    def again(self, result: Result) -> Result:
        return self.result(result.case, result.output)

    def selectors_in(self, outputs: Sequence[Output]) -> Selectors:
        """Return where the answers are in a mended program's outputs on the probes, or {} if unsure."""
        probes = self.job.probes
        samples = [Sample(numbers_in(output.printed), case.right) for output, case in zip(outputs, probes)]
        selectors = answers.choose(samples, self.job.asked_part)
        if len(selectors) == 2:
            self.selectors = selectors
        if len(selectors) != 1 or self.job.asked_part:
            return selectors
        # An edit may end a crash in one part by spoiling that part, and leave something else in its place.
        ((part, selector),) = selectors.items()
        if self.selectors and part not in {*self.selectors, *self._other_reading}:
            return {}
        printed, answer = outputs[0].printed, selector.find(samples[0].numbers)
        if not answer or answers.line_without_answer(printed, answer, 3 - part):
            return {}
        after = "\n".join(plain(printed.out).split("\n")[answer.row :])[answer.column :]
        return selectors if self.selectors or ONLY_WORDS.fullmatch(after) else {}
