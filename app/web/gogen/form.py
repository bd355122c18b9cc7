"""The 5×5 form, for copying a puzzle from a newspaper or editing one, and the puzzle that its fields hold."""

import re
from collections.abc import Mapping
from typing import NamedTuple, cast
from urllib.parse import parse_qsl

from flask import render_template, request
from werkzeug.wrappers import Response

from app.gogen.answer import Outcome
from app.gogen.parse import from_form, most_characters, too_long
from app.gogen.photo import Transcript
from app.gogen.puzzle import BLANK, CELLS, USUAL_GIVENS, Gogen, usual_part
from app.kinds import GOGEN, Reading
from app.reading import with_plain_line_ends
from app.store import ID_PATTERN, id_of
from app.text import Notes, PuzzleError
from app.web import query
from app.web.errors import refused_with
from app.web.gogen.days import CAPTION_NAMES
from app.web.gogen.jobs import outcome_of, stay_as_set
from app.web.gogen.pages import blueprint
from app.web.intake import read_in_turn, typed_text
from app.web.links import load, share
from app.web.services import services

# This matches what follows the puzzle's link in the address of the page where Edit was pressed.
WAY_BACK = re.compile(r"(/play)?(\?[\w=&.%+*~-]*)?", re.ASCII)
LONGEST_WAY_BACK = 2000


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
        has_own=query.is_on("own", fields),
        error=error,
        was=was if re.fullmatch(ID_PATTERN, was) else None,
        back=back if WAY_BACK.fullmatch(back) else "",
        title=_caption_in(back)["title"],
        review=review,
        is_restored=is_restored,
    )


def _caption_in(back: str) -> dict[str, str | None]:
    values = dict(parse_qsl(back[:LONGEST_WAY_BACK].partition("?")[2]))
    return {name: values.get(name) for name in CAPTION_NAMES}


def form_again(error: PuzzleError) -> str:
    """Answer a refused link with the form, filled in from that link."""
    return render_form(fields_in(request.args), error)


def check_size(*fields: str) -> None:
    """Refuse a huge field at once, before any work is spent on splitting or reading it."""
    settings = services().settings
    if max(map(len, fields), default=0) > most_characters(settings):
        raise too_long(settings)


def fields_of(board: str, words: str) -> dict[str, str]:
    return {f"cell{cell}": letter for cell, letter in enumerate(board) if letter != BLANK} | {"words": words}


def fields_in(link: Mapping[str, str]) -> dict[str, str]:
    """Return the form's fields for a link's `grid`, `words` and `own`."""
    if not link:
        return {}
    fields = fields_of(link.get("grid", "")[: len(CELLS)], link.get("words", ""))
    return fields | {"own": "1"} if query.is_on("own", link) else fields


def transcript_of(fields: Mapping[str, str]) -> Transcript:
    board = "".join(fields.get(f"cell{cell}", "").strip().upper()[:1] or BLANK for cell in CELLS)
    unsure = fields.get("unsure", "").split()
    givens = usual_part(board) if board.strip(BLANK) and query.is_on("own", fields) else board
    return Transcript(
        givens=givens if board.strip(BLANK) else None,
        own=board,
        words=fields.get("words", "").upper().split(),
        doubtful_cells=[cell for cell in CELLS if str(cell) in unsure],
        doubtful_words=list(filter(str.isalpha, unsure)),
    )


def link_values(transcript: Transcript) -> dict[str, str]:
    """Return the query of the review page that shows this transcript."""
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
    """Solve the form's puzzle, or return None if it has no words or no givens yet. A fault is raised."""
    if not fields.get("words", "").strip():
        return None
    puzzle, _ = puzzle_in_form(fields, Notes())
    return outcome_of(id_of(puzzle.text), puzzle) if puzzle.givens.strip(BLANK) else None


def puzzle_in_form(fields: Mapping[str, str], notes: Notes) -> tuple[Gogen, str | None]:
    """Return the puzzle, and the board with the player's own letters if there are any."""
    cells = [fields.get(f"cell{cell}", "") for cell in CELLS]
    words = with_plain_line_ends(fields.get("words", ""))
    check_size(words, *cells)
    puzzle = from_form(cells, words, notes, services().settings)
    if not query.is_on("own", fields) or puzzle.givens == usual_part(puzzle.givens):
        return puzzle, None
    return Gogen(usual_part(puzzle.givens), puzzle.words), puzzle.givens.rstrip(BLANK)


@blueprint.get("/form")
@refused_with(form_again)
def form() -> str:
    """Show the form, either blank or as it was before a picture changed it."""
    check_size(*request.args.values())
    return render_form(fields_in(request.args), is_restored=bool(request.args))


@blueprint.get("/<id:id>/form")
def edit(id: str) -> str:
    puzzle = load(GOGEN, id)
    fields = fields_of(puzzle.givens, " ".join(puzzle.words))
    return render_form(fields | {"was": id, "back": request.args.get("back", "")})


def open_typed_puzzle() -> Response:
    """Store the puzzle that the form sent, and redirect to its answer or its play page."""
    notes = Notes()
    if "fixed" in request.form:  # A fix's button sends the whole text that it leads to.
        puzzle = cast(Gogen, read_in_turn(typed_text("fixed"), notes, GOGEN.name).puzzle)
        mine = request.form.get("mine", "")[: len(CELLS)] or None
    else:
        puzzle, mine = puzzle_in_form(request.form, notes)
    was = query.stored_id("was")
    was = None if was == id_of(puzzle.text) else was
    if was:
        stay_as_set(was, puzzle)
    # The puzzle keeps its caption. Its page drops a day or a style that the edit has made untrue.
    caption = _caption_in(request.form.get("back", ""))
    reading = Reading(GOGEN, puzzle, notes)
    return share(reading, query.is_on("play"), is_ours=False, was=was, mine=mine, **caption)
