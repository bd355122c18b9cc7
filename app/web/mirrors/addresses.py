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

    def beam_url(self) -> str:
        """With only what colours the tiles, so that another tool finds the same data in the cache."""
        view = self.view
        tool = "sweep" if view.tool == "sweep" else None
        return self.url("beam", View(view.start, view.layer, tool, map=view.map, against=view.against))

    def program_url(self) -> str:
        return with_query(url_for("mirrors.program", grid=self.id), **self.view.lasting)

    def text_url(self) -> str:
        """Edit's page is given the whole view, for Cancel to come back to."""
        return with_query(url_for("home.edit", kind="mirrors", id=self.id), **self.view.values())

    def start_href(self) -> str:
        """A link that lacks only a start's name."""
        return _lacking("start", self.view.values(start=PART_ONE, step=None, against=None))

    def edge_href(self) -> str:
        """The same for a start that is picked, which in a comparison is the second one."""
        if self.view.tool == "compare":
            return _lacking("against", self.view.values(against=None))
        return self.start_href()


def _lacking(name: str, values: dict[str, Any]) -> str:
    return with_query("", **values, **{name: ""})
