import os
import sys
import time
from collections import deque
from pathlib import Path

TURNS = {
    ".": {"N": "N", "E": "E", "S": "S", "W": "W"},
    "/": {"N": "E", "E": "N", "S": "W", "W": "S"},
    "\\": {"N": "W", "E": "S", "S": "E", "W": "N"},
    "|": {"N": "N", "E": "NS", "S": "S", "W": "NS"},
    "-": {"N": "EW", "E": "E", "S": "EW", "W": "W"},
}
STEP = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


def solve(cave, start):
    history = set()
    queue = deque([start])
    while queue:
        y, x, heading = queue.popleft()
        if y < 0 or x < 0 or y >= len(cave) or x >= len(cave[0]):
            continue
        if (y, x, heading) in history:
            continue
        for new in TURNS[cave[y][x]][heading]:
            history.add((y, x, new))
            queue.append((y + STEP[new][0], x + STEP[new][1], new))
    return {(y, x) for y, x, _ in history}


began = time.perf_counter()
with Path(sys.argv[1]).open() as handle:
    cave = handle.read().split()
n = len(cave)
print("--- Day 16: The Floor Will Be Lava ---")
tiles = solve(cave, (0, 0, "E"))
if os.environ.get("SHOW_MAP"):
    for y in range(n):
        print("".join("#" if (y, x) in tiles else "." for x in range(n)))
print(f"Part One: {len(tiles)}")
edges = [s for i in range(n) for s in ((i, 0, "E"), (i, n - 1, "W"), (0, i, "S"), (n - 1, i, "N"))]
print(f"Part Two: {max(len(solve(cave, s)) for s in edges)}")
print(f"took {round((time.perf_counter() - began) * 1000)} ms")
