"""Runs of a program on grids: fair time for each, a minute for all, and none twice.

Time is the sum of what the runs took, so the same runs always lead to the same next one.
"""

import re
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, Protocol

from app.mirrors.diagnosis.grids import Size, scanned
from app.mirrors.diagnosis.output.answers import Selectors, read
from app.mirrors.diagnosis.output.numbers import Number, Printed, plain
from app.mirrors.grid import PART_ONE, Grid, Start
from app.mirrors.mistakes.oracle import Answers
from app.mirrors.scan import Scan

SECONDS = 60.0
LEAST_SECONDS, LONG_SECONDS = 0.5, 10
TIMES_USUAL = 4
SECONDS_PER_TILE = 100e-6  # for each tile that each start lights: a hundred times what plain Python takes
GROWTH = 1.7  # the power of those tiles that time grows by, if the visited set is a list
RECENT_RUNS = 5
SMALL_WORK = 5_000
ERROR_LINE = re.compile(r"error|exception|panic|fault|assert|fatal|abort|overflow|died|not found", re.I)
ERROR_LINES, ERROR_WIDTH = 5, 160


class CannotTestError(Exception):
    """The message is written for the user, and says how to mend it."""


class OutOfTimeError(Exception):
    pass


class Run(NamedTuple):
    out: str
    err: str
    status: int | None  # None if it had to be stopped; negative for a signal
    seconds: float
    is_cut: bool = False  # the middle of its output was dropped
    ate_memory: bool = False
    is_idle: bool = False  # it was stopped while it waited, and not while it worked
    is_too_deep: bool = False  # for the runner's stack, which is no fault of the program's
    key: str = ""  # by which the runner knows it
    refused: tuple[str, ...] = ()  # what it was kept from doing, such as "write to /home/me/log.txt"
    wants_key: bool = False  # it failed only because nobody was at a keyboard

    @property
    def printed(self) -> Printed:
        return Printed(self.out, self.err)

    @property
    def gist(self) -> tuple[int | None, str]:
        """Without timings and addresses, so that two runs on one grid have the same."""
        text = "" if self.status is None else self.out + self.err
        return self.status, re.sub(r"\d++(?:[.,:]\d++| ?[nuµμm]?s\b)|0x\w++", "", text)

    @property
    def error(self) -> list[str]:
        """The few lines that say what went wrong, and where."""
        lines = [line.rstrip() for line in plain(self.err or self.out).split("\n") if line.strip()]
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
        status = self.status or 0
        return signal.strsignal(-status) or f"signal {-status}" if status < 0 else f"exit status {status}"


class Request(NamedTuple):
    grid: Grid | None  # with None, the program gets no input at all
    seconds: float
    is_stripped: bool = False  # of its last newline, whatever their own file has
    is_enough: Callable[[Run], bool] | None = None  # the runner may stop a run of which this holds


class Runner(Protocol):
    def run(self, request: Request) -> Run: ...

    def begin(self, stage: str) -> None:
        """The search has gone on to something else."""

    def pause(self) -> None:
        """The search is between two pieces of its own work, where it may be interrupted."""


class RunVerdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    CRASHES = "crashes"
    HANGS = "hangs"
    UNKNOWN = "unknown"  # it was stopped before its fair time, or its answer was lost in a flood


@dataclass(frozen=True, eq=False)
class RunOutcome:
    """A run, judged."""

    scanned: Scan
    run: Run
    selectors: Selectors
    had_fair_time: bool = True
    lingers: bool = False  # the program never ends cleanly, so only its answers count

    @property
    def grid(self) -> Grid:
        return self.scanned.grid

    @property
    def right(self) -> tuple[int, int]:
        return self.scanned.by_start[PART_ONE], self.scanned.part2

    @cached_property
    def work(self) -> int:
        return sum(self.scanned.counts)

    @cached_property
    def numbers(self) -> dict[int, Number | None]:
        if self.run.status is None and not self.lingers:
            return {}
        return (
            read(self.run.printed, self.right, self.grid.tiles.size, self.selectors) if self.selectors else {}
        )

    def got(self, part: int) -> int | None:
        number = self.numbers.get(part)
        return number.value if number else None

    @property
    def answers(self) -> Answers:
        return self.got(1), self.got(2)

    @property
    def wrong_parts(self) -> list[int]:
        return [part for part in self.selectors if self.got(part) != self.right[part - 1]]

    @property
    def part(self) -> int:
        """The first that it did not get right."""
        return (self.wrong_parts or list(self.selectors) or [1])[0]

    @property
    def start(self) -> Start:
        return PART_ONE if self.part == 1 else self.scanned.best[0]

    @cached_property
    def verdict(self) -> RunVerdict:
        run, has_all = self.run, all(self.numbers.values())
        if run.is_too_deep:
            return RunVerdict.UNKNOWN
        if not (self.lingers and has_all):
            if run.status is None:
                return RunVerdict.HANGS if self.had_fair_time or run.ate_memory else RunVerdict.UNKNOWN
            # C's `void main` ends with any status, and nothing is amiss.
            is_complete = has_all and bool(self.selectors or run.out)
            if run.status < 0 or (run.status and (ERROR_LINE.search(run.err) or not is_complete)):
                return RunVerdict.CRASHES
        if not has_all and run.is_cut:
            return RunVerdict.UNKNOWN
        if not has_all and ERROR_LINE.search(run.err):
            return RunVerdict.CRASHES
        return RunVerdict.WRONG if self.wrong_parts else RunVerdict.RIGHT

    @property
    def is_fault(self) -> bool:
        return self.verdict not in (RunVerdict.RIGHT, RunVerdict.UNKNOWN)

    @cached_property
    def has_answered(self) -> bool:
        return self.verdict in (RunVerdict.RIGHT, RunVerdict.WRONG) and all(self.numbers.values())

    def fails_like(self, other: "RunOutcome") -> bool:
        """So that shrinking does not slip from one bug to another."""
        if self.verdict is not other.verdict:
            return False
        if self.verdict is RunVerdict.WRONG:
            return other.part in self.wrong_parts and self.has_answered == other.has_answered
        return self.verdict is not RunVerdict.CRASHES or self._error_kind == other._error_kind

    @property
    def _error_kind(self) -> tuple[int | None, list[str]]:
        telling = [line for line in self.run.error if ERROR_LINE.search(line)]
        return self.run.status, [re.sub(r"""-?\d+|'.*'|".*"|\(.*\)""", "", line) for line in telling[-1:]]


