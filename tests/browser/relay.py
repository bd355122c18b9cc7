"""A relay between the browser and a server. A test can cut it or stall it, and the server goes on running."""

import select
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit


class Relay(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.address = f"http://127.0.0.1:{self.server_address[1]}"
        self.flowing = threading.Event()
        self.unreachable_paths = []
        self.lead_to(target)

    def lead_to(self, target):
        """Pass all traffic to the server at this address, with any that a stall has held up."""
        self.target = target
        self.flowing.set()

    def cut(self):
        """Drop every connection, as if the server were gone."""
        self.lead_to(None)

    def stall(self):
        """Accept connections, but pass nothing on."""
        self.flowing.clear()


class _Connection(BaseRequestHandler):
    def handle(self):
        relay, browser = self.server, self.request
        target = relay.target
        if not target:
            return
        url = urlsplit(target)
        with suppress(OSError), socket.create_connection((url.hostname, url.port)) as server:
            other_end = {browser: server, server: browser}
            for end in other_end:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                (source, *_), _, _ = select.select(list(other_end), [], [])
                data = source.recv(2**16)
                relay.flowing.wait()
                is_unreachable = any(data.startswith(b"GET " + path) for path in relay.unreachable_paths)
                if not data or is_unreachable or relay.target != target:
                    return
                other_end[source].sendall(data)


@contextmanager
def relaying(target):
    with Relay(target) as relay:
        threading.Thread(target=relay.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        try:
            yield relay
        finally:
            relay.cut()
            relay.shutdown()
