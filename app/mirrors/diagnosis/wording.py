"""A finding's sentences, for the terminal and the page alike."""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum

from app.mirrors.diagnosis.finding import Answer, CountsDifference, Finding, MapDifference
from app.mirrors.diagnosis.output.numbers import plain
from app.mirrors.diagnosis.patterns import Patterns
from app.mirrors.diagnosis.runs import CannotTestError, Run, RunOutcome, RunVerdict
from app.mirrors.grid import Grid, Start
from app.text import counted, listed, shorten

LONGEST_QUOTE = 56
MOST_STARTS_LISTED = 4


class Cause(Enum):
    """Why a program cannot be tested: what was seen, and what to do."""

    ELSEWHERE = (
        "Your program prints the same for every grid, so it is not reading the test grid:",
        "It may open an absolute path, or have the grid in its source. Have it read a relative path.",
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
    ASSERTION = (
        "Your program fails whatever the grid is ({ending}):",
        "If it checks for the example's answers, or for yours, take that check out while you test.",
    )
    SILENT = "Your program prints nothing.", "Have it print each answer as a number, such as `Part 1: 46`."
    NO_ANSWER = "Found no answer in what your program prints:", SILENT[1]
    NO_SUCH_PART = "Found no answer to part {part} in what your program prints:", "Leave out --part."


class UntestableError(CannotTestError):
    def __init__(self, cause: Cause, run: Run, part: int | None = None) -> None:
        self.cause, self.run, (seen, self.advice) = cause, run, cause.value
        self.seen = seen.format(ending=run.ending, part=part)
        printed = [line[:100] for line in plain(run.out).split("\n") if line.strip()][-4:]
        self.quoted = run.error if run.status else printed
        self.account = "\n".join([self.seen, *(f"    {line}" for line in self.quoted)])
        super().__init__(f"{self.account}\n{self.advice}")

    @property
    def advice_here(self) -> str:
        """In a browser, where every path leads to the grid."""
        if self.cause in (Cause.ELSEWHERE, Cause.NO_REPLY):
            return "If its grid is in its source, have it read any file, or standard input."
        return self.advice


def size(shape: tuple[int, ...]) -> str:
    return "×".join(map(str, shape))


def on_answer(answer: Answer, is_hidden: bool = False) -> str:
    """For Check. How far off it is would give a hidden answer away."""
    off = (answer.got or 0) - answer.right
    if answer.is_misplaced:
        return f"{answer.got} is the right answer to part 2, not to part 1"
    if not off:
        return f"{answer.got} is right"
    return f"{answer.got} is too {'high' if off > 0 else 'low'}" + ("" if is_hidden else f", by {abs(off)}")


def on_map(drawn: MapDifference, grid: Grid, start: Start) -> tuple[str, str]:
    """A heading and, for a map of another size, what it is like inside the grid."""
    differs = drawn.missing or drawn.extra
    state = f"has {drawn.missing:,} missing and {drawn.extra:,} extra" if differs else "is right"
    if not drawn.shape:
        return f"Your map {state}, from {start}", ""
    inside = f"Inside, from {start}, it {state}."
    if drawn.lit_outside and drawn.shape == (grid.rows + 2, grid.columns + 2):
        return "Your beam energizes positions outside the grid", inside
    if drawn.lit_outside:
        inside = f"It energizes {counted(drawn.lit_outside, 'position')} outside the grid. {inside}"
    return (
        f"Your map is {drawn.shape[0]} × {drawn.shape[1]}, but the grid is {grid.rows} × {grid.columns}",
        inside,
    )


def on_counts(counts: CountsDifference) -> str:
    if wrong := len(counts.wrong):
        return f"{wrong:,} of your {counted(counts.given, 'count')} {'is' if wrong == 1 else 'are'} wrong"
    return "Your count is right" if counts.given == 1 else f"All {counts.given:,} of your counts are right"


def on_left_out(counts: CountsDifference) -> str:
    """A list of a few starts is an excerpt, and lacks nothing."""
    if not 0 < len(counts.left_out) <= counts.given:
        return ""
    named, others = counts.left_out[:MOST_STARTS_LISTED], counts.left_out[MOST_STARTS_LISTED:]
    rest = [counted(len(others), "other start")] if others else []
    return f"Your list lacks {listed([*map(str, named), *rest])}."


def on_mistakes(finding: Finding) -> str:
    """What leads in to the list of mistakes, or stands in its place."""
    numbers = "both your numbers" if len(finding.answers) > 1 else "your number"
    yours = {"answers": numbers, "map": "your map", "counts": "your counts"}.get(finding.explained)
    if finding.mistakes:
        yours = yours or f"your program's answers, on all {counted(len(finding.answered), 'grid')}"
        return f"{'This' if len(finding.mistakes) == 1 else 'Each of these'} would give {yours}:"
    if finding.has_candidates:
        return "The runs did not settle which known mistake it is, if any."
    yours = yours or "your program's answers"
    return f"None of the usual mistakes{' that we could try' if finding.untried else ''} gives {yours}."


def headline(finding: Finding, name: str = "your input") -> str:
    """Their own grid comes first. `name` is what to call it."""
    own, fault = finding.own, finding.fault
    if not finding.has_own or (own and own.verdict is RunVerdict.RIGHT and not fault):
        return "" if fault else f"No fault found: your program agreed on {_agreement(finding)}."
    if own is None:
        return f"Your program was not run on {name}, because the other grids took all the time."
    if own.run.is_too_deep:
        rest = "" if fault else f" It agreed on {_agreement(finding)}."
        return f"On {name}, your program's stack is too deep for a browser. That is no bug of yours.{rest}"
    if own.verdict is RunVerdict.RIGHT:
        return "Right on your input, but not on every grid."
    if own.verdict is RunVerdict.WRONG:
        return " ".join(_should_be(each) for each in finding.answers)
    if own.verdict is RunVerdict.CRASHES:
        return f"Your program crashes on {name}."
    stopped = f"Your program gave no answer on {name}, and was stopped {_stopped(own)}."
    if own.run.status is not None:
        return f"Your program's answer on {name} was lost among all that it printed."
    if own.verdict is RunVerdict.HANGS:
        return f"{stopped} It is stuck, and not just slow."
    if fault:
        return stopped
    return f"{stopped} It may only be slow: it agreed on {_agreement(finding)}, up to {_largest(finding)}."


def _should_be(answer: Answer) -> str:
    should = f"Your part {answer.part} should be {answer.right}"
    if answer.got == answer.right:
        return f"Your part {answer.part} is right."
    if answer.is_other_part:
        return f"{should}: {answer.got} is part {3 - answer.part}'s answer."
    return f"{should}, and is missing." if answer.got is None else f"{should}, not {answer.got}."


def _agreement(finding: Finding) -> str:
    right = [each for each in finding.answered if not each.is_fault]
    parts = list(right[0].selectors) if right else []
    return f"{counted(len(right), 'grid')}, in {f'part {parts[0]}' if len(parts) == 1 else 'both parts'}"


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
    if fault.verdict is RunVerdict.CRASHES:
        return f"Your program crashes on {grid} ({fault.run.ending}). Part {part} should be {right}."
    return f"Your program hangs on {grid}, and was stopped {_stopped(fault)}. Part {part} should be {right}."


def leads(finding: Finding) -> Iterator[str]:
    """Where to look, for a fault with no name."""
    if finding.verdict is RunVerdict.WRONG:
        yield from _on_patterns(finding.patterns)
    elif finding.verdict is RunVerdict.HANGS and finding.answered:
        yield "Beams can go round in loops. Stop one that enters a tile in a direction seen there before."
    elif finding.needs_stripping:
        yield "It does not crash without the grid's last newline. Strip the input."


def _on_patterns(patterns: Patterns) -> Iterator[str]:
    if part := patterns.gives_other_part:
        yield f"What it prints as part {part} is always the answer to part {3 - part}."
        return
    said = [f"part {part} is always right" for part in patterns.right_parts]
    for part, offs in patterns.errors.items():
        if min(offs) * max(offs) > 0:
            how = "too high" if offs[0] > 0 else "too low"
            how += f" by {abs(offs[0])}" if len(set(offs)) == 1 else ""
            is_always = part in patterns.always_wrong
            said.append(
                f"part {part} is always {how}" if is_always else f"part {part} is {how} when it is wrong"
            )
    if said:
        yield ", and ".join(said).capitalize() + (
            ": look at your starts." if patterns.right_parts == (1,) else "."
        )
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
    fault, own = finding.fault, finding.own
    if shown := next((each for each in (fault, own, *finding.answered) if each and each.has_answered), None):
        where = "that" if shown is fault else "your" if shown is own else "another" if fault or own else "one"
        yield f"On {where} grid, read {_what_was_read(shown)}."
    if finding.lingers:
        yield "It does not end cleanly after its answers, so only those were judged."
    if finding.size:
        yield f"It takes only {size(finding.size)} grids, so it was tested at that size."
    if not fault and finding.least_side > 1:
        yield f"It fails on grids as small as {size((finding.least_side - 1,) * 2)}, which no real input is."
    if not finding.is_shrunk:
        yield "The time ran out, so a smaller grid may fail too."


def _what_was_read(outcome: RunOutcome) -> str:
    by_line = defaultdict(list)
    for part, number in outcome.numbers.items():
        if number:
            line = shorten(" ".join(number.line.split()), LONGEST_QUOTE)
            by_line[number.row, line].append(f"part {part} as {number.value}")
    return ", and ".join(f'{listed(parts)} from "{line}"' for (_, line), parts in by_line.items())
