"""What the command prints: its progress, and then the finding as text or as JSON."""

import shutil
import sys
import tempfile
import textwrap
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from app.mirrors.beam import NEVER, trace
from app.mirrors.check.numbers import plain
from app.mirrors.grid import EAST, EMPTY, HEADING_NAMES, NORTH, SOUTH, SYMBOLS, WEST, Grid, Start
from app.mirrors.tester import wording
from app.mirrors.tester.finding import Finding
from app.mirrors.tester.runs import RunOutcome, RunVerdict
from app.text import listed

WIDTH = 88
MOST_PRINTED, MOST_WITH_COUNTS, WINDOW = 30, 10, 10  # tiles a side
MOST_PIECES_LISTED = 8
ARROWS: dict[tuple[int, ...], str] = {
    **{(NORTH,): "↑", (EAST,): "→", (SOUTH,): "↓", (WEST,): "←"},
    **{(NORTH, SOUTH): "↕", (EAST, WEST): "↔", (): "·"},
}
BOLD, YELLOW, DIM, PLAIN = "\x1b[1m", "\x1b[1;33m", "\x1b[2m", "\x1b[0m"
DIFF_STYLES = {"-": "\x1b[31m", "+": "\x1b[32m", "@": DIM}


class Mended(NamedTuple):
    """What came of the search for a fix."""

    said: str  # how far the fix is proved, or why there is none
    causes: Sequence[str] = ()  # a sentence for each edit
    places: Sequence[tuple[str, int]] = ()  # the files and lines that it changes
    diff: bytes = b""
    only_part: int | None = None

    @property
    def is_outside(self) -> bool:
        return any(file.startswith("../") for file, _ in self.places)

    @property
    def fix(self) -> str | None:
        """The diff, if it mends every part, JSON can hold it, and `git apply` takes it in this folder."""
        text = self.diff.decode(errors="replace")
        return (
            text if text and text.encode() == self.diff and not (self.only_part or self.is_outside) else None
        )

    @property
    def sentences(self) -> list[str]:
        lines: dict[str, list[str]] = {}
        for file, line in self.places:
            lines.setdefault(file, []).append(str(line))
        where = "; ".join(
            f"{file}, line{'s' if len(at) > 1 else ''} {listed(at)}" for file, at in lines.items()
        )
        heading = f"A change that mends only part {self.only_part}" if self.only_part else "A fix"
        return [*([f"{heading}: {where}."] if where else []), *self.causes, self.said]


class Progress:
    """Shows the stage on standard error: on one changing line in a terminal, and else on a line each."""

    def __init__(self) -> None:
        self._stages: list[str] = []
        self._began, self._is_live = time.monotonic(), sys.stderr.isatty()

    def begin(self, stage: str, detail: str = "") -> None:
        if stage not in self._stages and not self._is_live:
            print(f"{stage}...", file=sys.stderr, flush=True)
        self._stages.append(stage)
        self.show(detail)

    def show(self, detail: str) -> None:
        if self._stages:
            self._draw(f"{self._stages[-1]}... {detail} {time.monotonic() - self._began:.0f} s")

    def end(self, *messages: str) -> None:
        self._draw("")
        for message in messages:
            print(message, file=sys.stderr)

    def _draw(self, line: str) -> None:
        if self._is_live:
            width = shutil.get_terminal_size().columns - 1
            print(f"\r{line[:width]:{width}}\r", end="", file=sys.stderr, flush=True)


def as_json(finding: Finding, runs: int, notes: list[str], mended: Mended | None) -> dict[str, Any]:
    fault, ends = finding.fault, finding.line_ends
    first = [finding.doubt, wording.on_line_ends(ends) if ends and ends.is_fault else ""]
    return {
        "verdict": str(finding.verdict),
        "grid": fault.grid.text.split() if fault else None,
        "part": fault.part if fault else None,
        "expected": fault.right[fault.part - 1] if fault else None,
        "got": fault.got(fault.part) if fault and fault.verdict is RunVerdict.WRONG else None,
        "mistakes": [mistake.said for mistake in finding.mistakes],
        "runs": runs,
        "parts": list(finding.parts),
        "remarks": [
            *filter(None, first),
            *wording.remarks(finding),
            *notes,
            *(mended.sentences if mended else []),
        ],
        "fix": mended.fix if mended else None,
    }


def as_text(finding: Finding, name: str, notes: list[str], in_colour: bool, is_brief: bool) -> str:
    """Return the report. The brief one goes beside the JSON, and has only what the JSON lacks."""
    headline, fault = _wrapped([wording.headline(finding, name)]), finding.fault
    blocks = [headline]
    if fault:
        error = [f"    {line}" for line in fault.run.error] if fault.verdict is RunVerdict.CRASHES else []
        if fault is finding.broken_assert:
            headline += error
        elif not is_brief:
            blocks += [[wording.on_fault(fault), *error], list(_picture(fault, in_colour))]
    leads = list(wording.leads(finding))
    if finding.verdict is RunVerdict.WRONG and not is_brief:
        leads.append(wording.on_mistakes(finding))
        for mistake in finding.mistakes:
            leads += [f"    {mistake.said}.", f"    {mistake.look}"]
    blocks += [_wrapped(leads), _wrapped([*wording.remarks(finding), *notes])]
    blocks = [block for block in blocks if block]  # A user with no input file may get no headline.
    if in_colour and blocks:
        blocks[0][0] = f"{BOLD}{blocks[0][0]}{PLAIN}"
    return "\n\n".join("\n".join(block) for block in blocks)


