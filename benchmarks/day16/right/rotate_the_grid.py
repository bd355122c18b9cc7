#!/usr/bin/env python3
# Only ever shoot from the left; turn the whole room to get the other three sides.
import fileinput
from itertools import chain

QUARTER_TURN = str.maketrans("/\\|-", "\\/-|")


def rotate(room):
    return ["".join(col).translate(QUARTER_TURN) for col in zip(*reversed(room))]


def rotations(room):
    for _ in range(4):
        yield room
        room = rotate(room)


def children(room, ray):
    i, j, di, dj = ray
    ways = {
        "/": [(-dj, -di)],
        "\\": [(dj, di)],
        "|": [(1, 0), (-1, 0)] if dj else [(di, dj)],
        "-": [(0, 1), (0, -1)] if di else [(di, dj)],
    }.get(room[i][j], [(di, dj)])
    for a, b in ways:
        if 0 <= i + a < len(room) and 0 <= j + b < len(room[0]):
            yield i + a, j + b, a, b


def heat(room, row=0):
    frontier = {(row, 0, 0, 1)}
    known = set()
    while frontier:
        known |= frontier
        frontier = set(chain.from_iterable(children(room, ray) for ray in frontier)) - known
    return len({(i, j) for i, j, *_ in known})


room = [line.strip() for line in fileinput.input()]
answers = heat(room), max(heat(r, row) for r in rotations(room) for row in range(len(r)))
print(*answers, sep="\n")
