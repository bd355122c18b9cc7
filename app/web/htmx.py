"""One URL serves a page and its fragment."""

from typing import Any

from flask import Response, make_response, render_template, request


def wants_fragment() -> bool:
    """Going Back, htmx asks for the whole page."""
    return request.headers.get("HX-Request-Type") == "partial"


def page_or_fragment(page: str, fragment: str, /, **context: Any) -> Response:
    partial = wants_fragment()
    response = make_response(render_template(fragment if partial else page, swapping=partial, **context))
    response.vary.add("HX-Request-Type")
    return response
