"""Check's verdict on one pasted output, and the sentences that say it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from app.mirrors.grid import PART_ONE, Grid, Start
from app.mirrors.mistakes import Mistake
from app.text import counted, listed

MOST_STARTS_LISTED = 4


class Answer(NamedTuple):
    """One of the user's answers, on their own grid."""

    start: Start | None  # None for part 2
    got: int | None
    right: int
    other_part: int | None  # the right answer to the other part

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
        """Whether part 2's answer was given as part 1's. The reverse may well be a fault in the starts."""
        return self.is_other_part and self.part == 1


class MapDifference(NamedTuple):
    missing: int
    extra: int
    explanation: list[str]
    shape: tuple[int, int] | None  # set when the map's shape is not the grid's
    energized_outside: int
    guess: Start | None  # set for part 2
    fits_badly: bool  # the start is too doubtful to say where the beams part
    better_start: Start | None  # set when a map for part 2 is not from a best start


class CountsDifference(NamedTuple):
    given: int
    wrong: list[tuple[Start, int, int]]  # a start, their count and the right one; the shortest beam first
    left_out: list[Start]


@dataclass(frozen=True)
class Checked:
    answers: list[Answer] = field(default_factory=list)
    map: MapDifference | None = None
    counts: CountsDifference | None = None
    explained: str = ""  # which of "answers", "map" and "counts" the mistakes were tried on
    mistakes: list[Mistake] = field(default_factory=list)  # those that give exactly what the program gave
    untried: int = 0  # how many mistakes the work limit cut short
    gives: list[tuple[Mistake, list[int]]] = field(default_factory=list)
    caps: int | None = None  # if a cap on steps gives the number: how many numbers caps can give

    @property
    def is_wrong(self) -> bool:
        return bool(self.explained) or any(answer.is_misplaced for answer in self.answers)


def on_answer(answer: Answer, is_hidden: bool = False) -> str:
    """Say whether the answer is right, and how far off it is unless that would give a hidden one away."""
    off = (answer.got or 0) - answer.right
    if answer.is_misplaced:
        return f"{answer.got} is the right answer to part 2, not to part 1"
    if not off:
        return f"{answer.got} is right"
    return f"{answer.got} is too {'high' if off > 0 else 'low'}" + ("" if is_hidden else f", by {abs(off)}")


def on_numbers_read(answers: list[Answer]) -> str:
    def role(answer: Answer) -> str:
        return f"part {answer.part}" if answer.start in (None, PART_ONE) else f"the count from {answer.start}"

    return f"Read {listed([f'{answer.got} as {role(answer)}' for answer in answers])}."


def on_map(drawn: MapDifference, grid: Grid, start: Start, is_hidden: bool = False) -> tuple[str, str]:
    """Return a heading and, for a map of another size, a sentence about its part inside the grid."""
    differs = drawn.missing or drawn.extra
    state = f"has {drawn.missing:,} missing and {drawn.extra:,} extra" if differs else "is right"
    if differs and is_hidden:
        # The size of their own map and these two counts add up to the hidden answer.
        kinds = [kind for kind, count in (("missing", drawn.missing), ("extra", drawn.extra)) if count]
        state = f"has {listed(kinds)} tiles"
    if not drawn.shape:
        return f"Your map {state}, from {start}", ""
    inside = f"Inside, from {start}, it {state}."
    if drawn.energized_outside and drawn.shape == (grid.rows + 2, grid.columns + 2):
        return "Your beam energizes positions outside the grid", inside
    if drawn.energized_outside:
        inside = f"It energizes {counted(drawn.energized_outside, 'position')} outside the grid. {inside}"
    rows, columns = drawn.shape
    return f"Your map is {rows} × {columns}, but the grid is {grid.rows} × {grid.columns}", inside


def on_counts(counts: CountsDifference) -> str:
    if wrong := len(counts.wrong):
        return f"{wrong:,} of your {counted(counts.given, 'count')} {'is' if wrong == 1 else 'are'} wrong"
    return "Your count is right" if counts.given == 1 else f"All {counts.given:,} of your counts are right"


def on_left_out(counts: CountsDifference) -> str:
    """Name the starts that the list lacks, unless it is so short that it must be an excerpt."""
    if not 0 < len(counts.left_out) <= counts.given:
        return ""
    named, others = counts.left_out[:MOST_STARTS_LISTED], counts.left_out[MOST_STARTS_LISTED:]
    rest = [counted(len(others), "other start")] if others else []
    return f"Your list lacks {listed([*map(str, named), *rest])}."


def on_mistakes(checked: Checked) -> str:
    """Return the sentence that introduces the list of mistakes, or says that there are none."""
    has_two = sum(not answer.is_misplaced for answer in checked.answers) > 1
    numbers = "both your numbers" if has_two else "your number"
    yours = {"answers": numbers, "map": "your map", "counts": "your counts"}[checked.explained]
    if checked.mistakes:
        return f"{'This' if len(checked.mistakes) == 1 else 'Each of these'} would give {yours}:"
    return f"None of the usual mistakes{' that we could try' if checked.untried else ''} gives {yours}."
