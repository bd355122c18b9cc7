import os
import sys

floor = [s.strip() for s in sys.stdin]


def trace(y, x, dy, dx):
    splitters, lit = set(), set()
    paths = [(y, x, dy, dx)]
    while paths:
        y, x, dy, dx = paths.pop()
        while 0 <= y < len(floor) and 0 <= x < len(floor[0]):
            lit.add((y, x))
            here = floor[y][x]
            if here in "|-":
                if (here == "|") == (dy == 0):
                    if (y, x) not in splitters:
                        splitters.add((y, x))
                        paths += [(y + dx, x + dy, dx, dy), (y - dx, x - dy, -dx, -dy)]
                    break
                if (y, x) in splitters:
                    break
            elif here != ".":
                dy, dx = (dx, dy) if here == "\\" else (-dx, -dy)
            y, x = y + dy, x + dx
    return lit


if os.environ.get("SHOW_MAP"):
    lit = trace(0, 0, 0, 1)
    for y, s in enumerate(floor):
        print("".join("#" if (y, x) in lit else "." for x in range(len(s))))
most = 0
for i in range(len(floor)):
    for start in (i, 0, 0, 1), (0, i, 1, 0):
        count = len(trace(*start))
        if count > most:
            most = count
            print("new best from", start[:2])
print("Max energized:", most)
