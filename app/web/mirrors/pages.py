"""A mirror grid's page, and the fragments of it that htmx swaps."""

from flask import Blueprint, Response, request

from app.mirrors.layers import LAYERS
from app.text import PuzzleError
from app.web.htmx import page_or_fragment
from app.web.mirrors.result import Result
from app.web.mirrors.view import SYMBOL_NAMED, TOOLS

blueprint = Blueprint("mirrors", __name__, url_prefix="/mirrors")


def respond(
    result: Result, fragment: str, *, with_scan: bool, error: PuzzleError | None = None, typed: str = ""
) -> Response:
    response = page_or_fragment(
        "mirrors/page.html",
        f"mirrors/{fragment}.html",
        result=result,
        view=result.view,
        with_scan=with_scan,
        error=error,
        typed=typed,
        layers=LAYERS,
        tools=TOOLS,
        symbols=SYMBOL_NAMED,
    )
    response.vary.add("HX-Target")
    return response


@blueprint.get("/<id:id>")
def page(id: str) -> Response:
    # After an edit the grid itself is new, so htmx asks for all of it.
    edited = request.headers.get("HX-Target", "").endswith("#workspace")
    return respond(Result.from_request(id), "workspace" if edited else "swap_view", with_scan=edited)


@blueprint.get("/<id:id>/scan")
def edge_scan(id: str) -> Response:
    return respond(Result.from_request(id), "swap_scan", with_scan=True)
