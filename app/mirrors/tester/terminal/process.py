"""Running a command that may hang, print for ever, eat all memory or leave children behind."""

import os
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Thread
from typing import IO, Any, NamedTuple
from uuid import uuid4

import psutil

from app.mirrors.tester.runs import NOT_RUN, Request, Run
from app.mirrors.tester.terminal.pseudo_terminal import typed_at

KEPT_BYTES = 1 << 19  # of each end of each stream
MOST_MEMORY = 2 << 30
WATCH_SECONDS = 0.1
IDLE_SHARE = 0.2  # of one core
MARK = "GRIDLIGHT_RUN"  # in the environment of all that the program starts
RECENT_WATCHES = 5

Start = Callable[..., "subprocess.Popen[bytes]"]  # Popen, or something that confines what it starts


class Launch(NamedTuple):
    words: Sequence[str]
    folder: Path
    environment: Mapping[str, str]
    stdin: Path
    at_terminal: bool = False  # Its standard input is typed at a pseudo-terminal.


class _Drain(Thread):
    """Reads a stream to its end, and keeps only its first and last bytes."""

    def __init__(self, stream: IO[bytes] | None) -> None:
        super().__init__(daemon=True)
        assert stream
        self._stream, self._kept, self.is_cut = stream, bytearray(), False
        self.start()

    def run(self) -> None:
        with self._stream, suppress(OSError):  # A terminal ends with an error.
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
    try:
        info = process.memory_full_info()
    except psutil.AccessDenied:  # On macOS, only root may ask.
        return process.memory_info().rss
    return getattr(info, "pss", info.uss)


def execute(launch: Launch, request: Request, start: Start = subprocess.Popen) -> Run:
    family, began = _Family(), time.monotonic()
    environment, screen = {**launch.environment, MARK: family.mark}, None
    with ExitStack() as stack:
        stack.callback(family.kill)  # Ctrl-C may come while the command is starting.
        streams: dict[str, Any] = {"stdin": stack.enter_context(launch.stdin.open("rb"))}
        if launch.at_terminal:
            streams, terminal = stack.enter_context(typed_at(launch.stdin.read_bytes()))
            screen, environment["TERM"] = _Drain(terminal), "xterm"
        process = start(
            launch.words,
            bufsize=0,
            cwd=launch.folder,
            env=environment,
            start_new_session=True,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams},
        )
        stack.callback(_end, process, family)
        with suppress(psutil.Error):
            family.members[process.pid] = psutil.Process(process.pid)
        out, err = screen or _Drain(process.stdout), _Drain(process.stderr)
        run = _watch(process, family, out, request, began, launch.at_terminal)
    for stream in (out, err):
        stream.join(5 * WATCH_SECONDS)
    return run._replace(out=out.text, err=err.text, is_cut=out.is_cut or err.is_cut)


def _end(process: "subprocess.Popen[bytes]", family: _Family) -> None:
    family.kill()
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)  # an orphan may have cleared its environment
    process.wait()


def _watch(
    process: "subprocess.Popen[bytes]",
    family: _Family,
    out: _Drain,
    request: Request,
    began: float,
    at_terminal: bool,
) -> Run:
    """Until it ends, passes a limit, or has printed enough."""
    # Popen.wait with a time-out polls, which would add a third to a short run.
    waiter = Thread(target=process.wait, daemon=True)
    waiter.start()
    run = NOT_RUN
    # At a terminal the question is whether it waits now, however hard it worked before.
    watches = deque([(0.0, 0.0)], maxlen=RECENT_WATCHES if at_terminal else None)
    while run.seconds < request.seconds and not (
        run.ate_memory or (request.is_enough and request.is_enough(run))
    ):
        waiter.join(WATCH_SECONDS)
        seconds = time.monotonic() - began
        if not waiter.is_alive():
            return Run("", "", process.returncode, seconds)
        worked, (since, worked_before) = family.total(lambda each: sum(each.cpu_times()[:4])), watches[0]
        is_idle = worked - worked_before < IDLE_SHARE * (seconds - since)
        watches.append((seconds, worked))
        # Half a line may hold half a number, but a screen need have no lines.
        text = out.text if at_terminal else out.text.rpartition("\n")[0]
        run = Run(text, "", None, seconds, False, family.ate_memory, is_idle)
    return run
