"""Real, throwaway servers beside PostgreSQL, and freezing any of them."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.programs import is_root, pgbouncer, redis_server


def eventually(condition):
    """Wait until the condition holds, and return its value. The limit only keeps a failure from hanging."""
    for _ in range(3000):
        if outcome := condition():
            return outcome
        time.sleep(0.02)
    raise AssertionError("it never happened")


@contextmanager
def _running(command, ready, **options):
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options
    ) as process:
        try:
            eventually(ready)
            yield process
        finally:
            process.kill()


@contextmanager
def throwaway_redis():
    """Yield its URL and its process id."""
    if not redis_server():
        pytest.skip("Redis is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = [redis_server(), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with _running(command, is_listening) as process:
        yield f"redis://127.0.0.1:{port}", process.pid


@contextmanager
def throwaway_pgbouncer(url):
    """Yield the URL of a pooler in front of that database. Each transaction may get another session."""
    if not pgbouncer():
        pytest.skip("PgBouncer is not installed")
    with tempfile.TemporaryDirectory(prefix="gridlight-pool-") as folder:
        Path(folder, "pool.ini").write_text(
            f"[databases]\n* = host={url.query['host']} user={url.username}\n"
            f"[pgbouncer]\nunix_socket_dir = {folder}\nauth_type = any\npool_mode = transaction\n"
            "server_reset_query_always = 1\n"
        )
        user = "nobody" if is_root() else None
        if user:
            shutil.chown(folder, user)
        with _running([pgbouncer(), f"{folder}/pool.ini"], Path(folder, ".s.PGSQL.6432").exists, user=user):
            yield url.set(query={"host": folder, "port": "6432"}).render_as_string()


@contextmanager
def frozen(*process_ids):
    for process_id in process_ids:
        os.kill(process_id, signal.SIGSTOP)
    try:
        yield
    finally:
        for process_id in process_ids:
            os.kill(process_id, signal.SIGCONT)
