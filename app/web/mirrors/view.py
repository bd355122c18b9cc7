"""The URL of a mirror page, which says all that the page shows.

`load_view` reads the URL into a `View`, and refuses a bad one. A link is a changed view, written out again.
Nothing here starts costly work.
"""

import re
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from flask import Blueprint, request, url_for
from propcache.api import cached_property

from app.kinds import MIRRORS
from app.mirrors.answer import is_large
from app.mirrors.beam import NEVER
from app.mirrors.check.maps import TheirMap
from app.mirrors.check.positions import Counts, load_counts
from app.mirrors.grid import PART_ONE, SYMBOLS, Grid, Start
from app.mirrors.layers import LAYERS
from app.mirrors.mistakes.catalogue import BY_NAME
from app.store import ID_PATTERN, id_of
from app.web import query
from app.web.links import load, load_text, store_text
from app.web.query import with_query
from app.web.services import services

TOOLS = ("play", "sweep", "edit", "check", "compare", "export")
SYMBOL_NAMED = dict(zip(("empty", "slash", "backslash", "pipe", "dash"), SYMBOLS, strict=True))
ALL = "all"
LARGEST_ANSWER = 10**15
MAPS, COUNTS, EDITS = "map", "counts", "edits"  # kinds of text in the store
LONGEST_TRAIL, LONGEST_UNFOLDED = 32, 5
TRAIL = re.compile(rf"{ID_PATTERN}(?:-{ID_PATTERN}){{0,{LONGEST_TRAIL - 1}}}")

blueprint = Blueprint("mirrors", __name__, url_prefix="/mirrors")


class Trail(tuple[str, ...]):
    """The ids of the grids that edits have passed through, from the original to the one that Undo shows.

    A grid's id comes from its text alone, so its past has to be in the link. To keep links short, the middle
    of a long trail is stored, and its own id takes its place:

        A-B-C-D-E  and an edit to F  gives  A-x-F,  where x is the id of the text "B-C-D-E"
    """

    @classmethod
    def read(cls, text: str) -> Self | None:
        return cls(text.split("-")) if TRAIL.fullmatch(text) else None

    def __str__(self) -> str:
        return "-".join(self)

    def begins_with_other_than(self, id: str) -> bool:
        return bool(self) and self[0] != id

    def extended(self, id: str) -> "Trail":
        """Return the trail after an edit to the grid with this id. A full trail drops its oldest edit."""
        if len(self) == LONGEST_TRAIL:
            return Trail((self[0], *self[2:], id))
        return Trail((*self, id))

    def folded(self) -> "Trail":
        """Return a short form of the trail, storing its middle if it is long."""
        if len(self) <= LONGEST_UNFOLDED:
            return self
        original, *middle, last = self
        return Trail((original, store_text(EDITS, "-".join(middle)), last))

    def undone(self) -> "Trail":
        """Return the trail without its last grid. A stored middle that is left at the end is unfolded."""
        if len(self) == 3 and (middle := services().store.load(EDITS, self[1])):
            return Trail((self[0], *middle.split("-")))
        return Trail(self[:-1])


