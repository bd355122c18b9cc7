"""The text that a form sent, from its box or its files."""

from flask import g, request
from werkzeug.datastructures import FileStorage, ImmutableMultiDict
from werkzeug.exceptions import HTTPException

from app.kinds import KINDS, Reading, read
from app.reading.decode import decode, with_plain_line_ends
from app.reading.notes import Notes
from app.text import PuzzleError
from app.web.services import services
from app.web.serving.work import run_reader


def read_in_turn(text: str, notes: Notes, kind: str | None) -> Reading:
    return run_reader(lambda: read(text, services().settings, notes, KINDS[kind] if kind else None), text)


def sent_text(notes: Notes, box: str = "text") -> str:
    """Files win over the box."""
    typed = typed_text(box)
    if (uploaded := uploaded_text(notes)) is None:
        return typed
    if typed.strip() and typed.strip() != uploaded.strip():
        notes.add("Read the uploaded file, and not the text in the box.")
    return uploaded


def typed_text(box: str = "text") -> str:
    return with_plain_line_ends(request.form.get(box, ""))


def sent_files() -> list[FileStorage]:
    return [file for name in ("file", "photo") for file in request.files.getlist(name) if file.filename]


def uploaded_text(notes: Notes) -> str | None:
    if not (files := sent_files()):
        return None
    if "uploaded" not in g:  # a file can be read only once
        g.uploaded = joined_parts([decode(file.read(), notes) for file in files])
    return str(g.uploaded)


def joined_parts(texts: list[str]) -> str:
    """With a blank line between them, as a puzzle's parts would have."""
    return texts[0] if len(texts) == 1 else "\n\n".join(text.rstrip("\n") for text in texts)


def sent_fields() -> ImmutableMultiDict[str, str]:
    """The form's fields, to show again after a refusal. A request that was too large has none."""
    try:
        return request.form
    except HTTPException:
        return ImmutableMultiDict()


def text_to_keep(box: str = "text") -> str:
    if "uploaded" not in g:
        try:
            sent_text(Notes(), box)
        except (PuzzleError, HTTPException):
            return sent_fields().get(box, "")
    return str(g.get("uploaded", sent_fields().get(box, "")))
