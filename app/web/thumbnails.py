"""Pictures for the home page, drawn without storing anything."""

from flask import Blueprint, Response, abort, render_template

from app.examples import EXAMPLES
from app.gogen.puzzle import Gogen
from app.mirrors.beam import trace
from app.mirrors.grid import PART_ONE, Grid
from app.mirrors.layers import by_arrival
from app.mirrors.picture import Picture
from app.web.assets import same_within_release
from app.web.gogen.new import todays_puzzle

blueprint = Blueprint("thumbnails", __name__)


@blueprint.get("/examples/<name>.svg")
@same_within_release
def thumbnail(name: str) -> Response:
    example = EXAMPLES.get(name) or abort(404)
    return _drawn(example.kind.load(example.text))


@blueprint.get("/gogen/today.svg")
def daily() -> Response:
    return _drawn(todays_puzzle())


def _drawn(puzzle: Grid | Gogen) -> Response:
    if isinstance(puzzle, Gogen):
        drawing = render_template("gogen/picture.svg", givens=puzzle.givens, board=puzzle.givens, path=None)
    else:
        beam = trace(puzzle, PART_ONE)
        picture = Picture(puzzle, PART_ONE, beam, by_arrival(puzzle, beam))
        drawing = render_template("mirrors/picture.svg", picture=picture)
    return Response(drawing, mimetype="image/svg+xml")
