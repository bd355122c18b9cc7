"""Lines to a Gogen."""

import re

from app.gogen.layouts import find_grid
from app.gogen.puzzle import BLANK, CELLS, SIDE, Gogen, cell_name, put
from app.gogen.rows import BLANK_MARKS, LONGEST_ROW, RULE, Cell, read_row
from app.gogen.word_list import find_words, split_words
from app.reading.notes import Notes
from app.settings import Settings
from app.text import Line, PuzzleError, describe, shorten, whole

_NAMES = r"(the )?(grid|board|puzzle|givens?|(given |starting )?letters|words?|word ?list|clues)"
_HEADING = r"(the )?words are(?= )|[a-z ]{0,20} words(?=:)|words [a-z ]{1,20}(?=:)"
_BANK = (
    r"(remaining|unused|available|missing|other)( letters)?|letters (left|remaining|to (place|use|insert))"
)
LABEL = re.compile(
    rf"[\s#*\[]*((?P<bank>{_BANK})|{_HEADING}|{_NAMES})( ?\(\d+\))?[*\]]* ?([:=]\**|(?<=are )|[\s,;]*$)", re.I
)
LISTED_ROW = r"^\s*+([-*•]|\d[.):]) (?=\S{5}\s*+$)|^\s*+[1-5][.):]? ++(?=\S( ++\S){4}\s*+$)"
WHOLE_GRID = re.compile(r"(?=(.*?[A-Za-z]){3})([A-Za-z._?-]{5}[/ ]?){5}")
ROW_BESIDE_WORDS = re.compile(r"\s*+(\S{5}|\S( \S){4})(?=\s*+$|( {2}|\t)\s*+[A-Za-z]{2})")
SPARE_CHARACTERS = 20_000  # for titles, padding and the like

NO_GRID = (
    "No grid was found in the text. A Gogen needs five rows of five cells, such as W.V.X, then its words. "
    "A mirror grid is rows of . / \\ | and -."
)


def parse(lines: list[Line], notes: Notes, settings: Settings) -> Gogen:
    _check_size(lines, settings)
    lines = _without_labels([_plain(line, notes) for line in lines], notes)
    lines = _words_moved_below(lines, notes)
    found = find_grid(lines, notes)
    if not found:
        if wide := next(
            (line for line in lines if re.search(r"([,;\t][^,;\t]?(?=[,;\t])){3}", line.text)), None
        ):
            raise wide.error(
                "this spreadsheet row holds more than a grid's cells. Copy only the grid's columns."
            )
        raise PuzzleError(NO_GRID)
    givens = _givens(found.cells)
    words = find_words(lines[: found.first], lines[found.last + 1 :], givens, notes)
    if not words:
        raise lines[found.last].error("the grid ends here, and no words follow. Put them below it.")
    _check_words(words, settings)

    typed = [word.text.upper() for word in words]
    puzzle = Gogen.of(givens, typed)
    if any(
        text != text.upper() for text in [*(w.text for w in words), *(c.mark for c in found.cells.values())]
    ):
        notes.add("Read small letters as capitals.")
    if len(puzzle.words) < len(typed):
        notes.add("Ignored repeats of a word.")
    if list(dict.fromkeys(typed)) != list(puzzle.words):
        notes.add("Put the words in alphabetical order.")
    return puzzle


def from_form(cells: list[str], words: str, notes: Notes, settings: Settings) -> Gogen:
    """The form keeps the grid and the words apart, so there is nothing to detect."""
    givens = BLANK * len(CELLS)
    for cell, typed in enumerate(cells):
        if mark := typed.strip().strip(BLANK_MARKS):
            if fault := _fault_in(mark, cell, givens):
                raise PuzzleError(fault)
            givens = put(givens, cell, mark.upper())
    lines = whole(words).split()
    _check_size(lines, settings)
    found = split_words(lines, givens, notes)
    if not found:
        raise PuzzleError(
            "The puzzle has no words. Type them in the box, with spaces or new lines between them."
        )
    _check_words(found, settings)
    return Gogen.of(givens, [word.text.upper() for word in found])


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
    row = read_row(_plain(line, Notes()))
    is_row = row.is_marked and (len(row.cells) == SIDE or bool(row.letters or row.delimiter))
    return is_row or bool(
        RULE.fullmatch(line.text.strip()) and not re.search(r"-\|+-|\|\|", line.text.replace("---", ""))
    )


def _check_size(lines: list[Line], settings: Settings) -> None:
    """Before any close reading, so that a huge text is refused quickly."""
    room = 2 * settings.max_words * settings.max_word_length + SPARE_CHARACTERS
    filled = [line for line in lines if line]
    if len(filled) > 2 * settings.max_words + 100 or sum(len(line.text) for line in filled) > room:
        raise PuzzleError(
            f"The text is not a mirror grid, and it is too long for a Gogen, which has at most "
            f"{settings.max_words:,} words of {settings.max_word_length:,} letters."
        )


def _plain(line: Line, notes: Notes) -> Line:
    if (dotted := line.replace("…", "...")) is not line:
        notes.add("Read … as three dots.")
    if (unlisted := dotted.replace(LISTED_ROW, "")) is not dotted:
        notes.add("Ignored the list's numbers and markers.")
    return unlisted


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


def _givens(cells: dict[int, Cell]) -> str:
    givens = BLANK * len(CELLS)
    for number, cell in cells.items():
        if cell.is_blank:
            continue
        if fault := _fault_in(cell.mark, number, givens):
            raise cell.line.error(fault, cell.at)
        givens = put(givens, number, cell.mark.upper())
    return givens


def _fault_in(mark: str, cell: int, givens: str) -> str | None:
    if not re.fullmatch("[A-Za-z]", mark):
        shown = describe(mark) if len(mark) == 1 else f"'{shorten(mark)}'"
        return f"{shown} in {cell_name(cell)} is not a letter or a blank. Use A to Y, and . for a blank."
    letter = mark.upper()
    if letter == "Z":
        return f"Z is given in {cell_name(cell)}, but a Gogen uses only A to Y."
    if letter in givens:
        return f"{letter} is given twice, in {cell_name(givens.index(letter))} and in {cell_name(cell)}."
    return None


def _check_words(words: list[Line], settings: Settings) -> None:
    seen: set[str] = set()
    for word in words:
        text = word.text.upper()
        seen.add(text)
        if len(seen) > settings.max_words:
            raise word.error(f"this is word {len(seen):,}, and the limit is {settings.max_words:,} words.")
        if len(text) > settings.max_word_length:
            message = (
                f"{shorten(text)} has {len(text):,} letters, and the limit is {settings.max_word_length:,}."
            )
            raise word.error(message, settings.max_word_length)
        if "Z" in text:
            raise word.error(f"{text} has a Z, but a Gogen uses only A to Y.", text.index("Z"))
