"""The real command, serving in a process of its own."""

import os
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.parse import urlencode

GRIDLIGHT = [sys.executable, "-c", "import sys, app.cli; sys.exit(app.cli.main())"]
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@contextmanager
def serving(database_url, command=GRIDLIGHT, folder=None, port=0, **settings):
    """Yield the server's address and its process."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GRIDLIGHT_")}
    for name, value in {"database_url": database_url, "rate_limit": "off", **settings}.items():
        environment[f"GRIDLIGHT_{name.upper()}"] = str(value)
    arguments = [*command, "--port", str(port)]
    with subprocess.Popen(
        arguments, env=environment, cwd=folder, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process.stdout.readline().split()[-1], process
        finally:
            process.kill()


def fetch(url, data=None):
    with DIRECT.open(url, data, timeout=60) as reply:
        return reply.read()


def status_of(url, data=None):
    try:
        reply = DIRECT.open(url, data, timeout=60)
    except HTTPError as refusal:
        reply = refusal
    with reply:
        return reply.status


def post_puzzle(address, text):
    """Return the path of the puzzle's link."""
    with DIRECT.open(f"{address}/puzzles", urlencode({"text": text}).encode(), timeout=60) as reply:
        return reply.url.removeprefix(address)
