"""The 5×5 form, for copying a puzzle from a newspaper, and for editing one."""

from urllib.parse import parse_qsl

from flask import request
from werkzeug.wrappers import Response

from app.kinds import GOGEN, Reading
from app.store import id_of
from app.text import Notes
from app.web import query
from app.web.errors import refused_with
from app.web.gogen.caption import CAPTION_NAMES
from app.web.gogen.form import check_size, fields_in, fields_of, form_again, puzzle_in_form, render_form
from app.web.gogen.pages import blueprint
from app.web.gogen.review import read_pictures, read_text_files
from app.web.intake import answer, is_carried, sent_fields, sent_files, sent_pictures
from app.web.links import load, share

LONGEST_WAY_BACK = 2000


@blueprint.get("/form")
@refused_with(form_again)
def form() -> str:
    """Blank, or as it was before a picture."""
    check_size(*request.args.values())
    return render_form(fields_in(request.args), is_restored=bool(request.args))


@blueprint.get("/<id:id>/form")
def edit(id: str) -> str:
    puzzle = load(GOGEN, id)
    fields = fields_of(puzzle.givens, " ".join(puzzle.words))
    return render_form(fields | {"was": id, "back": request.args.get("back", "")})


@blueprint.post("/form")
@refused_with(lambda error: render_form(sent_fields(), error))
def submit_form() -> Response | str:
    if (pictures := sent_pictures()) or is_carried():
        return read_pictures(pictures)
    if answer():
        return render_form(request.form)
    if sent_files():
        return read_text_files()
    notes = Notes()
    puzzle, mine = puzzle_in_form(request.form, notes)
    was = query.stored_id("was")
    was = None if was == id_of(puzzle.text) else was
    # The puzzle goes on under its name. Its page drops a day or a kind that the edit has made untrue.
    back = dict(parse_qsl(request.form.get("back", "")[:LONGEST_WAY_BACK].partition("?")[2]))
    caption = {name: back.get(name) for name in CAPTION_NAMES}
    reading = Reading(GOGEN, puzzle, notes)
    return share(reading, query.is_on("play"), is_ours=False, was=was, mine=mine, **caption)
