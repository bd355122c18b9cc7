"""Why the best start wins, in a sentence or two that are true of any grid."""

from app.mirrors.scan import Scan
from app.text import counted


def summary(scanned: Scan) -> str:
    core, best, total = scanned.core, scanned.best[0], len(scanned.counts)
    if not core:
        return f"The beam can start at {total:,} places on the edge, and from each it leaves the grid again."
    best = next((start for start in scanned.best if start in core.starts), best)
    many = len(core.starts)
    starts = f"all {total:,}" if many == total else f"{many:,} of its {total:,}"
    loop = (
        f"From {starts} starts on the edge, the beam falls into one loop, "
        f"going round and round and lighting {counted(core.tiles, 'tile')}."
    )
    adds = scanned.adds(best)
    if adds is None:
        return f"{loop} But {best} is best: it misses that loop, and lights {scanned.part2:,}."
    if not adds:
        return f"{loop} No start lights more."
    return f"{loop} {best} is best because it also lights {counted(adds, 'tile')} that the loop does not."
