"""A stored grid in one view. A route asks it for what it will show, and only that is computed.

Asking may wait for the heavy lane, so templates get panels (see panels.py), and never this.
"""

from dataclasses import dataclass, replace
from typing import Any, Self

from flask import abort
from propcache.api import cached_property

from app.kinds import MIRRORS
from app.mirrors.answer import is_large
from app.mirrors.beam import Beam
from app.mirrors.check.comparison import Comparison
from app.mirrors.check.leads import tables_behind
from app.mirrors.check.maps import TheirMap
from app.mirrors.check.positions import Counts, load_counts
from app.mirrors.grid import Grid
from app.mirrors.layers import joining_tile, shade_pair
from app.mirrors.picture import Picture
from app.mirrors.ring import Ring, ring_round
from app.mirrors.scan import Scan
from app.mirrors.sweep import Sweep, shade_swept
from app.web import query
from app.web.links import UNKNOWN, load
from app.web.mirrors import jobs
from app.web.mirrors.addresses import Addresses
from app.web.mirrors.edits import before_last
from app.web.mirrors.view import View
from app.web.services import services

MAPS, COUNTS = "map", "counts"  # their kinds in the store


@dataclass(frozen=True)
class Result:
    id: str
    grid: Grid
    view: View

    @classmethod
    def from_request(cls, id: str, *, with_was: bool = True, with_map: bool = True) -> Self:
        """Refuses any bad value in the query, and starts no work. A route may ignore the ids in it."""
        grid = load(MIRRORS, id)
        view = View.from_request(grid)
        if view.edited[-1:] == (id,):
            # The text was sent back from Edit as it was, so there is nothing more to undo.
            view = replace(view, edited=before_last(view.edited))
        result = cls(
            id, grid, replace(view, was=view.was if with_was else None, map=view.map if with_map else None)
        )
        if result.view.was:
            before = result.before or abort(404, UNKNOWN)
            if before.grid.tiles.shape != grid.tiles.shape:
                query.refuse("was", "the id of a grid of the same size")
        if result.view.map:
            if result.their_map is None:
                abort(404, UNKNOWN)
            if not result.their_map.fits(grid):
                query.refuse("map", "the id of a map of this grid's size")
        if result.view.counts and not (result.their_counts or abort(404, UNKNOWN)).keys() <= set(grid.starts):
            query.refuse("counts", "the id of a list of this grid's starts")
        # `was` and Check's mistakes each scan a second grid, and three large scans take too long. No link
        # on a page asks for both.
        if result.view.was and view.tool == "check" and is_large(grid):
            return replace(result, view=replace(result.view, was=None))
        return result

    @cached_property
    def before(self) -> Self | None:
        """The grid before the last edit."""
        if self.view.was and (text := services().store.load(MIRRORS.name, self.view.was)):
            return replace(self, id=self.view.was, grid=MIRRORS.load(text))
        return None

    @cached_property
    def their_map(self) -> TheirMap | None:
        text = self.view.map and services().store.load(MAPS, self.view.map)
        return TheirMap(text) if text else None

    @cached_property
    def their_counts(self) -> Counts | None:
        text = self.view.counts and services().store.load(COUNTS, self.view.counts)
        return load_counts(text) if text else None

    @property
    def ring(self) -> Ring:
        return ring_round(self.grid.rows, self.grid.columns)

    @cached_property
    def beam(self) -> Beam:
        return jobs.beam_from(self.grid, self.view.start)

    @cached_property
    def comparison(self) -> Comparison | None:
        if not (theirs := self.their_map):
            return None
        grid, start, beam = self.grid, self.view.start, self.beam
        lit = theirs.lit(grid, where_hidden=beam.lit)
        leads = jobs.leads_for_map(self.id, grid, beam, start, theirs)
        # A mistake that was not tried might draw the map too, so then no fault can be proved.
        if leads.untried or theirs.agrees_with(beam.lit):
            return Comparison(grid, beam, lit)
        if self.view.part == "2":
            origin = jobs.origin_anywhere(self.id, theirs, self.scan)
        else:
            origin = jobs.origin_at(self.id, grid, start, theirs)
        return Comparison(grid, beam, lit, tables_behind(grid, beam, start, theirs, leads, origin))

    @cached_property
    def whole_picture(self) -> Picture:
        picture = self._picture_with_answers()
        return picture.without_answers() if self.view.hide else picture

    def _picture_with_answers(self) -> Picture:
        grid, start, beam = self.grid, self.view.start, self.beam
        if comparison := self.comparison:
            return Picture(grid, start, beam, comparison.shading(), marked=comparison.marked)
        if against := self.view.against:
            second = jobs.beam_from(grid, against)
            return Picture(
                grid, start, beam, shade_pair(start, beam, against, second), against=against, second=second
            )
        if self.view.tool == "sweep":
            sweep = Sweep.up_to(self.scan, None if self.view.swept else start)
            return Picture(grid, start, beam, shade_swept(self.scan, start, beam), sweep=sweep)
        shading = jobs.shading_of(self.id, grid, beam, self.view.layer)
        core = self.scan.core if self.view.layer == "core" else None
        return Picture(grid, start, beam, shading, marked=joining_tile(grid, beam, core) if core else None)

    @cached_property
    def picture(self) -> Picture:
        step = self.view.step
        return (
            self.whole_picture if step is None else self.whole_picture.until(min(step, self.beam.last_step))
        )

    @cached_property
    def scan(self) -> Scan:
        return jobs.scan_of(self.id, self.grid)

    @cached_property
    def part1(self) -> int:
        return jobs.part1_of(self.id, self.grid)

    @property
    def addresses(self) -> Addresses:
        return Addresses(self.id, self.view)

    def url(self, endpoint: str = "page", view: View | None = None, **changes: Any) -> str:
        return self.addresses.url(endpoint, view, **changes)

    def href(self, view: View | None = None, **changes: Any) -> str:
        return self.addresses.href(view, **changes)

    def start_href(self) -> str:
        return self.addresses.start_href()
