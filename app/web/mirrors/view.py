"""All that a mirror page shows, as read from its URL."""

import re
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from flask import request

from app.mirrors.beam import NEVER
from app.mirrors.grid import PART_ONE, SYMBOLS, Grid, Start
from app.mirrors.layers import LAYERS
from app.mirrors.mistakes.catalogue import BY_NAME
from app.store import ID_PATTERN
from app.web import query

TOOLS = {
    "play": "Watch",
    "sweep": "Watch part 2",
    "edit": "What if",
    "check": "Check",
    "compare": "Compare",
    "export": "Export",
}
SYMBOL_NAMED = dict(zip(("empty", "slash", "backslash", "pipe", "dash"), SYMBOLS, strict=True))
PARTS = ("1", "2", "start")
ALL = "all"
LARGEST_ANSWER = 10**15
LONGEST_TRAIL = 32
TRAIL = re.compile(rf"{ID_PATTERN}(?:-{ID_PATTERN}){{0,{LONGEST_TRAIL - 1}}}")


class Trail(tuple[str, ...]):
    """The ids of the grids that edits have passed through, as edits.py describes."""

    @classmethod
    def read(cls, text: str) -> Self | None:
        return cls(text.split("-")) if TRAIL.fullmatch(text) else None

    def begins_with_other_than(self, id: str) -> bool:
        """Whether the grid with this id differs from the original that the edits began with."""
        return bool(self) and self[0] != id

    def __str__(self) -> str:
        return "-".join(self)


@dataclass(frozen=True)
class View:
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
        view = cls(
            start=_start(grid, "start") or PART_ONE,
            layer=query.choice("layer", LAYERS, cls.layer),
            tool=query.choice("tool", TOOLS, None),
            step=query.number("step", 0, NEVER - 1),
            symbol=query.choice("symbol", SYMBOL_NAMED, cls.symbol),
            was=query.stored_id("was"),
            answer=query.number("answer", 0, LARGEST_ANSWER),
            part=query.choice("part", PARTS, cls.part),
            map=query.stored_id("map"),
            answer2=query.number("answer2", 0, LARGEST_ANSWER),
            counts=query.stored_id("counts"),
            among=_among(),
            against=_start(grid, "against"),
            swept=query.choice("swept", [ALL], None),
            more=query.number("more", 1, 1),
            hide=query.choice("hide", ["answers"], None),
            edited=_trail(),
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
        if self.answer is not None or self.answer2 is not None or self.map or self.counts:
            return "check"
        return "compare" if self.against else None

    @property
    def is_part_one(self) -> bool:
        return self.start == PART_ONE

    @property
    def checked_start(self) -> Start:
        """The start that a check of one beam is about."""
        return PART_ONE if self.part == "1" else self.start

    def with_tool(self, tool: str | None) -> Self:
        """What one tool shows does not carry over to another."""
        return type(self)(self.start, self.layer, tool, more=self.more, hide=self.hide, edited=self.edited)

    @property
    def lasting(self) -> dict[str, Any]:
        """The part of the query that goes wherever the grid does."""
        return View(hide=self.hide, edited=self.edited).values()

    def from_the_top(self) -> Self:
        """The sweep, at its first start."""
        return replace(self.with_tool("sweep"), start=PART_ONE)

    def with_layer(self, layer: str) -> Self:
        """A comparison and the sweep have colours of their own, so a layer ends them."""
        view = self.with_tool(None) if self.tool in ("compare", "sweep") else self
        return replace(view, layer=layer, map=None, against=None)

    @property
    def shows_layer(self) -> bool:
        return not (self.map or self.against or self.tool == "sweep")

    @property
    def in_file_name(self) -> str:
        """All that sets its picture apart from another of the same grid."""
        parts = [
            "sweep" if self.tool == "sweep" else None,
            str(self.start),
            "your-map" if self.map else self.against and f"against-{self.against}",
            self.layer if self.shows_layer and self.layer != View.layer else None,
            None if self.step is None else f"step-{self.step}",
            self.hide and "no-answers",
        ]
        return "-".join(part for part in parts if part)

    def values(self, **changes: Any) -> dict[str, Any]:
        """The query that asks for this view with some changes, less the defaults."""
        changed = replace(self, **changes)
        return {
            each.name: value
            for each in fields(self)
            if (value := getattr(changed, each.name)) != each.default
        }


def _start(grid: Grid, field: str) -> Start | None:
    # A start has two words, so there is no need to find any more.
    name = "-".join(request.values.get(field, "").split(maxsplit=2)).lower()
    if not name:
        return None
    wanted = (
        f"top or bottom with a column up to {grid.columns}, or left or right with a row up to {grid.rows}"
    )
    return grid.start_named(name) or query.refuse(field, f"{wanted}, such as left-1", "start")


def _among() -> str | None:
    names = request.values.get("among", "").strip()
    # Past the number of mistakes, the rest stays in one piece, which is refused.
    if names not in ("", ALL) and not set(names.split(",", len(BY_NAME) - 1)) <= BY_NAME.keys():
        query.refuse("among", f"{ALL}, or the names of mistakes with commas between them")
    return names or None


def _trail() -> Trail:
    """A link from before trails were kept names only the grid before the last edit."""
    if not (text := request.values.get("edited", "").strip() or query.stored_id("was")):
        return Trail()
    wanted = f"up to {LONGEST_TRAIL} ids from this server's links, with hyphens between them"
    return Trail.read(text) or query.refuse("edited", wanted, "list of edits")
