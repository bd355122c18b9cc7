"""The 5×5 form as a picture has filled it in, to be looked over before play.

All that was read is in the page's address, so it outlasts a reload. The picture itself is never kept.
"""

import re
from collections.abc import Mapping
from dataclasses import replace

from flask import jsonify, make_response, request, url_for
from werkzeug.wrappers import Response

from app.gogen.parts import changes
from app.gogen.photo import Transcript, get_ready, sentences_for
from app.gogen.puzzle import BLANK
from app.kinds import KINDS
from app.store import ID_PATTERN
from app.text import Notes, PuzzleError
from app.web import intake, query
from app.web.errors import refused_with
from app.web.gogen import adding
from app.web.gogen.form import (
    Review,
    check_size,
    fields_in,
    form_again,
    link_values,
    outcome_in,
    render_form,
    transcript_of,
)
from app.web.gogen.pages import blueprint
from app.web.guards import metered
from app.web.intake import typed_text, uploaded_text
from app.web.partial import is_sent_in_place
from app.web.services import services

BEFORE = "had_"  # leads the names of what the form had, for Undo
FORM_NAMES = ("grid", "own", "words")
EDITED = re.compile(rf"/(\w+)/({ID_PATTERN})$")


@blueprint.post("/camera")
def camera() -> Response:
    """The reader loads its models while the user takes aim."""
    get_ready()
    return jsonify({})


@intake.shown_for("gogen")
def read_pictures(files: list[bytes]) -> Response:
    old = adding.typed()
    return _added(old, adding.in_pictures(files, old) if files else adding.carried())


def read_text_files() -> Response:
    return _added(adding.typed(), adding.in_file(uploaded_text(Notes()) or ""))


@blueprint.get("/glance")
@refused_with(form_again)
@metered
def review() -> str:
    return _render(request.args)


def _added(old: Transcript, new: Transcript) -> Response:
    result, had = adding.added(old, new), _had(old)
    codes = changes(old, new, result) if old.givens or old.words else ["no-text"] * bool(had)
    values = link_values(replace(result, codes=[*codes, *new.codes]))
    values |= {BEFORE + name: value for name, value in had.items()}
    if is_sent_in_place():
        return jsonify(location=query.with_query(url_for("gogen.review"), **values), picture=result.picture)
    response = make_response(_render(values, result.picture, typed_text()))
    # With no script, Back finds the Undo only if the browser may keep this page.
    response.headers["Cache-Control"] = "private" if had else "no-store"
    return response


def _had(old: Transcript) -> dict[str, str]:
    """What Undo leads back to. A box's text may be too long for a link, so that names the box's page."""
    if typed_text().strip() or "withheld" in request.form:
        return {"text": request.form.get("shown", "")[-100:] or "1"}
    values = link_values(old) | {"words": typed_text("words").upper()}
    return {name: values[name] for name in FORM_NAMES if values.get(name, "").strip()}


def _undo(values: Mapping[str, str]) -> str | None:
    if box := values.get(f"{BEFORE}text"):
        if (edited := EDITED.search(box)) and edited[1] in KINDS:
            return url_for("home.edit", kind=edited[1], id=edited[2])
        return url_for("home.page")
    before = {name: values[BEFORE + name] for name in FORM_NAMES if BEFORE + name in values}
    return query.with_query(url_for("gogen.form"), **before) if before else None


def _render(values: Mapping[str, str], picture: str = "", text: str = "") -> str:
    check_size(*values.values())
    fields = {"words": ""} | fields_in(values)
    # No picture has more doubts or notes than this, and each one costs a button or a line.
    most = 2 * services().settings.max_words + 100
    unsure, codes = values.get("unsure", "").split(), values.get("notes", "").split()
    if max(len(unsure), len(codes)) > most:
        raise PuzzleError(f"This link has too many doubts or notes: the limit is {most:,}.")
    doubts, outcome, fault = transcript_of({"unsure": " ".join(unsure)}), None, None
    try:
        outcome = outcome_in(fields)
    except PuzzleError as error:
        fault = error
    return render_form(
        fields,
        fault,
        Review(
            picture=picture,
            outcome=outcome,
            has_grid=bool(values.get("grid", "").strip(BLANK)),
            unsure=" ".join(unsure),
            cells=doubts.doubtful_cells,
            words=doubts.doubtful_words,
            notes=sentences_for(codes),
            is_cut="edge" in codes,
            undo=_undo(values),
            text=text.strip() and text,
        ),
    )
