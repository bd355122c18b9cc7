"""The mistakes that people make. The cheapest to try come first, so that a work limit cuts off the fewest.

A new one also goes in docs/mirror-grids.md, and may need a better stock grid: see witness_grids.py.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise, product

import numpy as np

from app.mirrors.beam import Beam
from app.mirrors.grid import EAST, HEADING_FROM, HEADING_NAMES, NORTH, SIDES, SOUTH, WEST, Grid, Start
from app.mirrors.mistakes import (
    LOOPS,
    USUAL_ORDER,
    Bounds,
    FirstTile,
    Mistake,
    Order,
    SetKey,
    Variation,
    turns,
)

ORDERS = (
    USUAL_ORDER,
    Order(False, (NORTH, SOUTH, WEST, EAST)),
    Order(False, (SOUTH, NORTH, EAST, WEST)),
    Order(False, (SOUTH, NORTH, WEST, EAST)),
    Order(True, (NORTH, SOUTH, WEST, EAST)),
    Order(True, (NORTH, SOUTH, EAST, WEST)),
    Order(True, (SOUTH, NORTH, EAST, WEST)),
)
DIGIT_KEYS = (SetKey.ROW_COLUMN, SetKey.COLUMN_ROW)
MOST_MEMBERS = 40  # of a family, for one count
MARK_LATER = "Check the bounds before marking a position, and not after."
STRIP = "Strip the input, or split it with a function that drops line ends."
STOP = "Stop only when no (tile, direction) is new."
SEPARATE = "Put a separator between the numbers in the key, or use a tuple."


def _swapping(one: str, other: str) -> Callable[[Grid], Grid]:
    return lambda grid: Grid(grid.text.translate(str.maketrans(one + other, other + one)))


def transposed(grid: Grid) -> Grid:
    return Grid.from_tiles(grid.tiles.T)


def _extra_column(grid: Grid) -> Grid:
    return Grid(grid.text.replace("\n", ".\n"))


def _extra_row(grid: Grid) -> Grid:
    return Grid(grid.text + "." * grid.columns + "\n")


def _halved(grid: Grid) -> Grid:
    """Read each pair of backslashes as one mirror, and fill the row up with empty tiles."""
    rows = grid.text.replace("\\\\", "\\").split()
    return Grid("".join(row.ljust(grid.columns, ".") + "\n" for row in rows))


COUNTING = (
    Mistake(
        "first-tile-ignored",
        "Ignoring the first tile's mirror or splitter, by moving before looking",
        "The first tile acts like any other. Look at it before moving, or start one step outside.",
        Variation(entry=FirstTile.IGNORED),
    ),
    Mistake(
        "states-counted",
        "Counting (tile, direction) pairs in place of tiles",
        "The answer is not the size of the visited set. Drop the directions before counting.",
        Variation(counted=SetKey.STATE),
    ),
    Mistake(
        "mirrors-swapped",
        "Swapping what / and \\ do",
        "A beam heading east goes north at /. Check whether your y grows downwards, as rows do.",
        Variation(rewrite=_swapping("/", "\\")),
    ),
    Mistake(
        "start-counted",
        "Counting the position outside the grid that the beam starts from",
        "If the beam starts one step outside, that position must not be marked.",
        Variation(counts_start=True),
    ),
    Mistake(
        "exits-counted",
        "Counting the positions outside the grid where beams leave it",
        MARK_LATER,
        Variation(counts_exits=True),
    ),
    Mistake(
        "outside-counted",
        "Counting every position outside the grid, the start's too",
        MARK_LATER,
        Variation(counts_start=True, counts_exits=True),
    ),
    Mistake(
        "first-tile-uncounted",
        "Not counting the first tile",
        "Tiles are marked after a move, or 1 is taken off for a start that was never outside.",
        Variation(entry=FirstTile.UNCOUNTED),
        Variation(off_by=-1),
    ),
    Mistake(
        "energized-collides",
        "The energized set's keys collide, as row 1, column 11 does with row 11, column 1",
        SEPARATE,
        *(Variation(counted=key) for key in DIGIT_KEYS),
    ),
)

READING = (
    Mistake(
        "newline-column",
        "Reading the newline as one more column",
        f"Each row is a character too long. {STRIP}",
        Variation(rewrite=_extra_column),
        Variation(rewrite=_extra_column, skips=lambda _, start: start.side == "right"),
    ),
    Mistake(
        "newline-row",
        "Reading the last newline as one more row",
        f"Splitting on newlines leaves an empty last row. {STRIP}",
        Variation(rewrite=_extra_row),
        Variation(rewrite=_extra_row, skips=lambda _, start: start.side == "bottom"),
    ),
    Mistake(
        "bound-too-wide",
        "A bound that lets the beam one row and one column too far",
        "Look for <= where the bound is the grid's size.",
        Variation(rewrite=lambda grid: _extra_row(_extra_column(grid))),
    ),
    Mistake(
        "backslashes-halved",
        "Reading two backslashes as one",
        "The grid is in a string that takes \\\\ as an escape. Use a raw string, or read a file.",
        Variation(rewrite=_halved),
        Variation(rewrite=_halved, bounds=Bounds.HALVED),
    ),
    Mistake(
        "transposed",
        "Swapping rows and columns",
        "Look for grid[x][y]. The row comes first, and it is y.",
        Variation(rewrite=transposed),
    ),
    Mistake(
        "splitters-swapped",
        "Swapping what | and - do",
        "| splits a beam that heads east or west, and - one that heads north or south.",
        Variation(rewrite=_swapping("|", "-")),
    ),
    Mistake(
        "first-row-out",
        "A bound that leaves out the first row and column",
        "Look for > 0 where it should be >= 0.",
        Variation(bounds=Bounds.NO_FIRST),
        Variation(bounds=Bounds.NO_FIRST, entry=FirstTile.UNCHECKED),
    ),
    Mistake(
        "last-row-out",
        "A bound that leaves out the last row and column",
        "Look for < where the bound is the last index, or a size with 1 taken off.",
        Variation(bounds=Bounds.NO_LAST),
        Variation(bounds=Bounds.NO_LAST, entry=FirstTile.UNCHECKED),
    ),
    Mistake(
        "negative-indexes",
        "Letting negative indexes wrap round",
        "grid[-1] raises no error in Python or Ruby. Test for negative rows and columns yourself.",
        Variation(bounds=Bounds.WRAPPED),
        Variation(bounds=Bounds.WRAPPED, counted=SetKey.WRAPPED),
        Variation(bounds=Bounds.WRAPPED, counted=SetKey.WRAPPED, visited=SetKey.WRAPPED),
    ),
)

LEFTOVERS = (
    Mistake(
        "visited-kept",
        "Keeping the visited set between starts",
        "Make it anew for each start. Look for a global, a default argument or a cache.",
        *(
            Variation(keeps_visited=True, loops=loops, after_part_one=after, marks_revisits=marks)
            for loops, after, marks in product(LOOPS, (False, True), (False, True))
        ),
    ),
    Mistake(
        "energized-kept",
        "Keeping the energized tiles between starts",
        "Clear them for each start. Look for a global, or a shallow copy of a grid.",
        *(Variation(keeps_energized=True, loops=loops) for loops in LOOPS[:2]),
    ),
)

VISITING = (
    Mistake(
        "visited-tiles",
        "The visited set holds tiles and not their directions",
        "Beams cross. Put the direction in the visited set's key.",
        *(Variation(visited=SetKey.TILE, order=order) for order in ORDERS),
    ),
    Mistake(
        "stops-growing",
        "Stopping at the first step that energizes nothing new",
        f"A beam can cross energized tiles and then reach new ones. {STOP}",
        Variation(patience=1),
    ),
    Mistake(
        "visited-axes",
        "The visited set holds only whether a beam went across or down",
        "A mirror has two faces, so east and west are not alike. Keep all four directions in the key.",
        *(Variation(visited=SetKey.AXIS, order=order) for order in ORDERS),
    ),
    Mistake(
        "visited-after-turn",
        "The visited set is checked before the turn, but added to after it",
        "Store the direction in which the beam entered the tile, before changing it.",
        *(Variation(stores_after_turn=True, order=order) for order in ORDERS),
    ),
    Mistake(
        "visited-collides",
        "The visited set's keys collide, as row 1, column 11 does with row 11, column 1",
        SEPARATE,
        *(
            Variation(visited=key, counted=counted, order=order, marks_revisits=marks)
            for key, order in product(DIGIT_KEYS, ORDERS)
            for counted, marks in ((SetKey.TILE, False), (SetKey.TILE, True), (key, False))
        ),
    ),
)


def _omitting(name: str, said: str, look: str, sides: tuple[str, ...], ends: str = "") -> Mistake:
    """Return the mistake of skipping these sides' starts: all of them, or the "first" or "last" or both."""

    def skips(grid: Grid, start: Start) -> bool:
        numbers = [1 if end == "first" else grid.side_length(start.side) for end in ends.split()]
        return start.side in sides and (not ends or start.number in numbers)

    return Mistake(name, said, look, Variation(skips=skips))


