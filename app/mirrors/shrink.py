r"""Shrink a grid on which something fails, until the grid is as small and as empty as it can be.

A *piece* is a mirror or a splitter. Here a grid fails if it has a | in it:

>>> shrunk(Grid("/.-\n.|.\n-./\n"), fails=lambda grid: "|" in grid.text)
Grid(text='|\n')
"""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from app.mirrors.grid import EMPTY, Bytes, Grid


def shrink(grid: Grid, fails: Callable[[Grid], bool], keep_size: bool = False) -> Iterator[Grid]:
    """Yield ever simpler grids that still fail, so that the caller may stop at any time.

    Rows and columns are dropped in equal numbers, since a program may assume that a grid is square. The last
    grid would stop failing if it lost any one piece, or any one row together with a column.
    """
    tried = {grid}

    def first_failing(candidates: Iterable[Bytes]) -> Grid | None:
        for candidate in map(Grid.from_tiles, candidates):
            if candidate not in tried:
                tried.add(candidate)
                if fails(candidate):
                    return candidate
        return None

    while True:
        while not keep_size and (corner := first_failing(_corners(grid.tiles))):
            grid = corner
            yield grid
        before = grid
        for pieces in _groups_of_pieces(grid.tiles):
            tiles = grid.tiles.copy()
            tiles.flat[pieces] = EMPTY
            if emptier := first_failing([tiles]):
                grid = emptier
                yield grid
        # Dropping inner rows and columns takes the most tries, so it is the last resort.
        if grid is before:
            if keep_size or not (smaller := first_failing(_without_a_row_and_column(grid.tiles))):
                return
            grid = smaller
            yield grid


def shrunk(grid: Grid, fails: Callable[[Grid], bool], keep_size: bool = False) -> Grid:
    return [grid, *shrink(grid, fails, keep_size)][-1]


def _corners(tiles: Bytes) -> Iterator[Bytes]:
    """Yield the grid cropped to each of its corners, the smallest crops first."""
    side = min(tiles.shape)
    for cut in sorted({side // 2, side // 4, side // 8, 1} - {0, side}, reverse=True):
        for rows, columns in product([slice(None, -cut), slice(cut, None)], repeat=2):
            yield tiles[rows, columns]


def _groups_of_pieces(tiles: Bytes) -> Iterator[NDArray[np.intp]]:
    """Yield the places of all the pieces, then of each half, each quarter and so on down to single pieces."""
    pieces = np.flatnonzero(tiles != EMPTY)
    size = len(pieces)
    while size:
        yield from (pieces[at : at + size] for at in range(0, len(pieces), size))
        size = math.ceil(size / 2) if size > 1 else 0


def _without_a_row_and_column(tiles: Bytes) -> Iterator[Bytes]:
    """Yield the grid without each row and column, dropping those with the fewest pieces first."""
    if min(tiles.shape) > 1:
        in_row, in_column = (tiles != EMPTY).sum(axis=1), (tiles != EMPTY).sum(axis=0)
        for row, column in sorted(np.ndindex(tiles.shape), key=lambda at: in_row[at[0]] + in_column[at[1]]):
            yield np.delete(np.delete(tiles, row, axis=0), column, axis=1)
