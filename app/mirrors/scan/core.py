"""The core: the tiles lit from the one loop that matters most.

A *loop* is a set of (tile, heading) states that all lead to each other. The core's loop has the greatest
product of the starts that reach it and the tiles lit from it; on a tie, it lights more. Neither factor will
do alone: a small loop downstream has more starts, and one upstream more tiles.

Every loop's starts are known from the scan. Its tiles take a search, so each loop has an upper bound on them,
and only those that might still win are searched.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import breadth_first_order

from app.mirrors.beam import two_way_graph
from app.mirrors.grid import PIPE, Flags, Grid, Ints
from app.mirrors.scan.result import Core
from app.mirrors.scan.runs import Components, Runs

SINGLE_SEARCHES = 4  # on a real input the first settles nearly every loop
LOOPS_AT_ONCE = 4096


def find_core(
    grid: Grid,
    runs: Runs,
    components: Components,
    starts: Ints,
    most_tiles: int,
    count_from: Callable[[Components], Ints],
) -> Core | None:
    """`starts` is how many reach each component. `count_from` is the scan, from any components."""
    loops = np.flatnonzero(_are_loops(runs, components) & (starts > 0))
    if not len(loops):
        return None
    graph, a_run = two_way_graph(runs.exits), np.empty(components.count, np.int32)
    a_run[components.of_run] = np.arange(len(components.of_run))

    def lit_from(loop: int) -> tuple[Flags, Flags]:
        reached = np.zeros(len(components.of_run), bool)
        reached[breadth_first_order(graph, a_run[loop], return_predecessors=False)] = True
        return reached, reached.take(runs.of_tile[0]) | reached.take(runs.of_tile[1])

    loop, tiles = _best_loop(loops, runs, components, starts, most_tiles, lit_from, count_from)
    leading_in = np.zeros(len(components.of_run), bool)
    leading_in[breadth_first_order(graph.T.tocsr(), a_run[loop], return_predecessors=False)] = True
    splitters = (components.of_run.take(runs.of_tile[0]) == loop) & (grid.tiles.reshape(-1) >= PIPE)
    reaching = frozenset(grid.starts[at] for at in np.flatnonzero(leading_in[runs.entered]).tolist())
    return Core(tiles, reaching, np.packbits(lit_from(loop)[1]), np.packbits(splitters))


def _best_loop(
    loops: NDArray[np.intp],
    runs: Runs,
    components: Components,
    starts: Ints,
    most_tiles: int,
    lit_from: Callable[[int], tuple[Flags, Flags]],
    count_from: Callable[[Components], Ints],
) -> tuple[int, int]:
    """The loop, and how many tiles it lights.

    Counting those takes a search, so each loop has an upper bound, and only those that might still win are
    searched: a few alone, and then in batches by the scan itself.
    """
    bounds, is_exact = np.full(components.count, most_tiles, np.int64), np.zeros(components.count, bool)

    def scores() -> NDArray[np.int64]:
        """The product, and then the tiles, as one number."""
        return bounds[loops] * (starts[loops].astype(np.int64) * (most_tiles + 1) + 1)

    def contenders() -> NDArray[np.intp]:
        score = scores()
        ahead = np.flatnonzero(score > score.max(initial=0, where=is_exact[loops]))
        return loops[ahead[np.argsort(-score[ahead], kind="stable")]]

    loop = int(loops[np.bincount(components.of_run)[loops].argmax()])
    for _ in range(SINGLE_SEARCHES):
        reached, lit = lit_from(loop)
        downstream = components.of_run[reached]
        bounds[downstream], is_exact[loop] = np.minimum(bounds[downstream], np.count_nonzero(lit)), True
        if not len(left := contenders()):
            break
        loop = int(left.max())  # the furthest upstream, which bounds the most others

    while len(left := contenders()):
        # Half are the likeliest. The others are spread out, so that every loop gets a bound from one nearby.
        rest = left[LOOPS_AT_ONCE // 2 :]
        chosen = np.concatenate(
            [left[: LOOPS_AT_ONCE // 2], rest[:: len(rest) // (LOOPS_AT_ONCE // 2 + 1) + 1]]
        ).astype(np.int32)
        bounds[chosen], is_exact[chosen] = (
            count_from(replace(components, entered=chosen))[: len(chosen)],
            True,
        )
        # Each of these costs about as much as a batch.
        if len(contenders()) > LOOPS_AT_ONCE:
            bounds = _lowered_downstream(bounds, components)
        if len(contenders()) > 3 * LOOPS_AT_ONCE:
            bounds = np.minimum(bounds, _tiles_downstream(runs, components, most_tiles))

    loop = int(loops[np.where(is_exact[loops], scores(), 0).argmax()])
    return loop, int(bounds[loop])


def _are_loops(runs: Runs, components: Components) -> Flags:
    """Mirrors join runs both ways, so a component may be a mere path. A loop has a split, or no end."""
    run, onward = np.arange(len(runs.exits), dtype=np.int32).repeat(2), runs.exits.reshape(-1)
    component = components.of_run.repeat(2)
    is_inner = (onward != run) & (components.of_run.take(onward) == component)
    is_one_way = (runs.exits[:, 0].take(onward) != run) & (runs.exits[:, 1].take(onward) != run)
    is_loop = np.ones(components.count, bool)
    is_loop[component[~is_inner]] = False
    is_loop[component[is_inner & is_one_way]] = True
    return is_loop


def _tiles_downstream(runs: Runs, components: Components, most: int) -> NDArray[np.int64]:
    """A bound for each component, which counts a tile once for each way to it. It is exact at dead ends."""
    one, other = (components.of_run.take(each) for each in runs.of_tile)
    tiles = np.bincount(np.concatenate([one, other[one != other]]), minlength=components.count).tolist()
    sources, targets = components.sources[::-1], components.targets[::-1]
    # Both ends of a run may lead to one component. The edges are sorted, so such twins are neighbours.
    is_new = (np.diff(sources, prepend=-1) | np.diff(targets, prepend=-1)) != 0
    for source, target in zip(sources[is_new].data, targets[is_new].data, strict=True):
        tiles[source] += tiles[target] if tiles[target] < most else most
    return np.array(tiles, np.int64)


def _lowered_downstream(bounds: NDArray[np.int64], components: Components) -> NDArray[np.int64]:
    """A component lights no more than any that leads to it."""
    lowered = bounds.tolist()
    for source, target in zip(components.sources.data, components.targets.data, strict=True):
        if lowered[source] < lowered[target]:
            lowered[target] = lowered[source]
    return np.array(lowered, np.int64)
