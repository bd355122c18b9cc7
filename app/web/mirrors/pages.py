"""A mirror grid's page, the fragments of it that htmx swaps, and the forms of Check that lead back to it.

The page has two halves. The *beam* changes with the start, the layer and the tool. The *scan* is the same for
every view of a grid, and only `/scan` sends it: htmx fetches it once the beam is on the screen.
"""

from dataclasses import replace
from typing import Any

from flask import abort, g, request
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response

from app.kinds import MIRRORS
from app.mirrors import sweep
from app.mirrors.answer import summary
from app.mirrors.grid import PART_ONE
from app.mirrors.layers import LAYERS
from app.mirrors.mistakes.catalogue import BY_NAME
from app.mirrors.mistakes.witness_grids import smallest_showing
from app.mirrors.picture import draw, draw_arrow
from app.mirrors.ring import MISSES_CORE, REACHES_CORE, bar_colours, ring_round
from app.mirrors.scan.start_sets import has_start_table
from app.store.database import StoreError, StoreFullError
from app.text import Notes, PuzzleError
from app.web.errors import refused_with
from app.web.guards import metered
from app.web.home import home_page
from app.web.intake import read_in_turn, sent_text, text_to_keep
from app.web.links import reading_notes, redirect_with_notes, store_text
from app.web.mirrors import jobs
from app.web.mirrors.check import (
    keep_printed,
    lines_to_choose_from,
    read_chosen,
    read_output,
    verdict_context,
    view_of_verdict,
)
from app.web.mirrors.edits import changed_tiles, original_and_undo
from app.web.mirrors.view import SYMBOL_NAMED, View, blueprint, load_view
from app.web.partial import page_or_fragment, wants_fragment
from app.web.serving.work import always, run

TO_FINDING = "#finding"  # On a phone, the finding is below the board.


@blueprint.get("/<id:id>")
def page(id: str) -> Response:
    # htmx asks for the whole workspace after an edit, which makes a new grid, and to show hidden answers.
    is_new = request.headers.get("HX-Target", "").endswith("#workspace")
    return _render(load_view(id), "workspace" if is_new else "swap_view")


@blueprint.get("/<id:id>/scan")
def edge_scan(id: str) -> Response:
    return _render(load_view(id), "swap_scan")


def _render(view: View, fragment: str, **context: Any) -> Response:
    """Reply with the page, or to htmx with this fragment of it. Only what the reply shows is computed."""
    is_whole = fragment == "workspace" or not wants_fragment()
    has_beam = is_whole or fragment == "swap_view"
    if has_beam:
        context |= _beam_context(view, with_pieces=is_whole)
    if fragment == "swap_scan":
        context |= _scan_context(view) | _part2_context(view)
    elif is_whole and jobs.is_scan_at_hand(view):
        context |= _part2_context(view)
    # Notes are shown only once, so take them last, when nothing more can refuse the request.
    if is_whole or (has_beam and view.tool == "check"):
        context["read_as"] = reading_notes()
    response = page_or_fragment(
        "mirrors/page.html",
        f"mirrors/{fragment}.html",
        view=view,
        grid=view.grid,
        ring=ring_round(view.grid.rows, view.grid.columns),
        is_whole=is_whole,
        **context,
    )
    response.vary.add("HX-Target")
    return response


def _beam_context(view: View, with_pieces: bool) -> dict[str, Any]:
    beam, part1, picture = jobs.beam_of(view), jobs.part1_of(view), jobs.picture_of(view)
    original, undo = original_and_undo(view)
    before = view.before
    context = {
        "beam": beam,
        "part1": part1,
        "drawing": draw(picture, with_pieces),
        "beam_change": beam.energized - jobs.beam_of(before).energized if before else None,
        "part1_change": part1 - jobs.part1_of(before) if before else None,
        "changed_tiles": changed_tiles(before.grid, view.grid) if before else [],
        "original": original,
        "undo": undo,
        "arrow": draw_arrow(),
        "layers": LAYERS,
        "symbols": SYMBOL_NAMED,
    }
    if view.tool == "play":
        step = beam.last_step if picture.step is None else picture.step
        alive, seen = beam.states(step)
        context |= {"step": step, "alive": alive, "seen": seen}
    elif view.tool == "sweep":
        context["whole_sweep"] = sweep.Sweep.up_to(jobs.scan_of(view), None)
    elif view.tool == "check":
        context |= verdict_context(view)
    return context


