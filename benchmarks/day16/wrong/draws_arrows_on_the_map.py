# I draw the beam into the map like the picture in the example, and stop when I meet my own arrow
import sys

sys.setrecursionlimit(5000)

cave = [list(row) for row in sys.stdin.read().splitlines()]
touched = []  # mirrors and splitters can't be drawn over
step = {">": (0, 1), "<": (0, -1), "^": (-1, 0), "v": (1, 0)}


def print_cave():
    for row in cave:
        print("".join(row))
    print()


def go(i, j, arrow):
    i = i + step[arrow][0]
    j = j + step[arrow][1]
    if i < 0 or j < 0 or i == len(cave) or j == len(cave[0]):
        return
    c = cave[i][j]
    if c == arrow:
        return
    if c in ".<>^v":
        cave[i][j] = arrow
        go(i, j, arrow)
        return
    touched.append((i, j))
    if c == "/":
        go(i, j, {">": "^", "<": "v", "^": ">", "v": "<"}[arrow])
    elif c == "\\":
        go(i, j, {">": "v", "<": "^", "^": "<", "v": ">"}[arrow])
    elif c == "|":
        if arrow in "<>":
            go(i, j, "^")
            go(i, j, "v")
        else:
            go(i, j, arrow)
    elif c == "-":
        if arrow in "^v":
            go(i, j, "<")
            go(i, j, ">")
        else:
            go(i, j, arrow)


go(0, -1, ">")
# print_cave()
arrows = 0
for row in cave:
    for c in row:
        if c in "<>^v":
            arrows += 1
print("total energized =", arrows + len(touched))
