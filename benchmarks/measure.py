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
    return statistics.median(seconds(work, value) for value in inputs)


def solve(text):
    return scan(Grid(text))


def baseline_and_scan():
    """One plain search per start, and the scan. They take turns, so that a slow minute slows both."""
    plain_times, scan_times = [], []
    for text in fresh_texts(9):
        began = time.perf_counter()
        counts = plain.scan(text.split())
        plain_times.append(time.perf_counter() - began)
        assert list(counts.values()) == solve(text).counts
        scan_times += [seconds(solve, text) for text in fresh_texts(100)]
    return statistics.median(plain_times), statistics.median(scan_times)


def report(work, result, target="", holds=None):
    verdict = {None: "", True: "ok", False: "MISSED"}[holds]
    print(f"{work:<52}{result:<34}{target:<16}{verdict}".rstrip(), flush=True)


def report_ratio(work, took, base, target):
    report(work, f"{took * 1000:,.2f} ms, {base / took:,.0f}×", f"{target:,}×", base / took >= target)
