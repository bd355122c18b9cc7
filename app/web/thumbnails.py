"""Pictures for the home page, drawn without storing anything."""

from flask import Blueprint, Response, abort, render_template

from app.examples import all_examples
from app.kinds import Kind, P
from app.web.assets import same_within_release

blueprint = Blueprint("thumbnails", __name__)


def thumbnail_of(kind: Kind[P], puzzle: P) -> Response:
    template, values = kind.thumbnail(puzzle) if kind.thumbnail else abort(404)
    return Response(render_template(template, **values), mimetype="image/svg+xml")


@blueprint.get("/examples/<name>.svg")
@same_within_release
def thumbnail(name: str) -> Response:
    example = all_examples().get(name) or abort(404)
    return thumbnail_of(example.kind, example.kind.load(example.text))
