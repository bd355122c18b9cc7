"""The 5×5 form, for copying a puzzle from a newspaper, and for editing one."""

import re
from collections.abc import Mapping

from flask import render_template, request
from werkzeug.wrappers import Response

from app.gogen.parse import from_form
from app.gogen.puzzle import BLANK, CELLS, USUAL_GIVENS, Gogen, usual_part
from app.kinds import GOGEN, Reading
from app.reading.decode import with_plain_line_ends
from app.reading.notes import Notes
from app.store import ID_PATTERN, id_of
from app.text import PuzzleError
from app.web import query
from app.web.errors import refused_with
from app.web.gogen.pages import blueprint
from app.web.intake import sent_fields
from app.web.links import load, share
from app.web.services import services
from app.web.work import run_reader

# What follows a puzzle's link in the address that Edit was pressed at.
WAY_BACK = re.compile(r"(/play)?(\?[\w=&.%-]*)?", re.ASCII)


def _render(fields: Mapping[str, str], error: PuzzleError | None = None) -> str:
    was, back = fields.get("was", ""), fields.get("back", "")
    return render_template(
        "gogen/entry.html",
        fields=fields,
        usual=USUAL_GIVENS,
        error=error,
        was=was if re.fullmatch(ID_PATTERN, was) else None,
        back=back if WAY_BACK.fullmatch(back) else "",
    )


def _fields_of(puzzle: Gogen) -> dict[str, str]:
    cells = {f"cell{cell}": letter for cell, letter in enumerate(puzzle.givens) if letter != BLANK}
    return cells | {"words": " ".join(puzzle.words)}


@blueprint.get("/form")
def form() -> str:
    return _render({})


@blueprint.get("/<id:id>/form")
def edit(id: str) -> str:
    return _render(_fields_of(load(GOGEN, id)) | {"was": id, "back": request.args.get("back", "")})


@blueprint.post("/form")
@refused_with(lambda error: _render(sent_fields(), error))
def submit_form() -> Response:
    notes = Notes()
    cells = [request.form.get(f"cell{cell}", "") for cell in CELLS]
    words = with_plain_line_ends(request.form.get("words", ""))
    puzzle = run_reader(lambda: from_form(cells, words, notes, services().settings), words, *cells)
    mine, was = None, query.stored_id("was")
    if "own" in request.form and puzzle.givens != usual_part(puzzle.givens):
        mine, puzzle = puzzle.givens.rstrip(BLANK), Gogen(usual_part(puzzle.givens), puzzle.words)
    was = None if was == id_of(puzzle.text) else was
    return share(Reading(GOGEN, puzzle, notes), "play" in request.form, was=was, mine=mine)
