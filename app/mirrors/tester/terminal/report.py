"""The finding, laid out for a terminal or as JSON."""

import tempfile
import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from app.mirrors.grid import HEADING_NAMES, SYMBOLS, Grid
from app.mirrors.tester import wording
from app.mirrors.tester.finding import Finding
from app.mirrors.tester.runs import RunOutcome, RunVerdict
from app.mirrors.tester.terminal.drawing import beam_lines, window_of

WIDTH = 88
MOST_PRINTED, MOST_WITH_COUNTS = 30, 10  # tiles a side
MOST_PIECES_LISTED = 8


def as_json(finding: Finding, runs: int, notes: list[str]) -> dict[str, Any]:
    fault, ends = finding.fault, finding.line_ends
    first = [finding.doubt, wording.on_line_ends(ends) if ends and ends.is_fault else ""]
    return {
        "verdict": str(finding.verdict),
        "grid": fault.grid.text.split() if fault else None,
        "part": fault.part if fault else None,
        "expected": fault.right[fault.part - 1] if fault else None,
        "got": fault.got(fault.part) if fault and fault.verdict is RunVerdict.WRONG else None,
        "mistakes": [each.said for each in finding.mistakes],
        "runs": runs,
        "parts": list(finding.parts),
        "remarks": [*filter(None, first), *wording.remarks(finding), *notes],
    }


def as_text(finding: Finding, name: str, notes: list[str], in_colour: bool, is_brief: bool) -> str:
    """In brief, it has only what the JSON lacks."""
    blocks, fault = [_wrapped([wording.headline(finding, name)])], finding.fault
    if fault:
        error = [f"    {line}" for line in fault.run.error] if fault.verdict is RunVerdict.CRASHES else []
        if fault is finding.broken_assert:
            blocks[0] += error
        elif not is_brief:
            blocks += [[wording.on_fault(fault), *error], list(_picture(fault, in_colour))]
    said = [*wording.leads(finding)]
    if finding.verdict is RunVerdict.WRONG and not is_brief:
        said += [wording.on_mistakes(finding)]
        said += [f"    {line}" for each in finding.mistakes for line in (f"{each.said}.", each.look)]
    first, *rest = filter(None, [*blocks, _wrapped(said), _wrapped([*wording.remarks(finding), *notes])])
    if in_colour:
        first[0] = f"\x1b[1m{first[0]}\x1b[0m"
    return "\n\n".join("\n".join(block) for block in [first, *rest])


def _wrapped(sentences: Iterable[str]) -> list[str]:
    wrapper = textwrap.TextWrapper(WIDTH, break_on_hyphens=False, break_long_words=False)
    lines = []
    for text in sentences:
        wrapper.subsequent_indent = text.removesuffix(text.lstrip())
        lines += wrapper.wrap(text)
    return lines


def _picture(fault: RunOutcome, in_colour: bool) -> Iterator[str]:
    """The grid is alone on its lines, and not indented, so that it can be copied."""
    grid, start = fault.grid, fault.start
    side, (row, column) = max(grid.tiles.shape), grid.entry(start)
    rows, columns, more = range(grid.rows), range(grid.columns), ""
    counts = fault.scanned.by_start if fault.part == 2 and side <= MOST_WITH_COUNTS else {}
    if side > MOST_PRINTED:
        yield from _too_large_to_print(grid)
        rows, columns = window_of(grid, start)
        more = f", in rows {rows.start + 1} to {rows.stop} and columns {columns.start + 1} to {columns.stop}"
    else:
        yield from grid.text.split()
    yield ""
    where = f"row {row + 1}, column {column + 1}, heading {HEADING_NAMES[start.heading]}"
    more += ". The numbers are each start's right count" if counts else ""
    yield from _wrapped([f"The right beam, from {start} ({where}){more}:"])
    yield from (f"  {line}" for line in beam_lines(grid, start, rows, columns, counts, in_colour))


def _too_large_to_print(grid: Grid) -> Iterator[str]:
    pieces = np.argwhere(grid.tiles).tolist()
    if len(pieces) <= MOST_PIECES_LISTED:
        yield "It is empty but for:" if pieces else "It is empty."
        for row, column in pieces:
            yield f"    {SYMBOLS[grid.tiles[row, column]]} at row {row + 1}, column {column + 1}"
    with tempfile.NamedTemporaryFile("w", prefix="gridlight-", suffix=".txt", delete=False) as file:
        file.write(grid.text)
    yield f"The grid is in {file.name}"
