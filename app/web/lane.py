"""Heavy requests take turns, so that they neither exhaust memory together nor hold every thread."""

from threading import BoundedSemaphore, Lock

from flask import g
from werkzeug.exceptions import ServiceUnavailable

from app.web.memory import give_back_memory

PATIENCE_SECONDS = 30
BUSY = "The server is busy with other large puzzles. Try again in a few seconds."


class HeavyLane:
    def __init__(self, queue: int) -> None:
        self._places = BoundedSemaphore(1 + queue)
        self._turn = Lock()

    def enter(self) -> None:
        """Wait for this request's turn, which lasts until the request ends."""
        if g.get("in_heavy_lane"):
            return
        if not self._places.acquire(blocking=False):
            raise ServiceUnavailable(BUSY, retry_after=5)
        if not self._turn.acquire(timeout=PATIENCE_SECONDS):
            self._places.release()
            raise ServiceUnavailable(BUSY, retry_after=5)
        g.in_heavy_lane = True

    def leave(self, error: BaseException | None = None) -> None:
        if g.pop("in_heavy_lane", False):
            give_back_memory()
            self._turn.release()
            self._places.release()
