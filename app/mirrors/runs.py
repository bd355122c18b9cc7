"""A grid as a graph of straight runs.

Each row and column is cut into *runs* at the tiles that turn a beam. A mirror joins two runs both
ways. A splitter's flat side leads one way, into the run that the splitter lies on. Light is
reversible, so a beam lights every run that it can reach in this graph from end to end.
"""

from dataclasses import dataclass

import numpy as np

from app.mirrors.grid import BACKSLASH, DASH, EMPTY, PIPE, SLASH, Flags, Grid, Ints


@dataclass(frozen=True)
class Runs:
    exits: Ints  # for each run, the runs that its two ends lead to
    entered: Ints  # for each start, the run that it enters
    of_tile: tuple[Ints, Ints]  # a tile is energized when either of its two runs is lit


def cut_into_runs(grid: Grid) -> Runs:
    tiles = grid.tiles
    pieces = np.flatnonzero(tiles.reshape(-1) != EMPTY)
    kinds = tiles.reshape(-1)[pieces]
    cuts_row, cuts_column = (tiles != EMPTY) & (tiles != DASH), (tiles != EMPTY) & (tiles != PIPE)

    across = _number_runs(cuts_row, first=0)
    down = np.ascontiguousarray(_number_runs(cuts_column.T, first=across[-1, -1] + 1).T)
    entered = np.concatenate(
        [down[0] - cuts_column[0], down[-1], across[:, 0] - cuts_row[:, 0], across[:, -1]]
    )

    across, down = across.reshape(-1), down.reshape(-1)
    east, south = across[pieces], down[pieces]
    west, north = east - 1, south - 1
    is_slash, is_backslash = kinds == SLASH, kinds == BACKSLASH
    in_row, in_column = kinds != DASH, kinds != PIPE

    # Column 0 is a run's top or left end, and column 1 its bottom or right end.
    exits = np.arange(down[-1] + 1, dtype=np.int32).repeat(2).reshape(-1, 2)
    exits[east[in_row], 0] = (south - is_backslash)[in_row]
    exits[west[in_row], 1] = (south - is_slash)[in_row]
    exits[south[in_column], 0] = (east - is_backslash)[in_column]
    exits[north[in_column], 1] = (east - is_slash)[in_column]

    # A mirror is lit from either face. A splitter is lit just when the run that it lies on is.
    across[pieces] = np.where(in_row, south, east)
    down[pieces] = np.where(in_row, south - in_column, east)
    return Runs(exits, entered, (across, down))


def _number_runs(cuts: Flags, first: int) -> Ints:
    """Number the runs along each row. A cutting tile gets the number of the run that begins on it."""
    opens = cuts.astype(np.int32, order="C")
    opens[1:, 0] += 1
    opens[0, 0] += first
    return opens.cumsum(dtype=np.int32).reshape(cuts.shape)
