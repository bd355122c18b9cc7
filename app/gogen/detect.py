"""What a single line says about whether a text is a Gogen."""

import re

from app.gogen.labels import plain
from app.gogen.puzzle import SIDE
from app.gogen.rows import LONGEST_ROW, RULE, read_row
from app.reading.notes import Notes
from app.text import Line

WHOLE_GRID = re.compile(r"(?=(.*?[A-Za-z]){3})([A-Za-z._?-]{5}[/ ]?){5}")


def is_lettered_row(line: Line) -> bool:
    if "/" in line.text or "\\" in line.text or not re.search("[A-Za-z]", line.text):
        return False
    return read_row(line).is_marked


def could_be_gogens(line: Line) -> bool:
    """Whether a line that has few letters or none could be a Gogen's row, or a rule in or under its grid."""
    if len(line.text) > LONGEST_ROW:
        return False
    if WHOLE_GRID.fullmatch(line.text.strip()):
        return True
    if re.search(r"[/\\]", line.text):
        return False
    row = read_row(plain(line, Notes()))
    is_row = row.is_marked and (len(row.cells) == SIDE or bool(row.letters or row.delimiter))
    return is_row or bool(
        RULE.fullmatch(line.text.strip()) and not re.search(r"-\|+-|\|\|", line.text.replace("---", ""))
    )
