"""Bits I reuse for the grid days."""

from typing import NamedTuple


class Vec(NamedTuple):
    x: int
    y: int

    def __add__(self, other):
        return Vec(self.x + other.x, self.y + other.y)

    def __neg__(self):
        return Vec(-self.x, -self.y)

    def cw(self):
        return Vec(-self.y, self.x)

    def ccw(self):
        return Vec(self.y, -self.x)


NORTH, EAST, SOUTH, WEST = Vec(0, -1), Vec(1, 0), Vec(0, 1), Vec(-1, 0)


class Grid:
    def __init__(self, text):
        self.cells = text.strip().splitlines()
        self.w = len(self.cells[0])
        self.h = len(self.cells)

    def __contains__(self, p):
        return 0 <= p.x < self.w and 0 <= p.y < self.h

    def __getitem__(self, p):
        return self.cells[p.y][p.x]

    def border(self):
        """Every edge cell, with the direction that points inwards."""
        for x in range(self.w):
            yield Vec(x, 0), SOUTH
            yield Vec(x, self.h - 1), NORTH
        for y in range(self.h):
            yield Vec(0, y), EAST
            yield Vec(self.w - 1, y), WEST


def flood(start, neighbours):
    reached = {start}
    stack = [start]
    while stack:
        for node in neighbours(stack.pop()):
            if node not in reached:
                reached.add(node)
                stack.append(node)
    return reached
