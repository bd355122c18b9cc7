"""A mirror grid's costly work: when each job is heavy, and what it is remembered by."""

from app.kinds import MIRRORS
from app.mirrors import mistakes, raster
from app.mirrors.beam import Beam, trace
from app.mirrors.compare import start_behind
from app.mirrors.grid import PART_ONE, Flags, Grid, Start
from app.mirrors.layers import LAYERS, Shading
from app.mirrors.picture import Picture
from app.mirrors.scan import Scan, scan
from app.web.work import always, run, run_on


def beam_from(grid: Grid, start: Start) -> Beam:
    return run_on(MIRRORS, grid, lambda: trace(grid, start))


def shading_of(grid: Grid, beam: Beam, layer: str) -> Shading:
    return run_on(MIRRORS, grid, lambda: LAYERS[layer].shade(grid, beam))


def part1_of(id: str, grid: Grid) -> int:
    return run_on(MIRRORS, grid, lambda: trace(grid, PART_ONE).energized, key=("part1", id))


def scan_of(id: str, grid: Grid) -> Scan:
    return run_on(MIRRORS, grid, lambda: scan(grid), key=("scan", id))


def start_of_map(theirs: Flags, scanned: Scan) -> Start:
    return run_on(MIRRORS, scanned.grid, lambda: start_behind(theirs, scanned))


def mistakes_from(grid: Grid, start: Start) -> list[mistakes.Mistaken]:
    return run_on(MIRRORS, grid, lambda: mistakes.from_start(grid, start))


def mistakes_in_part_two(id: str, scanned: Scan) -> list[mistakes.Mistaken]:
    """Some of them need a search from every start."""
    return run(lambda: mistakes.in_part_two(scanned), is_heavy=always, key=("mistakes", id))


def animation_of(picture: Picture) -> bytes:
    return run(lambda: raster.gif(picture), is_heavy=always)
