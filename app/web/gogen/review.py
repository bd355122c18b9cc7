"""What is sent through the 5×5 form, and the review of a picture or a file that has filled the form in.

Two cases are certain: a whole puzzle takes the form's place, and a part fills a gap. In any other, the user
is asked. All that was read goes in the review's address, to outlast a reload. The picture is never kept.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from flask import jsonify, make_response, request, url_for
from werkzeug.wrappers import Response

from app.gogen.parts import UNSURE, as_transcript, changes, joined, parts_in
from app.gogen.photo import Transcript, get_ready, look_at, sentences_for
from app.gogen.puzzle import BLANK
from app.kinds import GOGEN, KINDS, detect
from app.reading import unwrap
from app.store import ID_PATTERN
from app.text import Notes, PuzzleError, shorten
from app.web import intake, query
from app.web.errors import refused_with
from app.web.gogen import form
from app.web.gogen.form import check_size, fields_in, link_values, outcome_in, render_form, transcript_of
from app.web.gogen.pages import blueprint
from app.web.guards import metered
from app.web.intake import CARRIED, Question, Take, typed_text
from app.web.partial import is_sent_in_place
from app.web.services import services
from app.web.serving.work import run_picture_reader, run_reader

BEFORE = "had_"  # In a review's link, this prefix marks the values that Undo restores.
FORM_NAMES = ("grid", "own", "words")
EDITED = re.compile(rf"/(\w+)/({ID_PATTERN})$")
PICTURE = re.compile(r"data:image/jpeg;base64,[\w+/=]+", re.ASCII)


@blueprint.post("/form")
@refused_with(lambda error: render_form(intake.sent_fields(), error))
def submit_form() -> Response | str:
    if (pictures := intake.sent_pictures()) or intake.is_carried():
        return read_pictures(pictures)
    if intake.answer():
        return render_form(request.form)
    if intake.sent_files():
        return _to_review(_typed(), _in_file(intake.uploaded_text(Notes()) or ""))
    return form.open_typed_puzzle()


@intake.shown_for("gogen")
def read_pictures(files: list[bytes]) -> Response:
    old = _typed()
    return _to_review(old, _in_pictures(files, old) if files else _carried())


@blueprint.post("/camera")
def camera() -> Response:
    """Have the reader load its models while the user takes aim."""
    get_ready()
    return jsonify({})


@blueprint.get("/glance")
@refused_with(form.form_again)
@metered
def review() -> str:
    return _render(request.args)


def _typed() -> Transcript:
    """Return what the 5×5 form has, or as much of a Gogen as the home page's box has."""
    if "text" not in request.form:
        check_size(*(value for name, value in request.form.items() if name != "picture"))
        return transcript_of(request.form)
    if "withheld" not in request.form:
        with suppress(PuzzleError):
            transcript, is_odd = _in_text(typed_text())
            return Transcript() if is_odd else transcript
    return Transcript()


def _in_text(text: str) -> tuple[Transcript, bool]:
    """Return a text's grid and words, and whether it is odd, with neither a grid nor a plain list."""
    settings = services().settings
    lines = run_reader(lambda: unwrap(text, Notes(), settings), text)
    if (kind := detect(lines)) is not GOGEN:
        raise PuzzleError(f"It reads as a {kind.in_sentence}, and this form is for a Gogen.")
    check_size("".join(line.text for line in lines))
    transcript = as_transcript(lines, settings)
    return transcript, not transcript.givens and parts_in(lines, settings) is UNSURE


def _in_file(text: str) -> Transcript:
    try:
        new, is_odd = _in_text(text)
    except PuzzleError as fault:
        raise Question(f"The file does not fit the form. {fault}", {}, {}, to_open=text) from fault
    if is_odd:
        message = "The form is as it was, because the file has no grid, and is not a plain list of words."
        raise _question(message, {Take.MORE: "Add it to the words"}, new)
    return new