@dataclass(frozen=True)
class View:
    """A grid, and how it is shown. Each field with a default is the query's value of the same name."""

    id: str
    grid: Grid
    start: Start = PART_ONE
    layer: str = "arrival"
    tool: str | None = None
    step: int | None = None  # where playback is paused
    symbol: str = "slash"  # what a click places
    was: str | None = None  # the id of the grid before the last edit
    answer: int | None = None  # the number to check
    part: str = "1"  # what that number answers
    map: str | None = None  # the id of the map to check
    answer2: int | None = None  # part 2's number, when both are checked
    counts: str | None = None  # the id of the list of counts to check
    among: str | None = None  # on a test grid: the mistakes that it is to tell apart, or "all"
    against: Start | None = None  # a second start, to compare with
    swept: str | None = None  # "all", once the sweep has gone right round
    more: int | None = None  # 1, while the rarer controls are open
    hide: str | None = None  # "answers", for someone who wants to check theirs first
    edited: Trail = Trail()  # noqa: RUF009 (a tuple is immutable)

    @classmethod
    def from_request(cls, grid: Grid) -> Self:
        """Read the query or the form, and refuse a malformed value. The store is not consulted."""
        view = cls(
            id_of(grid.text),
            grid,
            start=_read_start(grid, "start") or PART_ONE,
            layer=query.choice("layer", LAYERS, cls.layer),
            tool=query.choice("tool", TOOLS, None),
            step=query.number("step", 0, NEVER - 1),
            symbol=query.choice("symbol", SYMBOL_NAMED, cls.symbol),
            was=query.stored_id("was"),
            answer=query.number("answer", 0, LARGEST_ANSWER),
            part=query.choice("part", ["1", "2", "start"], cls.part),
            map=query.stored_id("map"),
            answer2=query.number("answer2", 0, LARGEST_ANSWER),
            counts=query.stored_id("counts"),
            among=_read_among(),
            against=_read_start(grid, "against"),
            swept=query.choice("swept", [ALL], None),
            more=query.number("more", 1, 1),
            hide=query.choice("hide", ["answers"], None),
            edited=_read_trail(),
        )
        if view.tool == "export":
            view = replace(view, tool=None, more=1)
        if view.tool == "sweep":
            view = replace(view, step=None, against=None, map=None)
        against = None if view.against == view.start else view.against
        return replace(view, tool=view.tool or view._implied_tool(), against=against)

    def _implied_tool(self) -> str | None:
        if self.step is not None:
            return "play"
        if self.has_answers or self.map or self.counts:
            return "check"
        return "compare" if self.against else None

    @cached_property
    def before(self) -> Self | None:
        """The same view of the grid before the last edit."""
        return replace(self, id=self.was, grid=load(MIRRORS, self.was)) if self.was else None

    @cached_property
    def their_map(self) -> TheirMap | None:
        return TheirMap(load_text(MAPS, self.map)) if self.map else None

    @cached_property
    def their_counts(self) -> Counts | None:
        return load_counts(load_text(COUNTS, self.counts)) if self.counts else None

    @property
    def is_part_one(self) -> bool:
        return self.start == PART_ONE

    @property
    def is_edited(self) -> bool:
        """Whether the grid differs from the original. Edits that lead back to the original do not count."""
        return self.edited.begins_with_other_than(self.id)

    @property
    def has_answers(self) -> bool:
        return self.answer is not None or self.answer2 is not None

    @property
    def shows_layer(self) -> bool:
        return not (self.map or self.against or self.tool == "sweep")

    def with_tool(self, tool: str | None) -> "View":
        """Return the view in another tool, without the values that belong to the present one."""
        kept = View(self.id, self.grid, self.start, self.layer, tool)
        return replace(kept, more=self.more, hide=self.hide, edited=self.edited)

    def with_layer(self, layer: str) -> "View":
        """Return the view in another layer. That ends a comparison or a sweep, which has its own colours."""
        view = self.with_tool(None) if self.tool in ("compare", "sweep") else self
        return replace(view, layer=layer, map=None, against=None)

    def new_sweep(self) -> "View":
        return replace(self.with_tool("sweep"), start=PART_ONE)

    def values(self, **changes: Any) -> dict[str, Any]:
        """Return the query that asks for this view with some changes. Defaults are left out."""
        values = vars(self) | changes
        return {name: values[name] for name, default in DEFAULTS.items() if values[name] != default}

    def lasting_values(self) -> dict[str, Any]:
        """Return the part of the query that goes with the grid to other pages."""
        return View(self.id, self.grid, hide=self.hide, edited=self.edited).values()

    def url(self, endpoint: str = "page", **changes: Any) -> str:
        return with_query(url_for(f"mirrors.{endpoint}", id=self.id), **self.values(**changes))

    def href(self, **changes: Any) -> str:
        """Return the URL for a plain link. Without JavaScript, someone who has opened the scan keeps it."""
        return self.url("edge_scan" if request.endpoint == "mirrors.edge_scan" else "page", **changes)

    def edge_href(self) -> str:
        """Return a link that lacks only a start's name. In a comparison, that start is the second one."""
        if self.tool == "compare":
            return with_query("", **self.values(against=None), against="")
        return with_query("", **self.values(start=PART_ONE, step=None, against=None), start="")

    def beam_url(self) -> str:
        """Return a URL with only what colours the tiles, so that all tools share the browser's copy."""
        tool = "sweep" if self.tool == "sweep" else None
        colouring = View(self.id, self.grid, self.start, self.layer, tool, map=self.map, against=self.against)
        return colouring.url("beam")

    def program_url(self) -> str:
        return with_query(url_for("mirrors.program", grid=self.id), **self.lasting_values())

    def text_url(self) -> str:
        """Return the URL for editing the text. It holds the whole view, for Cancel to come back to."""
        return with_query(url_for("home.edit", kind="mirrors", id=self.id), **self.values())


DEFAULTS = {field.name: field.default for field in fields(View) if field.name not in ("id", "grid")}


def load_view(id: str, *, with_was: bool = True, with_map: bool = True) -> View:
    """Return the view that this request asks for, or refuse the request.

    A route that has no use for `was` or `map` can leave it out, and that text is then not looked up.
    """
    grid = load(MIRRORS, id)
    view = View.from_request(grid)
    view = replace(view, was=view.was if with_was else None, map=view.map if with_map else None)
    if view.edited and view.edited[-1] == id:
        # The text was sent back from Edit unchanged, so there is no new edit to undo.
        view = replace(view, edited=view.edited.undone())
    if view.before and view.before.grid.tiles.shape != grid.tiles.shape:
        query.refuse("was", "the id of a grid of the same size")
    if view.their_map and not view.their_map.fits(grid):
        query.refuse("map", "the id of a map of this grid's size")
    if view.their_counts and not view.their_counts.keys() <= set(grid.starts):
        query.refuse("counts", "the id of a list of this grid's starts")
    # `was` and Check's mistakes each scan a second grid, and three large scans take too long. No link on a
    # page asks for both.
    if view.was and view.tool == "check" and is_large(grid):
        return replace(view, was=None)
    return view


def _read_start(grid: Grid, field: str) -> Start | None:
    # A start has two words, so a longer text need not be split any further.
    name = "-".join(request.values.get(field, "").split(maxsplit=2)).lower()
    if not name:
        return None
    sides = f"top or bottom with a column up to {grid.columns}, or left or right with a row up to {grid.rows}"
    return grid.start_named(name) or query.refuse(field, f"{sides}, such as left-1", "start")


def _read_among() -> str | None:
    names = request.values.get("among", "").strip()
    # Past the number of mistakes, the rest stays in one piece, which is refused.
    if names not in ("", ALL) and not set(names.split(",", len(BY_NAME) - 1)) <= BY_NAME.keys():
        query.refuse("among", f"{ALL}, or the names of mistakes with commas between them")
    return names or None


def _read_trail() -> Trail:
    # A link from an older release has only `was`.
    text = request.values.get("edited", "").strip() or query.stored_id("was")
    if not text:
        return Trail()
    wanted = f"up to {LONGEST_TRAIL} ids from this server's links, with hyphens between them"
    return Trail.read(text) or query.refuse("edited", wanted, "list of edits")
