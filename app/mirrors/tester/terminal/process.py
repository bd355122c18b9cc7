"""Running a command that may hang, print for ever, eat all memory or leave children behind."""

import os
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import IO, Any, NamedTuple
from uuid import uuid4

import psutil

from app.mirrors.tester.runs import NOT_RUN, Run

if sys.platform != "win32":
    import fcntl
    import termios

KEPT_BYTES = 1 << 19  # of each end of each stream
WATCH_SECONDS, RECENT_WATCHES = 0.1, 5
IDLE_SHARE = 0.2  # of one core
MARK = "GRIDLIGHT_RUN"  # This variable marks every process that the command starts.
CTRL_D, ENTER_PRESSES = b"\x04", 500
TERMINAL_SIZE = 150, 250  # rows and columns, enough to draw a real input


class Launch(NamedTuple):
    """A command, and the limits at which it is stopped."""

    words: Sequence[str]
    folder: Path
    environment: Mapping[str, str]
    seconds: float
    stdin: Path = Path(os.devnull)
    is_enough: Callable[[Run], bool] | None = None  # It is stopped when this holds of the run so far.
    at_terminal: bool = False  # Its standard input is typed at a pseudo-terminal.
    most_memory: int = 2 << 30  # bytes, for all its processes together


def execute(launch: Launch, starter: Executor | None = None) -> Run:
    """Run the command, and then kill all that it started. If there is a `starter`, its thread starts it."""
    family, began = _Family(), time.monotonic()
    environment, screen = {**launch.environment, MARK: family.mark}, None
    options: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": launch.folder}
    with ExitStack() as stack:
        stack.callback(family.kill)  # Ctrl-C may come while the command is starting.
        options["stdin"] = stack.enter_context(launch.stdin.open("rb"))
        if launch.at_terminal:
            screen, terminal_options = stack.enter_context(_terminal(launch.stdin.read_bytes()))
            options |= terminal_options
            environment["TERM"] = "xterm"
        options |= {"env": environment, "bufsize": 0, "start_new_session": True}
        start: Callable[[], subprocess.Popen[Any]] = partial(subprocess.Popen, launch.words, **options)
        process = starter.submit(start).result() if starter else start()
        stack.callback(_end, process, family)
        with suppress(psutil.Error):
            family.members[process.pid] = psutil.Process(process.pid)
        out, err = screen or _Drain(process.stdout), _Drain(process.stderr)
        run = _watch(launch, process, family, out, began)
    for stream in (out, err):
        stream.join(5 * WATCH_SECONDS)
    return run._replace(out=out.text, err=err.text, is_cut=out.is_cut or err.is_cut)


def _watch(
    launch: Launch, process: subprocess.Popen[Any], family: "_Family", out: "_Drain", began: float
) -> Run:
    """Wait until the process ends, passes a limit, or has printed enough."""
    # Popen.wait with a time-out polls, which would add a third to a short run.
    waiter = Thread(target=process.wait, daemon=True)
    waiter.start()
    run = NOT_RUN
    # At a terminal, what matters is whether it is waiting now, however hard it worked before.
    watches = deque([(0.0, 0.0)], maxlen=RECENT_WATCHES if launch.at_terminal else None)
    while run.seconds < launch.seconds and not run.ate_memory:
        if launch.is_enough and launch.is_enough(run):
            break
        waiter.join(WATCH_SECONDS)
        seconds = time.monotonic() - began
        if not waiter.is_alive():
            return Run("", "", process.returncode, seconds)
        worked = family.total(lambda member: sum(member.cpu_times()[:4]))
        since, worked_before = watches[0]
        is_idle = worked - worked_before < IDLE_SHARE * (seconds - since)
        watches.append((seconds, worked))
        # Half a line may hold half a number, so it is dropped. A screen may have no line ends at all.
        text = out.text if launch.at_terminal else out.text.rpartition("\n")[0]
        run = Run(text, "", None, seconds, ate_memory=family.exceeds(launch.most_memory), is_idle=is_idle)
    return run


def _end(process: subprocess.Popen[Any], family: "_Family") -> None:
    family.kill()
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)  # An orphan may have cleared its environment.
    process.wait()


