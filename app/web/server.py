"""Serving the app on waitress."""

import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import current_thread, main_thread
from typing import Any

from waitress.adjustments import Adjustments
from waitress.server import create_server

from app.picture_reader.installing import can_read_pictures, why_only_text
from app.settings import SettingError, Settings
from app.store import NewerFormatError, Store, StoreError
from app.store.gate import PLACES
from app.web import create_app
from app.web.services import services
from app.web.serving.connections import Connections, most_connections
from app.web.serving.memory import share_one_heap
from app.web.serving.threads import Threads

THREADS = 4 + PLACES  # so a stuck store leaves four


def _announce(address: str, store: Store) -> None:
    print(f"Gridlight is at {address}", flush=True)
    if not can_read_pictures():
        print(f"It reads only text. {why_only_text()}", flush=True)


def serve(
    settings: Settings, host: str, port: int, when_ready: Callable[[str, Store], None] = _announce
) -> None:
    share_one_heap()
    app = create_app(settings)
    try:
        services(app).store.check()
    except NewerFormatError as error:
        raise SettingError(str(error)) from error
    except StoreError as error:
        print(f"{error} Serving anyway.", file=sys.stderr)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns whenever any request waits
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
        max_request_body_size=settings.max_body_bytes,  # past it, waitress refuses in plain text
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
    """Waitress would set SO_REUSEADDR first, which on Windows takes a port that is in use."""
    addresses: list[Any] = Adjustments(host=host, port=port).listen
    return [socket.create_server(address, family=family) for family, _, _, address in addresses]
