"""From the command line's options to a report and an exit status."""

import io
import json
import os
import signal
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from app.kind import Show
from app.mirrors.tester.finding import Finding
from app.mirrors.tester.probe import check_reading
from app.mirrors.tester.runs import CannotTestError, LineEnds, ProgramRuns, Request, RunVerdict
from app.mirrors.tester.search import diagnose
from app.mirrors.tester.terminal import report
from app.mirrors.tester.terminal.confinement import confined
from app.mirrors.tester.terminal.inputs import (
    Input,
    Inputs,
    cached_by_aocd,
    find_inputs,
    fixed_input,
    grid_at_absolute_path,
)
from app.mirrors.tester.terminal.originals import restoring
from app.mirrors.tester.terminal.program import Program
from app.mirrors.tester.terminal.progress import Progress
from app.mirrors.tester.wording import Cause, UntestableError
from app.settings import Settings
from app.text import listed

NO_FAULT, FAULT, CANNOT_TEST = range(3)
STOP_SIGNALS = [
    getattr(signal, it) for it in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, it)
]
MOST_INPUTS_TRIED = 12
NOT_READING = (Cause.ELSEWHERE, Cause.NO_REPLY, Cause.FAILS)
ONLY_A_COPY = " The test grids replaced only a copy of it."


class _Stopped(BaseException):
    """Its argument is the signal."""


def run(options: Namespace, settings: Settings, show: Show) -> int:
    progress, restored = Progress(), list[str]()
    try:
        with _stopping_cleanly(), _prepared(options, settings, progress, restored) as (words, program):
            finding, own = _test(words, program, options, settings)
    except (CannotTestError, _Stopped) as error:
        progress.clear()
        print("Stopped." if isinstance(error, _Stopped) else error, *restored, sep="\n", file=sys.stderr)
        return 128 + int(error.args[0]) if isinstance(error, _Stopped) else CANNOT_TEST
    progress.clear()
    if restored:
        program.notes = [note.removesuffix(ONLY_A_COPY) for note in program.notes] + restored
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every encoding has arrows
    prose = sys.stderr if options.json else sys.stdout
    in_colour = prose.isatty() and not os.environ.get("NO_COLOR")
    print(report.as_text(finding, own.name, program.notes, in_colour, options.json), file=prose, flush=True)
    if options.json:
        print(json.dumps(report.as_json(finding, program.runs, program.notes)), flush=True)
    if (fault := finding.fault) and options.open:
        said = f"This grid is open at {{}}, paused at {fault.start}. Press Ctrl-C when you are done."
        query = f"?start={fault.start}&step=1"
        show(fault.grid.text, query, lambda link: print(said.format(link), file=prose, flush=True))
    elif fault and fault is not finding.broken_assert:
        print(f"Add --open to watch this grid in your browser, paused at {fault.start}.", file=prose)
    return FAULT if fault else CANNOT_TEST if finding.doubt else NO_FAULT


@contextmanager
def _prepared(
    options: Namespace, settings: Settings, progress: Progress, restored: list[str]
) -> Iterator[tuple[list[str], Program]]:
    """The program in its copy. If it is not confined, `restored` ends with the files that it changed."""
    words = options.words[options.words[:1] == ["--"] :]
    if not words:
        raise CannotTestError("Give the command that runs your program: gridlight test -- python day16.py")
    with ExitStack() as stack:
        root = stack.enter_context(
            tempfile.TemporaryDirectory(prefix="gridlight-", ignore_cleanup_errors=True)
        )
        confinement = stack.enter_context(confined(Path(root), options.trust))
        progress.begin("Copying this folder")
        inputs = find_inputs(words, options.input, settings)
        if not confinement:
            stack.enter_context(restoring(words, inputs, settings, restored))
        yield words, Program(words, inputs, Path(root), progress, confinement)


def _test(
    words: list[str], program: Program, options: Namespace, settings: Settings
) -> tuple[Finding, Input]:
    runs = _runs_of(program, first := program.inputs.real[0], options)
    outside = grid_at_absolute_path(words, settings)
    try:
        own = _input_read(program, runs, has_read_grid=check_reading(runs, outside.grid if outside else None))
        unread = [each for each in program.inputs.real if each.grid and own in program.inputs.examples]
        if own in program.inputs.examples:
            program.inputs = Inputs([own], [each for each in program.inputs.examples if each != own])
        if own != first:
            check_reading(runs := _runs_of(program, own, options))
        program.notes += _on_input(own, unread)
        is_damaged = bool(own.trouble) and _needs(program, runs, own)
        own = own if own.grid else cached_by_aocd(settings) or own
        runs.own = own.grid
        finding = diagnose(runs, options.part)
        program.notes += _on_options(finding, options)
        if not (finding.fault or finding.doubt) and (unread or is_damaged):
            finding = replace(finding, verdict=RunVerdict.UNKNOWN, doubt=_on_unanswered(own, unread))
        return finding, own
    except UntestableError as error:
        if error.cause not in NOT_READING:
            raise
        names = listed([each.name for each in program.inputs.real][:MOST_INPUTS_TRIED])
        ways = [
            f"The grid was in {names} in a copy of this folder, and on standard input.",
            "- If it opens another file, name that with --input FILE, or pass {} as its path.",
            "- If it compiles the grid in, give a command that builds it too, such as `cargo run`.",
        ]
        fixed = fixed_input(words, settings)
        raise CannotTestError(
            "\n".join([error.account, *([fixed] if fixed else [error.advice, *ways])])
        ) from error


def _runs_of(program: Program, own: Input, options: Namespace) -> ProgramRuns:
    return ProgramRuns(program, own.grid, LineEnds.of(own.data) if own.grid else None, options.seconds)


def _input_read(program: Program, runs: ProgramRuns, has_read_grid: bool) -> Input:
    """The first file that it cannot do without. An example counts only if no other grid had any effect."""
    real, examples = program.inputs
    files = [each for each in real if each.grid] if has_read_grid else real + examples
    if len(files) > 1 or (has_read_grid and files and real[-1].trouble):
        return next((each for each in files[:MOST_INPUTS_TRIED] if _needs(program, runs, each)), real[0])
    return real[0]


def _needs(program: Program, runs: ProgramRuns, file: Input) -> bool:
    first = next(iter(runs.outcomes.values()))
    seconds = min(first.run.seconds + runs.start_up, first.run.seconds * 2 + 1)
    request = Request(first.grid, seconds, runs.ends, runs.spares_asserts)
    return program.run_once(request, without=file).gist != first.run.gist


def _on_options(finding: Finding, options: Namespace) -> Iterator[str]:
    fault, own = finding.fault, finding.own
    if finding.doubt and finding.has_own and (own is None or own.run.status is None):
        yield f"For more time, add --seconds {5 * options.seconds}."
    if fault and fault.verdict is RunVerdict.WRONG and fault.part == 2 and not fault.got(2):
        yield "If part 2 is not written yet, add --part 1."


def _on_unanswered(own: Input, unread: list[Input]) -> str:
    if not unread:
        return f"Your program reads {own.name}, which is not a grid."
    return (
        f"Your program reads only {own.name}, and never answered {unread[0].name}. "
        f"Have it read that, or add --input {own.name}."
    )


def _on_input(own: Input, unread: list[Input]) -> list[str]:
    if unread:
        return [f"It never read {unread[0].name}, so {own.name} was taken for your input.{ONLY_A_COPY}"]
    if own.trouble:
        return [f"{own.name} was not tried, because it is not a grid. {own.trouble}"]
    if own.grid:
        return [f"Your input is {own.name}.{ONLY_A_COPY}"]
    return []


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
