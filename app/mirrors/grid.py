r"""The vocabulary of a mirror grid.

A *tile* is empty, a *mirror* or a *splitter*. A beam has a *heading*, and *energizes* each tile that it
enters. A *start* is where a beam comes in: a side, and a row or column. Rows and columns count from 0 in
code, and from 1 in a start's name.

>>> grid = Grid(".|.\n../\n")
>>> start = grid.start_named("right-2")
>>> grid.entry(start), HEADING_NAMES[start.heading]
((1, 2), 'west')
>>> [HEADING_NAMES[heading] for heading in TURNS[grid.tiles[1, 2]][WEST]]
['south']
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray
from propcache.api import cached_property

N = TypeVar("N", int, float)
Bytes = NDArray[np.uint8]
Ints = NDArray[np.int32]
Flags = NDArray[np.bool_]
Turns = tuple[tuple[tuple[int, ...], ...], ...]

SYMBOLS = "./\\|-"
EMPTY, SLASH, BACKSLASH, PIPE, DASH = range(5)
TILE_NAMES = ("empty tile", "/ mirror", "\\ mirror", "| splitter", "- splitter")

NORTH, EAST, SOUTH, WEST = range(4)
HEADING_NAMES = ("north", "east", "south", "west")
MOVES = ((-1, 0), (0, 1), (1, 0), (0, -1))  # Each heading goes this far down, and this far right.

# TURNS[tile][heading] are the headings with which a beam leaves the tile.
TURNS: Turns = (
    ((NORTH,), (EAST,), (SOUTH,), (WEST,)),
    ((EAST,), (NORTH,), (WEST,), (SOUTH,)),
    ((WEST,), (SOUTH,), (EAST,), (NORTH,)),
    ((NORTH,), (NORTH, SOUTH), (SOUTH,), (NORTH, SOUTH)),
    ((EAST, WEST), (EAST,), (EAST, WEST), (WEST,)),
)

HEADING_FROM = {"top": SOUTH, "bottom": NORTH, "left": EAST, "right": WEST}
SIDES = tuple(HEADING_FROM)

SHAPES_REMEMBERED = 4  # Real inputs share one shape. The largest shape takes under 2 MB in each cache.

_TO_TILES = bytes.maketrans(SYMBOLS.encode(), bytes(range(len(SYMBOLS))))


class Start(NamedTuple):
    side: str
    number: int

    def __str__(self) -> str:
        return f"{self.side}-{self.number}"

    @property
    def heading(self) -> int:
        return HEADING_FROM[self.side]

    @property
    def in_words(self) -> str:
        return f"{self.side} edge, {'column' if self.side in ('top', 'bottom') else 'row'} {self.number}"


PART_ONE = Start("left", 1)


def as_lines(codes: Bytes, alphabet: str) -> str:
    """Return a line of text for each row, with `alphabet[code]` for each tile."""
    marks = np.frombuffer(alphabet.encode(), np.uint8)[codes]
    return np.column_stack([marks, np.full(len(marks), ord("\n"), np.uint8)]).tobytes().decode()


@lru_cache(maxsize=SHAPES_REMEMBERED)
def starts_round(rows: int, columns: int) -> tuple[Start, ...]:
    """Return every start of a grid of this shape, in the order in which the scan counts them."""
    lengths = (columns, columns, rows, rows)
    return tuple(
        Start(side, at + 1) for side, length in zip(SIDES, lengths, strict=True) for at in range(length)
    )


@dataclass(frozen=True)
class Grid:
    """A rectangle of tiles, held as its clean text: one line a row, each ended by a newline."""

    text: str

    @classmethod
    def from_tiles(cls, tiles: Bytes) -> Self:
        return cls(as_lines(tiles, SYMBOLS))

    @cached_property
    def columns(self) -> int:
        return self.text.index("\n")

    @cached_property
    def rows(self) -> int:
        return len(self.text) // (self.columns + 1)

    @cached_property
    def tiles(self) -> Bytes:
        codes = self.text.replace("\n", "").encode().translate(_TO_TILES)
        return np.frombuffer(codes, np.uint8).reshape(self.rows, self.columns)

    def side_length(self, side: str) -> int:
        return self.columns if side in ("top", "bottom") else self.rows

    @property
    def starts(self) -> tuple[Start, ...]:
        return starts_round(self.rows, self.columns)

    def start_named(self, name: str) -> Start | None:
        side, _, number = name.partition("-")
        is_number = number.isascii() and number.isdigit() and len(number) < 10
        if side in SIDES and is_number and 1 <= int(number) <= self.side_length(side):
            return Start(side, int(number))
        return None

    def entry(self, start: Start) -> tuple[int, int]:
        """Return the row and column of the first tile that the start's beam enters."""
        along = start.number - 1
        return {
            "top": (0, along),
            "bottom": (self.rows - 1, along),
            "left": (along, 0),
            "right": (along, self.columns - 1),
        }[start.side]

    def outside(self, start: Start, steps: N) -> tuple[N, N]:
        """Return the row and column that lie that many steps before the start's first tile."""
        (row, column), (down, right) = self.entry(start), MOVES[start.heading]
        return row - steps * down, column - steps * right

    def with_tile(self, row: int, column: int, symbol: str) -> Self:
        at = row * (self.columns + 1) + column
        return type(self)(self.text[:at] + symbol + self.text[at + 1 :])


def random_grid(rows: int, columns: int, density: float, seed: int | None = None) -> Grid:
    """Return a grid in which about `density` of the tiles are mirrors and splitters."""
    odds = [1 - density, *[density / 4] * 4]
    tiles = np.random.default_rng(seed).choice(len(SYMBOLS), (rows, columns), p=odds)
    return Grid.from_tiles(tiles.astype(np.uint8))
