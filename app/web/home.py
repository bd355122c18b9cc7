"""The paste box and the examples."""

from urllib.parse import urlencode

from flask import Blueprint, abort, g, jsonify, render_template, request, url_for
from werkzeug.wrappers import Response

from app.examples import all_examples, examples_of
from app.kinds import KINDS, Reading
from app.reading.notes import Notes
from app.text import PuzzleError
from app.web import query
from app.web.errors import refused_with
from app.web.intake import box, pictures
from app.web.intake.in_place import as_reply
from app.web.intake.text import read_in_turn, sent_fields, text_to_keep, typed_text, uploaded_text
from app.web.links import load_text, share
from app.web.services import services

blueprint = Blueprint("home", __name__)


def home_page(
    text: str = "", error: PuzzleError | None = None, kind: str | None = None, edited: str | None = None
) -> str:
    """`edited` is the link of the puzzle whose text this is."""
    return render_template(
        "home.html",
        text=text,
        shown=box.fingerprint(text),
        error=error,
        chosen=kind,
        edited=edited,
        shelves={each: examples_of(each) for each in KINDS.values()},
    )


def _page_again(error: PuzzleError) -> str:
    """With the text that was read. If it never came to that, with what was typed, or else with the file."""
    fields = sent_fields()
    is_too_much = (request.content_length or 0) > services().settings.max_request_bytes
    text = g.get("text") or fields.get("text") or ("" if is_too_much else text_to_keep())
    return home_page(text, error, fields.get("kind"))


def _read_pasted(text: str, notes: Notes, kind: str | None) -> Reading:
    puzzle = None
    try:
        reading = read_in_turn(text, notes, kind)
        puzzle = reading.puzzle
        return reading
    finally:
        for each in KINDS.values():
            each.refuse(text, puzzle)


@blueprint.get("/")
def page() -> str:
    return home_page()


@blueprint.get("/<kind:kind>/<id:id>/edit")
def edit(kind: str, id: str) -> str:
    # The query is the view that Edit was opened from, for Cancel to go back to.
    view = f"?{urlencode(request.args)}" if request.args else ""
    return home_page(load_text(kind, id), edited=url_for(f"{kind}.page", id=id) + view)


@blueprint.post("/puzzles")
@refused_with(_page_again)
def submit() -> Response:
    sent, notes, kind = pictures.sent_pictures(), Notes(), query.choice("kind", KINDS, None)
    if sent and not box.has_newer_puzzle(kind):
        return pictures.page_for(sent, kind)
    g.text = box.in_place_of_file(notes) if sent else box.text_of_form(notes, kind)
    was, mine = query.stored_id("was"), request.form.get("mine", "")[:25] or None
    return share(_read_pasted(g.text, notes, kind), "play" in request.form, is_ours=False, was=was, mine=mine)


@blueprint.post("/files")
def add_files() -> Response:
    """The box's new text. A puzzle that its answer cannot spoil is opened at once."""
    sent, notes, kind = pictures.sent_pictures(), Notes(), query.choice("kind", KINDS, None)
    if sent:
        return pictures.page_for(sent, kind)
    uploaded = query.required("file", uploaded_text(notes))
    text = box.with_file(typed_text(), uploaded, kind)
    reply = {"text": text, "notes": notes.copy(), "joined": text != uploaded}
    try:
        reading = _read_pasted(text, notes, kind)
    except PuzzleError as error:
        return jsonify(reply | as_reply(error))
    return jsonify(reply) if reading.kind.answer_spoils or text != uploaded else share(reading)


@blueprint.get("/examples/<name>")
def example(name: str) -> Response:
    found = all_examples().get(name) or abort(404)
    return share(
        Reading(found.kind, found.kind.load(found.text), Notes()), "play" in request.args, is_ours=True
    )
