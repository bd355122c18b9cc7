"""Which tiles each start lights, as one table. With it, a page shows any start without asking again."""

import numpy as np

from app.mirrors.grid import Grid
from app.mirrors.scan.components import find_components
from app.mirrors.scan.result import Scan
from app.mirrors.scan.runs import cut_into_runs
from app.mirrors.scan.whole import WholeSets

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
