"""The process that reads pictures. It starts on first use, ends when idle, and is killed at a time limit.

The server therefore never loads the models, and a file that crashes a decoder fails only its own request.
`Worker` is the server's side, and `serve` is the loop inside the process.

A job is a line of JSON followed by the file's bytes. The process answers with two lines of JSON: one once the
reader is loaded, and then the reply. A picture that `check_size` refuses gets only the reply. A job with no
bytes only loads the reader.
"""

import atexit
import json
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from threading import Lock, Timer
from time import monotonic
from typing import Any

from app.files import PACKAGE
from app.picture_reader import TooLargeError, UnavailableError, can_read_pictures, format_of, why_only_text
from app.settings import Settings, size_in_words
from app.text import PuzzleError, counted

IDLE_SECONDS = LOADING_SECONDS = 120.0
KILLED = (-9, -15)  # SIGKILL and SIGTERM come from outside, so the file is not to blame
# -P keeps the working folder, which may have an `app` of its own, off the path.
COMMAND = [sys.executable, "-P", "-m", "app.picture_reader.worker"]
CRASHED = "This file could not be read, and may be damaged. Take a screenshot of it, and send that."
UNAVAILABLE = "The server's picture reader {}, which is no fault of your file. Try again, or type the puzzle."


class Worker:
    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._lock = Lock()
        self._idle_timer: Timer | None = None

    def read(self, reader: str, data: bytes, settings: Settings) -> Any:
        """Call `read(data)` of the module named `reader` in the process, and return its result."""
        if not can_read_pictures():
            raise PuzzleError(
                f"This file is a {'PDF' if format_of(data) == 'PDF' else 'picture'}, "
                f"and this Gridlight reads only text, so type the puzzle. {why_only_text()}"
            )
        if len(data) > settings.max_picture_bytes:
            limit = size_in_words(settings.max_picture_bytes)
            raise TooLargeError(f"That is too large: the limit is {limit} for a picture or a PDF.")
        job = {"reader": reader, "bytes": len(data), "most_pixels": settings.max_picture_pixels}
        with self._lock:
            reply = self._ask(json.dumps(job).encode() + b"\n" + data, settings.picture_seconds)
        if "error" in reply:
            raise (TooLargeError if reply["is_too_large"] else PuzzleError)(reply["error"])
        return reply["result"]

    def get_ready(self, reader: str) -> None:
        """Start loading the reader in the background, before a picture arrives."""

        def load() -> None:
            with self._lock, suppress(PuzzleError):  # a failure is reported when the picture arrives
                self._ask(json.dumps({"reader": reader, "bytes": 0}).encode() + b"\n", 1)

        if can_read_pictures() and not self._lock.locked():
            _timer(0, load)

    def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _ask(self, job: bytes, seconds: int) -> Any:
        if self._idle_timer:
            self._idle_timer.cancel()
        process = self._running_process()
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
            if process.returncode in KILLED:
                raise UnavailableError(UNAVAILABLE.format("was stopped"))
            raise PuzzleError(CRASHED)
        finally:
            self._idle_timer = _timer(IDLE_SECONDS, self._stop_if_idle)

    def _exchange(self, process: subprocess.Popen[bytes], job: bytes, seconds: float) -> Any:
        """Send the bytes and return the next reply, or None if the process ends or runs out of time."""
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

    def _running_process(self) -> subprocess.Popen[bytes]:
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
        if self._lock.acquire(blocking=False):
            self.stop()
            self._lock.release()


def _timer(seconds: float, action: Callable[[], None]) -> Timer:
    timer = Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer


def serve() -> None:
    """Answer jobs until the server closes standard input."""
    from app.picture_reader.pages import check_size  # imported here so that the server never loads OpenCV

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server handles Ctrl-C
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    # Discard what libraries print: it would corrupt the replies, and might quote a picture in the log.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    while line := sys.stdin.buffer.readline():
        job = json.loads(line)
        data = sys.stdin.buffer.read(job["bytes"])
        try:
            if data:
                check_size(data, job["most_pixels"])  # before the reader's slow imports
            reader = import_module(job["reader"])
            print(json.dumps({"is_loaded": True}), file=replies, flush=True)
            reply = {"result": reader.read(data) if data else None}
        except PuzzleError as error:
            reply = {"error": str(error), "is_too_large": isinstance(error, TooLargeError)}
        print(json.dumps(reply), file=replies, flush=True)


WORKER = Worker()
atexit.register(WORKER.stop)

if __name__ == "__main__":
    serve()
