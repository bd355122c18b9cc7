"""A mirror grid's pages."""

from flask import Blueprint, Response, jsonify

from app.mirrors.answer import as_json
from app.mirrors.layers import LAYERS
from app.web.htmx import page_or_fragment
from app.web.mirrors.result import Result

blueprint = Blueprint("mirrors", __name__, url_prefix="/mirrors")


def _respond(result: Result, fragment: str, with_scan: bool) -> Response:
    context = {"result": result, "view": result.view, "layers": LAYERS, "with_scan": with_scan}
    return page_or_fragment("mirrors/page.html", fragment, **context)


@blueprint.get("/<id:id>")
def page(id: str) -> Response:
    return _respond(Result.from_request(id), "mirrors/swap_view.html", with_scan=False)


@blueprint.get("/<id:id>/scan")
def edge_scan(id: str) -> Response:
    return _respond(Result.from_request(id), "mirrors/swap_scan.html", with_scan=True)


@blueprint.get("/<id:id>.json")
def json(id: str) -> Response:
    result = Result.from_request(id)
    return jsonify(as_json(result.scan, result.view.start))
