"""A Gogen's result page, and its twins."""

from flask import Blueprint, Response, jsonify, render_template

from app.gogen import raster
from app.gogen.answer import as_json
from app.gogen.picture import WordPath
from app.gogen.puzzle import cell_name
from app.kinds import GOGEN
from app.web import query
from app.web.assets import same_within_release
from app.web.gogen.result import Result
from app.web.guards import metered
from app.web.htmx import page_or_fragment
from app.web.links import load

blueprint = Blueprint("gogen", __name__, url_prefix="/gogen")
blueprint.add_app_template_filter(cell_name)


@blueprint.app_template_test()
def in_mask(cell: int, mask: int) -> bool:
    return bool(mask >> cell & 1)


@blueprint.get("/<id:id>")
def page(id: str) -> Response:
    return page_or_fragment("gogen/page.html", "gogen/workspace.html", result=Result.from_request(id))


@blueprint.get("/<id:id>.json")
def json(id: str) -> Response:
    return jsonify(as_json(Result.from_request(id).outcome))


@blueprint.get("/<id:id>.svg")
@same_within_release
def svg(id: str) -> Response:
    givens, board, path = _pictured(id)
    return Response(
        render_template("gogen/picture.svg", givens=givens, board=board, path=path), mimetype="image/svg+xml"
    )


@blueprint.get("/<id:id>.png")
@metered
@same_within_release
def png(id: str) -> Response:
    return Response(raster.png(*_pictured(id)), mimetype="image/png")


def _pictured(id: str) -> tuple[str, str, WordPath | None]:
    if query.choice("show", ("solution", "puzzle"), "solution") == "puzzle":
        givens = load(GOGEN, id).givens
        return givens, givens, None
    result = Result.from_request(id)
    return result.outcome.puzzle.givens, result.board, result.paths().get(result.word or "")
