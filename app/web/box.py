"""What the paste box and its files add up to. A whole puzzle stands alone, and parts are joined."""

from flask import request

from app.reading.notes import Notes
from app.store import id_of
from app.text import PuzzleError
from app.web.intake import joined_parts, read_in_turn, sent_text, typed_text, uploaded_text


def fingerprint(text: str) -> str:
    """The page's form sends this of the text that it came with, which tells whether the user has typed."""
    return id_of(text.strip())


def with_file(typed: str, uploaded: str, kind: str | None) -> str:
    """What the box holds once a file is added. A file that would only spoil a whole puzzle is refused."""
    if not uploaded.strip():
        raise PuzzleError("The file is empty.")
    if not typed.strip() or not (fault := _fault_in(uploaded, kind)):
        return uploaded
    joined = joined_parts([typed, uploaded])
    if _fault_in(joined, kind) and not _fault_in(typed, kind):
        raise PuzzleError(f"The file was not added, and the box is as it was. {fault}")
    return joined


def text_of_form(notes: Notes, kind: str | None) -> str:
    """Without JavaScript, Back leaves a file in its field. So a typed puzzle is taken for the newer one."""
    if "shown" not in request.form:  # a program sent it
        return sent_text(notes)
    typed, uploaded = typed_text(), uploaded_text(notes)
    if uploaded is None or typed.strip() in ("", uploaded.strip()):
        return typed if uploaded is None else uploaded
    if _is_typed_in() and not (_fault_in(typed, kind) and _fault_in(uploaded, kind)):
        return in_place_of_file(notes)
    text = with_file(typed, uploaded, kind)
    notes.add(f"Read the uploaded file, {'and not' if text == uploaded else 'after'} the text in the box.")
    return text


def has_newer_puzzle(kind: str | None) -> bool:
    return _is_typed_in() and not _fault_in(typed_text(), kind)


def in_place_of_file(notes: Notes) -> str:
    notes[:] = ["Read the text in the box, and not the file. To read the file, empty the box."]
    return typed_text()


def _is_typed_in() -> bool:
    return "shown" in request.form and request.form["shown"] != fingerprint(typed_text())


def _fault_in(text: str, kind: str | None) -> PuzzleError | None:
    try:
        read_in_turn(text, Notes(), kind)
    except PuzzleError as fault:
        return fault
    return None
