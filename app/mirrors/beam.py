r"""Follow one beam through a grid, by a breadth-first search.

A *state* is a beam entering a tile with a heading. The beam enters its first tile at *step* 1, and moves one
tile a step. The grid gets a *rim* of tiles that swallow the beam, so that no move needs a bounds check.

>>> beam = trace(Grid(".\\.\n.-.\n"), Start("left", 1))
>>> print(np.where(beam.is_energized, beam.arrival, 0))
[[1 2 0]
 [4 3 4]]

A loop in Python would take seconds on the largest grid. So the whole graph of states is built with array
arithmetic, SciPy searches it, and the steps are worked out from the order in which it found the states.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from propcache.api import cached_property
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from app.mirrors.grid import MOVES, TURNS, Bytes, Flags, Grid, Ints, Start, Turns

Graph: TypeAlias = "csr_array[np.float64, tuple[int, int]]"

RIM = len(TURNS)  # The rim is one more sort of tile, numbered after the real ones.
NEVER = np.iinfo(np.int32).max  # This is later than any step, so min() and <= need no special case.


@dataclass(frozen=True)
class Beam:
    """`steps[heading, row, column]` is when the beam first enters a tile that way, or NEVER."""

    steps: Ints

    @cached_property
    def arrival(self) -> Ints:
        """The step at which the beam first enters each tile, or NEVER."""
        first: Ints = self.steps.min(axis=0)
        return first

    @cached_property
    def is_energized(self) -> Flags:
        return self.arrival < NEVER

    @cached_property
    def energized(self) -> int:
        return int(np.count_nonzero(self.is_energized))

    @cached_property
    def last_step(self) -> int:
        return int(self.steps.max(initial=0, where=self.steps != NEVER))

    def directions(self) -> Bytes:
        """Return the number of headings with which the beam enters each tile."""
        count: Bytes = (self.steps != NEVER).sum(axis=0, dtype=np.uint8)
        return count

    def states(self, step: int) -> tuple[int, int]:
        """Return how many states are new at this step (the live beams), and how many are seen so far."""
        return int(np.count_nonzero(self.steps == step)), int(np.count_nonzero(self.steps <= step))

    def until(self, step: int) -> Self:
        return type(self)(np.where(self.steps <= step, self.steps, np.int32(NEVER)))


class Tracer:
    """Follows beams through one grid. States are numbered (row * width + column) * 4 + heading.

    With that numbering a move adds the same amount wherever it is made, and `state >> 2` is the tile.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.width = grid.columns + 2
        # One look-up gives every state its two jumps, and adding its own number makes them successors.
        exits = jumps_for(TURNS, self.width).take(with_rim(grid.tiles), axis=0).reshape(-1, 2)
        states = np.arange(len(exits), dtype=np.int32)
        # Add to each column separately, since broadcasting along an axis of two is several times slower.
        exits[:, 0] += states
        exits[:, 1] += states
        self.graph = two_way_graph(exits)

    def state(self, start: Start) -> int:
        """Return the start's first state. The rim shifts every row and column by one."""
        row, column = self.grid.entry(start)
        return ((row + 1) * self.width + column + 1) * 4 + start.heading

    def reach(self, state: int) -> Ints:
        """Return every state that follows from this one, including those on the rim."""
        return breadth_first_order(self.graph, state, return_predecessors=False)

    def trace(self, start: Start) -> Beam:
        order, parents = breadth_first_order(self.graph, self.state(start))
        steps = np.full(len(parents), NEVER, np.int32)
        # SciPy gives parents and not depths. The first state has no parent.
        children = np.bincount(parents[order[1:]], minlength=len(parents))[order]
        steps[order] = _depths(children)
        # Drop the rim, and put the heading first: min() is far faster over the first axis than the last.
        by_heading = steps.reshape(-1, self.width, 4)[1:-1, 1:-1].transpose(2, 0, 1)
        return Beam(np.ascontiguousarray(by_heading))


def trace(grid: Grid, start: Start) -> Beam:
    return Tracer(grid).trace(start)


def with_rim(tiles: Bytes) -> Bytes:
    rimmed = np.full((tiles.shape[0] + 2, tiles.shape[1] + 2), RIM, np.uint8)
    rimmed[1:-1, 1:-1] = tiles
    return rimmed


@lru_cache(maxsize=1024)
def jumps_for(table: Turns, width: int) -> Ints:
    """Return what to add to a state to get its two successors, by tile and heading."""
    # A jump of 0 leads back to the same state: it stops a beam on the rim, and fills an unused way.
    jumps = np.zeros((RIM + 1, 4, 2), np.int32)
    for tile, turns in enumerate(table):
        for heading, onward in enumerate(turns):
            for way, turned in enumerate(onward):
                down, right = MOVES[turned]
                # Move to the next tile, and exchange the old heading for the new.
                jumps[tile, heading, way] = (down * width + right) * 4 + turned - heading
    return jumps


def _depths(children: NDArray[np.intp]) -> Ints:
    """Return the depth of each node of a tree, given each node's number of children in breadth-first order.

    >>> _depths(np.array([2, 1, 1, 0, 0])).tolist()
    [1, 2, 2, 3, 3]
    """
    # The children of all nodes up to the end of one level reach just to the end of the next, so the
    # loop takes one turn a level and not one a node.
    # `.data` is a memoryview: it is indexed faster than an array, and copies nothing as a list would.
    last_child = np.cumsum(children, out=children).data
    opens_level = np.zeros(len(children), np.uint8)
    opens_level[0] = 1
    marks, end, last = opens_level.data, 0, len(children) - 1
    while end < last:
        marks[end + 1] = 1
        end = last_child[end]
    # A node's depth is the number of levels opened up to it.
    return np.cumsum(opens_level, dtype=np.int32)


def two_way_graph(exits: Ints) -> Graph:
    """Wrap the exits for SciPy, with no copy. Node n leads to both of `exits[n]`, which may be n itself."""
    nodes = exits.size // 2
    # The searches ignore weights, so one number stands for them all, in the type that SciPy would copy to.
    weights = np.broadcast_to(np.float64(1), exits.size)
    offsets = np.arange(0, exits.size + 1, 2, dtype=np.int32)
    return csr_array((weights, exits.reshape(-1), offsets), shape=(nodes, nodes))
