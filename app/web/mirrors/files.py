"""A mirror grid's twins and exports, each for the view in its query."""

from flask import Response, jsonify, render_template

from app.mirrors.answer import as_csv, as_json
from app.mirrors.compare import map_text
from app.mirrors.drawing import draw
from app.mirrors.poster import PREVIEW, STILL, Format, lay_out
from app.web.assets import same_while_stored
from app.web.guards import metered
from app.web.mirrors import jobs
from app.web.mirrors.pages import blueprint
from app.web.mirrors.result import Result


def _pictured(id: str) -> Result:
    return Result.from_request(id, with_was=False)


def _counted(id: str) -> Result:
    return Result.from_request(id, with_was=False, with_map=False)


@blueprint.get("/<id:id>.json")
def json(id: str) -> Response:
    result = _counted(id)
    return jsonify(as_json(result.scan, result.view.start))


@blueprint.get("/<id:id>.svg")
@same_while_stored(_pictured)
def svg(id: str) -> Response:
    result = _pictured(id)
    poster = lay_out(result.picture, result.scan)
    picture = render_template(
        "mirrors/poster.svg", poster=poster, marks=poster.marks, drawing=draw(result.picture)
    )
    return Response(picture, mimetype="image/svg+xml")


@blueprint.get("/<id:id>.png")
@metered
@same_while_stored(_pictured)
def png(id: str) -> Response:
    return _still(id, STILL)


@blueprint.get("/<id:id>/preview.png")
@metered
@same_while_stored(_pictured)
def preview(id: str) -> Response:
    return _still(id, PREVIEW)


def _still(id: str, format: Format) -> Response:
    result = _pictured(id)
    # The picture is first, since the All starts layer brings the scan with it.
    return Response(jobs.still_of(result.picture, result.scan, format), mimetype="image/png")


@blueprint.get("/<id:id>.gif")
@metered
@same_while_stored(_pictured)
def gif(id: str) -> Response:
    return Response(jobs.animation_of(_pictured(id).whole_picture), mimetype="image/gif")


@blueprint.get("/<id:id>/map.txt")
def energized_map(id: str) -> Response:
    return Response(map_text(_pictured(id).picture.beam.lit), mimetype="text/plain")


@blueprint.get("/<id:id>/scan.csv")
def csv(id: str) -> Response:
    return Response(as_csv(_counted(id).scan), mimetype="text/csv")


@blueprint.get("/<id:id>/beam.bin")
@same_while_stored(_pictured)
def beam(id: str) -> Response:
    return Response(_pictured(id).whole_picture.packed(), mimetype="application/octet-stream")
