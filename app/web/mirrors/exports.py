"""A mirror grid as a file: its pictures, its JSON, and the data that the page's scripts fetch."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from flask import Response, abort, jsonify, request

from app.kinds import MIRRORS
from app.mirrors.answer import as_csv, as_json, is_large
from app.mirrors.check.maps import map_text
from app.mirrors.poster import PREVIEW, STILL, Format, film, lay_out
from app.mirrors.scan.start_sets import LONGEST_SIDE, has_start_table, packed_start_table
from app.web.assets import same_while_stored
from app.web.guards import metered
from app.web.mirrors import jobs
from app.web.mirrors.view import View, blueprint, load_view
from app.web.serving.work import always, run, run_on


def _view_to_draw(id: str) -> View:
    return load_view(id, with_was=False)


def _view_to_count(id: str) -> View:
    return load_view(id, with_was=False, with_map=False)


def _file(body: str | bytes, mimetype: str, view: View, name: str = "") -> Response:
    """Return a file that names itself. Its link cannot, because scripts change the view without a request."""
    extension = request.path.rpartition(".")[2]
    filename = f"mirrors-{view.id[:4]}-{name or _picture_name(view)}.{extension}"
    response = Response(body, mimetype=mimetype)
    response.headers.set("Content-Disposition", "inline", filename=filename)
    return response


def _picture_name(view: View) -> str:
    """Return all that sets this picture apart from others of the same grid."""
    name = f"sweep-{view.start}" if view.tool == "sweep" else str(view.start)
    if view.map:
        name += "-your-map"
    elif view.against:
        name += f"-against-{view.against}"
    if view.shows_layer and view.layer != View.layer:
        name += f"-{view.layer}"
    if view.step is not None:
        name += f"-step-{view.step}"
    return f"{name}-no-answers" if view.hide else name


@blueprint.get("/<id:id>.svg")
@same_while_stored(_view_to_draw)
def svg(id: str) -> Response:
    view = _view_to_draw(id)
    return _file(lay_out(jobs.picture_of(view), jobs.scan_of(view)).svg(), "image/svg+xml", view)


@blueprint.get("/<id:id>.png")
@metered
@same_while_stored(_view_to_draw)
def png(id: str) -> Response:
    return _still(_view_to_draw(id), STILL)


@blueprint.get("/<id:id>/preview.png")
@metered
@same_while_stored(_view_to_draw)
def preview(id: str) -> Response:
    return _still(_view_to_draw(id), PREVIEW)


def _still(view: View, format: Format) -> Response:
    # The picture comes first, because the All starts layer brings the scan with it.
    picture, scan = jobs.picture_of(view), jobs.scan_of(view)
    return _file(_export(view, lambda: lay_out(picture, scan, format).png()), "image/png", view)


def _export(view: View, render: Callable[[], bytes], key: Hashable | None = None) -> bytes:
    return run(render, is_heavy=lambda: is_large(view.grid), is_slow=always, is_export=True, key=key)


@blueprint.get("/<id:id>.gif")
@metered
@same_while_stored(_view_to_draw)
def gif(id: str) -> Response:
    view = _view_to_draw(id)
    # Keep only what changes the GIF, so that one drawing serves all who ask for it.
    if view.tool == "sweep":
        filmed = View(id, view.grid, tool="sweep", hide=view.hide)
    else:
        filmed = View(id, view.grid, view.start, view.layer, hide=view.hide)
        filmed = replace(filmed, map=view.map, part=view.part, against=view.against)
    picture = jobs.whole_picture_of(filmed)
    animation = _export(view, lambda: film.gif(picture), key=("gif", filmed.url()))
    return _file(animation, "image/gif", view)


@blueprint.get("/<id:id>/map.txt")
def energized_map(id: str) -> Response:
    view = _view_to_draw(id)
    # The file holds the right beam alone, so its name mentions no map and no second start.
    name = _picture_name(replace(view, map=None, against=None))
    return _file(map_text(jobs.picture_of(view).beam.is_energized), "text/plain", view, name)


@blueprint.get("/<id:id>.json")
def json(id: str) -> Response:
    view = _view_to_count(id)
    return jsonify(as_json(jobs.scan_of(view), view.start))


@blueprint.get("/<id:id>/scan.csv")
def csv(id: str) -> Response:
    view = _view_to_count(id)
    return _file(as_csv(jobs.scan_of(view)), "text/csv", view, "scan")


@blueprint.get("/<id:id>/beam.bin")
@same_while_stored(_view_to_draw)
def beam(id: str) -> Response:
    return Response(jobs.whole_picture_of(_view_to_draw(id)).packed(), mimetype="application/octet-stream")


@blueprint.get("/<id:id>/starts.bin")
@same_while_stored(_view_to_count)
def start_table(id: str) -> Response:
    view = _view_to_count(id)
    if not has_start_table(view.grid):
        abort(404, f"This table is made only for grids of up to {LONGEST_SIDE} tiles a side.")
    scan = jobs.scan_of(view)
    table = run_on(MIRRORS, view.grid, lambda: packed_start_table(scan))
    return Response(table, mimetype="application/octet-stream")
