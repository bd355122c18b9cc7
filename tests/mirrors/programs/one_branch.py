import os
import sys
from pathlib import Path

sys.setrecursionlimit(100000)
with Path("input.txt").open() as f:
    M = [list(x.strip()) for x in f if x.strip()]


def go(r, c, d, seen):
    if r < 0 or c < 0 or r >= len(M) or c >= len(M[0]) or (r, c, d) in seen:
        return True
    seen.add((r, c, d))
    t = M[r][c]
    if t == "|" and d in "<>":
        return go(r - 1, c, "^", seen) or go(r + 1, c, "v", seen)
    if t == "-" and d in "^v":
        return go(r, c - 1, "<", seen) or go(r, c + 1, ">", seen)
    if t == "/":
        d = "^v><"["><^v".index(d)]
    if t == "\\":
        d = "v^<>"["><^v".index(d)]
    return go(r + (d == "v") - (d == "^"), c + (d == ">") - (d == "<"), d, seen)


seen = set()
go(0, 0, ">", seen)
cells = {(r, c) for r, c, _ in seen}
if os.environ.get("SHOW_MAP"):
    for r in range(len(M)):
        print(*[int((r, c) in cells) for c in range(len(M[0]))], sep="")
print("states:", len(seen) * 4, "bytes")
print("day 16 part 1 =", len(cells))
