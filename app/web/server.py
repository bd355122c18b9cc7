"""Serving the app on waitress."""

import logging
import signal
import sys
from contextlib import suppress
from threading import current_thread, main_thread

from waitress.server import create_server

from app.settings import SettingError, Settings
from app.store import NewerFormatError, StoreError
from app.store.gate import PLACES
from app.web import create_app
from app.web.connections import Connections, most_connections
from app.web.memory import share_one_heap
from app.web.services import services

LIGHT_THREADS = 4


def serve(settings: Settings, host: str, port: int) -> None:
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
        server = create_server(
            app,
            map=connections.sockets,
            connection_limit=connections.most,
            host=host,
            port=port,
            threads=LIGHT_THREADS + PLACES + 1 + settings.heavy_queue,
            max_request_body_size=settings.max_body_bytes,  # past it, waitress refuses in plain text
            clear_untrusted_proxy_headers=not settings.trusted_proxies,
        )
    except (OSError, ValueError, OverflowError) as error:
        raise SettingError(f"Cannot listen on {host}, port {port}: {error}") from error
    name = f"[{host}]" if ":" in host else host
    if current_thread() is main_thread():
        signal.signal(signal.SIGTERM, connections.stop_soon)
    print(f"Gridlight is at http://{name}:{getattr(server, 'effective_port', port)}", flush=True)
    with suppress(KeyboardInterrupt):
        connections.serve()
