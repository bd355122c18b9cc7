"""Trace from splitter to splitter once, then reuse the pieces for every start."""

import time
from functools import cache
from pathlib import Path

MAP = Path("input.txt").read_text().splitlines()
HEIGHT, WIDTH = len(MAP), len(MAP[0])
FORKS = {"|": ((-1, 0), (1, 0)), "-": ((0, -1), (0, 1))}


@cache
def segment(y, x, vy, vx):
    """Tiles crossed until the beam splits, leaves or closes a loop, and where it splits."""
    tiles = set()
    origin = (y, x, vy, vx)
    while 0 <= y < HEIGHT and 0 <= x < WIDTH:
        tiles.add((y, x))
        symbol = MAP[y][x]
        if symbol in FORKS and (vy, vx) not in FORKS[symbol]:
            return frozenset(tiles), (y, x)
        if symbol == "/":
            vy, vx = -vx, -vy
        elif symbol == "\\":
            vy, vx = vx, vy
        y, x = y + vy, x + vx
        if (y, x, vy, vx) == origin:
            break
    return frozenset(tiles), None


def coverage(entry):
    covered = set()
    used = set()
    work = [entry]
    while work:
        tiles, fork = segment(*work.pop())
        covered.update(tiles)
        if fork is None or fork in used:
            continue
        used.add(fork)
        fy, fx = fork
        work.extend((fy + vy, fx + vx, vy, vx) for vy, vx in FORKS[MAP[fy][fx]])
    return len(covered)


def entries():
    for y in range(HEIGHT):
        yield from [(y, 0, 0, 1), (y, WIDTH - 1, 0, -1)]
    for x in range(WIDTH):
        yield from [(0, x, 1, 0), (HEIGHT - 1, x, -1, 0)]


if __name__ == "__main__":
    began = time.perf_counter()
    print("Solution 1 =", coverage((0, 0, 0, 1)))
    print("Solution 2 =", max(map(coverage, entries())))
    print(f"took {time.perf_counter() - began:.3f}s")
