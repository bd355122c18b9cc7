"""A mirror grid's costly work: when each job is heavy, and what it is remembered by."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from flask import request

from app.kinds import MIRRORS
from app.mirrors import mistakes, raster
from app.mirrors.answer import is_large
from app.mirrors.beam import Beam, trace
from app.mirrors.checking import suspects
from app.mirrors.checking.maps import TheirMap
from app.mirrors.checking.positions import Counts
from app.mirrors.checking.suspects import Claim, Leads
from app.mirrors.grid import PART_ONE, Grid, Start
from app.mirrors.layers import LAYERS, Shading, shade_core, shade_starts
from app.mirrors.mistakes.mistake import Mistake
from app.mirrors.mistakes.naming import Answers
from app.mirrors.mistakes.telling import smallest_showing, telling_grid
from app.mirrors.picture import Picture
from app.mirrors.poster import Format
from app.mirrors.scan import Scan, scan, scan_with_starts_per_tile, survey
from app.store import id_of
from app.web.services import services
from app.web.work import always, never, run, run_on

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
    return _run_on_beams(grid, lambda: LAYERS[layer].shade(grid, beam))


def must_shade_all_starts() -> bool:
    """For this request. Later clicks on the same grid find the layer remembered."""
    id = (request.view_args or {}).get("id")
    return request.args.get("layer") == "starts" and ("starts", id) not in services().cache


def _shade_all_starts(id: str, grid: Grid) -> Shading:
    """The scan comes with it, and the page will want that next, so it is remembered too."""
    scanned, starts = scan_with_starts_per_tile(grid)
    run(lambda: scanned, is_heavy=never, key=("scan", id))
    return shade_starts(grid, starts)


def part1_of(id: str, grid: Grid) -> int:
    return _run_on_beams(grid, lambda: trace(grid, PART_ONE).energized, key=("part1", id))


def scan_of(id: str, grid: Grid) -> Scan:
    return run_on(MIRRORS, grid, lambda: survey(grid), key=("scan", id))


def part2_of(id: str, grid: Grid) -> int | None:
    """Of the grid before an edit. None if it is large and forgotten, since two such scans take too long."""
    if ("scan", id) in services().cache:
        return scan_of(id, grid).part2
    return None if is_large(grid) else run_on(MIRRORS, grid, lambda: scan(grid).part2, key=("part2", id))


def _is_not_tiny(grid: Grid) -> Callable[[], bool]:
    """Trying a hundred mistakes takes a while on any grid but a small one."""
    return lambda: grid.tiles.size > MOST_TILES_CHECKED_LIGHTLY


def start_of_map(id: str, theirs: TheirMap, scanned: Scan) -> Start:
    key = ("start of map", id, id_of(theirs.text))
    return run(lambda: suspects.start_of_map(theirs, scanned), is_heavy=_is_not_tiny(scanned.grid), key=key)


def leads_for_map(id: str, grid: Grid, beam: Beam, start: Start, theirs: TheirMap) -> Leads:
    key = ("leads", id, start, id_of(theirs.text))
    return run(lambda: suspects.for_map(grid, beam, start, theirs), is_heavy=_is_not_tiny(grid), key=key)


def leads_for_numbers(
    id: str, grid: Grid, claims: list[Claim], wrong: Claim, scanned: Scan | None, among: str | None
) -> Leads:
    key = ("leads", id, among, *claims)
    return run(
        lambda: suspects.for_numbers(grid, claims, wrong, scanned, among),
        is_heavy=_is_not_tiny(grid),
        key=key,
    )


def leads_for_counts(id: str, counts_id: str, theirs: Counts, scanned: Scan) -> Leads:
    key = ("leads", id, counts_id)
    return run(lambda: suspects.for_counts(theirs, scanned), is_heavy=_is_not_tiny(scanned.grid), key=key)


def test_grid_for(leads: Leads) -> Grid:
    key = ("test grid", repr(leads.matches))
    return run(lambda: telling_grid(leads.suspects), is_heavy=lambda: len(leads.matches) > 1, key=key)


def smallest_grid_for(mistake: Mistake) -> tuple[Grid, Answers]:
    return run(lambda: smallest_showing(mistake), is_heavy=always, key=("smallest", mistake.name))


def mistakes_from(grid: Grid, start: Start) -> list[mistakes.Mistaken]:
    return _run_on_beams(grid, lambda: mistakes.from_start(grid, start))


def mistakes_in_part_two(id: str, scanned: Scan) -> list[mistakes.Mistaken]:
    """Some of them need a search from every start."""
    return run(lambda: mistakes.in_part_two(scanned), is_heavy=always, key=("mistakes", id))


def animation_of(picture: Picture) -> bytes:
    return run(lambda: raster.gif(picture), is_heavy=always)


def still_of(picture: Picture, scanned: Scan, format: Format) -> bytes:
    return _run_on_beams(picture.grid, lambda: raster.png(picture, scanned, format))
