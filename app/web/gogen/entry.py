"""The 5×5 form, for copying a puzzle from a newspaper, and for editing one."""

from flask import request
from werkzeug.wrappers import Response

from app.kinds import GOGEN, Reading
from app.reading.notes import Notes
from app.store import id_of
from app.text import PuzzleError
from app.web import query
from app.web.errors import refused_with
from app.web.gogen.form import fields_of, puzzle_in_form, render_form
from app.web.gogen.glance import read_picture
from app.web.gogen.pages import blueprint
from app.web.intake import sent_fields, sent_files
from app.web.links import load, share
from app.web.pictures import sent_picture


@blueprint.get("/form")
def form() -> str:
    return render_form({})


@blueprint.get("/<id:id>/form")
def edit(id: str) -> str:
    puzzle = load(GOGEN, id)
    fields = fields_of(puzzle.givens, " ".join(puzzle.words))
    return render_form(fields | {"was": id, "back": request.args.get("back", "")})


@blueprint.post("/form")
@refused_with(lambda error: render_form(sent_fields(), error))
def submit_form() -> Response:
    if picture := sent_picture():
        return read_picture(picture)
    if sent_files():
        raise PuzzleError("That file is not a picture or a PDF. The home page takes text files.")
    notes = Notes()
    puzzle, mine = puzzle_in_form(request.form, notes)
    was = query.stored_id("was")
    was = None if was == id_of(puzzle.text) else was
    return share(Reading(GOGEN, puzzle, notes), "play" in request.form, was=was, mine=mine)
