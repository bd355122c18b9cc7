"""A Gogen's costly work: when each job is heavy, and what it is remembered by."""

from datetime import date

from app.gogen.answer import Outcome, work_out
from app.gogen.daily import puzzle_on
from app.gogen.explain import Step, walk_through
from app.gogen.generate import generate
from app.gogen.play import Advice, check, hint
from app.gogen.puzzle import Gogen
from app.kinds import GOGEN
from app.web.work import never, run, run_on


def outcome_of(id: str, puzzle: Gogen) -> Outcome:
    return run_on(GOGEN, puzzle, lambda: work_out(puzzle), key=("outcome", id))


def steps_to(id: str, outcome: Outcome, solution: str) -> list[Step]:
    return run(
        lambda: walk_through(outcome.puzzle, outcome.verdict, solution),
        is_heavy=never,
        key=("steps", id, solution),
    )


def advice_on(outcome: Outcome, board: str, press: int | None) -> Advice:
    """A hint, or with no press a check. Either must search again unless all the solutions are known."""
    puzzle, verdict = outcome.puzzle, outcome.verdict
    return run(
        lambda: (
            hint(puzzle, verdict, board, press)
            if press
            else check(puzzle, verdict, board, is_doubted=bool(outcome.doubts))
        ),
        is_heavy=lambda: not verdict.exact,
    )


def new_puzzle(level: str) -> Gogen:
    return run(lambda: generate(level), is_heavy=never)


def puzzle_of_the_day(day: date) -> Gogen:
    return run(lambda: puzzle_on(day), is_heavy=never)
