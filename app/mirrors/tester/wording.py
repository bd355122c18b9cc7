"""The sentences for the terminal and the page alike: why a program cannot be tested, or what was found."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum

from app.mirrors.check.answers import line_without_answer
from app.mirrors.check.numbers import plain
from app.mirrors.scan import survey
from app.mirrors.tester.finding import Finding, LineEndsFound, Patterns
from app.mirrors.tester.grids import PROBE_SIZE
from app.mirrors.tester.runs import CannotTestError, LineEnds, Run, RunOutcome, RunVerdict
from app.text import counted, listed, shorten

LONGEST_QUOTE = 56
MOST_REFUSALS_LISTED = 4
SAYS_FAILURE = re.compile(r"(?i)\bfail")


class Obstacle(Enum):
    """Why a program cannot be tested: what was seen, and what to do."""

    ELSEWHERE = (
        "Your program printed the same for every grid tried, so it may not be reading the test grid:",
        "It may open an absolute path, or have the grid in its source. Have it read a relative path.",
    )
    SAME = (
        "Your program printed the same for every grid tried:",
        "If it stops at a check on the example, take that out while you test. If it solves another grid, "
        "have it solve the one that it reads.",
    )
    NO_REPLY = (
        "Your program gave no answer with a tiny grid or with none, so it is not reading the test grid.",
        "It may be solving a grid from an absolute path or from its source, or waiting for a reply.",
    )
    FAILS = (
        "Your program fails whatever the grid is ({ending}):",
        "It does the same with no input at all, so it may fail before it reads the grid.",
    )
    MODULE = "Your program needs a module that is missing:", "Install it, or add its file."
    PROMPT = (
        "Your program seems to prompt for input, and takes a row of the grid for the reply:",
        "While you test, put the reply in your source in place of the question.",
    )
    REFUSED = (
        "Your program tried to {refused}. That was stopped, and it gave no answer:",
        "While you test, take that out, or do it after the answers are printed. If a first build needs the "
        "network, run it once yourself. --trust lets the program do anything, on every test grid.",
    )
    ASSERTION = (
        "One of your program's assertions fails on the test grids ({ending}):",
        "If it checks for the example's answers, or for yours, take that check out while you test.",
    )
    SILENT = "Your program prints nothing.", "Have it print each answer as a number, such as `Part 1: 46`."
    NO_ANSWER = "Found no answer in what your program prints:", SILENT[1]
    NO_SUCH_PART = "Found no answer to part {part} in what your program prints:", "Leave out --part."


class UntestableError(CannotTestError):
    def __init__(self, cause: Obstacle, run: Run, part: int | None = None) -> None:
        seen, self.advice = cause.value
        self.cause, self.run = cause, run
        self.seen = seen.format(ending=run.ending, part=part, refused=_refusals(run.refused))
        printed = [line[:100] for line in plain(run.out).split("\n") if line.strip()][-4:]
        self.quoted = run.error if run.status else printed
        also = [_on_refusals(run.refused)] if run.refused and cause is not Obstacle.REFUSED else []
        self.account = "\n".join([self.seen, *(f"    {line}" for line in self.quoted), *also])
        super().__init__(f"{self.account}\n{self.advice}")

    @property
    def advice_in_browser(self) -> str:
        """In a browser every path leads to the grid, and there are no flags to suggest."""
        if self.cause in (Obstacle.ELSEWHERE, Obstacle.NO_REPLY):
            return (
                "If it stops at a check on the example, take that out while you test. "
                "If its grid is in its source, have it read any file, or standard input."
            )
        if self.cause is Obstacle.REFUSED:
            return "While you test, take that out, or do it after the answers are printed."
        return self.advice


def headline(finding: Finding, name: str = "your input", is_hidden: bool = False) -> str:
    """Say what happened on the user's own grid, called `name`. `is_hidden` leaves out its right answers."""
    own = finding.own
    if finding.doubt:
        return f"No verdict. {finding.doubt}"
    if not finding.fault:
        rest = " It was stopped there, so any other part was not seen." if _is_unfinished(finding) else ""
        where = " on square grids" if finding.oblong else ""
        return f"No fault found{where}: your program agreed on {_agreement(finding)}.{rest}"
    answers = ""
    if own and own.has_ended_well:
        answers = " ".join(_on_answer(own, part, finding.fault, is_hidden) for part in own.selectors)
    if finding.broken_assert:
        fails = f"One of your program's own asserts fails on {name}."
        return f"{fails} Without it: {answers}" if answers else fails
    if not finding.has_own:
        return ""
    if own is None or own.verdict in (RunVerdict.UNKNOWN, RunVerdict.HANGS):
        return _on_no_answer(finding, name)
    if own.verdict is RunVerdict.RIGHT:
        return "Right on your input, but not on every grid."
    return answers if own.verdict is RunVerdict.WRONG else f"Your program crashes on {name}."


