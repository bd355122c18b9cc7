"""The runs that learn how to test a program, or why it cannot be tested.

They ask three things. Does it read the grid? Which numbers are its answers? Does it need other line ends?
"""

import re
from dataclasses import replace
from itertools import islice

from app.mirrors.check import answers, numbers
from app.mirrors.check.answers import EXAMPLE_ANSWERS, Sample, Selector, certain_answers
from app.mirrors.check.numbers import LIST_LENGTH, NumberLabel, Printed, numbers_in
from app.mirrors.grid import BACKSLASH, PIPE, SLASH, Grid, Start
from app.mirrors.tester import grids
from app.mirrors.tester.finding import LineEndsFound
from app.mirrors.tester.grids import EXAMPLE_SIZE, PROBE_SIZE, REAL_SIZE, Size, empty, scanned, size_of
from app.mirrors.tester.runs import (
    LONG_SECONDS,
    SECONDS,
    LineEnds,
    OutOfTimeError,
    ProgramRuns,
    Request,
    Run,
    RunOutcome,
    RunVerdict,
)
from app.mirrors.tester.wording import Obstacle, UntestableError

PROBES = 4
BUILD_SECONDS = 5  # A first run that takes longer does not count against the minute.
LINGER_SECONDS, WAITING_SECONDS, FAILING_SECONDS = 1.5, 6, 3
ASKS = re.compile(r"(?i)\A[^\d\n]{0,200}(?:\?|\b(?:enter|choose|select|which|file|path)\b[^\n]*[:>])")
QUOTES_A_ROW = re.compile(r"""(?i)(?:no such file|invalid literal|input string).*['"][./\\|-]{8,}['"]""")
LACKS_A_MODULE = re.compile(
    r"(?i)No module named|Cannot find (?:module|package)|cannot load such file|Can't locate"
)
PLAIN_ENDS = [LineEnds(newline, at_end) for newline in ("\n", "\r\n") for at_end in (1, 0)]
CLEAR_GAIN = 0.4  # in a score that runs from 0 to 1


def check_reading(runs: ProgramRuns, outside: Grid | None = None) -> bool:
    """Raise unless the program is seen to depend on its input, since it cannot be blamed otherwise.

    Return True if it depends on the grid, and False if only on there being an input at all. `outside` is a
    grid that its source names, and that no test grid can replace. If the first run prints that grid's
    answers, no more runs are needed.
    """
    runs.runner.begin("Starting your program")
    one, other = islice(grids.probes(PROBE_SIZE), 2)
    first = _attempt(runs, one, SECONDS / 2)
    if first.run.seconds > BUILD_SECONDS:
        runs.seconds_left += first.run.seconds
    if first.run.fails_assertion:
        runs.spares_asserts = True
        first = _attempt(runs, one, SECONDS / 2)
    has_spoken = _has_spoken(first)
    if first.run.fails_by_refusal and not has_spoken:
        raise UntestableError(Obstacle.REFUSED, first.run)
    if outside and _has_solved_only(first, outside):
        raise UntestableError(Obstacle.ELSEWHERE, first.run)
    if has_spoken:
        second = _attempt(runs, other).run
    elif first.run.status is None:
        second = runs.attempt(empty(PROBE_SIZE), LONG_SECONDS).run
    else:
        # The program may need a real input's size, or other line ends.
        for ends in (LineEnds("\n", 0), LineEnds("\r\n", 0)):
            second = runs.aside(empty(_full_size(runs)), SECONDS / 2, ends=ends).run
            if _said(first.run) != _said(second) or second.seconds > FAILING_SECONDS:
                break
    if first.is_fault and not has_spoken and _asks(first.run):
        raise UntestableError(Obstacle.PROMPT, first.run)
    if _said(first.run) != _said(second):
        return True
    # A program that reads its input soon fails without it.
    without = runs.run(Request(None, FAILING_SECONDS, without_asserts=runs.spares_asserts))
    if without.gist == first.run.gist or (without.status is None and second.seconds > FAILING_SECONDS):
        raise UntestableError(_why_always_the_same(first.run), first.run)
    return False


def _full_size(runs: ProgramRuns) -> Size:
    return size_of(runs.own) if runs.own else REAL_SIZE


