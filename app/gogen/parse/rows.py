"""Read each line as a possible row of a Gogen's grid, with one character for each cell."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from propcache.api import cached_property

from app.gogen.dictionary import is_word
from app.gogen.puzzle import SIDE
from app.reading.classify import Classified, Sort
from app.text import Line

EMPTY_FIELD = " "  # a blank as spreadsheets write it
BLANK_MARKS = "._?-*#0·•□▢☐⬜⬛–—" + EMPTY_FIELD
LONGEST_ROW = 120
WORD_WITH_STOP = re.compile(r"[A-Za-z]{2,}+\.")


@dataclass(frozen=True, eq=False)
class Row:
    at: int  # the line's index
    line: Line
    cells: Line
    delimiter: str = ""
    is_listed: bool = False  # whether the lines round it show that it is a word

    def __len__(self) -> int:
        return len(self.cells.text)

    @cached_property
    def letters(self) -> str:
        return re.sub("[^A-Za-z]", "", self.cells.text).upper()

    @cached_property
    def blanks(self) -> str:
        return "".join(mark for mark in self.cells.text if mark in BLANK_MARKS)

    def is_all_letters(self, length: int) -> bool:
        return len(self.letters) == length == len(self.cells.text.rstrip(EMPTY_FIELD))

    @cached_property
    def is_word(self) -> bool:
        """Whether the line reads as a word, as HERB, HERB. and **HERB** do. It may still be a row."""
        if self.is_listed:
            return True
        bare = self.line.text.strip(BLANK_MARKS + "\t,;")
        return len(bare) > 2 and (len(self) != SIDE or len(self.blanks) < 2) and is_word(bare)

    @cached_property
    def is_marked(self) -> bool:
        """Whether blanks mark the line as a row, even if it has a stray character or lacks a cell."""
        strays = len(self) - len(self.letters) - len(self.blanks)
        fits = SIDE - 2 <= len(self) <= 2 * SIDE - 2 or bool(self.delimiter)
        most_strays = 1 if len(self.blanks) > 1 else 0
        if len(self) == SIDE:
            most_strays += 1
        return bool(self.blanks) and fits and strays <= most_strays and not self.is_word


class Page:
    """A text's lines, and those of them that could be rows: all but the gaps, labels and dividers."""

    def __init__(self, lines: list[Classified]) -> None:
        self.lines = lines
        rows = read_rows(lines)
        marked = [row for row in rows if row.is_marked and len(row) == SIDE]
        blanks = {mark for row in marked if row.letters for mark in row.blanks}
        if not blanks:
            blanks = {mark for mark in BLANK_MARKS if sum(mark in row.blanks for row in marked) >= SIDE - 1}

        def could_be_row(row: Row) -> bool:
            if lines[row.at].sort not in (Sort.BLANK, Sort.RULE, Sort.LABEL):
                return True
            # A divider is a row if it is made of the blanks that the other rows use.
            return len(row) >= (SIDE - 1 if row.cells else SIDE) and set(row.cells.text) <= {
                *blanks,
                EMPTY_FIELD,
            }

        self.rows = [row for row in rows if could_be_row(row)]
        self._filled = {row.at for row in self.rows}

    def windows(self, size: int) -> list[list[Row]]:
        """Return every run of `size` rows."""
        return [self.rows[at : at + size] for at in range(len(self.rows) - size + 1)]

    def stands_alone(self, rows: list[Row]) -> bool:
        """Return whether the rows are evenly spaced, and no other row touches them."""
        return evenly_spaced(rows) and not {rows[0].at - 1, rows[-1].at + 1} & self._filled


def evenly_spaced(rows: list[Row]) -> bool:
    return len({later.at - earlier.at for earlier, later in pairwise(rows)}) <= 1


def read_rows(lines: list[Classified]) -> list[Row]:
    """Read every line. If a list's words end in full stops, those are not blanks, even in unknown words."""
    rows = [read_row(at, line) for at, line in enumerate(lines)]
    stopped = [row for row in rows if WORD_WITH_STOP.fullmatch(row.line.text.strip())]
    misfits = [row.at for row in stopped if len(row) != SIDE]
    if len(misfits) > 1:  # A single line of the wrong length may be a damaged row.
        for row in stopped:
            rows[row.at] = replace(row, is_listed=misfits[0] <= row.at <= misfits[-1])
    return rows


def read_row(at: int, line: Line) -> Row:
    """Read a line's cells. The row has no cells if the line cannot be a row."""
    if len(line.text) > LONGEST_ROW:
        return Row(at, line, line.blanked())
    cells = line.replace("[│┃║]", "|").replace("…", "...")
    if re.fullmatch(r"(\s*+\[.?\])+\s*+", cells.text):
        cells = cells.replace(r"\[ ?\]", ".").replace(r"[\[\]]", "")
    if re.fullmatch(r"\s*+\|.*\|\s*+", cells.text):
        cells = cells.strip().cut(1, len(cells.text.strip()) - 1)
    if delimiter := next((mark for mark in "\t,;|" if cells.text.count(mark) > 1), ""):
        fields = cells.replace('[ "]++', "")
        if not re.search(f"[^{delimiter}]{{2}}", fields.text):
            fields = fields.replace(f"(?<![^{delimiter}])(?![^{delimiter}])", EMPTY_FIELD)
            return Row(at, line, fields.replace(f"[{delimiter}]", ""), delimiter)
    cells = cells.strip(" \t,;")
    parts = cells.text.split()
    if len(parts) == SIDE:
        cells = cells.replace("_{2,}", "_")
    cells = cells.replace(r"\s++", "")
    # "- HERB" is a word in a list, but "C.T .R" is a row with a stray space.
    is_phrase = 1 < len(parts) < len(cells.text) and sum(map(cells.text.count, BLANK_MARKS)) < 2
    return Row(at, line, cells.blanked() if is_phrase else cells)
