"""The edge scan: how many tiles each start energizes, for all starts at once.

A tile is lit by the *crowds* of starts on its two runs (see crowds.py), so tiles are counted by that pair.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from app.mirrors.crowds import Bitsets, pair_crowds
from app.mirrors.grid import SIDES, Grid, Ints, Start
from app.mirrors.runs import cut_into_runs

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
    crowds, pair_of_tile = pair_crowds(runs)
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
    crowds, pair_of_tile = pair_crowds(cut_into_runs(grid))
    pairs, which = np.unique(pair_of_tile, return_inverse=True)
    first, second = _unpair(pairs, crowds)
    sizes = _sizes(crowds)
    lighting: Ints = sizes[first] + sizes[second] - _shared_starts(crowds, first, second)
    return lighting[which].reshape(grid.tiles.shape)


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
    # Not @: on a busy machine, BLAS's threads make a product of this size several times slower.
    totals: Ints = np.einsum("i,ij->j", weights.astype(np.int32), members)
    return totals
