"""The one rule for costly work: what is remembered is free, and what is heavy waits its turn.

Views get every costly result through `run`, before they render. Nothing else enters the heavy lane.
"""

from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from app.cache import MISSING
from app.kinds import Kind, P
from app.web.services import services

T = TypeVar("T")

HEAVY_CHARACTERS = 150_000


def always() -> bool:
    return True


def never() -> bool:
    return False


def run(compute: Callable[[], T], *, is_heavy: Callable[[], bool], key: Hashable | None = None) -> T:
    """With a key the result is remembered. `is_heavy` is asked only if it is not, since that may cost too."""
    cache = services().cache
    if key is not None and (found := cache.find(key)) is not MISSING:
        return cast(T, found)
    if is_heavy():
        services().lane.enter()
    # The cache is asked again, because the request ahead may have had the same job.
    return compute() if key is None else cache.get(key, compute)


def run_reader(read: Callable[[], T], *texts: str) -> T:
    """Read what a user sent. Only its length is known beforehand."""
    return run(read, is_heavy=lambda: sum(map(len, texts)) > HEAVY_CHARACTERS)


def run_on(kind: Kind[P], puzzle: P, compute: Callable[[], T], key: Hashable | None = None) -> T:
    """Work that is as heavy as its puzzle is."""
    return run(compute, is_heavy=lambda: kind.is_heavy(puzzle), key=key)


def wait_if_heavy(kind: Kind[P], puzzle: P) -> None:
    """Take the turn now, for a view that goes on to do the work itself."""
    run_on(kind, puzzle, lambda: None)
