"""Serving the app on waitress."""

import logging
import signal
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Lock, current_thread, main_thread
from typing import Any

from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ThreadedTaskDispatcher

from app.picture_reader import can_read_pictures, why_only_text
from app.settings import SettingError, Settings
from app.store import Store
from app.store.database import PLACES, NewerFormatError, StoreError
from app.web import create_app
from app.web.services import services
from app.web.serving.memory import share_one_heap

THREADS = 4 + PLACES  # A stuck store can hold PLACES threads, which leaves four for other requests.
MOST_CONNECTIONS = 1000
MOST_ON_WINDOWS = 500  # Its select() takes only 512 sockets.
FILES_A_CONNECTION = 2  # Waitress keeps a large body or reply in a temporary file.
SPARE_FILES = 64  # The store, the logs and imports need some too.
ROOM_KEPT = 12  # This many connections stay free, which is enough for two more browsers.
SHORTEST_IDLE_SECONDS = 0.5  # A connection that was active more recently may be about to send a request.
TURN_SECONDS = 0.25
# After each read or write, a quick request waits this long for every busy thread. The default is 5 ms.
SWITCH_SECONDS = 0.001
LONGEST_STOP_SECONDS = 40  # A heavy request may first wait 30 seconds for its turn.


def _announce(address: str, store: Store) -> None:
    print(f"Gridlight is at {address}", flush=True)
    if not can_read_pictures():
        print(f"It reads only text. {why_only_text()}", flush=True)


def serve(
    settings: Settings, host: str, port: int, when_ready: Callable[[str, Store], None] = _announce
) -> None:
    share_one_heap()
    sys.setswitchinterval(SWITCH_SECONDS)
    app = create_app(settings)
    try:
        services(app).store.check()
    except NewerFormatError as error:
        raise SettingError(str(error)) from error
    except StoreError as error:
        print(f"{error} Serving anyway.", file=sys.stderr)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns whenever any request waits.
    connections = Connections(most_connections())
    try:
        listeners = _listen(host, port)
    except (OSError, ValueError, OverflowError) as error:
        raise SettingError(f"Cannot listen on {host}, port {port}: {error}") from error
    server = create_server(
        app,
        map=connections.sockets,
        connection_limit=connections.most,
        sockets=listeners,
        threads=THREADS,
        max_request_body_size=settings.max_body_bytes,  # Past this, waitress refuses in plain text.
        clear_untrusted_proxy_headers=not settings.trusted_proxies,
    )
    threads, shared = Threads(server.task_dispatcher, THREADS), services(app)
    for lane in shared.lanes:
        lane.spare_thread = threads.one_more
    name = f"[{host}]" if ":" in host else host
    if current_thread() is main_thread():
        signal.signal(signal.SIGTERM, connections.stop_soon)
    when_ready(f"http://{name}:{listeners[0].getsockname()[1]}", shared.store)
    with suppress(KeyboardInterrupt):
        connections.serve()


def _listen(host: str, port: int) -> list[socket.socket]:
    """Open the sockets here, because waitress sets SO_REUSEADDR, and Windows then shares a busy port."""
    addresses: list[Any] = Adjustments(host=host, port=port).listen
    return [socket.create_server(address, family=family) for family, _, _, address in addresses]


def most_connections() -> int:
    """Raise the limit on open files, which is only 256 on macOS, and return how many connections fit."""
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
    """Waitress's loop, with two things that it lacks: room for newcomers, and a stop that loses nothing."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.sockets: dict[int, Any] = {}
        self._stopping = False

    def stop_soon(self, *signal: object) -> None:
        self._stopping = True

    def serve(self) -> None:
        while not self._stopping:
            self._turn()
            # Closing an idle connection is harmless: a browser opens another when it needs one.
            if (excess := len(self.sockets) + ROOM_KEPT - self.most) > 0:
                self._close_idle(excess)
        for listener in [sock for sock in self.sockets.values() if isinstance(sock, BaseWSGIServer)]:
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
        return [sock for sock in list(self.sockets.values()) if isinstance(sock, HTTPChannel)]

    def _close_idle(self, many: int) -> None:
        """Close up to `many` connections that have no request under way, the longest idle first."""
        lately = time.time() - SHORTEST_IDLE_SECONDS
        for channel in sorted(self._channels(), key=lambda channel: channel.last_activity):
            is_busy = channel.request or channel.requests or channel.total_outbufs_len
            if many and not is_busy and channel.last_activity < lately:
                channel.will_close = True
                many -= 1


class Threads:
    """Waitress's pool of threads, which gains one for each request that waits in a lane.

    A pool that was always large would run too many light requests at once, which costs memory and speed.
    """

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
