"""A stored grid in one view. Templates ask it for what they show, and only that is computed."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from flask import request, url_for

from app.kinds import MIRRORS
from app.mirrors.beam import Tracer
from app.mirrors.grid import PART_ONE, Grid
from app.mirrors.layers import LAYERS
from app.mirrors.picture import Picture
from app.mirrors.ring import Ring
from app.mirrors.scan import Scan, scan
from app.web.links import load, wait_if_heavy
from app.web.mirrors.view import View
from app.web.query import with_query
from app.web.services import services


@dataclass(frozen=True)
class Result:
    id: str
    grid: Grid
    view: View

    @classmethod
    def from_request(cls, id: str) -> Self:
        grid = load(MIRRORS, id)
        view = View.from_request(grid)
        wait_if_heavy(MIRRORS, grid)
        return cls(id, grid, view)

    @property
    def ring(self) -> Ring:
        return Ring(self.grid)

    @cached_property
    def tracer(self) -> Tracer:
        return Tracer(self.grid)

    @cached_property
    def picture(self) -> Picture:
        beam = self.tracer.trace(self.view.start)
        return Picture(self.grid, self.view.start, beam, LAYERS[self.view.layer].shade(self.grid, beam))

    @cached_property
    def scan(self) -> Scan:
        return services().cache.get(("scan", self.id), lambda: scan(self.grid))

    @cached_property
    def part1(self) -> int:
        return services().cache.get(("part1", self.id), lambda: self.tracer.trace(PART_ONE).energized)

    def url(self, endpoint: str = "page", **changes: Any) -> str:
        return with_query(url_for(f"mirrors.{endpoint}", id=self.id), **self.view.values(**changes))

    def href(self, **changes: Any) -> str:
        """Where a plain link leads. Without JavaScript, someone who has opened the scan keeps it."""
        return self.url("edge_scan" if request.endpoint == "mirrors.edge_scan" else "page", **changes)

    def start_href(self) -> str:
        """A link that lacks only a start's name."""
        rest = with_query("", **self.view.values(start=PART_ONE))
        return f"{rest}&start=" if rest else "?start="

    def share_link(self) -> str:
        return request.host_url.rstrip("/") + self.url()
