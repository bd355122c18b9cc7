"""The page with a Gogen's answer and walk-through, and its twins: the JSON and the pictures."""

from dataclasses import replace
from typing import Any

from flask import Response, jsonify, request, url_for

from app import drawing
from app.drawing.palette import DARK, LIGHT
from app.gogen.answer import Outcome, as_json
from app.gogen.explain import Step
from app.gogen.picture import word_path
from app.gogen.poster import GogenPoster
from app.gogen.puzzle import BLANK
from app.kinds import GOGEN
from app.web import query
from app.web.assets import same_while_stored
from app.web.gogen.days import caption_of, play_link, sent_caption, sent_title
from app.web.gogen.jobs import outcome_of, steps_to
from app.web.gogen.pages import blueprint
from app.web.gogen.play import earlier_progress
from app.web.guards import metered
from app.web.links import load, reading_notes
from app.web.partial import page_or_fragment
from app.web.serving.work import always, run

THEMES = {"dark": DARK, "light": LIGHT}


@blueprint.get("/<id:id>")
def page(id: str) -> Response:
    outcome, word, number, solution = _sent_solution(id)
    steps, step_number, part = _sent_step(id, outcome, solution)
    puzzle = outcome.puzzle
    caption = caption_of(puzzle, outcome.level, sent_caption())
    earlier = earlier_progress()

    def url(endpoint: str = "page", **changes: Any) -> str:
        """Return the link to this view with some changes. A change of step goes to that step's first part."""
        values = {
            "solution": number,
            "word": word,
            "step": step_number,
            "part": 1 if "step" in changes else part,
        }
        values |= changes
        values |= {name: None for name in ("solution", "part") if values[name] == 1}
        return query.with_query(url_for(f"gogen.{endpoint}", id=id), **caption.query, **values)

    step = steps[step_number - 1] if step_number else None
    inference = step.inferences[part - 1] if step else None
    board, paths, before, after = puzzle.givens, {}, None, None
    if step_number is not None:
        places = _places_in(steps)
        at = places.index({"step": step_number, "part": part})
        if at > 0:
            before = url(**places[at - 1])
        if at + 1 < len(places):
            after = url(**places[at + 1])
    elif solution:
        board, paths = solution, {listed: word_path(solution, listed) for listed in puzzle.words}
    return page_or_fragment(
        "gogen/page.html",
        "gogen/workspace.html",
        id=id,
        url=url,
        outcome=outcome,
        caption=caption,
        solution=solution,
        solution_number=number,
        board=inference.board if inference else board,
        paths=paths,
        chosen_word=word,
        walking=solution is not None and step_number is not None,
        step=step,
        step_number=step_number,
        step_count=len(steps),
        inference=inference,
        part=part,
        before=before,
        after=after,
        earlier=earlier,
        edit=url_for("gogen.edit", id=id, back=url().removeprefix(url_for("gogen.page", id=id)) or None),
        blank=play_link(id, caption),
        to_play=query.with_query(play_link(id, caption), **earlier._asdict()),
        read_as=reading_notes() + outcome.notes,
    )


@blueprint.get("/<id:id>.json")
def json(id: str) -> Response:
    outcome, *_ = _sent_solution(id)
    return jsonify(as_json(outcome))


def _sent_solution(id: str) -> tuple[Outcome, str | None, int, str | None]:
    """Return the outcome, the chosen word, the number of the chosen solution, and that solution."""
    puzzle = load(GOGEN, id)
    word = request.args.get("word", "").upper() or None
    if word and word not in puzzle.words:
        query.refuse("word", "one of this puzzle's words")
    outcome = outcome_of(id, puzzle)
    solutions = outcome.verdict.solutions
    number = query.number("solution", 1, max(len(solutions), 1)) or 1
    return outcome, word, number, solutions[number - 1] if solutions else None


def _sent_step(id: str, outcome: Outcome, solution: str | None) -> tuple[list[Step], int | None, int]:
    """Return the walk-through, and the chosen step and part. Step 0 is the start, and None is the answer."""
    if not request.args.get("step"):
        return [], None, 1
    steps = steps_to(id, outcome, solution) if solution else []
    number = query.number("step", 0, len(steps))
    parts = len(steps[number - 1].inferences) if number else 1
    return steps, number, query.number("part", 1, parts) or 1


def _places_in(steps: list[Step]) -> list[dict[str, Any]]:
    """List the step and the part of each page of a walk-through, in order."""
    places = [{"step": 0, "part": 1}]
    for number, step in enumerate(steps, 1):
        places += [{"step": number, "part": part + 1} for part in range(len(step.inferences))]
    return places


@blueprint.get("/<id:id>.svg")
@same_while_stored(lambda id: load(GOGEN, id))
def svg(id: str) -> Response:
    return Response(_to_save(id), mimetype="image/svg+xml")


@blueprint.get("/<id:id>.png")
@metered
@same_while_stored(lambda id: load(GOGEN, id))
def png(id: str) -> Response:
    return _as_png(_to_save(id))


@blueprint.get("/<id:id>/preview.png")
@metered
@same_while_stored(lambda id: load(GOGEN, id))
def preview(id: str) -> Response:
    return _as_png(_sent_poster(id).preview(sent_title()))


def _sent_poster(id: str) -> GogenPoster:
    if query.choice("show", ("solution", "puzzle"), "solution") == "puzzle":
        puzzle = load(GOGEN, id)
        return GogenPoster(puzzle, puzzle.givens)
    outcome, word, _, solution = _sent_solution(id)
    steps, step_number, _ = _sent_step(id, outcome, solution)
    puzzle = outcome.puzzle
    if solution and step_number is None:
        return GogenPoster(puzzle, solution, word, word_path(solution, word) if word else None)
    board = steps[step_number - 1].board if step_number else puzzle.givens
    return GogenPoster(puzzle, board, word)


def _to_save(id: str) -> str:
    """Return the SVG of a picture to save. An unfinished board needs its words beside it."""
    poster = replace(_sent_poster(id), word=None, colours=THEMES[query.choice("theme", THEMES, "dark")])
    return poster.with_words(sent_title()) if BLANK in poster.board else poster.bare()


def _as_png(svg: str) -> Response:
    return Response(run(lambda: drawing.png(svg), is_slow=always, is_export=True), mimetype="image/png")
