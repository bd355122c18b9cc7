"""Every typo that draws a given map. A *typo* gives one entry of the turn table any other set of headings.

There are 300 typos, and a map for part 2 may come from any start, so they are not traced one by one. For
each typo, one search backwards from the dark tiles finds all the starts whose beams would leave the map.
More headings only light more, so a start that fails with a set of headings fails with every larger set.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from app.mirrors.grid import MOVES, TURNS, Flags, Grid, Start, Turns
from app.mirrors.mistakes import OutOfStatesError, StateBudget
from app.mirrors.mistakes.tracer import SET_UP_WORK
from app.mirrors.mistakes.turns import table_with

Numbers = NDArray[np.intp]

MOST_TILES_SEARCHED = 150 * 150  # on more, the search would use up the work and still not finish
HEADING_SETS = [onward for size in range(5) for onward in combinations(range(4), size)]  # smallest first
IS_TURN = np.array([[[went in onward for went in range(4)] for onward in row] for row in TURNS])


class Cause(NamedTuple):
    """A start and a turn table that draw a map. A mistake that is not in the turns has the right table."""

    start: Start
    turns: Turns


def typos_drawing(
    grid: Grid, starts: Sequence[Start], lit: Flags, dark: Flags, budget: StateBudget
) -> list[Cause] | None:
    """A tile that is neither lit nor dark may be either. None means that it would take too much work."""
    if grid.tiles.size > MOST_TILES_SEARCHED:
        return None
    try:
        search = _Search(grid, lit, dark, budget)
        entries = product(range(len(TURNS)), range(4))
        return [cause for kind, came in entries for cause in search.typos_at(kind, came, starts)]
    except OutOfStatesError:
        return None


class _Search:
    """The tiles that are not dark are numbered, and a state is 4 * tile + heading.

    Two more numbers follow, which no beam leaves: one for all the dark tiles, and one for outside the grid.
    """

    def __init__(self, grid: Grid, lit: Flags, dark: Flags, budget: StateBudget) -> None:
        self.grid, self.budget = grid, budget
        rows, columns = np.nonzero(~dark)
        self.kinds, self.lit, self.dark_tile = grid.tiles[~dark], np.flatnonzero(lit[~dark]), len(rows)
        self.numbers = np.full(dark.shape, self.dark_tile)
        self.numbers[~dark] = np.arange(len(rows))
        rimmed = np.pad(self.numbers, 1, constant_values=self.dark_tile + 1)
        # `ahead[tile, heading]` is the state of a beam that has left the tile with that heading.
        beside = [rimmed[rows + 1 + down, columns + 1 + right] for down, right in MOVES]
        self.ahead = 4 * np.column_stack(beside) + np.arange(4)
        self.states = 4 * (self.dark_tile + 2)
        tile, came, went = np.nonzero(IS_TURN[self.kinds])
        self.right_moves = np.stack([4 * tile + came, self.ahead[tile, went]])

    def typos_at(self, kind: int, came: int, starts: Sequence[Start]) -> Iterator[Cause]:
        tiles = np.flatnonzero(self.kinds == kind)
        changed = 4 * tiles + came
        others = self.right_moves[:, ~np.isin(self.right_moves[0], changed)]
        firsts = np.array([4 * self.numbers[self.grid.entry(start)] + start.heading for start in starts])
        # A beam that never needs the entry is the true one, whatever the entry holds.
        needs_entry = self._reached(others[::-1], changed)[firsts]
        stays_inside: dict[tuple[int, ...], Flags] = {}
        for onward in HEADING_SETS:
            inside = stays_inside[onward] = needs_entry.copy()
            for fewer in combinations(onward, len(onward) - 1) if onward else ():
                inside &= stays_inside[fewer]
            if not inside.any():
                continue
            moves = np.hstack([others, *(np.stack([changed, self.ahead[tiles, went]]) for went in onward)])
            inside &= ~self._reached(moves[::-1], 4 * self.dark_tile + np.arange(4))[firsts]
            # If these starts do not light the whole map together, none of them does alone.
            if onward != TURNS[kind][came] and inside.any() and self._lights_all(moves, firsts[inside]):
                for at in np.flatnonzero(inside).tolist():
                    if self._lights_all(moves, firsts[[at]]):
                        yield Cause(starts[at], table_with({(kind, came): onward}))

    def _lights_all(self, moves: Numbers, firsts: Numbers) -> bool:
        # A tile's four flags are read as one number, which is much faster than any().
        return bool(self._reached(moves, firsts).view(np.uint32)[self.lit].all())

    def _reached(self, moves: Numbers, firsts: Numbers) -> Flags:
        """The states that follow from any of `firsts`. `moves` has a row of sources and a row of targets."""
        self.budget.spend(SET_UP_WORK + self.states // 2)
        root = self.states  # SciPy searches from one node, so one more leads to all the first states
        sources, targets = np.hstack([moves, [np.full_like(firsts, root), firsts]])
        graph = csr_array((np.ones(len(sources)), (sources, targets)), shape=(root + 1, root + 1))
        reached = np.zeros(root + 1, bool)
        reached[breadth_first_order(graph, root, return_predecessors=False)] = True
        return reached[:root]
