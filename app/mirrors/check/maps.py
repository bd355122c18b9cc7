"""Read a user's map. In its clean text, # is an energized tile, . a dark one, and ? one that is hidden."""

import re
from collections.abc import Sized
from dataclasses import dataclass

import numpy as np
from propcache.api import cached_property

from app.mirrors.grid import EMPTY, SYMBOLS, Bytes, Flags, Grid, as_lines
from app.mirrors.parse import check_rectangle, find_rows
from app.settings import Settings
from app.text import Line, Notes, PuzzleError, describe

WANTED = (
    "Give a whole number, a map with # for each energized tile, their coordinates, or each start's count."
)
ENERGIZED, DARK = "XxOo*@█■▓⬜🟨123456789<>^v+", "0_░·□⬛"
AS_MARKS = str.maketrans(ENERGIZED + DARK, "#" * len(ENERGIZED) + "." * len(DARK))
MAP_LINE = re.compile(rf"[{re.escape(ENERGIZED + DARK + SYMBOLS)}#?\s,;\[\]]++")
NUMBERS = re.compile(r"\[?-?\d++(?>[ ,;.] ?\d++)*\]?")
LIST = re.compile(r"\[([^\[\]]++)\]")
SEPARATORS = str.maketrans("", "", " \t,;[]")
# A map that is off by so few rows or columns shows a bug. One that is further off is of another grid.
MOST_TOO_MANY, MOST_TOO_FEW = 2, 1


@dataclass(frozen=True)
class TheirMap:
    text: str

    @cached_property
    def marks(self) -> Bytes:
        return np.frombuffer(self.text.encode(), np.uint8).reshape(self.text.count("\n"), -1)[:, :-1]

    def excess(self, grid: Grid) -> tuple[int, int]:
        """Return how many more rows and columns the map has than the grid."""
        return len(self.marks) - grid.rows, self.marks.shape[1] - grid.columns

    def fits(self, grid: Grid) -> bool:
        return all(-MOST_TOO_FEW <= more <= MOST_TOO_MANY for more in self.excess(grid))

    def energized(self, grid: Grid, where_hidden: Flags | bool = False) -> Flags:
        marks = self.resized(grid.rows, grid.columns)
        return np.where(marks == ord("?"), where_hidden, marks == ord("#"))

    def agrees_with(self, energized: Flags) -> bool:
        marks = self.resized(*energized.shape)
        return bool(np.array_equal(marks == ord("#"), energized & (marks != ord("?"))))

    def energized_outside(self, grid: Grid) -> int:
        return self.text.count("#") - int(self.energized(grid).sum())

    def resized(self, rows: int, columns: int) -> Bytes:
        """Return the marks, cut or padded to this size. Two extra rows and columns are taken as a border."""
        if self.marks.shape == (rows + 2, columns + 2):
            return self.marks[1:-1, 1:-1]
        return self._padded[:rows, :columns]

    @cached_property
    def _padded(self) -> Bytes:
        return np.pad(self.marks, (0, MOST_TOO_FEW), constant_values=ord("."))


def split_map(text: str, grid: Grid) -> tuple[str, str] | None:
    """Return the text without the numbers round its map, and the text without the map, if it has a map."""
    most = 4 * grid.rows + 100
    lines = _without_lists(_with_dots_for_spaces(text, grid), grid, most).split("\n", most)
    rows = {
        at: line.translate(SEPARATORS) for at, line in enumerate(lines[:most]) if MAP_LINE.fullmatch(line)
    }
    # A number is made of marks too, so rows of digits count only if there are enough to fill the grid.
    numbers = {at for at in rows if NUMBERS.fullmatch(lines[at].strip())}
    digits = {at for at in numbers if _is_as_wide(rows[at], grid) and set(rows[at]) <= set("01234")}
    drawn = [row for row in rows.values() if re.search(r"[#XxO█■*@⬜🟨]|[<>^v].", row)]
    # A line of one repeated mark may be a banner, so it makes a map only in a text with no numbers.
    is_drawn = any(len(set(row)) > 1 for row in drawn) or (drawn and not re.search(r"\d", text))
    if len(digits) >= max(grid.rows - MOST_TOO_FEW, 3):
        numbers -= {at for at in digits if len(rows[at]) == len(rows[min(digits)])}
    elif not is_drawn:
        return None
    others = {at: line for at, line in enumerate(lines) if at not in rows or at in numbers}
    kept = ("" if at in others and re.search(r"\d", line) else line for at, line in enumerate(lines))
    return "\n".join(kept), "\n".join(others.values())


