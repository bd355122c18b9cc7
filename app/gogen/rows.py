"""One line, read as a row of a Gogen's grid."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from app.gogen.puzzle import SIDE
from app.text import Line

BLANK_MARKS = "._?-*#0·•□▢☐⬜⬛–—"
EMPTY_FIELD = ""  # a blank as spreadsheets write it
DELIMITERS = "\t,;|"
LONGEST_ROW = 120

RULE = re.compile(r"[-=#_*~+|:─-╿ ]{3,}")
_BOX_SIDES = "[│┃║]"


class Cell(NamedTuple):
    mark: str
    line: Line
    at: int

    @property
    def is_letter(self) -> bool:
        return len(self.mark) == 1 and self.mark.isascii() and self.mark.isalpha()

    @property
    def is_blank(self) -> bool:
        return self.mark == EMPTY_FIELD or self.mark in BLANK_MARKS


@dataclass(frozen=True, eq=False)
class Row:
    line: Line
    cells: list[Cell]
    delimiter: str = ""

    @property
    def letters(self) -> str:
        return "".join(cell.mark for cell in self.cells if cell.is_letter).upper()

    @property
    def blanks(self) -> list[str]:
        return [cell.mark for cell in self.cells if cell.is_blank]

    def is_all_letters(self, length: int) -> bool:
        """Such a row looks just like a word."""
        return (
            len(self.letters) == length
            and all(cell.is_letter for cell in self.cells[:length])
            and (all(cell.mark == EMPTY_FIELD for cell in self.cells[length:]))
        )

    @property
    def is_marked(self) -> bool:
        """It has blanks, so it is a row and not a word, even if it is a damaged row."""
        strays = len(self.cells) - len(self.letters) - len(self.blanks)
        if len(self.cells) == SIDE and (not strays or all(cell.is_letter for cell in self.cells[::2])):
            return bool(self.blanks)
        return (
            len(self.blanks) >= 2
            and strays <= 1
            and (len(self.cells) <= 2 * SIDE - 2 or bool(self.delimiter))
        )


def read_row(line: Line) -> Row:
    """A line that cannot be a row gives a row with no cells."""
    if len(line.text) > LONGEST_ROW:
        return Row(line, [])
    line = line.replace(_BOX_SIDES, "|")
    if re.fullmatch(r"(\s*+\[.?\])+\s*", line.text):
        line = line.replace(r"\[ ?\]", "[_]").replace(r"[\[\]]", " ")
    if re.fullmatch(r"\s*\|.*\|\s*", line.text):
        line = line.strip().cut(1, len(line.text.strip()) - 1)
    delimiter = next((each for each in DELIMITERS if each in line.text), None)
    if delimiter:
        fields = [field.strip().strip('"') for field in line.split(delimiter)]
        if all(len(field.text) <= 1 for field in fields) and len(fields) > 2:
            return Row(line, [Cell(field.text, field, 0) for field in fields], delimiter)
    line = line.strip(" \t,;")
    if len(line.text.split()) == SIDE:
        line = line.replace(r"_{2,}", "_")
    cells = [Cell(mark, line, at) for at, mark in enumerate(line.text) if not mark.isspace()]
    tokens = line.text.split()
    # "- HERB" is a word in a list, but "C.T .R" is a row with a stray space.
    is_phrase = 1 < len(tokens) < len(cells) and sum(cell.is_blank for cell in cells) < 2
    return Row(line, [] if is_phrase else cells)


def is_whole_row(line: Line) -> bool:
    row = read_row(line)
    return len(row.cells) == SIDE and len(row.blanks) >= 2 and len(row.letters) >= 2 and not row.delimiter
