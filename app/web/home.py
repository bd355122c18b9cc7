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
from app.web.intake.question import Question, answer
from app.web.intake.text import read_in_turn, sent_fields, sent_text, text_to_keep, typed_text, uploaded_text
from app.web.links import load_text, share
from app.web.services import services

blueprint = Blueprint("home", __name__)


def home_page(
    text: str = "",
    error: PuzzleError | None = None,
    kind: str | None = None,
    edited: str | None = None,
    change: box.Change | None = None,
) -> str:
    """`edited` is the link of the puzzle whose text this is, and `change` is how a file made it so."""
    return render_template(
        "home.html",
        text=text,
        said=change.said if change else "",
        earlier=change.earlier if change else box.earlier_texts(),
        error=error,
        chosen=kind,
        sent=sent_fields(),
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
def submit() -> Response | str:
    sent, notes, kind = pictures.sent_pictures(), Notes(), query.choice("kind", KINDS, None)
    if sent or pictures.is_carried():
        return pictures.page_for(sent, kind)
    if not (change := box.change_by_form(notes, kind)):
        g.text = sent_text(notes)
    elif change.is_joined and not answer():
        g.text = change.text
        notes.add("Read the uploaded file, with the text in the box.")
    else:
        # With no script, only a page that shows the new text can hold the Undo.
        return home_page(change.text, kind=kind, change=change)
    was, mine = query.stored_id("was"), request.form.get("mine", "")[:25] or None
    reading = _read_pasted(g.text, notes, kind)
    # Edit's form names the grid's earlier versions, which the page that it leads to checks.
    edited = None if reading.kind.answer_spoils else request.form.get("edited", "")[:1000] or None
    return share(reading, query.is_on("play"), is_ours=False, was=was, mine=mine, edited=edited)


@blueprint.post("/files")
def add_files() -> Response:
    """The box's new text. A puzzle that its answer cannot spoil opens at once, and leaves the box alone."""
    sent, notes, kind = pictures.sent_pictures(), Notes(), query.choice("kind", KINDS, None)
    if sent or pictures.is_carried():
        return pictures.page_for(sent, kind)
    try:
        change = box.answered(kind) or box.with_file(query.required("file", uploaded_text(notes)), kind)
    except Question as question:
        return jsonify({"text": typed_text(), "notes": notes, "joined": False} | as_reply(question))
    reply = {"text": change.text, "said": change.said, "notes": notes.copy(), "joined": change.is_joined}
    try:
        reading = _read_pasted(change.text, notes, kind)
    except PuzzleError as error:
        return jsonify(reply | as_reply(error))
    return jsonify(reply) if reading.kind.answer_spoils or change.is_joined or answer() else share(reading)


@blueprint.get("/examples/<name>")
def example(name: str) -> Response:
    found = all_examples().get(name) or abort(404)
    return share(Reading(found.kind, found.kind.load(found.text), Notes()), query.is_on("play"), is_ours=True)
