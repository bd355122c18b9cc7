"""Step 3 of the scan: from each tile's pair of start sets to each start's count of tiles."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from app.mirrors.grid import Grid, Ints
from app.mirrors.scan.components import Bitsets, start_sets_of_tiles
from app.mirrors.scan.result import Scan
from app.mirrors.scan.runs import cut_into_runs

Indexes = NDArray[np.intp]

WORDS_AT_ONCE = 8192  # bounds the memory that unpacked bits take


def scan(grid: Grid) -> Scan:
    runs = cut_into_runs(grid)
    sets, pair_of_tile = start_sets_of_tiles(runs)
    pairs, tiles = _count_alike(pair_of_tile)
    first, second = _unpair(pairs, sets)
    shared = _shared_starts(sets, first, second)

    # Unpacking bits is the slow part, so a pair adds its tiles to the weights of its two sets, and each
    # set is unpacked once. Where one set holds the other, only the outer one counts.
    sizes = _sizes(sets)
    first_counts = shared != sizes.take(first)
    second_counts = (shared != sizes.take(second)) | ~first_counts
    weights = np.bincount(first, tiles * first_counts, len(sets))
    weights += np.bincount(second, tiles * second_counts, len(sets))
    counts = sum(_tally(sets[batch], weights[batch]) for batch in _batches(len(sets), sets))

    # Starts that are in both of two overlapping sets were counted twice. Such pairs are few.
    twice = np.flatnonzero(first_counts & second_counts & (shared > 0))
    for batch in _batches(len(twice), sets):
        some = twice[batch]
        counts -= _tally(_both(sets, first[some], second[some]), tiles[some])
    # The bitsets are padded to whole words.
    return Scan(grid, np.asarray(counts)[: len(runs.entered)].tolist())


def starts_per_tile(grid: Grid) -> Ints:
    """How many of all the starts light each tile."""
    sets, pair_of_tile = start_sets_of_tiles(cut_into_runs(grid))
    pairs, which = np.unique(pair_of_tile, return_inverse=True)
    first, second = _unpair(pairs, sets)
    sizes = _sizes(sets)
    lighting: Ints = sizes[first] + sizes[second] - _shared_starts(sets, first, second)
    return lighting[which].reshape(grid.tiles.shape)


def _batches(rows: int, sets: Bitsets) -> Iterator[slice]:
    size = WORDS_AT_ONCE // sets.shape[1] + 1
    return (slice(at, at + size) for at in range(0, rows, size))


def _count_alike(values: NDArray[np.integer]) -> tuple[NDArray[np.integer], Indexes]:
    """As np.unique does, less its copies, which take as long as the sort."""
    values.sort()
    lasts = np.append(np.flatnonzero(values[1:] != values[:-1]), len(values) - 1)
    counts = lasts + 1
    counts[1:] = lasts[1:] - lasts[:-1]
    return values.take(lasts), counts


def _unpair(pairs: NDArray[np.integer], sets: Bitsets) -> tuple[Indexes, Indexes]:
    first = pairs // len(sets)
    return first.astype(np.intp), (pairs - first * len(sets)).astype(np.intp)


def _shared_starts(sets: Bitsets, first: Indexes, second: Indexes) -> Ints:
    """How many starts are in both sets of each pair."""
    shared = np.empty(len(first), np.int32)
    for batch in _batches(len(first), sets):
        shared[batch] = _sizes(_both(sets, first[batch], second[batch]))
    return shared


def _both(sets: Bitsets, first: Indexes, second: Indexes) -> Bitsets:
    return sets.take(first, axis=0) & sets.take(second, axis=0)


def _sizes(sets: Bitsets) -> Ints:
    # On rows this short, a product with ones is faster than sum().
    sizes: Ints = (np.bitwise_count(sets) @ np.ones(sets.shape[1], np.float32)).astype(np.int32)
    return sizes


def _tally(sets: Bitsets, weights: NDArray[np.number]) -> Ints:
    """For each start, the total weight of the sets that it is in."""
    members = np.unpackbits(sets.view(np.uint8), axis=1, bitorder="little")
    # Not @: on a busy machine, BLAS's threads make a product of this size several times slower.
    totals: Ints = np.einsum("i,ij->j", weights.astype(np.int32), members)
    return totals