def _is_as_wide(row: Sized, grid: Grid) -> bool:
    return abs(len(row) - grid.columns) <= MOST_TOO_MANY


def _with_dots_for_spaces(text: str, grid: Grid) -> str:
    """Put dots in a map whose dark tiles are spaces, including those that were stripped from line ends."""
    *rows, after = (text + "\n" * grid.rows).split("\n", grid.rows)
    marks = set("".join(rows)) - {" "}
    if (
        len(marks) == 1
        and marks <= set(f"#{ENERGIZED}")
        and "  " in text
        and max(map(len, rows)) <= grid.columns
    ):
        return "".join(row.ljust(grid.columns).replace(" ", ".") + "\n" for row in rows) + after
    return text


def _without_lists(text: str, grid: Grid, most: int) -> str:
    """Rewrite a printed list of marks as a row, and a list of strings as a row for each string."""

    def as_rows(found: re.Match[str]) -> str:
        if found[1].count(",") > 2 * (grid.rows + MOST_TOO_MANY) * (grid.columns + MOST_TOO_MANY):
            return found[0]  # the list has more items than any map of this grid
        items = re.sub(r"""[,'"]""", " ", found[1].replace("\\\\", "\\")).split()
        rows = ["".join(items)] if all(len(item) == 1 for item in items) else items
        is_map = rows and all(MAP_LINE.fullmatch(row) and _is_as_wide(row, grid) for row in rows)
        return "\n{}\n".format("\n".join(rows)) if is_map else found[0]

    text = re.sub("[Tt]rue", "1", re.sub("[Ff]alse", "0", text))
    rewritten = LIST.sub(as_rows, text, most)
    return text if rewritten == text else re.sub(r"(?m)^[\s\[\],]++", "", rewritten)


def parse_map(lines: list[Line], notes: Notes, grid: Grid) -> str:
    """Return the map's clean text."""
    lines = [_as_marks(line, notes, grid) for line in lines]
    if not any("#" in line.text for line in lines):
        raise PuzzleError(WANTED)
    rows = find_rows(lines, notes, max(grid.rows, grid.columns, Settings.max_side))
    for row in rows:
        if stray := re.search(r"[^#?./\\|-]", row.text):
            raise row.error(f"{describe(stray[0])} has no place in a map. Use # and . only.", stray.start())
    check_rectangle(rows)
    drawn = TheirMap("".join(f"{row.text}\n" for row in rows))
    if not drawn.fits(grid):
        sizes = f"{len(rows):,} × {len(rows[0].text):,}, but the grid is {grid.rows:,} × {grid.columns:,}"
        raise rows[0].error(f"the map is {sizes} (rows × columns).")
    if not any(symbol in drawn.text for symbol in SYMBOLS[1:]):
        return drawn.text
    if (drawn.resized(grid.rows, grid.columns)[grid.tiles != EMPTY] == ord("#")).any():
        notes.add("Read the mirrors and splitters in the map as tiles that are not energized.")
        return re.sub(r"[/\\|-]", ".", drawn.text)
    notes.add("The map leaves every mirror and splitter showing, so only its empty tiles are compared.")
    return re.sub(r"[/\\|-]", "?", drawn.text)


def _as_marks(line: Line, notes: Notes, grid: Grid) -> Line:
    """Rewrite a row that uses other marks, such as X and _, with # and . instead."""
    marks = line.text.translate(SEPARATORS)
    is_row = MAP_LINE.fullmatch(line.text) and _is_as_wide(marks, grid)
    # One odd mark among #s is more likely a slip than a way of drawing.
    is_slip = "#" in marks and not re.search(f"[<>^v{DARK}]", marks)
    if not is_row or is_slip or marks == marks.translate(AS_MARKS):
        return line
    notes.add("Read the map's own marks as # for energized and . for not.")
    return Line(line.text.translate(AS_MARKS), line.document, line.origin)


def map_text(energized: Flags) -> str:
    return as_lines(energized.view(np.uint8), ".#")
