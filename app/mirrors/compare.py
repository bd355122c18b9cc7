"""Someone's map of energized tiles, beside the true one."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from app.mirrors.beam import NEVER, Beam, Tracer
from app.mirrors.grid import HEADING_NAMES, MOVES, TILE_NAMES, TURNS, Flags, Grid, Start, as_lines
from app.mirrors.layers import UNLIT, Key, Shading
from app.mirrors.parse import check_rectangle
from app.mirrors.parse.rows import find_rows
from app.mirrors.scan import Scan
from app.reading.notes import Notes
from app.settings import Settings
from app.text import Line, PuzzleError, describe, listed

AGREED, MISSING, EXTRA = "#454f78", "#ff9f1c", "#35c4f0"
MOST_STARTS_TRIED = 6

Tile = tuple[int, int]


def map_text(lit: Flags) -> str:
    return as_lines(lit.view(np.uint8), ".#")


def load_map(text: str) -> Flags:
    marks = np.frombuffer(text.encode(), np.uint8).reshape(text.count("\n"), -1)
    lit: Flags = marks[:, :-1] == ord("#")
    return lit


def parse_map(lines: list[Line], notes: Notes, grid: Grid) -> str:
    """The map's clean text."""
    if not any("#" in line.text for line in lines):
        raise PuzzleError(
            "Give a whole number, or a map with # for each energized tile and . for the others."
        )
    rows = find_rows(lines, notes, max(grid.rows, grid.columns, Settings.max_side))
    for row in rows:
        if stray := re.search(r"[^#./\\|-]", row.text):
            raise row.error(f"{describe(stray[0])} has no place in a map. Use # and . only.", stray.start())
    check_rectangle(rows)
    if (len(rows), len(rows[0].text)) != (grid.rows, grid.columns):
        sizes = f"{len(rows):,} × {len(rows[0].text):,}, but the grid is {grid.rows:,} × {grid.columns:,}"
        raise rows[0].error(f"the map is {sizes} (rows × columns).")
    text = "".join(f"{row.text}\n" for row in rows)
    if (plain := re.sub(r"[/\\|-]", ".", text)) != text:
        notes.add("Read the mirrors and splitters in the map as tiles that are not energized.")
    return plain


def start_behind(theirs: Flags, scanned: Scan) -> Start:
    """For a map of part 2: the start that lights just these tiles if there is one, else a best start."""
    count, tracer = int(theirs.sum()), Tracer(scanned.grid)
    alike = [start for start, energized in scanned.by_start.items() if energized == count][:MOST_STARTS_TRIED]
    return next(
        (start for start in alike if np.array_equal(tracer.trace(start).lit, theirs)), scanned.best[0]
    )


def tile_name(tile: Tile) -> str:
    return f"row {tile[0] + 1}, column {tile[1] + 1}"


@dataclass(frozen=True)
class Comparison:
    grid: Grid
    beam: Beam
    theirs: Flags

    @cached_property
    def missing(self) -> Flags:
        return self.beam.lit & ~self.theirs

    @cached_property
    def extra(self) -> Flags:
        return self.theirs & ~self.beam.lit

    @property
    def counts(self) -> tuple[int, int]:
        return int(self.missing.sum()), int(self.extra.sum())

    @cached_property
    def first_missing(self) -> Tile | None:
        """The earliest along the beam."""
        earliest = int(np.where(self.missing, self.beam.arrival, NEVER).argmin())
        return divmod(earliest, self.grid.columns) if self.missing.any() else None

    @property
    def marked(self) -> Tile | None:
        first_extra = divmod(int(self.extra.argmax()), self.grid.columns) if self.extra.any() else None
        return self.first_missing or first_extra

    def shading(self) -> Shading:
        shades = (self.beam.lit.astype(np.uint8) + self.missing + self.extra * np.uint8(3)).astype(np.uint8)
        missing, extra = self.counts
        agreed = self.beam.energized - missing
        keys = [
            Key(f"{agreed:,} right", AGREED),
            Key(f"{missing:,} missing", MISSING),
            Key(f"{extra:,} extra", EXTRA),
        ]
        return Shading(shades, "Your map beside the true one", keys, palette=(UNLIT, AGREED, MISSING, EXTRA))

    def explanation(self) -> list[str]:
        tile = self.first_missing
        if tile is None:
            return (
                [f"The first extra tile is {tile_name(self.marked)}. No beam enters it."]
                if self.marked
                else []
            )
        step, heading = int(self.beam.arrival[tile]), int(self.beam.steps[:, tile[0], tile[1]].argmin())
        found = f"The earliest tile that your map lacks is {tile_name(tile)}, at step {step:,}."
        if step == 1:
            return [found, "It is the first tile: the beam enters it from outside, and that energizes it."]
        return [found, self._move_before(tile, heading, step)]

    def _move_before(self, tile: Tile, heading: int, step: int) -> str:
        row, column = tile[0] - MOVES[heading][0], tile[1] - MOVES[heading][1]
        kind = int(self.grid.tiles[row, column])
        came = next(
            each
            for each in range(4)
            if self.beam.steps[each, row, column] == step - 1 and heading in TURNS[kind][each]
        )
        onward = TURNS[kind][came]
        verb = "split" if len(onward) > 1 else "carry on" if heading == came else "turn"
        return (
            f"Just before, the beam enters the {TILE_NAMES[kind]} at {tile_name((row, column))} heading "
            f"{HEADING_NAMES[came]}. It should {verb} {listed([HEADING_NAMES[each] for each in onward])}."
        )
