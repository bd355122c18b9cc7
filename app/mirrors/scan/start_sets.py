"""Many sets of starts at once. A set is a row of 64-bit words, with a bit for each start."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from app.mirrors.grid import SHAPES_REMEMBERED, Grid, Ints
from app.mirrors.scan.result import Scan
from app.mirrors.scan.runs import Components, Runs, cut_into_runs, find_components

Bitsets = NDArray[np.uint64]
Indexes = NDArray[np.intp]

WORDS_AT_ONCE = 1 << 14  # few enough to stay in the processor's cache


@lru_cache(maxsize=SHAPES_REMEMBERED)
def one_start_each(starts: int) -> list[int]:
    """One at a time, Python's integers serve as sets of any length."""
    return [1 << start for start in range(starts)]


def batch_size(sets: Bitsets) -> int:
    return int(WORDS_AT_ONCE // sets.shape[1]) + 1


def batches(rows: int, sets: Bitsets) -> Iterator[slice]:
    size = batch_size(sets)
    return (slice(at, at + size) for at in range(0, rows, size))


def both(sets: Bitsets, first: Indexes, second: Indexes) -> Bitsets:
    return sets.take(first, axis=0) & sets.take(second, axis=0)


def either(sets: Bitsets, first: Indexes, second: Indexes) -> Bitsets:
    union = sets.take(first, axis=0)
    union |= sets.take(second, axis=0)
    return union


def sizes(sets: Bitsets) -> Ints:
    # On rows this short, a product with ones is faster than sum().
    members: Ints = (np.bitwise_count(sets) @ np.ones(sets.shape[1], np.float32)).astype(np.int32)
    return members


def tally(sets: Bitsets, weights: NDArray[np.number]) -> Ints:
    """For each start, the total weight of the sets that it is in."""
    members = np.unpackbits(sets.view(np.uint8), axis=1, bitorder="little")
    # Not @: on a busy machine, BLAS's threads make a product of this size several times slower.
    totals: Ints = np.einsum("i,ij->j", weights.astype(np.int32), members)
    return totals


# Tiles by the pair of start sets on their two runs. Tiles with the same pair are lit by the same starts.


class Pairs:
    """The distinct pairs, as the numbers of a `first` and a `second` set, and how many `tiles` have each."""

    def __init__(self, runs: Runs, set_of_run: NDArray[np.integer], sets: int) -> None:
        # A pair is one number. Narrow numbers sort faster, so they are widened only when it would not fit.
        if sets >= 1 << 15:
            set_of_run = set_of_run.astype(np.int64)
        self._of_tile = (set_of_run * sets).take(runs.of_tile[0]) + set_of_run.take(runs.of_tile[1])
        self._distinct, self.tiles = _count_alike(self._of_tile)
        first = self._distinct // sets
        self.first: Indexes = first.astype(np.intp)
        self.second: Indexes = (self._distinct - first * sets).astype(np.intp)

    def spread(self, values: Ints) -> Ints:
        """From a value for each pair to one for each tile."""
        spread: Ints = values[self._distinct.searchsorted(self._of_tile)]
        return spread


def _count_alike(values: NDArray[np.integer]) -> tuple[NDArray[np.integer], Indexes]:
    """As np.unique does, less its other copies, which take as long as the sort."""
    values = np.sort(values)
    lasts = np.append(np.flatnonzero(values[1:] != values[:-1]), len(values) - 1)
    counts = lasts + 1
    counts[1:] = lasts[1:] - lasts[:-1]
    return values.take(lasts), counts


# Steps 3 and 4 of the scan when the start sets are few enough to hold whole, as a real input's are.


class WholeSets:
    """The distinct start sets. Set 0 is empty."""

    def __init__(self, components: Components) -> None:
        width = -(-len(components.entered) // 64) * 8  # in bytes, rounded up to whole words
        # Bytes make the keys: integers hash modulo 2**61 - 1, so a lattice's sets would collide.
        rows = {bytes(width): 0}
        numbers = [
            each and rows.setdefault(each.to_bytes(width, "little"), len(rows)) for each in _flow(components)
        ]
        self.of_component: Ints = np.array(numbers, np.int32)
        self.rows: Bitsets = np.frombuffer(b"".join(rows), np.uint64).reshape(len(rows), -1)

    def __len__(self) -> int:
        return len(self.rows)

    def sizes(self) -> Ints:
        return sizes(self.rows)

    def count(self, pairs: Pairs, starts_per_pair: Ints | None) -> Ints:
        """Each start's count of tiles. Adds to `starts_per_pair`, if that is wanted too."""
        sets, first, second, tiles = self.rows, pairs.first, pairs.second, pairs.tiles
        size, shared = sizes(sets), np.empty(len(tiles), np.int32)
        for batch in batches(len(tiles), sets):
            shared[batch] = sizes(both(sets, first[batch], second[batch]))
        if starts_per_pair is not None:
            starts_per_pair += size.take(first) + size.take(second) - shared

        # Unpacking bits is the slow part, so a pair adds its tiles to the weights of its two sets, and each
        # set is unpacked once. Where one set holds the other, only the outer one counts.
        first_counts = shared != size.take(first)
        second_counts = (shared != size.take(second)) | ~first_counts
        weights = np.bincount(first, tiles * first_counts, len(sets))
        weights += np.bincount(second, tiles * second_counts, len(sets))
        counts = np.asarray(sum(tally(sets[batch], weights[batch]) for batch in batches(len(sets), sets)))

        # Starts that are in both of two overlapping sets were counted twice. Such pairs are few.
        twice = np.flatnonzero(first_counts & second_counts & (shared > 0))
        for batch in batches(len(twice), sets):
            some = twice[batch]
            counts -= tally(both(sets, first[some], second[some]), tiles[some])
        return counts


def _flow(components: Components) -> list[int]:
    """Each component's start set. One pass downstream completes them all."""
    sets, entered = [0] * components.count, components.entered.tolist()
    for target, start in zip(entered, one_start_each(len(entered)), strict=True):
        sets[target] = held | start if (held := sets[target]) else start
    for source, target in zip(components.sources.data, components.targets.data, strict=True):
        if flowing := sets[source]:
            # Sharing one number where nothing is added saves a copy for every component.
            sets[target] = held | flowing if (held := sets[target]) else flowing
    return sets


# Which tiles each start lights, as one table. With it, a page shows any start without asking again.

LONGEST_SIDE = 200  # the table can grow with the tiles times the starts


def has_lighting(grid: Grid) -> bool:
    return max(grid.rows, grid.columns) <= LONGEST_SIDE


def packed_lighting(scanned: Scan) -> bytes:
    """For static/js/mirrors/preview.js. A start lights a tile if it is in either of the tile's two sets.

    | Part | Holds |
    | --- | --- |
    | A 32-bit number a tile, by rows | The start set of its run across |
    | The same, by columns | That of its run down. In this order, both compress well |
    | A byte a tile | 1 if it is in the core |
    | A byte a start | 1 if it reaches the core |
    | The rest | The start sets: a bit a start, in whole 64-bit words |
    """
    grid, core = scanned.grid, scanned.core
    runs = cut_into_runs(grid)
    components = find_components(runs)
    sets = WholeSets(components)
    across, down = (sets.of_component[components.of_run[each]].astype("<u4") for each in runs.of_tile)
    parts = (
        across,
        down.reshape(grid.tiles.shape).T,
        core.lit(grid) if core else np.zeros(grid.tiles.size, bool),
        np.array([scanned.adds(start) is not None for start in grid.starts]),
        sets.rows,
    )
    return b"".join(part.tobytes() for part in parts)
