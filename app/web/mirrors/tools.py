"""The forms that change a grid, or make one."""

import re
from dataclasses import replace

from flask import redirect, request, url_for
from werkzeug.wrappers import Response

from app.kinds import MIRRORS
from app.mirrors.grid import BACKSLASH, DASH, EMPTY, PIPE, SLASH, SYMBOLS, Grid, random_grid
from app.web import query
from app.web.links import store_text
from app.web.mirrors.edits import extended, folded
from app.web.mirrors.pages import blueprint
from app.web.mirrors.result import Result
from app.web.mirrors.view import SYMBOL_NAMED
from app.web.partial import wants_fragment
from app.web.services import services

DENSITIES = {"empty": 0.0, "random": 0.1}
TURNED = {SLASH: BACKSLASH, BACKSLASH: SLASH, PIPE: DASH, DASH: PIPE}
LONGEST_STROKE = 50_000


def _acted_on(id: str) -> Result:
    """A form starts afresh, whatever the page that it was on compared its grid with."""
    return Result.from_request(id, with_was=False, with_map=False)


def _save(grid: Grid) -> str:
    return store_text(MIRRORS.name, grid.text)


@blueprint.post("/new")
def new() -> Response:
    most = services().settings.max_side
    rows, columns = (query.required(name, query.number(name, 1, most)) for name in ("rows", "columns"))
    grid = random_grid(rows, columns, DENSITIES[query.choice("fill", DENSITIES, "empty")])
    return redirect(url_for("mirrors.page", id=_save(grid), tool="edit"), 303)


def _place(grid: Grid) -> tuple[int, int]:
    row = query.required("row", query.number("row", 1, grid.rows))
    return row - 1, query.required("column", query.number("column", 1, grid.columns)) - 1


def _stroke(grid: Grid) -> list[tuple[int, int]]:
    places = []
    # Past the limit, the rest stays in one piece, which is refused.
    for tile in request.values.get("tiles", "").split(maxsplit=LONGEST_STROKE - 1):
        found = re.fullmatch(r"([0-9]{1,9}),([0-9]{1,9})\s*", tile)
        if not (found and 1 <= int(found[1]) <= grid.rows and 1 <= int(found[2]) <= grid.columns):
            query.refuse(
                "tiles", f"up to {LONGEST_STROKE:,} of this grid's, such as 1,2 1,3", "list of tiles"
            )
        places.append((int(found[1]) - 1, int(found[2]) - 1))
    return places


@blueprint.post("/<id:id>/tiles")
def set_tile(id: str) -> Response:
    result = _acted_on(id)
    tiles, symbol = result.grid.tiles.copy(), SYMBOLS.index(SYMBOL_NAMED[result.view.symbol])
    places = _stroke(result.grid) or [_place(result.grid)]
    turns = query.number("turn", 1, 1) and symbol != EMPTY
    for place in places:
        tiles[place] = TURNED.get(int(result.grid.tiles[place]), symbol) if turns else symbol
    grid, view = Grid.from_tiles(tiles), result.view
    saved = _save(grid)
    trail = view.edited if saved == id else folded(extended(view.edited, id))
    edited = Result(saved, grid, replace(view.with_tool("edit"), symbol=view.symbol, was=id, edited=trail))
    return redirect(edited.url("page" if wants_fragment() else "edge_scan"), 303)
