"""The home page: the paste box, the examples, and the thumbnails on its cards."""

from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, g, jsonify, render_template, request, url_for
from werkzeug.wrappers import Response as AnyResponse

from app.kind import Kind, P
from app.kinds import KINDS, Reading
from app.text import Notes, PuzzleError
from app.web import intake, paste_box, query
from app.web.assets import same_while_stored, same_within_release
from app.web.errors import refused_with
from app.web.intake import Question
from app.web.links import load, load_text, share
from app.web.partial import as_reply
from app.web.services import services
from app.web.serving.work import wait_if_heavy

blueprint = Blueprint("home", __name__)


def home_page(
    text: str = "",
    error: PuzzleError | None = None,
    kind: str | None = None,
    edited: str | None = None,
    change: paste_box.Change | None = None,
    front: Kind[Any] | None = None,
) -> str:
    """Render the home page, or the `front` page of one kind.

    `edited` links to the puzzle being edited, and `change` is what a file did to it.
    """
    return render_template(
        f"{front.name}/front.html" if front else "home.html",
        text=text,
        said=change.said if change else "",
        earlier=change.earlier if change else paste_box.earlier_texts(),
        error=error,
        chosen=kind,
        sent=intake.sent_fields(),
        edited=edited,
        kinds=[front] if front else list(KINDS.values()),
    )


def _page_again(error: PuzzleError) -> str:
    """Show the page again after a refusal, with the text that was read, typed or uploaded in its box."""
    fields = intake.sent_fields()
    is_too_much = (request.content_length or 0) > services().settings.max_request_bytes
    text = g.get("text") or fields.get("text") or ("" if is_too_much else intake.text_to_keep())
    return home_page(text, error, fields.get("kind"))


def _read_pasted(text: str, notes: Notes, kind: str | None) -> Reading:
    puzzle = None
    try:
        reading = intake.read_in_turn(text, notes, kind)
        puzzle = reading.puzzle
        return reading
    finally:
        # A pasted program gets its own message, whether or not it also reads as a puzzle.
        for other in KINDS.values():
            other.refuse(text, puzzle)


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
def submit() -> AnyResponse | str:
    sent, notes, kind = intake.sent_pictures(), Notes(), query.choice("kind", KINDS, None)
    if sent or intake.is_carried():
        return intake.page_for(sent, kind)
    if not (change := paste_box.change_by_form(notes, kind)):
        g.text = intake.sent_text(notes)
    elif change.is_joined and not intake.answer():
        g.text = change.text
        notes.add("Read the uploaded file, with the text in the box.")
    else:
        # Without JavaScript, Undo is a button in the form, so show the form again with the new text.
        return home_page(change.text, kind=kind, change=change)
    was, mine = query.stored_id("was"), request.form.get("mine", "")[:25] or None
    reading = _read_pasted(g.text, notes, kind)
    # The Edit form lists the grid's earlier versions. The grid's own page validates that list.
    edited = None if reading.kind.answer_spoils else request.form.get("edited", "")[:1000] or None
    return share(reading, query.is_on("play"), is_ours=False, was=was, mine=mine, edited=edited)


@blueprint.post("/files")
def add_files() -> AnyResponse:
    """Reply with the box's new text. A whole puzzle opens at once, unless its answer would spoil it."""
    sent, notes, kind = intake.sent_pictures(), Notes(), query.choice("kind", KINDS, None)
    if sent or intake.is_carried():
        return intake.page_for(sent, kind)
    try:
        change = paste_box.answered(kind) or paste_box.with_file(
            query.required("file", intake.uploaded_text(notes)), kind
        )
    except Question as question:
        return jsonify({"text": intake.typed_text(), "notes": notes, "joined": False} | as_reply(question))
    reply = {"text": change.text, "said": change.said, "notes": notes.copy(), "joined": change.is_joined}
    try:
        reading = _read_pasted(change.text, notes, kind)
    except PuzzleError as error:
        return jsonify(reply | as_reply(error))
    if reading.kind.answer_spoils or change.is_joined or intake.answer():
        return jsonify(reply)
    return share(reading)


def _example_named(name: str) -> Reading:
    examples = {example.name: (kind, example) for kind in KINDS.values() for example in kind.examples}
    kind, example = examples.get(name) or abort(404)
    return Reading(kind, kind.load(example.text), Notes())


@blueprint.get("/examples/<name>")
def example(name: str) -> AnyResponse:
    return share(_example_named(name), query.is_on("play"), is_ours=True)


def thumbnail_of(kind: Kind[P], puzzle: P) -> Response:
    return Response(kind.thumbnail(puzzle) if kind.thumbnail else abort(404), mimetype="image/svg+xml")


@blueprint.get("/examples/<name>.svg")
@same_within_release
def example_thumbnail(name: str) -> Response:
    reading = _example_named(name)
    return thumbnail_of(reading.kind, reading.puzzle)


@blueprint.get("/<kind:kind>/<id:id>/thumbnail.svg")
@same_while_stored(load_text)
def stored_thumbnail(kind: str, id: str) -> Response:
    puzzle = load(KINDS[kind], id)
    # Where the answer would spoil a puzzle, the thumbnail leaves it out, so there is nothing to solve.
    if not KINDS[kind].answer_spoils:
        wait_if_heavy(KINDS[kind], puzzle)
    return thumbnail_of(KINDS[kind], puzzle)
