"""The course of `gridlight test`, from its options to a report and an exit status."""

import io
import json
import os
import signal
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NoReturn

from app.kind import Show
from app.mirrors.tester.finding import Finding
from app.mirrors.tester.probe import check_reading
from app.mirrors.tester.runs import CannotTestError, LineEnds, ProgramRuns, Request, RunVerdict
from app.mirrors.tester.search import diagnose
from app.mirrors.tester.terminal import inputs, report
from app.mirrors.tester.terminal.confinement import confined
from app.mirrors.tester.terminal.inputs import Input, Inputs
from app.mirrors.tester.terminal.mender import Mender, main_file
from app.mirrors.tester.terminal.program import Program
from app.mirrors.tester.wording import Obstacle, UntestableError
from app.settings import Settings
from app.text import listed

NO_FAULT, FAULT, CANNOT_TEST = range(3)
STOP_SIGNALS = [
    number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
]
MOST_INPUTS_TRIED = 12
NOT_READING = (Obstacle.ELSEWHERE, Obstacle.NO_REPLY, Obstacle.FAILS)
ONLY_PYTHON = "Fixes are for Python, and this command names no Python file."
ONLY_A_COPY = " The test grids replaced only a copy of it."


class _Stopped(BaseException):
    """A signal has stopped the test. The argument is the signal's number."""


def run(options: Namespace, settings: Settings, show: Show) -> int:
    progress, restored = report.Progress(), list[str]()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every encoding has arrows.
    prose = sys.stderr if options.json or options.diff else sys.stdout
    in_colour, say = prose.isatty() and not os.environ.get("NO_COLOR"), partial(print, file=prose, flush=True)
    try:
        with _stopping_cleanly(), _prepared(options, settings, progress) as program:
            with _guarding_inputs(program, settings, restored):
                finding, own, notes = _test(program, options, settings)
            progress.end()
            if restored:
                notes, restored = [note.removesuffix(ONLY_A_COPY) for note in notes] + restored, []
            say(report.as_text(finding, own.name, notes, in_colour, options.json))
            fault, runs = finding.fault, program.runs
            if fault and finding.has_failing_grid and not options.open:
                say(f"Add --open to watch this grid in your browser, paused at {fault.start}.")
            with _guarding_inputs(program, settings, restored):
                mended = _mend(program, finding, options, progress)
    except CannotTestError as error:
        progress.end(str(error), *restored)
        return CANNOT_TEST
    except _Stopped as stop:
        progress.end("Stopped.", *restored)
        return 128 + int(stop.args[0])
    progress.end(*restored)
    if mended:
        is_printed_below = (options.json or options.diff) and mended.fix
        say(f"\n{report.on_fix(mended, in_colour, with_diff=not is_printed_below)}")
    if options.json:
        print(json.dumps(report.as_json(finding, runs, notes + restored, mended)), flush=True)
    elif options.diff and mended and not mended.only_part:
        sys.stdout.buffer.write(mended.diff)
        sys.stdout.flush()
    if not fault:
        return CANNOT_TEST if finding.doubt else NO_FAULT
    if options.open:
        said = f"This grid is open at {{}}, paused at {fault.start}. Press Ctrl-C when you are done."
        show(fault.grid.text, f"?start={fault.start}&step=1", lambda link: say(said.format(link)))
    return FAULT


def _mend(
    program: Program, finding: Finding, options: Namespace, progress: report.Progress
) -> report.Mended | None:
    """Look for a fix to a Python program. Ctrl-C ends only this search, and keeps what it has proved."""
    if not (options.fix_seconds and finding.has_failing_grid):
        return None
    if not (main := main_file(program.words)):
        return report.Mended(ONLY_PYTHON) if options.diff else None
    mender, was_stopped = Mender(program, finding, main, progress), False
    try:
        with _stopping_cleanly():
            mender.search(options.fix_seconds)
    except _Stopped as stop:
        if stop.args[0] != signal.SIGINT:
            raise
        was_stopped = True
    return mender.outcome(was_stopped)


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """Turn the first signal into an exception, so that unwinding kills the program and removes the copy."""

    def stop(number: int, _frame: object) -> NoReturn:
        for other in STOP_SIGNALS:
            signal.signal(other, signal.SIG_IGN)
        raise _Stopped(number)

    before = {number: signal.signal(number, stop) for number in STOP_SIGNALS}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def _prepared(options: Namespace, settings: Settings, progress: report.Progress) -> Iterator[Program]:
    """Yield the program in its copy."""
    words = options.words[1:] if options.words[:1] == ["--"] else options.words
    if not words:
        raise CannotTestError("Give the command that runs your program: gridlight test -- python day16.py")
    with (
        tempfile.TemporaryDirectory(prefix="gridlight-", ignore_cleanup_errors=True) as root,
        nullcontext() if options.trust else confined(Path(root)) as confinement,
    ):
        progress.begin("Copying this folder")
        yield Program(
            words, inputs.find_inputs(words, options.input, settings), Path(root), progress, confinement
        )


