"""What a search has learnt of a program."""

from dataclasses import dataclass, field
from typing import NamedTuple

from app.mirrors.mistakes import Mistake
from app.mirrors.tester.runs import LineEnds, ProgramRuns, RunOutcome, RunVerdict


class LineEndsFound(NamedTuple):
    """The program fails on a grid with the usual line ends, and does better with others."""

    usual: LineEnds
    better: LineEnds
    failure: RunOutcome  # with the usual line ends
    is_fault: bool = True  # False if the user's file may well have the better line ends
    hides_a_fault: bool = False  # The finding shows a second fault, found with the better line ends.


class Patterns(NamedTuple):
    """What a fault that has no name does over many grids."""

    grids: int  # how many the program answered
    errors: dict[int, list[int]]  # by part: how much too high each wrong answer was
    gives_other_part: int | None  # the part whose answer was the other part's on every grid
    starts_tried: int
    missed: dict[str, tuple[int, ...]]  # for each side whose starts it misses, the exceptions


@dataclass(frozen=True)
class Finding:
    runs: ProgramRuns  # These know how to give the program a grid and read its answers.
    verdict: RunVerdict
    own: RunOutcome | None = None  # on the user's own grid, if that was run
    broken_assert: RunOutcome | None = None  # a run on their own grid that failed one of their asserts
    line_ends: LineEndsFound | None = None

    # These describe a fault.
    fault: RunOutcome | None = None  # on the smallest failing grid found
    is_shrunk: bool = True  # False if the time ran out first
    mistakes: list[Mistake] = field(default_factory=list)  # Each gives just what the program gave.
    has_candidates: bool = False  # Some known mistakes were neither proved nor ruled out.
    patterns: Patterns | None = None

    # These qualify a finding with no fault.
    doubt: str = ""  # why the program is still not known to be right
    oblong: RunOutcome | None = None  # a failure on a grid that is not square
    is_thorough: bool = True  # False if the time ran out before the top of the ladder

    @property
    def parts(self) -> tuple[int, ...]:
        """The parts that were judged."""
        return tuple(self.runs.selectors)

    @property
    def usual_ends(self) -> LineEnds:
        """The line ends that the program should work with. Its fault may have been shown with others."""
        return self.line_ends.usual if self.line_ends and self.line_ends.is_fault else self.runs.ends

    @property
    def has_failing_grid(self) -> bool:
        """Whether there is a grid to show, and a fault to mend. A broken assert may hold a wrong answer."""
        return bool(self.fault) and self.fault is not self.broken_assert

    @property
    def is_cut_short(self) -> bool:
        """Whether the program waits after its answers, or fails then because of how it is tested."""
        return self.runs.lingers or any(outcome.is_cut_short for outcome in self.runs.answered)

    @property
    def has_own(self) -> bool:
        return self.runs.own is not None
