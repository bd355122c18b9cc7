"""Running a program on grids, and judging each run. Each run gets a fair time, and all share a minute.

No clock is read. The time used is the sum of what the runs took, so the same runs lead to the same next one.
"""

import codecs
import math
import re
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Protocol, Self

from propcache.api import cached_property

from app.mirrors.check.answers import Selectors, certain_answers, read
from app.mirrors.check.numbers import Number, Printed, plain
from app.mirrors.grid import PART_ONE, Grid, Start
from app.mirrors.scan import Scan
from app.mirrors.tester.grids import Size, scanned

SECONDS = 60.0
BRIEF_SECONDS, LEAST_SECONDS, CONFIRMING_SECONDS, LONG_SECONDS = 0.05, 0.5, 3, 10
TIMES_USUAL = 4
SECONDS_PER_TILE = 100e-6  # for each tile that each start energizes: a hundred times what plain Python takes
GROWTH = 1.7  # Time grows as this power of those tiles, if the program's visited set is a list.
RECENT_RUNS = 5
SMALL_WORK = 5_000
ERROR_LINE = re.compile(r"error|exception|panic|fault|assert|fatal|abort|overflow|died|not found", re.I)
STACK_TRACE = re.compile(r"(?m)^Traceback \(most recent|^[ \t]++at .{0,300}:\d|panicked at")
REFUSAL = re.compile(r"(?i)permi|denied|EACCES|EPERM|resol|addrinfo|network|connect|fetch|URLError|curl|wget")
ERROR_LINES, ERROR_WIDTH = 5, 160


class CannotTestError(Exception):
    """The message is written for the user, and says how to mend it."""


class OutOfTimeError(Exception):
    """A stage of the search has used its share of the time."""


class Run(NamedTuple):
    out: str
    err: str
    status: int | None  # None if it had to be stopped; negative for a signal
    seconds: float
    is_cut: bool = False  # The middle of its output was dropped.
    ate_memory: bool = False
    is_idle: bool = False  # It was stopped while it waited, and not while it worked.
    is_too_deep: bool = False  # It overflowed the runner's stack, which is no fault of the program's.
    key: str = ""  # the runner's name for it
    refused: tuple[str, ...] = ()  # what it was kept from doing, such as "write to /home/me/log.txt"
    wants_key: bool = False  # It failed only because nobody was at a keyboard.

    @property
    def printed(self) -> Printed:
        return Printed(self.out, self.err)

    @property
    def gist(self) -> tuple[int | None, str]:
        """The status and output without timings and addresses, so that two runs on one grid are equal."""
        text = "" if self.status is None else self.out + self.err
        return self.status, re.sub(r"\d++(?:[.,:]\d++| ?[nuµμm]?s\b)|0x\w++", "", text)

    @property
    def error(self) -> list[str]:
        """The few lines that say what went wrong, and where."""
        lines = [line.rstrip() for line in plain(self.err or self.out).split("\n") if line.strip()]
        telling = [at for at, line in enumerate(lines) if ERROR_LINE.search(line)]
        if not telling or any(line.startswith("Traceback") for line in lines):
            lines = lines[1 - ERROR_LINES :]
        else:
            # Other languages put the message above the stack, and Node.js puts the place above that.
            at = telling[0]
            place = lines[at - 3 : at] if at >= 3 and lines[at - 1].strip(" ^") == "" else []
            lines = [*place, *lines[at:]][:ERROR_LINES]
        return [line[:ERROR_WIDTH] for line in lines]

    @property
    def error_kind(self) -> tuple[int | None, list[str]]:
        """The status and message without its values, so that one bug looks the same on every grid."""
        telling = [line for line in self.error if ERROR_LINE.search(line)]
        return self.status, [re.sub(r"""-?\d+|'.*'|".*"|\(.*\)""", "", line) for line in telling[-1:]]

    @property
    def has_failed(self) -> bool:
        # C's `void main` ends with whatever status was left over, so a status above 1 needs an error too.
        status = self.status or 0
        return status < 0 or status == 1 or bool(status and ERROR_LINE.search(self.err))

    @property
    def fails_assertion(self) -> bool:
        return self.has_failed and any("assertion" in line.lower() for line in self.error)

    @property
    def fails_by_refusal(self) -> bool:
        """Whether a refusal ended the run, as opposed to a later error of the program's own."""
        is_own_error = ERROR_LINE.search(self.err) and not REFUSAL.search("\n".join(self.error))
        return bool(self.refused and self.status and not is_own_error)

    @property
    def ending(self) -> str:
        status = self.status or 0
        if status < 0:
            return signal.strsignal(-status) or f"signal {-status}"
        return f"exit status {status}"


