"""The edge scan: how many tiles each start energizes, for all starts at once.

Runs that reach each other form a *component*. A *crowd* is the set of starts that light a component,
as a bitset. Crowds flow through the components in topological order, and tiles are then counted by
the pair of crowds on their two runs.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from graphlib import TopologicalSorter

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components

from app.mirrors.graph import two_way_graph
from app.mirrors.grid import SHAPES_REMEMBERED, SIDES, Grid, Ints, Start
from app.mirrors.runs import Runs, cut_into_runs

Bitsets = NDArray[np.uint64]
Indexes = NDArray[np.intp]

WORDS_AT_ONCE = 8192  # bounds the memory that unpacked bits take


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
    pairs, tiles = _count_alike(pair_of_tile)
    first, second = _unpair(pairs, crowds)
    shared = _shared_starts(crowds, first, second)

    # A tile counts for both of its crowds, less the starts that they share. Most pairs share none,
    # or have one crowd inside the other, and then only the outer crowd counts.
    sizes = _sizes(crowds)
    first_counts = shared != sizes.take(first)
    second_counts = (shared != sizes.take(second)) | ~first_counts
    weights = np.bincount(first, tiles * first_counts, len(crowds))
    weights += np.bincount(second, tiles * second_counts, len(crowds))
    counts = sum(_tally(crowds[batch], weights[batch]) for batch in _batches(len(crowds), crowds))

    twice = np.flatnonzero(first_counts & second_counts & (shared > 0))
    for batch in _batches(len(twice), crowds):
        some = twice[batch]
        counts -= _tally(_both(crowds, first[some], second[some]), tiles[some])
    return Scan(grid, np.asarray(counts)[: len(runs.entered)].tolist())


def starts_per_tile(grid: Grid) -> Ints:
    """How many of all the starts light each tile."""
    crowds, pair_of_tile = _pair_crowds(cut_into_runs(grid))
    pairs, which = np.unique(pair_of_tile, return_inverse=True)
    first, second = _unpair(pairs, crowds)
    sizes = _sizes(crowds)
    lighting: Ints = sizes[first] + sizes[second] - _shared_starts(crowds, first, second)
    return lighting[which].reshape(grid.tiles.shape)


def _pair_crowds(runs: Runs) -> tuple[Bitsets, NDArray[np.integer]]:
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


def _batches(rows: int, crowds: Bitsets) -> Iterator[slice]:
    size = WORDS_AT_ONCE // crowds.shape[1] + 1
    return (slice(at, at + size) for at in range(0, rows, size))


def _count_alike(values: NDArray[np.integer]) -> tuple[NDArray[np.integer], Indexes]:
    """As np.unique does, less its copies, which take as long as the sort."""
    values.sort()
    lasts = np.append(np.flatnonzero(values[1:] != values[:-1]), len(values) - 1)
    counts = lasts + 1
    counts[1:] = lasts[1:] - lasts[:-1]
    return values.take(lasts), counts


def _unpair(pairs: NDArray[np.integer], crowds: Bitsets) -> tuple[Indexes, Indexes]:
    first = pairs // len(crowds)
    return first.astype(np.intp), (pairs - first * len(crowds)).astype(np.intp)


def _shared_starts(crowds: Bitsets, first: Indexes, second: Indexes) -> Ints:
    """How many starts are in both crowds of each pair."""
    shared = np.empty(len(first), np.int32)
    for batch in _batches(len(first), crowds):
        shared[batch] = _sizes(_both(crowds, first[batch], second[batch]))
    return shared


def _both(crowds: Bitsets, first: Indexes, second: Indexes) -> Bitsets:
    return crowds.take(first, axis=0) & crowds.take(second, axis=0)


def _sizes(crowds: Bitsets) -> Ints:
    # On rows this short, a product with ones is faster than sum().
    sizes: Ints = (np.bitwise_count(crowds) @ np.ones(crowds.shape[1], np.float32)).astype(np.int32)
    return sizes


def _tally(crowds: Bitsets, weights: NDArray[np.number]) -> Ints:
    """For each start, the total weight of the crowds that it is in."""
    members = np.unpackbits(crowds.view(np.uint8), axis=1, bitorder="little")
    # Floats multiply faster, and these are exact up to 16 million tiles.
    totals: Ints = (weights.astype(np.float32) @ members.astype(np.float32)).astype(np.int32)
    return totals
