"""A mirror grid's costly work: when each job is heavy or slow, and the key that it is remembered by.

Any of these functions may wait for a lane, or refuse. So a route calls them, and a template never does.
"""

from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from flask import g

from app.kinds import MIRRORS
from app.mirrors.answer import is_large
from app.mirrors.beam import Beam, trace
from app.mirrors.check import leads
from app.mirrors.check.comparison import Comparison
from app.mirrors.check.leads import Leads, Origin
from app.mirrors.check.maps import TheirMap
from app.mirrors.grid import PART_ONE, Grid, Start
from app.mirrors.layers import (
    Shading,
    joining_tile,
    shade_arrival,
    shade_core,
    shade_directions,
    shade_pair,
    shade_starts,
)
from app.mirrors.picture import Picture
from app.mirrors.scan import Scan, scan, scan_with_starts_per_tile, survey
from app.mirrors.sweep import Sweep, shade_swept
from app.store import id_of
from app.web.mirrors.view import View
from app.web.services import services
from app.web.serving.work import meter, run, run_on

T = TypeVar("T")

MOST_TILES_CHECKED_LIGHTLY = 16 * 16


def run_on_beams(grid: Grid, compute: Callable[[], T], key: Hashable | None = None) -> T:
    """Run work that needs no scan. Only the grid's size counts, so clicks among many splitters stay light."""
    return run(compute, is_heavy=lambda: is_large(grid), key=key)


def run_on_mistakes(grid: Grid, compute: Callable[[], T], key: Hashable) -> T:
    """Run work that tries a hundred mistakes, which is slow on any grid but a small one."""
    return run(
        compute,
        is_heavy=lambda: MIRRORS.is_heavy(grid),
        is_slow=lambda: grid.tiles.size > MOST_TILES_CHECKED_LIGHTLY,
        key=key,
    )


def _once_per_request(key: Hashable, compute: Callable[[], T]) -> T:
    """Share a result between the parts of one reply, even if the cache has no room for it."""
    results = g.setdefault("mirror_results", {})
    if key not in results:
        results[key] = compute()
    return cast(T, results[key])


def beam_of(view: View, start: Start | None = None) -> Beam:
    """Return the beam from this start, or else from the view's own."""
    grid, start = view.grid, start or view.start
    return _once_per_request((view.id, start), lambda: run_on_beams(grid, lambda: trace(grid, start)))


def scan_of(view: View) -> Scan:
    grid, key = view.grid, ("scan", view.id)
    return _once_per_request(key, lambda: run_on(MIRRORS, grid, lambda: survey(grid), key))


def is_scan_at_hand(view: View) -> bool:
    """Return whether the scan is remembered, or so light that a page need not go without its answer."""
    return ("scan", view.id) in services().cache or not MIRRORS.is_heavy(view.grid)


def part1_of(view: View) -> int:
    if view.is_part_one:
        return beam_of(view).energized
    return run_on_beams(view.grid, lambda: trace(view.grid, PART_ONE).energized, key=("part1", view.id))


def part2_if_cheap(view: View) -> int | None:
    """Return part 2, unless that takes a new scan of a large grid. Two of those in a request are too slow."""
    if ("scan", view.id) in services().cache:
        return scan_of(view).part2
    if is_large(view.grid):
        return None
    return run_on(MIRRORS, view.grid, lambda: scan(view.grid).part2, key=("part2", view.id))


def picture_of(view: View) -> Picture:
    """Return the picture at the view's step."""
    picture = whole_picture_of(view)
    return picture if view.step is None else picture.until(min(view.step, picture.beam.last_step))


def whole_picture_of(view: View) -> Picture:
    """Return the picture once the beam has ended."""
    picture = _picture_with_answers(view)
    return picture.without_answers() if view.hide else picture


def _picture_with_answers(view: View) -> Picture:
    grid, start, beam = view.grid, view.start, beam_of(view)
    if view.their_map:
        comparison = comparison_of(view, view.their_map)
        return Picture(grid, start, beam, comparison.shading(), marked=comparison.marked)
    if view.against:
        second = beam_of(view, view.against)
        shading = shade_pair(start, beam, view.against, second)
        return Picture(grid, start, beam, shading, against=view.against, second=second)
    if view.tool == "sweep":
        sweep = Sweep.up_to(scan_of(view), None if view.swept else start)
        return Picture(grid, start, beam, shade_swept(sweep.scan, start, beam), sweep=sweep)
    if view.layer == "core":
        core = scan_of(view).core
        shading = run_on_beams(grid, lambda: shade_core(grid, beam, core))
        return Picture(grid, start, beam, shading, marked=joining_tile(grid, beam, core) if core else None)
    if view.layer == "starts":
        shading = run_on(MIRRORS, grid, lambda: _shade_all_starts(view), key=("starts", view.id))
        return Picture(grid, start, beam, shading)
    shade = shade_directions if view.layer == "directions" else shade_arrival
    return Picture(grid, start, beam, run_on_beams(grid, lambda: shade(beam)))


def _shade_all_starts(view: View) -> Shading:
    meter()
    scanned, starts = scan_with_starts_per_tile(view.grid)
    # The page will want the scan next, so remember the one that came with the layer.
    services().cache.get(("scan", view.id), lambda: scanned)
    return shade_starts(view.grid, starts)


def comparison_of(view: View, theirs: TheirMap) -> Comparison:
    """Compare the view's beam with its map. The picture and Check's verdict both show the result."""
    return _once_per_request(("comparison", view), lambda: _compare(view, theirs))


def _compare(view: View, theirs: TheirMap) -> Comparison:
    grid, start, beam = view.grid, view.start, beam_of(view)
    drawn, found = theirs.energized(grid, where_hidden=beam.is_energized), leads_for_map(view, theirs)
    # A mistake that was not tried might draw the map too, so then no fault can be proved.
    if found.untried or theirs.agrees_with(beam.is_energized):
        return Comparison(grid, beam, drawn)
    if view.part == "2":
        origin = origin_anywhere(view, theirs)
    else:
        key = ("origin", view.id, start, id_of(theirs.text))
        origin = run_on_mistakes(grid, lambda: leads.origin_at(grid, start, theirs), key)
    return Comparison(grid, beam, drawn, leads.tables_behind(grid, beam, start, theirs, found, origin))


def leads_for_map(view: View, theirs: TheirMap) -> Leads:
    beam, key = beam_of(view), ("leads", view.id, view.start, id_of(theirs.text))
    return run_on_mistakes(view.grid, lambda: leads.for_map(view.grid, beam, view.start, theirs), key)


def origin_anywhere(view: View, theirs: TheirMap) -> Origin:
    scanned, key = scan_of(view), ("origin", view.id, id_of(theirs.text))
    return run_on_mistakes(view.grid, lambda: leads.origin_anywhere(theirs, scanned), key)
