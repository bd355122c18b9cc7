"""The scan's steps, in order."""

import numpy as np

from app.mirrors.grid import Grid, Ints
from app.mirrors.scan.banded import BandedSets
from app.mirrors.scan.components import find_components
from app.mirrors.scan.pairs import Pairs
from app.mirrors.scan.result import Scan
from app.mirrors.scan.runs import cut_into_runs
from app.mirrors.scan.whole import WholeSets

MOST_BITS_HELD_WHOLE = 1 << 26  # components times starts: 8 MB


def scan(grid: Grid) -> Scan:
    sets, pairs = _sets_and_pairs(grid)
    return _as_scan(grid, sets.count(pairs, None))


def scan_with_starts_per_tile(grid: Grid) -> tuple[Scan, Ints]:
    """Both, for little more than the cost of one."""
    sets, pairs = _sets_and_pairs(grid)
    starts_per_pair = np.zeros(len(pairs.tiles), np.int32)
    counts = sets.count(pairs, starts_per_pair)
    return _as_scan(grid, counts), pairs.spread(starts_per_pair).reshape(grid.tiles.shape)


def starts_per_tile(grid: Grid) -> Ints:
    """How many of all the starts light each tile."""
    return scan_with_starts_per_tile(grid)[1]


def _sets_and_pairs(grid: Grid) -> tuple[WholeSets | BandedSets, Pairs]:
    runs = cut_into_runs(grid)
    components = find_components(runs)
    is_small = components.count * len(components.entered) <= MOST_BITS_HELD_WHOLE
    sets = WholeSets(components) if is_small else BandedSets(components)
    return sets, Pairs(runs, sets.of_component.take(components.of_run), len(sets))


def _as_scan(grid: Grid, counts: Ints) -> Scan:
    # The sets are padded to whole words.
    return Scan(grid, counts[: len(grid.starts)].tolist())
