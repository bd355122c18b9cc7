"""A Gogen that comes in parts: its grid from one file, picture or form, and its words from another."""

import re
from dataclasses import replace

from app.gogen.parse import claim, parse, read_grid
from app.gogen.photo.transcript import Transcript
from app.gogen.puzzle import unplaced
from app.kind import Parts
from app.reading.notes import Notes
from app.settings import Settings
from app.text import Line, NoGridError, PuzzleError

FEWEST_LETTERS = 18  # in a whole list of words; a title, or the start of a list, has fewer


def parts_in(lines: list[Line], settings: Settings) -> Parts:
    words = (word for line in lines for word in re.findall("[A-Z]{3,}", line.text.upper()))
    clues = Parts.CLUES if len(set("".join(words))) >= FEWEST_LETTERS else Parts(0)
    try:
        read_grid(lines, Notes(), settings)
    except NoGridError:
        return clues
    except PuzzleError:
        if clues and claim(lines) < 1:  # short words can pass for a damaged grid
            return clues
    return Parts.GRID | clues


def as_transcript(lines: list[Line], settings: Settings) -> Transcript:
    """A text's parts, as a picture's are given."""
    parts = parts_in(lines, settings)
    if Parts.GRID not in parts:
        return Transcript(words=" ".join(line.text for line in lines).upper().split())
    if Parts.CLUES not in parts:
        return Transcript(read_grid(lines, Notes(), settings)[0])
    puzzle = parse(lines, Notes(), settings)
    return Transcript(puzzle.givens, list(puzzle.words))


def joined(old: Transcript, new: Transcript, *, is_old_whole: bool) -> Transcript:
    """A new part joins what was there. A whole puzzle, old or new, is joined to nothing."""
    has_all_words = not unplaced("".join(new.words))
    keeps_grid = bool(old.givens) and not (new.givens or is_old_whole)
    keeps_words = bool(old.words) and not (has_all_words or is_old_whole)
    both = new
    if keeps_grid:
        both = replace(both, givens=old.givens, own=old.own, doubtful_cells=old.doubtful_cells)
    if keeps_words:
        words, doubtful = [*old.words, *new.words], [*old.doubtful_words, *new.doubtful_words]
        both = replace(both, words=list(dict.fromkeys(words)), doubtful_words=sorted(set(doubtful)))
    said = {
        "kept-grid": keeps_grid,
        "kept-words": keeps_words,
        "new-grid" if new.givens else "no-grid": old.givens and not keeps_grid and old.board != new.board,
        "new-words" if new.words else "no-words": not keeps_words and not set(old.words) <= set(new.words),
    }
    return replace(both, codes=[*(code for code, holds in said.items() if holds), *new.codes])