def doubt_of(finding: Finding) -> str:
    """Say why a program with no fault has still not been seen to be right. Return "" if it has been."""
    own, right = finding.own, _right_outcomes(finding)
    if finding.has_own and not (own and own.verdict is RunVerdict.RIGHT):
        return _on_no_answer(finding, "your input")
    for outcome in [own] if own else right:
        for number in outcome.numbers.values():
            if number and SAYS_FAILURE.search(number.line):
                return f"Its only answer is in a line that reports a failure: {_quoted(number.line)}."
    return "" if right else "It answered none of the grids."


def _on_answer(own: RunOutcome, part: int, fault: RunOutcome, is_hidden: bool) -> str:
    got, right = own.got(part), own.right[part - 1]
    if got == right:
        only_here = " on your input, but not on every grid" if part in fault.wrong_parts else ""
        return f"Your part {part} is right{only_here}."
    should = f"Your part {part} should be {right}"
    if got is None:
        return f"Your part {part} is missing." if is_hidden else f"{should}, and is missing."
    if is_hidden:
        return f"Your part {part} is too {'high' if got > right else 'low'}."
    return f"{should}: {got} is part {3 - part}'s answer." if got in own.right else f"{should}, not {got}."


def _on_no_answer(finding: Finding, name: str) -> str:
    if (own := finding.own) is None:
        return f"Your program was not run on {name}, because the other grids took all the time."
    if own.run.is_too_deep:
        return f"On {name}, your program's stack is too deep for a browser. That is no bug of yours."
    if own.run.fails_by_refusal:
        return f"Your program gave no answer on {name}, after it tried to {_refusals(own.run.refused)}."
    if own.run.status is not None:
        return f"Your program's answer on {name} was lost among all that it printed."
    stopped = f"Your program gave no answer on {name}, and was stopped {_stopped(own)}."
    if own.verdict is RunVerdict.HANGS:
        return f"{stopped} It is stuck, and not just slow."
    return stopped if finding.fault else f"{stopped} It may only be slow."


def on_fault(fault: RunOutcome) -> str:
    part, grid = fault.part, f"this {_size(fault.grid.tiles.shape)} grid"
    right = fault.right[part - 1]
    if fault.verdict is RunVerdict.WRONG:
        got = "no answer" if fault.got(part) is None else fault.got(part)
        return f"Part {part} is wrong on {grid}: the answer is {right}, and your program gives {got}."
    # If the answers' places are not known, the run may have printed this one before it failed.
    should = f" Part {part} should be {right}." if fault.wrong_parts else ""
    if fault.verdict is RunVerdict.CRASHES:
        ending = f" ({fault.run.ending})" if fault.run.status else ""
        return f"Your program crashes on {grid}{ending}.{should}"
    return f"Your program hangs on {grid}, and was stopped {_stopped(fault)}.{should}"


def on_mistakes(finding: Finding) -> str:
    """Return the sentence that leads in to the list of mistakes, or stands in its place."""
    if finding.mistakes:
        subject = "This" if len(finding.mistakes) == 1 else "Each of these"
        grids = counted(len(finding.runs.answered), "grid")
        return f"{subject} would give your program's answers, on all {grids}:"
    ends = finding.line_ends
    is_explained = ends and ends.is_fault and not ends.hides_a_fault
    if is_explained or (finding.fault and not finding.fault.has_answered):
        return ""
    if finding.has_candidates:
        return "The runs did not settle which known mistake it is, if any."
    return "None of the usual mistakes gives your program's answers."


