"""The grids that a program is tried on. They are seeded, so that a second test repeats the first."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, islice, product

import numpy as np

from app.mirrors.beam import trace
from app.mirrors.grid import BACKSLASH, DASH, EMPTY, PART_ONE, PIPE, SLASH, Grid, Start, random_grid
from app.mirrors.scan import Scan, scan

Size = tuple[int, int]

REAL_SIZE, EXAMPLE_SIZE, PROBE_SIZE = (110, 110), (10, 10), (8, 8)
REAL_DENSITY = 0.1
SMALL_TILES = 20 * 20
OPPOSITE = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}
# A loop through a splitter's side, one entered along a splitter, and a beam that crosses its own path.
LOOPS = (".|\\\n.\\/\n...\n", "\\...\n\\-\\.\n.\\/.\n....\n", "\\/\\.\n\\.-.\n.\\/.\n....\n")
# In these grids, part 1's beam enters every piece from every side, goes from there straight into every piece,
# and runs round every loop of four tiles and the shortest through a splitter's side. A test proves it.
COVER = (
    r"\/-\/\ \\/|-/ /-\-|\ ||/\-| |\|/-| \---|/",
    r"-\./-. |--\|- \///\| /|-|-| \|\/|- |-/|-/",
    r"\\/-|\ \.-/\| -/-\-. |/|.|/ .|/|-\ -/\/\-",
    r"\/-\.. -/\... |-|-\/ |\.\/. \/\\./ .\|//|",
    r".|//.. |..\/\ .|\.-/ --|\.. ./-\/\ -\./.-",
    r"..\/|. .||... /\-|.- |.-\.| \/-|.\ ...\//",
)
# The sides of the ladder's random grids.
RUNGS = (4, 3, 6, 5, 4, 8, 6, 3, 5, 12, 4, 6, 2, 8, 5, 13, 3, 6, 12, 4, 2, 16, 5, 20)

_scan_small, _scan_large = lru_cache(maxsize=1000)(scan), lru_cache(maxsize=50)(scan)


def scanned(grid: Grid) -> Scan:
    """Return a cached scan, since every search and every replay begins with the same grids."""
    return _scan_small(grid) if grid.tiles.size <= SMALL_TILES else _scan_large(grid)


def size_of(grid: Grid) -> Size:
    return grid.rows, grid.columns


def complexity(grid: Grid) -> tuple[int, int]:
    """Return a key that sorts grids by their tiles, and then by their pieces."""
    return grid.tiles.size, int(np.count_nonzero(grid.tiles))


def empty(size: Size) -> Grid:
    return Grid(("." * size[1] + "\n") * size[0])


def padded(grid: Grid, size: Size | None) -> Grid:
    """Crop the grid to a size, or extend it with empty tiles. With no size, return it as it is."""
    if not size:
        return grid
    tiles = grid.tiles[: size[0], : size[1]]
    return Grid.from_tiles(np.pad(tiles, ((0, size[0] - tiles.shape[0]), (0, size[1] - tiles.shape[1]))))


def enlarged(grid: Grid) -> Iterator[Grid]:
    """Yield the grid in each corner of an empty grid of 3×3."""
    down, across = max(3 - grid.rows, 0), max(3 - grid.columns, 0)
    for rows, columns in product([(0, down), (down, 0)], [(0, across), (across, 0)]):
        yield Grid.from_tiles(np.pad(grid.tiles, (rows, columns)))


def cover(size: Size | None) -> Iterator[Grid]:
    return (padded(Grid(rows.replace(" ", "\n") + "\n"), size) for rows in COVER)


def probes(size: Size, only: int | None = None) -> Iterator[Grid]:
    """Yield grids whose answers all differ.

    They have only mirrors, or `only` one kind of piece, so no beam loops and few bugs show.
    """
    seen = set(size)
    for seed in range(200):
        tiles = random_grid(*size, min(0.4, 3 / min(size)), seed).tiles.copy()
        tiles[tiles == PIPE], tiles[tiles == DASH], tiles[0, 0] = SLASH, BACKSLASH, EMPTY
        if only:
            tiles = np.where(tiles == SLASH, only, EMPTY).astype(np.uint8)
        grid = Grid.from_tiles(tiles)
        counts = scanned(grid).by_start
        part1, part2 = counts[PART_ONE], max(counts.values())
        if min(size) / 2 < part1 < part2 * 0.8 and not seen & {part1, part2}:
            seen |= {part1, part2}
            yield grid


def turned(grid: Grid) -> Iterator[Grid]:
    """Yield the grid in its four quarter turns."""
    for _ in range(4):
        yield grid
        grid = Grid(Grid.from_tiles(np.rot90(grid.tiles)).text.translate(str.maketrans("/\\|-", "\\/-|")))


def corners(size: Size) -> Iterator[Grid]:
    """For each of the eight starts at a corner, yield a grid in which that start alone is the best."""
    for is_transposed, down, across in product((False, True), (-1, 1), (-1, 1)):
        tiles = np.zeros(size[::-1] if is_transposed else size, np.uint8)
        # The top row's beam is split down the last column, and split again along the bottom row.
        tiles[0, -1], tiles[-1, -1] = PIPE, DASH
        if is_transposed:
            tiles[0, -1], tiles[-1, -1] = DASH, PIPE
        flipped = tiles[::down, ::across]
        yield Grid.from_tiles(flipped.T if is_transposed else flipped)


def best_from(start: Start, size: Size) -> Grid:
    """Return a grid in which this start is the best, because its beam crosses to the only splitter."""
    grid = empty(size)
    across = Start(OPPOSITE[start.side], start.number)
    return grid.with_tile(*grid.entry(across), "|" if start.side in ("left", "right") else "-")


def snake(size: Size) -> Grid:
    """Return a grid in which part 1's beam winds through every tile."""
    tiles = np.zeros(size, np.uint8)
    tiles[0::2, -1], tiles[1::2, -1], tiles[1::2, 0], tiles[2::2, 0] = BACKSLASH, SLASH, SLASH, BACKSLASH
    return Grid.from_tiles(tiles)


