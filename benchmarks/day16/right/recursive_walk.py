import sys
from collections import defaultdict

sys.setrecursionlimit(100000)

UP, RIGHT, DOWN, LEFT = (0, -1), (1, 0), (0, 1), (-1, 0)


def read_cave(path):
    with open(path) as f:
        return [list(line) for line in f.read().splitlines()]


def travel(cave, x, y, direction, trail):
    """Step off (x, y) and follow the light from there."""
    x += direction[0]
    y += direction[1]
    if y < 0 or y > len(cave) - 1:
        return
    if x < 0 or x > len(cave[y]) - 1:
        return
    if direction in trail[x, y]:
        return
    trail[x, y].append(direction)

    thing = cave[y][x]
    if thing == "|" and direction in (LEFT, RIGHT):
        travel(cave, x, y, UP, trail)
        travel(cave, x, y, DOWN, trail)
    elif thing == "-" and direction in (UP, DOWN):
        travel(cave, x, y, LEFT, trail)
        travel(cave, x, y, RIGHT, trail)
    elif thing == "/":
        travel(cave, x, y, (-direction[1], -direction[0]), trail)
    elif thing == "\\":
        travel(cave, x, y, direction[::-1], trail)
    else:
        travel(cave, x, y, direction, trail)


def lit(cave, x, y, direction):
    trail = defaultdict(list)
    travel(cave, x, y, direction, trail)
    return len(trail)


def part_one(cave):
    return lit(cave, -1, 0, RIGHT)


def part_two(cave):
    size = len(cave)
    most = 0
    for i in range(size):
        most = max(most, lit(cave, -1, i, RIGHT), lit(cave, size, i, LEFT))
        most = max(most, lit(cave, i, -1, DOWN), lit(cave, i, size, UP))
    return most


cave = read_cave(sys.argv[1] if len(sys.argv) > 1 else "input.txt")
print("Part one:", part_one(cave))
print("Part two:", part_two(cave))
