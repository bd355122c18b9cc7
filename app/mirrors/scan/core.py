"""The core: the tiles that are energized from the one loop that matters most.

A *loop* is a component in which a beam goes round for ever. Its *score* is the number of starts that reach
it times the number of tiles that it energizes, and a tie goes to the loop with more tiles. Neither factor
will do alone: a small loop downstream has more starts, and one upstream has more tiles.

The scan has counted every loop's starts, but counting a loop's tiles takes a search. So each loop has an
upper *bound* on its tiles, and only the *contenders*, whose bounds would let them win, are searched.
"""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import breadth_first_order

from app.mirrors.beam import Graph, two_way_graph
from app.mirrors.grid import PIPE, Bytes, Flags, Grid, Start
from app.mirrors.scan.counting import TileCounts, count_tiles
from app.mirrors.scan.runs import Components, Runs
from app.mirrors.scan.start_sets import Indexes

Bounds = NDArray[np.int64]

SINGLE_SEARCHES = 4  # On a real input, the first search rules out nearly every other loop.
LOOPS_AT_ONCE = 4096


@dataclass(frozen=True, eq=False)
class Core:
    tiles: int
    starts: frozenset[Start]  # The starts that reach the loop.
    # Scans are cached, so these take only a bit for each tile.
    packed_tiles: Bytes
    packed_splitters: Bytes

    def energized(self, grid: Grid) -> Flags:
        return _unpacked(self.packed_tiles, grid)

    def splitters(self, grid: Grid) -> Flags:
        """Mark the splitters at which a beam joins the loop, if it meets their flat side."""
        return _unpacked(self.packed_splitters, grid)


def _unpacked(bits: Bytes, grid: Grid) -> Flags:
    return np.unpackbits(bits, count=grid.tiles.size).view(bool).reshape(grid.tiles.shape)


def find_core(grid: Grid, runs: Runs, components: Components, counts: TileCounts) -> Core | None:
    """Return the core, or None if no start reaches a loop."""
    loops = np.flatnonzero(_are_loops(runs, components) & (counts.starts_per_component > 0))
    if not len(loops):
        return None
    graph = two_way_graph(runs.exits)
    in_loop = components.of_run == _best_loop(loops, graph, runs, components, counts)
    tiles = _tiles_of(runs, _reached(graph, in_loop))
    leads_in = _reached(graph.T.tocsr(), in_loop)
    starts = frozenset(grid.starts[at] for at in np.flatnonzero(leads_in[runs.entered]).tolist())
    splitters = in_loop.take(runs.of_tile[0]) & (grid.tiles.reshape(-1) >= PIPE)
    return Core(int(np.count_nonzero(tiles)), starts, np.packbits(tiles), np.packbits(splitters))


def _are_loops(runs: Runs, components: Components) -> Flags:
    """Mark the components that are loops.

    Mirrors join runs both ways, so a component may be a mere path. It is a loop if it has no end, or if one
    of its runs leads to another of them through a splitter, which is one way.
    """
    run, onward = np.arange(len(runs.exits), dtype=np.int32).repeat(2), runs.exits.reshape(-1)
    component = components.of_run.repeat(2)
    stays_inside = (onward != run) & (components.of_run.take(onward) == component)
    is_one_way = (runs.exits[:, 0].take(onward) != run) & (runs.exits[:, 1].take(onward) != run)
    is_loop = np.ones(components.count, bool)
    is_loop[component[~stays_inside]] = False
    is_loop[component[stays_inside & is_one_way]] = True
    return is_loop


def _reached(graph: Graph, in_loop: Flags) -> Flags:
    """Mark the runs that a loop leads to. Its own runs all lead to each other, so search from any one."""
    reached = np.zeros_like(in_loop)
    reached[breadth_first_order(graph, int(in_loop.argmax()), return_predecessors=False)] = True
    return reached


def _tiles_of(runs: Runs, reached: Flags) -> Flags:
    return reached.take(runs.of_tile[0]) | reached.take(runs.of_tile[1])


def _best_loop(loops: Indexes, graph: Graph, runs: Runs, components: Components, counts: TileCounts) -> int:
    starts, most_tiles = counts.starts_per_component[loops].astype(np.int64), max(counts.tiles_per_start)
    bounds = np.full(components.count, most_tiles, np.int64)
    is_exact = np.zeros(components.count, bool)

    def scores() -> Bounds:
        """Return each loop's highest possible score, scaled so that adding its tiles breaks ties."""
        return bounds[loops] * (starts * (most_tiles + 1) + 1)

    def contenders() -> Indexes:
        """Return the loops that might beat the best of those counted so far, the likeliest first."""
        score = scores()
        ahead = np.flatnonzero(score > score.max(initial=0, where=is_exact[loops]))
        return loops[ahead[np.argsort(-score[ahead], kind="stable")]]

    # Search from a few loops, beginning with the one of most runs. A loop's tiles bound all those downstream.
    loop = loops[np.bincount(components.of_run)[loops].argmax()]
    for _ in range(SINGLE_SEARCHES):
        reached = _reached(graph, components.of_run == loop)
        downstream = components.of_run[reached]
        bounds[downstream] = np.minimum(bounds[downstream], np.count_nonzero(_tiles_of(runs, reached)))
        is_exact[loop] = True
        if not len(left := contenders()):
            break
        loop = left.max()  # This loop is the furthest upstream, so it bounds the most others.

    # Count any other contenders in batches, by scanning with the loops in place of the starts.
    while len(left := contenders()):
        # Half of a batch are the likeliest. The rest are spread out, to bound every loop by one near it.
        likeliest, rest = np.split(left, [LOOPS_AT_ONCE // 2])
        stride = math.ceil((len(rest) + 1) / (LOOPS_AT_ONCE // 2 + 1))
        batch = np.concatenate([likeliest, rest[::stride]]).astype(np.int32)
        bounds[batch] = count_tiles(runs, replace(components, entered=batch)).tiles_per_start
        is_exact[batch] = True
        # Each of these two passes costs about as much as a batch, so it pays only if many loops are left.
        if len(contenders()) > LOOPS_AT_ONCE:
            bounds = _bounds_from_upstream(bounds, components)
        if len(contenders()) > 3 * LOOPS_AT_ONCE:
            bounds = np.minimum(bounds, _bounds_from_downstream(runs, components, most_tiles))

    return int(loops[np.where(is_exact[loops], scores(), 0).argmax()])


def _bounds_from_upstream(bounds: Bounds, components: Components) -> Bounds:
    """Lower the bounds: a component energizes no more tiles than any component that leads to it."""
    lowered = bounds.tolist()
    for source, target in zip(components.sources.data, components.targets.data, strict=True):
        if lowered[source] < lowered[target]:
            lowered[target] = lowered[source]
    return np.array(lowered, np.int64)


def _bounds_from_downstream(runs: Runs, components: Components, most: int) -> Bounds:
    """Bound each component by its own tiles plus the bounds of the components that it leads to.

    That counts a tile once for each way to it, so the sums are capped at `most`, or they would overflow.
    """
    one, other = (components.of_run.take(run) for run in runs.of_tile)
    tiles = np.bincount(np.concatenate([one, other[one != other]]), minlength=components.count).tolist()
    for source, target in zip(components.sources[::-1].data, components.targets[::-1].data, strict=True):
        tiles[source] += tiles[target] if tiles[target] < most else most
    return np.array(tiles, np.int64)
