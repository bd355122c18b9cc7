"""The parts of a mirror page, each with all that it shows worked out."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from app.mirrors import sweep
from app.mirrors.answer import summary
from app.mirrors.grid import SYMBOLS, Grid, Start
from app.mirrors.layers import Key
from app.mirrors.picture import Drawing, draw
from app.mirrors.ring import MISSES_CORE, REACHES_CORE, bar_colours
from app.mirrors.scan.start_sets import has_lighting
from app.web.mirrors import jobs
from app.web.mirrors.result import Result

LEADERS = 10
MOST_TILES_MARKED = 1000  # a stroke changes fewer, but `was` may name any grid of the same size


@dataclass(frozen=True)
class ChangedTile:
    row: int  # from 1, like the column
    column: int
    before: str
    after: str


def changed_tiles(before: Grid, after: Grid) -> list[ChangedTile]:
    """Empty when there are too many to mark."""
    changed = before.tiles != after.tiles
    if np.count_nonzero(changed) > MOST_TILES_MARKED:
        return []
    return [
        ChangedTile(row + 1, column + 1, *(SYMBOLS[grid.tiles[row, column]] for grid in (before, after)))
        for row, column in np.argwhere(changed).tolist()
    ]


@dataclass(frozen=True)
class BeamPanel:
    drawing: Drawing
    energized: int
    change: int | None  # since the last edit
    part1: int
    part1_change: int | None
    changed_tiles: list[ChangedTile]

    @classmethod
    def of(cls, result: Result, with_glyphs: bool) -> Self:
        beam, before = result.beam, result.before
        part1 = beam.energized if result.view.is_part_one else result.part1
        return cls(
            drawing=draw(result.picture, with_glyphs),
            energized=beam.energized,
            change=beam.energized - before.beam.energized if before else None,
            part1=part1,
            part1_change=part1 - before.part1 if before else None,
            changed_tiles=changed_tiles(before.grid, result.grid) if before else [],
        )


@dataclass(frozen=True)
class Playback:
    step: int
    last_step: int
    energized: int  # by this step
    alive: int
    seen: int

    @classmethod
    def of(cls, result: Result) -> Self:
        picture, last = result.picture, result.beam.last_step
        step = last if picture.step is None else picture.step
        return cls(step, last, picture.beam.energized, *result.beam.states(step))


@dataclass(frozen=True)
class SweepPanel:
    sweep: sweep.Sweep
    previous: Start
    next: Start
    winner: Start

    @classmethod
    def of(cls, result: Result) -> Self:
        assert result.picture.sweep
        whole = sweep.Sweep.up_to(result.scan, None)
        order, at = whole.tried, whole.tried.index(result.view.start)
        return cls(result.picture.sweep, order[at - 1], order[(at + 1) % len(order)], whole.leader)


@dataclass(frozen=True)
class ScanPanel:
    part2: int
    change: int | None  # since the last edit
    best: list[Start]
    summary: str
    has_core: bool
    leaders: list[tuple[Start, int, int | None]]  # each with its count, and what it adds to the core
    by_side: dict[str, list[int]]
    bars: dict[str, str]  # an SVG path for each colour
    crowns: str
    has_lighting: bool
    sweep_keys: list[Key]
    sweep_palette: tuple[str, ...] = sweep.PALETTE
    colours: tuple[str, str] = (REACHES_CORE, MISSES_CORE)

    @classmethod
    def of(cls, result: Result) -> Self:
        scan, ring = result.scan, result.ring
        best = scan.best
        before = jobs.part2_of(result.before.id, result.before.grid) if result.before else None
        return cls(
            part2=scan.part2,
            change=None if before is None else scan.part2 - before,
            best=best,
            summary=summary(scan),
            has_core=scan.core is not None,
            leaders=[(start, count, scan.adds(start)) for start, count in scan.top(LEADERS)],
            by_side=scan.by_side(),
            bars={colour: ring.bars(scan, starts) for colour, starts in bar_colours(scan).items()},
            crowns=ring.crowns(best),
            has_lighting=has_lighting(result.grid),
            sweep_keys=sweep.keys_for(scan),
        )
