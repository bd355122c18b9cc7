"""The one record of what was found, by Check or by a search. What was not looked at is left empty."""

from dataclasses import dataclass, field
from typing import NamedTuple

from app.mirrors.diagnosis.grids import Size
from app.mirrors.diagnosis.patterns import Patterns
from app.mirrors.diagnosis.runs import LineEnds, RunOutcome, RunVerdict
from app.mirrors.grid import Start
from app.mirrors.mistakes.mistake import Mistake


class Answer(NamedTuple):
    """One of their answers, on their own grid."""

    start: Start | None  # None for part 2
    got: int | None
    right: int
    other_part: int | None  # the right answer to that

    @property
    def part(self) -> int:
        return 1 if self.start else 2

    @property
    def is_other_part(self) -> bool:
        return self.got == self.other_part != self.right

    @property
    def is_nearer_other_part(self) -> bool:
        if self.part == 2 or self.got is None or self.other_part is None:
            return False
        return 0 < 4 * abs(self.got - self.other_part) < abs(self.got - self.right)

    @property
    def is_misplaced(self) -> bool:
        """Part 2's answer, given as part 1. The other way round is as likely a fault in the starts."""
        return self.is_other_part and self.part == 1


class MapDifference(NamedTuple):
    missing: int
    extra: int
    explanation: list[str]
    shape: tuple[int, int] | None  # set when it is not the grid's
    lit_outside: int
    guess: Start | None  # set for part 2
    fits_badly: bool  # then the start is too doubtful to say where the beams part
    better_start: Start | None  # set when a map for part 2 is not from a best start


class CountsDifference(NamedTuple):
    given: int
    wrong: list[tuple[Start, int, int]]  # a start, their count and the right one; the shortest beam first
    left_out: list[Start]


class LineEndsFound(NamedTuple):
    """The program fails on a grid with the usual line ends, and does better with others."""

    usual: LineEnds
    better: LineEnds
    failure: RunOutcome  # with the usual ones
    is_fault: bool = True  # or else the better ones may be those of their file
    hides_a_fault: bool = False  # which is the one shown


@dataclass(frozen=True)
class Finding:
    verdict: RunVerdict = RunVerdict.RIGHT
    answers: list[Answer] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)  # that give just what the program gave

    # From one pasted output.
    map: MapDifference | None = None
    counts: CountsDifference | None = None
    explained: str = ""  # which of "answers", "map" and "counts" the mistakes were tried on
    untried: int = 0  # mistakes that the work limit cut short
    gives: list[tuple[Mistake, list[int]]] = field(default_factory=list)
    caps: int | None = None  # if a cap on steps gives the number: how many numbers caps can give

    # From a search.
    parts: tuple[int, ...] = ()  # that were judged
    asked_part: int | None = None
    doubt: str = ""  # why it is not known to be right, though no grid showed a fault
    has_own: bool = False  # they have a grid of their own
    own: RunOutcome | None = None  # None if it was not run
    fault: RunOutcome | None = None  # on the smallest grid found
    answered: list[RunOutcome] = field(default_factory=list)
    patterns: Patterns | None = None
    has_candidates: bool = False  # that were neither proved nor ruled out
    is_shrunk: bool = True  # or else the time ran out
    size: Size | None = None  # the only one that the program takes
    least_side: int = 1  # below this it fails, for its size alone
    lingers: bool = False
    ends: LineEnds = field(default_factory=LineEnds)  # that the grids were given with
    line_ends: LineEndsFound | None = None
    refused: tuple[str, ...] = ()  # all that it was kept from doing
    spares_asserts: bool = False
    broken_assert: RunOutcome | None = None  # on their own grid
    oblong: RunOutcome | None = None  # a fault on a grid that is not square
    is_thorough: bool = True  # or else the time ran out before the last of the chosen grids
