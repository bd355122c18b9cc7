"""The 5×5 form, for copying a puzzle from a newspaper."""

from flask import render_template, request
from werkzeug.wrappers import Response

from app.gogen.parse import from_form
from app.gogen.puzzle import CELLS, USUAL_GIVENS
from app.kinds import GOGEN, Reading
from app.reading.decode import with_plain_line_ends
from app.reading.notes import Notes
from app.text import PuzzleError
from app.web.errors import refused_with
from app.web.gogen.pages import blueprint
from app.web.intake import sent_fields
from app.web.links import share
from app.web.services import services
from app.web.work import run_reader


def _render(error: PuzzleError | None = None) -> str:
    return render_template("gogen/entry.html", fields=sent_fields(), usual=USUAL_GIVENS, error=error)


def _read(cells: list[str], words: str, notes: Notes) -> Reading:
    puzzle = run_reader(lambda: from_form(cells, words, notes, services().settings), words, *cells)
    return Reading(GOGEN, puzzle, notes)


@blueprint.get("/form")
def form() -> str:
    return _render()


@blueprint.post("/form")
@refused_with(_render)
def submit_form() -> Response:
    notes = Notes()
    cells = [request.form.get(f"cell{cell}", "") for cell in CELLS]
    words = with_plain_line_ends(request.form.get("words", ""))
    return share(_read(cells, words, notes), to_play="play" in request.form)
