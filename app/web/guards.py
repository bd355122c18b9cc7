"""What makes the app safe to host in public: headers, the cross-site check, and the rate limit."""

from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request
from flask_limiter import ApplicationLimit, Limiter
from flask_limiter.util import get_remote_address
from limits import parse_many
from limits.errors import ConfigurationError
from werkzeug.middleware.proxy_fix import ProxyFix

from app.settings import SettingError, Settings

F = TypeVar("F", bound=Callable[..., object])

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # a link is the only key to its puzzle
}

_metered: set[object] = set()


def metered(view: F) -> F:
    """Count a GET against the rate limit, as every POST is. Looking round a stored puzzle is free."""
    _metered.add(view)
    return view


def install(app: Flask, settings: Settings) -> None:
    if hops := settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=hops, x_host=hops, x_prefix=0)  # type: ignore[method-assign]
    app.before_request(_refuse_cross_site_posts)
    app.after_request(_add_headers)
    if settings.rate_limit.lower() != "off":
        _limit_rate(app, settings)


def _limit_rate(app: Flask, settings: Settings) -> None:
    def is_free() -> bool:
        return request.method != "POST" and app.view_functions.get(request.endpoint or "") not in _metered

    try:
        parse_many(settings.rate_limit)
    except ValueError as error:
        raise SettingError(f"GRIDLIGHT_RATE_LIMIT must be like 600/minute, or off: {error}") from error
    try:
        Limiter(
            get_remote_address,
            app=app,
            application_limits=[ApplicationLimit(settings.rate_limit, exempt_when=is_free)],
            storage_uri=settings.rate_limit_storage,
            in_memory_fallback_enabled=True,
            headers_enabled=True,
        )
    except ConfigurationError as error:
        raise SettingError(f"GRIDLIGHT_RATE_LIMIT_STORAGE cannot be used: {error}") from error


def _refuse_cross_site_posts() -> None:
    """Browsers say where a form is from. Scripts send neither header, and the API stores nothing."""
    if request.method != "POST" or request.blueprint == "api":
        return
    site, origin = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin")
    if site:
        foreign = site not in ("same-origin", "none")
    else:
        foreign = origin is not None and origin.partition("://")[2] != urlsplit(request.host_url).netloc
    if foreign:
        abort(403, "This form was sent from another site, so nothing was stored.")


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    if request.endpoint != "home.page":
        response.headers["X-Robots-Tag"] = "noindex"
    return response
