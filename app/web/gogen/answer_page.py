"""The page with a Gogen's answer and its walk-through."""

from dataclasses import replace

from flask import Response, url_for

from app.web import query
from app.web.gogen.caption import sent_caption
from app.web.gogen.days import caption_of
from app.web.gogen.earlier_progress import earlier_progress
from app.web.gogen.pages import blueprint
from app.web.gogen.result import Result
from app.web.links import reading_notes
from app.web.partial import page_or_fragment


@blueprint.get("/<id:id>")
def page(id: str) -> Response:
    result = Result.from_request(id)
    outcome = result.outcome
    caption = caption_of(outcome.puzzle, outcome.level, sent_caption())
    result = replace(result, caption=caption)
    blank = query.with_query(url_for("gogen.play", id=id), **caption.query)
    earlier = earlier_progress()
    walking = result.solution is not None and result.step_number is not None
    return page_or_fragment(
        "gogen/page.html",
        "gogen/workspace.html",
        id=id,
        url=result.url,
        outcome=outcome,
        caption=caption,
        solution=result.solution,
        solution_number=result.number,
        board=result.inference.board if result.inference else result.board,
        inference=result.inference,
        part=result.part,
        before=result.before(),
        after=result.after(),
        earlier=earlier,
        edit=url_for(
            "gogen.edit", id=id, back=result.url().removeprefix(url_for("gogen.page", id=id)) or None
        ),
        blank=blank,
        to_play=query.with_query(blank, **earlier._asdict()),
        paths=result.paths(),
        chosen_word=result.word,
        has_steps=result.solution not in (None, outcome.puzzle.givens),
        walking=walking,
        step=result.step,
        step_number=result.step_number,
        step_count=len(result.steps) if walking else None,
        read_as=reading_notes() + outcome.notes,
    )
