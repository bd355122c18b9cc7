"""Share links: storing a puzzle, sending the user to it, and finding it again."""

import json
import re
from posixpath import dirname
from urllib.parse import quote, unquote, urlencode

from flask import Blueprint, abort, after_this_request, current_app, redirect, request, url_for
from werkzeug.routing import BaseConverter, Map
from werkzeug.wrappers import Response

from app.kind import Kind, P
from app.kinds import KINDS, Reading
from app.store import ID_PATTERN, id_of, size_of
from app.web.guards import origin
from app.web.query import is_on, with_query
from app.web.services import services

UNKNOWN = "No puzzle has this link. It may have been cut short in copying, or made on another server."
NOTES_COOKIE = "notes"
COOKIE_ROOM = 3600
# A sentence or a chat app may leave these characters stuck to the end of a link.
TRAILING_PUNCTUATION = "/.,;:!?)]…"

blueprint = Blueprint("links", __name__)


class IdConverter(BaseConverter):
    regex = ID_PATTERN


class KindConverter(BaseConverter):
    def __init__(self, map: Map) -> None:
        super().__init__(map)
        self.regex = f"(?:{'|'.join(re.escape(name) for name in KINDS)})"


@blueprint.app_template_filter()
def absolute(path: str) -> str:
    return origin() + path


@blueprint.get("/<kind:kind>/<id:id>.txt")
def text(kind: str, id: str) -> Response:
    return Response(load_text(kind, id), mimetype="text/plain")


def load_text(kind: str, id: str) -> str:
    return services().store.load(kind, id) or abort(404, UNKNOWN)


def load(kind: Kind[P], id: str) -> P:
    return kind.load(load_text(kind.name, id))


def store_text(kind: str, text: str, *, is_ours: bool = False) -> str:
    """Store the text and return its id. A new text counts against the visitor's daily allowance.

    Our own examples and dailies are few, so they count against nobody, and even a full store takes them.
    """
    store, allowances = services().store, services().allowances
    if is_ours:
        return store.save(kind, text, even_if_full=True)
    if not store.has(kind, id := id_of(text)):
        allowances.check_room_for(text)
        store.save(kind, text)
        allowances.count_bytes(size_of(text))
    return id


def share(reading: Reading, to_play: bool = False, *, is_ours: bool = False, **query: object) -> Response:
    """Store the puzzle, and send the user to it."""
    kind = reading.kind
    id = store_text(kind.name, reading.puzzle.text, is_ours=is_ours)
    link = url_for(f"{kind.name}.page", id=id)
    if is_on("hide") and kind.check_suffix:
        link += kind.check_suffix
    elif to_play:
        link += kind.play_suffix
    return redirect_with_notes(with_query(link, **query), reading.notes)


def redirect_with_notes(link: str, said: list[str]) -> Response:
    """Carry the reader's notes in a cookie, because a link must not depend on how its puzzle was pasted."""
    response, notes = redirect(link, 303), list(said)
    while len(as_cookie(notes)) > COOKIE_ROOM:
        notes[-2:] = ["Made more changes than fit here. POST /api/solve lists them all."]
    return hand_on(response, link, NOTES_COOKIE, notes)


def reading_notes() -> list[str]:
    """Return the notes on the paste that led to this page."""
    return take_handed_on(NOTES_COOKIE)


def as_cookie(lines: list[str]) -> str:
    return quote(json.dumps(lines), safe=":'().")


def hand_on(response: Response, link: str, name: str, lines: list[str]) -> Response:
    """Put the lines in a short-lived cookie that only the page at `link` receives."""
    if lines:
        path = link.partition("?")[0]
        response.set_cookie(name, as_cookie(lines), max_age=60, path=path, httponly=True, samesite="Lax")
    return response


def take_handed_on(name: str) -> list[str]:
    """Return the lines that `hand_on` sent, and delete their cookie, so that they are shown once."""
    if name not in request.cookies:
        return []

    @after_this_request
    def forget(response: Response) -> Response:
        response.delete_cookie(name, path=request.script_root + request.path)
        return response

    try:
        return [
            str(line).encode(errors="replace").decode() for line in json.loads(unquote(request.cookies[name]))
        ]
    except (ValueError, TypeError, RecursionError):
        return []


def mended_address(status: int) -> str | None:
    """Return the address that this refused request most likely meant, if there is such a page."""
    if request.method not in ("GET", "HEAD"):
        return None
    path = request.path.rstrip(TRAILING_PUNCTUATION) or "/"
    query = list(request.args.items(multi=True))
    sent = request.path, query.copy()
    if query:
        name, value = query.pop()
        query.append((name, value.rstrip(TRAILING_PUNCTUATION) or value))
    # After a refusal, the address bar shows where the form was posted. Lead from there back to the form.
    while status == 405 and not _is_page(path) and path != dirname(path):
        path = dirname(path)
    if (path, query) == sent or not _is_page(path):
        return None
    return request.script_root + quote(path) + (f"?{urlencode(query)}" if query else "")


def _is_page(path: str) -> bool:
    return current_app.url_map.bind("").test(path, "GET")