class ProgramRuns:
    """All that is known of one program so far."""

    def __init__(self, runner: Runner, own: Grid | None, least_seconds: float = 0) -> None:
        """Each run counts as taking at least `least_seconds`."""
        self.runner, self.own, self._least_seconds = runner, own, least_seconds
        self.outcomes: dict[Grid, RunOutcome] = {}
        self.selectors: Selectors = {}
        self.size: Size | None = None  # the only one that the program takes
        self.lingers = False
        self.is_paced = False  # fair time follows from how its time has grown, and not from a rule of thumb
        self.seconds_left = SECONDS
        self._kept_back = 0.0  # from this stage, for later ones
        self._durations: list[float] = []
        self._confirmed: set[Grid] = set()

    @property
    def is_late(self) -> bool:
        return self.seconds_left <= self._kept_back

    @property
    def answered(self) -> list[RunOutcome]:
        return [each for each in self.outcomes.values() if each.has_answered]

    @contextmanager
    def stage(self, name: str, share: float = 1) -> Iterator[None]:
        """Ends quietly when its share of the time that is left has gone."""
        self.runner.begin(name)
        self._kept_back = (1 - share) * max(self.seconds_left, 0)
        with suppress(OutOfTimeError):
            yield
        self._kept_back = 0

    def use(self, selectors: Selectors, lingers: bool = False) -> None:
        self.selectors, self.lingers = selectors, lingers
        self.outcomes = {
            grid: replace(each, selectors=selectors, lingers=lingers) for grid, each in self.outcomes.items()
        }

    def run(self, request: Request) -> Run:
        """Not judged, and not remembered."""
        run = self.runner.run(request)
        self.seconds_left -= max(run.seconds, self._least_seconds)
        return run

    def attempt(
        self, grid: Grid, seconds: float | None = None, is_enough: Callable[[Run], bool] | None = None
    ) -> RunOutcome:
        """Run it anew, even if time is up."""
        outcome = RunOutcome(scanned(grid), Run("", "", None, 0), self.selectors, lingers=self.lingers)
        fair = self.fair_seconds(outcome)
        allowed = seconds or min(fair, max(self.seconds_left - self._kept_back, self.start_up))
        if self.lingers:
            is_enough = lambda run: replace(outcome, run=run).has_answered  # noqa: E731
        run = self.run(Request(grid, allowed, is_enough=is_enough))
        self.outcomes[grid] = judged = replace(outcome, run=run, had_fair_time=allowed >= fair)
        if (
            run.status is not None or judged.has_answered
        ) and outcome.work < SMALL_WORK + 4 * grid.tiles.size:
            self._durations.append(run.seconds)
        return judged

    def judge(self, grid: Grid) -> RunOutcome:
        if grid not in self.outcomes and self.is_late:
            raise OutOfTimeError
        return self.outcomes.get(grid) or self.attempt(grid)

    def confirmed(self, outcome: RunOutcome) -> RunOutcome:
        """A hang gets a second, longer try, since the program may be slow or the machine busy."""
        is_sure = (
            outcome.run.ate_memory or outcome.run.seconds >= LONG_SECONDS or outcome.grid in self._confirmed
        )
        if outcome.verdict is not RunVerdict.HANGS or is_sure or not self._durations:
            return outcome
        self._confirmed.add(outcome.grid)
        again = self.attempt(outcome.grid, min(TIMES_USUAL * outcome.run.seconds, 1.5 * LONG_SECONDS))
        if again.run.status is not None:
            self._durations.append(again.run.seconds)
        return again

    @property
    def start_up(self) -> float:
        """The first run may have built the program, so it counts only while there is no other."""
        recent = (self._durations[1:] or self._durations)[-RECENT_RUNS:]
        return LEAST_SECONDS + TIMES_USUAL * max(recent, default=SECONDS / 30)

    def fair_seconds(self, outcome: RunOutcome) -> float:
        likely = []
        for each in self.answered if self.is_paced else ():
            larger = max(1, outcome.work / each.work, outcome.grid.tiles.size / each.grid.tiles.size)
            likely.append(TIMES_USUAL * each.run.seconds * larger**GROWTH)
        return self.start_up + min(likely, default=SECONDS_PER_TILE * outcome.work)
