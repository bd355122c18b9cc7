"""Pictures for the home page, drawn without storing anything."""

from flask import Blueprint, Response, abort, render_template

from app.examples import all_examples
from app.kinds import KINDS, Kind, P
from app.web.assets import same_while_stored, same_within_release
from app.web.links import load, load_text, wait_if_heavy

blueprint = Blueprint("thumbnails", __name__)


def thumbnail_of(kind: Kind[P], puzzle: P) -> Response:
    template, values = kind.thumbnail(puzzle) if kind.thumbnail else abort(404)
    return Response(render_template(template, **values), mimetype="image/svg+xml")


@blueprint.get("/examples/<name>.svg")
@same_within_release
def thumbnail(name: str) -> Response:
    example = all_examples().get(name) or abort(404)
    return thumbnail_of(example.kind, example.kind.load(example.text))


@blueprint.get("/<kind:kind>/<id:id>/thumbnail.svg")
@same_while_stored(load_text)
def of_stored(kind: str, id: str) -> Response:
    puzzle = load(KINDS[kind], id)
    if not KINDS[kind].answer_spoils:  # else the picture is of the puzzle alone, and nothing is solved
        wait_if_heavy(KINDS[kind], puzzle)
    return thumbnail_of(KINDS[kind], puzzle)
