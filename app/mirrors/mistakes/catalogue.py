"""The mistakes that people make. The cheapest to try come first, so that a work limit cuts off the fewest.

A new one also goes in docs/mirror-grids.md, and may need a better stock grid: see witness_grids.py.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from app.mirrors.beam import Beam
from app.mirrors.grid import EAST, NORTH, SOUTH, WEST
from app.mirrors.mistakes import (
    Bounds,
    FirstTile,
    Mistake,
    Order,
    SetKey,
    Variation,
    misreadings,
    mistake,
    starts,
    turns,
)

ORDERS = (
    *(
        Order(False, upright + level)
        for upright, level in product([(NORTH, SOUTH), (SOUTH, NORTH)], [(EAST, WEST), (WEST, EAST)])
    ),
    Order(True, (NORTH, SOUTH, WEST, EAST)),
    Order(True, (NORTH, SOUTH, EAST, WEST)),
    Order(True, (SOUTH, NORTH, EAST, WEST)),
)
DIGIT_KEYS = (SetKey.ROW_COLUMN, SetKey.COLUMN_ROW)
MOST_MEMBERS = 40
MARK_LATER = "Check the bounds before marking a position, and not after."
STRIP = "Strip the input, or split it with a function that drops line ends."

COUNTING = (
    mistake(
        "first-tile-ignored",
        "Ignoring the first tile's mirror or splitter, by moving before looking",
        "The first tile acts like any other. Look at it before moving, or start one step outside.",
        Variation(entry=FirstTile.IGNORED),
    ),
    mistake(
        "states-counted",
        "Counting (tile, direction) pairs in place of tiles",
        "The answer is not the size of the visited set. Drop the directions before counting.",
        Variation(counted=SetKey.STATE),
    ),
    mistake(
        "mirrors-swapped",
        "Swapping what / and \\ do",
        "A beam heading east goes north at /. Check whether your y grows downwards, as rows do.",
        Variation(rewrite=misreadings.swapped_mirrors),
    ),
    mistake(
        "start-counted",
        "Counting the position outside the grid that the beam starts from",
        "If the beam starts one step outside, that position must not be marked.",
        Variation(counts_start=True),
    ),
    mistake(
        "exits-counted",
        "Counting the positions outside the grid where beams leave it",
        MARK_LATER,
        Variation(counts_exits=True),
    ),
    mistake(
        "outside-counted",
        "Counting every position outside the grid, the start's too",
        MARK_LATER,
        Variation(counts_start=True, counts_exits=True),
    ),
    mistake(
        "first-tile-uncounted",
        "Not counting the first tile",
        "Tiles are marked after a move, or 1 is taken off for a start that was never outside.",
        Variation(entry=FirstTile.UNCOUNTED),
        Variation(off_by=-1),
    ),
    mistake(
        "energized-collides",
        "The energized set's keys collide, as row 1, column 11 does with row 11, column 1",
        "Put a separator between the numbers in the key, or use a tuple.",
        *(Variation(counted=key) for key in DIGIT_KEYS),
    ),
)

READING = (
    mistake(
        "newline-column",
        "Reading the newline as one more column",
        f"Each row is a character too long. {STRIP}",
        Variation(rewrite=misreadings.extra_column),
        Variation(rewrite=misreadings.extra_column, skips=lambda _, start: start.side == "right"),
    ),
    mistake(
        "newline-row",
        "Reading the last newline as one more row",
        f"Splitting on newlines leaves an empty last row. {STRIP}",
        Variation(rewrite=misreadings.extra_row),
        Variation(rewrite=misreadings.extra_row, skips=lambda _, start: start.side == "bottom"),
    ),
    mistake(
        "bound-too-wide",
        "A bound that lets the beam one row and one column too far",
        "Look for <= where the bound is the grid's size.",
        Variation(rewrite=misreadings.extra_row_and_column),
    ),
    mistake(
        "backslashes-halved",
        "Reading two backslashes as one",
        "The grid is in a string that takes \\\\ as an escape. Use a raw string, or read a file.",
        Variation(rewrite=misreadings.halved),
        Variation(bounds=Bounds.HALVED),
    ),
    mistake(
        "transposed",
        "Swapping rows and columns",
        "Look for grid[x][y]. The row comes first, and it is y.",
        Variation(rewrite=misreadings.transposed),
    ),
    mistake(
        "splitters-swapped",
        "Swapping what | and - do",
        "| splits a beam that heads east or west, and - one that heads north or south.",
        Variation(rewrite=misreadings.swapped_splitters),
    ),
    mistake(
        "first-row-out",
        "A bound that leaves out the first row and column",
        "Look for > 0 where it should be >= 0.",
        Variation(bounds=Bounds.NO_FIRST),
        Variation(bounds=Bounds.NO_FIRST, entry=FirstTile.UNCHECKED),
    ),
    mistake(
        "last-row-out",
        "A bound that leaves out the last row and column",
        "Look for < where the bound is the last index, or a size with 1 taken off.",
        Variation(bounds=Bounds.NO_LAST),
        Variation(bounds=Bounds.NO_LAST, entry=FirstTile.UNCHECKED),
    ),
    mistake(
        "negative-indexes",
        "Letting negative indexes wrap round",
        "grid[-1] raises no error in Python or Ruby. Test for negative rows and columns yourself.",
        Variation(bounds=Bounds.WRAPPED),
        Variation(bounds=Bounds.WRAPPED, counted=SetKey.WRAPPED),
        Variation(bounds=Bounds.WRAPPED, counted=SetKey.WRAPPED, visited=SetKey.WRAPPED),
    ),
)

VISITING = (
    mistake(
        "visited-tiles",
        "The visited set holds tiles and not their directions",
        "Beams cross. Put the direction in the visited set's key.",
        *(Variation(visited=SetKey.TILE, order=order) for order in ORDERS),
    ),
    mistake(
        "stops-growing",
        "Stopping at the first step that energizes nothing new",
        "A beam can cross lit tiles and then reach new ones. Stop only when no (tile, direction) is new.",
        Variation(patience=1),
    ),
    mistake(
        "visited-axes",
        "The visited set holds only whether a beam went across or down",
        "A mirror has two faces, so east and west are not alike. Keep all four directions in the key.",
        *(Variation(visited=SetKey.AXIS, order=order) for order in ORDERS),
    ),
    mistake(
        "visited-after-turn",
        "The visited set is checked before the turn, but added to after it",
        "Store the direction in which the beam entered the tile, before changing it.",
        *(Variation(stores_after_turn=True, order=order) for order in ORDERS),
    ),
    mistake(
        "visited-collides",
        "The visited set's keys collide, as row 1, column 11 does with row 11, column 1",
        "Put a separator between the numbers in the key, or use a tuple.",
        *(
            Variation(visited=key, counted=counted, order=order, marks_revisits=marks)
            for key, order in product(DIGIT_KEYS, ORDERS)
            for counted, marks in ((SetKey.TILE, False), (SetKey.TILE, True), (key, False))
        ),
    ),
)


def _growth(beam: Beam) -> tuple[list[int], list[int]]:
    """The steps that energize something, and the count after each."""
    steps, tiles = np.unique(beam.arrival[beam.lit], return_counts=True)
    return steps.tolist(), tiles.cumsum().tolist()


def _caps(beam: Beam, count: int) -> Iterator[Variation]:
    steps, counts = _growth(beam)
    if count in counts[:-1]:
        at = counts.index(count)
        yield from (Variation(last_step=step) for step in range(steps[at], steps[at + 1])[:MOST_MEMBERS])


def _waits(beam: Beam, count: int) -> Iterator[Variation]:
    steps, counts = _growth(beam)
    if count in counts[:-1]:
        pauses = np.diff(steps[: counts.index(count) + 2]) - 1
        fitting = range(max(int(pauses[:-1].max(initial=0)), 1) + 1, int(pauses[-1]) + 1)
        yield from (Variation(patience=patience) for patience in fitting[:MOST_MEMBERS])


FAMILIES = (
    Mistake(
        "step-cap",
        "Stopping after a fixed number of steps",
        "Remove the cap, and stop when no (tile, direction) is new.",
        (Variation(last_step=4),),
        _caps,
    ),
    Mistake(
        "stops-waiting",
        "Stopping when the count has not grown for some steps",
        "A beam can cross lit tiles for long. Stop only when no (tile, direction) is new.",
        (Variation(patience=2),),
        _waits,
    ),
)

MISTAKES = (
    *COUNTING,
    *starts.omissions(),
    *READING,
    *turns.whole_pieces(),
    *turns.single_entries(),
    *starts.misdirections(),
    *starts.leftovers(),
    *VISITING,
)
BY_NAME = {each.name: each for each in (*MISTAKES, *FAMILIES)}
