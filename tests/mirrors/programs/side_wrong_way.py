import logging
import os
from collections import defaultdict
from pathlib import Path

logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
with Path("input.txt").open(encoding="utf-8") as puzzle:
    tiles = [line.strip() for line in puzzle]
logging.info("read %d lines", len(tiles))


def simulate(row, col, direction):
    passed = defaultdict(list)
    active = [(row, col, direction)]
    while active:
        row, col, direction = active.pop()
        if min(row, col) < 0 or max(row, col) >= len(tiles) or direction in passed[row, col]:
            continue
        passed[row, col].append(direction)
        symbol = tiles[row][col] + direction
        if symbol in (".R", "-R", "-U", "-D", "/U", "\\D"):
            active.append((row, col + 1, "R"))
        if symbol in (".L", "-L", "-U", "-D", "/D", "\\U"):
            active.append((row, col - 1, "L"))
        if symbol in (".U", "|U", "|L", "|R", "/R", "\\L"):
            active.append((row - 1, col, "U"))
        if symbol in (".D", "|D", "|L", "|R", "/L", "\\R"):
            active.append((row + 1, col, "D"))
    return passed


if os.environ.get("SHOW_MAP"):
    passed = simulate(0, 0, "R")
    for row, line in enumerate(tiles):
        print("".join("#" if (row, col) in passed else "." for col in range(len(line))))
print(f"Solution to part 1 is {len(simulate(0, 0, 'R')):,}.")
results = []
for i in range(len(tiles)):
    results.append(len(simulate(0, i, "D")))
    results.append(len(simulate(len(tiles) - 1, i, "D")))
    results.append(len(simulate(i, 0, "R")))
    results.append(len(simulate(i, len(tiles) - 1, "L")))
print(f"Solution to part 2 is {max(results):,}.")
