"""The first runs, which learn how to test a program, or why it cannot be tested."""

import re
from dataclasses import replace
from itertools import islice

from app.mirrors.diagnosis.grids import (
    EXAMPLE_SIZE,
    PROBE_SIZE,
    REAL_SIZE,
    Size,
    corners,
    empty,
    lively,
    probes,
    scanned,
    size_of,
)
from app.mirrors.diagnosis.output import answers
from app.mirrors.diagnosis.output.answers import EXAMPLE_ANSWERS, Sample
from app.mirrors.diagnosis.output.numbers import Printed, numbers_in
from app.mirrors.diagnosis.runs import (
    LONG_SECONDS,
    SECONDS,
    ProgramRuns,
    Request,
    Run,
    RunOutcome,
    RunVerdict,
)
from app.mirrors.diagnosis.wording import Cause, UntestableError
from app.mirrors.grid import Grid

PROBES = 4
BUILD_SECONDS = 5  # a first run that takes longer does not count against the minute
LINGER_SECONDS, FAILING_SECONDS = 1.5, 3
WAITS_FOR_A_PERSON = re.compile(
    r"(?i)EOFError|NoSuchElement|termios|/dev/tty|ioctl|curses|console input|display"
)
ASKS = re.compile(r"(?i)\A[^\d\n]{0,200}(?:\?|\b(?:enter|choose|select|which|file|path)\b[^\n]*[:>])")
QUOTES_A_ROW = re.compile(r"""(?i)(?:no such file|invalid literal|input string).*['"][./\\|-]{8,}['"]""")
LACKS_A_MODULE = re.compile(
    r"(?i)No module named|Cannot find (?:module|package)|cannot load such file|Can't locate"
)


def check_reading(runs: ProgramRuns, outside: Grid | None = None) -> bool:
    """No blame without evidence: within three runs, what it does must be seen to depend on its input.

    True if it depends on the grid, and False if only on there being an input at all. `outside` is a grid that
    its source names, and that no test grid can replace: its answers in the first run save two more.
    """
    runs.runner.begin("Starting your program")
    one, other = islice(probes(PROBE_SIZE), 2)
    first = _attempt(runs, one, SECONDS / 2)
    if first.run.seconds > BUILD_SECONDS:
        runs.seconds_left = SECONDS
    if outside and _has_solved_only(first, outside):
        raise UntestableError(Cause.ELSEWHERE, first.run)
    if _has_spoken(first):
        second = _attempt(runs, other).run
    elif first.run.status is None:
        second = runs.attempt(empty(PROBE_SIZE), LONG_SECONDS).run
    else:
        # It may need a real input's size, or choke on the last newline.
        second = runs.run(Request(empty(_full_size(runs)), SECONDS / 2, is_stripped=True))
    if first.is_fault and not _has_spoken(first) and _asks(first.run):
        raise UntestableError(Cause.PROMPT, first.run)
    if _said(first.run) != _said(second):
        return True
    # A program that reads its input soon fails without it.
    without = runs.run(Request(None, FAILING_SECONDS))
    if without.gist == first.run.gist or (without.status is None and second.seconds > FAILING_SECONDS):
        raise UntestableError(_cause(first.run), first.run)
    return False


def find_answers(runs: ProgramRuns, part: int | None) -> None:
    """Leaves the runs with the selectors of the answers, and with the program's size if it has one."""
    if not any(each.run.status is not None or _has_spoken(each) for each in runs.outcomes.values()):
        return
    full = _full_size(runs)
    for size in dict.fromkeys([PROBE_SIZE, full, *([] if runs.own else [EXAMPLE_SIZE])]):
        samples = _sample(runs, size, part)
        if answers.varies(runs.selectors, samples):
            runs.size = None if size == PROBE_SIZE else size
            break
    else:
        _explain(runs, part)
        return
    if not runs.size and _fails_only_when_small(runs, full):
        _sample(runs, full, part)
        runs.size = full
    if runs.size:
        runs.outcomes = {grid: each for grid, each in runs.outcomes.items() if size_of(grid) == runs.size}


def _full_size(runs: ProgramRuns) -> Size:
    return size_of(runs.own) if runs.own else REAL_SIZE


def _has_solved_only(outcome: RunOutcome, other: Grid) -> bool:
    """It printed the other grid's answers, which this one could not give, and neither of its own."""
    printed = set(map(int, re.findall(r"\b\d{1,7}\b", outcome.run.out)))
    right, tiles = replace(outcome, scanned=scanned(other)).right, outcome.grid.tiles.size
    return max(right) > tiles and printed >= set(right) and not printed & set(outcome.right) - set(right)


def _said(run: Run) -> tuple[int | None, str]:
    """What a program printed before it began to wait counts too."""
    return run._replace(status=0).gist if run.is_idle else run.gist


def _attempt(runs: ProgramRuns, grid: Grid, seconds: float | None = None) -> RunOutcome:
    """Before its answers' places are known, a program that seems to have given them is not waited for."""
    outcome = RunOutcome(scanned(grid), Run("", "", None, 0), {})
    return runs.attempt(
        grid, seconds, lambda run: run.seconds > LINGER_SECONDS and _has_spoken(replace(outcome, run=run))
    )


