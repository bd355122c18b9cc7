"""What one address may use: costly requests a minute, and bytes of the store a day.

The counts are kept in memory or in Redis, and never in the store, which holds no addresses.
"""

import math
import time
from collections.abc import Callable
from ipaddress import IPv6Address, IPv6Network
from typing import TypeVar

from flask import request
from limits import RateLimitItem, RateLimitItemPerDay, parse_many
from limits.errors import ConfigurationError, StorageError
from limits.storage import MemoryStorage, storage_from_string
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

from app.settings import SettingError, Settings
from app.store import share_for, size_of
from app.text import counted

T = TypeVar("T")

COUNTER_SECONDS = 0.5  # A shared counter that takes longer than this counts as unreachable.
RETRY_SECONDS = 2  # While it is unreachable, it is tried only this often.
TIME_LIMITS = {
    ("redis", "valkey"): ("socket_timeout", "socket_connect_timeout"),
    ("memcached",): ("timeout", "connect_timeout"),
}


class Allowances:
    def __init__(self, settings: Settings) -> None:
        try:
            self._rates = [] if settings.rate_limit.lower() == "off" else parse_many(settings.rate_limit)
        except ValueError as error:
            raise SettingError(f"GRIDLIGHT_RATE_LIMIT must be like 600/minute, or off: {error}") from error
        self._bytes = RateLimitItemPerDay(settings.daily_store_bytes, namespace="BYTES")
        self._shared = _counter_at(settings.rate_limit_storage)
        self._own = FixedWindowRateLimiter(MemoryStorage())
        self._away_until = 0.0

    def count_request(self) -> None:
        for rate in self._rates:
            if not self._hit(rate, 1):
                said = f"Too many requests from your address: the limit is {rate}. Try again shortly."
                raise TooManyRequests(said, retry_after=self._standing(rate)[1])

    def check_room_for(self, text: str) -> None:
        """Refuse a text that would take the visitor's address past its daily allowance.

        Huge grids may use only part of it, so that one student cannot shut a whole class out.
        """
        (used, seconds), allowed = self._standing(self._bytes), self._bytes.amount
        # The day's first text is always taken, so that a small store is not closed to everyone.
        if used and used + size_of(text) > allowed * share_for(text):
            raise TooManyRequests(
                "This was not stored, as it would take your address past what it may store in a day. "
                f"Try again in {counted(math.ceil(seconds / 3600), 'hour')}. Old links still work"
                + (", and smaller puzzles may fit." if used < allowed else "."),
                retry_after=seconds,
            )

    def count_bytes(self, size: int) -> None:
        self._hit(self._bytes, size)

    def _hit(self, limit: RateLimitItem, cost: int) -> bool:
        return self._ask(lambda counter: counter.hit(limit, visitor(), cost=cost))

    def _standing(self, limit: RateLimitItem) -> tuple[int, int]:
        """Return how much of the limit is used, and the seconds until it starts afresh."""
        window = self._ask(lambda counter: counter.get_window_stats(limit, visitor()))
        return limit.amount - window.remaining, max(int(window.reset_time - time.time()), 1)

    def _ask(self, question: Callable[[FixedWindowRateLimiter], T]) -> T:
        """Ask the shared counter, or this process's own while the shared one is unreachable."""
        if time.monotonic() >= self._away_until:
            try:
                return question(self._shared)
            except StorageError:
                self._away_until = time.monotonic() + RETRY_SECONDS
        return question(self._own)


def _counter_at(url: str) -> FixedWindowRateLimiter:
    options = [name for schemes, names in TIME_LIMITS.items() if url.startswith(schemes) for name in names]
    try:
        storage = storage_from_string(url, wrap_exceptions=True, **dict.fromkeys(options, COUNTER_SECONDS))
    except ConfigurationError as error:
        raise SettingError(f"GRIDLIGHT_RATE_LIMIT_STORAGE cannot be used: {error}") from error
    return FixedWindowRateLimiter(storage)


def visitor() -> str:
    """Return the IPv4 address, or the IPv6 /64, since one home or phone may use any address in its /64."""
    try:
        address = IPv6Address(request.remote_addr)
    except ValueError:
        return request.remote_addr or ""
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
