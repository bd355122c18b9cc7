"""The 5×5 form as a picture has filled it in, to be glanced at before play.

All that was read is in the page's address, so it outlasts a reload. The picture itself is never kept.
"""

from collections.abc import Mapping
from contextlib import suppress

from flask import jsonify, make_response, request, url_for
from werkzeug.wrappers import Response

from app.gogen.answer import Outcome
from app.gogen.photo.asking import look_at
from app.gogen.photo.sighting import Sighting
from app.gogen.puzzle import BLANK, CELLS
from app.reading.notes import Notes
from app.store import id_of
from app.text import PuzzleError
from app.web import pictures, query
from app.web.gogen.form import fields_of, puzzle_in_form, render_form
from app.web.gogen.jobs import outcome_of
from app.web.gogen.pages import blueprint
from app.web.guards import metered
from app.web.in_place import is_sent_in_place
from app.web.services import services
from app.web.work import always, run


@pictures.shown_for("gogen")
def read_picture(picture: bytes) -> Response:
    sighting = run(lambda: look_at(picture, services().settings), is_heavy=always)
    values = _values(sighting)
    if is_sent_in_place():
        return jsonify(location=query.with_query(url_for("gogen.glance"), **values), picture=sighting.picture)
    response = make_response(_render(values, sighting.picture))
    response.cache_control.no_store = True
    return response


@blueprint.get("/glance")
@metered
def glance() -> str:
    return _render(request.args)


def _values(sighting: Sighting) -> dict[str, str]:
    """What the picture lacks is taken from the form that sent it, so two pictures can make one puzzle."""
    form, unsure, notes = request.form, [*map(str, sighting.doubtful_cells), *sighting.doubtful_words], []
    if sighting.givens:
        grid = "".join(
            own if given == BLANK else given for given, own in zip(sighting.givens, sighting.own, strict=True)
        )
        has_own = grid != sighting.givens
    else:
        grid = "".join(form.get(f"cell{cell}", "").strip()[:1] or BLANK for cell in CELLS)
        has_own = "own" in form
        unsure += filter(str.isdigit, form.get("unsure", "").split())
        notes += ["The picture has no grid, so the form's is kept."] * bool(grid.strip(BLANK))
    if not (words := " ".join(sighting.words)) and (words := form.get("words", "")):
        unsure += filter(str.isalpha, form.get("unsure", "").split())
        notes.append("The picture has no words, so the form's are kept.")
    values = {"grid": grid, "own": "1" * has_own, "unsure": " ".join(unsure), "words": words}
    return {
        name: value
        for name, value in (values | {"notes": "\n".join(notes + sighting.notes)}).items()
        if value
    }


def _render(values: Mapping[str, str], picture: str = "") -> str:
    fields = fields_of(values.get("grid", "")[: len(CELLS)], values.get("words", ""))
    fields |= {"own": "1"} if values.get("own") else {}
    unsure = values.get("unsure", "").split()
    return render_form(
        fields,
        glance={
            "picture": picture,
            "outcome": _outcome(fields),
            "has_grid": bool(values.get("grid", "").strip(BLANK)),
            "unsure": " ".join(unsure),
            "cells": [cell for cell in CELLS if str(cell) in unsure],
            "words": [word for word in unsure if word.isalpha()],
            "notes": values.get("notes", "").splitlines(),
        },
    )


def _outcome(fields: Mapping[str, str]) -> Outcome | None:
    """None if it is not yet a whole puzzle. Pressing Play then says why."""
    with suppress(PuzzleError):
        puzzle, _ = puzzle_in_form(fields, Notes())
        return outcome_of(id_of(puzzle.text), puzzle) if puzzle.givens.strip(BLANK) else None
    return None
