"""Share links: storing a puzzle, sending the user to it, and finding it again."""

import json
from urllib.parse import quote, unquote

from flask import Blueprint, Response, abort, after_this_request, redirect, request, url_for
from werkzeug.routing import BaseConverter
from werkzeug.wrappers import Response as AnyResponse

from app.kinds import KINDS, Kind, P, Reading
from app.store import ID_PATTERN
from app.web.services import services

NOTES_COOKIE = "notes"
COOKIE_ROOM = 3600
UNKNOWN = "No puzzle has this link. It may have been cut short in copying, or made on another server."

blueprint = Blueprint("links", __name__)


class IdConverter(BaseConverter):
    regex = ID_PATTERN


def load_text(kind: str, id: str) -> str:
    return services().store.load(kind, id) or abort(404, UNKNOWN)


def load(kind: Kind[P], id: str) -> P:
    return kind.load(load_text(kind.name, id))


def wait_if_heavy(kind: Kind[P], puzzle: P) -> None:
    if kind.is_heavy(puzzle):
        services().lane.enter()


def share(reading: Reading, to_play: bool = False) -> AnyResponse:
    """Store the puzzle, and send the user to it."""
    id = services().store.save(reading.kind.name, reading.puzzle.text)
    kind, notes = reading.kind, reading.notes
    link = url_for(f"{kind.name}.page", id=id)
    return redirect_with_notes(link + kind.play_suffix * to_play, notes)


def redirect_with_notes(link: str, said: list[str]) -> AnyResponse:
    """Notes are about one paste, and a puzzle's link must not depend on how it was pasted: hence a cookie."""
    response, notes, path = redirect(link, 303), list(said), link.partition("?")[0]
    while len(cookie := quote(json.dumps(notes), safe=":'().")) > COOKIE_ROOM:
        notes[-2:] = ["Made more changes than fit here. POST /api/solve lists them all."]
    if notes:
        response.set_cookie(NOTES_COOKIE, cookie, max_age=60, path=path, httponly=True, samesite="Lax")
    return response


@blueprint.app_template_filter()
def absolute(path: str) -> str:
    return request.host_url.rstrip("/") + path


@blueprint.app_template_global()
def reading_notes() -> list[str]:
    """The notes from the paste that led to this page. They are shown once."""
    if NOTES_COOKIE not in request.cookies:
        return []

    @after_this_request
    def forget(response: Response) -> Response:
        response.delete_cookie(NOTES_COOKIE, path=request.script_root + request.path)
        return response

    try:
        return [
            str(note).encode(errors="replace").decode()
            for note in json.loads(unquote(request.cookies[NOTES_COOKIE]))
        ]
    except (ValueError, TypeError, RecursionError):
        return []


@blueprint.get(f"/<any({', '.join(KINDS)}):kind>/<id:id>.txt")
def text(kind: str, id: str) -> Response:
    return Response(load_text(kind, id), mimetype="text/plain")
