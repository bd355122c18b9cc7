"""From the command line's options to a report and an exit status."""

import io
import json
import os
import signal
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from app.mirrors.grid import Grid
from app.mirrors.parse import parse
from app.mirrors.testing import USUAL_INPUT, report
from app.mirrors.testing.bench import Bench
from app.mirrors.testing.errors import CannotTestError
from app.mirrors.testing.meeting import meet
from app.mirrors.testing.program import Program
from app.mirrors.testing.progress import Progress
from app.mirrors.testing.search import Search
from app.reading.decode import decode
from app.reading.notes import Notes
from app.reading.unwrap import unwrap
from app.settings import Settings
from app.text import PuzzleError

NO_FAULT, FAULT, CANNOT_TEST = range(3)
STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class _Stopped(BaseException):
    """Its argument is the signal."""


def run(options: Namespace, settings: Settings) -> int:
    progress = Progress()
    try:
        with _stopping_cleanly():
            return _test(options, settings, progress)
    except CannotTestError as error:
        message, status = str(error), CANNOT_TEST
    except _Stopped as stop:
        message, status = "Stopped.", 128 + stop.args[0]
    progress.clear()
    print(message, file=sys.stderr)
    return status


def _test(options: Namespace, settings: Settings, progress: Progress) -> int:
    words = options.words[options.words[:1] == ["--"] :]
    if not words:
        raise CannotTestError("Give the command that runs your program: gridlight test -- python day16.py")
    name = options.input or USUAL_INPUT
    data = _contents(name, settings) if options.input or Path(name).is_file() else b""
    own, notes = _own_grid(name, data, settings)
    with tempfile.TemporaryDirectory(prefix="gridlight-", ignore_cleanup_errors=True) as root:
        progress.begin("Copying this folder")
        bench = Bench(Program(words, name, data if own else b"", Path(root)), own, progress)
        bench.notes += notes
        meet(bench, options.part)
        finding = Search(bench).find()
    progress.clear()
    if options.json:
        print(*report.remarks(finding, bench), sep="\n", file=sys.stderr)
        print(json.dumps(report.as_json(finding, bench)))
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # not every encoding has arrows
        print(report.as_text(finding, bench, sys.stdout.isatty() and not os.environ.get("NO_COLOR")))
    return FAULT if finding.fault else NO_FAULT


def _contents(name: str, settings: Settings) -> bytes:
    try:
        with Path(name).open("rb") as file:
            return file.read(settings.max_request_bytes)
    except OSError as error:
        raise CannotTestError(f"Cannot read {name}: {error.strerror}.") from error


def _own_grid(name: str, data: bytes, settings: Settings) -> tuple[Grid | None, list[str]]:
    if not data.strip():
        return None, []
    notes = Notes()
    try:
        return parse(unwrap(decode(data, notes), notes, settings), notes, settings), []
    except PuzzleError as error:
        return None, [f"{name} was not tried, because it is not a grid. {error}"]


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """A signal unwinds the stack, which kills the program and removes the copy. A second one must wait."""

    def stop(number: int, _frame: object) -> NoReturn:
        for each in STOP_SIGNALS:
            signal.signal(each, signal.SIG_IGN)
        raise _Stopped(number)

    before = {number: signal.signal(number, stop) for number in STOP_SIGNALS}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
