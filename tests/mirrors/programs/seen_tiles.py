import os
from pathlib import Path

with Path("input.txt").open() as f:
    grid = f.read().splitlines()
H, W = len(grid), len(grid[0])


def energize(r, c, dr, dc):
    seen = set()
    stack = [(r, c, dr, dc)]
    while stack:
        r, c, dr, dc = stack.pop()
        if not (0 <= r < H and 0 <= c < W) or (r, c) in seen:
            continue
        seen.add((r, c))
        ch = grid[r][c]
        if ch == "/":
            outs = [(-dc, -dr)]
        elif ch == "\\":
            outs = [(dc, dr)]
        elif ch == "|" and dc:
            outs = [(-1, 0), (1, 0)]
        elif ch == "-" and dr:
            outs = [(0, -1), (0, 1)]
        else:
            outs = [(dr, dc)]
        stack.extend((r + a, c + b, a, b) for a, b in outs)
    return seen


lit = energize(0, 0, 0, 1)
if os.environ.get("SHOW_MAP"):
    for r in range(H):
        print("".join("#" if (r, c) in lit else "." for c in range(W)))
print("Part 1:", len(lit))
starts = [(r, 0, 0, 1) for r in range(H)] + [(r, W - 1, 0, -1) for r in range(H)]
starts += [(0, c, 1, 0) for c in range(W)] + [(H - 1, c, -1, 0) for c in range(W)]
print("Part 2:", max(len(energize(*s)) for s in starts))
