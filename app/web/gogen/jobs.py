"""A Gogen's costly work: which lane each job waits in, and the key that its result is cached by."""

from dataclasses import replace
from datetime import date

from app.gogen.answer import Outcome, work_out
from app.gogen.explain import Step, walk_through
from app.gogen.play import Advice, Hint, check, hint, hint_books, nearest_solution
from app.gogen.puzzle import CLASSIC, Gogen
from app.gogen.setting import of_style, with_theme
from app.gogen.setting.daily import is_made, puzzle_on
from app.gogen.setting.generate import FEWEST_GIVENS, LEVELS
from app.gogen.setting.theme import Theme
from app.kinds import GOGEN
from app.store import MARK, id_of
from app.web.links import store_text
from app.web.services import services
from app.web.serving.work import always, run


def store_as_set(puzzle: Gogen, *, is_ours: bool = False) -> str:
    """Store a puzzle and return its id. It is marked as set here, so nothing in it is taken for a slip."""
    id = store_text(GOGEN.name, puzzle.text, is_ours=is_ours)
    store_text(MARK, id, is_ours=True)
    return id


def stay_as_set(was: str, edited: Gogen) -> None:
    """Mark an edit of a puzzle that was set here as set here too, unless all its words are new."""
    store = services().store
    text = store.has(MARK, id_of(was)) and store.load(GOGEN.name, was)
    if text and set(GOGEN.load(text).words) & set(edited.words):
        store_as_set(edited)


def outcome_of(id: str, puzzle: Gogen) -> Outcome:
    outcome = run(
        lambda: work_out(puzzle),
        is_heavy=lambda: GOGEN.is_heavy(puzzle),
        # Finding the level takes a walk-through, which with so few givens is mostly trials.
        is_slow=lambda: puzzle.given_count < FEWEST_GIVENS,
        key=("outcome", id),
    )
    if (outcome.doubts or outcome.remark) and services().store.has(MARK, id_of(id)):
        return replace(outcome, doubts=(), is_as_set=True)
    return outcome


def _is_slow_to_explain(outcome: Outcome) -> bool:
    return outcome.level not in LEVELS or outcome.puzzle.given_count < FEWEST_GIVENS


def steps_to(id: str, outcome: Outcome, solution: str) -> list[Step]:
    return run(
        lambda: walk_through(outcome.puzzle, outcome.verdict, solution),
        is_slow=lambda: _is_slow_to_explain(outcome),
        key=("steps", id, solution),
    )


def books_of(id: str, outcome: Outcome) -> dict[str, list[Hint]]:
    return run(
        lambda: hint_books(outcome.puzzle, outcome.verdict),
        is_slow=lambda: outcome.level != "easy",
        key=("hints", id),
    )


def advice_on(id: str, outcome: Outcome, board: str, press: int | None) -> Advice:
    """Give a hint, or a check if there is no press. Both search again unless all the solutions are known."""
    puzzle, verdict = outcome.puzzle, outcome.verdict
    solution = run(lambda: nearest_solution(puzzle, verdict, board), is_heavy=lambda: not verdict.exact)
    if isinstance(solution, Advice):
        return solution
    if not press:
        return check(puzzle, verdict, board, solution, is_doubted=bool(outcome.doubts))
    book = books_of(id, outcome).get(solution, [])
    return run(lambda: hint(puzzle, verdict, board, solution, book, press), is_slow=lambda: not book)


def new_puzzle(level: str, style: str = CLASSIC, *, is_export: bool = False) -> Gogen:
    return run(lambda: of_style(style, level), is_slow=always, is_export=is_export)


def themed_puzzle(theme: Theme, level: str, style: str) -> Gogen:
    return run(lambda: with_theme(theme, style, level), is_slow=always)


def puzzle_of_the_day(day: date, style: str = CLASSIC) -> Gogen:
    return run(lambda: puzzle_on(day, style), is_slow=lambda: not is_made(day, style))
