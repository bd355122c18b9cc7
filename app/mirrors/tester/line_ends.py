"""Finding the line ends that a program works with, so that a fault in reading does not hide one in the beam.

A few plain grids are run with each of LF and CRLF, with a last newline and without.
"""

from app.mirrors.check.numbers import Printed, closeness, in_order, nearness, numbers_in
from app.mirrors.grid import Start
from app.mirrors.tester.finding import LineEndsFound
from app.mirrors.tester.grids import PROBE_SIZE, Size, best_from, empty
from app.mirrors.tester.probe import full_size
from app.mirrors.tester.runs import LineEnds, OutOfTimeError, ProgramRuns, RunOutcome, RunVerdict

PLAIN_ENDS = [LineEnds(newline, at_end) for newline in ("\n", "\r\n") for at_end in (1, 0)]
CLEAR_GAIN = 0.4  # in a score that runs from 0 to 1


def find_line_ends(runs: ProgramRuns, fault: RunOutcome | None) -> LineEndsFound | None:
    """None if the usual ones are as good as any. With no `fault`, no answers were found in its output."""
    sizes = [runs.size or PROBE_SIZE] if runs.selectors else dict.fromkeys([PROBE_SIZE, full_size(runs)])
    with runs.stage("Trying other line ends", 1 / 4):
        for size in sizes:
            if found := _at_size(runs, size, fault):
                # Only their own file can show that CRLF is not what they have.
                is_fault = runs.own_ends is not None or found.better.newline == "\n"
                return found._replace(is_fault=is_fault)
    return None


def _at_size(runs: ProgramRuns, size: Size, fault: RunOutcome | None) -> LineEndsFound | None:
    # Between them, beams leave by the right and the bottom, and enter there.
    grids = [empty(size), empty(size).with_tile(0, 1, "\\")]
    grids += [best_from(Start(side, min(*size, 2)), size) for side in ("bottom", "right")]

    def outcomes(ends: LineEnds) -> list[RunOutcome]:
        if runs.is_late:
            raise OutOfTimeError
        return [runs.aside(grid, ends=ends) for grid in grids]

    usual, ends = outcomes(runs.ends), runs.ends
    before = [_score(each) for each in usual]
    others = [each for each in PLAIN_ENDS if each != ends]
    others.sort(key=lambda each: (each.newline != ends.newline, each.at_end != ends.at_end))
    if min(before) == 1:
        # The plain grids show nothing, so only the failing one can.
        if not fault or fault.verdict is RunVerdict.HANGS or not runs.selectors:
            return None
        is_mended = runs.aside(fault.grid, ends=others[0]).verdict is RunVerdict.RIGHT
        return LineEndsFound(ends, others[0], fault) if is_mended else None
    found, best = None, 0.0
    for other in others:
        after = [_score(each) for each in outcomes(other)]
        gains = [new - old for new, old in zip(after, before, strict=True)]
        if _is_better(before, after, len(other.newline) - len(ends.newline)) and sum(after) > best:
            found, best = LineEndsFound(ends, other, usual[gains.index(max(gains))]), sum(after)
        if min(after) == 1:
            break
    return found


def _is_better(before: list[float], after: list[float], more_columns: int) -> bool:
    """One more row or column may make up for a count that is too low, so a little nearer is not enough."""
    pairs = list(zip(before, after, strict=True))
    if any(old == 1 > new for old, new in pairs):
        return False
    gain = max(new - old for old, new in pairs)
    if gain > CLEAR_GAIN or (more_columns < 0 < gain):
        return sum(after) > sum(before)
    # No fault in a piece shows on the first grid, which is empty.
    is_right = min(after) == 1 if more_columns else after[0] == 1
    return is_right and any(old < new == 1 for old, new in pairs)


def _score(outcome: RunOutcome) -> float:
    """From 0 for a run that failed, to 1 for one that is right."""
    if outcome.verdict not in (RunVerdict.RIGHT, RunVerdict.WRONG):
        return 0
    if not outcome.selectors:
        values = [each.value for each in in_order(numbers_in(Printed(outcome.run.out)))]
        return nearness(values, outcome.right) / 2
    each_part = [closeness(outcome.got(part) or 0, outcome.right[part - 1]) for part in outcome.selectors]
    return sum(each_part) / len(each_part)