def leads(finding: Finding, is_hidden: bool = False) -> Iterator[str]:
    """Yield sentences that say where to look for a fault that has no name."""
    if finding.line_ends and finding.line_ends.is_fault:
        yield on_line_ends(finding.line_ends)
    if finding.patterns:
        yield from _on_patterns(finding.patterns, is_hidden)
    elif finding.fault and finding.verdict is RunVerdict.HANGS and survey(finding.fault.grid).core:
        yield "This grid has a loop. Stop a beam that enters a tile in a direction seen there before."


def on_line_ends(ends: LineEndsFound) -> str:
    better = _difference(ends.better, ends.usual)
    if not ends.is_fault:
        return f"It needs a file as Windows saves it, so it was tested {better}."
    fails = "is wrong" if ends.failure.verdict is RunVerdict.WRONG else ends.failure.verdict
    said = f"it {fails} {_difference(ends.usual, ends.better)}"
    advice = "Strip the input before you split it."
    if ends.usual.newline != ends.better.newline:
        advice = "Split the input on either kind of line end."
    elif ends.usual.mark:
        advice = "Save your input without one."
    if ends.hides_a_fault:
        second = f"The failing grid shows the second, when it is given {better}."
        return f"It has two faults. First, {said}. {advice} {second}"
    return f"No fault was found {better}, but {said}. {advice}"


def _difference(ends: LineEnds, other: LineEnds) -> str:
    """Say how `ends` differ from `other`, as in "with CRLF line ends and with a blank last line"."""
    ways = []
    if ends.mark != other.mark:
        ways.append("with a byte-order mark" if ends.mark else "without a byte-order mark")
    if ends.newline != other.newline:
        ways.append("with LF line ends" if ends.newline == "\n" else "with CRLF line ends")
    if ends.at_end != other.at_end:
        last = ("without the grid's last newline", "with the grid's last newline", "with a blank last line")
        ways.append("with no blank line" if other.at_end > 1 else last[min(ends.at_end, 2)])
    return listed(ways)


def _on_patterns(patterns: Patterns, is_hidden: bool) -> Iterator[str]:
    if part := patterns.gives_other_part:
        yield f"On all {patterns.grids} grids, its part {part} was the answer to part {3 - part}."
        return
    said = ", and ".join(_on_errors(part, errors, is_hidden) for part, errors in patterns.errors.items())
    yield f"Of the {patterns.grids} grids that it answered, {said}."
    sides_by_exception = defaultdict(list)
    for side, numbers in patterns.missed.items():
        line = "column" if side in ("top", "bottom") else "row"
        plural = "s" if len(numbers) > 1 else ""
        # Sides with no exceptions are still grouped by their direction.
        but = f", except at {line}{plural} {listed(list(map(str, numbers)))}" if numbers else ""
        sides_by_exception[line, but].append(side)
    if places := [
        f"on the {listed(sides, 'or')} side{but}" for (_, but), sides in sides_by_exception.items()
    ]:
        tried = f"On {patterns.starts_tried} grids, each with another best start"
        yield f"{tried}, it is wrong whenever the best start is {', or '.join(places)}."


def _on_errors(part: int, errors: list[int], is_hidden: bool) -> str:
    if not errors:
        return f"part {part} was right on all"
    how = "off"
    if min(errors) > 0 or max(errors) < 0:
        how = "too high" if errors[0] > 0 else "too low"
    said = f"part {part} was {how} on {len(errors)}"
    if is_hidden:
        return said  # The user's own grid is among these, so the amounts could give its answer away.
    least, most = min(map(abs, errors)), max(map(abs, errors))
    return f"{said}, by {least}" if least == most else f"{said}, by {least} to {most}"


