"""The forms that change a grid, make one, or check an answer."""

import re
from dataclasses import replace

from flask import redirect, request, url_for
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response

from app.kinds import MIRRORS
from app.mirrors.compare import load_map, parse_map
from app.mirrors.grid import Grid, random_grid
from app.reading.notes import Notes
from app.reading.unwrap import unwrap
from app.store import StoreError, StoreFullError
from app.text import PuzzleError
from app.web import query
from app.web.errors import refused_with
from app.web.home import home_page
from app.web.htmx import wants_fragment
from app.web.intake import sent_text, text_to_keep
from app.web.links import redirect_with_notes
from app.web.mirrors import jobs
from app.web.mirrors.pages import blueprint, respond
from app.web.mirrors.result import MAPS, Result
from app.web.mirrors.view import SYMBOL_NAMED
from app.web.services import services
from app.web.work import run_reader

DENSITIES = {"empty": 0.0, "random": 0.1}
ANSWER = re.compile(r"(?i)(part ?(?P<part>[12])[ :=]+)?(?P<number>[0-9]{1,15}|[0-9]{1,3}([, ][0-9]{3}){1,4})")


def _acted_on(id: str) -> Result:
    """A form starts afresh, whatever the page that it was on compared its grid with."""
    return Result.from_request(id, with_was=False, with_map=False)


def _save(grid: Grid) -> str:
    return services().store.save(MIRRORS.name, grid.text)


@blueprint.post("/new")
def new() -> Response:
    most = services().settings.max_side
    rows, columns = (query.required(name, query.number(name, 1, most)) for name in ("rows", "columns"))
    grid = random_grid(rows, columns, DENSITIES[query.choice("fill", DENSITIES, "empty")])
    return redirect(url_for("mirrors.page", id=_save(grid), tool="edit"), 303)


@blueprint.post("/<id:id>/tiles")
def set_tile(id: str) -> Response:
    result = _acted_on(id)
    row = query.required("row", query.number("row", 1, result.grid.rows))
    column = query.required("column", query.number("column", 1, result.grid.columns))
    grid = result.grid.with_tile(row - 1, column - 1, SYMBOL_NAMED[result.view.symbol])
    edited = Result(
        _save(grid), grid, replace(result.view.with_tool("edit"), symbol=result.view.symbol, was=id)
    )
    return redirect(edited.url("page" if wants_fragment() else "edge_scan"), 303)


def _check_form(error: PuzzleError) -> str:
    typed = text_to_keep("output")
    if isinstance(error.__cause__, StoreError) and not isinstance(error.__cause__, StoreFullError):
        return home_page(typed, error)  # asking the store again would double the wait
    try:
        result = _acted_on((request.view_args or {})["id"])
        result = replace(result, view=replace(result.view.with_tool("check"), part=result.view.part))
        return respond(result, "swap_view", with_scan=True, error=error, typed=typed).get_data(as_text=True)
    except (HTTPException, StoreError):
        return home_page(typed, error)  # the grid cannot be shown, but the text is still kept


@blueprint.post("/<id:id>/check")
@refused_with(_check_form)
def check(id: str) -> Response:
    """A number goes into the URL. A map is stored, and its id goes there."""
    result, notes = _acted_on(id), Notes()
    view = result.view.with_tool("check")
    text = sent_text(notes, "output")
    part = result.view.part
    if numbers := _numbers_in(text, part):
        part = part if part in numbers else next(iter(numbers))
        view = replace(view, part=part, answer=numbers[part])
    else:
        theirs = run_reader(lambda: _read_map(text, notes, result.grid), text)
        start = jobs.start_of_map(load_map(theirs), result.scan) if part == "2" else result.view.checked_start
        view = replace(view, part=part, start=start, map=services().store.save(MAPS, theirs))
    return redirect_with_notes(result.url("page" if wants_fragment() else "edge_scan", view), notes)


def _read_map(text: str, notes: Notes, grid: Grid) -> str:
    lines = unwrap(text, notes, services().settings) if text.strip() else []
    return parse_map(lines, notes, grid)


def _numbers_in(text: str, chosen: str) -> dict[str, int]:
    """By part, from a bare number or from lines such as 'Part 2: 51'. Empty if the text is anything else."""
    found = [ANSWER.fullmatch(line.strip()) for line in text.strip().split("\n", 2)]
    numbers = {match["part"] or chosen: int(re.sub(r"\D", "", match["number"])) for match in found if match}
    return numbers if len(numbers) == len(found) else {}
