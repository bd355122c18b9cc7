"""Find every typo that draws a given map. A *typo* gives one entry of the turn table other headings.

There are 300 typos, and a map for part 2 may come from any start, so they are not traced one by one. For
each typo, one search backwards from the dark tiles finds all the starts whose beams would leave the map.
More headings only energize more, so a start that fails with a set of headings fails with every larger set.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from app.mirrors.grid import MOVES, TURNS, Flags, Grid, Ints, Start, Turns
from app.mirrors.mistakes import OutOfStatesError, StateBudget
from app.mirrors.mistakes.tracer import SET_UP_WORK
from app.mirrors.mistakes.turns import table_with

Indexes = NDArray[np.intp]

MOST_TILES_SEARCHED = 150 * 150  # on more, the search would use up the work and still not finish
HEADING_SETS = [onward for size in range(5) for onward in combinations(range(4), size)]  # smallest first
IS_TURN = np.array([[[went in onward for went in range(4)] for onward in row] for row in TURNS])


class MapCause(NamedTuple):
    """A start and a turn table that draw a map. A mistake that is not in the turns has the right table."""

    start: Start
    turns: Turns


def typos_drawing(
    grid: Grid, starts: Sequence[Start], energized: Flags, dark: Flags, budget: StateBudget
) -> list[MapCause] | None:
    """Return the typos, or None if that takes too much work. A tile in neither array may be either."""
    if grid.tiles.size > MOST_TILES_SEARCHED:
        return None
    search = _TypoSearch(grid, starts, energized, dark, budget)
    try:
        return [cause for entry in product(range(len(TURNS)), range(4)) for cause in search.typos_at(*entry)]
    except OutOfStatesError:
        return None


class _TypoSearch:
    """The tiles that are not dark are numbered, and a state is 4 * tile + heading.

    Two more tiles follow, which no beam leaves: one stands for all the dark tiles, and one for the outside.
    `exits[state, heading]` is the next state of a beam that leaves with that heading, or else the outside.
    `sources` has the same moves backwards. All moves into a state come from one tile, so it has a column for
    each heading on that tile.
    """

    def __init__(
        self, grid: Grid, starts: Sequence[Start], energized: Flags, dark: Flags, budget: StateBudget
    ) -> None:
        self.starts, self.budget = starts, budget
        rows, columns = np.nonzero(~dark)
        self.kinds, self.energized = grid.tiles[~dark], np.flatnonzero(energized[~dark])
        self.dark_tile, self.outside = len(rows), 4 * (len(rows) + 1)
        numbers = np.full(dark.shape, self.dark_tile)
        numbers[~dark] = np.arange(len(rows))
        self.firsts = np.array([4 * numbers[grid.entry(start)] + start.heading for start in starts])
        rimmed = np.pad(numbers, 1, constant_values=self.dark_tile + 1)
        # `ahead[tile, heading]` is the state of a beam that has left the tile with that heading.
        beside = [rimmed[rows + 1 + down, columns + 1 + right] for down, right in MOVES]
        self.ahead = 4 * np.column_stack(beside) + np.arange(4)
        self.exits, self.sources = np.full((2, self.outside + 4, 4), self.outside, np.int32)
        self.meets_dark = np.arange(len(self.exits)) >> 2 == self.dark_tile  # now, or after one move
        for came in range(4):
            self._set_turns(np.arange(len(rows)), came, IS_TURN[self.kinds, came])

    def typos_at(self, kind: int, came: int) -> Iterator[MapCause]:
        tiles = np.flatnonzero(self.kinds == kind)
        # A beam that never needs the entry is the true beam, whatever the entry holds.
        needs_entry = self._reached(self.sources, 4 * tiles + came)[self.firsts]
        stays_inside: dict[tuple[int, ...], Flags] = {}
        for onward in HEADING_SETS:
            inside = stays_inside[onward] = needs_entry.copy()
            for dropped in onward:
                inside &= stays_inside[tuple(went for went in onward if went != dropped)]
            if not inside.any():
                continue
            self._set_turns(tiles, came, np.array([went in onward for went in range(4)]))
            inside &= ~self._reached(self.sources, np.flatnonzero(self.meets_dark))[self.firsts]
            # If these starts do not fill the map together, none of them does alone.
            if onward != TURNS[kind][came] and inside.any() and self._fills_map(self.firsts[inside]):
                for index in np.flatnonzero(inside).tolist():
                    if self._fills_map(self.firsts[[index]]):
                        yield MapCause(self.starts[index], table_with({(kind, came): onward}))
        self._set_turns(tiles, came, IS_TURN[kind, came])

    def _set_turns(self, tiles: Indexes, came: int, goes: Flags) -> None:
        """Make a beam that enters these tiles with heading `came` leave with each heading that `goes`."""
        states, ahead = 4 * tiles + came, self.ahead[tiles]
        self.exits[states] = np.where(goes, ahead, self.outside)
        self.sources[ahead, came] = np.where(goes, states[:, None], self.outside)
        self.sources[4 * self.dark_tile :] = self.outside
        self.meets_dark[states] = (goes & (ahead >> 2 == self.dark_tile)).any(axis=1)

    def _fills_map(self, firsts: Indexes) -> bool:
        # Reading a tile's four flags as one number is much faster than any().
        return bool(self._reached(self.exits, firsts).view(np.uint32)[self.energized].all())

    def _reached(self, exits: Ints, firsts: Indexes) -> Flags:
        """Return, for each state, whether it follows from any of `firsts`."""
        self.budget.spend(SET_UP_WORK + len(exits) // 2)
        root = len(exits)  # SciPy searches from one node, so an extra node leads to all the first states
        targets = np.concatenate([exits.reshape(-1), firsts], dtype=np.int32)
        offsets = np.arange(0, exits.size + 5, 4, dtype=np.int32)
        offsets[-1] = len(targets)
        weights = np.broadcast_to(np.float64(1), len(targets))
        graph = csr_array((weights, targets, offsets), shape=(root + 1, root + 1))
        reached = np.zeros(root + 1, bool)
        reached[breadth_first_order(graph, root, return_predecessors=False)] = True
        return reached[:root]
