"""The one tracer that every mistake is a variation on.

As in beam.py, a *state* is a beam entering a tile with a heading, and each has two exits. A variation
changes the exits, which states the visited set takes for one another, and which *mark* each state leaves.
The count is the number of distinct marks.
"""

from collections import deque
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from propcache.api import cached_property
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from app.mirrors.beam import RIM as OUTSIDE
from app.mirrors.beam import jumps_for, two_way_graph, with_rim
from app.mirrors.grid import (
    EMPTY,
    MOVES,
    PART_ONE,
    SHAPES_REMEMBERED,
    SIDES,
    Bytes,
    Flags,
    Grid,
    Ints,
    Start,
    starts_round,
)
from app.mirrors.mistakes import Bounds, FirstTile, OutOfStatesError, SetKey, StateBudget, Variation
from app.mirrors.mistakes.every_start import marks_by_start
from app.mirrors.mistakes.misreadings import halved
from app.mirrors.mistakes.starts import in_order

WALK_WORK, FLOW_WORK, SET_UP_WORK = 16, 4, 5000  # for a state in Python, a state for all starts, a tracer
MOST_BITS_FLOWED = 1 << 28  # states times starts
MOST_TILES_WALKED = 16  # on so few, a loop in Python is done before SciPy has begun


class WrongTracer:
    """After the grid's own states comes one for each start, which does what the program does on entering."""

    def __init__(self, grid: Grid, way: Variation, budget: StateBudget) -> None:
        budget.spend(SET_UP_WORK + 4 * grid.tiles.size * (4 if way.bounds is Bounds.WRAPPED else 1))
        self.grid, self.way, self.budget = way.rewrite(grid) if way.rewrite else grid, way, budget
        self.is_walked = way.depends_on_order or grid.tiles.size <= MOST_TILES_WALKED
        self.tiles = with_rim(_within_bounds(self.grid, way.bounds))
        self.width, self.first_entry = self.tiles.shape[1], 4 * self.tiles.size
        # The grid's own rows and columns, which begin past the rim and past any negative indexes.
        self.corner = len(self.tiles) - 1 - self.grid.rows, self.width - 1 - self.grid.columns
        self.rows = np.arange(len(self.tiles))[:, None] - self.corner[0]
        self.columns = np.arange(self.width) - self.corner[1]
        self.number = _numbers(self.grid.rows, self.grid.columns)

        jumps = jumps_for(way.turns, self.width)
        exits = jumps.take(self.tiles.reshape(-1), axis=0).reshape(-1, 2)
        exits += np.arange(len(exits), dtype=np.int32).repeat(2).reshape(-1, 2)
        entry_exits, self.entry_tiles = self._entries(jumps)
        self.exits: Ints = np.concatenate([exits, entry_exits], dtype=np.int32)

        marks = self._keys(way.counted)
        self.no_mark = len(marks)
        entry_marks = np.where(self.entry_tiles < 0, self.no_mark, marks[4 * self.entry_tiles])
        if not way.counts_exits:
            marks[(self.tiles == OUTSIDE).reshape(-1).repeat(4)] = self.no_mark
        self.marks: Ints = np.concatenate([marks, entry_marks], dtype=np.int32)

    def count(self, start: Start) -> int:
        return self._count(self._states(start, set()))

    def lit(self, start: Start) -> Flags:
        """The tiles that the program would draw as energized."""
        states = self._states(start, set())
        states = states[self.marks[states] != self.no_mark]
        is_entry = states >= self.first_entry
        lit = np.zeros(self.tiles.shape, bool)
        lit.flat[states[~is_entry] >> 2] = lit.flat[self.entry_tiles[states[is_entry] - self.first_entry]] = (
            True
        )
        if self.way.counted is SetKey.WRAPPED:
            return np.asarray(lit[1:-1, 1:-1].reshape(2, self.grid.rows, 2, -1).any(axis=(0, 2)))
        return lit[self.corner[0] : -1, self.corner[1] : -1]

    def counts(self) -> dict[Start, int]:
        """From each start that the program tries."""
        way = self.way
        starts = [start for start in self.grid.starts if not (way.skips and way.skips(self.grid, start))]
        if way.keeps_visited or way.keeps_energized:
            return self._counts_with_leftovers()
        if self.is_walked:
            return {start: self.count(start) for start in starts}
        counts = self._counts_by_flow()
        return {start: counts[self.number[start]] + way.off_by for start in starts}

    def _entries(self, jumps: Ints) -> tuple[Ints, Ints]:
        """For each start: where its beam goes first, and which position that marks, or -1."""
        way, (rows, columns, headings, sides) = self.way, _entry_table(self.grid.rows, self.grid.columns)
        if way.wrong_way:
            headings = np.where(sides == SIDES.index(way.wrong_way[0]), way.wrong_way[1], headings)
        tiles = (rows + self.corner[0]) * self.width + columns + self.corner[1]
        ahead = np.array([down * self.width + right for down, right in MOVES])[headings]
        first = (4 * tiles + headings)[:, None].repeat(2, axis=1)
        if way.entry is FirstTile.RIGHT:
            return first, tiles - ahead if way.counts_start else np.full_like(tiles, -1)
        acting = EMPTY if way.entry is FirstTile.IGNORED else self.grid.tiles[rows, columns]
        onward = first + jumps[acting, headings]
        # An unused exit points back at the first state, which must not be reached that way.
        onward[:, 1] = np.where(onward[:, 1] == first[:, 1], onward[:, 0], onward[:, 1])
        return onward, np.full_like(tiles, -1) if way.entry is FirstTile.UNCOUNTED else tiles

    def _keys(self, key: SetKey, with_heading: bool = False) -> Ints:
        """A number for each state, below the number of states. Those that the key confuses get the same."""
        states = np.arange(self.first_entry, dtype=np.int32)
        if key in (SetKey.STATE, SetKey.TILE, SetKey.AXIS):
            return states & {SetKey.STATE: ~0, SetKey.TILE: ~3, SetKey.AXIS: ~2}[key]
        if key is SetKey.WRAPPED:
            names = self.rows % self.grid.rows * self.width + self.columns % self.grid.columns
        else:
            first, second = (
                (self.rows, self.columns) if key is SetKey.ROW_COLUMN else (self.columns, self.rows)
            )
            # A leading 1 keeps "0" + "11" apart from "1" + "1".
            names = (_shift(first) + first) * _shift(second) + second
        names = np.where(self.tiles == OUTSIDE, -1, names)
        numbers = np.unique(names, return_inverse=True)[1].reshape(-1).repeat(4)
        return (4 * numbers + (states & 3) * with_heading).astype(np.int32)

    def _count(self, states: Ints) -> int:
        marked = np.zeros(self.no_mark + 1, bool)
        marked[self.marks[states]] = True
        return int(np.count_nonzero(marked[:-1])) + self.way.off_by

    def _states(self, start: Start, visited: set[int]) -> Ints:
        entry = self.first_entry + self.number[start]
        if not self.is_walked:
            self.budget.spend(len(self.exits) // 2)
            return breadth_first_order(self._graph, entry, return_predecessors=False)
        # A walk is charged afterwards, so it begins only if the longest could be paid for.
        self.budget.spend(longest := WALK_WORK * len(self.exits))
        found = (
            self._walk_in_steps(entry)
            if self.way.last_step or self.way.patience
            else self._walk(entry, visited)
        )
        self.budget.left += longest - WALK_WORK * len(found) - len(self.exits) // 100
        return np.array(found, np.int32)

    @cached_property
    def _graph(self) -> "csr_array[np.float64, tuple[int, int]]":
        return two_way_graph(self.exits)

    @cached_property
    def _visited_keys(self) -> Ints:
        return self._keys(self.way.visited, with_heading=True)

    def _walk(self, entry: int, visited: set[int]) -> list[int]:
        """The loop that people write, with their visited set and in their order."""
        way, exits, keys = self.way, self.exits.reshape(-1).data, self._visited_keys.data
        rank = [way.order.branches.index(heading) for heading in range(4)]
        beams, found, walked = deque({exits[2 * entry], exits[2 * entry + 1]}), [entry], set()
        take = beams.popleft if way.order.is_queue else beams.pop
        while beams:
            state = take()
            if keys[state] in visited or state in walked:
                if way.marks_revisits:
                    found.append(state)
                continue
            found.append(state)
            one, other = exits[2 * state], exits[2 * state + 1]
            if way.stores_after_turn:
                walked.add(state)  # or a loop with no empty tile would never end
                visited.update(state & ~3 | onward & 3 for onward in (one, other) if onward != state)
            else:
                visited.add(keys[state])
            if other != state:
                beams.extend(
                    (one, other) if (rank[one & 3] < rank[other & 3]) == way.order.is_queue else (other, one)
                )
            elif one != state:
                beams.append(one)
        return found

    def _walk_in_steps(self, entry: int) -> list[int]:
        """All beams move together, until a last step or until nothing new has been lit for a while."""
        exits, marks = self.exits.reshape(-1).data, self.marks.data
        beams, found, lit, idle = {exits[2 * entry]}, {entry}, {self.no_mark}, 0
        for _ in range(self.way.last_step or len(self.exits)):
            found |= beams
            fresh = {marks[state] for state in beams} - lit
            lit |= fresh
            idle = 0 if fresh else idle + 1
            beams = {exits[2 * state + way] for state in beams for way in (0, 1)} - found
            if not beams or idle == self.way.patience:
                break
        return list(found)

    def _counts_with_leftovers(self) -> dict[Start, int]:
        way, counts = self.way, {}
        visited: set[int] = set()
        marks: set[int] = set()
        first = [PART_ONE] if way.after_part_one else []
        for start in first + in_order(self.grid, way.loops):
            # An energized set that is kept ends up the same whether or not the visited set is kept too.
            marks = marks if way.keeps_energized else set()
            marks.update(self.marks[self._states(start, visited)].tolist())
            counts[start] = len(marks) - 1  # each start's own state leaves no mark
        return counts

    def _counts_by_flow(self) -> list[int]:
        if len(self.exits) * len(self.number) > MOST_BITS_FLOWED:
            raise OutOfStatesError
        self.budget.spend(SET_UP_WORK + FLOW_WORK * len(self.exits))
        return marks_by_start(
            self.exits, len(self.number), np.where(self.marks == self.no_mark, -1, self.marks)
        )


def _within_bounds(grid: Grid, bounds: Bounds) -> Bytes:
    if bounds is Bounds.WRAPPED:
        return np.tile(grid.tiles, (2, 2))
    tiles = grid.tiles.copy()
    if bounds is Bounds.HALVED:
        tiles = halved(grid).tiles.copy()
        for row, text in enumerate(grid.text.split()):
            tiles[row, grid.columns - text.count("\\\\") :] = OUTSIDE
    elif bounds is not Bounds.RIGHT:
        edge = 0 if bounds is Bounds.NO_FIRST else -1
        tiles[edge] = tiles[:, edge] = OUTSIDE
    return tiles


def _shift(numbers: NDArray[np.int_]) -> NDArray[np.int_]:
    """Ten to the power of each number's count of digits."""
    powers = 10 ** np.arange(1, 7)
    return powers[powers.searchsorted(numbers, side="right")]


@lru_cache(maxsize=SHAPES_REMEMBERED)
def _numbers(rows: int, columns: int) -> dict[Start, int]:
    return {start: number for number, start in enumerate(starts_round(rows, columns))}


@lru_cache(maxsize=SHAPES_REMEMBERED)
def _entry_table(rows: int, columns: int) -> Ints:
    """Each start's row, column, heading and side, as four rows."""
    grid = Grid(("." * columns + "\n") * rows)
    return np.array(
        [(*grid.entry(each), each.heading, SIDES.index(each.side)) for each in grid.starts], np.int32
    ).T
