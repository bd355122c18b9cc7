"""Remembered results, bounded in bytes."""

import pickle
from collections.abc import Callable, Hashable
from threading import Lock
from typing import TypeVar, cast

from cachetools import LRUCache

T = TypeVar("T")

ENTRY_OVERHEAD = 500  # bytes for the key and the bookkeeping


class Cache:
    """Values are kept pickled, so their size is known and cannot grow."""

    def __init__(self, max_bytes: int) -> None:
        self._entries: LRUCache[Hashable, bytes] = LRUCache(max_bytes, _size)
        self._lock = Lock()

    @property
    def used_bytes(self) -> float:
        return self._entries.currsize

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        with self._lock:
            pickled = self._entries.get(key)
        if pickled is not None:
            return cast(T, pickle.loads(pickled))
        value = compute()
        if _size(pickled := pickle.dumps(value)) <= self._entries.maxsize:
            with self._lock:
                self._entries[key] = pickled
        return value


def _size(pickled: bytes) -> int:
    return len(pickled) + ENTRY_OVERHEAD
