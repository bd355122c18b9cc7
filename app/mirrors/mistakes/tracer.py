"""The one tracer that every mistake is a variation on.

As in beam.py, a *state* is a beam entering a tile with a heading, and each has two exits. A variation
changes the exits, which states share a key in the visited set, and which *mark* each state leaves. The
count is the number of distinct marks.

SciPy searches the graph of states, unless the order of the beams matters. Then a plain loop *walks* it.
"""

from collections import deque
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from propcache.api import cached_property
from scipy.sparse.csgraph import breadth_first_order

from app.mirrors.beam import RIM as OUTSIDE
from app.mirrors.beam import Graph, jumps_for, two_way_graph, with_rim
from app.mirrors.grid import EMPTY, MOVES, PART_ONE, SHAPES_REMEMBERED, SIDES, Bytes, Flags, Grid, Ints, Start
from app.mirrors.mistakes import (
    Bounds,
    FirstTile,
    OutOfStatesError,
    SetKey,
    StateBudget,
    Variation,
    starts_in_order,
)
from app.mirrors.scan.runs import Components, Runs, find_components
from app.mirrors.scan.start_sets import WholeSets, tally

SET_UP_WORK = 5000  # to build a tracer or a graph
WALK_WORK = 16  # to walk one state
FLOW_WORK = 4  # to find all the starts that reach one state
MOST_BITS_FLOWED = 1 << 28  # states times starts
MOST_TILES_WALKED = 16  # on so few, a loop in Python is done before SciPy has begun
KEY_MASKS = {SetKey.STATE: ~0, SetKey.TILE: ~3, SetKey.AXIS: ~2}


