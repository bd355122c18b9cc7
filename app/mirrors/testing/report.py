"""The finding, for a person and for a script."""

import tempfile
import textwrap
from collections.abc import Iterator
from typing import Any

import numpy as np

from app.mirrors.grid import HEADING_NAMES, PART_ONE, SYMBOLS, Grid, Start
from app.mirrors.testing.bench import Bench
from app.mirrors.testing.drawing import beam_lines
from app.mirrors.testing.outcome import Outcome, Verdict
from app.mirrors.testing.process import MOST_MEMORY
from app.mirrors.testing.search import Finding
from app.text import counted, listed, shorten

WIDTH, LONGEST_QUOTE = 88, 56
MOST_PRINTED, WINDOW = 30, 10  # tiles a side
MOST_PIECES_LISTED = 8


def as_json(finding: Finding, bench: Bench) -> dict[str, Any]:
    fault = finding.fault
    part = _part(fault) if fault else None
    return {
        "verdict": str(fault.verdict if fault else Verdict.RIGHT),
        "grid": fault.grid.text.split() if fault else None,
        "part": part,
        "expected": fault.right[part - 1] if fault and part else None,
        "got": fault.got(part) if fault and part and fault.verdict is Verdict.WRONG else None,
        "mistakes": [each.said for each in finding.mistakes],
        "runs": bench.runs,
    }


def as_text(finding: Finding, bench: Bench, in_colour: bool) -> str:
    def bold(text: str) -> str:
        return f"\x1b[1m{text}\x1b[0m" if in_colour else text

    fault = finding.fault
    if fault is None:
        agreed = sum(each.verdict is Verdict.RIGHT for each in bench.outcomes.values())
        parts = "both parts" if len(bench.slots) == 2 else f"part {next(iter(bench.slots))}"
        blocks = [[bold(f"No fault found: your program agreed on {counted(agreed, 'grid')}, in {parts}.")]]
    else:
        error = fault.error if fault.verdict is Verdict.CRASHES else []
        blocks = [
            [bold(_headline(fault)), *(f"    {line}" for line in error)],
            list(_picture(fault, in_colour)),
        ]
        blocks.append([line for each in _diagnosis(finding, bench) for line in _wrapped(each)])
    blocks.append([line for each in remarks(finding, bench) for line in _wrapped(each)])
    return "\n\n".join("\n".join(block) for block in blocks if block)


def remarks(finding: Finding, bench: Bench) -> Iterator[str]:
    fault, outcomes = finding.fault, list(bench.outcomes.values())
    own = bench.outcomes.get(bench.own) if bench.own else None
    if bench.own:
        yield _on_their_grid(own, fault, bench.program.input_name)
    if shown := next((each for each in (fault, own, *outcomes[1:]) if each and each.has_answered), None):
        yield from _what_was_read(
            shown, "Read" if shown is (fault or own) or not fault else "On another grid, read"
        )
    if bench.size:
        yield f"It takes only {_size(bench.size)} grids, so it was tested at that size."
    if not fault and (quirks := [each.grid.rows for each in outcomes if each.is_fault]):
        yield f"It fails on grids as small as {_size((max(quirks),) * 2)}, which no real input is."
    if not finding.is_shrunk:
        yield "The time ran out, so a smaller grid may fail too."
    yield from bench.notes


def _wrapped(text: str) -> list[str]:
    indent = text.removesuffix(text.lstrip())
    return textwrap.wrap(
        text, WIDTH, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
    )


def _size(size: tuple[int, ...]) -> str:
    return "×".join(map(str, size))


def _part(fault: Outcome) -> int:
    """For a crash or a hang, the first part that it did not get right."""
    return (fault.wrong_parts or list(fault.slots) or [1])[0]


def _start(fault: Outcome) -> Start:
    return PART_ONE if _part(fault) == 1 else fault.scanned.best[0]


