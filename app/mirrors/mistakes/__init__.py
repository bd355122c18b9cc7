"""The mistakes that people make in day 16, as variations on one tracer, and what each of them gives.

`catalogue` lists them, with `turns`, `starts` and `misreadings`. Each is one or more of the forms that
`variation` describes, which `tracer` follows, and `oracle` gives their answers. Where the order of the beams
does not matter, SciPy searches the graph of states. Where it does, a plain loop tries each usual order.
`typos` works the other way round, from a map to every wrong entry of the turn table that draws it.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple, Self

from propcache.api import cached_property

from app.mirrors.beam import Beam
from app.mirrors.grid import EAST, NORTH, SIDES, SOUTH, TURNS, WEST, Grid, Start, Turns

# A *variation* is one exact way to get day 16 wrong. The default one is right.


class Bounds(Enum):
    RIGHT = "the grid"
    WRAPPED = "negative indexes too"
    NO_FIRST = "not the first row or column"
    NO_LAST = "not the last row or column"
    HALVED = "rows that are short by a backslash for each pair"


class SetKey(Enum):
    """What a set tells apart. In a visited set, the last three have the heading too."""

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
    """Where a visited set is too coarse, what gets lit depends on which beam comes first."""

    is_queue: bool = False
    branches: tuple[int, ...] = (NORTH, SOUTH, EAST, WEST)  # in the order that they are followed


USUAL_ORDER = Order()


@dataclass(frozen=True)
class Variation:
    rewrite: Callable[[Grid], Grid] | None = None  # how the grid is misread
    bounds: Bounds = Bounds.RIGHT
    turns: Turns = TURNS
    entry: FirstTile = FirstTile.RIGHT
    visited: SetKey = SetKey.STATE
    stores_after_turn: bool = False
    marks_revisits: bool = False  # it marks a tile before it looks in the visited set
    order: Order = USUAL_ORDER
    last_step: int | None = None
    patience: int | None = None  # steps with no new tile, after which it stops
    counted: SetKey = SetKey.TILE
    counts_start: bool = False  # the position outside that the beam comes from
    counts_exits: bool = False
    off_by: int = 0
    # Part 2 only.
    skips: Callable[[Grid, Start], bool] | None = None
    wrong_way: tuple[str, int] | None = None  # a side, and the heading that its starts get
    keeps_visited: bool = False
    keeps_energized: bool = False
    loops: tuple[str, ...] = SIDES  # the sides that each loop over starts takes turns with
    after_part_one: bool = False

    @cached_property
    def for_one_beam(self) -> Self:
        """Without what only part 2 shows."""
        kept = replace(self, skips=None, wrong_way=None, keeps_energized=False, keeps_visited=False)
        return replace(
            kept,
            loops=SIDES,
            after_part_one=False,
            marks_revisits=self.marks_revisits and not self.keeps_visited,
        )

    @cached_property
    def has_right_rules(self) -> bool:
        """It errs only in which grid it reads, which starts it tries, or what it adds to a count."""
        return replace(self, rewrite=None, skips=None, counts_start=False, off_by=0) == RIGHT

    @cached_property
    def depends_on_order(self) -> bool:
        coarse = (
            self.visited is not SetKey.STATE
            or self.stores_after_turn
            or self.keeps_visited
            or self.keeps_energized
        )
        return coarse or bool(self.last_step or self.patience)


RIGHT = Variation()


# A mistake, as it is told to someone who may have made it.


@dataclass(frozen=True, eq=False)
class Mistake:
    name: str  # in URLs, so it never changes
    said: str
    look: str  # where to look in the code
    ways: tuple[Variation, ...]  # programs with this mistake differ in detail
    # For a mistake with a number in it, such as a cap: the ways that give this count for this right beam.
    family: Callable[[Beam, int], Iterable[Variation]] | None = None


Candidates = dict[Mistake, list[Variation]]  # each with the ways that are still possible


def mistake(name: str, said: str, look: str, *ways: Variation) -> Mistake:
    return Mistake(name, said, look, ways)


# Work is counted in states and not timed, so that a link gives the same verdict on a busy machine.

WORK_PER_SECOND = 25_000_000


class OutOfStatesError(Exception):
    pass


@dataclass
class StateBudget:
    left: float = float("inf")

    def spend(self, work: int) -> None:
        """What is refused is not charged, so cheaper work can go on."""
        if work > self.left:
            raise OutOfStatesError
        self.left -= work