NOT_RUN = Run("", "", None, 0)
Enough = Callable[[Run], bool]  # Given a run so far, it says whether the runner may stop it.


class LineEnds(NamedTuple):
    """How a grid is written as a file."""

    newline: str = "\n"
    at_end: int = 1  # newlines after the last row
    mark: str = ""  # a byte-order mark, before the first row

    @classmethod
    def of(cls, data: bytes) -> Self:
        at_end = data[len(data.rstrip()) :].count(b"\n") if data else 1
        mark = "\ufeff" if data.startswith(codecs.BOM_UTF8) else ""
        return cls("\r\n" if b"\r\n" in data else "\n", at_end, mark)

    def written(self, grid: Grid) -> str:
        return self.mark + self.newline.join(grid.text.split()) + self.newline * self.at_end


class Request(NamedTuple):
    grid: Grid | None  # With None, the program gets no input at all.
    seconds: float
    ends: LineEnds = LineEnds()
    without_asserts: bool = False  # in a language that can switch them off
    is_enough: Enough | None = None


class Runner(Protocol):
    def run(self, request: Request) -> Run: ...

    def begin(self, stage: str) -> None:
        """Take note that the search has begun a new stage."""

    def pause(self) -> None:
        """Interrupt the search by raising, if need be. This is called between pieces of its own work."""


class RunVerdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    CRASHES = "crashes"
    HANGS = "hangs"
    UNKNOWN = "unknown"  # It was stopped before its fair time, or its answer was lost in a flood.


@dataclass(frozen=True, eq=False)
class RunOutcome:
    """A run, judged against the right answers."""

    scanned: Scan
    run: Run
    selectors: Selectors
    had_fair_time: bool = True
    lingers: bool = False  # The program waits or draws after its answers, so it is stopped then.
    spares_asserts: bool = False  # Its asserts are about the user's own input, and this is another grid.

    @property
    def grid(self) -> Grid:
        return self.scanned.grid

    @cached_property
    def right(self) -> tuple[int, int]:
        return self.scanned.by_start[PART_ONE], self.scanned.part2

    @cached_property
    def work(self) -> int:
        """The tiles energized by all the starts together, which a plain program's time follows."""
        return sum(self.scanned.counts)

    @cached_property
    def numbers(self) -> dict[int, Number | None]:
        """The number that the program printed for each part that is judged."""
        if not self.selectors or (self.run.status is None and not self.lingers):
            return {}
        found = read(self.run.printed, self.right, self.selectors)
        if any(found.values()):
            return found
        # A program may word its answers differently when they are the ones that it expects.
        certain = certain_answers(self.run.printed, self.right) or {}
        lone = certain.get(None)
        return {
            part: lone if lone and lone.value == self.right[part - 1] else certain.get(part) for part in found
        }

    def got(self, part: int) -> int | None:
        number = self.numbers.get(part)
        return number.value if number else None

    @property
    def answers(self) -> tuple[int | None, int | None]:
        return self.got(1), self.got(2)

    @property
    def wrong_parts(self) -> list[int]:
        return [part for part in self.selectors if self.got(part) != self.right[part - 1]]

    @property
    def part(self) -> int:
        """The part to show: the first wrong one, or else the first that is judged."""
        return min(self.wrong_parts or self.selectors, default=1)

    @property
    def start(self) -> Start:
        return PART_ONE if self.part == 1 else self.scanned.best[0]

    @property
    def is_cut_short(self) -> bool:
        """Whether the run failed because of how it is tested, and would not have in its owner's hands."""
        run = self.run
        return run.wants_key or run.fails_by_refusal or (self.spares_asserts and run.fails_assertion)

    @cached_property
    def verdict(self) -> RunVerdict:
        """A run is right only if it printed each right answer, and then did not fail by its own doing."""
        run, has_all = self.run, all(self.numbers.values())
        is_complete = has_all and bool(self.selectors or run.out)
        if run.is_too_deep or (run.fails_by_refusal and not is_complete):
            return RunVerdict.UNKNOWN
        if run.status is None and not (self.lingers and has_all):
            return RunVerdict.HANGS if self.had_fair_time or run.ate_memory else RunVerdict.UNKNOWN
        if not (is_complete and self.is_cut_short):
            # A program may catch its own error, print it, and end as if all were well.
            has_caught = len(self.selectors) == 1 and STACK_TRACE.search(run.err) and not run.refused
            if run.has_failed or has_caught or (run.status and not is_complete):
                return RunVerdict.CRASHES
        if not has_all and run.is_cut:
            return RunVerdict.UNKNOWN
        if not has_all and ERROR_LINE.search(run.err):
            return RunVerdict.CRASHES
        return RunVerdict.WRONG if self.wrong_parts else RunVerdict.RIGHT

    @property
    def is_fault(self) -> bool:
        return self.verdict not in (RunVerdict.RIGHT, RunVerdict.UNKNOWN)

    @property
    def has_ended_well(self) -> bool:
        return self.verdict in (RunVerdict.RIGHT, RunVerdict.WRONG)

    @cached_property
    def has_answered(self) -> bool:
        return bool(self.numbers) and all(self.numbers.values()) and self.has_ended_well

    def fails_like(self, other: "RunOutcome") -> bool:
        """Whether both seem to show one bug. This keeps shrinking from slipping to another."""
        if self.verdict is not other.verdict:
            return False
        if self.verdict is RunVerdict.WRONG:
            return other.part in self.wrong_parts and self.has_answered == other.has_answered
        return self.verdict is not RunVerdict.CRASHES or self.run.error_kind == other.run.error_kind


