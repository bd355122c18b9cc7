import sys
from typing import List, Tuple

Point = Tuple[int, int]


def next_directions(tile: str, d: Point) -> List[Point]:
    if tile == "/":
        return [(-d[1], -d[0])]
    if tile == "\\":
        return [(d[1], d[0])]
    if tile == "-" and d[0] != 0:
        return [(0, -1), (0, 1)]
    if tile == "|" and d[1] != 0:
        return [(-1, 0), (1, 0)]
    return [d]


def energize(grid, pos: Point, d: Point, visited=set()) -> set:
    """Returns all the tiles this beam lights up"""
    r, c = pos
    if r not in range(len(grid)) or c not in range(len(grid[0])):
        return set()
    if (pos, d) in visited:
        return set()
    visited.add((pos, d))
    tiles = {pos}
    for nd in next_directions(grid[r][c], d):
        tiles |= energize(grid, (r + nd[0], c + nd[1]), nd, visited)
    return tiles


def part1(grid):
    return len(energize(grid, (0, 0), (0, 1)))


def part2(grid):
    # TODO comes out lower than part 1, which can't be right
    n = len(grid)
    best = 0
    for i in range(n):
        for pos, d in [((i, 0), (0, 1)), ((i, n - 1), (0, -1)), ((0, i), (1, 0)), ((n - 1, i), (-1, 0))]:
            count = len(energize(grid, pos, d))
            if count > best:
                best = count
    return best


if __name__ == "__main__":
    sys.setrecursionlimit(50000)
    grid = open(sys.argv[1]).read().splitlines()
    print("part 1", part1(grid))
    print("part 2", part2(grid))