def _attempt(runs: ProgramRuns, grid: Grid, seconds: float | None = None) -> RunOutcome:
    """Run a grid before the answers' places are known, and stop the program once it seems to have answered.

    The first time that it prints only one answer it gets longer, since the other may be on its way.
    """
    has_lingered = any(past.run.status is None and _has_spoken(past) for past in runs.outcomes.values())
    scan = scanned(grid)

    def is_enough(run: Run) -> bool:
        so_far = RunOutcome(scan, run, {})
        if run.seconds <= LINGER_SECONDS or not _has_spoken(so_far):
            return False
        return has_lingered or _has_both(so_far) or run.seconds > WAITING_SECONDS

    return runs.attempt(grid, seconds, is_enough)


def _has_spoken(outcome: RunOutcome) -> bool:
    """Whether the run ended well, or printed enough before it waited, drew or was cut short."""
    run = outcome.run
    if run.status is None:
        return _has_both(outcome) or (run.is_idle and bool(_counts_in(outcome)))
    if outcome.is_cut_short:
        return bool(_counts_in(outcome))
    return RunOutcome(outcome.scanned, run, {}).verdict is RunVerdict.RIGHT


def _has_both(outcome: RunOutcome) -> bool:
    certain = certain_answers(Printed(outcome.run.out), outcome.right) or {}
    values = tuple(number.value for number in certain.values())
    return (len(values) == 2 and values != EXAMPLE_ANSWERS) or {*outcome.right} <= _counts_in(outcome)


def _counts_in(outcome: RunOutcome) -> set[int]:
    """Return the printed numbers that could be an answer."""
    labelled = numbers_in(Printed(outcome.run.out)).values()
    values = {number.value for group in labelled if len(group) <= LIST_LENGTH for number in group}
    return {value for value in values - {*EXAMPLE_ANSWERS} if 0 < value <= 4 * outcome.grid.tiles.size}


def _has_solved_only(outcome: RunOutcome, other: Grid) -> bool:
    """Whether the run printed the other grid's answers, which are too large for its own grid, and no more."""
    printed = set(map(int, re.findall(r"\b\d{1,7}\b", outcome.run.out)))
    others = set(replace(outcome, scanned=scanned(other)).right)
    has_own_answer = printed & (set(outcome.right) - others)
    return max(others) > outcome.grid.tiles.size and printed >= others and not has_own_answer


def _said(run: Run) -> tuple[int | None, str]:
    """Return the run's gist, including what it printed before it began to wait."""
    return run._replace(status=0).gist if run.is_idle else run.gist


def _asks(run: Run) -> bool:
    """Whether the program took a row of the grid for the reply to a question."""
    return bool(QUOTES_A_ROW.search(run.err) or (ASKS.match(run.out) and not re.search(r"\d{2}", run.out)))


def _why_always_the_same(run: Run) -> Obstacle:
    if _asks(run):
        return Obstacle.PROMPT
    if run.status is None:
        return Obstacle.NO_REPLY
    if run.status:
        return Obstacle.MODULE if LACKS_A_MODULE.search(run.err) else Obstacle.FAILS
    return Obstacle.ELSEWHERE if run.out.strip() else Obstacle.SILENT


def find_answers(runs: ProgramRuns) -> None:
    """Set `runs.selectors` to the places of the answers, and `runs.size` if the program takes only one."""
    if not any(outcome.run.status is not None or _has_spoken(outcome) for outcome in runs.outcomes.values()):
        return
    full = _full_size(runs)
    sizes = [PROBE_SIZE, full] if runs.own else [PROBE_SIZE, full, EXAMPLE_SIZE]
    for size in dict.fromkeys(sizes):
        samples = _sample(runs, size)
        if answers.varies(runs.selectors, samples):
            break
    else:
        _refuse_unless_faulty(runs)
        return
    if size == PROBE_SIZE and _fails_only_when_small(runs, full):
        size = full
        _sample(runs, size)
    if size != PROBE_SIZE:
        runs.size = size
        runs.outcomes = {grid: outcome for grid, outcome in runs.outcomes.items() if size_of(grid) == size}


