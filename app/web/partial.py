"""Replies that update part of a page.

htmx asks a page's own URL for a fragment of it. Our scripts send a form *in place*, and get JSON back, so
that the page and its text stay if anything goes wrong.
"""

from typing import Any

from flask import Blueprint, Response, jsonify, make_response, render_template, request

from app.text import PuzzleError

blueprint = Blueprint("partial", __name__)


def wants_fragment() -> bool:
    """Not every htmx request wants one: after Back, htmx asks for the whole page."""
    return request.headers.get("HX-Request-Type") == "partial"


def page_or_fragment(page: str, fragment: str, /, **context: Any) -> Response:
    partial = wants_fragment()
    response = make_response(render_template(fragment if partial else page, swapping=partial, **context))
    response.vary.add("HX-Request-Type")
    return response


def is_sent_in_place() -> bool:
    return "X-In-Place" in request.headers


def as_reply(error: PuzzleError) -> dict[str, str | int]:
    return error.as_json() | {"problem": render_template("alert.html", error=error)}


@blueprint.after_app_request
def name_the_redirect(response: Response) -> Response:
    """Reply with the address as JSON. `fetch` would follow a redirect, and so use up the page's notes."""
    if response.status_code != 303 or not is_sent_in_place():
        return response
    named = jsonify(location=response.location)
    named.headers.setlist("Set-Cookie", response.headers.getlist("Set-Cookie"))
    return named
