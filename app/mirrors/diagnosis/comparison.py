"""Someone's map of energized tiles, or their counts, beside the true ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from app.drawing.palette import SECOND_GLOW, UNLIT
from app.mirrors.beam import NEVER, Beam, Tracer
from app.mirrors.diagnosis.finding import CountsDifference, MapDifference
from app.mirrors.diagnosis.output.maps import TheirMap
from app.mirrors.diagnosis.output.positions import Counts
from app.mirrors.grid import EMPTY, HEADING_NAMES, MOVES, TILE_NAMES, TURNS, Flags, Grid, Start, Turns
from app.mirrors.layers import Key, Shading
from app.mirrors.scan import Scan
from app.text import listed

AGREED, MISSING, EXTRA = "#454f78", "#ff9f1c", SECOND_GLOW
TILES_TRACED = 4_000_000  # in all, in guessing a map's start
FEWEST_STARTS_TRACED, LIKELIEST_KEPT = 2, 3
MOST_TURNS_EXAMINED = 20_000
MOST_UNEXPLAINED = 0.05  # the share of a map that a guessed start may leave

Tile = tuple[int, int]


class Stray(NamedTuple):
    """Their beam leaves a piece in a way that the right one does not."""

    step: int
    piece: Tile
    came: int
    went: int
    first_extra: Tile
    is_sure: bool  # otherwise their beam may have come this way, from further on


def likely_starts(theirs: Flags, scanned: Scan) -> list[tuple[Start, Beam]]:
    """For a map of part 2, best first: the starts that explain most of it, and then that lack least."""
    grid, count, tracer = scanned.grid, int(theirs.sum()), Tracer(scanned.grid)

    def is_entered(start: Start) -> bool:
        row, column = grid.entry(start)
        return bool(
            theirs[row, column]
            or grid.tiles[row, column] != EMPTY
            or theirs[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2].any()
        )

    nearest = sorted(
        filter(is_entered, grid.starts),
        key=lambda start: (not theirs[grid.entry(start)], abs(scanned.by_start[start] - count)),
    )
    inside = np.pad(theirs, 1).reshape(-1)

    def fit(start: Start) -> tuple[int, int]:
        reached = np.zeros(len(inside), bool)
        reached[tracer.reach(tracer.state(start)) >> 2] = True
        return -int(np.count_nonzero(reached & inside)), scanned.by_start[start]

    traced = nearest[: max(TILES_TRACED // grid.tiles.size, FEWEST_STARTS_TRACED)] or scanned.best[:1]
    return [(start, tracer.trace(start)) for start in sorted(traced, key=fit)[:LIKELIEST_KEPT]]


def start_behind(theirs: Flags, scanned: Scan) -> Start:
    return likely_starts(theirs, scanned)[0][0]


def tile_name(tile: Tile) -> str:
    return f"row {tile[0] + 1}, column {tile[1] + 1}"


@dataclass(frozen=True)
class Comparison:
    grid: Grid
    beam: Beam
    theirs: Flags
    their_turns: Turns | None = None  # known when a mistake gives just their map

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

    @cached_property
    def first_stray(self) -> Stray | None:
        """Set if their beam goes astray before it misses a tile."""
        missed_at = int(self.beam.arrival[self.first_missing]) if self.first_missing else NEVER
        unsure = None
        for stray in self._strays() if self.extra.any() else ():
            if stray.step >= missed_at:
                break
            # A stray at the very piece where the beam then goes missing is sure too.
            if stray.is_sure or stray.step == missed_at - 1:
                return stray
            unsure = unsure or stray
        return None if self.first_missing else unsure

    @property
    def marked(self) -> Tile | None:
        first_extra = divmod(int(self.extra.argmax()), self.grid.columns) if self.extra.any() else None
        return self.first_stray.first_extra if self.first_stray else self.first_missing or first_extra

    def shading(self) -> Shading:
        shades = (self.beam.lit.astype(np.uint8) + self.missing + self.extra * np.uint8(3)).astype(np.uint8)
        missing, extra = self.counts
        agreed = self.beam.energized - missing
        keys = [
            Key(f"{agreed:,} right", AGREED),
            Key(f"{missing:,} missing", MISSING),
            Key(f"{extra:,} extra", EXTRA),
        ]
        return Shading(
            shades,
            "Your map beside the true one",
            keys,
            palette=(UNLIT, AGREED, MISSING, EXTRA),
            elsewhere="Energized only in your map",
        )

    def explanation(self) -> list[str]:
        if stray := self.first_stray:
            return [
                f"The first extra tile along your beam is {tile_name(stray.first_extra)}.",
                f"{self._rule(stray.piece, stray.came)} Yours goes {HEADING_NAMES[stray.went]}.",
            ]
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
        return self._rule((row, column), came)

    def _rule(self, tile: Tile, came: int) -> str:
        kind = int(self.grid.tiles[tile])
        onward = TURNS[kind][came]
        verb = "split" if len(onward) > 1 else "carry on" if onward == (came,) else "turn"
        return (
            f"Just before, the beam enters the {TILE_NAMES[kind]} at {tile_name(tile)} heading "
            f"{HEADING_NAMES[came]}. It should {verb} {listed([HEADING_NAMES[each] for each in onward])}."
        )

    def _strays(self) -> Iterator[Stray]:
        """Along the right beam: the pieces from which a whole run is in their map, and should not be."""
        steps = np.where((self.grid.tiles != EMPTY) & self.theirs, self.beam.steps, NEVER).reshape(-1)
        entered = np.flatnonzero(steps != NEVER)
        for state in entered[steps[entered].argsort(kind="stable")][:MOST_TURNS_EXAMINED]:
            came, row, column = map(int, np.unravel_index(state, self.beam.steps.shape))
            kind = self.grid.tiles[row, column]
            turns, possible = TURNS[kind], self.their_turns[kind][came] if self.their_turns else range(4)
            for went in set(possible) - set(turns[came]):
                run = self._run_from((row, column), went)
                extra = [tile for tile in run if self.extra[tile]]
                is_telling = self.their_turns or not all(self._is_crossed(tile, went) for tile in extra)
                if extra and is_telling and all(self.theirs[tile] for tile in run):
                    # No beam comes in from the edge, and the piece would have sent one on.
                    onward = [
                        tile for way in turns[(went + 2) % 4] for tile in self._run_from((row, column), way)
                    ]
                    is_sure = (
                        bool(self.their_turns)
                        or self.grid.tiles[run[-1]] == EMPTY
                        or not all(self.theirs[tile] for tile in onward)
                    )
                    yield Stray(int(steps[state]), (row, column), came, went, extra[0], is_sure)

    def _is_crossed(self, tile: Tile, heading: int) -> bool:
        """Whether a beam of theirs at right angles could have lit it."""
        beside = (self._run_from(tile, (heading + turn) % 4)[:1] for turn in (1, 3))
        return all(self.theirs[each] for side in beside for each in side) and min(self.theirs.shape) > 2

    def _run_from(self, piece: Tile, heading: int) -> list[Tile]:
        """The tiles up to the next piece, or to the edge."""
        (row, column), (down, right), run = piece, MOVES[heading], []
        while (
            0 <= (row := row + down) < self.grid.rows and 0 <= (column := column + right) < self.grid.columns
        ):
            run.append((row, column))
            if self.grid.tiles[row, column] != EMPTY:
                break
        return run


def map_difference(
    comparison: Comparison, theirs: TheirMap, scanned: Scan | None, guess: Start | None, is_doubtful: bool
) -> MapDifference:
    """A map for part 2 comes with the scan and a guess at its start."""
    grid, (missing, extra) = comparison.grid, comparison.counts
    return MapDifference(
        missing,
        extra,
        comparison.explanation(),
        shape=(len(theirs.marks), theirs.marks.shape[1]) if any(theirs.excess(grid)) else None,
        lit_outside=theirs.lit_outside(grid),
        guess=guess,
        fits_badly=is_doubtful and extra > MOST_UNEXPLAINED * theirs.text.count("#"),
        better_start=scanned.best[0] if scanned and comparison.beam.energized < scanned.part2 else None,
    )


def counts_difference(theirs: Counts, scanned: Scan) -> CountsDifference:
    right = scanned.by_start
    wrong = [(start, count, right[start]) for start, count in theirs.items() if count != right[start]]
    left_out = [start for start in right if start not in theirs]
    return CountsDifference(len(theirs), sorted(wrong, key=lambda each: each[2]), left_out)
