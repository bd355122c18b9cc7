"""A finding's sentences, for the terminal and the page alike."""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum

from app.mirrors.check.answers import line_without_answer
from app.mirrors.check.numbers import plain
from app.mirrors.check.verdict import Answer
from app.mirrors.scan import survey
from app.mirrors.tester.finding import Finding, LineEndsFound
from app.mirrors.tester.grids import PROBE_SIZE
from app.mirrors.tester.patterns import Patterns
from app.mirrors.tester.runs import CannotTestError, LineEnds, Run, RunOutcome, RunVerdict
from app.text import counted, listed, shorten

LONGEST_QUOTE = 56
MOST_REFUSALS_LISTED = 4
SAYS_FAILURE = re.compile(r"(?i)\bfail")


class Cause(Enum):
    """Why a program cannot be tested: what was seen, and what to do."""

    ELSEWHERE = (
        "Your program prints the same for every grid, so it is not reading the test grid:",
        "It may open an absolute path, or have the grid in its source. Have it read a relative path.",
    )
    SAME = (
        "Your program prints the same for every grid:",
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
    def __init__(self, cause: Cause, run: Run, part: int | None = None) -> None:
        self.cause, self.run, (seen, self.advice) = cause, run, cause.value
        self.seen = seen.format(ending=run.ending, part=part, refused=_refusals(run.refused))
        printed = [line[:100] for line in plain(run.out).split("\n") if line.strip()][-4:]
        self.quoted = run.error if run.status else printed
        also = [_on_refusals(run.refused)] if run.refused and cause is not Cause.REFUSED else []
        self.account = "\n".join([self.seen, *(f"    {line}" for line in self.quoted), *also])
        super().__init__(f"{self.account}\n{self.advice}")

    @property
    def advice_here(self) -> str:
        """In a browser, where every path leads to the grid."""
        if self.cause in (Cause.ELSEWHERE, Cause.NO_REPLY):
            return (
                "If it stops at a check on the example, take that out while you test. "
                "If its grid is in its source, have it read any file, or standard input."
            )
        if self.cause is Cause.REFUSED:
            return "While you test, take that out, or do it after the answers are printed."
        return self.advice


def _refusals(refused: tuple[str, ...]) -> str:
    others = len(refused[MOST_REFUSALS_LISTED:])
    return listed(
        [*refused[:MOST_REFUSALS_LISTED], *[f"do {counted(others, 'more such thing')}"] * bool(others)]
    )


def _on_refusals(refused: tuple[str, ...]) -> str:
    return f"It tried to {_refusals(refused)}, and that was stopped."


def size(shape: tuple[int, ...]) -> str:
    return "×".join(map(str, shape))


def on_mistakes(finding: Finding) -> str:
    """What leads in to the list of mistakes, or stands in its place."""
    if finding.mistakes:
        subject = "This" if len(finding.mistakes) == 1 else "Each of these"
        grids = counted(len(finding.answered), "grid")
        return f"{subject} would give your program's answers, on all {grids}:"
    ends = finding.line_ends
    is_explained = ends and ends.is_fault and not ends.hides_a_fault
    if is_explained or (finding.fault and not finding.fault.has_answered):
        return ""
    if finding.has_candidates:
        return "The runs did not settle which known mistake it is, if any."
    return "None of the usual mistakes gives your program's answers."


def doubt_of(finding: Finding) -> str:
    """Why a program in which no fault was found has still not been seen to be right, or nothing."""
    own, right = finding.own, [each for each in finding.answered if not each.is_fault]
    if finding.has_own and not (own and own.verdict is RunVerdict.RIGHT):
        return _on_no_answer(finding, "your input")
    lines = [number.line for each in ([own] if own else right) for number in each.numbers.values() if number]
    if failure := next(filter(SAYS_FAILURE.search, lines), None):
        return f"Its only answer is in a line that reports a failure: {_quoted(failure)}."
    return "" if right else "It answered none of the grids."


def headline(finding: Finding, name: str = "your input", is_hidden: bool = False) -> str:
    """Their own grid comes first. `name` is what to call it, and `is_hidden` leaves out its right answers."""
    own, said = finding.own, " ".join(_should_be(answer, is_hidden) for answer in finding.answers)
    if finding.doubt:
        return f"No verdict. {finding.doubt}"
    if not finding.fault:
        is_unfinished = len(finding.parts) == 1 and not finding.asked_part and _is_cut_short(finding)
        rest = " It was stopped there, so any other part was not seen." if is_unfinished else ""
        return f"No fault found: your program agreed on {_agreement(finding)}.{rest}"
    if finding.broken_assert:
        return f"One of your program's own asserts fails on {name}. {said and 'Without it: '}{said}".strip()
    if not finding.has_own:
        return ""
    if own is None or own.verdict in (RunVerdict.UNKNOWN, RunVerdict.HANGS):
        return _on_no_answer(finding, name)
    if own.verdict is RunVerdict.RIGHT:
        return "Right on your input, but not on every grid."
    if own.verdict is RunVerdict.WRONG:
        return said
    return f"Your program crashes on {name}."


def _is_cut_short(finding: Finding) -> bool:
    return finding.lingers or any(each.is_cut_short for each in finding.answered)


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


def _should_be(answer: Answer, is_hidden: bool) -> str:
    should = f"Your part {answer.part} should be {answer.right}"
    if answer.got == answer.right:
        return f"Your part {answer.part} is right."
    if is_hidden:
        how = "missing" if answer.got is None else "too high" if answer.got > answer.right else "too low"
        return f"Your part {answer.part} is {how}."
    if answer.is_other_part:
        return f"{should}: {answer.got} is part {3 - answer.part}'s answer."
    return f"{should}, and is missing." if answer.got is None else f"{should}, not {answer.got}."


def _agreement(finding: Finding) -> str:
    right = [each for each in finding.answered if not each.is_fault]
    parts = f"part {finding.parts[0]}" if len(finding.parts) == 1 else "both parts"
    return f"{counted(len(right), 'grid')}, in {parts}"


def _largest(finding: Finding) -> str:
    largest = max(finding.answered, key=lambda each: each.work)
    return f"{size(largest.grid.tiles.shape)} in {largest.run.seconds:.1f} s"


def _stopped(outcome: RunOutcome) -> str:
    return "for the memory that it took" if outcome.run.ate_memory else f"after {outcome.run.seconds:.0f} s"


def on_fault(fault: RunOutcome) -> str:
    part, grid = fault.part, f"this {size(fault.grid.tiles.shape)} grid"
    right = fault.right[part - 1]
    if fault.verdict is RunVerdict.WRONG:
        got = "no answer" if fault.got(part) is None else fault.got(part)
        return f"Part {part} is wrong on {grid}: the answer is {right}, and your program gives {got}."
    # With no place known for its answers, a run may have printed this one before it failed.
    should = f" Part {part} should be {right}." if fault.wrong_parts else ""
    if fault.verdict is RunVerdict.CRASHES:
        return (
            f"Your program crashes on {grid}{f' ({fault.run.ending})' if fault.run.status else ''}.{should}"
        )
    return f"Your program hangs on {grid}, and was stopped {_stopped(fault)}.{should}"


def leads(finding: Finding, is_hidden: bool = False) -> Iterator[str]:
    """Where to look, for a fault with no name."""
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
    said, advice = (
        f"it {fails} {_difference(ends.usual, ends.better)}",
        "Strip the input before you split it.",
    )
    if ends.usual.newline != ends.better.newline:
        advice = "Split the input on either kind of line end."
    elif ends.usual.mark:
        advice = "Save your input without one."
    if ends.hides_a_fault:
        second = f"The failing grid shows the second, when it is given {better}."
        return f"It has two faults. First, {said}. {advice} {second}"
    return f"No fault was found {better}, but {said}. {advice}"


def _difference(ends: LineEnds, other: LineEnds) -> str:
    """Such as "with CRLF line ends and without the grid's last newline"."""
    last = ("without the grid's last newline", "with the grid's last newline", "with a blank last line")
    ways = [
        (ends.mark != other.mark, f"{'with' if ends.mark else 'without'} a byte-order mark"),
        (ends.newline != other.newline, f"with {'LF' if len(ends.newline) == 1 else 'CRLF'} line ends"),
        (
            ends.at_end != other.at_end,
            "with no blank line" if other.at_end > 1 else last[min(ends.at_end, 2)],
        ),
    ]
    return listed([words for differs, words in ways if differs])


def _on_errors(part: int, offs: list[int], is_hidden: bool) -> str:
    """Their own grid is among these, so how far off they were could give a hidden answer away."""
    sizes = sorted({abs(each) for each in offs})
    how = "too high" if min(offs, default=0) > 0 else "too low" if max(offs, default=0) < 0 else "off"
    by = " to ".join(map(str, dict.fromkeys(sizes[:1] + sizes[-1:])))
    if not offs:
        return f"part {part} was right on all"
    return f"part {part} was {how} on {len(offs)}" + ("" if is_hidden else f", by {by}")


def _on_patterns(patterns: Patterns, is_hidden: bool) -> Iterator[str]:
    if part := patterns.gives_other_part:
        yield f"On all {patterns.grids} grids, its part {part} was the answer to part {3 - part}."
        return
    said = ", and ".join(_on_errors(part, offs, is_hidden) for part, offs in patterns.errors.items())
    yield f"Of the {patterns.grids} grids that it answered, {said}."
    sides_by_exception = defaultdict(list)
    for side, exceptions in patterns.missed.items():
        sides_by_exception[exceptions, "column" if side in ("top", "bottom") else "row"].append(side)
    places = [
        f"on the {listed(sides, 'or')} side"
        + (f", except at {along}{'s' if len(but) > 1 else ''} {listed([*map(str, but)])}" if but else "")
        for (but, along), sides in sides_by_exception.items()
    ]
    if places:
        tried = f"On {patterns.starts_tried} grids, each with another best start"
        yield f"{tried}, it is wrong whenever the best start is {', or '.join(places)}."


def remarks(finding: Finding) -> Iterator[str]:
    """How far the verdict reaches, and how it was come by."""
    fault, own = finding.fault, finding.own
    judged = [each for each in (fault, own, *finding.answered) if each and any(each.numbers.values())]
    if finding.doubt and finding.answered:
        yield f"It agreed on {_agreement(finding)}, up to {_largest(finding)}."
    if judged:
        where = "your" if own and judged[0].grid == own.grid else "that" if judged[0] is fault else "one"
        yield f"On {where} grid, read {_what_was_read(judged[0])}."
    if len(finding.parts) == 1:
        why = "as you asked" if finding.asked_part else "since no answer to the other was found in its output"
        if _is_cut_short(finding) and not finding.asked_part:
            why = "since the run ended there. To test another, take out what comes between them"
        yield f"Only part {finding.parts[0]} was judged, {why}."
    if finding.line_ends and not finding.line_ends.is_fault:
        yield on_line_ends(finding.line_ends)
    if finding.refused:
        yield _on_refusals(finding.refused)
    if _is_cut_short(finding):
        yield "It does not end cleanly here after its answers, so only those were judged."
    elif finding.spares_asserts and not finding.broken_assert:
        yield "One of its asserts fails on the test grids, so they were switched off for those."
    if finding.size:
        yield f"It fails at {size(PROBE_SIZE)}, so it was tested at {size(finding.size)}, where it runs."
    if not fault:
        yield from _on_reach(finding)
    if not finding.is_shrunk:
        yield "The time ran out, so a smaller grid may fail too."


def _on_reach(finding: Finding) -> Iterator[str]:
    if finding.least_side > 1:
        yield f"It failed only on grids under {finding.least_side} a side, which no real input is."
    if oblong := finding.oblong:
        shape = size(oblong.grid.tiles.shape)
        yield (
            f"It is right on square grids, like real inputs, but not on one of {shape}. "
            "Look for rows and columns that are swapped, or taken to be as many."
        )
    if not finding.is_thorough:
        yield "The time ran out before it had been run on all the usual grids."
    if not (finding.has_own or finding.doubt):
        yield "No input of yours was run."


def _quoted(line: str) -> str:
    return f'"{shorten(" ".join(line.split()), LONGEST_QUOTE)}"'


def _what_was_read(outcome: RunOutcome) -> str:
    by_line = defaultdict(list)
    for part, number in outcome.numbers.items():
        other = outcome.numbers.get(3 - part)
        if number:
            by_line[number.row, number.line].append(f"part {part} as {number.value}")
        elif other and (line := line_without_answer(outcome.run.printed, other, part)):
            by_line[-1, line].append(f"no number for part {part}")
    return ", and ".join(f"{listed(parts)} from {_quoted(line)}" for (_, line), parts in by_line.items())
