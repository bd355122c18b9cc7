"""A Gogen's pages."""

from flask import Blueprint, Response, jsonify

from app.gogen.answer import as_json
from app.gogen.puzzle import cell_name
from app.web.gogen import entry
from app.web.gogen.result import Result
from app.web.htmx import page_or_fragment

blueprint = Blueprint("gogen", __name__, url_prefix="/gogen")
blueprint.add_app_template_filter(cell_name)
blueprint.register_blueprint(entry.blueprint)


@blueprint.app_template_test()
def in_mask(cell: int, mask: int) -> bool:
    return bool(mask >> cell & 1)


@blueprint.get("/<id:id>")
def page(id: str) -> Response:
    return page_or_fragment("gogen/page.html", "gogen/workspace.html", result=Result.from_request(id))


@blueprint.get("/<id:id>.json")
def json(id: str) -> Response:
    return jsonify(as_json(Result.from_request(id).outcome))
