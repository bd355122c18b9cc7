"""Compare a user's map of energized tiles, or their counts, with the true ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from propcache.api import cached_property

from app.drawing.palette import DARK_TILE, SECOND_GLOW
from app.mirrors.beam import NEVER, Beam
from app.mirrors.check.maps import TheirMap
from app.mirrors.check.positions import Counts
from app.mirrors.check.verdict import CountsDifference, MapDifference
from app.mirrors.grid import EMPTY, HEADING_NAMES, MOVES, TILE_NAMES, TURNS, Flags, Grid, Start, Turns
from app.mirrors.layers import Key, Shading
from app.mirrors.mistakes.turns import name_headings
from app.mirrors.scan import Scan

AGREED, MISSING, EXTRA = "#454f78", "#ff9f1c", SECOND_GLOW
MOST_UNEXPLAINED = 0.05  # the share of a map that a guessed start may leave unexplained

Tile = tuple[int, int]


class Fault(NamedTuple):
    """The place where the true beam first needs an entry of the turn table that is proved wrong."""

    step: int
    tile: Tile
    came: int  # the beam's heading


def _tile_name(tile: Tile) -> str:
    return f"row {tile[0] + 1}, column {tile[1] + 1}"


@dataclass(frozen=True)
class Comparison:
    grid: Grid
    beam: Beam
    theirs: Flags
    tables: Sequence[Turns] = ()  # the turn table of each mistake that draws exactly their map

    @cached_property
    def missing(self) -> Flags:
        return self.beam.is_energized & ~self.theirs

    @cached_property
    def extra(self) -> Flags:
        return self.theirs & ~self.beam.is_energized

    @property
    def counts(self) -> tuple[int, int]:
        return int(self.missing.sum()), int(self.extra.sum())

    @cached_property
    def first_missing(self) -> Tile | None:
        """The missing tile that the true beam reaches earliest."""
        earliest = int(np.where(self.missing, self.beam.arrival, NEVER).argmin())
        return divmod(earliest, self.grid.columns) if self.missing.any() else None

    @cached_property
    def fault(self) -> Fault | None:
        """A fault is proved only if all the mistakes that draw the map get the same entry wrong."""
        faults = []
        for kind, came in product(range(len(TURNS)), range(4)):
            if self.tables and all(table[kind][came] != TURNS[kind][came] for table in self.tables):
                steps = np.where(self.grid.tiles == kind, self.beam.steps[came], NEVER)
                faults.append(Fault(int(steps.min()), divmod(int(steps.argmin()), self.grid.columns), came))
        return min((fault for fault in faults if fault.step != NEVER), default=None)

    @property
    def first_extra(self) -> Tile | None:
        """The extra tile that comes first in reading order."""
        return divmod(int(self.extra.argmax()), self.grid.columns) if self.extra.any() else None

    @property
    def marked(self) -> Tile | None:
        return self.fault.tile if self.fault else self.first_missing or self.first_extra

    def shading(self) -> Shading:
        shades = self.beam.is_energized.astype(np.uint8)
        shades[self.missing], shades[self.extra] = 2, 3
        missing, extra = self.counts
        keys = [
            Key(f"{self.beam.energized - missing:,} right", AGREED),
            Key(f"{missing:,} missing", MISSING),
            Key(f"{extra:,} extra", EXTRA),
        ]
        return Shading(
            shades,
            "Your map beside the true one",
            keys,
            palette=(DARK_TILE, AGREED, MISSING, EXTRA),
            elsewhere="Energized only in your map",
        )

    def explanation(self) -> list[str]:
        """Return sentences that say where the maps differ, and as much about the fault as is proved."""
        if tile := self.first_missing:
            step = int(self.beam.arrival[tile])
            facts = [f"The earliest tile that your map lacks is {_tile_name(tile)}, at step {step:,}."]
            facts.append(self._way_to(tile))
        elif tile := self.first_extra:
            facts = [
                f"The first extra tile from the top is {_tile_name(tile)}. The true beam never reaches it."
            ]
        else:
            return []
        if self.fault:
            return [facts[0], self._blame(self.fault)]
        return facts + [
            f"Every mistake that we found to draw your map gets the {name} wrong."
            for kind, name in enumerate(TILE_NAMES)
            if self.tables and all(table[kind] != TURNS[kind] for table in self.tables)
        ]

    def _blame(self, fault: Fault) -> str:
        kind = int(self.grid.tiles[fault.tile])
        right = TURNS[kind][fault.came]
        verb = "split" if len(right) > 1 else "turn"
        if right == (fault.came,):
            verb = "carry on"
        should = "" if kind == EMPTY else f"It should {verb} {name_headings(right)}. "
        return (
            f"At step {fault.step:,}, the beam enters the {TILE_NAMES[kind]} at {_tile_name(fault.tile)} "
            f"heading {HEADING_NAMES[fault.came]}. {should}"
            f"{_what_theirs_does(set(right), [set(table[kind][fault.came]) for table in self.tables])}"
        )

    def _way_to(self, tile: Tile) -> str:
        """Name the last piece that the true beam passes before it first reaches the tile."""
        (row, column), step = tile, int(self.beam.arrival[tile])
        if step == 1:
            return "It is the first tile: the beam enters it from outside, and that energizes it."
        heading = int(self.beam.steps[:, row, column].argmin())
        for _ in range(step - 1):
            row, column = row - MOVES[heading][0], column - MOVES[heading][1]
            if (kind := int(self.grid.tiles[row, column])) != EMPTY:
                piece = f"{TILE_NAMES[kind]} at {_tile_name((row, column))}"
                return f"The last piece that the true beam passes on its way there is the {piece}."
        return "The true beam goes straight there from the edge."


def _what_theirs_does(right: set[int], possible: list[set[int]]) -> str:
    """Say only what holds for every possible set of headings."""
    always, ever = set.intersection(*possible), set.union(*possible)
    if always == ever:
        return f"Yours goes {name_headings(always)}." if always else "Yours stops there."
    if always - right:
        return f"Yours goes {name_headings(always)}, and perhaps another way too."
    if lost := right - ever:
        return f"Yours does not go {name_headings(lost, 'or')}."
    return "Yours does something else there."


def map_difference(
    comparison: Comparison, theirs: TheirMap, scanned: Scan | None, guess: Start | None, is_doubtful: bool
) -> MapDifference:
    """A map for part 2 comes with the scan and a guess at its start."""
    grid, (missing, extra) = comparison.grid, comparison.counts
    leaves_much = extra > MOST_UNEXPLAINED * theirs.text.count("#")
    return MapDifference(
        missing,
        extra,
        comparison.explanation(),
        shape=(len(theirs.marks), theirs.marks.shape[1]) if any(theirs.excess(grid)) else None,
        energized_outside=theirs.energized_outside(grid),
        guess=guess,
        fits_badly=is_doubtful and leaves_much and not comparison.tables,
        better_start=scanned.best[0] if scanned and comparison.beam.energized < scanned.part2 else None,
    )


def counts_difference(theirs: Counts, scanned: Scan) -> CountsDifference:
    right = scanned.by_start
    wrong = [(start, count, right[start]) for start, count in theirs.items() if count != right[start]]
    left_out = [start for start in right if start not in theirs]
    return CountsDifference(len(theirs), sorted(wrong, key=lambda entry: entry[2]), left_out)
