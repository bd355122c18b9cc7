"""The scan's steps, in order."""

from functools import partial

import numpy as np

from app.mirrors.grid import Grid, Ints
from app.mirrors.scan.banded import BandedSets
from app.mirrors.scan.components import Components, find_components
from app.mirrors.scan.core import find_core
from app.mirrors.scan.pairs import Pairs
from app.mirrors.scan.result import Scan
from app.mirrors.scan.runs import Runs, cut_into_runs
from app.mirrors.scan.whole import WholeSets

MOST_BITS_HELD_WHOLE = 1 << 26  # components times starts: 8 MB


def scan(grid: Grid) -> Scan:
    """The counts alone."""
    runs = cut_into_runs(grid)
    return Scan(grid, _count(runs, find_components(runs))[: len(grid.starts)].tolist())


def survey(grid: Grid) -> Scan:
    """The counts and the core."""
    return _survey(grid, with_starts_per_tile=False)[0]


def scan_with_starts_per_tile(grid: Grid) -> tuple[Scan, Ints]:
    """The survey too, for little more than the cost of one."""
    return _survey(grid, with_starts_per_tile=True)


def _survey(grid: Grid, with_starts_per_tile: bool) -> tuple[Scan, Ints]:
    runs = cut_into_runs(grid)
    components = find_components(runs)
    sets, pairs = _sets_and_pairs(runs, components)
    per_pair = np.zeros(len(pairs.tiles), np.int32)
    # The sets are padded to whole words.
    counts = sets.count(pairs, per_pair if with_starts_per_tile else None)[: len(grid.starts)].tolist()
    per_tile = pairs.spread(per_pair).reshape(grid.tiles.shape) if with_starts_per_tile else per_pair[:0]
    starts = sets.sizes().take(sets.of_component[: components.count])
    del sets, pairs  # the core may build its own
    core = find_core(grid, runs, components, starts, max(counts), partial(_count, runs))
    return Scan(grid, counts, core), per_tile


def _count(runs: Runs, components: Components) -> Ints:
    sets, pairs = _sets_and_pairs(runs, components)
    return sets.count(pairs, None)


def _sets_and_pairs(runs: Runs, components: Components) -> tuple[WholeSets | BandedSets, Pairs]:
    is_small = components.count * len(components.entered) <= MOST_BITS_HELD_WHOLE
    sets = WholeSets(components) if is_small else BandedSets(components)
    return sets, Pairs(runs, sets.of_component.take(components.of_run), len(sets))
