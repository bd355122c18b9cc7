"""glibc keeps freed memory for each thread, so huge requests on different threads would add up."""

import ctypes
import sys

M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call this before any thread starts."""
    _call_glibc("mallopt", M_ARENA_MAX, 1)


def give_back_memory() -> None:
    _call_glibc("malloc_trim", 0)


def _call_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
