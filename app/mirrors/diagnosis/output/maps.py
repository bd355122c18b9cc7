"""Someone's map of energized tiles. Its clean text has # for lit, . for dark, and ? where it does not say."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from app.mirrors.grid import EMPTY, SYMBOLS, Bytes, Flags, Grid, as_lines
from app.mirrors.parse import check_rectangle
from app.mirrors.parse.rows import find_rows
from app.reading.classify import classify
from app.reading.notes import Notes
from app.settings import Settings
from app.text import Line, PuzzleError, describe

WANTED = (
    "Give a whole number, a map with # for each energized tile, their coordinates, or each start's count."
)
LIT, DARK = "XxOo*@█■▓⬜🟨123456789<>^v+", "0_░·□⬛"
AS_MARKS = str.maketrans(LIT + DARK, "#" * len(LIT) + "." * len(DARK))
MAP_LINE = re.compile(rf"[{re.escape(LIT + DARK + SYMBOLS)}#?\s,;\[\]]++")
SEPARATORS = str.maketrans("", "", " \t,;[]")
MOST_TOO_MANY, MOST_TOO_FEW = 2, 1  # rows or columns; so near a miss is a symptom, and not another grid's map


@dataclass(frozen=True)
class TheirMap:
    text: str

    @cached_property
    def marks(self) -> Bytes:
        return np.frombuffer(self.text.encode(), np.uint8).reshape(self.text.count("\n"), -1)[:, :-1]

    def excess(self, grid: Grid) -> tuple[int, int]:
        """How many more rows and columns it has than the grid."""
        return len(self.marks) - grid.rows, self.marks.shape[1] - grid.columns

    def fits(self, grid: Grid) -> bool:
        return all(-MOST_TOO_FEW <= more <= MOST_TOO_MANY for more in self.excess(grid))

    def over(self, grid: Grid) -> Bytes:
        return self._sized(grid.rows, grid.columns)

    def _sized(self, rows: int, columns: int) -> Bytes:
        """Its marks, cut or filled to that size. Two more of both rows and columns are a border."""
        border = int(self.marks.shape == (rows + 2, columns + 2))
        padded = np.pad(self.marks, (0, MOST_TOO_FEW), constant_values=ord("."))
        return padded[border : border + rows, border : border + columns]

    def lit(self, grid: Grid, where_hidden: Flags | bool = False) -> Flags:
        marks = self.over(grid)
        return np.where(marks == ord("?"), where_hidden, marks == ord("#"))

    def agrees_with(self, lit: Flags) -> bool:
        marks = self._sized(*lit.shape)
        return bool(np.array_equal(marks == ord("#"), lit & (marks != ord("?"))))

    def lit_outside(self, grid: Grid) -> int:
        return self.text.count("#") - int(self.lit(grid).sum())


def with_dots_for_spaces(text: str, grid: Grid) -> str:
    """A map may be drawn on spaces, and have lost those that end its lines."""
    rows = text.removesuffix("\n").split("\n", grid.rows)
    is_on_spaces = "  " in text and len(set(text) - {" ", "\n"}) == 1 and text.strip()[0] in f"#{LIT}"
    if is_on_spaces and len(rows) <= grid.rows and max(map(len, rows)) <= grid.columns:
        rows += [""] * (grid.rows - len(rows))
        return "".join(row.ljust(grid.columns).replace(" ", ".") + "\n" for row in rows)
    return text


def has_map(text: str, grid: Grid) -> bool:
    """A number is made of marks too, so rows of digits count only if there are enough to fill the grid."""
    rows = [
        each.translate(SEPARATORS)
        for each in _with_digits(text).split("\n", 4 * grid.rows + 100)
        if MAP_LINE.fullmatch(each)
    ]
    digits = [
        row for row in rows if abs(len(row) - grid.columns) <= MOST_TOO_MANY and set(row) <= set("01234")
    ]
    # A line of one mark may be a banner.
    drawn = [row for row in rows if re.search(r"[#XxO█■*@⬜🟨]|[<>^v].", row)]
    is_drawn = any(len(set(row)) > 1 for row in drawn) or (bool(drawn) and not re.search(r"\d", text))
    return is_drawn or len(digits) >= max(grid.rows - MOST_TOO_FEW, 3)


def parse_map(lines: list[Line], notes: Notes, grid: Grid) -> str:
    """The map's clean text."""
    lines = [
        _as_marks(row, notes, grid)
        for line in lines
        for row in classify([line])[0].whole.replace(r"\], ?\[", "\n").split()
    ]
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
    if (drawn.over(grid)[grid.tiles != EMPTY] == ord("#")).any():
        notes.add("Read the mirrors and splitters in the map as tiles that are not energized.")
        return re.sub(r"[/\\|-]", ".", drawn.text)
    notes.add("The map leaves every mirror and splitter showing, so only its empty tiles are compared.")
    return re.sub(r"[/\\|-]", "?", drawn.text)


def _with_digits(text: str) -> str:
    return re.sub(r"\], ?\[", "\n", re.sub("[Tt]rue", "1", re.sub("[Ff]alse", "0", text)))


def _as_marks(line: Line, notes: Notes, grid: Grid) -> Line:
    plain = line.replace("[Tt]rue", "1").replace("[Ff]alse", "0")
    marks = plain.text.translate(SEPARATORS)
    is_row = MAP_LINE.fullmatch(plain.text) and abs(len(marks) - grid.columns) <= MOST_TOO_MANY
    # One odd mark among #s is more likely a slip.
    if (
        not is_row
        or marks == marks.translate(AS_MARKS)
        or ("#" in marks and not re.search(f"[<>^v{DARK}]", marks))
    ):
        return line
    notes.add("Read the map's own marks as # for energized and . for not.")
    return Line(plain.text.translate(AS_MARKS), line.document, plain.origin).replace(r"[\[\]]", "")


def load_map(text: str) -> Flags:
    lit: Flags = TheirMap(text).marks == ord("#")
    return lit


def map_text(lit: Flags) -> str:
    return as_lines(lit.view(np.uint8), ".#")
