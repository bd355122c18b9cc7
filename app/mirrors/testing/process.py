"""Running a command that may hang, print for ever, eat all memory or leave children behind."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import IO, NamedTuple

KEPT_BYTES = 1 << 19  # of each end of each stream
MOST_MEMORY = 2 << 30
WATCH_SECONDS = 0.1


class Run(NamedTuple):
    out: str
    err: str
    status: int | None  # None if it had to be killed; negative for a signal
    seconds: float
    is_cut: bool = False  # the middle of its output was dropped
    ate_memory: bool = False


class _Process(NamedTuple):
    id: int
    parent: int
    group: int
    memory: int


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

    def text(self) -> str:
        self.join(5 * WATCH_SECONDS)  # a daemon that it started may hold the stream open
        return self._kept.decode(errors="replace")


def execute(
    words: Sequence[str], folder: Path, environment: Mapping[str, str], stdin: Path, seconds: float
) -> Run:
    began, ate_memory = time.monotonic(), False
    with stdin.open("rb") as source:
        process = subprocess.Popen(
            words,
            bufsize=0,
            cwd=folder,
            env=environment,
            stdin=source,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
    try:
        out, err = _Drain(process.stdout), _Drain(process.stderr)
        # Popen.wait with a time-out polls, which would add a third to a short run.
        waiter = Thread(target=process.wait, daemon=True)
        waiter.start()
        waiter.join(WATCH_SECONDS)
        while waiter.is_alive() and time.monotonic() - began < seconds and not ate_memory:
            ate_memory = sum(each.memory for each in _family(process.pid)) > MOST_MEMORY
            waiter.join(WATCH_SECONDS)
        status, took = process.returncode, time.monotonic() - began
    finally:
        _kill(process)
    return Run(out.text(), err.text(), status, took, out.is_cut or err.is_cut, ate_memory)


def _kill(process: "subprocess.Popen[bytes]") -> None:
    is_running = process.returncode is None
    if sys.platform == "win32":
        if is_running:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        # A child may have a group of its own, as under `timeout`.
        for group in {process.pid, *(each.group for each in (_family(process.pid) if is_running else ()))}:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(group, signal.SIGKILL)
    process.wait()


def _family(leader: int) -> list[_Process]:
    """The leader's group, and all that descend from it."""
    everyone = _from_proc() if sys.platform == "linux" else _from_ps()
    found = {each.id: each for each in everyone if each.group == leader}
    while more := {each.id: each for each in everyone if each.parent in found and each.id not in found}:
        found |= more
    return list(found.values())


def _from_proc() -> list[_Process]:
    found, page = [], os.sysconf("SC_PAGE_SIZE")
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):  # it has just ended
            fields = (folder / "stat").read_bytes().rpartition(b")")[2].split()
            found.append(_Process(int(folder.name), int(fields[1]), int(fields[2]), int(fields[21]) * page))
    return found


def _from_ps() -> list[_Process]:
    try:
        table = subprocess.run(["ps", "-A", "-o", "pid=,ppid=,pgid=,rss="], capture_output=True).stdout
    except OSError:
        return []
    rows = ([int(field) for field in line.split()] for line in table.splitlines())
    return [_Process(id, parent, group, kilobytes << 10) for id, parent, group, kilobytes in rows]
