"""Remembered results, bounded in bytes."""

import pickle
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar, cast

from cachetools import LRUCache

T = TypeVar("T")

ENTRY_OVERHEAD = 500  # The key and the bookkeeping take about this many bytes.
MISSING = object()


class Cache:
    """Values are kept pickled, so their size is known and cannot grow."""

    def __init__(self, max_bytes: int) -> None:
        self._entries: LRUCache[Hashable, bytes] = LRUCache(max_bytes, _size)
        self._lock = Lock()

    @property
    def used_bytes(self) -> float:
        return self._entries.currsize

    def __contains__(self, key: Hashable) -> bool:
        with self._lock:
            return key in self._entries

    def find(self, key: Hashable) -> Any:
        """Return the remembered value, or MISSING."""
        with self._lock:
            pickled = self._entries.get(key)
        return MISSING if pickled is None else pickle.loads(pickled)

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        if (found := self.find(key)) is not MISSING:
            return cast(T, found)
        value = compute()
        if _size(pickled := pickle.dumps(value)) <= self._entries.maxsize:
            with self._lock:
                self._entries[key] = pickled
        return value


def _size(pickled: bytes) -> int:
    return len(pickled) + ENTRY_OVERHEAD
