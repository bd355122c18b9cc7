"""The mistakes that people make in day 16, and the answers that each one gives.

A *mistake* is what the user is told about. Programs with one mistake differ in detail, so it has one or more
*ways*. Each way is a `Variation`: a set of changes to the right rules.

catalogue.py      lists the mistakes
turns.py          adds those that are in the turn table
tracer.py         follows the beam of one variation
oracle.py         tries many variations on one grid, within a limit of work
typos.py          works backwards, from a map to each wrong entry of the turn table that draws it
witness_grids.py  finds grids that show a mistake, or tell several apart
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple, Self

from propcache.api import cached_property

from app.mirrors.beam import Beam
from app.mirrors.grid import EAST, NORTH, SIDES, SOUTH, TURNS, WEST, Grid, Start, Turns

# Count work in states rather than seconds, so that a link gives the same verdict on a busy machine.
WORK_PER_SECOND = 25_000_000

# The usual orders of part 2's starts. Each string is one loop, and names the sides that take turns in it.
LOOPS = (
    ("top bottom", "left right"),
    ("left right", "top bottom"),
    ("top bottom left right",),
    ("left right top bottom",),
    ("top", "bottom", "left", "right"),
    ("left", "right", "top", "bottom"),
    ("top", "right", "bottom", "left"),
)


def starts_in_order(grid: Grid, loops: tuple[str, ...]) -> list[Start]:
    return [
        Start(side, index + 1)
        for loop in loops
        for index in range(max(grid.rows, grid.columns))
        for side in loop.split()
        if index < grid.side_length(side)
    ]


class Bounds(Enum):
    """The positions that a program takes to be inside the grid."""

    RIGHT = "the grid"
    WRAPPED = "negative indexes too"
    NO_FIRST = "not the first row or column"
    NO_LAST = "not the last row or column"
    HALVED = "rows that are short by a backslash for each pair"


class SetKey(Enum):
    """The key of a program's set. In a visited set, the last three also include the heading."""

    STATE = "tile and heading"
    TILE = "tile"
    AXIS = "tile, and across or down"
    ROW_COLUMN = "the digits of row and column, run together"
    COLUMN_ROW = "the digits of column and row, run together"
    WRAPPED = "the tile that a negative index stands for"


class FirstTile(Enum):
    RIGHT = "the first tile acts, and is counted"
    IGNORED = "it is counted, but does not act"
    UNCOUNTED = "it acts, but is counted only if the beam comes back"
    UNCHECKED = "it acts even if it is out of bounds"


class Order(NamedTuple):
    """The order in which beams are followed. It changes the count when the visited set is too coarse."""

    is_queue: bool
    branches: tuple[int, ...]  # the headings after a split, in the order that they are followed


USUAL_ORDER = Order(False, (NORTH, SOUTH, EAST, WEST))


@dataclass(frozen=True)
class Variation:
    """One exact way to get day 16 wrong. The defaults are the right rules."""

    rewrite: Callable[[Grid], Grid] | None = None  # returns the grid as the program misreads it
    bounds: Bounds = Bounds.RIGHT
    turns: Turns = TURNS
    entry: FirstTile = FirstTile.RIGHT
    visited: SetKey = SetKey.STATE
    stores_after_turn: bool = False
    marks_revisits: bool = False  # marks a tile before looking in the visited set
    order: Order = USUAL_ORDER
    last_step: int | None = None
    patience: int | None = None  # stops after this many steps with no new tile
    counted: SetKey = SetKey.TILE
    counts_start: bool = False  # counts the position outside the grid that the beam comes from
    counts_exits: bool = False
    off_by: int = 0
    # The other fields affect only part 2.
    skips: Callable[[Grid, Start], bool] | None = None
    wrong_way: tuple[str, int] | None = None  # a side, and the heading that its starts get
    keeps_visited: bool = False
    keeps_energized: bool = False
    loops: tuple[str, ...] = SIDES
    after_part_one: bool = False

    @cached_property
    def for_one_beam(self) -> Self:
        """This variation without the changes that affect only part 2."""
        return replace(
            self,
            skips=None,
            wrong_way=None,
            keeps_visited=False,
            keeps_energized=False,
            loops=SIDES,
            after_part_one=False,
            marks_revisits=self.marks_revisits and not self.keeps_visited,
        )

    @cached_property
    def has_right_rules(self) -> bool:
        """Whether it errs only in the grid that it reads, the starts it tries, or what it adds to a count."""
        return replace(self, rewrite=None, skips=None, counts_start=False, off_by=0) == RIGHT

    @cached_property
    def depends_on_order(self) -> bool:
        is_coarse = self.visited is not SetKey.STATE or self.stores_after_turn
        stops_early = bool(self.last_step or self.patience)
        return is_coarse or stops_early or self.keeps_visited or self.keeps_energized

    def tries(self, grid: Grid, start: Start) -> bool:
        return not (self.skips and self.skips(grid, start))


RIGHT = Variation()

# Given the true beam and a wrong count, a family returns the ways that give that count.
Family = Callable[[Beam, int], list[Variation]]


class Mistake:
    def __init__(self, name: str, said: str, look: str, *ways: Variation, family: Family | None = None):
        self.name = name  # appears in links and JSON, so it never changes
        self.said = said  # what the program does wrong
        self.look = look  # where to look in the code
        self.ways = ways
        self.family = family  # set if the mistake has a number in it, such as a cap on steps
        self.affects_one_beam = ways[0].for_one_beam != RIGHT


Candidates = dict[Mistake, list[Variation]]  # each mistake with the ways that are still possible


class OutOfStatesError(Exception):
    pass


@dataclass
class StateBudget:
    left: float = float("inf")

    def spend(self, work: int) -> None:
        """Charge for the work, or refuse it. Refused work costs nothing, so cheaper work can go on."""
        if work > self.left:
            raise OutOfStatesError
        self.left -= work
