"""What a grid's answers would be with each mistake in the catalogue."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from app.mirrors.beam import RIM, Tracer
from app.mirrors.grid import Flags, Grid, Ints, Start
from app.mirrors.mistakes.catalogue import VARIATIONS, Variation, omissions
from app.mirrors.scan import Scan, scan

MOST_SEARCHED = 150 * 150 * 600  # tiles times starts, for mistakes that need a search from every start


class Mistaken(NamedTuple):
    said: str
    gives: int | None  # None when the grid is too large to try it


def from_start(grid: Grid, start: Start) -> list[Mistaken]:
    counter = _Counter(grid)
    return [Mistaken(variation.said, counter.count(variation, start)) for variation in VARIATIONS]


def in_part_two(scanned: Scan) -> list[Mistaken]:
    grid = scanned.grid
    searched = [variation for variation in VARIATIONS if variation.needs_searches]
    best: dict[Variation, int] = {}
    if grid.rows * grid.columns * len(grid.starts) <= MOST_SEARCHED:
        counter = _Counter(grid)
        for start in grid.starts:
            best = {each: max(best.get(each, 0), counter.count(each, start)) for each in searched}
    for variation in set(VARIATIONS) - set(searched):
        best[variation] = (
            scan(_swapped(grid)) if variation.swaps_mirrors else scanned
        ).part2 + variation.counts_start
    return [Mistaken(variation.said, best.get(variation)) for variation in VARIATIONS] + [
        Mistaken(
            said,
            max((count for start, count in scanned.by_start.items() if start not in left_out), default=0),
        )
        for said, left_out in omissions(scanned)
    ]


def _swapped(grid: Grid) -> Grid:
    return Grid(grid.text.translate(str.maketrans("/\\", "\\/")))


class _Counter:
    """Counts as a variation would. Variations that follow the same beam share one search."""

    def __init__(self, grid: Grid) -> None:
        self.tracer: Callable[[bool], Tracer] = cache(lambda swap: Tracer(_swapped(grid) if swap else grid))
        self.reach = lru_cache(maxsize=2)(_reach)  # not a method: a cycle would keep the graphs alive

    def count(self, variation: Variation, start: Start) -> int:
        tracer = self.tracer(variation.swaps_mirrors)
        states, visited = self.reach(tracer, start, variation.skips_first_tile)
        inside = tracer.tiles.reshape(-1) != RIM
        if variation.counts_headings:
            return int(np.count_nonzero(inside[states >> 2]))
        counted = visited.copy() if variation.counts_exits else visited & inside
        counted[tracer.state(start, ahead=-1) >> 2] |= variation.counts_start
        return int(np.count_nonzero(counted))


def _reach(tracer: Tracer, start: Start, skips_first_tile: bool) -> tuple[Ints, Flags]:
    states = tracer.reach(tracer.state(start, ahead=skips_first_tile))
    visited = np.zeros(tracer.tiles.size, bool)
    visited[states >> 2] = visited[tracer.state(start) >> 2] = True
    return states, visited