def _headline(fault: Outcome) -> str:
    part, grid = _part(fault), f"this {_size(fault.grid.tiles.shape)} grid"
    right = fault.right[part - 1]
    if fault.verdict is Verdict.WRONG:
        got = "no answer" if fault.got(part) is None else fault.got(part)
        return f"Part {part} is wrong on {grid}: the answer is {right}, and your program gives {got}."
    if fault.verdict is Verdict.CRASHES:
        return f"Your program crashes on {grid} ({fault.ending}). Part {part} should be {right}."
    stopped = (
        f"at {MOST_MEMORY >> 30} GB of memory" if fault.run.ate_memory else f"after {fault.run.seconds:.0f} s"
    )
    return f"Your program hangs on {grid}, and was stopped {stopped}. Part {part} should be {right}."


def _picture(fault: Outcome, in_colour: bool) -> Iterator[str]:
    """The grid is alone on its lines, and not indented, so that it can be copied."""
    grid, start = fault.grid, _start(fault)
    side = max(grid.tiles.shape)
    yield from grid.text.split() if side <= MOST_PRINTED else _too_large_to_print(grid)
    row, column = grid.entry(start)
    near = ", near its start" if side > MOST_PRINTED else ""
    yield ""
    yield (
        f"The right beam{near}, from {start} (row {row + 1}, column {column + 1}, "
        f"heading {HEADING_NAMES[start.heading]}):"
    )
    most = side if side <= MOST_PRINTED else WINDOW
    yield from (f"  {line}" for line in beam_lines(grid, start, most, in_colour))


def _too_large_to_print(grid: Grid) -> Iterator[str]:
    pieces = np.argwhere(grid.tiles).tolist()
    if len(pieces) <= MOST_PIECES_LISTED:
        yield "It is empty but for:" if pieces else "It is empty."
        for row, column in pieces:
            yield f"    {SYMBOLS[grid.tiles[row, column]]} at row {row + 1}, column {column + 1}"
    with tempfile.NamedTemporaryFile("w", prefix="gridlight-", suffix=".txt", delete=False) as file:
        file.write(grid.text)
    yield f"The grid is in {file.name}"


def _diagnosis(finding: Finding, bench: Bench) -> Iterator[str]:
    assert finding.fault
    if finding.mistakes:
        answered = counted(sum(each.has_answered for each in bench.outcomes.values()), "grid")
        which = "This mistake gives" if len(finding.mistakes) == 1 else "Each of these mistakes gives"
        yield f"{which} the same answers as your program, on all {answered}:"
        yield from (f"    {line}" for each in finding.mistakes for line in (f"{each.said}.", each.look))
    elif finding.has_suspects:
        yield "Too few grids showed the fault, in the time, to be sure of a known mistake."
    elif finding.fault.verdict is Verdict.WRONG:
        yield "No known mistake gives the same answers. Follow your program's beam on this grid."
    elif finding.fault.verdict is Verdict.HANGS and any(
        each.has_answered for each in bench.outcomes.values()
    ):
        yield "Beams can go round in loops. Stop one that enters a tile in a direction seen there before."


def _on_their_grid(own: Outcome | None, fault: Outcome | None, name: str) -> str:
    if own is None or own.verdict is Verdict.UNKNOWN:
        return f"It gave no answer for {name} in the time, so that was not judged."
    if own.verdict is Verdict.RIGHT:
        return f"On {name} it is right{', so this fault does not show there' if fault else ''}."
    if own.verdict is not Verdict.WRONG:
        return f"On {name} it {own.verdict}{' too' if fault and fault.verdict is own.verdict else ''}."
    return f"On {name}, {'; '.join(_on_part(own, part) for part in own.slots)}."


def _on_part(outcome: Outcome, part: int) -> str:
    right, got = outcome.right[part - 1], outcome.got(part)
    if got == right:
        return f"part {part} is right"
    return f"part {part} is missing" if got is None else f"part {part} should be {right} and not {got}"


def _what_was_read(outcome: Outcome, opening: str) -> Iterator[str]:
    by_line: dict[tuple[int, str], list[str]] = {}
    for part, number in outcome.numbers.items():
        if number:
            line = shorten(" ".join(number.line.split()), LONGEST_QUOTE)
            by_line.setdefault((number.place[0], line), []).append(f"part {part} as {number.value}")
    yield from (f'{opening} {listed(parts)} from "{line}".' for (_, line), parts in by_line.items())
