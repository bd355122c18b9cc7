r"""The edge scan: how many tiles each start energizes, for all starts at once.

A search from each start would walk the same paths hundreds of times. The scan walks them once, and
carries along the set of starts that have come that way. Here it is on a 3×3 grid:

>>> grid = Grid(".\\.\n.-.\n...\n")

**1. Cut the grid into runs** (runs.py). A *run* is a straight stretch between the tiles that turn a beam.
The mirror cuts its row and its column. The - lies along its row, so it cuts only its column.

    grid      runs across      runs down
                                   5          5 is the stub between the edge and the mirror
    . \ .       0  \  1         4  \  8
                                4  6  8
    . - .       2  2  2         4  -  8
    . . .       3  3  3         4  7  8

The mirror joins 0 with 6, and 1 with 5, both ways. The splitter leads one way, from 6 and from 7 into 2.

>>> runs = cut_into_runs(grid)
>>> [(run, to) for run, ends in enumerate(runs.exits.tolist()) for to in ends if to != run]
[(0, 6), (1, 5), (5, 1), (6, 0), (6, 2), (7, 2)]

**2. Find the components** (runs.py). Runs that all lead to each other form a *component*, and are energized
together. Here 0 and 6 form one, 1 and 5 form another, and each other run is a component by itself.

**3. Find which starts reach each component** (start_sets.py). A component's *start set* holds the starts
that enter it, and all the starts that flow in from the components upstream.

    component   entered by          flows in from   start set
    0 6         left-1                              left-1
    1 5         top-2, right-1                      top-2, right-1
    7           bottom-2                            bottom-2
    2           left-2, right-2     0 6, and 7      left-2, right-2, left-1, bottom-2
    3, 4, 8     a start at each end                 those two, for each

**4. Count the tiles** (counting.py). A tile has two runs, and the starts of either energize it. An empty
tile has its run across and its run down, a mirror one run for each face, and a splitter its own run twice.

>>> pairs = list(zip(runs.of_tile[0].tolist(), runs.of_tile[1].tolist()))
>>> print(pairs[:3], pairs[3:6], pairs[6:], sep="\n")
[(0, 4), (6, 5), (1, 8)]
[(2, 4), (2, 2), (2, 8)]
[(3, 4), (3, 7), (3, 8)]

left-1 is in the start sets of runs 0, 6 and 2, and five tiles have one of those runs:

>>> scan(grid).by_start[Start("left", 1)]
5
>>> scan(grid).by_side()
{'top': [3, 2, 3], 'bottom': [3, 4, 3], 'left': [5, 3, 3], 'right': [2, 3, 3]}

The other two modules can be left for a second reading. banded.py does steps 3 and 4 in bounded memory, for
large grids. core.py finds the loop that explains the counts; a *survey* is a scan together with that core.
"""

from dataclasses import dataclass
from itertools import islice

from propcache.api import cached_property

from app.mirrors.grid import SIDES, Grid, Ints, Start
from app.mirrors.scan.core import Core, find_core
from app.mirrors.scan.counting import count_tiles
from app.mirrors.scan.runs import cut_into_runs, find_components


@dataclass(frozen=True)
class Scan:
    grid: Grid
    counts: list[int]  # The tiles that each start energizes, in the order of grid.starts.
    core: Core | None = None  # Only a survey has a core, and only if some start reaches a loop.

    @cached_property
    def part2(self) -> int:
        return max(self.counts)

    @cached_property
    def by_start(self) -> dict[Start, int]:
        return dict(zip(self.grid.starts, self.counts, strict=True))

    @property
    def best(self) -> list[Start]:
        return [start for start, count in self.by_start.items() if count == self.part2]

    def adds(self, start: Start) -> int | None:
        """Return how many tiles the start energizes beyond the core, or None if it misses the core."""
        return self.by_start[start] - self.core.tiles if self.core and start in self.core.starts else None

    def top(self, many: int) -> list[tuple[Start, int]]:
        return sorted(self.by_start.items(), key=lambda entry: -entry[1])[:many]

    def by_side(self) -> dict[str, list[int]]:
        counts = iter(self.counts)
        return {side: list(islice(counts, self.grid.side_length(side))) for side in SIDES}


def scan(grid: Grid) -> Scan:
    """Count the tiles that each start energizes."""
    runs = cut_into_runs(grid)
    return Scan(grid, count_tiles(runs, find_components(runs)).tiles_per_start)


def survey(grid: Grid) -> Scan:
    """Count the tiles that each start energizes, and find the core."""
    runs = cut_into_runs(grid)
    components = find_components(runs)
    counts = count_tiles(runs, components)
    return Scan(grid, counts.tiles_per_start, find_core(grid, runs, components, counts))


def scan_with_starts_per_tile(grid: Grid) -> tuple[Scan, Ints]:
    """Return the survey, and how many starts energize each tile, for little more than the survey's cost."""
    runs = cut_into_runs(grid)
    components = find_components(runs)
    counts = count_tiles(runs, components, with_starts_per_tile=True)
    surveyed = Scan(grid, counts.tiles_per_start, find_core(grid, runs, components, counts))
    return surveyed, counts.starts_per_tile.reshape(grid.tiles.shape)
