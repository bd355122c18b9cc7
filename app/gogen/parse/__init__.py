"""Read a Gogen from lines: find the grid, then the words on one side of it, and check both.

`rows` reads each line as a possible row, and `grid` finds the rows that make the grid. `entries` splits the
other lines into words, and `clues` separates the puzzle's words from *talk*, such as a title or a sign-off.
"""

import re

from app.gogen.parse.clues import find_clues
from app.gogen.parse.entries import entries_in, without_stray_lists, words_of
from app.gogen.parse.grid import Found, find_grid, is_clean
from app.gogen.parse.rows import BLANK_MARKS, read_row
from app.gogen.puzzle import NO_GIVENS, SIDE, Gogen, cell_name, put
from app.reading import plain_lines
from app.reading.classify import Classified, Sort, classify
from app.settings import Settings
from app.text import Line, Notes, PuzzleError, describe, shorten

SPARE_CHARACTERS = 20_000  # for titles, padding and the like
ROW_BESIDE_WORDS = re.compile(r"\s*+(\S{5}|\S( \S){4})(?=( {2}|\t)\s*+[A-Za-z]{2})")
WHOLE_GRID = re.compile(r"(?=(\W*+\w){3})([\w.?-]{5}[/ ]?){5}")
MOST_LINES_SAMPLED = 250


def claim(lines: list[Line]) -> float:
    """Score how much the lines look like a Gogen. Any letters score a little, and rows with blanks more."""
    if is_clean(page := classify(lines)):
        return float("inf")
    filled = [line for line in page if line]
    if not (lettered := [line for line in filled if line.text.lower() != line.text.upper()]):
        return 0
    rows = [read_row(0, line) for line in lettered[:MOST_LINES_SAMPLED] if not re.search(r"[/\\]", line.text)]
    widths = [len(row) for row in rows if row.is_marked]
    score = 0.75
    if len(widths) > 1 or SIDE in widths:
        score += len(widths)
    if any(WHOLE_GRID.fullmatch(line.text.strip()) for line in lettered):
        score += 2
    dotted = [line for line in filled if line.sort is Sort.ROW and len(line.text.strip()) == SIDE]
    if len(dotted) == SIDE and filled[-1].sort is Sort.WORDS:
        score += 0.5
    return score


def read_grid(lines: list[Line], notes: Notes, settings: Settings) -> tuple[str, Found, list[Classified]]:
    """Return the givens, where they were found, and the classified lines that they were found in."""
    _check_size(lines, settings)
    page = _words_moved_below(classify(lines), notes)
    found = find_grid(page, notes)
    notes.ignore([line.label for line in page[found.first : found.last + 1]])
    givens = NO_GIVENS
    for cell, mark in found.cells.items():
        givens = _with_given(givens, cell, mark.text, mark)
    return givens, found, page


def parse(lines: list[Line], notes: Notes, settings: Settings) -> Gogen:
    givens, found, page = read_grid(lines, notes, settings)
    above, below = page[: found.first], page[found.last + 1 :]
    words: list[Line] = [*filter(None, below)] if is_clean(page) else find_clues(above, below, givens, notes)
    if not words:
        last = page[found.last]
        raise last.error(
            "the grid ends here, and no words follow. Put them below it.", len(last.text.rstrip())
        )

    typed = _checked_words(words, givens, notes, settings)
    puzzle = Gogen.of(givens, typed)
    if any(line.text != line.text.upper() for line in [*words, *found.cells.values()]):
        notes.add("Read small letters as capitals.")
    if len(puzzle.words) < len(typed):
        notes.add("Ignored repeats of a word.")
    if list(dict.fromkeys(typed)) != list(puzzle.words):
        notes.add("Put the words in alphabetical order.")
    return puzzle


def from_form(cells: list[str], words: str, notes: Notes, settings: Settings) -> Gogen:
    """Read the form's fields. They keep the grid and the words apart, so nothing has to be detected."""
    givens = NO_GIVENS
    for cell, typed in enumerate(cells):
        givens = _with_given(givens, cell, typed.strip())
    lines = plain_lines(words, notes, settings)
    _check_size(lines, settings)
    entries = entries_in(classify(lines), givens, notes)
    if not entries:
        raise PuzzleError(
            "The puzzle has no words. Type them in the box, with spaces or new lines between them."
        )
    return Gogen.of(givens, _checked_words(words_of(entries, notes), givens, notes, settings))


def most_characters(settings: Settings) -> int:
    """Return the length past which a text is neither a Gogen nor part of one, and so need not be read."""
    return 2 * settings.max_words * settings.max_word_length + SPARE_CHARACTERS


def too_long(settings: Settings) -> PuzzleError:
    return PuzzleError(
        f"The text is too long for a Gogen, which has at most {settings.max_words:,} words "
        f"of {settings.max_word_length:,} letters."
    )


def _check_size(lines: list[Line], settings: Settings) -> None:
    """Refuse a huge text before any time is spent on reading it."""
    lengths = [len(line.text) for line in lines if line]
    if len(lengths) > 2 * settings.max_words + 100 or sum(lengths) > most_characters(settings):
        raise too_long(settings)


def _words_moved_below(lines: list[Classified], notes: Notes) -> list[Classified]:
    """Move words that are beside the grid, as newspapers print them, to lines below it."""
    ends = {}
    for at, line in enumerate(lines):
        match = ROW_BESIDE_WORDS.match(line.text)
        if match and read_row(at, line.cut(0, match.end())).is_marked:
            ends[at] = match.end()
    if len(ends) < 2:
        return lines
    notes.add("Read the words beside the grid.")
    last = max(min(ends) + SIDE - 1, *ends)
    rows = [line.cut(0, ends[at]) if at in ends else line for at, line in enumerate(lines[: last + 1])]
    words = [lines[at].cut(end) for at, end in ends.items()]
    return classify([*rows, rows[-1].blanked(), *words, *lines[last + 1 :]])


def _with_given(givens: str, cell: int, typed: str, place: Line | None = None) -> str:
    if not (mark := typed.strip(BLANK_MARKS)):
        return givens
    if not re.fullmatch("[A-Za-z]", mark):
        shown = describe(mark) if len(mark) == 1 else f"'{shorten(mark)}'"
        fault = f"{shown} in {cell_name(cell)} is not a letter or a blank. Use A to Y, and . for a blank."
    elif (letter := mark.upper()) == "Z":
        fault = f"Z is given in {cell_name(cell)}, but a Gogen uses only A to Y."
    elif letter in givens:
        fault = f"{letter} is given twice, in {cell_name(givens.index(letter))} and in {cell_name(cell)}."
    else:
        return put(givens, cell, letter)
    raise place.error(fault) if place else PuzzleError(fault)


def _checked_words(words: list[Line], givens: str, notes: Notes, settings: Settings) -> list[str]:
    seen: set[str] = set()
    for word in words:
        text = word.text.upper()
        seen.add(text)
        if stray := re.search("[^A-Za-z]", word.text):
            message = f"{describe(stray[0])} in {shorten(word.text)} is not a letter. Words use A to Y."
            raise word.error(message, stray.start())
        if len(seen) > settings.max_words:
            raise word.error(f"this is word {len(seen):,}, and the limit is {settings.max_words:,} words.")
        if len(text) > (most := settings.max_word_length):
            raise word.error(f"{shorten(text)} has {len(text):,} letters, and the limit is {most:,}.", most)
        if "Z" in text:
            raise word.error(f"{text} has a Z, but a Gogen uses only A to Y.", text.index("Z"))
    return [word.text.upper() for word in without_stray_lists(words, givens, notes)]