def _omissions() -> Iterator[Mistake]:
    upright, sideways = ("top", "bottom"), ("left", "right")
    look = "There are four sides. Look for a loop that is missing, or begins just outside the grid."
    for side in SIDES:
        yield _omitting(f"no-{side}", f"Leaving out the starts on the {side} side", look, (side,))
    look = "There are four sides, and each needs a loop whose beams head into the grid."
    for one, other in (upright, sideways, ("bottom", "right")):
        said = f"Trying no starts on the {one} or the {other}"
        yield _omitting(f"no-{one}-or-{other}", said, look, (one, other))
    ranges = "Look at the ends of the ranges in the loops over starts."
    yield _omitting("no-last-row", "Leaving out the last row's starts", ranges, sideways, "last")
    yield _omitting("no-last-column", "Leaving out the last column's starts", ranges, upright, "last")
    said = "Leaving out the starts of both the last row and the last column"
    yield _omitting("no-last-starts", said, ranges, SIDES, "last")
    yield _omitting("no-first-starts", "Leaving out the first start of each side", ranges, SIDES, "first")
    look = "A corner tile has two starts, one for each of its outer sides."
    look += " Look for an elif, or a set of tiles."
    for name, (one, other), sides in (("upright", upright, sideways), ("sideways", sideways, upright)):
        said = f"Entering the corners only from the {one} and the {other}"
        yield _omitting(f"corners-{name}", said, look, sides, "first last")
    yield _omitting("no-corners", "Leaving out the corners' starts", ranges, SIDES, "first last")


