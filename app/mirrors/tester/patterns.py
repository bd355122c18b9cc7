"""What a fault that has no name does over many grids. All is counted, and nothing is inferred."""

from itertools import chain, islice
from typing import NamedTuple

from app.mirrors.grid import SIDES, Start
from app.mirrors.tester.grids import best_from, cover, size_of, turned, varied
from app.mirrors.tester.runs import ProgramRuns, RunOutcome

SIDE = 6  # of the grids that each have another best start
FEWEST = 3  # grids that make a pattern
FRESH_GRIDS, FRESH_SECONDS = 16, 5


class Patterns(NamedTuple):
    grids: int  # that it answered
    errors: dict[int, list[int]]  # by part: how much too high each wrong answer was
    gives_other_part: int | None  # the part whose answer was the other's on every grid
    starts_tried: int
    missed: dict[str, tuple[int, ...]]  # the sides it misses, each but for these starts


def find_patterns(runs: ProgramRuns, fault: RunOutcome, least_side: int) -> Patterns | None:
    def answered() -> list[RunOutcome]:
        return [each for each in runs.answered if each.grid.rows >= least_side]

    # The grids so far were chosen for being like the failing one, so alone they would show false patterns.
    alike = (grid for grid in turned(fault.grid) if size_of(grid) == size_of(fault.grid))
    with runs.stage("Trying fresh grids", 1 / 2, FRESH_SECONDS):
        for grid in chain(islice(varied(runs.size), FRESH_GRIDS), cover(runs.size), alike):
            runs.judge(grid)
    by_start: dict[Start, RunOutcome] = {}
    if 2 in runs.selectors and not any(1 in each.wrong_parts for each in answered()):
        size = runs.size or (max(SIDE, least_side),) * 2
        with runs.stage("Trying each start"):
            for start in (Start(side, at + 1) for at in range(min(SIDE, *size)) for side in SIDES):
                if (outcome := runs.judge(best_from(start, size))).has_answered:
                    by_start[start] = outcome
    seen = answered()
    if len(seen) < FEWEST:
        return None
    errors = {
        part: [off for each in seen if (off := (each.got(part) or 0) - each.right[part - 1])]
        for part in runs.selectors
    }
    swapped = (
        part for part in errors if errors[part] and all(it.got(part) == it.right[2 - part] for it in seen)
    )
    return Patterns(len(seen), errors, next(swapped, None), len(by_start), _missed_sides(by_start))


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
