"""Running a command that may hang, print for ever, eat all memory or leave children behind."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import IO
from uuid import uuid4

import psutil

from app.mirrors.diagnosis.runs import Request, Run

KEPT_BYTES = 1 << 19  # of each end of each stream
MOST_MEMORY = 2 << 30
WATCH_SECONDS = 0.1
IDLE_SHARE = 0.2  # of one core
MARK = "GRIDLIGHT_RUN"  # in the environment of all that the program starts


class _Drain(Thread):
    """Reads a stream to its end, and keeps only its first and last bytes."""

    def __init__(self, stream: IO[bytes] | None) -> None:
        super().__init__(daemon=True)
        assert stream
        self._stream, self._kept, self.is_cut = stream, bytearray(), False
        self.start()

    def run(self) -> None:
        with self._stream:
            while chunk := self._stream.read(1 << 16):
                self._kept += chunk
                if len(self._kept) > 3 * KEPT_BYTES:
                    self._kept[KEPT_BYTES:-KEPT_BYTES] = b"\n"
                    self.is_cut = True

    @property
    def text(self) -> str:
        return self._kept[:].decode(errors="replace")


class _Family:
    """All that a command starts, even what detaches itself. Make it before the command starts."""

    def __init__(self) -> None:
        self.mark, self._seen = uuid4().hex, set(psutil.pids())
        self.members: dict[int, psutil.Process] = {}

    def gather(self) -> list[psutil.Process]:
        for pid in sorted(set(psutil.pids()) - self._seen):
            self._seen.add(pid)
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                if process.ppid() in self.members or process.environ().get(MARK) == self.mark:
                    self.members[pid] = process
        return list(self.members.values())

    def total(self, measure: Callable[[psutil.Process], float]) -> float:
        amounts = []
        for process in self.gather():
            with suppress(psutil.Error):  # it has just ended
                amounts.append(measure(process))
        return sum(amounts)

    @property
    def ate_memory(self) -> bool:
        """The quick measure counts shared pages once for each child, so it can only clear a program."""
        return (
            self.total(lambda each: each.memory_info().rss) > MOST_MEMORY
            and self.total(_own_memory) > MOST_MEMORY
        )

    def kill(self) -> None:
        killed: set[psutil.Process] = set()
        while alive := set(self.gather()) - killed:
            killed |= alive
            for process in alive:
                with suppress(psutil.Error):
                    process.kill()


def _own_memory(process: psutil.Process) -> float:
    """Only Linux can give each process its share of the shared pages."""
    info = process.memory_full_info()
    return getattr(info, "pss", info.uss)


def execute(
    words: Sequence[str], folder: Path, environment: Mapping[str, str], stdin: Path, request: Request
) -> Run:
    family, began = _Family(), time.monotonic()
    with stdin.open("rb") as source:
        process = subprocess.Popen(
            words,
            bufsize=0,
            cwd=folder,
            env={**environment, MARK: family.mark},
            stdin=source,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
    try:
        with suppress(psutil.Error):
            family.members[process.pid] = psutil.Process(process.pid)
        out, err = _Drain(process.stdout), _Drain(process.stderr)
        run = _watch(process, family, out, request, began)
    finally:
        family.kill()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)  # an orphan may have cleared its environment
        process.wait()
    for stream in (out, err):
        stream.join(5 * WATCH_SECONDS)
    return run._replace(out=out.text, err=err.text, is_cut=out.is_cut or err.is_cut)


def _watch(
    process: "subprocess.Popen[bytes]", family: _Family, out: _Drain, request: Request, began: float
) -> Run:
    """Until it ends, passes a limit, or has printed enough."""
    # Popen.wait with a time-out polls, which would add a third to a short run.
    waiter = Thread(target=process.wait, daemon=True)
    waiter.start()
    run = Run("", "", None, 0)
    while run.seconds < request.seconds and not (
        run.ate_memory or (request.is_enough and request.is_enough(run))
    ):
        waiter.join(WATCH_SECONDS)
        seconds = time.monotonic() - began
        if not waiter.is_alive():
            return Run("", "", process.returncode, seconds)
        is_idle = family.total(lambda each: sum(each.cpu_times()[:4])) < IDLE_SHARE * seconds
        # Half a line may hold half a number.
        run = Run(out.text.rpartition("\n")[0], "", None, seconds, False, family.ate_memory, is_idle)
    return run
