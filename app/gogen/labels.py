"""Before the grid is looked for: taking off labels and markers, and moving words out from beside it."""

import re

from app.gogen.puzzle import SIDE
from app.gogen.rows import read_row
from app.reading.notes import Notes
from app.text import Line

_NAMES = r"(the )?(grid|board|puzzle|givens?|(given |starting )?letters|words?|word ?list|clues)"
_HEADING = r"(the )?words are(?= )|[a-z ]{0,20} words(?=:)|words [a-z ]{1,20}(?=:)"
_BANK = (
    r"(remaining|unused|available|missing|other)( letters)?|letters (left|remaining|to (place|use|insert))"
)
LABEL = re.compile(
    rf"[\s#*\[]*((?P<bank>{_BANK})|{_HEADING}|{_NAMES})( ?\(\d+\))?[*\]]* ?([:=]\**|(?<=are )|[\s,;]*$)", re.I
)
LISTED_ROW = r"^\s*+([-*•]|\d[.):]) (?=\S{5}\s*+$)|^\s*+[1-5][.):]? ++(?=\S( ++\S){4}\s*+$)"
ROW_BESIDE_WORDS = re.compile(r"\s*+(\S{5}|\S( \S){4})(?=\s*+$|( {2}|\t)\s*+[A-Za-z]{2})")


def prepare(lines: list[Line], notes: Notes) -> list[Line]:
    return _words_moved_below(_without_labels([plain(line, notes) for line in lines], notes), notes)


def plain(line: Line, notes: Notes) -> Line:
    line = notes.rewrite(line, "…", "...", "Read … as three dots.")
    return notes.rewrite(line, LISTED_ROW, "", "Ignored the list's numbers and markers.")


def _words_moved_below(lines: list[Line], notes: Notes) -> list[Line]:
    """Newspapers print the words beside the grid."""
    beside = {
        at: match.end(1)
        for at, line in enumerate(lines)
        if (match := ROW_BESIDE_WORDS.match(line.text)) and read_row(line.cut(0, match.end(1))).is_marked
    }
    words = [lines[at].cut(end) for at, end in beside.items()]
    if len(beside) != SIDE or sum(map(bool, words)) < 2:
        return lines
    notes.add("Read the words beside the grid.")
    first, last = min(beside), max(beside)
    rows = [line.cut(0, beside.get(at)) for at, line in enumerate(lines[first : last + 1], first)]
    return [*lines[:first], *rows, lines[last].blanked(), *words, *lines[last + 1 :]]


def _without_labels(lines: list[Line], notes: Notes) -> list[Line]:
    """A label becomes a blank line. The letters that are labelled as remaining go with theirs."""
    kept: list[Line] = []
    bank_follows = False
    for at, line in enumerate(lines):
        label = LABEL.match(line.text)
        if label and _is_label(label, lines, at):
            rest = line.cut(label.end())
            notes.add(
                f"Ignored the {'remaining letters' if label['bank'] else 'label'} on line {line.number}."
            )
            bank_follows = bool(label["bank"]) and not rest
            kept += [line.blanked()] if label["bank"] or not rest else [line.blanked(), rest.strip(" ")]
        elif bank_follows and line:
            notes.add(f"Ignored the remaining letters on line {line.number}.")
            kept.append(line.blanked())
            bank_follows = False
        else:
            kept.append(line)
    return kept


def _is_label(label: re.Match[str], lines: list[Line], at: int) -> bool:
    """A bare BOARD or CLUES may be one of the words. It is a label when it heads a list that it is unlike."""
    name = label[0].strip(" \t,;")
    if not name.isalpha():
        return True
    following = next((line.text.strip() for line in lines[at + 1 :] if line), "")
    if (at and lines[at - 1].text.strip().isalpha()) or not following:
        return False
    unlike = (name.isupper(), name.islower()) != (following.isupper(), following.islower())
    return unlike or (name.upper() == "WORDS" and following.upper() < "WORDS")
