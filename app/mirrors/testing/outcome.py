"""A run, judged."""

import re
import signal
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from app.mirrors.grid import PART_ONE, Grid
from app.mirrors.mistakes.naming import Answers, Observation
from app.mirrors.scan import Scan
from app.mirrors.testing.output import Number, plain
from app.mirrors.testing.process import Run
from app.mirrors.testing.slots import Slots, read

ERROR_LINE = re.compile(r"error|exception|panic|fault|assert|fatal|abort|overflow|died|not found", re.I)
ERROR_LINES = 5
ERROR_WIDTH = 160


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    CRASHES = "crashes"
    HANGS = "hangs"
    UNKNOWN = "unknown"  # it was stopped before its fair time, or its answer was lost in a flood


@dataclass(frozen=True, eq=False)
class Outcome:
    scanned: Scan
    run: Run
    slots: Slots
    had_fair_time: bool

    @property
    def grid(self) -> Grid:
        return self.scanned.grid

    @property
    def right(self) -> tuple[int, int]:
        return self.scanned.by_start[PART_ONE], self.scanned.part2

    @cached_property
    def numbers(self) -> dict[int, Number | None]:
        return read(self.slots, self.run, self.right) if self.run.status is not None else {}

    def got(self, part: int) -> int | None:
        number = self.numbers.get(part)
        return number.value if number else None

    @property
    def answers(self) -> Answers:
        return self.got(1), self.got(2)

    @property
    def observation(self) -> Observation:
        return Observation(self.grid, self.answers)

    @property
    def wrong_parts(self) -> list[int]:
        return [part for part in self.slots if self.got(part) != self.right[part - 1]]

    @cached_property
    def verdict(self) -> Verdict:
        run = self.run
        if run.status is None:
            return Verdict.HANGS if self.had_fair_time or run.ate_memory else Verdict.UNKNOWN
        # C's `void main` ends with any status, and nothing is amiss.
        is_complete = all(self.numbers.values()) and bool(self.slots or run.out)
        if run.status < 0 or (run.status and (ERROR_LINE.search(run.err) or not is_complete)):
            return Verdict.CRASHES
        if not all(self.numbers.values()):
            if run.is_cut:
                return Verdict.UNKNOWN
            return Verdict.CRASHES if ERROR_LINE.search(run.err) else Verdict.WRONG
        return Verdict.WRONG if self.wrong_parts else Verdict.RIGHT

    @property
    def is_fault(self) -> bool:
        return self.verdict not in (Verdict.RIGHT, Verdict.UNKNOWN)

    @property
    def has_answered(self) -> bool:
        return self.verdict in (Verdict.RIGHT, Verdict.WRONG) and all(self.numbers.values())

    @cached_property
    def error(self) -> list[str]:
        """The few lines that say what went wrong, and where."""
        lines = [line.rstrip() for line in plain(self.run.err or self.run.out).split("\n") if line.strip()]
        telling = [at for at, line in enumerate(lines) if ERROR_LINE.search(line)]
        if not telling or any(line.startswith("Traceback") for line in lines):
            lines = lines[-ERROR_LINES + 1 :]
        else:
            # Other languages put the message above the stack, and Node.js puts the place above that.
            at = telling[0]
            place = lines[at - 3 : at] if at >= 3 and lines[at - 1].strip(" ^") == "" else []
            lines = [*place, *lines[at:]][:ERROR_LINES]
        return [line[:ERROR_WIDTH] for line in lines]

    @property
    def ending(self) -> str:
        status = self.run.status or 0
        return signal.strsignal(-status) or f"signal {-status}" if status < 0 else f"exit status {status}"

    def fails_like(self, other: "Outcome") -> bool:
        """So that shrinking does not slip from one bug to another."""
        if self.verdict is not other.verdict:
            return False
        if self.verdict is Verdict.WRONG:
            return other.wrong_parts[0] in self.wrong_parts and self.has_answered == other.has_answered
        return self.verdict is not Verdict.CRASHES or self._gist == other._gist

    @property
    def _gist(self) -> tuple[int | None, list[str]]:
        telling = [line for line in self.error if ERROR_LINE.search(line)]
        return self.run.status, [re.sub(r"""-?\d+|'.*'|".*"|\(.*\)""", "", line) for line in telling[-1:]]
