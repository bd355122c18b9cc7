"""What each line is, as far as its characters tell. The puzzle decides what to make of it.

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
    """A line less its label, so that `Input: ..|.` is a row."""

    sort: Sort
    label: Line
    whole: Line


def classify(lines: list[Line]) -> list[Classified]:
    """Lines that are classified already stay as they are."""
    return [line if isinstance(line, Classified) else _classified(line) for line in lines]


def _classified(line: Line) -> Classified:
    end = label.end() if (label := LABEL.match(line.text)) else 0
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
    is_talk = signs < len(marks) and (
        re.match("[A-Z][a-z]", marks) or (" " in text.strip() and TWO_LETTERS.search(text))
    )
    return Sort.ROW if signs and 2 * signs >= len(marks) - 1 and not is_talk else Sort.OTHER