def remarks(finding: Finding) -> Iterator[str]:
    """Yield sentences that say how far the verdict reaches, and how it was reached."""
    runs, fault, own = finding.runs, finding.fault, finding.own
    if finding.doubt and runs.answered:
        largest = max(runs.answered, key=lambda outcome: outcome.work)
        reach = f"{_size(largest.grid.tiles.shape)} in {largest.run.seconds:.1f} s"
        yield f"It agreed on {_agreement(finding)}, up to {reach}."
    # Two equal answers would not show which number was taken for which part.
    answered = sorted(runs.answered, key=lambda outcome: outcome.right[0] == outcome.right[1])
    for outcome in filter(None, (fault, own, *answered)):
        if any(outcome.numbers.values()):
            which = "that" if outcome is fault else "one"
            if own and outcome.grid == own.grid:
                which = "your"
            yield f"On {which} grid, Gridlight read {_numbers_read(outcome)}."
            break
    if len(finding.parts) == 1:
        why = "as you asked" if runs.asked_part else "since no answer to the other was found in its output"
        if _is_unfinished(finding):
            why = "since the run ended there. To test another, take out what comes between them"
        yield f"Only part {finding.parts[0]} was judged, {why}."
    if finding.line_ends and not finding.line_ends.is_fault:
        yield on_line_ends(finding.line_ends)
    if runs.refused:
        yield _on_refusals(list(runs.refused))
    if finding.is_cut_short:
        yield "It does not end cleanly here after its answers, so only those were judged."
    elif runs.spares_asserts and not finding.broken_assert:
        yield "One of its asserts fails on the test grids, so they were switched off for those."
    if runs.size:
        yield f"It fails at {_size(PROBE_SIZE)}, so it was tested at {_size(runs.size)}, where it runs."
    if not fault and runs.least_side > 1:
        yield f"It failed only on grids under {runs.least_side} a side, which no real input is."
    if finding.oblong:
        shape = _size(finding.oblong.grid.tiles.shape)
        yield (
            f"It is right on square grids, like real inputs, but not on one of {shape}. "
            "Look for rows and columns that are swapped, or taken to be as many."
        )
    if not finding.is_thorough:
        yield "The time ran out before it had been run on all the usual grids."
    if not (fault or finding.has_own or finding.doubt):
        yield "No input of yours was run."
    if not finding.is_shrunk:
        yield "The time ran out, so a smaller grid may fail too."


def _numbers_read(outcome: RunOutcome) -> str:
    by_line = defaultdict(list)
    for part, number in outcome.numbers.items():
        other = outcome.numbers.get(3 - part)
        if number:
            by_line[number.row, number.line].append(f"part {part} as {number.value}")
        elif other and (line := line_without_answer(outcome.run.printed, other, part)):
            by_line[-1, line].append(f"no number for part {part}")
    return ", and ".join(f"{listed(parts)} from {_quoted(line)}" for (_, line), parts in by_line.items())


def _is_unfinished(finding: Finding) -> bool:
    """Whether the program may have a second part that it never reached."""
    return len(finding.parts) == 1 and not finding.runs.asked_part and finding.is_cut_short


def _right_outcomes(finding: Finding) -> list[RunOutcome]:
    return [outcome for outcome in finding.runs.answered if not outcome.is_fault]


def _agreement(finding: Finding) -> str:
    parts = f"part {finding.parts[0]}" if len(finding.parts) == 1 else "both parts"
    return f"{counted(len(_right_outcomes(finding)), 'grid')}, in {parts}"


def _stopped(outcome: RunOutcome) -> str:
    return "for the memory that it took" if outcome.run.ate_memory else f"after {outcome.run.seconds:.0f} s"


def _refusals(refused: Sequence[str]) -> str:
    shown, others = refused[:MOST_REFUSALS_LISTED], refused[MOST_REFUSALS_LISTED:]
    return listed([*shown, f"do {counted(len(others), 'more such thing')}"] if others else shown)


def _on_refusals(refused: Sequence[str]) -> str:
    return f"It tried to {_refusals(refused)}, and that was stopped."


def _size(shape: tuple[int, ...]) -> str:
    return "×".join(map(str, shape))


def _quoted(line: str) -> str:
    return f'"{shorten(" ".join(line.split()), LONGEST_QUOTE)}"'
