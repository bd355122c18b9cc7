"""Say what each line looks like, from its characters alone. Each puzzle's parser decides what that means.

,,,,            blank           ..|.\\ or W.V.X   row
----- or +--+   rule            FABLE, HERB      words
Words:          label           Part 1 is 46!    other
"""

import re
import string
from dataclasses import dataclass
from enum import Enum

from app.text import Line

Sort = Enum("Sort", "BLANK RULE LABEL ROW WORDS OTHER")

LABEL = re.compile(
    r"(?:\[[\d/:., APMapm-]{4,30}+\])?"  # a chat's time stamp
    r"[\s#*\[]*+(?:\d\d? )?[A-Za-z][\w ]{0,30}+(?:\(\d++\))?[*\]]*+ ?[:=](?!//)(?:\*\*(?!\*))? *+"
)
RULE = re.compile(r"[-=#_*~+|:─-╿]{2,}+")
TWO_LETTERS = re.compile("[A-Za-z]{2}")
_DROP_SEPARATORS = str.maketrans("", "", ' \t,;"')
_DROP_BRACKETS = str.maketrans("", "", "()[]{}“”")
_DROP_LETTERS_AND_DIGITS = str.maketrans("", "", string.ascii_letters + string.digits)


@dataclass(frozen=True, eq=False)
class Classified(Line):
    """A line without its label, so that `Input: ..|.` is a row. `whole` is the line with its label."""

    sort: Sort
    label: Line
    whole: Line


def classify(lines: list[Line]) -> list[Classified]:
    return [line if isinstance(line, Classified) else _classified(line) for line in lines]


def _classified(line: Line) -> Classified:
    label = LABEL.match(line.text)
    end = label.end() if label else 0
    rest = line.cut(end) if label else line
    sort = Sort.LABEL if label and not rest else sort_of(rest.text)
    return Classified(rest.text, rest.document, rest.origin, sort, line.cut(0, end), line)


def sort_of(text: str) -> Sort:
    if not (marks := text.translate(_DROP_SEPARATORS)):
        return Sort.BLANK
    marks = marks.translate(_DROP_BRACKETS)
    if marks.isalpha():
        return Sort.WORDS
    if RULE.fullmatch(marks):
        return Sort.RULE
    signs = len(marks.translate(_DROP_LETTERS_AND_DIGITS))
    if not signs or 2 * signs < len(marks) - 1:
        return Sort.OTHER
    is_prose = re.match("[A-Z][a-z]", marks) or (" " in text.strip() and TWO_LETTERS.search(text))
    return Sort.OTHER if is_prose else Sort.ROW
