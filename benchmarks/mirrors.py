"""The scan in process, and how it grows."""

import tracemalloc

from app.mirrors.grid import Grid
from app.mirrors.scan import survey
from benchmarks.measure import baseline_and_scan, fresh_texts, median_seconds, report, report_ratio, solve


def peak_bytes(text):
    tracemalloc.start()
    solve(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def run():
    """Return the baseline's seconds."""
    base, took = baseline_and_scan()
    report("Baseline: one plain search per start, 110×110", f"{base:.2f} s")
    report_ratio("All 440 starts, in process", took, base, 2000)
    report_ratio(
        "The same with the core",
        median_seconds(lambda text: survey(Grid(text)), fresh_texts(300)),
        base,
        1000,
    )
    memory = peak_bytes(*fresh_texts(1))
    for side, repeats in ((350, 25), (1100, 7)):
        scale = (side / 110) ** 2
        slower = median_seconds(solve, fresh_texts(repeats, side)) / scale / took
        larger = peak_bytes(*fresh_texts(1, side)) / scale / memory
        result = f"time {slower:.2f}×, memory {larger:.2f}×"
        report(f"{side:,}×{side:,}, per tile, against 110×110", result, "under 2×", max(slower, larger) < 2)
    return base
