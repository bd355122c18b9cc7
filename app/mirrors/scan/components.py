"""Step 2 of the scan: which starts light each run.

Runs that reach each other form a *component*. Its *start set* is the starts that light it, with a bit for
each. Components make a graph with no cycles, so one pass downstream completes every set.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from graphlib import TopologicalSorter

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components

from app.mirrors.graph import two_way_graph
from app.mirrors.grid import SHAPES_REMEMBERED, Ints
from app.mirrors.scan.runs import Runs

Bitsets = NDArray[np.uint64]


def start_sets_of_tiles(runs: Runs) -> tuple[Bitsets, NDArray[np.integer]]:
    """The distinct start sets, a row each, and each tile's pair of them as `first * len(sets) + second`."""
    count, component = connected_components(two_way_graph(runs.exits), connection="strong")
    sets, row_of_component = _distinct(_flow(runs, count, component), len(runs.entered))
    row_of_run: NDArray[np.integer] = row_of_component.take(component)
    # Narrow numbers sort faster, so they are widened only when a pair would not fit.
    if len(sets) >= 1 << 15:
        row_of_run = row_of_run.astype(np.int64)
    first, second = runs.of_tile
    return sets, (row_of_run * len(sets)).take(first) + row_of_run.take(second)


def _flow(runs: Runs, count: int, component: Ints) -> list[int]:
    """Each component's start set. Python's integers serve as bitsets of any length."""
    sets = [0] * count
    for entered, bit in zip(component.take(runs.entered).tolist(), _bits(len(runs.entered)), strict=True):
        sets[entered] = held | bit if (held := sets[entered]) else bit
    for source, target in _edges_downstream(runs, component):
        if flowing := sets[source]:
            # Sharing one number where nothing is added saves a copy for every component.
            sets[target] = held | flowing if (held := sets[target]) else flowing
    return sets


def _distinct(sets: list[int], starts: int) -> tuple[Bitsets, Ints]:
    """The distinct sets as rows of 64-bit words, and the row of each set. Row 0 is the empty set."""
    rows = {0: 0}
    row_of_set = np.array([each and rows.setdefault(each, len(rows)) for each in sets], np.int32)
    width = -(-starts // 64) * 8  # in bytes, rounded up to whole words
    packed = np.fromiter((each.to_bytes(width, "little") for each in rows), f"V{width}", len(rows))
    return packed.view(np.uint64).reshape(len(rows), -1), row_of_set


@lru_cache(maxsize=SHAPES_REMEMBERED)
def _bits(starts: int) -> list[int]:
    return [1 << start for start in range(starts)]


def _edges_downstream(runs: Runs, component: Ints) -> Iterable[tuple[int, int]]:
    """The edges between components, each after all those that lead into its source."""
    sources, targets = component.repeat(2), component.take(runs.exits.reshape(-1))
    between = np.flatnonzero(sources != targets)
    between = between[sources[between].argsort()[::-1]]
    sources, targets = sources[between], targets[between]
    edges = zip(sources.data, targets.data, strict=True)  # lists of millions would double the memory
    # SciPy's labels happen to fall along every edge. It does not promise that, so check.
    if (sources > targets).all():
        return edges
    onward = defaultdict(list)
    for source, target in edges:
        onward[source].append(target)
    upstream = list(TopologicalSorter(onward).static_order())
    return ((source, target) for source in reversed(upstream) for target in onward[source])
