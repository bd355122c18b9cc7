"""The cookie that carries a paste's notes to the page that it leads to."""

import json
from urllib.parse import quote, unquote

from flask import Response, after_this_request, redirect, request
from werkzeug.wrappers import Response as AnyResponse

NOTES_COOKIE = "notes"
COOKIE_ROOM = 3600


def redirect_with_notes(link: str, said: list[str]) -> AnyResponse:
    """Notes are about one paste, and a puzzle's link must not depend on how it was pasted: hence a cookie."""
    response, notes, path = redirect(link, 303), list(said), link.partition("?")[0]
    while len(cookie := quote(json.dumps(notes), safe=":'().")) > COOKIE_ROOM:
        notes[-2:] = ["Made more changes than fit here. POST /api/solve lists them all."]
    if notes:
        response.set_cookie(NOTES_COOKIE, cookie, max_age=60, path=path, httponly=True, samesite="Lax")
    return response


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
