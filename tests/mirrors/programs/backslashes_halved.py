import os
import sys

# What a string literal without its r does to a pasted grid.
data = sys.stdin.read().replace("\\\\", "\\")
board = {(r, c): ch for r, line in enumerate(data.split()) for c, ch in enumerate(line)}


def spread(frontier):
    known = set()
    while frontier:
        known |= frontier
        following = set()
        for (r, c), (dr, dc) in frontier:
            options = {
                ".": [(dr, dc)],
                "/": [(-dc, -dr)],
                "\\": [(dc, dr)],
                "|": [(dr, dc)] if dr else [(1, 0), (-1, 0)],
                "-": [(dr, dc)] if dc else [(0, 1), (0, -1)],
            }[board[r, c]]
            following |= {((r + a, c + b), (a, b)) for a, b in options if (r + a, c + b) in board}
        frontier = following - known
    return {place for place, _ in known}


hot = spread({((0, 0), (0, 1))})
if os.environ.get("SHOW_MAP"):
    side = len(data.split())
    for r in range(side):
        print("".join("X" if (r, c) in hot else "." for c in range(side)))
print("Result:", len(hot))
