"""Many sets of starts at once. A set is a row of 64-bit words, with a bit for each start."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from app.mirrors.grid import SHAPES_REMEMBERED, Ints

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
