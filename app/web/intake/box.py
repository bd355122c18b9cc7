"""What the paste box and its files add up to. A whole puzzle stands alone, and parts are joined."""

from flask import request

from app.kind import Parts
from app.kinds import KINDS, parts_in
from app.reading.notes import Notes
from app.store import id_of
from app.text import PuzzleError
from app.web.intake.text import joined_parts, read_in_turn, sent_text, typed_text, uploaded_text
from app.web.services import services
from app.web.serving.work import run_reader


def fingerprint(text: str) -> str:
    """The page's form sends this of the text that it came with, which tells whether the user has typed."""
    return id_of(text.strip())


def with_file(typed: str, uploaded: str, kind: str | None) -> str:
    """What the box holds once a file is added. A damaged file does not take a sound puzzle's place."""
    if not uploaded.strip():
        raise PuzzleError("The file is empty.")
    text = _joined(typed, uploaded, kind) or uploaded
    is_next_puzzle = text == uploaded and _parts_in(uploaded, kind) is not Parts.WHOLE
    if not is_next_puzzle and _fault_in(text, kind) and not _fault_in(typed, kind):
        fault = _fault_in(uploaded, kind) or _fault_in(text, kind)
        raise PuzzleError(f"The file was not added, and the box is as it was. {fault}")
    return text


def _joined(typed: str, uploaded: str, kind: str | None) -> str | None:
    """None unless each has what the other lacks. The grid goes first, to keep its title from the words."""
    old, new = _parts_in(typed, kind), _parts_in(uploaded, kind)
    if not typed.strip() or old & new or new is Parts.WHOLE:
        return None
    return joined_parts([uploaded, typed] if Parts.GRID in new else [typed, uploaded])


def _parts_in(text: str, kind: str | None) -> Parts:
    return run_reader(lambda: parts_in(text, services().settings, KINDS.get(kind or "")), text)


def text_of_form(notes: Notes, kind: str | None) -> str:
    """Without JavaScript, Back leaves a file in its field. So a typed puzzle is taken for the newer one."""
    if "shown" not in request.form:  # a program sent it
        return sent_text(notes)
    typed, uploaded = typed_text(), uploaded_text(notes)
    if uploaded is None or typed.strip() in ("", uploaded.strip()):
        return typed if uploaded is None else uploaded
    are_parts = Parts.WHOLE not in (_parts_in(typed, kind), _parts_in(uploaded, kind))
    if _is_typed_in() and not (are_parts and _joined(typed, uploaded, kind)):
        return in_place_of_file(notes)
    text = with_file(typed, uploaded, kind)
    notes.add(f"Read the uploaded file, {'and not' if text == uploaded else 'with'} the text in the box.")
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
