"""Running edited copies of a Python program inside this interpreter, since a process for each is too slow.

Each run gets new modules for the program's own files. Libraries stay imported, and are never edited.
"""

from __future__ import annotations

import builtins
import gc
import io
import json
import math
import os
import signal
import sys
import time
import traceback
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, Protocol

from app.mirrors.check.numbers import Printed
from app.mirrors.tester.mend.bench import Bench
from app.mirrors.tester.mend.edit import Edit, Place, applied, original_line
from app.mirrors.tester.mend.python.edits import MAKERS
from app.mirrors.tester.mend.python.scopes import Module
from app.mirrors.tester.mend.python.source import first_lines
from app.mirrors.tester.mend.search import mend
from app.mirrors.tester.mend.trial import Case, Ending, Job, Output

KEPT_BYTES = 20_000  # of each end of each stream
VALUES_KEPT = 4  # of each variable
USUAL_DEPTH, DEPTH_PER_TILE = 1000, 16
TIDYING_SECONDS = 0.1  # A copy that catches its interruption has this long before the next.
BUILTINS = vars(builtins)
set_recursion_limit = sys.setrecursionlimit

# Given the name and the text of one of the program's own files, this returns the code to run for it.
Compiler = Callable[[str, str], CodeType]


class System(Protocol):
    """What differs between a terminal and a browser."""

    def prepare(self, text: str) -> None:
        """Forget the last run, and put this grid wherever the program may read it."""

    def execute(self, compiler: Compiler) -> None:
        """Run the main file as Python would."""

    def interrupt_after(self, seconds: float) -> None:
        """Send this interpreter SIGINT after so long, and from then on, until this is called again."""


def mend_in(system: System, orders: Mapping[str, Any], tell: Callable[[str], None]) -> None:
    """Do the host's job, and tell it each message as a line of JSON."""
    # The program may have a module of its own that is called `app`.
    for name in [name for name in sys.modules if name.partition(".")[0] == "app"]:
        del sys.modules[name]
    encode, job = json.JSONEncoder().encode, Job.from_json(orders["job"])
    mend(Bench(Copies(system), job, lambda message: tell(encode(message)), orders["earlier"]))


class _Stopped(BaseException):
    pass


class _Capture(io.BytesIO):
    """Holds what one stream is sent. A logger keeps the stream that it first met, so one serves every run."""

    def __init__(self) -> None:
        super().__init__()
        self.stream = io.TextIOWrapper(self, "utf-8", "replace", "\n")

    def close(self) -> None:
        """Stay open, even if the program closes its stream."""

    def take(self) -> str:
        with suppress(ValueError):  # The program has detached the stream.
            self.stream.flush()
        data = self.getvalue()
        self.seek(0)
        self.truncate()
        if len(data) > 2 * KEPT_BYTES:
            data = data[:KEPT_BYTES] + b"\n" + data[-KEPT_BYTES:]
        return data.decode(errors="replace")


