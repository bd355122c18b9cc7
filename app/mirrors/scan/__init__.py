r"""The edge scan: how many tiles each start energizes, for all starts at once.

A search from each start would walk the same paths hundreds of times. The scan walks them once, and
carries along the set of starts that have come that way. Here it is on a 3×3 grid:

>>> from app.mirrors.grid import Grid, Start
>>> grid = Grid(".\\.\n.-.\n...\n")

**1. Cut it into runs** (runs.py). A *run* is a straight stretch between the tiles that turn a beam. The
mirror cuts its row and its column. The - lies along its row, so it cuts only its column.

    grid      runs across      runs down
                                   5          5 is the stub between the edge and the mirror
    . \ .       0  \  1         4  \  8
                                4  6  8
    . - .       2  2  2         4  -  8
    . . .       3  3  3         4  7  8

The mirror joins 0 with 6, and 1 with 5, both ways. The splitter leads one way, from 6 and from 7 into 2.

>>> from app.mirrors.scan.runs import cut_into_runs
>>> runs = cut_into_runs(grid)
>>> [(run, to) for run, ends in enumerate(runs.exits.tolist()) for to in ends if to != run]
[(0, 6), (1, 5), (5, 1), (6, 0), (6, 2), (7, 2)]

**2. Find the components** (components.py). Runs that reach each other form a *component*, and are lit
together. Here those are 0 with 6, and 1 with 5.

**3. Find which starts light each** (whole.py). A component's *start set* is the starts that enter it, and
all that flow in from upstream.

    component   entered by          flows in from   start set
    0 6         left-1                              left-1
    1 5         top-2, right-1                      top-2, right-1
    7           bottom-2                            bottom-2
    2           left-2, right-2     0 6, and 7      left-2, right-2, left-1, bottom-2
    3, 4, 8     a start at each end                 those two, for each

**4. Count the tiles** (pairs.py, whole.py). A tile has two runs, and is lit by the starts of either. An empty
tile has its run across and its run down, a mirror one run for each face, and a splitter its own run twice.

>>> for row in range(3):
...     print(*[(int(runs.of_tile[0][at]), int(runs.of_tile[1][at])) for at in range(3 * row, 3 * row + 3)])
(0, 4) (6, 5) (1, 8)
(2, 4) (2, 2) (2, 8)
(3, 4) (3, 7) (3, 8)

left-1 is in the start sets of runs 0, 6 and 2, and five tiles have one of those runs:

>>> scan(grid).by_start[Start("left", 1)]
5
>>> scan(grid).by_side()
{'top': [3, 2, 3], 'bottom': [3, 4, 3], 'left': [5, 3, 3], 'right': [2, 3, 3]}

On a real grid many tiles have the same pair of start sets, so each distinct pair is counted once, with
its number of tiles as a weight.

counting.py puts the steps together. For a large grid it takes steps 3 and 4 from banded.py, which gives the
same counts in bounded memory, and can be left for a second reading.
"""

from functools import partial

import numpy as np

from app.mirrors.grid import Grid, Ints
from app.mirrors.scan.banded import BandedSets
from app.mirrors.scan.core import find_core
from app.mirrors.scan.result import Core as Core
from app.mirrors.scan.result import Scan as Scan
from app.mirrors.scan.runs import Components, Runs, cut_into_runs, find_components
from app.mirrors.scan.start_sets import Pairs, WholeSets

# The scan's steps, in order.

MOST_BITS_HELD_WHOLE = 1 << 26  # components times starts: 8 MB


def scan(grid: Grid) -> Scan:
    """The counts alone."""
    runs = cut_into_runs(grid)
    return Scan(grid, _count(runs, find_components(runs))[: len(grid.starts)].tolist())


def survey(grid: Grid) -> Scan:
    """The counts and the core."""
    return _survey(grid, with_starts_per_tile=False)[0]


def scan_with_starts_per_tile(grid: Grid) -> tuple[Scan, Ints]:
    """The survey too, for little more than the cost of one."""
    return _survey(grid, with_starts_per_tile=True)


def _survey(grid: Grid, with_starts_per_tile: bool) -> tuple[Scan, Ints]:
    runs = cut_into_runs(grid)
    components = find_components(runs)
    sets, pairs = _sets_and_pairs(runs, components)
    per_pair = np.zeros(len(pairs.tiles), np.int32)
    # The sets are padded to whole words.
    counts = sets.count(pairs, per_pair if with_starts_per_tile else None)[: len(grid.starts)].tolist()
    per_tile = pairs.spread(per_pair).reshape(grid.tiles.shape) if with_starts_per_tile else per_pair[:0]
    starts = sets.sizes().take(sets.of_component[: components.count])
    del sets, pairs  # the core may build its own
    core = find_core(grid, runs, components, starts, max(counts), partial(_count, runs))
    return Scan(grid, counts, core), per_tile


def _count(runs: Runs, components: Components) -> Ints:
    sets, pairs = _sets_and_pairs(runs, components)
    return sets.count(pairs, None)


def _sets_and_pairs(runs: Runs, components: Components) -> tuple[WholeSets | BandedSets, Pairs]:
    is_small = components.count * len(components.entered) <= MOST_BITS_HELD_WHOLE
    sets = WholeSets(components) if is_small else BandedSets(components)
    return sets, Pairs(runs, sets.of_component.take(components.of_run), len(sets))
