"""The worst grids at the size limit, each on a fresh server: time and peak memory."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from app.mirrors.grid import BACKSLASH, DASH, PIPE, SLASH, Grid, random_grid
from app.mirrors.scan import scan
from benchmarks.measure import report, seconds
from tests.mirrors.grids import LATTICES, sheared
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
    """Each row energizes all that follow, so no two have the same starts."""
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


@contextmanager
def fresh_server():
    with tempfile.TemporaryDirectory() as folder, serving(f"sqlite:///{folder}/db") as served:
        yield served


def measure(name, grid, **routes):
    """Each route is a function of the server's address and the grid, and gives the request to time."""
    with fresh_server() as (address, process):
        times = {route: seconds(fetch, *request(address, grid)) for route, request in routes.items()}
        peak = peak_megabytes(process)
    result = ", ".join([*(f"{route} {took:.1f} s" for route, took in times.items()), f"{peak:.0f} MB"])
    holds = max(times.values()) < 5 and peak < 600
    report(f"{grid.rows:,}×{grid.columns:,}, {name}", result, "5 s, 600 MB", holds)


def api(address, grid):
    return f"{address}/api/solve", grid.text.encode()


def at(ending):
    return lambda address, grid: (address + post_puzzle(address, grid.text) + ending,)


def from_best(suffix):
    return lambda address, grid: at(f"{suffix}?start={scan(grid).best[0]}")(address, grid)


def after_edit(ending):
    """Neither grid has been scanned."""

    def request(address, grid):
        before = post_puzzle(address, grid.with_tile(0, 1, "\\").text)
        return at(f"{ending}&was={before.rpartition('/')[2]}")(address, grid)

    return request


def run():
    page, check = "/scan?start=top-2&layer=starts", "/scan?answer=1&part=2"
    for name, tiles in worst_grids():
        measure(name, Grid.from_tiles(tiles), API=api, page=at(page))
    for pattern, shear in LATTICES.items():
        grid = sheared(pattern, shear, SIDE, SIDE)
        measure(f"lattice {pattern}", grid, API=api, page=at(page))
        measure(f"lattice {pattern}, after an edit", grid, page=after_edit(page))
        measure(f"lattice {pattern}, Check's part 2", grid, page=at(check))
    # Of some thousands of periodic patterns, this leaves the most loops in the running for the core.
    rows = np.arange(SIDE)[:, None]
    loops = Grid.from_tiles(tiled("/|\\", "-||")[rows, (np.arange(SIDE) + rows // 2) % SIDE])
    measure("many loops", loops, API=api, page=at(page))
    # No link on a page asks for all of these at once.
    everything = after_edit(f"{page}&answer=1&part=2")
    measure("lattice .|/-., edit, layer and Check", sheared(".|/-.", 2, SIDE, SIDE), page=everything)
    # The largest grids that Check searches from every start.
    for shape in ((150, 150), (4, SIDE)):
        measure("splitters, Check's part 2", sheared("|-", 1, *shape), page=at(check))
    # The largest with lines in a GIF, with lines in a PNG, and of all.
    for side in (150, 200, SIDE):
        measure("splitters", sheared("|-", 1, side, side), GIF=from_best(".gif"), PNG=from_best(".png"))
        measure("dense", random_grid(side, side, 1, 2), GIF=from_best(".gif"), PNG=from_best(".png"))
    crowded("four huge lattices", sheared("/|-", 1, SIDE, SIDE), clients=4, each=1)
    crowded("300×300 lattices", sheared("/|-", 1, 300, 300), clients=4, each=10)


def crowded(name, grid, clients, each):
    with fresh_server() as (address, process):
        with ThreadPoolExecutor(clients) as pool:
            costly = [pool.submit(fetch, *api(address, grid)) for _ in range(clients * each)]
            small = []
            while not all(request.done() for request in costly):
                small.append(seconds(fetch, f"{address}/api/solve", DAY_16.encode()))
        assert all(request.result() for request in costly)
        peak = peak_megabytes(process)
    result = f"slowest {max(small):.2f} s, {peak:.0f} MB"
    report(f"Small requests beside {name}", result, "600 MB", peak < 600)
