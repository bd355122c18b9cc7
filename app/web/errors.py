"""Each refusal is sent in a way that the client can show: JSON, an htmx alert, the form again, or a page."""

from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, current_app, jsonify, make_response, redirect, render_template, request
from werkzeug.exceptions import HTTPException, NotFound, RequestEntityTooLarge
from werkzeug.wrappers import Response

from app.kinds import KINDS
from app.picture_reader import TooLargeError, UnavailableError, can_read_pictures
from app.settings import size_in_words
from app.store.database import StoreError
from app.text import PuzzleError
from app.web.links import UNKNOWN, mended_address
from app.web.partial import as_reply, is_sent_in_place, wants_fragment
from app.web.services import services

F = TypeVar("F", bound=Callable[..., object])
Form = Callable[[PuzzleError], str]

HEADINGS = {404: "Nothing is here", 429: "Not just now", 503: "Not just now"}

blueprint = Blueprint("errors", __name__)
_forms: dict[object, Form] = {}


def refused_with(form: Form) -> Callable[[F], F]:
    """Whatever stops this view, show its form again, so that what the user typed is kept."""

    def register(view: F) -> F:
        _forms[view] = form
        return view

    return register


@blueprint.app_errorhandler(PuzzleError)
def bad_puzzle(error: PuzzleError) -> Response:
    return _refuse(error, {TooLargeError: 413, UnavailableError: 503}.get(type(error), 422))


@blueprint.app_errorhandler(StoreError)
def store_trouble(error: StoreError) -> Response:
    current_app.logger.error("%s %s", error, getattr(error.__cause__, "orig", ""))
    refusal = PuzzleError(str(error))
    refusal.__cause__ = error
    return _refuse(refusal, 503)


@blueprint.app_errorhandler(HTTPException)
def http_error(error: HTTPException) -> Response:
    if error.code in (400, 404, 405) and not _is_for_api() and (meant := mended_address(error.code)):
        return redirect(meant)
    response = _refuse(PuzzleError(_message(error)), error.code or 500)
    response.headers.extend([header for header in error.get_headers() if header[0] != "Content-Type"])
    return response


def _message(error: HTTPException) -> str:
    if error.description == RequestEntityTooLarge.description:
        return f"That is too much to send: the limit is {_size_limit()}."
    if error.description == NotFound.description:
        return UNKNOWN if request.path.split("/")[1] in KINDS else "No page has this address."
    return error.description or error.name


def _size_limit() -> str:
    """A route may lower the limit on its requests, or raise it to take a picture."""
    settings, own = services().settings, request.max_content_length or 0
    limit = f"{size_in_words(min(own, settings.max_request_bytes))} a request"
    if own > settings.max_request_bytes and can_read_pictures():
        limit += f", or {size_in_words(settings.max_picture_bytes)} for a picture"
    return limit


def _is_for_api() -> bool:
    return request.blueprint == "api" or request.path.startswith("/api/")


def _refuse(error: PuzzleError, status: int) -> Response:
    if _is_for_api() or request.path.endswith(".json"):
        return make_response(jsonify(error.as_json()), status)
    if is_sent_in_place():
        return make_response(jsonify(as_reply(error)), status)
    if wants_fragment():
        headers = {"HX-Retarget": "#alert", "HX-Reswap": "innerHTML", "HX-Push-Url": "false"}
        return make_response(render_template("alert.html", error=error), status, headers)
    if form := _forms.get(current_app.view_functions.get(request.endpoint or "")):
        return make_response(form(error), status)
    heading = HEADINGS.get(status, "That did not work")
    page = render_template(
        "error.html", error=error, heading=heading, is_unknown_puzzle=str(error) == UNKNOWN
    )
    return make_response(page, status)
