"""The one rule for costly work: what is remembered is free, and the rest waits its turn in a lane.

*Heavy* work takes much memory, so few requests may wait for it. *Slow* work takes only time, up to a few
seconds, so a whole class may. Slow work for an export has a lane of its own, so that it holds up no player.
A picture is read in another process, and need not wait for any of these.
Views get every costly result through this module, before they render.
"""

from collections.abc import Callable, Hashable
from contextlib import nullcontext
from typing import TypeVar, cast

from flask import g

from app.cache import MISSING
from app.kind import Kind, P
from app.web.services import services

T = TypeVar("T")

HEAVY_CHARACTERS = 150_000


def always() -> bool:
    return True


def never() -> bool:
    return False


def meter() -> None:
    """Count this request against its address's rate limit, once however often this is called."""
    if "is_metered" not in g:
        g.is_metered = True
        services().allowances.count_request()


def run(
    compute: Callable[[], T],
    *,
    is_heavy: Callable[[], bool] = never,
    is_slow: Callable[[], bool] = never,
    is_export: bool = False,
    key: Hashable | None = None,
) -> T:
    """With a key the result is remembered. The cost is asked only if it is not, since asking may cost too."""
    cache, heavy_lane = services().cache, services().lane
    if key is not None and (found := cache.find(key)) is not MISSING:
        return cast(T, found)
    if takes_long := is_slow():
        meter()
    if is_heavy():
        heavy_lane.enter()
    slow_lane = services().export_lane if is_export else services().slow_lane
    with slow_lane.turn() if takes_long and not heavy_lane.is_entered else nullcontext():
        # The cache is asked again, because the request ahead may have had the same job.
        return compute() if key is None else cache.get(key, compute)


def run_picture_reader(read: Callable[[], T]) -> T:
    with services().picture_lane.turn():
        return read()


def run_reader(read: Callable[[], T], *texts: str) -> T:
    """Read what a user sent. Only its length is known beforehand."""
    return run(read, is_heavy=lambda: sum(map(len, texts)) > HEAVY_CHARACTERS)


def run_on(kind: Kind[P], puzzle: P, compute: Callable[[], T], key: Hashable | None = None) -> T:
    """Work that is as heavy as its puzzle is."""
    return run(compute, is_heavy=lambda: kind.is_heavy(puzzle), key=key)


def wait_if_heavy(kind: Kind[P], puzzle: P) -> None:
    """Take the turn now, for a view that goes on to do the work itself."""
    run_on(kind, puzzle, lambda: None)
