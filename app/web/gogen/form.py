"""The 5×5 form's fields, to and from a puzzle."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from flask import render_template

from app.gogen.answer import Outcome
from app.gogen.parse import from_form
from app.gogen.puzzle import BLANK, CELLS, USUAL_GIVENS, Gogen, usual_part
from app.reading.decode import with_plain_line_ends
from app.reading.notes import Notes
from app.store import ID_PATTERN
from app.text import PuzzleError
from app.web.services import services
from app.web.serving.work import run_reader

# What follows a puzzle's link in the address that Edit was pressed at.
WAY_BACK = re.compile(r"(/play)?(\?[\w=&.%-]*)?", re.ASCII)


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
        error=error,
        was=was if re.fullmatch(ID_PATTERN, was) else None,
        back=back if WAY_BACK.fullmatch(back) else "",
        review=review,
        is_restored=is_restored,
    )


def fields_of(board: str, words: str) -> dict[str, str]:
    return {f"cell{cell}": letter for cell, letter in enumerate(board) if letter != BLANK} | {"words": words}


def fields_in(link: Mapping[str, str]) -> dict[str, str]:
    """From a link's `grid`, `words` and `own`."""
    if not link:
        return {}
    fields = fields_of(link.get("grid", "")[: len(CELLS)], link.get("words", ""))
    return fields | {"own": "1"} if link.get("own") else fields


def puzzle_in_form(fields: Mapping[str, str], notes: Notes) -> tuple[Gogen, str | None]:
    """The puzzle, and the board with the player's own letters if there are any."""
    cells = [fields.get(f"cell{cell}", "") for cell in CELLS]
    words = with_plain_line_ends(fields.get("words", ""))
    puzzle = run_reader(lambda: from_form(cells, words, notes, services().settings), words, *cells)
    if "own" not in fields or puzzle.givens == usual_part(puzzle.givens):
        return puzzle, None
    return Gogen(usual_part(puzzle.givens), puzzle.words), puzzle.givens.rstrip(BLANK)