def _sample(runs: ProgramRuns, size: Size) -> list[Sample]:
    """Run a few grids of one size, and choose the selectors from their output."""
    runs.use({})
    spoken, part = _spoken_on_probes(runs, size), runs.asked_part
    samples = [Sample(numbers_in(outcome.run.printed), outcome.right) for outcome in spoken]
    lingers = bool(spoken) and all(outcome.run.status is None for outcome in spoken)
    runs.use(answers.choose(samples, part), lingers)
    is_labelled = all(selector.label.part for selector in runs.selectors.values())
    if not is_labelled and any(runs.outcomes[outcome.grid].is_fault for outcome in spoken):
        again = numbers_in(runs.attempt(spoken[0].grid).run.printed)
        runs.use(answers.choose(samples, part, again), lingers)
    if len(runs.selectors) == 1 and not part and (absent := _absent_part(runs.outcomes[spoken[0].grid])):
        # No number has this part's label, so the selector finds none, and the part is judged as missing.
        selectors = runs.selectors | {absent: Selector(NumberLabel(False, absent, "", False), -1)}
        runs.use(dict(sorted(selectors.items())), lingers)
    return samples


def _spoken_on_probes(runs: ProgramRuns, size: Size) -> list[RunOutcome]:
    """Return a few runs that printed something, on grids of one size whose answers differ."""
    spoken: list[RunOutcome] = []

    def speaks(grid: Grid) -> bool:
        return _has_spoken(runs.outcomes.get(grid) or _attempt(runs, grid))

    # A hang is costly, and on a small grid there are gentler probes to try.
    hangs_left = 1 if size == PROBE_SIZE else 2
    candidates = [*islice(grids.probes(size), PROBES), grids.lively(size, 0), grids.lively(size, 1)]
    for tried, grid in enumerate(candidates):
        if len(spoken) == PROBES or not hangs_left or (runs.is_late and tried > 1):
            break
        if speaks(grid):
            spoken.append(runs.outcomes[grid])
        elif runs.outcomes[grid].run.status is None:
            hangs_left -= 1
    is_enough = len(spoken) == PROBES or (len(spoken) > 1 and hangs_left)
    if is_enough or size != PROBE_SIZE or runs.is_late or not speaks(empty(size)):
        return spoken
    # It takes an empty grid of this size, so a piece may be what stops it. Try each kind alone.
    for piece in (BACKSLASH, PIPE, SLASH):
        for grid in islice(grids.probes(size, only=piece), PROBES - len(spoken)):
            if runs.is_late or not speaks(grid):
                break
            spoken.append(runs.outcomes[grid])
    return spoken


def _absent_part(outcome: RunOutcome) -> int | None:
    """Given a run with one answer, return the other part if something that is no number stands for it."""
    ((part, answer),) = outcome.numbers.items()
    other = 3 - part
    is_numbered = any(label.part == other for label in numbers_in(outcome.run.printed))
    has_line = answer and answers.line_without_answer(outcome.run.printed, answer, other)
    return other if has_line and not is_numbered else None


def _fails_only_when_small(runs: ProgramRuns, full: Size) -> bool:
    """Whether the full size is written into the program. Simple shapes decide: a bug shows at any size."""
    if full == PROBE_SIZE or not any(size_of(fault.grid) == PROBE_SIZE for fault in runs.faults):
        return False

    def shapes(size: Size) -> list[Grid]:
        return [empty(size), *islice(grids.corners(size), 0, None, 2)]

    def fails_for_its_size(size: Size) -> bool:
        for other, usual in zip(shapes(size), shapes(full), strict=True):
            if (on_other := runs.judge(other)).is_fault:
                on_usual = runs.judge(usual)
                # A program that assumes the full size may count a beam across it, whatever the grid's size.
                crosses_full = any((answer or 0) > min(full) / 2 for answer in on_other.answers)
                is_lost = not on_other.has_answered or (crosses_full and on_other.answers == on_usual.answers)
                return on_usual.verdict is RunVerdict.RIGHT or (is_lost and on_usual.has_answered)
        return False

    # A bug that large counts happen to hide is hidden at the next size too.
    with runs.stage("Starting your program", 1 / 3):
        return fails_for_its_size(PROBE_SIZE) and fails_for_its_size((full[0] + 1, full[1] + 1))
    return False


