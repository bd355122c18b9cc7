"""Waitress's pool of threads, which grows while requests wait in a lane."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from waitress.task import ThreadedTaskDispatcher


class Threads:
    """A pool that was large all the time would run too many light requests at once, for memory and speed."""

    def __init__(self, dispatcher: ThreadedTaskDispatcher, count: int) -> None:
        self._dispatcher, self._count, self._lock = dispatcher, count, Lock()

    @contextmanager
    def one_more(self) -> Iterator[None]:
        self._add(1)
        try:
            yield
        finally:
            self._add(-1)

    def _add(self, more: int) -> None:
        with self._lock:
            self._count += more
            self._dispatcher.set_thread_count(self._count)
