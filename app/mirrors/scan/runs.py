r"""Step 1 of the scan: a grid as a graph of straight runs.

Each row and column is cut into *runs* at the tiles that turn a beam. A mirror joins two runs both
ways. A splitter's flat side leads one way, into the run that the splitter lies on.

The graph needs no headings. A beam gets into a run by an end, from the edge or a mirror, and goes to the
other end; or by a splitter, and goes to both. So a run is lit whole or not at all, and going back through
a mirror leads only to runs that are lit already.

The four runs that meet at a *piece*, which is a mirror or a splitter:

         north              /  joins west with north, and east with south
    west   +   east         \  joins west with south, and east with north
         south              |  takes west and east into its column, and - north and south into its row
"""

from dataclasses import dataclass
from graphlib import TopologicalSorter

import numpy as np
from scipy.sparse.csgraph import connected_components

from app.mirrors.beam import two_way_graph
from app.mirrors.grid import BACKSLASH, DASH, EMPTY, PIPE, SLASH, Flags, Grid, Ints


@dataclass(frozen=True)
class Runs:
    exits: Ints  # for each run, the runs that its two ends lead to
    entered: Ints  # for each start, the run that it enters
    of_tile: tuple[Ints, Ints]  # a tile is energized when either of its two runs is lit


def cut_into_runs(grid: Grid) -> Runs:
    tiles = grid.tiles
    # Most tiles are empty, so the joining below looks only at the pieces.
    pieces = np.flatnonzero(tiles.reshape(-1) != EMPTY)
    kinds = tiles.reshape(-1)[pieces]
    # A beam passes along a splitter as if it were not there.
    cuts_row, cuts_column = (tiles != EMPTY) & (tiles != DASH), (tiles != EMPTY) & (tiles != PIPE)

    across = _number_runs(cuts_row, first=0)
    # Columns are the rows of the transpose. Their numbers carry on, so that all runs are in one graph.
    down = np.ascontiguousarray(_number_runs(cuts_column.T, first=across[-1, -1] + 1).T)
    # Top, bottom, left, right. A cutting tile has the number of the run after it, so a start that meets
    # one at the top or left enters the stub before it, which is one less.
    entered = np.concatenate(
        [down[0] - cuts_column[0], down[-1], across[:, 0] - cuts_row[:, 0], across[:, -1]]
    )

    across, down = across.reshape(-1), down.reshape(-1)
    # Runs are numbered in order, so the run before a cut needs no look-up. Along a splitter there is no
    # cut: there `east` or `south` is the run that it lies on, and the masks leave out `west` or `north`.
    east, south = across[pieces], down[pieces]
    west, north = east - 1, south - 1
    is_slash, is_backslash = kinds == SLASH, kinds == BACKSLASH
    ends_row, ends_column = kinds != DASH, kinds != PIPE

    # Column 0 is a run's top or left end, and column 1 its bottom or right end. An end at the grid's edge
    # keeps leading to its own run, so that every run has just two exits.
    exits = np.arange(down[-1] + 1, dtype=np.int32).repeat(2).reshape(-1, 2)
    # Subtracting a flag turns south into north, or east into west, for one sort of mirror. A splitter has
    # neither flag, so the same four lines lead into the run that it lies on.
    exits[east[ends_row], 0] = (south - is_backslash)[ends_row]
    exits[west[ends_row], 1] = (south - is_slash)[ends_row]
    exits[south[ends_column], 0] = (east - is_backslash)[ends_column]
    exits[north[ends_column], 1] = (east - is_slash)[ends_column]

    # A mirror is lit from either face, and south and north each touch one. A splitter is lit just when
    # the run that it lies on is, so it gets that run twice. The numbering is done with, and is reused.
    across[pieces] = np.where(ends_row, south, east)
    down[pieces] = np.where(ends_row, south - ends_column, east)
    return Runs(exits, entered, (across, down))


def _number_runs(cuts: Flags, first: int) -> Ints:
    """Number the runs along each row. A cutting tile gets the number of the run that begins on it."""
    # A tile's number is how many runs have opened up to it, so one running sum numbers the whole grid.
    opens = cuts.astype(np.int32, order="C")
    # Each new row opens a run too. If its first tile also cuts, the number skipped is the stub before it.
    opens[1:, 0] += 1
    opens[0, 0] += first
    return opens.cumsum(dtype=np.int32).reshape(cuts.shape)


# Step 2 of the scan: the runs as a graph with no cycles.
#
# Runs that reach each other form a *component*, and are lit together.


@dataclass(frozen=True)
class Components:
    """Numbers fall along every edge, and the edges are in falling order of their sources."""

    count: int
    of_run: Ints
    entered: Ints  # for each start, the component that it enters
    sources: Ints
    targets: Ints


def find_components(runs: Runs) -> Components:
    count, of_run = connected_components(two_way_graph(runs.exits), connection="strong")
    sources, targets = of_run.repeat(2), of_run.take(runs.exits.reshape(-1))
    between = np.flatnonzero(sources != targets)
    sources, targets = sources.take(between), targets.take(between)
    # SciPy's labels happen to fall along every edge. It does not promise that, so check.
    if not (sources > targets).all():
        number = _downstream_first(count, sources, targets)
        of_run, sources, targets = number[of_run], number[sources], number[targets]
    # Each edge as one number: that sorts several times faster than argsort() would.
    edges = sources.astype(np.int64) << 32 | targets
    edges.sort()
    edges = edges[::-1]
    sources, targets = (edges >> 32).astype(np.int32), edges.astype(np.int32)
    return Components(count, of_run, of_run.take(runs.entered), sources, targets)


def _downstream_first(count: int, sources: Ints, targets: Ints) -> Ints:
    """A new number for each component, higher than those of all that it leads to."""
    onward: dict[int, list[int]] = {component: [] for component in range(count)}
    for source, target in zip(sources.data, targets.data, strict=True):
        onward[source].append(target)
    return np.argsort(list(TopologicalSorter(onward).static_order())).astype(np.int32)
