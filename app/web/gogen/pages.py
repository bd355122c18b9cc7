"""A Gogen's result page, and its twins."""

from flask import Blueprint, Response, jsonify, render_template

from app.gogen import raster
from app.gogen.answer import as_json
from app.gogen.picture import WordPath
from app.gogen.puzzle import cell_name
from app.kinds import GOGEN
from app.web import query
from app.web.assets import same_while_stored
from app.web.gogen.result import Result
from app.web.guards import metered
from app.web.htmx import page_or_fragment
from app.web.links import load, reading_notes

blueprint = Blueprint("gogen", __name__, url_prefix="/gogen")
blueprint.add_app_template_filter(cell_name)


@blueprint.app_template_test()
def in_mask(cell: int, mask: int) -> bool:
    return bool(mask >> cell & 1)


@blueprint.get("/<id:id>")
def page(id: str) -> Response:
    result = Result.from_request(id)
    outcome = result.outcome
    walking = result.solution is not None and result.step_number is not None
    return page_or_fragment(
        "gogen/page.html",
        "gogen/workspace.html",
        id=id,
        url=result.url,
        outcome=outcome,
        solution=result.solution,
        solution_number=result.number,
        board=result.board,
        paths=result.paths(),
        chosen_word=result.word,
        has_steps=result.solution not in (None, outcome.puzzle.givens),
        walking=walking,
        step=result.step,
        step_number=result.step_number,
        step_count=len(result.steps) if walking else None,
        read_as=reading_notes() + outcome.notes,
    )


@blueprint.get("/<id:id>.json")
def json(id: str) -> Response:
    return jsonify(as_json(Result.from_request(id, with_step=False).outcome))


@blueprint.get("/<id:id>.svg")
@same_while_stored(lambda id: load(GOGEN, id))
def svg(id: str) -> Response:
    givens, board, path = _pictured(id)
    return Response(
        render_template("gogen/picture.svg", givens=givens, board=board, path=path), mimetype="image/svg+xml"
    )


@blueprint.get("/<id:id>.png")
@metered
@same_while_stored(lambda id: load(GOGEN, id))
def png(id: str) -> Response:
    return Response(raster.png(*_pictured(id)), mimetype="image/png")


def _pictured(id: str) -> tuple[str, str, WordPath | None]:
    if query.choice("show", ("solution", "puzzle"), "solution") == "puzzle":
        givens = load(GOGEN, id).givens
        return givens, givens, None
    result = Result.from_request(id)
    return result.outcome.puzzle.givens, result.board, result.paths().get(result.word or "")
