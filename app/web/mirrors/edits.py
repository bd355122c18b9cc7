"""Making and editing a grid. Each edit is stored as a new grid, whose link holds the `Trail` of edits."""

import re
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from flask import redirect, request, url_for
from werkzeug.wrappers import Response

from app.kinds import MIRRORS
from app.mirrors.grid import BACKSLASH, DASH, EMPTY, PART_ONE, PIPE, SLASH, SYMBOLS, Grid, random_grid
from app.web import query
from app.web.home import home_page
from app.web.intake import sent_fields
from app.web.links import store_text
from app.web.mirrors.view import SYMBOL_NAMED, Trail, View, blueprint, load_view
from app.web.partial import wants_fragment
from app.web.services import services

DENSITIES = {"empty": 0.0, "random": 0.1}
TURNED = {SLASH: BACKSLASH, BACKSLASH: SLASH, PIPE: DASH, DASH: PIPE}
LONGEST_STROKE = 50_000
MOST_TILES_MARKED = 1000  # A stroke changes fewer, but `was` may name any grid of the same size.


@blueprint.get("")
def front() -> str:
    return home_page(front=MIRRORS)


@blueprint.post("/new")
def new() -> Response:
    most = services().settings.max_side
    rows, columns = (query.required(name, query.number(name, 1, most)) for name in ("rows", "columns"))
    grid = random_grid(rows, columns, DENSITIES[query.choice("fill", DENSITIES, "empty")])
    return redirect(url_for("mirrors.page", id=store_text(MIRRORS.name, grid.text), tool="edit"), 303)


@blueprint.post("/<id:id>/tiles")
def set_tile(id: str) -> Response:
    view = load_view(id, with_was=False, with_map=False)
    tiles, symbol = view.grid.tiles.copy(), SYMBOLS.index(SYMBOL_NAMED[view.symbol])
    places = _read_stroke(view.grid) or [_read_place(view.grid)]
    turns = query.number("turn", 1, 1) and symbol != EMPTY
    for place in places:
        tiles[place] = TURNED.get(int(view.grid.tiles[place]), symbol) if turns else symbol
    grid = Grid.from_tiles(tiles)
    saved = store_text(MIRRORS.name, grid.text)
    trail = view.edited if saved == id else view.edited.extended(id).folded()
    edited = replace(view.with_tool("edit"), id=saved, grid=grid, symbol=view.symbol, was=id, edited=trail)
    return redirect(edited.url("page" if wants_fragment() else "edge_scan"), 303)


def _read_place(grid: Grid) -> tuple[int, int]:
    row = query.required("row", query.number("row", 1, grid.rows))
    column = query.required("column", query.number("column", 1, grid.columns))
    return row - 1, column - 1


def _read_stroke(grid: Grid) -> list[tuple[int, int]]:
    places, wanted = [], f"up to {LONGEST_STROKE:,} of this grid's, such as 1,2 1,3"
    # Past the limit, the rest stays in one piece, which is refused.
    for tile in request.values.get("tiles", "").split(maxsplit=LONGEST_STROKE - 1):
        found = re.fullmatch(r"([0-9]{1,9}),([0-9]{1,9})\s*", tile)
        if not (found and 1 <= int(found[1]) <= grid.rows and 1 <= int(found[2]) <= grid.columns):
            query.refuse("tiles", wanted, "list of tiles")
        places.append((int(found[1]) - 1, int(found[2]) - 1))
    return places


def changed_tiles(before: Grid, after: Grid) -> list[tuple[int, int, str, str]]:
    """Return the tiles to mark: each one's row and column, counted from 1, and its old and new symbols."""
    changed = before.tiles != after.tiles
    if np.count_nonzero(changed) > MOST_TILES_MARKED:
        return []
    return [
        (row + 1, column + 1, SYMBOLS[before.tiles[row, column]], SYMBOLS[after.tiles[row, column]])
        for row, column in np.argwhere(changed).tolist()
    ]


def original_and_undo(view: View) -> tuple[View | None, View | None]:
    """Return the views that "See the original" and Undo lead to. One is None if its grid has been removed."""
    if not view.edited:
        return None, None

    @cache  # After one or two edits the same grid is needed twice, and it may be large.
    def version(id: str) -> View | None:
        if not (text := services().store.load(MIRRORS.name, id)):
            return None
        other = replace(view, id=id, grid=MIRRORS.load(text), step=None, was=None, edited=Trail())
        # An edit of the text may have changed the size, and so the starts.
        if other.grid.tiles.shape != view.grid.tiles.shape:
            return replace(other, start=PART_ONE, against=None, map=None, counts=None)
        return other

    def is_same_size(id: str) -> bool:
        other = version(id)
        return other is not None and other.grid.tiles.shape == view.grid.tiles.shape

    original, undo, earlier = version(view.edited[0]), version(view.edited[-1]), view.edited.undone()
    if not undo:
        return original, original
    # In What if, the grid that Undo shows has its own last edit marked.
    is_marked = view.tool == "edit" and earlier and is_same_size(undo.id) and is_same_size(earlier[-1])
    return original, replace(undo, edited=earlier, was=earlier[-1] if is_marked else None)


class Carried(NamedTuple):
    hide: str | None
    edited: Trail | None


@blueprint.app_template_global()
def carried() -> Carried:
    """Return the values that pass through the pages that have no view: Edit, and the program page.

    They come from the link, or from a form that is shown again after a refusal. A template cannot refuse, so
    a value that is not valid is left out.
    """
    hide, edited = (request.args.get(name) or sent_fields().get(name, "") for name in Carried._fields)
    trail, route = Trail.read(edited) or Trail(), request.view_args or {}
    if request.endpoint == "home.edit" and route["kind"] == MIRRORS.name:
        trail = trail.extended(route["id"])
    return Carried("answers" if hide else None, trail or None)
