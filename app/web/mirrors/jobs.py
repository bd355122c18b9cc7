"""A mirror grid's costly work: when each job is heavy or slow, and what it is remembered by."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from app.kinds import MIRRORS
from app.mirrors import raster
from app.mirrors.answer import is_large
from app.mirrors.beam import Beam, trace
from app.mirrors.check import leads
from app.mirrors.check.leads import Claim, Leads, Origin
from app.mirrors.check.maps import TheirMap
from app.mirrors.check.positions import Counts
from app.mirrors.grid import PART_ONE, Grid, Start
from app.mirrors.layers import Shading, by_arrival, by_directions, shade_core, shade_starts
from app.mirrors.mistakes import Mistake
from app.mirrors.mistakes.oracle import Answers
from app.mirrors.mistakes.witness_grids import smallest_showing, telling_grid
from app.mirrors.picture import Picture
from app.mirrors.poster import Format
from app.mirrors.scan import Scan, scan, scan_with_starts_per_tile, survey
from app.mirrors.scan.start_sets import packed_lighting
from app.store import id_of
from app.web.services import services
from app.web.serving.work import always, meter, run, run_on

T = TypeVar("T")

MOST_TILES_CHECKED_LIGHTLY = 16 * 16


def _run_on_beams(grid: Grid, compute: Callable[[], T], key: Hashable | None = None) -> T:
    """For work that needs no scan, so that clicks on a grid of many splitters stay light."""
    return run(compute, is_heavy=lambda: is_large(grid), key=key)


def beam_from(grid: Grid, start: Start) -> Beam:
    return _run_on_beams(grid, lambda: trace(grid, start))


def shading_of(id: str, grid: Grid, beam: Beam, layer: str) -> Shading:
    if layer == "core":
        core = scan_of(id, grid).core
        return _run_on_beams(grid, lambda: shade_core(grid, beam, core))
    if layer == "starts":
        return run_on(MIRRORS, grid, lambda: _shade_all_starts(id, grid), key=("starts", id))
    shade = by_directions if layer == "directions" else by_arrival
    return _run_on_beams(grid, lambda: shade(grid, beam))


def _shade_all_starts(id: str, grid: Grid) -> Shading:
    """The scan comes with it, and the page will want that next, so it is remembered too."""
    meter()
    scanned, starts = scan_with_starts_per_tile(grid)
    services().cache.get(("scan", id), lambda: scanned)
    return shade_starts(grid, starts)


def part1_of(id: str, grid: Grid) -> int:
    return _run_on_beams(grid, lambda: trace(grid, PART_ONE).energized, key=("part1", id))


def scan_of(id: str, grid: Grid) -> Scan:
    return run_on(MIRRORS, grid, lambda: survey(grid), key=("scan", id))


def lighting_of(id: str, grid: Grid) -> bytes:
    scanned = scan_of(id, grid)
    return run_on(MIRRORS, grid, lambda: packed_lighting(scanned))


def part2_of(id: str, grid: Grid) -> int | None:
    """Of the grid before an edit. None if it is large and forgotten, since two such scans take too long."""
    if ("scan", id) in services().cache:
        return scan_of(id, grid).part2
    return None if is_large(grid) else run_on(MIRRORS, grid, lambda: scan(grid).part2, key=("part2", id))


def _run_on_mistakes(grid: Grid, compute: Callable[[], T], key: Hashable | None = None) -> T:
    """Trying a hundred mistakes takes a while on any grid but a small one."""
    return run(
        compute,
        is_heavy=lambda: MIRRORS.is_heavy(grid),
        is_slow=lambda: grid.tiles.size > MOST_TILES_CHECKED_LIGHTLY,
        key=key,
    )


def origin_anywhere(id: str, theirs: TheirMap, scanned: Scan) -> Origin:
    key = ("origin", id, id_of(theirs.text))
    return _run_on_mistakes(scanned.grid, lambda: leads.origin_anywhere(theirs, scanned), key)


def origin_at(id: str, grid: Grid, start: Start, theirs: TheirMap) -> Origin:
    key = ("origin", id, start, id_of(theirs.text))
    return _run_on_mistakes(grid, lambda: leads.origin_at(grid, start, theirs), key)


def start_of_map(id: str, theirs: TheirMap, scanned: Scan) -> Start:
    return origin_anywhere(id, theirs, scanned).start


def leads_for_map(id: str, grid: Grid, beam: Beam, start: Start, theirs: TheirMap) -> Leads:
    key = ("leads", id, start, id_of(theirs.text))
    return _run_on_mistakes(grid, lambda: leads.for_map(grid, beam, start, theirs), key)


def leads_for_numbers(
    id: str, grid: Grid, claims: list[Claim], wrong: Claim, scanned: Scan | None, among: str | None
) -> Leads:
    key = ("leads", id, among, *claims)
    return _run_on_mistakes(grid, lambda: leads.for_numbers(grid, claims, wrong, scanned, among), key)


def leads_for_counts(id: str, counts_id: str, theirs: Counts, scanned: Scan) -> Leads:
    key = ("leads", id, counts_id)
    return _run_on_mistakes(scanned.grid, lambda: leads.for_counts(theirs, scanned), key)


def test_grid_for(found: Leads) -> Grid:
    key = ("test grid", repr(found.matches))
    return run(lambda: telling_grid(found.candidates), is_slow=lambda: len(found.matches) > 1, key=key)


def smallest_grid_for(mistake: Mistake) -> tuple[Grid, Answers]:
    return run(lambda: smallest_showing(mistake), is_slow=always, key=("smallest", mistake.name))


def animation_of(picture: Picture, key: Hashable) -> bytes:
    return run(
        lambda: raster.gif(picture),
        is_heavy=lambda: is_large(picture.grid),
        is_slow=always,
        is_export=True,
        key=("gif", key),
    )


def still_of(picture: Picture, scanned: Scan, format: Format) -> bytes:
    return _run_on_beams(picture.grid, lambda: raster.png(picture, scanned, format))