def on_fix(mended: Mended, in_colour: bool, with_diff: bool) -> str:
    """Return the end of the report: the file and the line, what was wrong there, the proof, and the diff."""
    lines = _wrapped(mended.sentences)
    if not mended.diff:
        return "\n".join(lines)
    if in_colour:
        lines[0] = f"{BOLD}{lines[0]}{PLAIN}"
    if not mended.only_part:
        option = " --unsafe-paths" if mended.is_outside else ""
        lines += _wrapped(
            [f"Your files are unchanged. With --diff, this is printed alone, for `git apply{option}`."]
        )
    if with_diff:
        lines.append("")
        for line in plain(mended.diff.decode(errors="replace")).rstrip("\n").split("\n"):
            style = BOLD if line.startswith(("--- a/", "+++ b/")) else DIFF_STYLES.get(line[:1])
            lines.append(f"{style}{line}{PLAIN}" if in_colour and style else line)
    return "\n".join(lines)


def _wrapped(sentences: Iterable[str]) -> list[str]:
    wrapper = textwrap.TextWrapper(WIDTH, break_on_hyphens=False, break_long_words=False)
    lines = []
    for text in sentences:
        wrapper.subsequent_indent = text.removesuffix(text.lstrip())
        lines += wrapper.wrap(text)
    return lines


def _picture(fault: RunOutcome, in_colour: bool) -> Iterator[str]:
    """Yield the lines of the grid, unindented so that they can be copied, and then of the right beam."""
    grid, start = fault.grid, fault.start
    side, (row, column) = max(grid.tiles.shape), grid.entry(start)
    rows, columns, more = range(grid.rows), range(grid.columns), ""
    counts = fault.scanned.by_start if fault.part == 2 and side <= MOST_WITH_COUNTS else {}
    if side > MOST_PRINTED:
        yield from _too_large_to_print(grid)
        rows, columns = _window(grid, start)
        more = f", in rows {rows.start + 1} to {rows.stop} and columns {columns.start + 1} to {columns.stop}"
    else:
        yield from grid.text.split()
    yield ""
    where = f"row {row + 1}, column {column + 1}, heading {HEADING_NAMES[start.heading]}"
    more += ". The numbers are each start's right count" if counts else ""
    yield from _wrapped([f"The right beam, from {start} ({where}){more}:"])
    yield from (f"  {line}" for line in _beam_lines(grid, start, rows, columns, counts, in_colour))


def _too_large_to_print(grid: Grid) -> Iterator[str]:
    pieces = np.argwhere(grid.tiles).tolist()
    if len(pieces) <= MOST_PIECES_LISTED:
        yield "It is empty but for:" if pieces else "It is empty."
        for row, column in pieces:
            yield f"    {SYMBOLS[grid.tiles[row, column]]} at row {row + 1}, column {column + 1}"
    with tempfile.NamedTemporaryFile("w", prefix="gridlight-", suffix=".txt", delete=False) as file:
        file.write(grid.text)
    yield f"The grid is in {file.name}"


def _window(grid: Grid, start: Start) -> tuple[range, range]:
    """Return the rows and columns to draw: around all the pieces, or else the first that the beam meets."""
    pieces, arrival = np.argwhere(grid.tiles), trace(grid, start).arrival
    if not len(pieces):
        middle = np.array(grid.entry(start))
    elif np.ptp(pieces, axis=0).max() < WINDOW:
        middle = (pieces.min(axis=0) + pieces.max(axis=0) + 1) // 2
    else:
        middle = pieces[arrival[*pieces.T].argmin()]
    row, column = np.maximum(np.minimum(middle - WINDOW // 2, np.array(grid.tiles.shape) - WINDOW), 0)
    return range(grid.rows)[row : row + WINDOW], range(grid.columns)[column : column + WINDOW]


def _beam_lines(
    grid: Grid, start: Start, rows: range, columns: range, counts: dict[Start, int], in_colour: bool
) -> list[str]:
    """Draw the beam, with an arrow where it enters and each start's count in the margin."""
    entered, width = trace(grid, start).steps != NEVER, len(str(max(counts.values(), default=0)))
    cells: dict[tuple[int, int], str] = {}
    for row in rows:
        for column in columns:
            headings, tile = tuple(np.flatnonzero(entered[:, row, column]).tolist()), grid.tiles[row, column]
            symbol = (ARROWS.get(headings, "+") if tile == EMPTY else SYMBOLS[tile]).rjust(width)
            style = YELLOW if headings else DIM
            cells[row, column] = f"{style}{symbol}{PLAIN}" if in_colour else symbol
    if grid.entry(start) in cells:
        cells[grid.outside(start, 1)] = ARROWS[start.heading,]
    cells |= {grid.outside(other, 2): str(count) for other, count in counts.items()}
    down, across = sorted({row for row, _ in cells}), sorted({column for _, column in cells})
    if counts:
        across = list(range(across[0], across[-1] + 1))
    return [" ".join(cells.get((row, column), "").rjust(width) for column in across).rstrip() for row in down]