def _has_spoken(outcome: RunOutcome) -> bool:
    """It ended well, or printed its answers and then waited for a key, or drew."""
    run, tiles = outcome.run, outcome.grid.tiles.size
    if RunOutcome(outcome.scanned, run, {}).verdict is RunVerdict.RIGHT:
        return True
    found = answers.read(Printed(run.out), outcome.right, tiles)
    values = tuple(each.value for each in found.values() if each and 0 < each.value <= 4 * tiles)
    is_waiting = (run.is_idle and values == outcome.right[: len(values)]) or WAITS_FOR_A_PERSON.search(
        run.err
    )
    return values != EXAMPLE_ANSWERS and len(values) >= (1 if is_waiting else 2)


def _sample(runs: ProgramRuns, size: Size, part: int | None) -> list[Sample]:
    """Run a few grids of one size, and choose the selectors from them."""
    runs.use({})
    spoken: list[RunOutcome] = []
    hangs = 0
    for tried, grid in enumerate([*islice(probes(size), PROBES), lively(size, 0), lively(size, 1)]):
        if len(spoken) == PROBES or hangs > 1 or (runs.is_late and tried > 1):
            break
        outcome = runs.outcomes.get(grid) or _attempt(runs, grid)
        if _has_spoken(outcome):
            spoken.append(outcome)
        elif outcome.run.status is None:
            hangs += 1
    samples = [Sample(numbers_in(each.run.printed), each.right, each.grid.tiles.size) for each in spoken]
    lingers = bool(spoken) and all(each.verdict is not RunVerdict.RIGHT for each in spoken)
    runs.use(answers.choose(samples, part), lingers)
    is_sure = all(each.label.part for each in runs.selectors.values())
    if not is_sure and any(runs.outcomes[each.grid].is_fault for each in spoken):
        again = numbers_in(runs.attempt(spoken[0].grid).run.printed)
        runs.use(answers.choose(samples, part, answers.unsteady(samples[0].numbers, again)), lingers)
    return samples


def _fails_only_when_small(runs: ProgramRuns, full: Size) -> bool:
    """Whether 110 is written into it. Simple shapes decide, since a bug shows in those at any size."""
    probed = [each for each in runs.outcomes.values() if size_of(each.grid) == PROBE_SIZE]
    if full == PROBE_SIZE or not any(each.is_fault for each in probed):
        return False
    shapes = ([empty(size), *islice(corners(size), 0, None, 2)] for size in (PROBE_SIZE, full))
    with runs.stage("Starting your program", 1 / 3):
        for small, large in zip(*shapes, strict=True):
            if (on_small := runs.judge(small)).is_fault:
                on_large = runs.judge(large)
                is_absurd = any((each or 0) > 3 * max(on_small.right) for each in on_small.answers)
                is_lost = not on_small.has_answered or (is_absurd and on_small.answers == on_large.answers)
                return on_large.verdict is RunVerdict.RIGHT or (is_lost and on_large.has_answered)
    return False


def _explain(runs: ProgramRuns, part: int | None) -> None:
    """It reads its input, but no answer moved with the grid. Return only if that is a fault."""
    runs.use({})
    failed = [each for each in runs.outcomes.values() if each.is_fault]
    finished = next((each for each in runs.outcomes.values() if each.verdict is RunVerdict.RIGHT), None)
    if not finished:
        if failed and "assert" in failed[0].run.err.lower():
            raise UntestableError(Cause.ASSERTION, failed[0].run)
        if failed and LACKS_A_MODULE.search(failed[0].run.err):
            raise UntestableError(Cause.MODULE, failed[0].run)
        return
    if any(
        each.verdict is RunVerdict.HANGS or size_of(each.grid) == size_of(finished.grid) for each in failed
    ):
        return
    samples = _sample(runs, size_of(finished.grid) if failed else PROBE_SIZE, part)
    if part and answers.varies(answers.choose(samples), samples):
        raise UntestableError(Cause.NO_SUCH_PART, finished.run, part)
    if not runs.selectors:
        raise UntestableError(Cause.NO_ANSWER if finished.run.out.strip() else Cause.SILENT, finished.run)
    # A beam that gets nowhere is a fault.
    if any((each or 0) > 2 for each in runs.outcomes[finished.grid].answers):
        raise UntestableError(Cause.ELSEWHERE, finished.run)


def _asks(run: Run) -> bool:
    """It took a row of the grid for the reply to a question."""
    return bool(QUOTES_A_ROW.search(run.err) or (ASKS.match(run.out) and not re.search(r"\d{2}", run.out)))


def _cause(run: Run) -> Cause:
    """Why a program does the same whatever its input."""
    if _asks(run):
        return Cause.PROMPT
    if run.status is None:
        return Cause.NO_REPLY
    if run.status:
        return Cause.MODULE if LACKS_A_MODULE.search(run.err) else Cause.FAILS
    return Cause.ELSEWHERE if run.out.strip() else Cause.SILENT
