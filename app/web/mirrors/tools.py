"""The forms that change a grid, or make one."""

from dataclasses import replace

from flask import redirect, url_for
from werkzeug.wrappers import Response

from app.kinds import MIRRORS
from app.mirrors.grid import Grid, random_grid
from app.web import query
from app.web.htmx import wants_fragment
from app.web.mirrors.pages import blueprint
from app.web.mirrors.result import Result
from app.web.mirrors.view import SYMBOL_NAMED
from app.web.services import services

DENSITIES = {"empty": 0.0, "random": 0.1}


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
