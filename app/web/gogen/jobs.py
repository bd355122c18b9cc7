"""A Gogen's costly work: when each job is heavy or slow, and what it is remembered by."""

from dataclasses import replace
from datetime import date

from app.gogen.answer import Outcome, work_out
from app.gogen.explain import Step, walk_through
from app.gogen.play import Advice, check, hint
from app.gogen.puzzle import BLANK, CLASSIC, Gogen
from app.gogen.setting import of_style, with_theme
from app.gogen.setting.daily import is_made, puzzle_on
from app.gogen.setting.generate import FEWEST_GIVENS, LEVELS
from app.gogen.setting.theme import Theme
from app.kinds import GOGEN
from app.web.gogen.as_set import is_as_set
from app.web.serving.work import always, run


def outcome_of(id: str, puzzle: Gogen) -> Outcome:
    outcome = run(
        lambda: work_out(puzzle),
        is_heavy=lambda: GOGEN.is_heavy(puzzle),
        # Its level takes a walk-through, which with so few givens is mostly trials.
        is_slow=lambda: len(set(puzzle.givens) - {BLANK}) < FEWEST_GIVENS,
        key=("outcome", id),
    )
    is_suspected = outcome.doubts or outcome.remark
    return replace(outcome, doubts=(), is_as_set=True) if is_suspected and is_as_set(id) else outcome


def _needs_trials(outcome: Outcome) -> bool:
    return outcome.level not in LEVELS


def steps_to(id: str, outcome: Outcome, solution: str) -> list[Step]:
    return run(
        lambda: walk_through(outcome.puzzle, outcome.verdict, solution),
        is_slow=lambda: _needs_trials(outcome),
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
        is_slow=lambda: bool(press) and _needs_trials(outcome),
    )


def new_puzzle(level: str, style: str = CLASSIC, *, is_export: bool = False) -> Gogen:
    return run(lambda: of_style(style, level), is_slow=always, is_export=is_export)


def themed_puzzle(theme: Theme, level: str, style: str) -> Gogen:
    return run(lambda: with_theme(theme, style, level), is_slow=always)


def puzzle_of_the_day(day: date, style: str = CLASSIC) -> Gogen:
    return run(lambda: puzzle_on(day, style), is_slow=lambda: not is_made(day, style))
