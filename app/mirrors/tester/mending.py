"""What the mender needs, in a terminal or a browser: its own code, and a job with grids and their answers."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice, product
from typing import Any

import numpy as np

from app.files import files_in
from app.mirrors.beam import trace
from app.mirrors.grid import DASH, EMPTY, PART_ONE, PIPE, SIDES, Grid, Start, random_grid
from app.mirrors.tester import grids
from app.mirrors.tester.finding import Finding
from app.mirrors.tester.grids import PROBE_SIZE, REAL_DENSITY, REAL_SIZE, Size, empty, lively, padded
from app.mirrors.tester.mend.trial import Case, Job
from app.mirrors.tester.probe import PROBES
from app.mirrors.tester.runs import LineEnds

RANDOM_GRIDS, RANDOM_GRIDS_OF_ONE_SIZE, TANGLED_GRIDS = 210, 170, 150
SIDES_OF_RANDOM_GRIDS = (4, 7, 5, 3, 9, 6, 4, 8, 5, 12, 6, 3, 10, 5, 4, 7, 6, 14, 5, 4, 11)
DENSITIES = (0.3, 0.6, 0.15, 0.45)
TRIES_FOR_A_LONG_BEAM = 16
# The mender imports these too, with the packages that they are in.
READERS = ("mirrors/check/answers.py", "mirrors/check/numbers.py")
PACKAGES = ("__init__.py", "mirrors/__init__.py", "mirrors/check/__init__.py", "mirrors/tester/__init__.py")


@cache
def mender_modules() -> dict[str, str]:
    """Return the text of each module that another interpreter needs to import the mender, by its path."""
    files = files_in("app/")
    names = [*PACKAGES, *READERS, *(name for name in files if name.startswith("mirrors/tester/mend/"))]
    return {f"app/{name}": files[name].read_text(encoding="utf-8") for name in names}


def job_for(finding: Finding, seconds: float) -> dict[str, Any]:
    """Return the mender's job, ready to be sent as JSON."""
    size = finding.runs.size
    return _job(finding, size, seconds) | {"at_any_size": _job(finding, None, seconds) if size else None}


def _job(finding: Finding, size: Size | None, seconds: float) -> dict[str, Any]:
    assert finding.fault
    runs, ends = finding.runs, finding.usual_ends

    def case(grid: Grid, ends: LineEnds = ends) -> Case:
        scan = grids.scanned(grid)
        right = scan.by_start[PART_ONE], scan.part2
        with_asserts = grid == runs.own or not runs.spares_asserts
        return Case(ends.written(grid), right, grid.rows, sum(scan.counts), with_asserts)

    def cases(tried: Iterable[Grid]) -> list[Case]:
        return [case(grid) for grid in dict.fromkeys(tried) if grid.rows >= runs.least_side]

    small = list(dict.fromkeys([case(finding.fault.grid), *cases(_small(size, max(runs.least_side, 3)))]))
    other_ends = ends._replace(at_end=0 if ends.at_end else 1)
    job = Job(
        small=small,
        fresh=[fresh for fresh in cases(_fresh(size, runs.least_side)) if fresh not in small],
        large=[] if size else [large for large in cases(_large()) if large not in small],
        own=case(runs.own) if runs.own else None,
        probes=cases(islice(grids.probes(size or PROBE_SIZE), PROBES)),
        alike_in_part_1=[case(grid) for grid in _alike_in_part_1(size or PROBE_SIZE)],
        awkward=[
            case(padded(lively(PROBE_SIZE, 0), size), other_ends),
            *cases([] if size else grids.oblongs()),
        ],
        selectors=runs.selectors,
        asked_part=runs.asked_part,
        verdict=str(finding.verdict),
        is_cut_short=finding.is_cut_short,
        seconds=seconds,
        at_any_size=None,
    )
    return job._asdict()