def _misdirections() -> Iterator[Mistake]:
    for side, right in HEADING_FROM.items():
        yield Mistake(
            f"{side}-misdirected",
            f"Sending the {side} side's beams the wrong way",
            f"They should head {HEADING_NAMES[right]}. Look for a line that was copied from another side.",
            *(Variation(wrong_way=(side, heading)) for heading in range(4) if heading != right),
        )


def _steps_to_pass(beam: Beam, count: int) -> list[int]:
    """Return the steps that energize a new tile, up to the one that takes the count from `count` to more."""
    steps, tiles = np.unique(beam.arrival[beam.is_energized], return_counts=True)
    counts = tiles.cumsum()[:-1].tolist()
    return steps[: counts.index(count) + 2].tolist() if count in counts else []


def _caps(beam: Beam, count: int) -> list[Variation]:
    steps = _steps_to_pass(beam, count)
    caps = range(steps[-2], steps[-1]) if steps else range(0)
    return [Variation(last_step=step) for step in caps[:MOST_MEMBERS]]


def _waits(beam: Beam, count: int) -> list[Variation]:
    if not (steps := _steps_to_pass(beam, count)):
        return []
    # The program outlasts every pause but the last. A patience of 1 is the mistake "stops-growing".
    *earlier, last = (later - step - 1 for step, later in pairwise(steps))
    fitting = range(max([1, *earlier]) + 1, last + 1)
    return [Variation(patience=patience) for patience in fitting[:MOST_MEMBERS]]


FAMILIES = (
    Mistake(
        "step-cap",
        "Stopping after a fixed number of steps",
        "Remove the cap, and stop when no (tile, direction) is new.",
        Variation(last_step=4),
        family=_caps,
    ),
    Mistake(
        "stops-waiting",
        "Stopping when the count has not grown for some steps",
        f"A beam can cross energized tiles for long. {STOP}",
        Variation(patience=2),
        family=_waits,
    ),
)

MISTAKES = (
    *COUNTING,
    *_omissions(),
    *READING,
    *turns.whole_pieces(),
    *turns.single_entries(),
    *_misdirections(),
    *LEFTOVERS,
    *VISITING,
)
BY_NAME = {mistake.name: mistake for mistake in (*MISTAKES, *FAMILIES)}
