"""What a form sends: typed text, files and pictures, and the answer to a question about one of them."""

import os
from collections.abc import Callable, Mapping
from enum import StrEnum

from flask import abort, g, request
from werkzeug.datastructures import FileStorage, ImmutableMultiDict
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response

from app.kinds import KINDS, Reading, kind_for_pictures, read
from app.picture_reader import SIGNATURE_BYTES, format_of
from app.reading import decode, with_plain_line_ends
from app.text import Notes, PuzzleError, counted
from app.web import query
from app.web.services import services
from app.web.serving.work import run_reader

View = Callable[[list[bytes]], Response]

MOST_PICTURES = 2  # One may show the grid, and one the words.
CARRIED = "seen"  # In this field, a question carries what was read from the pictures.

_views: dict[str, View] = {}


def read_in_turn(text: str, notes: Notes, kind: str | None) -> Reading:
    """Read the text as a puzzle. A very long text first waits for the heavy lane."""
    return run_reader(lambda: read(text, services().settings, notes, KINDS[kind] if kind else None), text)


def sent_text(notes: Notes, box: str = "text") -> str:
    """Return the uploaded files' text, or the box's text if there are no files."""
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
    if "uploaded" not in g:  # An upload can be read only once.
        g.uploaded = joined_parts([decode(file.read(), notes) for file in files])
    return str(g.uploaded)


def joined_parts(texts: list[str]) -> str:
    """Join the texts with a blank line, as there is between a puzzle's parts."""
    return texts[0] if len(texts) == 1 else "\n\n".join(text.rstrip("\n") for text in texts)


def sent_fields() -> ImmutableMultiDict[str, str]:
    """Return the form's fields, to show again after a refusal. A request that was too large has none."""
    try:
        return request.form
    except HTTPException:
        return ImmutableMultiDict()


def text_to_keep(box: str = "text") -> str:
    """Return what the box should hold after a refusal: the upload if it is readable, else what was typed."""
    if "uploaded" not in g:
        try:
            sent_text(Notes(), box)
        except (PuzzleError, HTTPException):
            return sent_fields().get(box, "")
    return str(g.get("uploaded", sent_fields().get(box, "")))


class Take(StrEnum):
    """The answers to a question, as the field `take` sends them."""

    ALL = "all"  # Replace everything.
    PART = "part"  # Replace only the grid, or only the words.
    MORE = "more"  # Add to what is there.
    BOTH = "both"  # Make one list of two pictures' words.
    NOTHING = "nothing"
    UNDO = "undo"


class Question(PuzzleError):  # noqa: N818
    """Asks the user what to do with a file or a picture. Nothing changes until they answer.

    The form is shown again with a button for each choice, and one to do nothing. The server keeps no state,
    so the `carried` fields bring back what was read. `to_open` is a text that could go to the home page's
    box instead.
    """

    def __init__(
        self, message: str, choices: Mapping[Take, str], carried: Mapping[str, str], to_open: str = ""
    ) -> None:
        super().__init__(message)
        self.choices, self.carried, self.to_open = choices, carried, to_open


def answer() -> Take | None:
    chosen = query.choice("take", list(Take), None)
    return Take(chosen) if chosen else None


def sent_pictures(most: int = MOST_PICTURES) -> list[bytes]:
    """Return the uploaded pictures. This raises the size limit, so call it before reading the form."""
    if request.mimetype != "multipart/form-data":
        return []
    settings = services().settings
    # Accept far more than the limit, so that the typed text survives when a picture is refused for its size.
    request.max_content_length = settings.max_body_bytes
    files = sent_files()
    if not (pictures := [file for file in files if _is_picture(file)]):
        if (request.content_length or sum(map(_size_of, files))) > settings.max_request_bytes:
            abort(413)
        return []
    if len(files) > min(len(pictures), most):
        raise PuzzleError(f"Send at most {counted(most, 'picture')} at a time, with no other file.")
    return [picture.stream.read(settings.max_picture_bytes + 1) for picture in pictures]


def is_carried() -> bool:
    """Return whether this request answers a question about pictures that an earlier request sent."""
    return CARRIED in request.form and answer() not in (None, Take.NOTHING)


def shown_for(kind: str) -> Callable[[View], View]:
    """Register the view on which a user checks what was read from a picture of this kind."""
    return lambda view: _views.setdefault(kind, view)


def page_for(pictures: list[bytes], kind: str | None) -> Response:
    return _views[kind_for_pictures(KINDS.get(kind or "")).name](pictures)


def _is_picture(file: FileStorage) -> bool:
    start = file.stream.read(SIGNATURE_BYTES)
    file.stream.seek(0)
    return format_of(start) is not None


def _size_of(file: FileStorage) -> int:
    size = file.stream.seek(0, os.SEEK_END)
    file.stream.seek(0)
    return size
