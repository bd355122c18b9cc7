import os
import sys

EXAMPLE = r"""
.|...\....
|.-.\.....
.....|-...
........|.
..........
.........\
..../.\\..
.-.-/..|..
.|....-|.\
..//.|....
"""


def part1(text):
    field = text.split()
    rays = [(0, 0, 1, 0)]
    past = set(rays)
    while rays:
        x, y, dx, dy = rays.pop(0)
        x, y = x + dx, y + dy
        if not (0 <= y < len(field) and 0 <= x < len(field[y])):
            continue
        thing = field[y][x]
        ways = [(dx, dy)]
        if thing == "/":
            ways = [(-dy, -dx)]
        elif thing == "\\":
            ways = [(dy, dx)]
        elif (thing == "|" and dx) or (thing == "-" and dy):
            ways = [(dy, dx), (-dy, -dx)]
        for way in ways:
            if (x, y, *way) not in past:
                past.add((x, y, *way))
                rays.append((x, y, *way))
    return {ray[:2] for ray in past}


assert len(part1(EXAMPLE)) == 46
print("Example:", len(part1(EXAMPLE)))
text = sys.stdin.read()
found = part1(text)
if os.environ.get("SHOW_MAP"):
    for y, row in enumerate(text.split()):
        print("".join("#" if (x, y) in found else "." for x in range(len(row))))
print("Real:", len(found))
