"""The 5×5 form's fields, to and from a puzzle."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from flask import render_template, request

from app.gogen.answer import Outcome
from app.gogen.parse import from_form, most_characters, too_long
from app.gogen.photo import Transcript
from app.gogen.puzzle import BLANK, CELLS, USUAL_GIVENS, Gogen, usual_part
from app.reading import with_plain_line_ends
from app.store import ID_PATTERN, id_of
from app.text import Notes, PuzzleError
from app.web.gogen.jobs import outcome_of
from app.web.query import is_on
from app.web.services import services

# What follows a puzzle's link in the address that Edit was pressed at.
WAY_BACK = re.compile(r"(/play)?(\?[\w=&.%+*~-]*)?", re.ASCII)


class Review(NamedTuple):
    """What the form says of the picture or the file that filled it in."""

    picture: str  # a data: URL, or empty
    outcome: Outcome | None
    has_grid: bool
    unsure: str  # the doubtful cells and words, as the form sends them back
    cells: list[int]
    words: list[str]
    notes: list[str]
    is_cut: bool
    undo: str | None  # a link
    text: str  # what the home page's box held, for an Undo that needs no script


def render_form(
    fields: Mapping[str, str],
    error: PuzzleError | None = None,
    review: Review | None = None,
    *,
    is_restored: bool = False,
) -> str:
    was, back = fields.get("was", ""), fields.get("back", "")
    return render_template(
        "gogen/entry.html",
        fields=fields,
        usual=USUAL_GIVENS,
        has_own=is_on("own", fields),
        error=error,
        was=was if re.fullmatch(ID_PATTERN, was) else None,
        back=back if WAY_BACK.fullmatch(back) else "",
        review=review,
        is_restored=is_restored,
    )


def form_again(error: PuzzleError) -> str:
    """For a link that is refused: the form, with what the link holds."""
    return render_form(fields_in(request.args), error)


def check_size(*fields: str) -> None:
    """Count before any field is split or read, so that a huge one is refused at once."""
    settings = services().settings
    if max(map(len, fields), default=0) > most_characters(settings):
        raise too_long(settings)


def fields_of(board: str, words: str) -> dict[str, str]:
    return {f"cell{cell}": letter for cell, letter in enumerate(board) if letter != BLANK} | {"words": words}


def fields_in(link: Mapping[str, str]) -> dict[str, str]:
    """From a link's `grid`, `words` and `own`."""
    if not link:
        return {}
    fields = fields_of(link.get("grid", "")[: len(CELLS)], link.get("words", ""))
    return fields | {"own": "1"} if is_on("own", link) else fields


def transcript_of(fields: Mapping[str, str]) -> Transcript:
    board = "".join(fields.get(f"cell{cell}", "").strip().upper()[:1] or BLANK for cell in CELLS)
    unsure = fields.get("unsure", "").split()
    return Transcript(
        givens=(usual_part(board) if is_on("own", fields) else board) if board.strip(BLANK) else None,
        own=board,
        words=fields.get("words", "").upper().split(),
        doubtful_cells=[cell for cell in CELLS if str(cell) in unsure],
        doubtful_words=list(filter(str.isalpha, unsure)),
    )


def link_values(transcript: Transcript) -> dict[str, str]:
    """The query of the review that shows it."""
    has_own = transcript.givens and transcript.board != transcript.givens
    values = {
        "grid": transcript.board.rstrip(BLANK),
        "own": "1" if has_own else "",
        "words": " ".join(transcript.words),
        "unsure": " ".join(map(str, [*transcript.doubtful_cells, *transcript.doubtful_words])),
        "notes": " ".join(transcript.codes),
    }
    return {name: value for name, value in values.items() if value}


def outcome_in(fields: Mapping[str, str]) -> Outcome | None:
    """None if there are no words or no givens yet. Raises for a fault in them."""
    if not fields.get("words", "").strip():
        return None
    puzzle, _ = puzzle_in_form(fields, Notes())
    return outcome_of(id_of(puzzle.text), puzzle) if puzzle.givens.strip(BLANK) else None


def puzzle_in_form(fields: Mapping[str, str], notes: Notes) -> tuple[Gogen, str | None]:
    """The puzzle, and the board with the player's own letters if there are any."""
    cells = [fields.get(f"cell{cell}", "") for cell in CELLS]
    words = with_plain_line_ends(fields.get("words", ""))
    check_size(words, *cells)
    puzzle = from_form(cells, words, notes, services().settings)
    if not is_on("own", fields) or puzzle.givens == usual_part(puzzle.givens):
        return puzzle, None
    return Gogen(usual_part(puzzle.givens), puzzle.words), puzzle.givens.rstrip(BLANK)
