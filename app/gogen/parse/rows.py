"""One line, read as a row of a Gogen's grid."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from propcache.api import cached_property

from app.gogen.dictionary import is_word
from app.gogen.puzzle import SIDE
from app.text import Line

EMPTY_FIELD = " "  # a blank as spreadsheets write it
BLANK_MARKS = "._?-*#0·•□▢☐⬜⬛–—" + EMPTY_FIELD
LONGEST_ROW = 120
STOPPED = re.compile(r"[A-Za-z]{2,}+\.")


@dataclass(frozen=True, eq=False)
class Row:
    at: int  # among the lines
    line: Line
    cells: Line  # a character a cell
    delimiter: str = ""
    is_listed: bool = False  # the lines round it show it to be a word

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
        """Such as HERB, HERB. or **HERB**, which only its place could show to be a row."""
        if self.is_listed:
            return True
        bare = self.line.text.strip(BLANK_MARKS + "\t,;")
        return len(bare) > 2 and (len(self) != SIDE or len(self.blanks) < 2) and is_word(bare)

    @cached_property
    def is_marked(self) -> bool:
        """It has blanks, so it is a row and not a word, even if it has a stray or a cell too few."""
        strays = len(self) - len(self.letters) - len(self.blanks)
        fits = SIDE - 2 <= len(self) <= 2 * SIDE - 2 or bool(self.delimiter)
        most_strays = min(len(self.blanks) - 1, 1) + (len(self) == SIDE)
        return bool(self.blanks) and fits and strays <= most_strays and not self.is_word


def read_rows(lines: Sequence[Line]) -> list[Row]:
    """In a list whose words end in full stops, the stops are not blanks, whatever the dictionary knows."""
    rows = [read_row(at, line) for at, line in enumerate(lines)]
    stopped = [row for row in rows if STOPPED.fullmatch(row.line.text.strip())]
    # One of the wrong length may be a damaged row.
    if len(misfits := [row.at for row in stopped if len(row) != SIDE]) > 1:
        for row in stopped:
            rows[row.at] = replace(row, is_listed=misfits[0] <= row.at <= misfits[-1])
    return rows


def read_row(at: int, line: Line) -> Row:
    """A line that cannot be a row gives a row with no cells."""
    if len(line.text) > LONGEST_ROW:
        return Row(at, line, line.blanked())
    cells = line.replace("[│┃║]", "|").replace("…", "...")
    if re.fullmatch(r"(\s*+\[.?\])+\s*+", cells.text):
        cells = cells.replace(r"\[ ?\]", ".").replace(r"[\[\]]", "")
    if re.fullmatch(r"\s*+\|.*\|\s*+", cells.text):
        cells = cells.strip().cut(1, len(cells.text.strip()) - 1)
    if delimiter := next((each for each in "\t,;|" if cells.text.count(each) > 1), ""):
        fields = cells.replace('[ "]++', "")
        if not re.search(f"[^{delimiter}]{{2}}", fields.text):
            fields = fields.replace(f"(?<![^{delimiter}])(?![^{delimiter}])", EMPTY_FIELD)
            return Row(at, line, fields.replace(f"[{delimiter}]", ""), delimiter)
    cells = cells.strip(" \t,;")
    parts = cells.text.split()
    cells = (cells.replace("_{2,}", "_") if len(parts) == SIDE else cells).replace(r"\s++", "")
    # "- HERB" is a word in a list, but "C.T .R" is a row with a stray space.
    is_phrase = 1 < len(parts) < len(cells.text) and sum(map(cells.text.count, BLANK_MARKS)) < 2
    return Row(at, line, cells.blanked() if is_phrase else cells)
