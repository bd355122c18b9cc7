"""Requests that may hold a picture, which has a larger limit than text has."""

from collections.abc import Callable

from flask import abort, request
from werkzeug.datastructures import FileStorage
from werkzeug.wrappers import Response

from app.kinds import KINDS, kind_for_pictures
from app.picture_reader.formats import SIGNATURE_BYTES, format_of
from app.text import PuzzleError, counted
from app.web.intake.question import Take, answer
from app.web.intake.text import sent_files
from app.web.services import services

View = Callable[[list[bytes]], Response]

MOST_PICTURES = 2  # one of the grid, and one of the words
CARRIED = "seen"  # the field in which a question carries what was read

_views: dict[str, View] = {}


def sent_pictures(most: int = MOST_PICTURES) -> list[bytes]:
    """Call this before anything else reads the form."""
    if request.mimetype != "multipart/form-data":
        return []
    settings = services().settings
    # Well past the limit, so that the form's text outlives the refusal of its picture.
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
    """Whether this request answers a question about pictures that were read before. It then has none."""
    return CARRIED in request.form and answer() not in (None, Take.NOTHING)


def shown_for(kind: str) -> Callable[[View], View]:
    """Register the kind's page for checking what was read from a picture."""
    return lambda view: _views.setdefault(kind, view)


def page_for(pictures: list[bytes], kind: str | None) -> Response:
    return _views[kind_for_pictures(KINDS.get(kind or "")).name](pictures)


def _is_picture(file: FileStorage) -> bool:
    start = file.stream.read(SIGNATURE_BYTES)
    file.stream.seek(0)
    return format_of(start) is not None


def _size_of(file: FileStorage) -> int:
    size = file.stream.seek(0, 2)
    file.stream.seek(0)
    return size
