"""The worst grids at the size limit, each on a fresh server: time and peak memory."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from app.mirrors.grid import BACKSLASH, DASH, PIPE, SLASH, Grid, random_grid
from benchmarks.measure import report, seconds
from tests.samples import DAY_16
from tests.servers import fetch, post_puzzle, serving

SIDE = 1200


def tiled(*rows):
    pattern = Grid("".join(f"{row}\n" for row in rows)).tiles
    return np.tile(pattern, (SIDE // len(rows), SIDE // len(rows[0])))


def one_long_path():
    tiles = tiled(".")
    tiles[::2, -1], tiles[1::2, -1], tiles[1::2, 0], tiles[2::2, 0] = BACKSLASH, SLASH, SLASH, BACKSLASH
    return tiles


def staircase():
    """Each row lights all that follow, so no two have the same starts."""
    tiles, steps = tiled("."), np.arange(SIDE - 1)
    tiles[steps, steps], tiles[steps + 1, steps] = PIPE, DASH
    return tiles


def worst_grids():
    yield "empty", tiled(".")
    yield "dense", random_grid(SIDE, SIDE, 1, 1).tiles
    yield "half full", random_grid(SIDE, SIDE, 0.5, 1).tiles
    yield "all splitters, chequered", tiled("|-", "-|")
    yield "all splitters, mostly -", tiled("--", "-|")
    yield "one long path", one_long_path()
    yield "staircase", staircase()


def peak_megabytes(process):
    """Linux only."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def run():
    for name, tiles in worst_grids():
        text = Grid.from_tiles(tiles).text
        with tempfile.TemporaryDirectory() as folder, serving(f"sqlite:///{folder}/db") as (address, process):
            api = seconds(fetch, f"{address}/api/solve", text.encode())
            link = address + post_puzzle(address, text)
            page = seconds(fetch, f"{link}/scan?start=top-2&layer=starts")
            peak = peak_megabytes(process)
            result = f"API {api:.1f} s, page {page:.1f} s, {peak:.0f} MB"
            report(f"1,200×1,200, {name}", result, "5 s, 600 MB", max(api, page) < 5 and peak < 600)
    crowded(Grid.from_tiles(tiled("--", "-|")).text)


def crowded(text):
    with tempfile.TemporaryDirectory() as folder, serving(f"sqlite:///{folder}/db") as (address, process):
        with ThreadPoolExecutor(4) as pool:
            huge = [pool.submit(fetch, f"{address}/api/solve", text.encode()) for _ in range(4)]
            small = []
            while not all(request.done() for request in huge):
                small.append(seconds(fetch, f"{address}/api/solve", DAY_16.encode()))
        assert all(request.result() for request in huge)
        peak = peak_megabytes(process)
        report(
            "Small requests beside four huge ones",
            f"slowest {max(small):.2f} s, {peak:.0f} MB",
            "600 MB",
            peak < 600,
        )
