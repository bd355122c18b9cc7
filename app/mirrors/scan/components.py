"""Step 2 of the scan: the runs as a graph with no cycles.

Runs that reach each other form a *component*, and are lit together.
"""

from dataclasses import dataclass
from graphlib import TopologicalSorter

import numpy as np
from scipy.sparse.csgraph import connected_components

from app.mirrors.graph import two_way_graph
from app.mirrors.grid import Ints
from app.mirrors.scan.runs import Runs


@dataclass(frozen=True)
class Components:
    """Numbers fall along every edge, and the edges are in falling order of their sources."""

    count: int
    of_run: Ints
    entered: Ints  # for each start, the component that it enters
    sources: Ints
    targets: Ints


def find_components(runs: Runs) -> Components:
    count, of_run = connected_components(two_way_graph(runs.exits), connection="strong")
    sources, targets = of_run.repeat(2), of_run.take(runs.exits.reshape(-1))
    between = np.flatnonzero(sources != targets)
    sources, targets = sources.take(between), targets.take(between)
    # SciPy's labels happen to fall along every edge. It does not promise that, so check.
    if not (sources > targets).all():
        number = _downstream_first(count, sources, targets)
        of_run, sources, targets = number[of_run], number[sources], number[targets]
    # Each edge as one number: that sorts several times faster than argsort() would.
    edges = sources.astype(np.int64) << 32 | targets
    edges.sort()
    edges = edges[::-1]
    sources, targets = (edges >> 32).astype(np.int32), edges.astype(np.int32)
    return Components(count, of_run, of_run.take(runs.entered), sources, targets)


def _downstream_first(count: int, sources: Ints, targets: Ints) -> Ints:
    """A new number for each component, higher than those of all that it leads to."""
    onward: dict[int, list[int]] = {component: [] for component in range(count)}
    for source, target in zip(sources.data, targets.data, strict=True):
        onward[source].append(target)
    return np.argsort(list(TopologicalSorter(onward).static_order())).astype(np.int32)
