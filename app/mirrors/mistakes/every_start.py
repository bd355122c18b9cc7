"""Counting from every start at once. It is the edge scan over states: a wrong beam need not be reversible."""

import numpy as np

from app.mirrors.grid import Ints
from app.mirrors.scan.runs import Components, Runs, find_components
from app.mirrors.scan.start_sets import WholeSets, tally


def marks_by_start(exits: Ints, starts: int, marks: Ints) -> list[int]:
    """How many distinct marks each start reaches. The starts are the last states, and -1 is no mark."""
    entered = np.arange(len(exits) - starts, len(exits), dtype=np.int32)
    components = _without_chains(find_components(Runs(exits, entered, (entered, entered))))
    sets = WholeSets(components)
    set_of_state = sets.of_component.take(components.of_run)
    states = np.flatnonzero((set_of_state > 0) & (marks >= 0))
    if not len(states):
        return [0] * starts
    states = states[marks[states].argsort(kind="stable")]
    firsts = np.flatnonzero(np.diff(marks[states], prepend=-1))
    by_mark = np.bitwise_or.reduceat(sets.rows.take(set_of_state[states], axis=0), firsts)
    counts: list[int] = tally(by_mark, np.ones(len(by_mark), np.int32)).tolist()
    return counts


def _without_chains(components: Components) -> Components:
    """Most states have one way in, and so the same starts as the state before. Only the others need a set."""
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
