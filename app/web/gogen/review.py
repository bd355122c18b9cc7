"""The 5×5 form as a picture has filled it in, to be looked over before play.

All that was read is in the page's address, so it outlasts a reload. The picture itself is never kept.
"""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from flask import jsonify, make_response, request, url_for
from werkzeug.wrappers import Response

from app.gogen.answer import Outcome
from app.gogen.parts import as_transcript, joined
from app.gogen.photo.client import get_ready, look_at
from app.gogen.photo.transcript import Transcript, sentences_for
from app.gogen.play import word_state
from app.gogen.puzzle import BLANK, CELLS, LETTERS, usual_part
from app.reading.notes import Notes
from app.reading.unwrap import unwrap
from app.store import id_of
from app.text import PuzzleError
from app.web import query
from app.web.gogen.form import Review, fields_in, puzzle_in_form, render_form
from app.web.gogen.jobs import outcome_of
from app.web.gogen.pages import blueprint
from app.web.guards import metered
from app.web.intake import pictures
from app.web.intake.in_place import is_sent_in_place
from app.web.intake.text import typed_text, uploaded_text
from app.web.services import services
from app.web.serving.work import run_picture_reader, run_reader

BEFORE = "had_"  # leads the names of what the form had, for Undo


@blueprint.post("/camera")
def camera() -> Response:
    """The reader loads its models while the user takes aim."""
    get_ready()
    return jsonify({})


@pictures.shown_for("gogen")
def read_pictures(files: list[bytes]) -> Response:
    before, settings = _typed(), services().settings
    is_part = len(files) > 1 or bool(before.givens)
    seen = run_picture_reader(lambda: [look_at(file, settings, may_be_part=is_part) for file in files])
    if len(seen) > 1:
        first, second = sorted(seen, key=lambda transcript: bool(transcript.givens))
        if first.givens and first.givens != second.givens:
            raise PuzzleError("These pictures have different grids. Send one puzzle at a time.")
        both = joined(first, second, is_old_whole=False)
        if first.words and "kept-words" not in both.codes and set(first.words).isdisjoint(second.words):
            raise PuzzleError("These pictures have different lists of words. Send one puzzle at a time.")
        seen = [replace(both, codes=list(dict.fromkeys(first.codes + second.codes)))]
    return _added(before, seen[0])


def read_text_files() -> Response:
    return _added(_typed(), _in_text(uploaded_text(Notes()) or ""))


@blueprint.get("/glance")
@metered
def review() -> str:
    return _render(request.args)


def _in_text(text: str) -> Transcript:
    settings = services().settings
    return run_reader(lambda: as_transcript(unwrap(text, Notes(), settings), settings), text)


def _typed() -> Transcript:
    """What the 5×5 form has, or the home page's box."""
    with suppress(PuzzleError):
        if "text" in request.form:
            return _in_text(typed_text())
    board = "".join(request.form.get(f"cell{cell}", "").strip().upper()[:1] or BLANK for cell in CELLS)
    unsure = request.form.get("unsure", "").split()
    return Transcript(
        givens=(usual_part(board) if "own" in request.form else board) if board.strip(BLANK) else None,
        own=board,
        words=request.form.get("words", "").upper().split(),
        doubtful_cells=_cells_among(unsure),
        doubtful_words=list(filter(str.isalpha, unsure)),
    )


def _cells_among(names: list[str]) -> list[int]:
    return [cell for cell in CELLS if str(cell) in names]


def _link_values(transcript: Transcript, prefix: str = "") -> dict[str, str]:
    has_own = transcript.givens and transcript.board != transcript.givens
    values = {
        "grid": transcript.board.rstrip(BLANK),
        "own": "1" if has_own else "",
        "words": " ".join(transcript.words),
    }
    return {prefix + name: value for name, value in values.items() if value}


def _is_more_of(outcome: Outcome, new: Transcript) -> bool:
    """A puzzle may have one solution before the end of its list is in."""
    if new.givens:
        return new.givens == outcome.puzzle.givens
    return all(
        set(word) <= set(LETTERS) and word_state(outcome.verdict.solutions[0], word) == "traced"
        for word in re.findall("[A-Z]+", " ".join(new.words))
    )


def _added(before: Transcript, new: Transcript) -> Response:
    outcome = _outcome(fields_in(_link_values(before)))
    is_whole = outcome and outcome.verdict.status == "unique" and not _is_more_of(outcome, new)
    after = joined(before, new, is_old_whole=bool(is_whole))
    said: dict[str, Iterable[object]] = {
        "unsure": [*after.doubtful_cells, *after.doubtful_words],
        "notes": after.codes,
    }
    values = _link_values(after) | {
        name: text for name, each in said.items() if (text := " ".join(map(str, each)))
    }
    values |= {f"{BEFORE}text": "1"} if typed_text().strip() else _link_values(before, BEFORE)
    if is_sent_in_place():
        return jsonify(location=query.with_query(url_for("gogen.review"), **values), picture=after.picture)
    response = make_response(_render(values, after.picture))
    response.cache_control.no_store = True
    return response


def _render(values: Mapping[str, str], picture: str = "") -> str:
    fields, unsure = {"words": ""} | fields_in(values), values.get("unsure", "").split()
    codes = values.get("notes", "").split()
    before = {name: values[BEFORE + name] for name in ("grid", "own", "words") if BEFORE + name in values}
    undo = query.with_query(url_for("gogen.form"), **before) if before else None
    return render_form(
        fields,
        review=Review(
            picture=picture,
            outcome=_outcome(fields),
            has_grid=bool(values.get("grid", "").strip(BLANK)),
            unsure=" ".join(unsure),
            cells=_cells_among(unsure),
            words=[word for word in unsure if word.isalpha()],
            notes=sentences_for(codes),
            is_cut="edge" in codes,
            undo=url_for("home.page") if f"{BEFORE}text" in values else undo,
        ),
    )


def _outcome(fields: Mapping[str, str]) -> Outcome | None:
    """None if it is not yet a whole puzzle. Pressing Play then says why."""
    with suppress(PuzzleError):
        puzzle, _ = puzzle_in_form(fields, Notes())
        return outcome_of(id_of(puzzle.text), puzzle) if puzzle.givens.strip(BLANK) else None
    return None
