"""A mirror grid's page, and the fragments of it that htmx swaps."""

from typing import Any

from flask import Blueprint, Response, request

from app.kinds import MIRRORS
from app.mirrors.check import verdict
from app.mirrors.layers import LAYERS
from app.text import PuzzleError
from app.web.links import reading_notes
from app.web.mirrors.check_panel import CheckPanel
from app.web.mirrors.edits import EditsPanel
from app.web.mirrors.panels import BeamPanel, Playback, ScanPanel, SweepPanel
from app.web.mirrors.result import Result
from app.web.mirrors.view import SYMBOL_NAMED, TOOLS
from app.web.mirrors.which_numbers import Question
from app.web.partial import page_or_fragment, wants_fragment

blueprint = Blueprint("mirrors", __name__, url_prefix="/mirrors")


def respond(
    result: Result,
    fragment: str,
    *,
    with_scan: bool,
    error: PuzzleError | None = None,
    typed: str = "",
    question: Question | None = None,
) -> Response:
    """Computes the panels that this reply holds, and no others, and then renders it."""
    whole = fragment == "workspace" or not wants_fragment()
    panels: dict[str, Any] = {}
    if whole or fragment == "swap_view":
        panels |= _panels_of_view(result, whole)
    if whole or fragment == "swap_scan":
        panels["scan"] = ScanPanel.of(result) if with_scan else None
    if whole:
        panels |= {"outlines": result.ring.controls, "markers": result.ring.markers}
    response = page_or_fragment(
        "mirrors/page.html",
        f"mirrors/{fragment}.html",
        id=result.id,
        grid=result.grid,
        ring=result.ring,
        view=result.view,
        addresses=result.addresses,
        error=error,
        typed=typed,
        question=question,
        layers=LAYERS,
        tools=TOOLS,
        symbols=SYMBOL_NAMED,
        **panels,
    )
    response.vary.add("HX-Target")
    return response


def _panels_of_view(result: Result, whole: bool) -> dict[str, Any]:
    """What changes with the start, the layer or the tool."""
    tool = result.view.tool
    panels: dict[str, Any] = {
        "beam": BeamPanel.of(result, with_glyphs=whole),
        "edits": EditsPanel.of(result.id, result.grid, result.view),
    }
    if tool == "play":
        panels["playback"] = Playback.of(result)
    if tool == "sweep":
        panels["sweep"] = SweepPanel.of(result)
    if tool == "check":
        panels |= {"check": CheckPanel.of(result), "wording": verdict}
    # Last, because notes are shown once, and a refusal above would use them up.
    if whole or tool == "check":
        panels["read_as"] = reading_notes()
    return panels


@blueprint.get("/<id:id>")
def page(id: str) -> Response:
    # After an edit the grid itself is new, so htmx asks for all of it. So it does to show hidden answers.
    is_whole = request.headers.get("HX-Target", "").endswith("#workspace")
    result = Result.from_request(id)
    # A light scan takes less time than asking for it would.
    with_scan = is_whole or result.view.tool == "sweep" or not MIRRORS.is_heavy(result.grid)
    return respond(result, "workspace" if is_whole else "swap_view", with_scan=with_scan)


@blueprint.get("/<id:id>/scan")
def edge_scan(id: str) -> Response:
    return respond(Result.from_request(id), "swap_scan", with_scan=True)
