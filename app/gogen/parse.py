"""Lines to a Gogen."""

import re

from app.gogen.labels import prepare
from app.gogen.layouts import find_grid
from app.gogen.puzzle import BLANK, CELLS, Gogen, cell_name, put
from app.gogen.rows import BLANK_MARKS, Cell
from app.gogen.word_list import find_words, split_words
from app.reading.notes import Notes
from app.settings import Settings
from app.text import Line, PuzzleError, describe, shorten, whole

SPARE_CHARACTERS = 20_000  # for titles, padding and the like

NO_GRID = (
    "No grid was found in the text. A Gogen needs five rows of five cells, such as W.V.X, then its words. "
    "A mirror grid is rows of . / \\ | and -."
)


def parse(lines: list[Line], notes: Notes, settings: Settings) -> Gogen:
    _check_size(lines, settings)
    lines = prepare(lines, notes)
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


def _check_size(lines: list[Line], settings: Settings) -> None:
    """Before any close reading, so that a huge text is refused quickly."""
    room = 2 * settings.max_words * settings.max_word_length + SPARE_CHARACTERS
    filled = [line for line in lines if line]
    if len(filled) > 2 * settings.max_words + 100 or sum(len(line.text) for line in filled) > room:
        raise PuzzleError(
            f"The text is not a mirror grid, and it is too long for a Gogen, which has at most "
            f"{settings.max_words:,} words of {settings.max_word_length:,} letters."
        )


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


def claim(lines: list[Line]) -> float:
    """A Gogen has letters, and no rows of tiles but those that could be its blanks and dividers."""
    from itertools import islice

    from app.gogen.detect import could_be_gogens, is_lettered_row
    from app.mirrors.rows import looks_like_row

    lettered = sum(map(is_lettered_row, lines))
    tiled = (line for line in lines if looks_like_row(line) and not could_be_gogens(line))
    if len(list(islice(tiled, max(lettered, 1)))) >= max(lettered, 1):
        return 0
    rows = [line for line in lines if looks_like_row(line)]
    worded = sum(bool(re.search("[A-Za-z]{2}", line.text)) for line in lines)
    if not rows or lettered > 1:
        return 1
    last = next(line for line in reversed(lines) if line)
    return 1 if worded > 1 or (worded and (lettered or last not in rows)) else 0
