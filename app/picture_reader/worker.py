"""The process that reads pictures. It starts on first use, ends when idle, and is killed at a time limit.

So the server never loads the models, and a file that crashes a decoder costs only its own request.
A job is a line of JSON and then the file's bytes. A line of JSON says that the reader is loaded, and the next
is the reply. A job with no bytes only loads it.
"""

import atexit
import json
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Lock, Timer
from time import monotonic
from typing import Any

from app.files import PACKAGE
from app.picture_reader.formats import TooLargeError, UnavailableError, check
from app.picture_reader.installing import can_read_pictures
from app.settings import Settings
from app.text import PuzzleError, counted

IDLE_SECONDS = LOADING_SECONDS = 120.0
KILLED = (-9, -15)  # by the system or by someone, where a file would make it crash
# -P keeps the working folder, which may have an `app` of its own, off the path.
COMMAND = [sys.executable, "-P", "-m", "app.picture_reader.jobs"]
CRASHED = "This file could not be read, and may be damaged. Take a screenshot of it, and send that."
UNAVAILABLE = "The server's picture reader {}, which is no fault of your file. Try again, or type the puzzle."


class Worker:
    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._turn = Lock()
        self._idle: Timer | None = None

    def read(self, reader: str, data: bytes, settings: Settings) -> Any:
        """What `read(data)` returns in the module named `reader`."""
        check(data, settings)
        job = {"reader": reader, "bytes": len(data), "most_pixels": settings.max_picture_pixels}
        with self._turn:
            reply = self._ask(json.dumps(job).encode() + b"\n" + data, settings.picture_seconds)
        if "error" in reply:
            raise (TooLargeError if reply["is_too_large"] else PuzzleError)(reply["error"])
        return reply["result"]

    def get_ready(self, reader: str) -> None:
        def load() -> None:
            with self._turn, suppress(PuzzleError):  # the picture that follows will say so
                self._ask(json.dumps({"reader": reader, "bytes": 0}).encode() + b"\n", 1)

        if can_read_pictures() and not self._turn.locked():
            _timer(0, load)

    def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _ask(self, job: bytes, seconds: int) -> Any:
        if self._idle:
            self._idle.cancel()
        process = self._running()
        try:
            reply = self._exchange(process, job, LOADING_SECONDS)
            if reply is None:
                raise UnavailableError(UNAVAILABLE.format("could not start"))
            if "is_loaded" not in reply:
                return reply
            began = monotonic()
            if reply := self._exchange(process, b"", seconds):
                return reply
            if monotonic() - began >= seconds:
                raise PuzzleError(
                    f"Reading this file took over {counted(seconds, 'second')}. Crop it to the puzzle."
                )
            raise (
                UnavailableError(UNAVAILABLE.format("was stopped"))
                if process.returncode in KILLED
                else PuzzleError(CRASHED)
            )
        finally:
            self._idle = _timer(IDLE_SECONDS, self._stop_if_idle)

    def _exchange(self, process: "subprocess.Popen[bytes]", job: bytes, seconds: float) -> Any:
        """The next reply, or None if the process ends or is too late with it."""
        assert process.stdin
        assert process.stdout
        limit = _timer(seconds, process.kill)
        try:
            process.stdin.write(job)
            process.stdin.flush()
            return json.loads(process.stdout.readline())
        except (OSError, ValueError):
            process.wait()
            self.stop()
            return None
        finally:
            limit.cancel()

    def _running(self) -> "subprocess.Popen[bytes]":
        if self.process and self.process.poll() is None:
            return self.process
        self.stop()
        path = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))
        self.process = subprocess.Popen(
            COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
        )
        return self.process

    def _stop_if_idle(self) -> None:
        if self._turn.acquire(blocking=False):
            self.stop()
            self._turn.release()


def _timer(seconds: float, action: Callable[[], None]) -> Timer:
    timer = Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer


WORKER = Worker()
atexit.register(WORKER.stop)
