"""The addresses that a mirror page links to: itself, with some of its view changed."""

from dataclasses import dataclass
from typing import Any

from flask import request, url_for

from app.mirrors.grid import PART_ONE
from app.web.mirrors.view import View
from app.web.query import with_query


@dataclass(frozen=True)
class Addresses:
    id: str
    view: View

    def url(self, endpoint: str = "page", view: View | None = None, **changes: Any) -> str:
        return with_query(url_for(f"mirrors.{endpoint}", id=self.id), **(view or self.view).values(**changes))

    def href(self, view: View | None = None, **changes: Any) -> str:
        """Where a plain link leads. Without JavaScript, someone who has opened the scan keeps it."""
        return self.url("edge_scan" if request.endpoint == "mirrors.edge_scan" else "page", view, **changes)

    def start_href(self) -> str:
        """A link that lacks only a start's name."""
        return _lacking("start", self.view.values(start=PART_ONE, step=None, against=None))

    def edge_href(self) -> str:
        """The same for an edge tile, which in a comparison picks the second start."""
        if self.view.tool == "compare":
            return _lacking("against", self.view.values(against=None))
        return self.start_href()


def _lacking(name: str, values: dict[str, Any]) -> str:
    return with_query("", **values, **{name: ""})
