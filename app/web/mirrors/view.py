"""All that a mirror page shows, as read from its URL."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

from flask import request

from app.mirrors.beam import NEVER
from app.mirrors.grid import PART_ONE, SYMBOLS, Grid, Start
from app.mirrors.layers import LAYERS
from app.mirrors.mistakes.catalogue import BY_NAME
from app.web import query

TOOLS = {"play": "Play", "edit": "What if", "check": "Check", "export": "Export"}
SYMBOL_NAMED = dict(zip(("empty", "slash", "backslash", "pipe", "dash"), SYMBOLS, strict=True))
PARTS = ("1", "2", "start")
ALL = "all"
LARGEST_ANSWER = 10**15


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
        )
        has_output = view.answer is not None or view.answer2 is not None or view.map or view.counts
        implied = "play" if view.step is not None else "check" if has_output else None
        return replace(
            view, tool=view.tool or implied, against=None if view.against == view.start else view.against
        )

    @property
    def is_part_one(self) -> bool:
        return self.start == PART_ONE

    @property
    def checked_start(self) -> Start:
        """The start that a check of one beam is about."""
        return PART_ONE if self.part == "1" else self.start

    def with_tool(self, tool: str | None) -> Self:
        """What one tool shows does not carry over to another."""
        part = "start" if tool == "check" and not self.is_part_one else "1"
        return type(self)(self.start, self.layer, tool, part=part, against=self.against)

    def values(self, **changes: Any) -> dict[str, Any]:
        """The query that asks for this view with some changes, less the defaults."""
        changed = replace(self, **changes)
        return {
            each.name: value
            for each in fields(self)
            if (value := getattr(changed, each.name)) != each.default
        }


def _start(grid: Grid, field: str) -> Start | None:
    name = "-".join(request.values.get(field, "").lower().split())
    if not name:
        return None
    wanted = (
        f"top or bottom with a column up to {grid.columns}, or left or right with a row up to {grid.rows}"
    )
    return grid.start_named(name) or query.refuse(field, f"{wanted}, such as left-1", "start")


def _among() -> str | None:
    names = request.values.get("among", "").strip()
    if names not in ("", ALL) and not set(names.split(",")) <= BY_NAME.keys():
        query.refuse("among", f"{ALL}, or the names of mistakes with commas between them")
    return names or None
