"""A Gogen that comes in parts: its grid from one file, picture or form, and its words from another."""

import re
from contextlib import suppress
from dataclasses import replace

from app.gogen.parse import claim, most_characters, parse, read_grid
from app.gogen.parse.entries import FEWEST_LETTERS, entries_in
from app.gogen.parse.grid import Found, find_grid
from app.gogen.photo import Transcript
from app.gogen.puzzle import BLANK, CELLS, NO_GIVENS
from app.kind import Parts
from app.reading.classify import Classified, classify
from app.settings import Settings
from app.text import Line, NoGridError, Notes, PuzzleError

UNSURE = Parts(0)


def parts_in(lines: list[Line], settings: Settings) -> Parts:
    """Say if the text is a grid with no words, a plain list of words, a whole puzzle, or none of these."""
    if sum(len(line.text) for line in lines) > most_characters(settings):
        return UNSURE
    try:
        givens, found, page = read_grid(lines, Notes(), settings)
    except PuzzleError as error:
        if isinstance(error, NoGridError) or claim(lines) < 1:  # short words can pass for a damaged grid
            return Parts.CLUES if _is_list(classify(lines)) else UNSURE
        return Parts.WHOLE if _has_whole_list(lines) else Parts.GRID
    if _has_whole_list(lines):
        return Parts.WHOLE
    return UNSURE if _words_in(page[found.last + 1 :], givens) else Parts.GRID


def _has_whole_list(lines: list[Line]) -> bool:
    words = [word for line in lines for word in re.findall("[A-Z]{3,}", line.text.upper())]
    return len(set("".join(words))) >= FEWEST_LETTERS


def _is_list(lines: list[Classified]) -> bool:
    with suppress(PuzzleError):
        entries = entries_in(lines, NO_GIVENS, Notes())
        return bool(entries) and all(entry.is_plain for entry in entries)
    return False


def _words_in(lines: list[Classified], givens: str = NO_GIVENS) -> list[str]:
    """Return the words unchecked, so that a slip among them can be shown and mended."""
    try:
        return [token.text.upper() for entry in entries_in(lines, givens, Notes()) for token in entry.tokens]
    except PuzzleError:
        return " ".join(line.text for line in lines).upper().split()


def as_transcript(lines: list[Line], settings: Settings) -> Transcript:
    """Read a text's parts into the record that a picture gives. Raise only if its grid fits no 5×5 form."""
    parts, page = parts_in(lines, settings), classify(lines)
    if parts is Parts.CLUES:
        return Transcript(words=_words_in(page))
    try:
        if parts is Parts.GRID:
            return Transcript(read_grid(lines, Notes(), settings)[0])
        puzzle = parse(lines, Notes(), settings)
        return Transcript(puzzle.givens, list(puzzle.words))
    except NoGridError:
        return Transcript(words=_words_in(page))
    except PuzzleError:
        return _with_slips(page, find_grid(page, Notes()), parts)


def _with_slips(page: list[Classified], found: Found, parts: Parts) -> Transcript:
    """Transcribe each cell and word as it stands, even a Z or a letter that is given twice."""
    marks = {cell: mark.text.upper()[:1] for cell, mark in found.cells.items() if mark.text.isalnum()}
    givens = "".join(marks.get(cell, BLANK) for cell in CELLS)
    words = _words_in(page[found.last + 1 :], givens) or _words_in(page[: found.first], givens)
    return Transcript(givens, [] if parts is Parts.GRID else words)


def joined(old: Transcript, new: Transcript, *, adds_words: bool = False) -> Transcript:
    """Return the new transcript, with any part that it lacks taken from the old one."""
    both = new
    if old.givens and not new.givens:
        both = replace(both, givens=old.givens, own=old.own, doubtful_cells=old.doubtful_cells)
    if adds_words or not new.words:
        words, doubtful = [*old.words, *new.words], [*old.doubtful_words, *new.doubtful_words]
        both = replace(both, words=list(dict.fromkeys(words)), doubtful_words=sorted(set(doubtful)))
    return both


def changes(old: Transcript, new: Transcript, result: Transcript) -> list[str]:
    """Return the codes of the notes that say what became of the old parts."""
    codes = []
    if old.givens and not new.givens:
        codes.append("kept-grid" if result.givens else "no-grid")
    elif old.givens and old.board != result.board:
        codes.append("new-grid")
    if not set(old.words) <= set(result.words):
        codes.append("new-words" if result.words else "no-words")
    elif set(result.words) != set(new.words):
        codes.append("kept-words")
    return codes