def _small(size: Size | None, side: int) -> Iterator[Grid]:
    """Yield the grids by which edits are chosen. Those with a piece or two tell a program's faults apart."""
    plain, middle = empty((side, side)), side // 2
    small = [lively((side + seed % 3, side + seed % 3), seed) for seed in range(5)]
    small += [plain, *(plain.with_tile(0, column, piece) for column in (middle, 0) for piece in "\\|/")]
    small += [plain.with_tile(0, middle, "\\").with_tile(middle, middle, piece) for piece in "\\/-"]
    small += [*map(Grid, grids.LOOPS), *islice(grids.cover(None), 2)]
    yield from (padded(grid, size) for grid in small)
    # These come in two sizes, so that no number that is written out can pass for the grid's size.
    for edge, more in product(SIDES, (0, 1)):
        yield grids.best_from(Start(edge, middle + 1), size or (side + more, side + more))


def _fresh(size: Size | None, least_side: int) -> Iterator[Grid]:
    """Yield the grids on which a fix is proved. Those that catch the most come first."""
    side = max(least_side, 4)
    yield from grids.corners(size or (side, side))
    yield from (padded(turned, size) for turned in grids.turned(_sealed(min(size or (side + 3,)))))
    yield from (padded(turned, size) for grid in grids.cover(None) for turned in grids.turned(grid))
    for edge, number in product(SIDES, range(1, side + 2)):
        yield grids.best_from(Start(edge, number), size or (side + 1, side + 1))
    for seed in range(RANDOM_GRIDS_OF_ONE_SIZE if size else RANDOM_GRIDS):
        side = max(SIDES_OF_RANDOM_GRIDS[seed % len(SIDES_OF_RANDOM_GRIDS)], least_side)
        grid = padded(random_grid(side, side, DENSITIES[seed % len(DENSITIES)], 9000 + seed), size)
        # A small grid in a large one lies in the top left corner, so some are turned to the opposite corner.
        yield Grid.from_tiles(grid.tiles[::-1, ::-1]) if size and seed % 5 == 0 else grid
    # Loops lie within loops here, which shows up a fix that leaves some stale results in a cache.
    for seed in range(0 if size else TANGLED_GRIDS):
        side = max(6 + seed % 2, least_side)
        yield random_grid(side, side, 0.9, 8000 + seed)
    yield from (padded(grid, size) for grid in (*_crossings(14), _lattice(10), lively((16, 16), 7)))
    yield from [grids.snake(size), _walled(size)] if size else [grids.snake((14, 14))]


def _large() -> Iterator[Grid]:
    yield from (_walled((side, side)) for side in (20, 24, 28, 32))
    yield from (*_crossings(40), grids.snake((40, 40)), _walled((40, 40)), _walled(REAL_SIZE))


def _crossings(side: int) -> Iterator[Grid]:
    """Yield grids where an old beam, and then a newly split one, must cross many energized tiles."""
    yield (grid := grids.crossing(side))
    yield grid.with_tile(side - 1, side // 2, "|")


def _lattice(side: int) -> Grid:
    """Return a grid of splitters, where a program never ends if it follows each path and not each state."""
    return Grid.from_tiles(np.where(np.indices((side, side)).sum(axis=0) % 2, PIPE, DASH).astype(np.uint8))


def _with_walls(grid: Grid) -> Grid:
    """Put splitters along the edges, which send each start's beam out by the corners."""
    tiles = grid.tiles.copy()
    tiles[:, [0, -1]], tiles[[0, -1], :] = PIPE, DASH
    tiles[[0, 0, -1, -1], [0, -1, 0, -1]] = EMPTY
    return Grid.from_tiles(tiles)


def _sealed(side: int) -> Grid:
    """Return a grid whose middle only a false start reaches: one at the right that does not head west."""
    return _with_walls(_lattice(side)).with_tile(1, side - 1, "\\").with_tile(2, side - 1, "/")


@cache
def _walled(size: Size) -> Grid:
    """Return a grid like a real input, but quick to solve: splitters on its edges turn away most starts."""
    density = min(max(REAL_DENSITY, 6 / min(size)), 0.5)
    tries = (random_grid(*size, density, seed) for seed in range(TRIES_FOR_A_LONG_BEAM))
    walled = (_with_walls(grid).with_tile(0, 1, "\\") for grid in tries)
    return max(walled, key=lambda grid: trace(grid, PART_ONE).energized)


def _alike_in_part_1(size: Size) -> tuple[Grid, Grid]:
    """Return an empty grid, and one with splitters that are far from the top row and the first column."""
    block = np.pad(_lattice(3).tiles, ((3, 0), (3, 0)))
    return empty(size), padded(Grid.from_tiles(block), size)
