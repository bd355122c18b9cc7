"""A mirror grid's twins and exports, each for the view in its query."""

from dataclasses import replace

from flask import Response, abort, jsonify, render_template, request

from app.mirrors.answer import as_csv, as_json
from app.mirrors.check.maps import map_text
from app.mirrors.picture import draw
from app.mirrors.poster import PREVIEW, STILL, Format, lay_out
from app.mirrors.scan.start_sets import LONGEST_SIDE, has_lighting
from app.web.assets import same_while_stored
from app.web.guards import metered
from app.web.mirrors import jobs
from app.web.mirrors.pages import blueprint
from app.web.mirrors.result import Result
from app.web.mirrors.view import View


def _pictured(id: str) -> Result:
    return Result.from_request(id, with_was=False)


def _counted(id: str) -> Result:
    return Result.from_request(id, with_was=False, with_map=False)


def _named(response: Response, id: str, what: str) -> Response:
    """The page's script changes the view without asking the server, so only a file's reply can name it."""
    extension = request.path.rpartition(".")[2]
    response.headers.set("Content-Disposition", "inline", filename=f"mirrors-{id[:4]}-{what}.{extension}")
    return response


def _export(result: Result, body: str | bytes, mimetype: str) -> Response:
    return _named(Response(body, mimetype=mimetype), result.id, result.view.in_file_name)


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
    return _export(result, picture, "image/svg+xml")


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
    return _export(result, jobs.still_of(result.picture, result.scan, format), "image/png")


@blueprint.get("/<id:id>.gif")
@metered
@same_while_stored(_pictured)
def gif(id: str) -> Response:
    result = _pictured(id)
    filmed = _filmed(result.view)
    animation = jobs.animation_of(replace(result, view=filmed).whole_picture, key=(id, filmed))
    return _export(result, animation, "image/gif")


def _filmed(view: View) -> View:
    """Only what changes a GIF, so that one drawing serves all who ask for it. A sweep shows every start."""
    if view.tool == "sweep":
        return View(tool="sweep", hide=view.hide)
    return View(view.start, view.layer, map=view.map, part=view.part, against=view.against, hide=view.hide)


@blueprint.get("/<id:id>/map.txt")
def energized_map(id: str) -> Response:
    result = _pictured(id)
    what = replace(result.view, map=None, against=None).in_file_name  # it is always the right beam's
    return _named(Response(map_text(result.picture.beam.lit), mimetype="text/plain"), id, what)


@blueprint.get("/<id:id>/scan.csv")
def csv(id: str) -> Response:
    return _named(Response(as_csv(_counted(id).scan), mimetype="text/csv"), id, "scan")


@blueprint.get("/<id:id>/beam.bin")
@same_while_stored(_pictured)
def beam(id: str) -> Response:
    return Response(_pictured(id).whole_picture.packed(), mimetype="application/octet-stream")


@blueprint.get("/<id:id>/starts.bin")
@same_while_stored(_counted)
def lighting(id: str) -> Response:
    grid = _counted(id).grid
    if not has_lighting(grid):
        abort(404, f"This table is made only for grids of up to {LONGEST_SIDE} tiles a side.")
    return Response(jobs.lighting_of(id, grid), mimetype="application/octet-stream")