class WrongTracer:
    """After the grid's own states comes an *entry* for each start, which acts as the program's first move."""

    def __init__(self, grid: Grid, way: Variation, budget: StateBudget) -> None:
        budget.spend(SET_UP_WORK + 4 * grid.tiles.size * (4 if way.bounds is Bounds.WRAPPED else 1))
        self.grid = way.rewrite(grid) if way.rewrite else grid
        self.way, self.budget = way, budget
        self.is_walked = way.depends_on_order or grid.tiles.size <= MOST_TILES_WALKED
        self.tiles = with_rim(self._tiles_in_bounds(grid))
        self.width, self.first_entry = self.tiles.shape[1], 4 * self.tiles.size
        # The grid's own first row and column come after the rim, and after any negative indexes.
        self.top, self.left = len(self.tiles) - 1 - self.grid.rows, self.width - 1 - self.grid.columns
        self.start_indexes, start_table = _start_tables(self.grid.rows, self.grid.columns)

        jumps = jumps_for(way.turns, self.width)
        exits = jumps.take(self.tiles.reshape(-1), axis=0).reshape(-1, 2)
        exits += np.arange(len(exits), dtype=np.int32).repeat(2).reshape(-1, 2)
        entry_exits, self.entry_tiles = self._entries(jumps, start_table)
        self.exits: Ints = np.concatenate([exits, entry_exits], dtype=np.int32)

        marks = self._keys(way.counted)
        self.no_mark = len(marks)
        entry_marks = np.where(self.entry_tiles < 0, self.no_mark, marks[4 * self.entry_tiles])
        if not way.counts_exits:
            marks[(self.tiles == OUTSIDE).reshape(-1).repeat(4)] = self.no_mark
        self.marks: Ints = np.concatenate([marks, entry_marks], dtype=np.int32)

    def count(self, start: Start) -> int:
        marked = np.zeros(self.no_mark + 1, bool)
        marked[self.marks[self._states(start, set())]] = True
        return int(np.count_nonzero(marked[:-1])) + self.way.off_by

    def energized(self, start: Start) -> Flags:
        """Return the tiles that the program would draw as energized."""
        states = self._states(start, set())
        tile_of_state = np.concatenate([np.arange(self.first_entry) >> 2, self.entry_tiles])
        drawn = np.zeros(self.tiles.shape, bool)
        drawn.flat[tile_of_state[states[self.marks[states] != self.no_mark]]] = True
        if self.way.counted is SetKey.WRAPPED:
            return np.asarray(drawn[1:-1, 1:-1].reshape(2, self.grid.rows, 2, -1).any(axis=(0, 2)))
        return drawn[self.top : -1, self.left : -1]

    def counts(self) -> dict[Start, int]:
        """Return the count from each start that the program tries."""
        if self.way.keeps_visited or self.way.keeps_energized:
            return self._counts_with_leftovers()
        starts = [start for start in self.grid.starts if self.way.tries(self.grid, start)]
        if self.is_walked:
            return {start: self.count(start) for start in starts}
        counts = self._counts_by_flow()
        return {start: counts[self.start_indexes[start]] + self.way.off_by for start in starts}

    def _tiles_in_bounds(self, as_written: Grid) -> Bytes:
        bounds, tiles = self.way.bounds, self.grid.tiles.copy()
        if bounds is Bounds.WRAPPED:
            return np.tile(tiles, (2, 2))
        if bounds is Bounds.HALVED:
            for row, text in enumerate(as_written.text.split()):
                tiles[row, len(text) - text.count("\\\\") :] = OUTSIDE
        elif bounds is not Bounds.RIGHT:
            edge = 0 if bounds is Bounds.NO_FIRST else -1
            tiles[edge] = tiles[:, edge] = OUTSIDE
        return tiles

    def _entries(self, jumps: Ints, start_table: Ints) -> tuple[Ints, Ints]:
        """Return each entry's two exits, and the position that it marks, or -1."""
        way, (rows, columns, headings, sides) = self.way, start_table
        if way.wrong_way:
            side, heading = way.wrong_way
            headings = np.where(sides == SIDES.index(side), heading, headings)
        tiles = (rows + self.top) * self.width + columns + self.left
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
        """Number the states, so that those with the same key get the same number."""
        states = np.arange(self.first_entry, dtype=np.int32)
        if key in KEY_MASKS:
            return states & KEY_MASKS[key]
        rows, columns = np.arange(len(self.tiles))[:, None] - self.top, np.arange(self.width) - self.left
        if key is SetKey.WRAPPED:
            names = rows % self.grid.rows * self.width + columns % self.grid.columns
        else:
            first, second = (rows, columns) if key is SetKey.ROW_COLUMN else (columns, rows)
            # A leading 1 keeps "0" + "11" apart from "1" + "1".
            names = (_next_power_of_ten(first) + first) * _next_power_of_ten(second) + second
        names = np.where(self.tiles == OUTSIDE, -1, names)
        numbers = np.unique(names, return_inverse=True)[1].reshape(-1).repeat(4)
        return (4 * numbers + (states & 3 if with_heading else 0)).astype(np.int32)

    def _states(self, start: Start, visited: set[int]) -> Ints:
        """Return the states that the start's beam reaches."""
        entry = self.first_entry + self.start_indexes[start]
        if not self.is_walked:
            self.budget.spend(len(self.exits) // 2)
            return breadth_first_order(self._graph, entry, return_predecessors=False)
        # A walk's length is not known beforehand, so pay for the longest and get the difference back.
        longest = WALK_WORK * len(self.exits)
        self.budget.spend(longest)
        stops_early = self.way.last_step or self.way.patience
        found = self._walk_in_steps(entry) if stops_early else self._walk(entry, visited)
        self.budget.left += longest - WALK_WORK * len(found) - len(self.exits) // 100
        return np.array(found, np.int32)

    @cached_property
    def _graph(self) -> Graph:
        return two_way_graph(self.exits)

    @cached_property
    def _visited_keys(self) -> Ints:
        return self._keys(self.way.visited, with_heading=True)

    def _walk(self, entry: int, visited: set[int]) -> list[int]:
        """Follow the beams as a person's loop does, with its visited set and in its order."""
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
                walked.add(state)  # without this, a loop with no empty tile would never end
                visited.update(state & ~3 | onward & 3 for onward in (one, other) if onward != state)
            else:
                visited.add(keys[state])
            if other != state:
                sooner, later = (one, other) if rank[one & 3] < rank[other & 3] else (other, one)
                beams.extend((sooner, later) if way.order.is_queue else (later, sooner))
            elif one != state:
                beams.append(one)
        return found

    def _walk_in_steps(self, entry: int) -> list[int]:
        """Move all beams together, until the last step or until no new tile is energized for a while."""
        exits, marks = self.exits.reshape(-1).data, self.marks.data
        beams, found, marked, idle = {exits[2 * entry]}, {entry}, {self.no_mark}, 0
        for _ in range(self.way.last_step or len(self.exits)):
            found |= beams
            fresh = {marks[state] for state in beams} - marked
            marked |= fresh
            idle = 0 if fresh else idle + 1
            beams = {exits[2 * state + branch] for state in beams for branch in (0, 1)} - found
            if not beams or idle == self.way.patience:
                break
        return list(found)

    def _counts_with_leftovers(self) -> dict[Start, int]:
        """Count from each start in turn, for a program that does not clear its sets between starts."""
        counts, visited, marks = {}, set[int](), set[int]()
        first = [PART_ONE] if self.way.after_part_one else []
        for start in first + starts_in_order(self.grid, self.way.loops):
            # An energized set that is kept ends up the same whether or not the visited set is kept too.
            if not self.way.keeps_energized:
                marks.clear()
            marks.update(self.marks[self._states(start, visited)].tolist())
            counts[start] = len(marks) - 1  # the entry leaves `no_mark`, which is not counted
        return counts

    def _counts_by_flow(self) -> list[int]:
        """Count from all starts at once. This scans states, since runs need a beam that can be reversed."""
        if len(self.exits) * len(self.start_indexes) > MOST_BITS_FLOWED:
            raise OutOfStatesError
        self.budget.spend(SET_UP_WORK + FLOW_WORK * len(self.exits))
        entries = np.arange(self.first_entry, len(self.exits), dtype=np.int32)
        components = _without_chains(find_components(Runs(self.exits, entries, (entries, entries))))
        sets = WholeSets(components)
        set_of_state = sets.of_component.take(components.of_run)
        states = np.flatnonzero((set_of_state > 0) & (self.marks != self.no_mark))
        if not len(states):
            return [0] * len(entries)
        # The starts that leave a mark are the union of the starts that reach each state with that mark.
        states = states[self.marks[states].argsort(kind="stable")]
        firsts = np.flatnonzero(np.diff(self.marks[states], prepend=-1))
        by_mark = np.bitwise_or.reduceat(sets.rows.take(set_of_state[states], axis=0), firsts)
        counts: list[int] = tally(by_mark, np.ones(len(by_mark), np.int32)).tolist()
        return counts


def _without_chains(components: Components) -> Components:
    """Merge each component that has one way in with the one before it, since the same starts reach both."""
    ways_in = np.bincount(components.targets, minlength=components.count)
    ways_in[components.entered] = 2
    follows = ways_in[components.targets] == 1
    leader = np.arange(components.count)
    leader[components.targets[follows]] = components.sources[follows]
    while not np.array_equal(further := leader[leader], leader):
        leader = further
    # Leaders keep their order, so numbers still fall along every edge.
    number = (np.cumsum(ways_in != 1, dtype=np.int32) - 1)[leader]
    edges = number[components.sources[~follows]], number[components.targets[~follows]]
    return Components(int(number.max()) + 1, number[components.of_run], number[components.entered], *edges)


def _next_power_of_ten(numbers: NDArray[np.int_]) -> NDArray[np.int_]:
    powers = 10 ** np.arange(1, 7)
    return powers[powers.searchsorted(numbers, side="right")]


@lru_cache(maxsize=SHAPES_REMEMBERED)
def _start_tables(rows: int, columns: int) -> tuple[dict[Start, int], Ints]:
    """Return each start's index, and an array whose four rows are their rows, columns, headings and sides."""
    grid = Grid(("." * columns + "\n") * rows)
    table = [(*grid.entry(start), start.heading, SIDES.index(start.side)) for start in grid.starts]
    return {start: index for index, start in enumerate(grid.starts)}, np.array(table, np.int32).T
