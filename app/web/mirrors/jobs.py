"""A mirror grid's costly work: when each job is heavy, and what it is remembered by."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from flask import request

from app.kinds import MIRRORS
from app.mirrors import mistakes, raster
from app.mirrors.answer import is_large
from app.mirrors.beam import Beam, trace
from app.mirrors.compare import start_behind
from app.mirrors.grid import PART_ONE, Flags, Grid, Start
from app.mirrors.layers import LAYERS, Shading, shade_starts
from app.mirrors.picture import Picture
from app.mirrors.scan import Scan, scan, scan_with_starts_per_tile
from app.web.services import services
from app.web.work import always, never, run, run_on

T = TypeVar("T")


def _run_on_beams(grid: Grid, compute: Callable[[], T], key: Hashable | None = None) -> T:
    """For work that needs no scan, so that clicks on a grid of many splitters stay light."""
    return run(compute, is_heavy=lambda: is_large(grid), key=key)


def beam_from(grid: Grid, start: Start) -> Beam:
    return _run_on_beams(grid, lambda: trace(grid, start))


def shading_of(id: str, grid: Grid, beam: Beam, layer: str) -> Shading:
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
    return run_on(MIRRORS, grid, lambda: scan(grid), key=("scan", id))


def start_of_map(theirs: Flags, scanned: Scan) -> Start:
    return _run_on_beams(scanned.grid, lambda: start_behind(theirs, scanned))


def mistakes_from(grid: Grid, start: Start) -> list[mistakes.Mistaken]:
    return _run_on_beams(grid, lambda: mistakes.from_start(grid, start))


def mistakes_in_part_two(id: str, scanned: Scan) -> list[mistakes.Mistaken]:
    """Some of them need a search from every start."""
    return run(lambda: mistakes.in_part_two(scanned), is_heavy=always, key=("mistakes", id))


def animation_of(picture: Picture) -> bytes:
    return run(lambda: raster.gif(picture), is_heavy=always)
