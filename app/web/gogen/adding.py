"""What a picture or a file does to the 5×5 form.

Two cases are certain: a whole puzzle takes the form's place, and a part fills a gap. In any other, the user
is asked.
"""

import re
from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from flask import request

from app.gogen.parts import UNSURE, as_transcript, joined, parts_in
from app.gogen.photo import Transcript, look_at
from app.kinds import GOGEN, detect
from app.reading import unwrap
from app.text import Notes, PuzzleError, shorten
from app.web.gogen.form import check_size, fields_in, link_values, outcome_in, transcript_of
from app.web.intake import CARRIED, Question, Take, answer, typed_text
from app.web.services import services
from app.web.serving.work import run_picture_reader, run_reader

PICTURE = re.compile(r"data:image/jpeg;base64,[\w+/=]+", re.ASCII)


def typed() -> Transcript:
    """What the 5×5 form has, or as much of a Gogen as the home page's box has."""
    if "text" not in request.form:
        check_size(*(value for name, value in request.form.items() if name != "picture"))
        return transcript_of(request.form)
    if "withheld" not in request.form:
        with suppress(PuzzleError):
            transcript, is_odd = _in_text(typed_text())
            return Transcript() if is_odd else transcript
    return Transcript()


def _in_text(text: str) -> tuple[Transcript, bool]:
    """A text's grid and words, and whether it is odd: it has no grid, and is not a plain list either."""
    settings = services().settings
    lines = run_reader(lambda: unwrap(text, Notes(), settings), text)
    if (kind := detect(lines)) is not GOGEN:
        raise PuzzleError(f"It reads as a {kind.in_sentence}, and this form is for a Gogen.")
    check_size("".join(line.text for line in lines))
    transcript = as_transcript(lines, settings)
    return transcript, not transcript.givens and parts_in(lines, settings) is UNSURE


def in_file(text: str) -> Transcript:
    try:
        new, is_odd = _in_text(text)
    except PuzzleError as fault:
        raise Question(f"The file does not fit the form. {fault}", {}, {}, to_open=text) from fault
    if is_odd:
        message = "The form is as it was, because the file has no grid, and is not a plain list of words."
        raise _question(message, {Take.MORE: "Add it to the words"}, new)
    return new


def in_pictures(files: list[bytes], old: Transcript) -> Transcript:
    settings, is_part = services().settings, len(files) > 1 or bool(old.givens or old.words)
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


def carried() -> Transcript:
    """What was read before the question that this request answers."""
    check_size(request.form[CARRIED])
    values, picture = dict(parse_qsl(request.form[CARRIED])), request.form.get("picture", "")
    return replace(
        transcript_of(fields_in(values) | {"unsure": values.get("unsure", "")}),
        codes=values.get("notes", "").split(),
        picture=picture if PICTURE.fullmatch(picture) else "",
    )


def added(old: Transcript, new: Transcript) -> Transcript:
    """What the form is to hold. Raises a question unless that is certain, or the user has said."""
    if (take := answer()) in (Take.ALL, Take.PART, Take.MORE):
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
        choices = {Take.PART: "Replace the grid"} | (
            {Take.ALL: "Replace grid and words"} if old.words else {}
        )
    elif has_other_words:
        message = f"These are other words, with no grid: {shorten(', '.join(new.words), 40)}"
        choices = {Take.MORE: "Add them", Take.PART: "Replace the words"}
        choices |= {Take.ALL: "Replace grid and words"} if old.givens else {}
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
