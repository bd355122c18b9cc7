"""Which starts light each run.

Runs that reach each other form a *component*. A *crowd* is the set of starts that light a component, as a
bitset. Crowds flow through the components in topological order.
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
from app.mirrors.runs import Runs

Bitsets = NDArray[np.uint64]


def pair_crowds(runs: Runs) -> tuple[Bitsets, NDArray[np.integer]]:
    """The distinct crowds, a row each, and for each tile `first * len(crowds) + second`."""
    count, component = connected_components(two_way_graph(runs.exits), connection="strong")
    crowds = [0] * count
    for entered, bit in zip(component.take(runs.entered).tolist(), _bits(len(runs.entered)), strict=True):
        crowds[entered] = held | bit if (held := crowds[entered]) else bit
    for source, target in _edges_downstream(runs, component):
        if crowd := crowds[source]:
            # Sharing one number where nothing is added saves a copy for every component.
            crowds[target] = held | crowd if (held := crowds[target]) else crowd

    numbers = {0: 0}
    numbered = np.array([crowd and numbers.setdefault(crowd, len(numbers)) for crowd in crowds], np.int32)
    width = -(-len(runs.entered) // 64) * 8
    packed = np.fromiter((crowd.to_bytes(width, "little") for crowd in numbers), f"V{width}", len(numbers))
    # Narrow numbers sort faster.
    crowd_of_run: NDArray[np.integer] = numbered.take(component)
    if len(numbers) >= 1 << 15:
        crowd_of_run = crowd_of_run.astype(np.int64)
    first, second = runs.of_tile
    pair_of_tile = (crowd_of_run * len(numbers)).take(first) + crowd_of_run.take(second)
    return packed.view(np.uint64).reshape(len(numbers), -1), pair_of_tile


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
