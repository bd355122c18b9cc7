"""Costly requests take turns, so that they neither exhaust memory together nor hold up the rest."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from threading import BoundedSemaphore, Lock

from flask import g
from werkzeug.exceptions import ServiceUnavailable

from app.web.serving.memory import give_back_memory

PATIENCE_SECONDS = 30


class Lane:
    """One request has the turn, and `queue` more may wait for it."""

    def __init__(self, queue: int, busy_with: str) -> None:
        self._places = BoundedSemaphore(1 + queue)
        self._turn = Lock()
        self._busy = f"The server is busy with {busy_with}. Try again in a few seconds."
        # A server sets this, to have a thread in place of each one that the lane holds.
        self.spare_thread: Callable[[], AbstractContextManager[None]] = nullcontext

    @contextmanager
    def turn(self) -> Iterator[None]:
        with ExitStack() as held:
            if not self._places.acquire(blocking=False):
                raise ServiceUnavailable(self._busy, retry_after=5)
            held.callback(self._places.release)
            held.enter_context(self.spare_thread())
            if not self._turn.acquire(timeout=PATIENCE_SECONDS):
                raise ServiceUnavailable(self._busy, retry_after=5)
            held.callback(self._turn.release)
            yield


class HeavyLane(Lane):
    """Its turn lasts until the request ends, since what heavy work makes is large to hold and to draw."""

    def __init__(self, queue: int) -> None:
        super().__init__(queue, "other large puzzles")

    @property
    def is_entered(self) -> bool:
        return "heavy_turn" in g

    def enter(self) -> None:
        if not self.is_entered:
            held = ExitStack()
            held.enter_context(self.turn())
            held.callback(give_back_memory)
            g.heavy_turn = held

    def leave(self, error: BaseException | None = None) -> None:
        if self.is_entered:
            g.pop("heavy_turn").close()
