"""Waitress's loop, with two things that it lacks: room for newcomers, and a stop that drops no request."""

import sys
import time
from contextlib import suppress
from typing import Any

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer

MOST_CONNECTIONS = 1000
MOST_ON_WINDOWS = 500  # its select() takes 512 sockets
FILES_A_CONNECTION = 2  # a large body or reply is kept in a file
SPARE_FILES = 64  # for the store, the logs and imports
ROOM_KEPT = 12  # two browsers' connections
SHORTEST_IDLE_SECONDS = 0.5  # a connection newer than this may be about to send
TURN_SECONDS = 0.25
LONGEST_STOP_SECONDS = 40  # a heavy request may wait for 30


def most_connections() -> int:
    """Raises the limit on open files, which is only 256 on macOS, as far as is needed and allowed."""
    if sys.platform == "win32":
        return MOST_ON_WINDOWS
    import resource

    wanted = MOST_CONNECTIONS * FILES_A_CONNECTION + SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return MOST_CONNECTIONS
    with suppress(ValueError, OSError):
        raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
        soft = raised
    return max((soft - SPARE_FILES) // FILES_A_CONNECTION, 2 * ROOM_KEPT)


class Connections:
    def __init__(self, most: int) -> None:
        self.most = most
        self.sockets: dict[int, Any] = {}
        self._stopping = False

    def stop_soon(self, *signal: object) -> None:
        self._stopping = True

    def serve(self) -> None:
        while not self._stopping:
            self._turn()
            # A browser holds six connections open. It opens another when it needs one.
            if (excess := len(self.sockets) + ROOM_KEPT - self.most) > 0:
                self._close_idle(excess)
        for listener in [each for each in self.sockets.values() if isinstance(each, BaseWSGIServer)]:
            # Its own close() would also close the pipe by which finished requests wake the loop.
            wasyncore.dispatcher.close(listener)
        deadline = time.monotonic() + LONGEST_STOP_SECONDS
        while self._channels() and time.monotonic() < deadline:
            self._close_idle(len(self.sockets))
            self._turn()

    def _turn(self) -> None:
        # select() cannot watch a socket whose number is 1,024 or more.
        wasyncore.loop(TURN_SECONDS, use_poll=True, map=self.sockets, count=1)

    def _channels(self) -> list[HTTPChannel]:
        return [each for each in list(self.sockets.values()) if isinstance(each, HTTPChannel)]

    def _close_idle(self, many: int) -> None:
        """Those that have been idle for longest, with no request coming in, being served or going out."""
        lately = time.time() - SHORTEST_IDLE_SECONDS
        for channel in sorted(self._channels(), key=lambda channel: channel.last_activity):
            is_busy = channel.request or channel.requests or channel.total_outbufs_len
            if many and not is_busy and channel.last_activity < lately:
                channel.will_close = True
                many -= 1