def _part2_context(view: View) -> dict[str, Any]:
    scan = jobs.scan_of(view)
    before = jobs.part2_if_cheap(view.before) if view.before else None
    return {
        "part1": scan.by_start[PART_ONE],
        "part2": scan.part2,
        "best": scan.best,
        "part2_change": None if before is None else scan.part2 - before,
    }


def _scan_context(view: View) -> dict[str, Any]:
    scan = jobs.scan_of(view)
    return {
        "scan": scan,
        "summary": summary(scan),
        "bar_colours": bar_colours(scan),
        "bar_keys": [("Reaches the loop.", REACHES_CORE), ("Does not.", MISSES_CORE)],
        "has_start_table": has_start_table(view.grid),
        "sweep_keys": sweep.keys_for(scan),
        "sweep_palette": sweep.PALETTE,
    }


def _view_to_check(id: str) -> View:
    """Return the view of Check's form: what the output is for, and nothing of an earlier verdict."""
    view = load_view(id, with_was=False, with_map=False)
    return replace(view.with_tool("check"), part=view.part, among=view.among)


def _form_again(error: PuzzleError) -> str:
    typed, id = text_to_keep("output"), (request.view_args or {}).get("id", g.get("test_grid"))
    # If the store has just failed, asking it again would only double the wait.
    is_away = isinstance(error.__cause__, StoreError) and not isinstance(error.__cause__, StoreFullError)
    try:
        if id and not is_away:
            return _render(_view_to_check(id), "swap_view", error=error, typed=typed).get_data(as_text=True)
    except (HTTPException, StoreError):
        pass
    return home_page(typed, error)  # The grid cannot be shown, but the text is still kept.


@blueprint.post("/<id:id>/check")
@refused_with(_form_again)
def check(id: str) -> Response:
    view, notes = _view_to_check(id), Notes()
    text, chosen = sent_text(notes, "output"), read_chosen()
    pasted = read_output(text, view, notes)
    must_ask = pasted.answers is None if chosen is None else len(chosen) < 2
    if must_ask:
        lines = lines_to_choose_from(pasted.text, view)
        response = _render(view, "swap_view", typed=text, lines=lines, chosen=chosen or [])
        # The address must stop naming an earlier verdict, but a question is no new place to go Back to.
        is_there = request.headers.get("HX-Current-URL", "").endswith(view.url())
        response.headers["HX-Push-Url"] = "false" if is_there else view.url()
        return response
    view = view_of_verdict(view, pasted, chosen, notes)
    if wants_fragment():
        return redirect_with_notes(view.url(), notes)
    link = view.url("edge_scan")
    response = redirect_with_notes(link + TO_FINDING, notes)
    return keep_printed(response, link, pasted.text) if view.has_answers else response


@blueprint.post("/test-grid")
@refused_with(_form_again)
def check_on_test_grid() -> Response:
    """Store a test grid, which is left until someone has run their program on it, and check the output."""
    grid = read_in_turn(request.form.get("grid", "").replace("\r", ""), Notes(), MIRRORS.name).puzzle
    g.test_grid = store_text(MIRRORS.name, grid.text)
    return check(g.test_grid)


@blueprint.get("/mistakes/<name>")
@metered
def smallest_grid(name: str) -> Response:
    mistake = BY_NAME.get(name) or abort(404, "No mistake has this name.")
    grid, (part1, part2) = run(lambda: smallest_showing(mistake), is_slow=always, key=("smallest", name))
    id = store_text(MIRRORS.name, grid.text, is_ours=True)
    view = View(id, grid, tool="check", answer=part1, answer2=part2, among=name)
    note = "This is the smallest grid that we found for the mistake. The box holds what it gives here."
    return redirect_with_notes(view.url("edge_scan") + TO_FINDING, [note])
