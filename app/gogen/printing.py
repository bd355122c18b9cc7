"""What a sheet needs to know of each of its puzzles. It has many, so each gets only a short search."""

from typing import NamedTuple

from app.gogen.explain import placed_by_logic
from app.gogen.puzzle import BLANK, Gogen
from app.gogen.solve import WORK_PER_SECOND, solve

SEARCH_WORK = WORK_PER_SECOND // 10
WARNINGS = {
    "none": "This puzzle has no solution as it stands.",
    "multiple": "This puzzle has more than one solution.",
    "undecided": "This puzzle may not have exactly one solution.",
}


class Summary(NamedTuple):
    level: str | None
    solution: str | None
    warning: str = ""


def summary_of(puzzle: Gogen) -> Summary:
    verdict = solve(puzzle, SEARCH_WORK)
    if verdict.status != "unique":
        return Summary(None, next(iter(verdict.solutions), None), WARNINGS[verdict.status])
    board, level = placed_by_logic(puzzle)
    return Summary("fiendish" if BLANK in board else level, verdict.solutions[0])
