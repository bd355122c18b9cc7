"""Whether a run crashed only because nobody was at a keyboard, as proved by running it at a terminal."""

import os
import re
import sys
from collections.abc import Callable

from app.mirrors.tester.runs import Request, Run

SMALL_GRID, QUICK_SECONDS = 30 * 30, 2  # A program that takes only a large grid is tried if it is quick.
PATIENCE_SECONDS = 0.5
PART_NUMBERS = {"1", "2"}
VARYING = re.compile(r"""'.*'|".*"|\(.*\)|0x\w+|[^A-Za-z]""")


class Keyboard:
    def __init__(self, run_at_terminal: Callable[[Request], Run]) -> None:
        self._run_at_terminal = run_at_terminal
        self._wants_key: dict[tuple[int, tuple[str, ...]], bool] = {}  # by kind of error

    def explain(self, run: Run, request: Request) -> Run:
        """With `wants_key` set. Each kind of error costs one more run."""
        if sys.platform == "win32" or not request.grid or not run.status or run.refused or not _numbers(run):
            return run
        kind = run.status, tuple(VARYING.sub("", line) for line in run.error if run.err)
        is_cheap = request.grid.tiles.size <= SMALL_GRID or run.seconds < QUICK_SECONDS
        if kind not in self._wants_key and is_cheap and _has_terminals():
            self._wants_key[kind] = self._survives(run, request)
        return run._replace(wants_key=self._wants_key.get(kind, False))

    def _survives(self, crash: Run, request: Request) -> bool:
        # Before this time, it may only be sleeping on its way to the same crash.
        past_crash = 1.5 * crash.seconds + PATIENCE_SECONDS

        def is_waiting(run: Run) -> bool:
            return run.is_idle and run.seconds > past_crash and has_answered(run)

        def has_answered(run: Run) -> bool:
            """At a terminal it may do something else altogether, such as print its usage."""
            return bool(_numbers(run) & (_numbers(crash) - PART_NUMBERS or _numbers(crash)))

        run = self._run_at_terminal(request._replace(seconds=2 * past_crash + 2, is_enough=is_waiting))
        return is_waiting(run) or (run.status == 0 and has_answered(run))


def _numbers(run: Run) -> set[str]:
    return set(re.findall(r"\d+", run.out))


def _has_terminals() -> bool:
    try:
        for end in os.openpty():
            os.close(end)
    except OSError:
        return False
    return True
