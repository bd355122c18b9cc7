"""What held on every grid, for a fault that has no name. Most of those lie in part 2's starts."""

from typing import NamedTuple

from app.mirrors.diagnosis.grids import best_from, size_of, turned
from app.mirrors.diagnosis.runs import ProgramRuns, RunOutcome
from app.mirrors.grid import SIDES, Start

SIDE = 6  # of the grids that each have another best start
FEWEST = 3  # grids that make a pattern


class Patterns(NamedTuple):
    right_parts: tuple[int, ...] = ()  # on every grid
    errors: dict[int, list[int]] = {}  # noqa: RUF012  # by part: how much too high each wrong answer was
    always_wrong: tuple[int, ...] = ()
    gives_other_part: int | None = None  # the part whose answer is always the other's
    starts_tried: int = 0
    missed: dict[str, tuple[int, ...]] = {}  # noqa: RUF012  # the sides it misses, each but for these starts


def find_patterns(runs: ProgramRuns, fault: RunOutcome, least_side: int) -> Patterns:
    def answered() -> list[RunOutcome]:
        return [each for each in runs.answered if each.grid.rows >= least_side]

    by_start: dict[Start, RunOutcome] = {}
    if 2 in runs.selectors and not any(1 in each.wrong_parts for each in answered()):
        size = runs.size or (max(SIDE, least_side),) * 2
        with runs.stage("Trying each start"):
            for start in (Start(side, at + 1) for at in range(min(SIDE, *size)) for side in SIDES):
                if (outcome := runs.judge(best_from(start, size))).has_answered:
                    by_start[start] = outcome
    with runs.stage("Turning the grid round"):
        for grid in turned(fault.grid):
            if size_of(grid) == size_of(fault.grid):
                runs.judge(grid)
    seen = answered()
    if len(seen) < FEWEST:
        return Patterns()
    errors = {
        part: [off for each in seen if (off := (each.got(part) or 0) - each.right[part - 1])]
        for part in runs.selectors
    }
    swapped = (
        part for part in errors if errors[part] and all(it.got(part) == it.right[2 - part] for it in seen)
    )
    return Patterns(
        right_parts=tuple(part for part in errors if not errors[part]),
        errors={part: offs for part, offs in errors.items() if len(offs) >= FEWEST},
        always_wrong=tuple(part for part in errors if len(errors[part]) == len(seen)),
        gives_other_part=next(swapped, None),
        starts_tried=len(by_start),
        missed=_missed_sides(by_start),
    )


def _missed_sides(by_start: dict[Start, RunOutcome]) -> dict[str, tuple[int, ...]]:
    """Being wrong from every start says nothing about any of them."""
    if all(each.is_fault for each in by_start.values()):
        return {}
    missed = {}
    for side in SIDES:
        is_wrong = {start.number: each.is_fault for start, each in by_start.items() if start.side == side}
        if sum(is_wrong.values()) >= FEWEST:
            missed[side] = tuple(number for number, wrong in is_wrong.items() if not wrong)
    return missed
