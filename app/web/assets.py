"""Browser caching that cannot go stale: addresses and ETags carry a digest of the release."""

import gzip
import hashlib
from collections.abc import Callable
from functools import cache, wraps
from threading import Condition
from typing import ParamSpec

from cachetools import cached
from flask import Blueprint, Response, abort, request, url_for

from app.drawing import palette
from app.files import files_in, own_files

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
COMPRESSED_ALREADY = (".woff2", ".zip")

blueprint = Blueprint("assets", __name__)


@cache
def _assets() -> dict[str, bytes]:
    """Read the static files once, so that what is served always matches the digest."""
    files = {name: file.read_bytes() for name, file in files_in("app/static/").items()}
    return files | {"css/base.css": palette.CSS.encode() + files["css/base.css"]}


@blueprint.app_template_global()
@cache
def release() -> str:
    digest = hashlib.sha256(b"".join(_assets().values()))
    for name, file in own_files().items():
        if not name.startswith(("app/static/", "app/docs/")):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:12]


@blueprint.app_template_global()
def asset(name: str) -> str:
    return url_for("assets.static", version=release(), name=name)


@blueprint.after_app_request
def name_the_release(response: Response) -> Response:
    """Let an open page or a service worker notice that a reply comes from another release."""
    response.headers["X-Release"] = release()
    return response


def asset_names() -> list[str]:
    return list(_assets())


def contents_of(name: str) -> bytes:
    return _assets()[name]


@blueprint.app_template_global()
def bytes_under(folder: str) -> int:
    return sum(len(file) for name, file in _assets().items() if name.startswith(folder))


@cached({}, condition=Condition())
def _gzipped(name: str) -> bytes:
    """Requests that come while an asset is being compressed wait for that one copy."""
    return gzip.compress(_assets()[name], compresslevel=6, mtime=0)


@blueprint.get("/static/<version>/<path:name>")
def static(version: str, name: str) -> Response:
    if name not in _assets():
        abort(404)
    caching = f"public, max-age={YEAR}, immutable" if version == release() else "no-store"
    response = Response(
        _assets()[name],
        mimetype=MIMETYPES.get(name.rpartition(".")[2], "text/plain"),
        headers={"Cache-Control": caching, "Vary": "Accept-Encoding"},
    )
    if request.accept_encodings["gzip"] and not name.endswith(COMPRESSED_ALREADY):
        response.data, response.content_encoding = _gzipped(name), "gzip"
    return response


def same_within_release(view: Callable[P, Response]) -> Callable[P, Response]:
    """Answer 304 to a browser that holds this release's copy. The reply must depend only on the URL."""
    return same_while_stored(lambda *args, **kwargs: None)(view)


def same_while_stored(
    find: Callable[..., object],
) -> Callable[[Callable[P, Response]], Callable[P, Response]]:
    """Like `same_within_release`, but `find` gets the view's arguments and refuses if the puzzle is gone."""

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
