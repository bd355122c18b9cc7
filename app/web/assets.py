"""Browser caching that cannot go stale: addresses and ETags carry a digest of the release."""

import hashlib
from collections.abc import Callable
from functools import cache, wraps
from typing import ParamSpec

from flask import Blueprint, Response, abort, request, url_for

from app.drawing import palette
from app.files import PACKAGE, STATIC, TEMPLATES

P = ParamSpec("P")

YEAR = 365 * 24 * 3600
MIMETYPES = {
    "js": "text/javascript",
    "css": "text/css",
    "woff2": "font/woff2",
    "svg": "image/svg+xml",
    "wasm": "application/wasm",
    "zip": "application/zip",
}

blueprint = Blueprint("assets", __name__)


@cache
def _assets() -> dict[str, bytes]:
    """Read once, so that they stay the files that the digest was taken of."""
    files = {file.relative_to(STATIC).as_posix(): file.read_bytes() for file in sorted(STATIC.rglob("*.*"))}
    return files | {"css/base.css": palette.CSS.encode() + files["css/base.css"]}


@blueprint.app_template_global()
@cache
def release() -> str:
    digest = hashlib.sha256(b"".join(_assets().values()))
    for file in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.txt"), *TEMPLATES.rglob("*.*")]):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]


@blueprint.app_template_global()
def asset(name: str) -> str:
    return url_for("assets.static", version=release(), name=name)


@blueprint.after_app_request
def name_the_release(response: Response) -> Response:
    """So that an open page, or a service worker, can tell a reply from another release."""
    response.headers["X-Release"] = release()
    return response


def asset_names() -> list[str]:
    return list(_assets())


def contents_of(name: str) -> bytes:
    return _assets()[name]


@blueprint.app_template_global()
def bytes_under(folder: str) -> int:
    return sum(len(file) for name, file in _assets().items() if name.startswith(folder))


@blueprint.get("/static/<version>/<path:name>")
def static(version: str, name: str) -> Response:
    file = _assets().get(name) or abort(404)
    keeping = f"public, max-age={YEAR}, immutable" if version == release() else "no-store"
    return Response(
        file,
        mimetype=MIMETYPES.get(name.rpartition(".")[2], "text/plain"),
        headers={"Cache-Control": keeping},
    )


def same_within_release(view: Callable[P, Response]) -> Callable[P, Response]:
    """For a reply that depends on its URL alone: a browser that holds this release's copy gets a 304."""
    return same_while_stored(lambda *args, **kwargs: None)(view)


def same_while_stored(
    find: Callable[..., object],
) -> Callable[[Callable[P, Response]], Callable[P, Response]]:
    """The same, for what is stored. `find` takes the view's arguments, and refuses if that is gone."""

    def decorate(view: Callable[P, Response]) -> Callable[P, Response]:
        @wraps(view)
        def revalidated(*args: P.args, **kwargs: P.kwargs) -> Response:
            if held := request.if_none_match.contains_weak(release()):
                find(*args, **kwargs)
            response = Response(status=304) if held else view(*args, **kwargs)
            response.set_etag(release(), weak=True)
            response.headers["Cache-Control"] = "private, no-cache"
            return response

        return revalidated

    return decorate
