"""Replies to a form that a script sends, so that the page and its text stay if anything goes wrong."""

from flask import Blueprint, Response, jsonify, render_template, request

from app.text import PuzzleError

blueprint = Blueprint("in_place", __name__)


def is_sent_in_place() -> bool:
    return "X-In-Place" in request.headers


def as_reply(error: PuzzleError) -> dict[str, str | int]:
    return error.as_json() | {"problem": render_template("alert.html", error=error)}


@blueprint.after_app_request
def name_the_redirect(response: Response) -> Response:
    """`fetch` would follow it, and use up the page's notes before the browser gets there."""
    if response.status_code != 303 or not is_sent_in_place():
        return response
    named = jsonify(location=response.location)
    named.headers.setlist("Set-Cookie", response.headers.getlist("Set-Cookie"))
    return named