class _Drain(Thread):
    """Reads a stream to its end, and keeps only its first and last bytes."""

    def __init__(self, stream: IO[bytes] | None) -> None:
        super().__init__(daemon=True)
        assert stream
        self._stream, self._kept, self.is_cut = stream, bytearray(), False
        self.start()

    def run(self) -> None:
        with self._stream, suppress(OSError):  # Reading a terminal that has closed is an error.
            while chunk := self._stream.read(1 << 16):
                self._kept += chunk
                if len(self._kept) > 3 * KEPT_BYTES:
                    self._kept[KEPT_BYTES:-KEPT_BYTES] = b"\n"
                    self.is_cut = True

    @property
    def text(self) -> str:
        return self._kept.copy().decode(errors="replace")


class _Family:
    """The processes that a command starts, even those that detach. Make it before the command starts."""

    def __init__(self) -> None:
        self.mark, self._seen = uuid4().hex, set(psutil.pids())
        self.members: dict[int, psutil.Process] = {}

    def gather(self) -> set[psutil.Process]:
        for pid in sorted(set(psutil.pids()) - self._seen):
            self._seen.add(pid)
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                if process.ppid() in self.members or process.environ().get(MARK) == self.mark:
                    self.members[pid] = process
        return set(self.members.values())

    def total(self, measure: Callable[[psutil.Process], float]) -> float:
        total = 0.0
        for process in self.gather():
            with suppress(psutil.Error):  # The process has ended.
                total += measure(process)
        return total

    def exceeds(self, most_memory: int) -> bool:
        # Resident size is quick to read, but it counts a shared page once for each process.
        resident = self.total(lambda member: member.memory_info().rss)
        return resident > most_memory and self.total(_own_memory) > most_memory

    def kill(self) -> None:
        killed: set[psutil.Process] = set()
        while alive := self.gather() - killed:
            killed |= alive
            for process in alive:
                with suppress(psutil.Error):
                    process.kill()


def _own_memory(process: psutil.Process) -> float:
    """Return the size of its private pages, and on Linux of its share of the shared ones too."""
    try:
        info = process.memory_full_info()
    except psutil.AccessDenied:  # On macOS, only root may ask.
        return process.memory_info().rss
    return getattr(info, "pss", info.uss)


def has_terminals() -> bool:
    """Return whether this system can run a command at a pseudo-terminal."""
    with suppress(OSError):
        if sys.platform != "win32":
            for end in os.openpty():
                os.close(end)
            return True
    return False


@contextmanager
def _terminal(text: bytes) -> Iterator[tuple[_Drain, dict[str, Any]]]:
    """Type the text at a new terminal, then press Enter many times. Yield its screen and Popen's options."""
    assert sys.platform != "win32"
    ours, theirs = os.openpty()
    try:
        modes = termios.tcgetattr(theirs)
        modes[0] &= ~termios.ICRNL
        modes[3] &= ~termios.ECHO
        termios.tcsetattr(theirs, termios.TCSANOW, modes)
        termios.tcsetwinsize(theirs, TERMINAL_SIZE)
        # After half a line, the first Ctrl-D only sends that line.
        keys = text + CTRL_D * (1 if text.endswith(b"\n") else 2)
        # Without a last Ctrl-D, a program that reads all its input a second time would seem to want a key.
        keys += b"\n" * ENTER_PRESSES + CTRL_D
        # A terminal holds few keys, so a large grid is typed while the program reads.
        Thread(target=_type, args=(os.dup(ours), keys), daemon=True).start()
        # Curses needs the terminal on standard output too, and /dev/tty needs a controlling terminal.
        options = {"stdin": theirs, "stdout": theirs, "preexec_fn": lambda: fcntl.ioctl(0, termios.TIOCSCTTY)}
        yield _Drain(os.fdopen(ours, "rb", buffering=0)), options
    finally:
        os.close(theirs)


def _type(terminal: int, keys: bytes) -> None:
    with suppress(OSError), os.fdopen(terminal, "wb") as keyboard:  # The program may end without reading.
        keyboard.write(keys)
