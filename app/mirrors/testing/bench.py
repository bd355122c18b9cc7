"""Running the program on one grid after another: fair time for each, a minute for all, and none twice."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from app.mirrors.grid import Grid
from app.mirrors.scan import Scan, scan
from app.mirrors.testing.errors import OutOfTimeError
from app.mirrors.testing.grids import Size
from app.mirrors.testing.outcome import Outcome, Verdict
from app.mirrors.testing.process import Run
from app.mirrors.testing.program import Program
from app.mirrors.testing.progress import Progress
from app.mirrors.testing.slots import Slots

SECONDS = 60.0
LEAST_SECONDS, LONG_SECONDS = 0.5, 10
TIMES_USUAL = 4
SECONDS_PER_TILE = 100e-6  # for each tile that each start lights: a hundred times what plain Python takes
PATIENCE = 4  # times the fair time, before a hang is believed
RECENT_RUNS = 5
SMALL_WORK = 5_000


class Bench:
    def __init__(self, program: Program, own: Grid | None, progress: Progress) -> None:
        self.program, self.own, self.progress = program, own, progress
        self.outcomes: dict[Grid, Outcome] = {}
        self.slots: Slots = {}
        self.size: Size | None = None  # the only one that the program takes
        self.notes: list[str] = []
        self.runs = 0
        self._durations: list[float] = []
        self._confirmed: set[Grid] = set()
        self.start_clock()

    def start_clock(self) -> None:
        self._began = time.monotonic()
        self._deadline = self._began + SECONDS

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    @property
    def is_late(self) -> bool:
        return self.seconds_left <= 0

    def check_time(self) -> None:
        if self.is_late:
            raise OutOfTimeError

    @contextmanager
    def stage(self, name: str, share: float = 1) -> Iterator[None]:
        """Ends quietly when its share of the time that is left has gone."""
        self.progress.begin(name)
        whole, self._deadline = self._deadline, time.monotonic() + share * self.seconds_left
        try:
            with suppress(OutOfTimeError):
                yield
        finally:
            self._deadline = whole

    def use(self, slots: Slots) -> None:
        self.slots = slots
        self.outcomes = {grid: replace(each, slots=slots) for grid, each in self.outcomes.items()}

    def run(self, grid: Grid | None, seconds: float | None = None) -> Run:
        """Not judged, and not remembered."""
        self.runs += 1
        size = f", {grid.rows}×{grid.columns}" if grid else ""
        self.progress.show(f"run {self.runs}{size}, {time.monotonic() - self._began:.0f} s")
        return self.program.run(grid, seconds or self._start_up)

    def attempt(self, grid: Grid, seconds: float | None = None) -> Outcome:
        """Run it anew, even if time is up."""
        scanned = scan(grid)
        fair = self._fair_seconds(scanned)
        allowed = seconds or min(fair, max(self.seconds_left, self._start_up))
        run = self.run(grid, allowed)
        if run.status is not None and sum(scanned.counts) < SMALL_WORK + 4 * grid.tiles.size:
            self._durations.append(run.seconds)
        self.outcomes[grid] = Outcome(scanned, run, self.slots, allowed >= fair)
        return self.outcomes[grid]

    def judge(self, grid: Grid) -> Outcome:
        if grid in self.outcomes:
            return self.outcomes[grid]
        self.check_time()
        return self.attempt(grid)

    def confirmed(self, outcome: Outcome) -> Outcome:
        """A hang gets a second, longer try, since the program may be slow or the machine busy."""
        is_sure = (
            outcome.run.ate_memory or outcome.run.seconds >= LONG_SECONDS or outcome.grid in self._confirmed
        )
        if outcome.verdict is not Verdict.HANGS or is_sure or not self._durations:
            return outcome
        self._confirmed.add(outcome.grid)
        again = self.attempt(outcome.grid, min(PATIENCE * outcome.run.seconds, 1.5 * LONG_SECONDS))
        if again.run.status is not None:
            self._durations.append(again.run.seconds)
        return again

    def works_without_last_newline(self, grid: Grid) -> bool:
        if not self.program.ends_last_line:
            return False
        self.program.ends_last_line = False
        try:
            return self.run(grid).status == 0
        finally:
            self.program.ends_last_line = True

    @property
    def _start_up(self) -> float:
        """The first run may have built the program, so it counts only while there is no other."""
        recent = (self._durations[1:] or self._durations)[-RECENT_RUNS:]
        return LEAST_SECONDS + TIMES_USUAL * max(recent, default=SECONDS / 30)

    def _fair_seconds(self, scanned: Scan) -> float:
        return self._start_up + SECONDS_PER_TILE * sum(scanned.counts)
