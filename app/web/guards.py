"""What makes the app safe to host in public: headers, proxies, and limits on forms and requests."""

import re
from collections.abc import Callable
from functools import wraps
from typing import IO, Any, ParamSpec, TypeVar

from flask import Flask, Request, Response, abort, request
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.formparser import FormDataParser
from werkzeug.middleware.proxy_fix import ProxyFix
from yarl import query_to_pairs

from app.settings import Settings
from app.web.serving.work import meter

P = ParamSpec("P")
T = TypeVar("T")

POLICY_HEADER = "Content-Security-Policy"
CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # A link is the only key to its puzzle, so it must not leak.
}
HOST = re.compile(r"([\w.-]+|\[[\da-fA-F:.]+\])(:\d+)?", re.ASCII)
USUAL_PORTS = {"http": ":80", "https": ":443"}
MOST_FIELDS = 1000  # Flask allows as many in a form that has files.


class FormParser(FormDataParser):
    """Werkzeug's own parser takes seconds and over 100 MB for a form with a million fields or escapes."""

    def parse(self, stream: IO[bytes], mimetype: str, *others: Any, **named: Any) -> tuple[Any, Any, Any]:
        if mimetype != "application/x-www-form-urlencoded":
            return super().parse(stream, mimetype, *others, **named)
        try:
            fields = query_to_pairs(stream.read().decode(errors="replace"), max_fields=MOST_FIELDS)
        except ValueError:
            abort(413, f"That is too much to send: the limit is {MOST_FIELDS:,} fields in a form.")
        return stream, ImmutableMultiDict(fields), ImmutableMultiDict()


class GuardedRequest(Request):
    form_data_parser_class = FormParser


def install(app: Flask, settings: Settings) -> None:
    app.request_class = GuardedRequest
    # Every proxy appends to X-Forwarded-For, but most set Proto and Host only once. So stack one ProxyFix for
    # each number of hops: of the trusted proxies that gave a value, the furthest one wins.
    for hops in range(settings.trusted_proxies, 0, -1):
        x_for = hops if hops == settings.trusted_proxies else 0
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=x_for, x_proto=hops, x_host=hops)  # type: ignore[method-assign]
    app.before_request(_refuse_bad_hosts)
    app.before_request(_refuse_cross_site_posts)
    app.before_request(lambda: meter() if request.method == "POST" else None)
    app.after_request(_add_headers)


def metered(view: Callable[P, T]) -> Callable[P, T]:
    """Count a GET against the rate limit, as every POST is. Looking round a stored puzzle is free."""

    @wraps(view)
    def counted_view(*args: P.args, **kwargs: P.kwargs) -> T:
        meter()
        return view(*args, **kwargs)

    return counted_view


def origin() -> str:
    return f"{request.scheme}://{_host()}"


def _host() -> str:
    """Werkzeug blanks a name that has a _ in it, though browsers and container networks allow one."""
    return request.host or request.headers.get("Host", "").removesuffix(USUAL_PORTS.get(request.scheme, ""))


def _refuse_bad_hosts() -> None:
    if not HOST.fullmatch(_host()):
        abort(400, "The request's Host header is not a host name.")


def _refuse_cross_site_posts() -> None:
    """Browsers say where a form is from. Scripts send neither header, and the API stores nothing."""
    if request.method != "POST" or request.blueprint == "api":
        return
    site, source = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin")
    if site:
        foreign = site not in ("same-origin", "none")
    else:
        foreign = source is not None and source.partition("://")[2] != _host()
    if foreign:
        abort(403, "This form was sent from another site, so nothing was stored.")


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault(POLICY_HEADER, CONTENT_POLICY)
    if request.endpoint != "home.page":
        response.headers["X-Robots-Tag"] = "noindex"
    return response
