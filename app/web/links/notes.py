"""The cookies that carry what was noted of a paste to the page that it leads to."""

import json
from urllib.parse import quote, unquote

from flask import Response, after_this_request, redirect, request
from werkzeug.wrappers import Response as AnyResponse

NOTES_COOKIE = "notes"
COOKIE_ROOM = 3600


def redirect_with_notes(link: str, said: list[str]) -> AnyResponse:
    """Notes are about one paste, and a puzzle's link must not depend on how it was pasted: hence a cookie."""
    response, notes = redirect(link, 303), list(said)
    while len(as_cookie(notes)) > COOKIE_ROOM:
        notes[-2:] = ["Made more changes than fit here. POST /api/solve lists them all."]
    return hand_on(response, link, NOTES_COOKIE, notes)


def reading_notes() -> list[str]:
    """The notes from the paste that led to this page."""
    return take_handed_on(NOTES_COOKIE)


def as_cookie(lines: list[str]) -> str:
    return quote(json.dumps(lines), safe=":'().")


def hand_on(response: AnyResponse, link: str, name: str, lines: list[str]) -> AnyResponse:
    if lines:
        path = link.partition("?")[0]
        response.set_cookie(name, as_cookie(lines), max_age=60, path=path, httponly=True, samesite="Lax")
    return response


def take_handed_on(name: str) -> list[str]:
    """The lines are shown once."""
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
