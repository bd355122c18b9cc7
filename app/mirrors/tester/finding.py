"""What a search has learnt of a program. A field that the search did not look into is left empty."""

from dataclasses import dataclass, field
from typing import NamedTuple

from app.mirrors.check.verdict import Answer
from app.mirrors.mistakes import Mistake
from app.mirrors.tester.grids import Size
from app.mirrors.tester.patterns import Patterns
from app.mirrors.tester.runs import LineEnds, RunOutcome, RunVerdict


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
