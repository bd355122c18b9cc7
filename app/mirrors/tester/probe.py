"""The first runs, which learn how to test a program, or why it cannot be tested."""

import re
from dataclasses import replace
from itertools import islice

from app.mirrors.check import answers
from app.mirrors.check.answers import EXAMPLE_ANSWERS, Sample, Selector, certain_answers
from app.mirrors.check.numbers import LIST_LENGTH, NumberLabel, Printed, numbers_in
from app.mirrors.grid import Grid
from app.mirrors.tester.grids import (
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
from app.mirrors.tester.runs import (
    LONG_SECONDS,
    NOT_RUN,
    SECONDS,
    LineEnds,
    ProgramRuns,
    Request,
    Run,
    RunOutcome,
    RunVerdict,
)
from app.mirrors.tester.wording import Cause, UntestableError

PROBES = 4
BUILD_SECONDS = 5  # a first run that takes longer does not count against the minute
LINGER_SECONDS, WAITING_SECONDS, FAILING_SECONDS = 1.5, 6, 3
ASKS = re.compile(r"(?i)\A[^\d\n]{0,200}(?:\?|\b(?:enter|choose|select|which|file|path)\b[^\n]*[:>])")
QUOTES_A_ROW = re.compile(r"""(?i)(?:no such file|invalid literal|input string).*['"][./\\|-]{8,}['"]""")
LACKS_A_MODULE = re.compile(
    r"(?i)No module named|Cannot find (?:module|package)|cannot load such file|Can't locate"
)


def check_reading(runs: ProgramRuns, outside: Grid | None = None) -> bool:
    """No blame without evidence: within a few runs, what it does must be seen to depend on its input.

    True if it depends on the grid, and False if only on there being an input at all. `outside` is a grid that
    its source names, and that no test grid can replace: its answers in the first run save two more.
    """
    runs.runner.begin("Starting your program")
    one, other = islice(probes(PROBE_SIZE), 2)
    first = _attempt(runs, one, SECONDS / 2)
    if first.run.seconds > BUILD_SECONDS:
        runs.seconds_left += first.run.seconds
    if first.run.fails_assertion:
        runs.spares_asserts = True
        first = _attempt(runs, one, SECONDS / 2)
    if first.run.fails_by_refusal and not _has_spoken(first):
        raise UntestableError(Cause.REFUSED, first.run)
    if outside and _has_solved_only(first, outside):
        raise UntestableError(Cause.ELSEWHERE, first.run)
    if _has_spoken(first):
        second = _attempt(runs, other).run
    elif first.run.status is None:
        second = runs.attempt(empty(PROBE_SIZE), LONG_SECONDS).run
    else:
        # It may need a real input's size, or other line ends.
        for ends in (LineEnds("\n", 0), LineEnds("\r\n", 0)):
            second = runs.aside(empty(full_size(runs)), SECONDS / 2, ends=ends).run
            if _said(first.run) != _said(second) or second.seconds > FAILING_SECONDS:
                break
    if first.is_fault and not _has_spoken(first) and _asks(first.run):
        raise UntestableError(Cause.PROMPT, first.run)
    if _said(first.run) != _said(second):
        return True
    # A program that reads its input soon fails without it.
    without = runs.run(Request(None, FAILING_SECONDS, without_asserts=runs.spares_asserts))
    if without.gist == first.run.gist or (without.status is None and second.seconds > FAILING_SECONDS):
        raise UntestableError(_cause(first.run), first.run)
    return False


def find_answers(runs: ProgramRuns, part: int | None) -> None:
    """Leaves the runs with the selectors of the answers, and with the program's size if it has one."""
    if not any(each.run.status is not None or _has_spoken(each) for each in runs.outcomes.values()):
        return
    full = full_size(runs)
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


def full_size(runs: ProgramRuns) -> Size:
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
    """Before its answers' places are known, a program that seems to have given them is not waited for.

    After one answer it is waited for longer, once, since the other may be on its way.
    """
    outcome = RunOutcome(scanned(grid), NOT_RUN, {})
    has_lingered = any(each.run.status is None and _has_spoken(each) for each in runs.outcomes.values())

    def is_enough(run: Run) -> bool:
        so_far = replace(outcome, run=run)
        if run.seconds <= LINGER_SECONDS or not _has_spoken(so_far):
            return False
        return has_lingered or _has_both(so_far) or run.seconds > WAITING_SECONDS

    return runs.attempt(grid, seconds, is_enough)


def _counts_in(outcome: RunOutcome) -> set[int]:
    """The numbers that it printed which could be an answer."""
    labelled = numbers_in(Printed(outcome.run.out)).values()
    values = {each.value for numbers in labelled if len(numbers) <= LIST_LENGTH for each in numbers}
    return {value for value in values - {*EXAMPLE_ANSWERS} if 0 < value <= 4 * outcome.grid.tiles.size}


def _has_both(outcome: RunOutcome) -> bool:
    certain = certain_answers(Printed(outcome.run.out), outcome.right) or {}
    values = tuple(each.value for each in certain.values())
    return (len(values) == 2 and values != EXAMPLE_ANSWERS) or {*outcome.right} <= _counts_in(outcome)


def _has_spoken(outcome: RunOutcome) -> bool:
    """It ended well. Or it printed an answer and then was cut short or waited, or both and then drew."""
    run = outcome.run
    if run.status is None:
        return _has_both(outcome) or (run.is_idle and bool(_counts_in(outcome)))
    if outcome.is_cut_short:
        return bool(_counts_in(outcome))
    return RunOutcome(outcome.scanned, run, {}).verdict is RunVerdict.RIGHT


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
    samples = [Sample(numbers_in(each.run.printed), each.right) for each in spoken]
    lingers = bool(spoken) and all(each.run.status is None for each in spoken)
    runs.use(answers.choose(samples, part), lingers)
    is_sure = all(each.label.part for each in runs.selectors.values())
    if not is_sure and any(runs.outcomes[each.grid].is_fault for each in spoken):
        again = numbers_in(runs.attempt(spoken[0].grid).run.printed)
        runs.use(answers.choose(samples, part, again), lingers)
    if len(runs.selectors) == 1 and not part and (absent := _absent_part(runs.outcomes[spoken[0].grid])):
        # A part that it labels has no numbers, so this selector finds none.
        selectors = runs.selectors | {absent: Selector(NumberLabel(False, absent, "", False), -1)}
        runs.use(dict(sorted(selectors.items())), lingers)
    return samples


def _absent_part(outcome: RunOutcome) -> int | None:
    """Beside its one answer: the other part, if it prints something for that which is no number."""
    ((part, answer),) = outcome.numbers.items()
    is_numbered = any(label.part == 3 - part for label in numbers_in(outcome.run.printed))
    has_line = answer and answers.line_without_answer(outcome.run.printed, answer, 3 - part)
    return 3 - part if has_line and not is_numbered else None


def _fails_only_when_small(runs: ProgramRuns, full: Size) -> bool:
    """Whether 110 is written into it. Simple shapes decide, since a bug shows in those at any size."""
    probed = [each for each in runs.outcomes.values() if size_of(each.grid) == PROBE_SIZE]
    if full == PROBE_SIZE or not any(each.is_fault for each in probed):
        return False

    def fails_for_its_size(size: Size) -> bool:
        shapes = ([empty(each), *islice(corners(each), 0, None, 2)] for each in (size, full))
        for other, usual in zip(*shapes, strict=True):
            if (on_other := runs.judge(other)).is_fault:
                on_usual = runs.judge(usual)
                # A beam that crosses the usual grid gives its side, whatever the size of this one.
                is_blind = on_other.answers == on_usual.answers and any(
                    (each or 0) > min(full) / 2 for each in on_other.answers
                )
                is_lost = not on_other.has_answered or is_blind
                return on_usual.verdict is RunVerdict.RIGHT or (is_lost and on_usual.has_answered)
        return False

    # A bug that large counts happen to hide is hidden at the next size too.
    with runs.stage("Starting your program", 1 / 3):
        return fails_for_its_size(PROBE_SIZE) and fails_for_its_size((full[0] + 1, full[1] + 1))
    return False


def _explain(runs: ProgramRuns, part: int | None) -> None:
    """It reads its input, but no answer moved with the grid. Return only if that is a fault."""
    runs.use({})
    failed = [each for each in runs.outcomes.values() if each.is_fault]
    finished = next((each for each in runs.outcomes.values() if each.verdict is RunVerdict.RIGHT), None)
    if refused := next((each for each in runs.outcomes.values() if each.run.fails_by_refusal), None):
        raise UntestableError(Cause.REFUSED, refused.run)
    if (first := next(iter(runs.outcomes.values())).run).fails_assertion:
        raise UntestableError(Cause.ASSERTION, first)
    if not finished:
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
        raise UntestableError(Cause.SAME, finished.run)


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