def crossing(side: int) -> Grid:
    """Return a grid in which part 1's beam goes a long way over energized tiles before it meets a new one."""
    # It winds down through all but the top and bottom rows, and then goes up the middle, across its own path.
    tiles = np.pad(snake((side - 2, side)).tiles, ((1, 1), (0, 0)))
    tiles[[0, 1, -1], 0], tiles[-1, side // 2] = BACKSLASH, SLASH
    return Grid.from_tiles(tiles)


@lru_cache(maxsize=400)
def lively(size: Size, seed: int) -> Grid:
    """Of a few random grids, return the one in which part 1's beam energizes the most."""
    density = 0.45 if max(size) <= 8 else 0.3 if max(size) <= 30 else REAL_DENSITY
    few = (random_grid(*size, density, 4 * seed + draw) for draw in range(4))
    return max(few, key=lambda grid: trace(grid, PART_ONE).energized)


def ladder() -> Iterator[Grid]:
    """Yield the usual grids. Those that catch the most come first, since a slow program gets only so far."""
    rungs = (lively((side, side), seed) for seed, side in enumerate(2 * RUNGS))
    yield from islice(rungs, 3)
    yield from map(Grid, LOOPS)
    yield from islice(rungs, 7)
    yield from (empty((3, 3)).with_tile(0, 0, piece) for piece in "\\|/-")
    yield from corners((3, 3))
    yield from cover(None)
    yield from (snake((12, 12)), crossing(12))
    yield from rungs
    yield from (snake((40, 40)), lively((40, 40), 0), empty((1, 1)))


def ladder_at(size: Size) -> Iterator[Grid]:
    """Yield the ladder for a program that takes only one size.

    Most of its grids are small ones in a corner, which are quick to run and to shrink.
    """
    yield from (padded(lively((side, side), seed), size) for seed, side in enumerate((4, 6, 8, 13)))
    yield from (padded(Grid(loop), size) for loop in LOOPS)
    yield from (empty(size).with_tile(0, 0, piece) for piece in "\\|/-")
    yield from corners(size)
    yield from cover(size)
    yield from (padded(lively((side, side), seed), size) for seed, side in enumerate(RUNGS, 4))
    yield from (snake(size), lively(size, 0), lively(size, 1))


def oblongs() -> Iterator[Grid]:
    for rows, columns in (4, 7), (7, 4):
        yield lively((rows, columns), 0)
        yield best_from(Start("bottom", columns), (rows, columns))
        yield best_from(Start("right", rows), (rows, columns))


def crowded(size: Size | None) -> Iterator[Grid]:
    """Yield small, crowded grids without end. In these, another beam seldom hides one piece's fault."""
    for seed in count(5000):
        side = 3 + seed % 3
        yield padded(random_grid(side, side, 0.7, seed), size)


def varied(size: Size | None) -> Iterator[Grid]:
    """Yield grids of many sizes without end, none of them from the ladder."""
    for seed in count(1000):
        side = (5, 13, 4, 7, 3, 9, 6, 2)[seed % 8]
        grid = lively((side, side), seed) if seed % 3 else random_grid(side, side, 0.3, seed)
        if size:
            # Use each corner in turn, so that every side's starts matter.
            down, across = (1, 1, -1, -1, 1)[seed % 5], (1, -1, 1, -1, 1)[seed % 5]
            grid = Grid.from_tiles(padded(grid, size).tiles[::down, ::across])
        yield grid
