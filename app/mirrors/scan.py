"""The edge scan: how many tiles each start energizes, for all starts at once.

Runs that reach each other form a *component*. A *crowd* is the set of starts that light a component,
as a bitset. Crowds flow through the components in topological order, and tiles are then counted by
the pair of crowds on their two runs.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from graphlib import TopologicalSorter
from operator import methodcaller

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components

from app.mirrors.graph import two_way_graph
from app.mirrors.grid import SIDES, Grid, Ints, Start
from app.mirrors.runs import Runs, cut_into_runs

Bitsets = NDArray[np.uint64]
Longs = NDArray[np.int64]

WORDS_AT_ONCE = 1 << 15  # bounds the memory for unpacked bits


@dataclass(frozen=True)
class Scan:
    grid: Grid
    counts: list[int]  # in the order of grid.starts

    @cached_property
    def part2(self) -> int:
        return max(self.counts)

    @cached_property
    def by_start(self) -> dict[Start, int]:
        return dict(zip(self.grid.starts, self.counts, strict=True))

    @property
    def best(self) -> list[Start]:
        return [start for start, count in self.by_start.items() if count == self.part2]

    def top(self, many: int) -> list[tuple[Start, int]]:
        return sorted(self.by_start.items(), key=lambda entry: -entry[1])[:many]

    def by_side(self) -> dict[str, list[int]]:
        counts = iter(self.counts)
        return {side: [next(counts) for _ in range(self.grid.side_length(side))] for side in SIDES}


def scan(grid: Grid) -> Scan:
    runs = cut_into_runs(grid)
    crowds, pair_of_tile = _pair_crowds(runs)
    pairs, tiles = np.unique(pair_of_tile, return_counts=True)
    first, second = np.divmod(pairs, len(crowds))

    # |A or B| = |A| + |B| - |A and B|. Most pairs share no start or have one crowd inside the other,
    # and those need only change a crowd's weight.
    weights = np.bincount(first, tiles, len(crowds)) + np.bincount(second, tiles, len(crowds))
    sizes = _sizes(crowds)
    smaller = np.where(sizes[first] < sizes[second], first, second)
    counts = np.zeros(crowds.shape[1] * 64)
    for batch in _batches(len(pairs), crowds):
        shared = crowds.take(first[batch], axis=0) & crowds.take(second[batch], axis=0)
        shared_size = _sizes(shared)
        nested = shared_size == sizes[smaller[batch]]
        np.subtract.at(weights, smaller[batch][nested], tiles[batch][nested].astype(float))
        partial = (shared_size > 0) & ~nested
        counts -= _tally(shared[partial], tiles[batch][partial])
    for batch in _batches(len(crowds), crowds):
        counts += _tally(crowds[batch], weights[batch])
    return Scan(grid, counts[: len(runs.entered)].astype(int).tolist())


def starts_per_tile(grid: Grid) -> Ints:
    """How many of all the starts light each tile."""
    crowds, pair_of_tile = _pair_crowds(cut_into_runs(grid))
    pairs, which = np.unique(pair_of_tile, return_inverse=True)
    first, second = np.divmod(pairs, len(crowds))
    sizes = [_sizes(crowds[first[batch]] | crowds[second[batch]]) for batch in _batches(len(pairs), crowds)]
    return np.concatenate(sizes).astype(np.int32)[which].reshape(grid.tiles.shape)


def _pair_crowds(runs: Runs) -> tuple[Bitsets, NDArray[np.integer]]:
    """The distinct crowds, a row each, and for each tile `first * len(crowds) + second`."""
    count, component = connected_components(two_way_graph(runs.exits), connection="strong")
    crowds = [0] * count
    for bit, entered in enumerate(component.take(runs.entered).tolist()):
        crowds[entered] |= 1 << bit
    for source, target in _edges_downstream(runs, component):
        crowds[target] = crowds[target] | crowds[source] if crowds[target] else crowds[source]

    numbers: dict[int, int] = {}
    numbered = [numbers.setdefault(crowd, len(numbers)) for crowd in crowds]
    width = -(-len(runs.entered) // 64) * 8
    packed = np.fromiter(map(methodcaller("to_bytes", width, "little"), numbers), f"V{width}", len(numbers))
    # Narrow numbers sort faster.
    crowd_of_run: NDArray[np.integer] = np.array(numbered, np.int32).take(component)
    if len(numbers) >= 1 << 15:
        crowd_of_run = crowd_of_run.astype(np.int64)
    first, second = runs.of_tile
    pair_of_tile = (crowd_of_run * len(numbers)).take(first) + crowd_of_run.take(second)
    return packed.view(np.uint64).reshape(len(numbers), -1), pair_of_tile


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


def _batches(rows: int, crowds: Bitsets) -> Iterator[slice]:
    size = WORDS_AT_ONCE // crowds.shape[1] + 1
    return (slice(at, at + size) for at in range(0, rows, size))


def _sizes(crowds: Bitsets) -> Longs:
    sizes: Longs = np.einsum("ij->i", np.bitwise_count(crowds).astype(np.int32))
    return sizes


def _tally(crowds: Bitsets, weights: NDArray[np.number]) -> Ints:
    """For each start, the total weight of the crowds that it is in."""
    members = np.unpackbits(crowds.view(np.uint8), axis=1, bitorder="little")
    totals: Ints = np.einsum("i,ij->j", weights.astype(np.int32), members)
    return totals
