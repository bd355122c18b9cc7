"""A puzzle's solutions and hints, worded and drawn, for a browser to keep until the signal goes."""

import json

from flask import Response, render_template

from app.gogen.answer import Outcome
from app.gogen.explain import Step
from app.gogen.play import NOT_SOLVABLE, Advice, by_letter, check, hint_from
from app.gogen.puzzle import Gogen
from app.kinds import GOGEN
from app.web.assets import same_while_stored
from app.web.gogen.jobs import outcome_of, steps_to
from app.web.gogen.pages import blueprint
from app.web.links import load
from app.web.serving.work import always, run

NEEDS_SERVER = Advice(
    "That needs a connection", ["This puzzle has too many solutions to keep, so only the server can tell."]
)


@blueprint.get("/<id:id>/help.json")
@same_while_stored(lambda id: load(GOGEN, id))
def kept_help(id: str) -> Response:
    outcome = outcome_of(id, load(GOGEN, id))
    solutions = outcome.verdict.solutions
    walk = steps_to(id, outcome, solutions[0]) if solutions else []
    text = run(lambda: _as_json(outcome, walk), is_slow=always, key=("help", id))
    return Response(text, mimetype="application/json")


def _as_json(outcome: Outcome, walk: list[Step]) -> str:
    puzzle, verdict = outcome.puzzle, outcome.verdict

    def checked(board: str) -> str:
        return _fragment(puzzle, check(puzzle, verdict, board, is_doubted=bool(outcome.doubts)))

    return json.dumps(
        {
            "solutions": verdict.solutions,
            "exact": verdict.exact,
            "blank": checked(puzzle.givens),
            "right": checked(verdict.solutions[0]) if verdict.solutions else None,
            "unknown": _fragment(puzzle, NEEDS_SERVER if verdict.solutions else NOT_SOLVABLE),
            "hints": [_hint(puzzle, steps) for steps in by_letter(walk)],
        }
    )


def _hint(puzzle: Gogen, steps: list[Step]) -> dict[str, object]:
    look, why, where = (hint_from(steps, press) for press in (1, 2, 3))
    return {
        "letter": where.letter,
        "board": steps[-1].board,
        "look": _fragment(puzzle, look, next_press=2),
        "why": [_fragment(puzzle, why, next_press=3, part=part + 1) for part in range(len(why.inferences))],
        "where": _fragment(puzzle, where),
    }


def _fragment(puzzle: Gogen, advice: Advice, next_press: int = 1, part: int = 1) -> str:
    return render_template(
        "gogen/advice.html",
        puzzle=puzzle,
        advice=advice,
        inference=advice.inferences[part - 1] if advice.inferences else None,
        part=part,
        next_press=next_press,
        hinted="",
        swapping=True,
    )