class Copies:
    def __init__(self, system: System) -> None:
        self.sources: dict[str, str] = {}
        self._system, self._out, self._err = system, _Capture(), _Capture()
        self._is_running = False
        self._values: dict[str, dict[tuple[str, str], list[object]]] = defaultdict(lambda: defaultdict(list))
        self._entered: set[tuple[str, str]] = set()  # the file and name of each function that has run
        self._reached: dict[str, set[int]] = defaultdict(set)
        self._edits: list[Edit] = []  # They are made anew when a run enters another function.
        signal.signal(signal.SIGINT, self._stop)
        warnings.simplefilter("ignore")

    def possible_edits(self) -> list[Edit]:
        if not self._edits:
            found: dict[object, Edit] = {}
            for file, text in self.sources.items():
                module = Module(file, text, self._reached[file], self._values[file])
                for maker in MAKERS:
                    # A maker looks at the program's own objects, which may raise anything.
                    with suppress(Exception):
                        for edit in maker(module):
                            known = found.setdefault((file, edit.splices), edit)
                            found[file, edit.splices] = min(known, edit, key=lambda edit: edit.cost)
            self._edits = list(found.values())
            # The collector would otherwise go through all the edits, again and again, during timed runs.
            gc.collect()
            gc.freeze()
        return self._edits

    def reached(self, edits: Sequence[Edit], case: Case, seconds: float) -> Counter[Place]:
        events = Counter[tuple[str, int, str]]()

        def trace(frame: FrameType, event: str, _: object) -> Any:
            key = frame.f_code.co_filename, frame.f_lineno, event
            if key[0] not in self.sources:
                return None
            if key not in events:
                self._look_at(frame)
            events[key] += 1
            return trace

        self.run(edits, case, seconds, trace)
        reached = Counter[Place]()
        for (file, line, event), count in events.items():
            if event == "line" and line:
                place = self._statement_at(file, line, edits)
                reached[place] += count
                self._reached[file].add(place.line)
        return reached

    def _look_at(self, frame: FrameType) -> None:
        """Note that a function has run, and what its variables hold."""
        code = frame.f_code
        if (function := (code.co_filename, code.co_name)) not in self._entered:
            self._entered.add(function)
            self._edits = []
        scope = code.co_name
        if scope.startswith("<") and scope != "<module>" and frame.f_back:
            scope = frame.f_back.f_code.co_name  # A comprehension's variables count as its function's.
        for name, value in list(frame.f_locals.items()):
            known = self._values[code.co_filename][scope, name]
            if len(known) < VALUES_KEPT and type(value) not in map(type, known):
                known.append(value)

    def _statement_at(self, file: str, line: int, edits: Sequence[Edit]) -> Place:
        """Given a line of an edited file, return its statement in the file as it is."""
        line = original_line(file, self.sources[file], edits, line)
        return Place(file, _first_lines(self.sources[file]).get(line, line))

    def run(self, edits: Sequence[Edit], case: Case, seconds: float, trace: Any = None) -> Output:
        changed = applied(self.sources, edits)

        def compiler(file: str, text: str) -> CodeType:
            return _compiled(file, changed.get(file, self.sources.setdefault(file, text)), case.with_asserts)

        # A copy that recurses without end must reach the limit before it overflows the interpreter's stack.
        deepest = USUAL_DEPTH + DEPTH_PER_TILE * len(case.text)
        sys.setrecursionlimit = lambda limit: set_recursion_limit(min(limit, deepest))
        self._system.prepare(case.text)
        names, folder = BUILTINS.copy(), Path.cwd()
        before = sys.path[:], sys.argv[:], sys.stdout, sys.stderr
        sys.stdout, sys.stderr = self._out.stream, self._err.stream
        ending, error, place, began = Ending.ENDED, "", None, time.perf_counter()
        try:
            try:
                for file in changed:
                    compiler(file, "")  # This is cached, and must not count against the run's time.
                began, self._is_running = time.perf_counter(), True
                self._system.interrupt_after(seconds)
                sys.settrace(trace)
                self._system.execute(compiler)
            finally:
                self._is_running = False
                sys.settrace(None)
                BUILTINS.update(names)
        except BaseException as failure:
            ending, error, place = _ending(failure), type(failure).__name__, self._place_of(failure, edits)
        took = time.perf_counter() - began
        self._system.interrupt_after(math.inf)
        sys.path[:], sys.argv, sys.stdout, sys.stderr = before
        os.chdir(folder)
        set_recursion_limit(USUAL_DEPTH)
        if "fileinput" in sys.modules:
            sys.modules["fileinput"].close()
        return Output(Printed(self._out.take(), self._err.take()), ending, took, error, place)

    def _stop(self, _: int, frame: FrameType | None) -> None:
        """Interrupt a run, but not in the middle of importing a library, which would be left broken."""
        while self._is_running and frame:
            code = frame.f_code
            is_library = code.co_name == "<module>" and code.co_filename not in self.sources
            if is_library or code is Copies.run.__code__:
                self._system.interrupt_after(TIDYING_SECONDS)
                if is_library:
                    return
                raise _Stopped
            frame = frame.f_back

    def _place_of(self, failure: BaseException, edits: Sequence[Edit]) -> Place | None:
        """Return the statement of the program's own at which it crashed."""
        places = [
            (frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(failure.__traceback__)
        ]
        own = [(file, line) for file, line in places if file in self.sources]
        return self._statement_at(*own[-1], edits) if own and _ending(failure) is Ending.CRASHED else None


def _ending(failure: BaseException) -> Ending:
    # After an EOFError the program was waiting for a key, and it is judged by what it had printed.
    if isinstance(failure, EOFError) or (isinstance(failure, SystemExit) and not failure.code):
        return Ending.ENDED
    if isinstance(failure, _Stopped):
        return Ending.STOPPED
    return Ending.REFUSED if isinstance(failure, OSError) else Ending.CRASHED


@lru_cache(maxsize=32)
def _compiled(file: str, text: str, with_asserts: bool) -> CodeType:
    return compile(text, file, "exec", dont_inherit=True, optimize=0 if with_asserts else 1)


_first_lines = lru_cache(maxsize=None)(first_lines)
