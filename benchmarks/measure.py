"""Fresh grids, timing and table rows."""

import itertools
import statistics
import time

from app.mirrors.grid import Grid, random_grid
from app.mirrors.scan import scan
from tests.mirrors import plain

_seeds = itertools.count(2023)


def fresh_texts(many, side=110):
    """Grids like real inputs, that no cache has seen."""
    return [random_grid(side, side, 0.1, next(_seeds)).with_tile(0, 0, "\\").text for _ in range(many)]


def seconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def median_seconds(work, inputs):
    return statistics.median(seconds(work, each) for each in inputs)


def baseline():
    """One plain Python search per start, on grids on which it is also seen to agree with the scan."""
    times = []
    for text in fresh_texts(5):
        began = time.perf_counter()
        counts = plain.scan(text.split())
        times.append(time.perf_counter() - began)
        assert list(counts.values()) == scan(Grid(text)).counts
    return statistics.median(times)


def report(work, result, target="", holds=None):
    verdict = {None: "", True: "ok", False: "MISSED"}[holds]
    print(f"{work:<52}{result:<34}{target:<16}{verdict}".rstrip(), flush=True)


def report_ratio(work, took, base, target):
    report(work, f"{took * 1000:,.2f} ms, {base / took:,.0f}×", f"{target:,}×", base / took >= target)
