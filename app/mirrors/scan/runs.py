r"""Steps 1 and 2 of the scan: turn a grid into a graph of runs, and that into a graph with no cycles.

Each row and column is cut into *runs* at the tiles that turn a beam. Up to four runs meet at a *piece*,
which is a mirror or a splitter. A mirror joins runs both ways, and a splitter leads one way:

         north              /  joins west with north, and east with south
    west   +   east         \  joins west with south, and east with north
         south              |  takes west and east into its column, and - north and south into its row

The graph needs no headings. A beam that enters a run at one end goes to the other end, and a beam that
enters through a splitter goes to both ends. So a run is energized whole or not at all, and going back
through a mirror leads only to runs that are energized already.

Runs that all lead to each other form a *component*. A component is *upstream* of those that it leads to.
"""

from dataclasses import dataclass
from graphlib import TopologicalSorter

import numpy as np
from scipy.sparse.csgraph import connected_components

from app.mirrors.beam import two_way_graph
from app.mirrors.grid import BACKSLASH, DASH, EMPTY, PIPE, SLASH, Flags, Grid, Ints


@dataclass(frozen=True)
class Runs:
    exits: Ints  # For each run, the runs that its two ends lead to.
    entered: Ints  # For each start, the run that it enters.
    of_tile: tuple[Ints, Ints]  # For each tile, the two runs that energize it.


def cut_into_runs(grid: Grid) -> Runs:
    is_piece = grid.tiles != EMPTY
    # A beam passes along a splitter as if it were not there.
    cuts_row, cuts_column = is_piece & (grid.tiles != DASH), is_piece & (grid.tiles != PIPE)
    across = _number_runs(cuts_row, first=0)
    # Columns are the rows of the transpose. Their numbers carry on, so that all runs are in one graph.
    down = np.ascontiguousarray(_number_runs(cuts_column.T, first=across[-1, -1] + 1).T)

    # A cutting tile has the number of the run after it. A start that meets one at the top or the left
    # therefore enters the stub before it, whose number is one less.
    top, left = down[0] - cuts_column[0], across[:, 0] - cuts_row[:, 0]
    entered = np.concatenate([top, down[-1], left, across[:, -1]])

    # Most tiles are empty, so the rest works on the pieces alone.
    across, down, pieces = across.reshape(-1), down.reshape(-1), np.flatnonzero(is_piece)
    kinds = grid.tiles.take(pieces)
    is_slash, is_backslash = kinds == SLASH, kinds == BACKSLASH
    ends_row, ends_column = kinds != DASH, kinds != PIPE
    # Runs are numbered in order, so west is `east - 1` and north is `south - 1`. A splitter does not cut the
    # line that it lies along, and there `east` or `south` is the run that it lies on.
    east, south = across.take(pieces), down.take(pieces)
    # NumPy picks by index faster than by mask.
    in_row, in_column = np.flatnonzero(ends_row), np.flatnonzero(ends_column)

    # Column 0 is a run's top or left end, and column 1 its bottom or right end. An end at the grid's edge
    # keeps leading to its own run, so that every run has exactly two exits.
    exits = np.arange(down[-1] + 1, dtype=np.int32).repeat(2).reshape(-1, 2)
    # Subtracting a flag turns south into north, or east into west, for one sort of mirror. A splitter has
    # neither flag, so the same four lines lead into the run that it lies on.
    exits[east[in_row], 0] = (south - is_backslash)[in_row]
    exits[east[in_row] - 1, 1] = (south - is_slash)[in_row]
    exits[south[in_column], 0] = (east - is_backslash)[in_column]
    exits[south[in_column] - 1, 1] = (east - is_slash)[in_column]

    # An empty tile keeps its run across and its run down. A mirror gets south and north, which touch one
    # face each. A splitter is energized just when the run that it lies on is, so it gets that run twice.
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


@dataclass(frozen=True)
class Components:
    """The graph of components. An edge leads from `sources[n]` to `targets[n]`, which has a lower number.

    No edge is repeated, and the highest source comes first, so one pass over them goes downstream. Edges that
    no start can reach may be left out.
    """

    count: int
    of_run: Ints  # For each run, its component.
    entered: Ints  # For each start, the component that it enters.
    sources: Ints
    targets: Ints


def find_components(runs: Runs) -> Components:
    count, of_run = connected_components(two_way_graph(runs.exits), connection="strong")
    sources, targets = of_run.repeat(2), of_run.take(runs.exits.reshape(-1))
    between = np.flatnonzero(sources != targets)
    sources, targets = sources.take(between), targets.take(between)
    # No beam comes from a component that has no way in. In a lattice, half of the edges begin at one.
    has_way_in = np.zeros(count, bool)
    has_way_in[targets] = has_way_in[of_run.take(runs.entered)] = True
    between = np.flatnonzero(has_way_in.take(sources))
    sources, targets = sources.take(between), targets.take(between)
    # SciPy's numbers happen to fall along every edge. It does not promise that, so check.
    if not (sources > targets).all():
        number = _number_downstream_first(count, sources, targets)
        of_run, sources, targets = number[of_run], number[sources], number[targets]
    # Packed into one number each, the edges sort several times faster than with argsort().
    edges = sources.astype(np.int64) << 32 | targets
    del between, sources, targets  # This lowers the peak of memory on a grid full of splitters.
    edges.sort()
    is_new = np.ones(len(edges), bool)
    is_new[1:] = edges[1:] != edges[:-1]
    edges = edges.compress(is_new)[::-1]
    sources, targets = (edges >> 32).astype(np.int32), edges.astype(np.int32)
    return Components(count, of_run, of_run.take(runs.entered), sources, targets)


def _number_downstream_first(count: int, sources: Ints, targets: Ints) -> Ints:
    """Return a new number for each component, higher than the numbers of all those that it leads to."""
    onward: dict[int, list[int]] = {component: [] for component in range(count)}
    for source, target in zip(sources.data, targets.data, strict=True):
        onward[source].append(target)
    return np.argsort(list(TopologicalSorter(onward).static_order())).astype(np.int32)
