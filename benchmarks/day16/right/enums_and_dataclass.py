from __future__ import annotations

import sys
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from pathlib import Path


class Heading(Enum):
    NORTH = (-1, 0)
    EAST = (0, 1)
    SOUTH = (1, 0)
    WEST = (0, -1)

    @property
    def is_vertical(self) -> bool:
        return self in (Heading.NORTH, Heading.SOUTH)

    def left(self) -> Heading:
        order = list(Heading)
        return order[order.index(self) - 1]

    def right(self) -> Heading:
        order = list(Heading)
        return order[(order.index(self) + 1) % 4]


class Tile(Enum):
    EMPTY = "."
    SLASH = "/"
    BACKSLASH = "\\"
    PIPE = "|"
    DASH = "-"


@dataclass(frozen=True)
class Beam:
    row: int
    col: int
    heading: Heading

    def go(self, heading: Heading) -> Beam:
        d_row, d_col = heading.value
        return Beam(self.row + d_row, self.col + d_col, heading)


def outgoing(tile: Tile, heading: Heading) -> list[Heading]:
    if tile is Tile.SLASH:
        return [heading.right() if heading.is_vertical else heading.left()]
    if tile is Tile.BACKSLASH:
        return [heading.left() if heading.is_vertical else heading.right()]
    if tile is Tile.PIPE and not heading.is_vertical:
        return [Heading.NORTH, Heading.SOUTH]
    if tile is Tile.DASH and heading.is_vertical:
        return [Heading.EAST, Heading.WEST]
    return [heading]


def count_energized(tiles: list[list[Tile]], first: Beam) -> int:
    history = {first}
    pending = deque([first])
    while pending:
        beam = pending.popleft()
        for heading in outgoing(tiles[beam.row][beam.col], beam.heading):
            moved = beam.go(heading)
            inside = moved.row in range(len(tiles)) and moved.col in range(len(tiles[0]))
            if inside and moved not in history:
                history.add(moved)
                pending.append(moved)
    return len({(b.row, b.col) for b in history})


def entry_beams(height: int, width: int) -> Iterator[Beam]:
    for row in range(height):
        yield Beam(row, 0, Heading.EAST)
        yield Beam(row, width - 1, Heading.WEST)
    for col in range(width):
        yield Beam(0, col, Heading.SOUTH)
        yield Beam(height - 1, col, Heading.NORTH)


def main() -> None:
    text = Path(sys.argv[1]).read_text()
    tiles = [[Tile(char) for char in line] for line in text.splitlines()]
    print(f"Part 1: {count_energized(tiles, Beam(0, 0, Heading.EAST))}")
    best = max(count_energized(tiles, beam) for beam in entry_beams(len(tiles), len(tiles[0])))
    print(f"Part 2: {best}")


if __name__ == "__main__":
    main()
