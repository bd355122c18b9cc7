"""The edge scan in a sentence or two, which are true of any grid."""

from app.mirrors.scan import Scan
from app.text import counted


def summary(scanned: Scan) -> str:
    core, best, total = scanned.core, scanned.best[0], len(scanned.counts)
    if not core:
        return f"None of the {total:,} starts reaches a loop: every beam leaves the grid."
    best = next((start for start in scanned.best if start in core.starts), best)
    many = len(core.starts)
    starts = (
        f"All {total:,} starts reach"
        if many == total
        else f"{many:,} of {total:,} starts {'reach' if many > 1 else 'reaches'}"
    )
    tiles, adds = counted(core.tiles, "tile"), scanned.adds(best)
    if adds is None:
        lights = f"{best} lights {scanned.part2:,} without reaching it"
        return f"No single loop explains part 2. {starts} one that lights {tiles}, but {lights}."
    if adds > core.tiles:
        return f"No single loop explains part 2. {starts} one that lights {tiles}, and {best} adds {adds:,}."
    added = f"{best} adds {adds:,} on its way there." if adds else "No start adds to it."
    return f"{starts} one loop, which lights {tiles}. {added}"
