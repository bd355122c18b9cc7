"""A store that is locked or frozen may hold only a few threads, so that the others go on solving."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import BoundedSemaphore, Thread
from typing import TypeVar

from app.store.trouble import SILENT, StoreError

T = TypeVar("T")

PLACES = 4
STALL_SECONDS = 0.5  # a sound store takes milliseconds
LOOK_SECONDS = 0.05


class Gate:
    def __init__(self, deadline: float | None) -> None:
        """With a deadline, calls run in threads of their own, since a frozen server cannot be interrupted."""
        self._deadline = deadline
        self._places = BoundedSemaphore(PLACES)
        self._successes = 0
        self._is_stalled = False

    def call(self, work: Callable[[], T]) -> T:
        self._enter()
        outcome: Future[T] = Future()
        if self._deadline is None:
            self._run(work, outcome)
        else:
            Thread(target=self._run, args=(work, outcome), daemon=True).start()
        try:
            return outcome.result(self._deadline)
        except TimeoutError:
            raise StoreError(SILENT) from None

    def _enter(self) -> None:
        """Wait for a place while the calls ahead keep succeeding. Once they have stalled, nobody waits."""
        # Looks are counted and not timed: a long hold on the interpreter's lock is no fault of the store's.
        looks, seen = 0, self._successes
        while not self._places.acquire(timeout=0 if self._is_stalled else LOOK_SECONDS):
            if self._is_stalled:
                raise StoreError(SILENT)
            looks = looks + 1 if self._successes == seen else 0
            seen = self._successes
            self._is_stalled |= looks * LOOK_SECONDS >= STALL_SECONDS

    def _run(self, work: Callable[[], T], outcome: Future[T]) -> None:
        try:
            result = work()
        except Exception as error:
            outcome.set_exception(error)
        else:
            self._successes += 1
            self._is_stalled = False
            outcome.set_result(result)
        finally:
            self._places.release()