def _guarding_inputs(
    program: Program, settings: Settings, restored: list[str]
) -> AbstractContextManager[None]:
    """An unconfined program may change the user's grids. `restored` gets a sentence for each."""
    return (
        nullcontext()
        if program.is_confined
        else inputs.restoring(program.words, program.inputs, settings, restored)
    )


def _test(program: Program, options: Namespace, settings: Settings) -> tuple[Finding, Input, list[str]]:
    """Return the finding, the file that the program reads, and the notes that end the report."""
    (first, *_), examples = program.inputs
    runs, unread = _runs_of(program, first, options), None
    outside = inputs.grid_at_absolute_path(program.words, settings)
    try:
        own = _input_read(program, runs, has_read_grid=check_reading(runs, outside.grid if outside else None))
        if own in examples:
            unread = next((file for file in program.inputs.real if file.grid), None)
            program.inputs = Inputs([own], [file for file in examples if file != own])
        if own != first:
            runs = _runs_of(program, own, options)
            check_reading(runs)
        notes, doubt = [], ""
        if unread:
            notes = [f"It never read {unread.name}, so {own.name} was taken for your input.{ONLY_A_COPY}"]
            doubt = (
                f"Your program reads only {own.name}, and never answered {unread.name}. "
                f"Have it read that, or add --input {own.name}."
            )
        elif own.grid:
            notes = [f"Your input is {own.name}.{ONLY_A_COPY}"]
        else:
            if own.trouble:
                notes = [f"{own.name} was not tried, because it is not a grid. {own.trouble}"]
            is_damaged = bool(own.trouble) and _needs(program, runs, own)
            own = inputs.cached_by_aocd(settings) or own
            if is_damaged:
                doubt = f"Your program reads {own.name}, which is not a grid."
        runs.own = own.grid
        finding = diagnose(runs, options.part)
    except UntestableError as error:
        if error.cause not in NOT_READING:
            raise
        raise CannotTestError(_on_not_reading(error, program, settings)) from error
    notes += _on_options(finding, options)
    if doubt and not (finding.fault or finding.doubt):
        finding = replace(finding, verdict=RunVerdict.UNKNOWN, doubt=doubt)
    return finding, own, notes


def _runs_of(program: Program, own: Input, options: Namespace) -> ProgramRuns:
    return ProgramRuns(program, own.grid, LineEnds.of(own.data) if own.grid else None, options.seconds)


def _input_read(program: Program, runs: ProgramRuns, has_read_grid: bool) -> Input:
    """Return the first file that the program needs. An example counts only if no test grid had any effect."""
    real, examples = program.inputs
    files = [file for file in real if file.grid] if has_read_grid else real + examples
    if len(files) > 1 or (has_read_grid and files and real[-1].trouble):
        return next((file for file in files[:MOST_INPUTS_TRIED] if _needs(program, runs, file)), real[0])
    return real[0]


def _needs(program: Program, runs: ProgramRuns, file: Input) -> bool:
    """Return whether the first run goes differently without the file."""
    first = next(iter(runs.outcomes.values()))
    seconds = min(first.run.seconds + runs.start_up, first.run.seconds * 2 + 1)
    request = Request(first.grid, seconds, runs.ends, runs.spares_asserts)
    return program.run_once(request, without=file).gist != first.run.gist


def _on_not_reading(error: UntestableError, program: Program, settings: Settings) -> str:
    if reason := inputs.why_input_is_fixed(program.words, settings):
        return f"{error.account}\n{reason}"
    names = listed([file.name for file in program.inputs.real[:MOST_INPUTS_TRIED]])
    return (
        f"{error.account}\n{error.advice}\n"
        f"The grid was in {names} in a copy of this folder, and on standard input.\n"
        "- If it opens another file, name that with --input FILE, or pass {} as its path.\n"
        "- If it compiles the grid in, give a command that builds it too, such as `cargo run`."
    )


def _on_options(finding: Finding, options: Namespace) -> Iterator[str]:
    fault, own = finding.fault, finding.own
    if finding.doubt and finding.has_own and (own is None or own.run.status is None):
        yield f"For more time, add --seconds {5 * options.seconds}."
    if fault and fault.verdict is RunVerdict.WRONG and fault.part == 2 and not fault.got(2):
        yield "If part 2 is not written yet, add --part 1."
