"""The search for a program that runs somewhere else: the runs so far to the next ones, or to a finding.

Each round, the search begins again and is answered from the records. At the first run that they lack, it is
told that nothing is known and goes on for a moment, which shows what else it is likely to ask for. Only the
records that it asks for count, so the finding is the same as if it had run the program itself.
"""

import hashlib
import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from app.mirrors.grid import Grid
from app.mirrors.tester.finding import Finding
from app.mirrors.tester.probe import check_reading
from app.mirrors.tester.runs import CannotTestError, ProgramRuns, Request, Run
from app.mirrors.tester.search import diagnose

BATCH = 16
GUESSING_SECONDS, ROUND_SECONDS = 0.06, 2.5
MOST_TILES_GUESSED = 20 * 20
LEAST_SECONDS_A_RUN = 0.1  # Each run is charged at least this, which bounds the number of records.
NOTHING_KNOWN = Run("", "", 0, 0, is_cut=True)


class Wanted(NamedTuple):
    key: str  # under which its record is to come back
    text: str | None  # With None, the program gets no input at all.
    seconds: float
    without_asserts: bool


@dataclass(frozen=True)
class Unfinished:
    """The runs to make next. If there are none, the round ran out of time, and its work has been cached."""

    stage: str
    wanted: list[Wanted]


class _EndOfRound(BaseException):
    pass


class _Records:
    """A runner that answers from records, and lists the runs that they lack."""

    def __init__(self, records: Mapping[str, Run]) -> None:
        self.stage, self.wanted = "", list[Wanted]()
        self._records, self._asked = records, Counter[str]()
        self._deadline = time.monotonic() + ROUND_SECONDS

    def begin(self, stage: str) -> None:
        if self.wanted:
            raise _EndOfRound
        self.stage = stage

    def pause(self) -> None:
        if time.monotonic() > self._deadline:
            raise _EndOfRound

    def run(self, request: Request) -> Run:
        self.pause()
        grid = request.grid
        text = request.ends.written(grid) if grid else None
        name = hashlib.sha256(f"{text}{request.without_asserts}".encode()).hexdigest()[:12]
        self._asked[name] += 1
        key = f"{name}-{self._asked[name]}"
        if key in self._records:
            return self._records[key]._replace(key=key)
        if not self.wanted:
            self._deadline = time.monotonic() + GUESSING_SECONDS
        elif len(self.wanted) == BATCH or (grid and grid.tiles.size > MOST_TILES_GUESSED):
            raise _EndOfRound
        self.wanted.append(Wanted(key, text, request.seconds, request.without_asserts))
        return NOTHING_KNOWN


def resume(records: Mapping[str, Run], own: Grid | None, suspect: Grid | None) -> Finding | Unfinished:
    """Take the search as far as the records allow. `suspect` is a grid to try first."""
    runner = _Records(records)
    runs = ProgramRuns(runner, own)
    runs.least_seconds = LEAST_SECONDS_A_RUN
    try:
        check_reading(runs)
        finding = diagnose(runs, suspect=suspect)
        if not runner.wanted:
            return finding
    except _EndOfRound:
        pass
    except CannotTestError:
        if not runner.wanted:
            raise
    return Unfinished(runner.stage, runner.wanted)
