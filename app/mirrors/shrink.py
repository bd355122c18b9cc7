"""Making a grid that shows a fault as small and as empty as it can be."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from app.mirrors.grid import EMPTY, Bytes, Grid


def shrink(grid: Grid, fails: Callable[[Grid], bool], keep_size: bool = False) -> Iterator[Grid]:
    """Yield ever simpler grids that still fail, so that the caller may stop at any time.

    A row always goes with a column, since programs may assume that a grid is square. In the last grid, no
    such pair can be dropped and no tile emptied.
    """
    tried, changed = {grid}, True

    def attempt(tiles: Bytes) -> Grid | None:
        candidate = Grid.from_tiles(tiles)
        is_new = candidate not in tried
        tried.add(candidate)
        return candidate if is_new and fails(candidate) else None

    while changed:
        changed = False
        while not keep_size and (smaller := next(filter(None, map(attempt, _crops(grid.tiles))), None)):
            yield (grid := smaller)
        pieces = np.flatnonzero(grid.tiles != EMPTY)
        # Halves first, then quarters, and so on down to single pieces.
        for size in sorted(
            {-(-len(pieces) >> halvings) for halvings in range(len(pieces).bit_length() + 1)} - {0},
            reverse=True,
        ):
            for at in range(0, len(pieces), size):
                tiles = grid.tiles.copy()
                tiles.flat[pieces[at : at + size]] = EMPTY
                if emptier := attempt(tiles):
                    changed = True
                    yield (grid := emptier)
        if (
            not changed
            and not keep_size
            and (smaller := next(filter(None, map(attempt, _cuts(grid.tiles))), None))
        ):
            changed = True
            yield (grid := smaller)


def shrunk(grid: Grid, fails: Callable[[Grid], bool], keep_size: bool = False) -> Grid:
    return [grid, *shrink(grid, fails, keep_size)][-1]


def _crops(tiles: Bytes) -> Iterator[Bytes]:
    """Each corner of the grid, the smallest first."""
    side = min(tiles.shape)
    for cut in sorted({side // 2, side // 4, side // 8, 1} - {0, side}, reverse=True):
        for rows, columns in product([slice(None, -cut), slice(cut, None)], repeat=2):
            yield tiles[rows, columns]


def _cuts(tiles: Bytes) -> Iterator[Bytes]:
    """Without one row and one column, those with the fewest pieces first."""
    if min(tiles.shape) > 1:
        in_row, in_column = (tiles != EMPTY).sum(axis=1), (tiles != EMPTY).sum(axis=0)
        for row, column in sorted(np.ndindex(tiles.shape), key=lambda at: in_row[at[0]] + in_column[at[1]]):
            yield np.delete(np.delete(tiles, row, axis=0), column, axis=1)
