"""The parts of a mirror page, each with all that it shows worked out."""

from dataclasses import dataclass
from typing import Self

from app.mirrors.drawing import Drawing, draw
from app.mirrors.grid import Start
from app.web.mirrors.result import Result

LEADERS = 10


@dataclass(frozen=True)
class BeamPanel:
    drawing: Drawing
    energized: int
    change: int | None  # since the last edit
    part1: int

    @classmethod
    def of(cls, result: Result, with_glyphs: bool) -> Self:
        beam = result.beam
        return cls(
            drawing=draw(result.picture, with_glyphs),
            energized=beam.energized,
            change=beam.energized - result.before.beam.energized if result.before else None,
            part1=beam.energized if result.view.is_part_one else result.part1,
        )


@dataclass(frozen=True)
class Playback:
    step: int
    last_step: int
    energized: int  # by this step

    @classmethod
    def of(cls, result: Result) -> Self:
        picture, last = result.picture, result.beam.last_step
        return cls(last if picture.step is None else picture.step, last, picture.beam.energized)


@dataclass(frozen=True)
class ScanPanel:
    part2: int
    change: int | None  # since the last edit
    best: list[Start]
    leaders: list[tuple[Start, int]]
    by_side: dict[str, list[int]]
    bars: str  # SVG paths, like the next two
    best_bars: str
    crowns: str

    @classmethod
    def of(cls, result: Result) -> Self:
        scan, ring = result.scan, result.ring
        best = scan.best
        return cls(
            part2=scan.part2,
            change=scan.part2 - result.before.scan.part2 if result.before else None,
            best=best,
            leaders=scan.top(LEADERS),
            by_side=scan.by_side(),
            bars=ring.bars(scan, result.grid.starts),
            best_bars=ring.bars(scan, best),
            crowns=ring.crowns(best),
        )
