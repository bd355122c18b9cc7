"""Browser caching that cannot go stale: addresses and ETags carry a digest of the release."""

import hashlib
from collections.abc import Callable
from functools import cache, wraps
from typing import ParamSpec

from flask import Blueprint, Response, request, send_from_directory, url_for

from app.files import PACKAGE, STATIC, TEMPLATES

P = ParamSpec("P")

YEAR = 365 * 24 * 3600
# Some systems' tables give these the wrong type, and with nosniff the browser would refuse them.
MIMETYPES = {"js": "text/javascript", "css": "text/css", "woff2": "font/woff2", "svg": "image/svg+xml"}

blueprint = Blueprint("assets", __name__)


@cache
def release() -> str:
    digest = hashlib.sha256()
    for file in sorted({*PACKAGE.rglob("*.py"), *TEMPLATES.rglob("*.*"), *STATIC.rglob("*.*")}):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]


@blueprint.app_template_global()
def asset(name: str) -> str:
    return url_for("assets.static", version=release(), name=name)


@blueprint.get("/static/<version>/<path:name>")
def static(version: str, name: str) -> Response:
    response = send_from_directory(STATIC, name, mimetype=MIMETYPES.get(name.rpartition(".")[2]))
    response.direct_passthrough = False
    response.make_sequence()  # so that it is compressed like any other reply
    if version == release():
        response.headers["Cache-Control"] = f"public, max-age={YEAR}, immutable"
    return response


def same_within_release(view: Callable[P, Response]) -> Callable[P, Response]:
    """For a reply that depends on its URL alone: a browser that holds this release's copy gets a 304."""

    @wraps(view)
    def revalidated(*args: P.args, **kwargs: P.kwargs) -> Response:
        held = request.if_none_match.contains_weak(release())
        response = Response(status=304) if held else view(*args, **kwargs)
        response.set_etag(release(), weak=True)
        response.headers["Cache-Control"] = "private, no-cache"
        return response

    return revalidated