class ProgramRuns:
    """One program's outcomes so far, what they have shown of how to run it, and the time that is left."""

    def __init__(
        self, runner: Runner, own: Grid | None, own_ends: LineEnds | None = None, seconds: float = SECONDS
    ) -> None:
        """`own` is the user's grid, and `own_ends` are the line ends of its file, if those are known."""
        self.runner, self.own, self.own_ends = runner, own, own_ends
        self.outcomes: dict[Grid, RunOutcome] = {}
        self.refused: dict[str, None] = {}  # all that the program was kept from doing, in order

        self.ends = own_ends or LineEnds()
        self.selectors: Selectors = {}
        self.asked_part: int | None = None
        self.size: Size | None = None  # the only size that the program takes
        self.least_side = 1  # On a smaller grid, the program fails because of the size alone.
        self.lingers = False
        self.spares_asserts = False  # An assert fails on the test grids, and may check the user's own answer.

        self.seconds = self.seconds_left = seconds
        self.least_seconds = 0.0  # Each run is charged at least this.
        self.is_paced = False  # Time limits follow the program's own times, and not a rule of thumb.
        self._kept_back = 0.0  # the seconds that this stage must leave for later ones
        self._durations: list[float] = []  # of the runs on small grids
        self._confirmed: set[Grid] = set()

    def afresh(self, ends: LineEnds) -> "ProgramRuns":
        """Begin again with other line ends, since nothing learnt with the old ones can be relied on."""
        runs = ProgramRuns(self.runner, self.own, self.own_ends, self.seconds)
        runs.ends, runs.asked_part, runs.least_seconds = ends, self.asked_part, self.least_seconds
        runs.seconds_left = max(self.seconds_left, self.seconds / 2)
        return runs

    def use(self, selectors: Selectors, lingers: bool = False) -> None:
        """Read the answers with these selectors, in the runs so far and in those to come."""
        self.selectors, self.lingers = selectors, lingers
        for grid, outcome in self.outcomes.items():
            self.outcomes[grid] = replace(outcome, selectors=selectors, lingers=lingers)

    @property
    def answered(self) -> list[RunOutcome]:
        return [outcome for outcome in self.outcomes.values() if outcome.has_answered]

    @property
    def faults(self) -> list[RunOutcome]:
        return [outcome for outcome in self.outcomes.values() if outcome.is_fault]

    @property
    def on_own(self) -> RunOutcome | None:
        return self.outcomes.get(self.own) if self.own else None

    # Running. Each of these four calls the next.

    def judge(self, grid: Grid) -> RunOutcome:
        """Return the grid's outcome. Run it only if it is new, and end the stage if there is no time."""
        if grid not in self.outcomes and self.is_late:
            raise OutOfTimeError
        return self.outcomes.get(grid) or self.attempt(grid)

    def attempt(
        self, grid: Grid, seconds: float | None = None, is_enough: Enough | None = None
    ) -> RunOutcome:
        """Run the grid even if time is up, and keep the outcome. The user's own grid gets their asserts."""
        self.outcomes[grid] = outcome = self.aside(grid, seconds, is_enough, with_asserts=grid == self.own)
        has_ended = outcome.run.status is not None or outcome.has_answered
        if has_ended and outcome.work < SMALL_WORK + 4 * grid.tiles.size:
            self._durations.append(outcome.run.seconds)
        return outcome

    def aside(
        self,
        grid: Grid,
        seconds: float | None = None,
        is_enough: Enough | None = None,
        ends: LineEnds | None = None,
        with_asserts: bool = False,
    ) -> RunOutcome:
        """Run the grid even if time is up, and return the outcome without keeping it."""
        spares = self.spares_asserts and not with_asserts
        # A failed assert is passed over only if the user's own input can show that it holds there.
        outcome = RunOutcome(
            scanned(grid), NOT_RUN, self.selectors, True, self.lingers, spares and self.own is not None
        )

        def has_answered(run: Run) -> bool:
            return replace(outcome, run=run).has_answered

        fair = self.fair_seconds(outcome)
        allowed = seconds or min(fair, max(self.seconds_left - self._kept_back, self.start_up))
        is_enough = has_answered if self.lingers else is_enough
        run = self.run(Request(grid, allowed, ends or self.ends, spares, is_enough))
        return replace(outcome, run=run, had_fair_time=allowed >= fair)

    def run(self, request: Request) -> Run:
        """Make a run and charge its time, without judging it."""
        run = self.runner.run(request)
        self.seconds_left -= max(run.seconds, self.least_seconds)
        self.refused |= dict.fromkeys(run.refused)
        return run

    # Time: the search's budget, and the limit on one run.

    @contextmanager
    def stage(self, name: str, share: float = 1, most_seconds: float = math.inf) -> Iterator[None]:
        """Give a block a share of the time that is left, and leave the block quietly when that has gone."""
        self.runner.begin(name)
        self._kept_back = max((1 - share) * self.seconds_left, self.seconds_left - most_seconds, 0)
        with suppress(OutOfTimeError):
            yield
        self._kept_back = 0

    @property
    def is_late(self) -> bool:
        return self.seconds_left <= self._kept_back

    @property
    def start_up(self) -> float:
        """The seconds allowed for a run that has almost no work to do."""
        # The first run may have built the program, so it counts only while there is no other.
        recent = (self._durations[1:] or self._durations)[-RECENT_RUNS:]
        return LEAST_SECONDS + TIMES_USUAL * max(recent, default=SECONDS / 30)

    def fair_seconds(self, outcome: RunOutcome) -> float:
        """Return the seconds after which a run on this outcome's grid is taken to hang."""
        likely = []
        if self.is_paced:
            for known in self.answered:
                larger = max(1, outcome.work / known.work, outcome.grid.tiles.size / known.grid.tiles.size)
                likely.append(TIMES_USUAL * known.run.seconds * larger**GROWTH)
        return self.start_up + min(likely, default=SECONDS_PER_TILE * outcome.work)

    def seems_stuck(self, grid: Grid) -> bool:
        """Run the grid for little more than the program usually takes. This is a hint, and is not kept."""
        fair = self.fair_seconds(RunOutcome(scanned(grid), NOT_RUN, {}))
        outcome = self.aside(grid, fair - LEAST_SECONDS + BRIEF_SECONDS)
        return outcome.run.status is None and not outcome.has_answered

    def needs_confirming(self, outcome: RunOutcome) -> bool:
        run = outcome.run
        is_sure = run.ate_memory or run.seconds >= LONG_SECONDS or outcome.grid in self._confirmed
        return outcome.verdict is RunVerdict.HANGS and bool(self._durations) and not is_sure

    def confirmed(self, outcome: RunOutcome) -> RunOutcome:
        """Give a hang a second, longer try, since the program may be slow or the machine busy."""
        return self.at_length(outcome.grid, outcome) if self.needs_confirming(outcome) else outcome

    def at_length(self, grid: Grid, suspect: RunOutcome) -> RunOutcome:
        """Run the grid for far longer than a run that seemed to hang. If it ends, later runs get longer."""
        self._confirmed.add(grid)
        seconds = max(TIMES_USUAL * suspect.run.seconds, CONFIRMING_SECONDS)
        outcome = self.attempt(grid, min(seconds, 1.5 * LONG_SECONDS))
        if outcome.run.status is not None:
            self._durations.append(outcome.run.seconds)
        return outcome
