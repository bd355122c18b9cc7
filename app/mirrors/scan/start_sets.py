"""Step 3 of the scan: find each component's *start set*, which holds the starts that reach it.

A set has a bit for each start. While the sets flow downstream they are Python integers, whose `|` is a union.
Afterwards they are *bitsets*: an array with a row of 64-bit words for each set, which NumPy works on in bulk.

>>> sets = np.array([[0b011], [0b110]], np.uint64)  # The first holds starts 0 and 1, the second 1 and 2.
>>> sizes(sets).tolist()
[2, 2]
>>> tally(sets, weights=np.array([10, 1]))[:3].tolist()
[10, 11, 1]
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from app.mirrors.grid import SHAPES_REMEMBERED, Grid, Ints
from app.mirrors.scan.runs import Components, cut_into_runs, find_components

if TYPE_CHECKING:
    from app.mirrors.scan import Scan

Bitsets = NDArray[np.uint64]
Indexes = NDArray[np.intp]

WORDS_AT_ONCE = 1 << 14  # A batch of this many stays in the processor's cache.
LONGEST_SIDE = 200  # A larger grid has no table for the browser, which can grow as tiles times starts.


class WholeSets:
    """All the distinct start sets, as `rows`, and the row of each component. Row 0 is the empty set."""

    def __init__(self, components: Components) -> None:
        width = 8 * math.ceil(len(components.entered) / 64)  # A row has this many bytes.
        # The keys are bytes because integers hash modulo 2**61 - 1, so a lattice's sets would collide.
        rows = {bytes(width): 0}
        numbers = [
            rows.setdefault(starts.to_bytes(width, "little"), len(rows)) if starts else 0
            for starts in _flow(components)
        ]
        self.of_component: Ints = np.array(numbers, np.int32)
        self.rows: Bitsets = np.frombuffer(b"".join(rows), np.uint64).reshape(len(rows), -1)
        self.sizes = sizes(self.rows)


def _flow(components: Components) -> list[int]:
    """Return each component's start set. One pass downstream completes them all."""
    sets, entered = [0] * components.count, components.entered.tolist()
    for target, start in zip(entered, one_start_each(len(entered)), strict=True):
        sets[target] |= start
    for source, target in zip(components.sources.data, components.targets.data, strict=True):
        if flowing := sets[source]:
            held = sets[target]
            # `0 | flowing` would copy the integer, which costs time and memory.
            sets[target] = held | flowing if held else flowing
    return sets


@lru_cache(maxsize=SHAPES_REMEMBERED)
def one_start_each(starts: int) -> list[int]:
    return [1 << start for start in range(starts)]


def sizes(sets: Bitsets) -> Ints:
    # On rows this short, a product with ones is faster than sum().
    members: Ints = (np.bitwise_count(sets) @ np.ones(sets.shape[1], np.float32)).astype(np.int32)
    return members


def tally(sets: Bitsets, weights: NDArray[np.number]) -> Ints:
    """Return, for each start, the total weight of the sets that hold it. Zeros pad out the last word."""
    members = np.unpackbits(sets.view(np.uint8), bitorder="little").reshape(len(sets), -1)
    # On a busy machine, BLAS's threads make `@` several times slower than einsum() at this size.
    totals: Ints = np.einsum("i,ij->j", weights.astype(np.int32), members)
    return totals


def batch_size(sets: Bitsets) -> int:
    return int(WORDS_AT_ONCE // sets.shape[1]) + 1


def batches(rows: int, sets: Bitsets) -> Iterator[slice]:
    """Cut that many rows, each as wide as the given sets, into batches that fit in the cache."""
    size = batch_size(sets)
    return (slice(at, at + size) for at in range(0, rows, size))


def has_start_table(grid: Grid) -> bool:
    return max(grid.rows, grid.columns) <= LONGEST_SIDE


def packed_start_table(scanned: "Scan") -> bytes:
    """Pack the start sets into a table, from which static/js/mirrors/preview.js shows any start's tiles.

    | Part | Holds |
    | --- | --- |
    | A 32-bit number a tile, by rows | The start set of the tile's run across |
    | The same, by columns | The start set of its run down. In these orders, both parts compress well |
    | A byte a tile | 1 if the tile is in the core |
    | A byte a start | 1 if the start reaches the core |
    | The rest | The start sets: a bit a start, in whole 64-bit words |
    """
    grid, core = scanned.grid, scanned.core
    runs = cut_into_runs(grid)
    components = find_components(runs)
    sets = WholeSets(components)
    set_of_run = sets.of_component[components.of_run].astype("<u4")
    parts = (
        set_of_run[runs.of_tile[0]],
        set_of_run[runs.of_tile[1]].reshape(grid.tiles.shape).T,
        core.energized(grid) if core else np.zeros(grid.tiles.size, bool),
        np.array([scanned.adds(start) is not None for start in grid.starts]),
        sets.rows,
    )
    return b"".join(part.tobytes() for part in parts)
