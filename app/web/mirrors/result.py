"""A stored grid in one view. Templates ask it for what they show, and only that is computed."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from flask import abort, request, url_for

from app.kinds import MIRRORS
from app.mirrors import mistakes
from app.mirrors.beam import Beam, trace
from app.mirrors.compare import Comparison, load_map
from app.mirrors.grid import PART_ONE, Grid
from app.mirrors.layers import LAYERS
from app.mirrors.picture import Picture
from app.mirrors.ring import Ring, ring_round
from app.mirrors.scan import Scan, scan
from app.web.links import load, load_text, wait_if_heavy
from app.web.mirrors.view import View
from app.web.query import with_query
from app.web.services import services

MAPS = "map"  # their kind in the store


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
        return ring_round(self.grid.rows, self.grid.columns)

    @cached_property
    def beam(self) -> Beam:
        return trace(self.grid, self.view.start)

    @cached_property
    def whole_picture(self) -> Picture:
        if comparison := self.comparison:
            return Picture(
                self.grid, self.view.start, self.beam, comparison.shading(), marked=comparison.marked
            )
        return Picture(
            self.grid, self.view.start, self.beam, LAYERS[self.view.layer].shade(self.grid, self.beam)
        )

    @cached_property
    def picture(self) -> Picture:
        step = self.view.step
        return (
            self.whole_picture if step is None else self.whole_picture.until(min(step, self.beam.last_step))
        )

    @cached_property
    def scan(self) -> Scan:
        return services().cache.get(("scan", self.id), lambda: scan(self.grid))

    @cached_property
    def part1(self) -> int:
        return services().cache.get(("part1", self.id), lambda: trace(self.grid, PART_ONE).energized)

    @cached_property
    def before(self) -> Self | None:
        """The grid before the last edit."""
        if not self.view.was:
            return None
        grid = load(MIRRORS, self.view.was)
        if grid.tiles.shape != self.grid.tiles.shape:
            abort(400, f"'{self.view.was}' is not a valid was. Use the id of a grid of the same size.")
        return replace(self, id=self.view.was, grid=grid)

    @cached_property
    def comparison(self) -> Comparison | None:
        if not self.view.map:
            return None
        theirs = load_map(load_text(MAPS, self.view.map))
        if theirs.shape != self.grid.tiles.shape:
            abort(400, f"'{self.view.map}' is not a valid map. Use the id of a map of this grid's size.")
        return Comparison(self.grid, self.beam, theirs)

    @property
    def right_answer(self) -> int:
        if self.view.part == "2":
            return self.scan.part2
        return self.part1 if self.view.part == "1" else self.beam.energized

    def mistakes(self) -> list[mistakes.Mistaken]:
        if self.view.part != "2":
            return mistakes.from_start(self.grid, self.view.checked_start)

        def search_from_every_start() -> list[mistakes.Mistaken]:
            services().lane.enter()
            return mistakes.in_part_two(self.scan)

        return services().cache.get(("mistakes", self.id), search_from_every_start)

    def url(self, endpoint: str = "page", view: View | None = None, **changes: Any) -> str:
        return with_query(url_for(f"mirrors.{endpoint}", id=self.id), **(view or self.view).values(**changes))

    def href(self, view: View | None = None, **changes: Any) -> str:
        """Where a plain link leads. Without JavaScript, someone who has opened the scan keeps it."""
        return self.url("edge_scan" if request.endpoint == "mirrors.edge_scan" else "page", view, **changes)

    def start_href(self) -> str:
        """A link that lacks only a start's name."""
        rest = with_query("", **self.view.values(start=PART_ONE, step=None))
        return f"{rest}&start=" if rest else "?start="
