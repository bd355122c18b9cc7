"""The rate limit: what counts, and against whom."""

from collections.abc import Callable
from ipaddress import IPv6Address, IPv6Network
from typing import TypeVar

from flask import Blueprint, Flask, Response, request
from flask_limiter import ApplicationLimit, HeaderNames, Limiter
from limits import parse_many
from limits.errors import ConfigurationError

from app.settings import SettingError, Settings

F = TypeVar("F", bound=Callable[..., object])

COUNTER_SECONDS = 0.5  # then the process counts for itself, until the counter answers again
TIME_LIMITS = {
    ("redis", "valkey"): ("socket_timeout", "socket_connect_timeout"),
    ("memcached",): ("timeout", "connect_timeout"),
}
# The limiter would put its Retry-After on every reply, over that of a 503.
WAIT_HEADER = "X-RateLimit-Wait"

_metered: set[object] = set()
_conditions: dict[str | None, Callable[[], bool]] = {}


def metered(view: F) -> F:
    """Count a GET against the rate limit, as every POST is. Looking round a stored puzzle is free."""
    _metered.add(view)
    return view


def meter_when(blueprint: Blueprint, is_costly: Callable[[], bool]) -> None:
    """Count any of a blueprint's GETs that is about to do costly work."""
    _conditions[blueprint.name] = is_costly


def install(app: Flask, settings: Settings) -> None:
    def is_free() -> bool:
        if request.method == "POST" or app.view_functions.get(request.endpoint or "") in _metered:
            return False
        return not (request.blueprint in _conditions and _conditions[request.blueprint]())

    try:
        parse_many(settings.rate_limit)
    except ValueError as error:
        raise SettingError(f"GRIDLIGHT_RATE_LIMIT must be like 600/minute, or off: {error}") from error
    storage = settings.rate_limit_storage
    limits = [name for schemes, names in TIME_LIMITS.items() if storage.startswith(schemes) for name in names]
    app.after_request(_say_when_to_retry)  # added before the limiter's, so it runs after it
    try:
        Limiter(
            visitor,
            app=app,
            application_limits=[ApplicationLimit(settings.rate_limit, exempt_when=is_free)],
            storage_uri=storage,
            storage_options=dict.fromkeys(limits, COUNTER_SECONDS),  # type: ignore[arg-type]
            in_memory_fallback_enabled=True,
            swallow_errors=True,  # of requests that meet a dead counter together, only the first falls back
            headers_enabled=True,
            header_name_mapping={HeaderNames.RETRY_AFTER: WAIT_HEADER},
        )
    except ConfigurationError as error:
        raise SettingError(f"GRIDLIGHT_RATE_LIMIT_STORAGE cannot be used: {error}") from error


def visitor() -> str:
    """An IPv4 address, or an IPv6 /64, since one home or phone has all of that to choose from."""
    try:
        address = IPv6Address(request.remote_addr)
    except ValueError:
        return request.remote_addr or ""
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))


def _say_when_to_retry(response: Response) -> Response:
    wait = response.headers.pop(WAIT_HEADER, "1")
    if response.status_code == 429:
        response.headers["Retry-After"] = str(max(int(wait), 1))
    return response
