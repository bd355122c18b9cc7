"""What a poster says. Each function adds one passage to a column."""

import numpy as np

from app.drawing.palette import INK
from app.mirrors.answer import summary
from app.mirrors.beam import NEVER
from app.mirrors.grid import PART_ONE
from app.mirrors.layers import Key, Shading
from app.mirrors.picture import Picture
from app.mirrors.poster.column import Column
from app.mirrors.ring import BEST, MISSES_CORE, REACHES_CORE, bar_colours
from app.mirrors.scan import Scan
from app.text import counted

MOST_BEST_NAMED = 2


def heading(column: Column, picture: Picture, progress: str | None, step: int = NEVER - 1) -> None:
    beams = [beam for beam in (picture.beam, picture.second) if beam]
    counts = [int(np.count_nonzero(beam.arrival <= step)) for beam in beams]
    if picture.hides_answers and not picture.shading.is_of_all_starts:
        column.write("Tiles energized", 44, 700, INK)
        starts = f"{picture.start} and {picture.against}" if picture.second else picture.start
        column.write(f"from {starts}", 26, 400, INK)
    elif picture.second:
        column.write(f"{counts[0]:,} and {counts[1]:,}", 44, 700, INK)
        column.write(f"tiles from {picture.start} and {picture.against}", 26, 400, INK)
    elif picture.shading.is_of_all_starts:
        column.write(counted(len(picture.grid.starts), "start"), 56, 700, INK)
        column.write("and the tiles that they light", 26, 400, INK)
    else:
        column.write(counted(counts[0], "tile"), 56, 700, INK)
        column.write(f"energized from {picture.start}", 26, 400, INK)
    if progress:
        column.write(progress, 26, 600, BEST)


def facts(column: Column, picture: Picture, scan: Scan | None, is_stretched: bool, align: float = 0) -> None:
    size = f"{picture.grid.rows:,} × {picture.grid.columns:,} mirror grid"
    column.write(f"{size}, stretched to be seen" if is_stretched else size, align=align)
    if scan and not picture.hides_answers:
        column.write(f"Part 1 is {scan.by_start[PART_ONE]:,} and part 2 is {scan.part2:,}", align=align)


def tile_legend(column: Column, shading: Shading) -> None:
    column.write(shading.caption)
    if shading.continuous:
        column.ramp(shading)
    else:
        column.keys(shading.keys)


def bar_legend(column: Column, picture: Picture, scan: Scan) -> None:
    most = "" if picture.hides_answers else f", up to {scan.part2:,}"
    column.write(f"Bars: tiles lit from each start{most}")
    missing = "Misses it" if scan.core else "A start"
    labels = {REACHES_CORE: "Reaches the loop", MISSES_CORE: missing}
    starts = bar_colours(scan)
    named = " and ".join(map(str, scan.best))
    best = named if len(scan.best) <= MOST_BEST_NAMED else f"{len(scan.best):,} starts"
    crown = f"Best so far: {picture.sweep.leader}" if picture.sweep else f"Best: {best}"
    column.keys([Key(label, colour) for colour, label in labels.items() if starts[colour]], Key(crown, BEST))


def conclusion(column: Column, picture: Picture, scan: Scan) -> None:
    column.write("The answers are hidden." if picture.hides_answers else summary(scan), colour=INK)
