"""The paste box and the examples."""

from flask import Blueprint, abort, render_template, request
from werkzeug.wrappers import Response

from app.examples import all_examples, examples_of
from app.kinds import KINDS, Reading
from app.reading.notes import Notes
from app.text import PuzzleError
from app.web import query
from app.web.errors import refused_with
from app.web.intake import read_in_turn, sent_fields, sent_text, text_to_keep
from app.web.links import load_text, share

blueprint = Blueprint("home", __name__)


def home_page(text: str = "", error: PuzzleError | None = None, kind: str | None = None) -> str:
    shelves = {each: examples_of(each) for each in KINDS.values()}
    return render_template("home.html", text=text, error=error, chosen=kind, shelves=shelves)


@blueprint.get("/")
def page() -> str:
    return home_page()


@blueprint.get("/<kind:kind>/<id:id>/edit")
def edit(kind: str, id: str) -> str:
    return home_page(load_text(kind, id))


@blueprint.post("/puzzles")
@refused_with(lambda error: home_page(text_to_keep(), error, sent_fields().get("kind")))
def submit() -> Response:
    notes = Notes()
    return share(
        read_in_turn(sent_text(notes), notes, query.choice("kind", KINDS, None)),
        to_play="play" in request.form,
    )


@blueprint.get("/examples/<name>")
def example(name: str) -> Response:
    found = all_examples().get(name) or abort(404)
    return share(Reading(found.kind, found.kind.load(found.text), Notes()), is_ours=True)