def _refuse_unless_faulty(runs: ProgramRuns) -> None:
    """The program reads its input, but no number moved with the grid. Raise, unless a fault is the reason."""
    runs.use({})
    outcomes, faults, part = list(runs.outcomes.values()), runs.faults, runs.asked_part
    for outcome in outcomes:
        if outcome.run.fails_by_refusal:
            raise UntestableError(Obstacle.REFUSED, outcome.run)
    if outcomes[0].run.fails_assertion:
        raise UntestableError(Obstacle.ASSERTION, outcomes[0].run)
    finished = next((outcome for outcome in outcomes if outcome.verdict is RunVerdict.RIGHT), None)
    if not finished:
        if faults and LACKS_A_MODULE.search(faults[0].run.err):
            raise UntestableError(Obstacle.MODULE, faults[0].run)
        return
    size = size_of(finished.grid)
    if any(fault.verdict is RunVerdict.HANGS or size_of(fault.grid) == size for fault in faults):
        return
    samples = _sample(runs, size if faults else PROBE_SIZE)
    if part and answers.varies(answers.choose(samples), samples):
        raise UntestableError(Obstacle.NO_SUCH_PART, finished.run, part)
    if not runs.selectors:
        raise UntestableError(
            Obstacle.NO_ANSWER if finished.run.out.strip() else Obstacle.SILENT, finished.run
        )
    # An answer that is always 2 or less is a beam that gets nowhere, which is a fault.
    if any((answer or 0) > 2 for answer in runs.outcomes[finished.grid].answers):
        raise UntestableError(Obstacle.SAME, finished.run)


def find_line_ends(runs: ProgramRuns, fault: RunOutcome | None) -> LineEndsFound | None:
    """Look for line ends that the program does better with, so that a fault in reading hides no other.

    `fault` is None if no answers were found in the program's output.
    """
    sizes = [runs.size or PROBE_SIZE] if runs.selectors else [PROBE_SIZE, _full_size(runs)]
    with runs.stage("Trying other line ends", 1 / 4):
        for size in dict.fromkeys(sizes):
            if found := _better_line_ends(runs, size, fault):
                # Only the user's own file can show that it does not have CRLF.
                return found._replace(is_fault=runs.own_ends is not None or found.better.newline == "\n")
    return None


def _better_line_ends(runs: ProgramRuns, size: Size, fault: RunOutcome | None) -> LineEndsFound | None:
    # In these grids, beams leave by the right and the bottom, and enter there.
    plain = [empty(size), empty(size).with_tile(0, 1, "\\")]
    plain += [grids.best_from(Start(side, min(*size, 2)), size) for side in ("bottom", "right")]

    def outcomes(ends: LineEnds) -> list[RunOutcome]:
        if runs.is_late:
            raise OutOfTimeError
        return [runs.aside(grid, ends=ends) for grid in plain]

    ends, usual = runs.ends, outcomes(runs.ends)
    before = list(map(_score, usual))
    others = [other for other in PLAIN_ENDS if other != ends]
    others.sort(key=lambda other: (other.newline != ends.newline, other.at_end != ends.at_end))
    if min(before) == 1:
        # The plain grids are all right, so only the failing grid can show a difference.
        if not fault or fault.verdict is RunVerdict.HANGS or not runs.selectors:
            return None
        is_mended = runs.aside(fault.grid, ends=others[0]).verdict is RunVerdict.RIGHT
        return LineEndsFound(ends, others[0], fault) if is_mended else None
    found, best = None, 0.0
    for other in others:
        after = list(map(_score, outcomes(other)))
        gains = [new - old for new, old in zip(after, before, strict=True)]
        if _is_better(before, after, len(other.newline) - len(ends.newline)) and sum(after) > best:
            found, best = LineEndsFound(ends, other, usual[gains.index(max(gains))]), sum(after)
        if min(after) == 1:
            break
    return found


def _is_better(before: list[float], after: list[float], more_columns: int) -> bool:
    """Compare scores. A little nearer is not enough, since an extra row or column may offset a low count."""
    pairs = list(zip(before, after, strict=True))
    if any(old == 1 and new < 1 for old, new in pairs):
        return False
    gain = max(new - old for old, new in pairs)
    if gain > CLEAR_GAIN or (more_columns < 0 and gain > 0):
        return sum(after) > sum(before)
    # No fault in a piece shows on the first grid, which is empty.
    is_right = min(after) == 1 if more_columns else after[0] == 1
    return is_right and any(old < 1 and new == 1 for old, new in pairs)


def _score(outcome: RunOutcome) -> float:
    """Rate a run from 0, if it failed, to 1, if it is right."""
    if not outcome.has_ended_well:
        return 0
    if not outcome.selectors:
        values = [number.value for number in numbers.in_order(numbers_in(Printed(outcome.run.out)))]
        return numbers.nearness(values, outcome.right) / 2
    by_part = [
        numbers.closeness(outcome.got(part) or 0, outcome.right[part - 1]) for part in outcome.selectors
    ]
    return sum(by_part) / len(by_part)