def _in_pictures(files: list[bytes], old: Transcript) -> Transcript:
    settings = services().settings
    is_part = len(files) > 1 or bool(old.givens or old.words)
    seen = run_picture_reader(lambda: [look_at(file, settings, may_be_part=is_part) for file in files])
    if len(seen) == 1:
        return seen[0]
    first, second = sorted(seen, key=lambda transcript: bool(transcript.givens))
    if first.givens and first.givens != second.givens:
        raise PuzzleError("These pictures have different grids. Send one puzzle at a time.")
    both = joined(first, second, adds_words=True)
    both = replace(both, codes=list(dict.fromkeys(first.codes + second.codes)))
    if _have_other_words(first, second):
        message = "These pictures have different lists of words, so nothing was changed."
        raise _question(message, {Take.BOTH: "They are one list"}, both)
    return both


def _carried() -> Transcript:
    """Return what was read before the question that this request answers."""
    check_size(request.form[CARRIED])
    values, picture = dict(parse_qsl(request.form[CARRIED])), request.form.get("picture", "")
    return replace(
        transcript_of(fields_in(values) | {"unsure": values.get("unsure", "")}),
        codes=values.get("notes", "").split(),
        picture=picture if PICTURE.fullmatch(picture) else "",
    )


def _combined(old: Transcript, new: Transcript) -> Transcript:
    """Return what the form is to hold. Raise a question unless that is certain or the user has chosen."""
    if (take := intake.answer()) in (Take.ALL, Take.PART, Take.MORE):
        return new if take is Take.ALL else joined(old, new, adds_words=take is Take.MORE)
    has_other_grid = bool(old.givens and new.givens) and old.board != new.board
    has_other_words = _have_other_words(old, new)
    if new.givens and new.words:
        if has_other_grid or not has_other_words or not _lacks_words(new):
            return new
        message = "This has several solutions, so the words that you had may be the rest of its list."
        choices = {Take.MORE: "Keep my words too", Take.ALL: "Replace my words"}
    elif has_other_grid:
        message = "This is another grid, with no words."
        choices = {Take.PART: "Replace the grid"}
        if old.words:
            choices[Take.ALL] = "Replace grid and words"
    elif has_other_words:
        message = f"These are other words, with no grid: {shorten(', '.join(new.words), 40)}"
        choices = {Take.MORE: "Add them", Take.PART: "Replace the words"}
        if old.givens:
            choices[Take.ALL] = "Replace grid and words"
    else:
        return joined(old, new)
    raise _question(f"Nothing was changed. {message}", choices, new)


def _have_other_words(one: Transcript, other: Transcript) -> bool:
    return bool(one.words and other.words) and set(one.words) != set(other.words)


def _lacks_words(transcript: Transcript) -> bool:
    with suppress(PuzzleError):
        outcome = outcome_in(fields_in(link_values(transcript)))
        return outcome is not None and outcome.verdict.status == "multiple"
    return False


def _question(message: str, choices: dict[Take, str], new: Transcript) -> Question:
    return Question(message, choices, {CARRIED: urlencode(link_values(new)), "picture": new.picture})


def _to_review(old: Transcript, new: Transcript) -> Response:
    result, had = _combined(old, new), _had(old)
    codes = []
    if old.givens or old.words:
        codes = changes(old, new, result)
    elif had:
        codes = ["no-text"]
    values = link_values(replace(result, codes=[*codes, *new.codes]))
    values |= {BEFORE + name: value for name, value in had.items()}
    if is_sent_in_place():
        return jsonify(location=query.with_query(url_for("gogen.review"), **values), picture=result.picture)
    response = make_response(_render(values, result.picture, typed_text()))
    # With no script, Back finds the Undo only if the browser may keep this page.
    response.headers["Cache-Control"] = "private" if had else "no-store"
    return response


def _had(old: Transcript) -> dict[str, str]:
    """Return what Undo restores. The paste box's text may be too long for a link, so its page is named."""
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
        form.Review(
            picture=picture,
            outcome=outcome,
            has_grid=bool(values.get("grid", "").strip(BLANK)),
            unsure=" ".join(unsure),
            cells=doubts.doubtful_cells,
            words=doubts.doubtful_words,
            notes=sentences_for(codes),
            is_cut="edge" in codes,
            undo=_undo(values),
            text=text if text.strip() else "",
        ),
    )
