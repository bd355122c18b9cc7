"""The process that reads pictures. It starts on first use, ends when idle, and is killed at a time limit.

So the server never loads the models, and a file that crashes a decoder costs only its own request.
A job is a line of JSON and then the file's bytes. The reply is a line of JSON.
"""

import atexit
import json
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Lock, Timer
from typing import Any

from app.files import PACKAGE
from app.pictures.formats import TooLargeError, check
from app.settings import Settings
from app.text import PuzzleError, counted

IDLE_SECONDS = 120.0
# -P keeps the working folder, which may have an `app` of its own, off the path.
COMMAND = [sys.executable, "-P", "-m", "app.pictures.jobs"]
CRASHED = "This file could not be read, and may be damaged. Take a screenshot of it, and send that."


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

    def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _ask(self, job: bytes, seconds: int) -> Any:
        if self._idle:
            self._idle.cancel()
        process, is_late = self._running(), Event()
        assert process.stdin
        assert process.stdout

        def give_up() -> None:
            is_late.set()
            process.kill()

        limit = _timer(seconds, give_up)
        try:
            process.stdin.write(job)
            process.stdin.flush()
            return json.loads(process.stdout.readline())
        except (OSError, ValueError) as error:
            self.stop()
            late = f"Reading this file took over {counted(seconds, 'second')}. Crop it to the puzzle."
            raise PuzzleError(late if is_late.is_set() else CRASHED) from error
        finally:
            limit.cancel()
            self._idle = _timer(IDLE_SECONDS, self._stop_if_idle)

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
