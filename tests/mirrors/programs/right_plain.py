import os
import sys
import time


def energized(rows, start):
    seen, stack = set(), [start]
    while stack:
        state = r, c, dr, dc = stack.pop()
        if state in seen or not (0 <= r < len(rows) and 0 <= c < len(rows[0])):
            continue
        seen.add(state)
        tile = rows[r][c]
        if tile == "." or tile == ("|" if dr else "-"):
            ways = [(dr, dc)]
        else:
            ways = [(dc, dr)] * (tile != "/") + [(-dc, -dr)] * (tile != "\\")
        stack += [(r + a, c + b, a, b) for a, b in ways]
    return {state[:2] for state in seen}


t0 = time.time()
rows = sys.stdin.read().split()
h, w = len(rows), len(rows[0])
lit = energized(rows, (0, 0, 0, 1))
if os.environ.get("SHOW_MAP"):
    for r in range(h):
        print("".join("#" if (r, c) in lit else "." for c in range(w)))
starts = [s for r in range(h) for s in ((r, 0, 0, 1), (r, w - 1, 0, -1))]
starts += [s for c in range(w) for s in ((0, c, 1, 0), (h - 1, c, -1, 0))]
print(f"Day 16, {h}x{w}, {len(starts)} starts")
print(f"Part 1: {len(lit):,} ({int((time.time() - t0) * 1e6)} us)")
print(f"Part 2: {max(len(energized(rows, s)) for s in starts):,} ({time.time() - t0:.3f}s)")
