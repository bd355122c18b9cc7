"""Small pictures of the examples, drawn without storing anything."""

from flask import Blueprint, Response, abort, render_template

from app.examples import EXAMPLES
from app.gogen.puzzle import Gogen
from app.mirrors.beam import trace
from app.mirrors.grid import PART_ONE, Grid
from app.mirrors.layers import by_arrival
from app.mirrors.picture import Picture
from app.web.assets import same_within_release

blueprint = Blueprint("thumbnails", __name__)


@blueprint.get("/examples/<name>.svg")
@same_within_release
def thumbnail(name: str) -> Response:
    puzzle = (EXAMPLES.get(name) or abort(404)).puzzle()
    if isinstance(puzzle, Gogen):
        return Response(
            render_template("gogen/picture.svg", givens=puzzle.givens, board=puzzle.givens, path=None),
            mimetype="image/svg+xml",
        )
    assert isinstance(puzzle, Grid)
    beam = trace(puzzle, PART_ONE)
    picture = Picture(puzzle, PART_ONE, beam, by_arrival(puzzle, beam))
    return Response(render_template("mirrors/picture.svg", picture=picture), mimetype="image/svg+xml")
