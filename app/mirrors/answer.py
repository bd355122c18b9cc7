"""A mirror grid's answer as JSON, as CSV and in words, and whether the grid is costly to solve."""

from typing import Any

from app.mirrors.grid import PART_ONE, Grid, Start
from app.mirrors.scan import Scan, survey
from app.text import counted, listed

MOST_BEST_NAMED = 10
MOST_LIGHT_TILES = 300 * 300
MOST_LIGHT_SPLITTERS = 110 * 110


def is_large(grid: Grid) -> bool:
    """Return whether even one beam is heavy work. Its cost grows with the number of tiles."""
    return grid.rows * grid.columns > MOST_LIGHT_TILES


def is_heavy(grid: Grid) -> bool:
    """Return whether the scan is heavy work. It loops over the splitters in Python, holding the GIL."""
    return is_large(grid) or grid.text.count("|") + grid.text.count("-") > MOST_LIGHT_SPLITTERS


def as_json(scanned: Scan, start: Start = PART_ONE) -> dict[str, Any]:
    core = scanned.core
    return {
        "kind": "mirrors",
        "rows": scanned.grid.rows,
        "columns": scanned.grid.columns,
        "part1": scanned.by_start[PART_ONE],
        "part2": scanned.part2,
        "best": [str(best) for best in scanned.best],
        "start": str(start),
        "energized": scanned.by_start[start],
        "core": {"tiles": core.tiles, "starts": len(core.starts)} if core else None,
        "scan": scanned.by_side(),
        "notes": [],
    }


def answer(grid: Grid) -> dict[str, Any]:
    return as_json(survey(grid))


def as_csv(scanned: Scan) -> str:
    rows = (f"{start},{start.side},{start.number},{count}\n" for start, count in scanned.by_start.items())
    return "start,side,number,energized\n" + "".join(rows)


def as_text(answer: dict[str, Any]) -> str:
    best = answer["best"]
    if len(best) > MOST_BEST_NAMED:
        best = [*best[:MOST_BEST_NAMED], f"{len(best) - MOST_BEST_NAMED:,} more"]
    return f"Part 1: {answer['part1']}\nPart 2: {answer['part2']} (from {listed(best)})"


def summary(scanned: Scan) -> str:
    """Say why the best start wins, in a sentence or two that are true of any grid."""
    core, total = scanned.core, len(scanned.counts)
    if not core:
        return f"The beam can start at {total:,} places on the edge, and from each it leaves the grid again."
    starts = f"all {total:,}" if len(core.starts) == total else f"{len(core.starts):,} of its {total:,}"
    loop = (
        f"From {starts} starts on the edge, the beam falls into one loop, "
        f"going round and round and energizing {counted(core.tiles, 'tile')}."
    )
    best = next((start for start in scanned.best if start in core.starts), scanned.best[0])
    adds = scanned.adds(best)
    if adds is None:
        return f"{loop} But {best} is best: it misses that loop, and energizes {scanned.part2:,}."
    if not adds:
        return f"{loop} No start energizes more."
    return f"{loop} {best} is best because it also energizes {counted(adds, 'tile')} that the loop does not."
