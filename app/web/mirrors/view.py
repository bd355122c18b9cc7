"""All that a mirror page shows, as read from its URL."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

from flask import request

from app.mirrors.grid import PART_ONE, Grid, Start
from app.mirrors.layers import LAYERS
from app.web import query


@dataclass(frozen=True)
class View:
    start: Start = PART_ONE
    layer: str = "arrival"

    @classmethod
    def from_request(cls, grid: Grid) -> Self:
        return cls(start=_start(grid), layer=query.choice("layer", LAYERS, cls.layer))

    def values(self, **changes: Any) -> dict[str, Any]:
        """The query that asks for this view with some changes, less the defaults."""
        changed = replace(self, **changes)
        return {
            each.name: value
            for each in fields(self)
            if (value := getattr(changed, each.name)) != each.default
        }


def _start(grid: Grid) -> Start:
    name = "-".join(request.values.get("start", "").lower().split())
    if not name:
        return PART_ONE
    wanted = (
        f"top or bottom with a column up to {grid.columns}, or left or right with a row up to {grid.rows}"
    )
    return grid.start_named(name) or query.refuse("start", f"{wanted}, such as left-1")
