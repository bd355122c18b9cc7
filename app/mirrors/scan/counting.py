"""Step 4 of the scan: count the tiles that each start energizes.

A tile has two runs, and so a *pair* of start sets. The starts in either set energize it. Many tiles have the
same pair, so each distinct pair is counted once, with its number of tiles as its weight.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.mirrors.grid import Ints
from app.mirrors.scan.banded import BandedSets
from app.mirrors.scan.runs import Components, Runs
from app.mirrors.scan.start_sets import Bitsets, Indexes, WholeSets, batches, sizes, tally

MOST_BITS_HELD_WHOLE = 1 << 26  # This limits components times starts, and comes to 8 MB.


class TileCounts(NamedTuple):
    tiles_per_start: list[int]
    starts_per_component: Ints
    starts_per_tile: Ints  # This is empty unless it was asked for.


def count_tiles(runs: Runs, components: Components, with_starts_per_tile: bool = False) -> TileCounts:
    starts = len(components.entered)
    is_small = components.count * starts <= MOST_BITS_HELD_WHOLE
    sets = WholeSets(components) if is_small else BandedSets(components)

    base = len(sets.sizes)
    pair_of_tile = _pair_of_tile(runs, sets.of_component.take(components.of_run), base)
    pairs, tiles = _distinct(pair_of_tile)
    first = pairs // base
    first, second = first.astype(np.intp), (pairs - first * base).astype(np.intp)

    if isinstance(sets, WholeSets):
        per_start, per_pair = _count_whole(sets, first, second, tiles)
    else:
        per_start, per_pair = sets.count(first, second, tiles, with_starts_per_tile)
    per_tile = per_pair[pairs.searchsorted(pair_of_tile)] if with_starts_per_tile else np.empty(0, np.int32)
    return TileCounts(per_start[:starts].tolist(), sets.sizes.take(sets.of_component), per_tile)


def _pair_of_tile(runs: Runs, set_of_run: NDArray[np.integer], base: int) -> NDArray[np.integer]:
    """Return each tile's pair as one number: its first set times `base`, plus its second set."""
    # Narrow numbers sort faster, so widen them only if a pair would not fit.
    if base >= 1 << 15:
        set_of_run = set_of_run.astype(np.int64)
    pairs: NDArray[np.integer] = (set_of_run * base).take(runs.of_tile[0])
    pairs += set_of_run.take(runs.of_tile[1])
    return pairs


def _distinct(values: NDArray[np.integer]) -> tuple[NDArray[np.integer], Indexes]:
    """Return the distinct values in order, and how often each occurs. np.unique() takes a third longer."""
    values = np.sort(values)
    is_boundary = np.ones(len(values) + 1, bool)
    is_boundary[1:-1] = values[1:] != values[:-1]
    boundaries = np.flatnonzero(is_boundary)
    return values.take(boundaries[:-1]), np.diff(boundaries)


def _count_whole(sets: WholeSets, first: Indexes, second: Indexes, tiles: Indexes) -> tuple[Ints, Ints]:
    """Return how many tiles each start energizes, and how many starts each pair has.

    Tallying the union of every pair would give the same counts. But tallying is the slow part, and there are
    far fewer sets than pairs, so each pair adds its tiles to the weights of its two sets instead.
    """
    rows = sets.rows

    def in_both(chosen: slice | Indexes) -> Bitsets:
        common = rows.take(first[chosen], axis=0)
        common &= rows.take(second[chosen], axis=0)
        return common

    in_first, in_second = sets.sizes.take(first), sets.sizes.take(second)
    shared = np.concatenate([sizes(in_both(batch)) for batch in batches(len(tiles), rows)])

    # Where one set of a pair holds the other, only the outer set gets the tiles.
    needs_first = shared < in_first
    needs_second = (shared < in_second) | ~needs_first
    weights = np.bincount(first, tiles * needs_first, len(rows))
    weights += np.bincount(second, tiles * needs_second, len(rows))
    counts = np.zeros(64 * rows.shape[1], np.int32)
    for batch in batches(len(rows), rows):
        counts += tally(rows[batch], weights[batch])

    # Where the two sets only overlap, the starts in both were counted twice. Such pairs are few.
    overlapping = np.flatnonzero(needs_first & needs_second & (shared > 0))
    for batch in batches(len(overlapping), rows):
        counts -= tally(in_both(overlapping[batch]), tiles[overlapping[batch]])
    return counts, in_first + in_second - shared
