"""Confining a run on Linux, without root. Its libraries exist only there, so nothing else imports this file.

Landlock forbids the writes and the connections, but does not say when it has. So a seccomp filter also hands
us each call that could be one, and we refuse it and note it. Both bind only the thread that asks for them and
what that starts, so each run is started from a thread of its own.
"""

import errno
import os
import select
import socket
import subprocess
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import Any

import landlockpy
import seccompy
from landlockpy import AccessFS, AccessNet
from seccompy import Action, CmpOp, FilterFlag, bpf
from seccompy.notify import Listener, RespFlag

from app.mirrors.tester.terminal.confinement.refusals import Refusal
from app.mirrors.tester.terminal.confinement.system_calls import NETWORK, OPEN_FLAGS, WRITES, SystemCall
from app.mirrors.tester.terminal.process import Start

LEAST_ABI = 2  # Linux 5.19. Before it, Landlock forbids moving a file between folders, which compilers do.
TRUNCATE_ABI = 3
MOST_SEEN = 1_000
WRITE_A_FILE = AccessFS.WRITE_FILE | AccessFS.TRUNCATE
WRITE = (
    WRITE_A_FILE
    | AccessFS.REFER
    | AccessFS(sum(right for name, right in AccessFS.__members__.items() if name.startswith(("MAKE", "REM"))))
)
SHARED_MEMORY = (Path("/dev/shm"), Path("/dev/mqueue"))


class _Filter(seccompy.Filter):
    @property
    def program(self) -> bytes:
        """The library's last instruction kills a 32-bit program. Leave such a one to Landlock instead."""
        allow = bpf.assemble([bpf.Ret(Action.ALLOW)], {})
        return super().program[: -len(allow)] + allow


@contextmanager
def watched(writable: Sequence[Path], seen: list[Refusal]) -> Iterator[Start]:
    """Each refusal is added to `seen` as it happens."""
    rules = _Filter(flags=FilterFlag.NEW_LISTENER | FilterFlag.WAIT_KILLABLE_RECV)
    for name in (*WRITES, *NETWORK):
        with suppress(ValueError):  # ARM has only the newer of each pair, such as `openat` and not `open`.
            if name in OPEN_FLAGS:
                for flag in (os.O_WRONLY, os.O_RDWR, os.O_CREAT, os.O_TRUNC):
                    rules.notify(name, args=[(OPEN_FLAGS[name], CmpOp.MASKED_EQ, flag, flag)])
            else:
                rules.notify(name, args=[(4, CmpOp.NE, 0)] if name == "sendto" else None)
    with _confined(writable, rules) as (start, listener):
        assert listener
        stop = os.eventfd(0)
        watcher = Thread(target=_watch, args=(listener, stop, writable, seen), daemon=True)
        watcher.start()
        try:
            yield start
        finally:
            os.eventfd_write(stop, 1)
            watcher.join()
            os.close(stop)


@contextmanager
def unwatched(writable: Sequence[Path], _seen: list[Refusal]) -> Iterator[Start]:
    """For where calls cannot be handed to us, as in some containers and in WSL."""
    rules = _Filter()
    for family in (socket.AF_INET, socket.AF_INET6):
        rules.errno("socket", errno.EACCES, args={0: family})
    if landlockpy.abi_version() < TRUNCATE_ABI:
        rules.errno("truncate", errno.EACCES)
    with _confined(writable, rules) as (start, _):
        yield start


@contextmanager
def _confined(writable: Sequence[Path], rules: _Filter) -> Iterator[tuple[Start, Listener | None]]:
    if landlockpy.abi_version() < LEAST_ABI or not seccompy.supported():
        raise OSError(errno.ENOSYS, "The kernel is too old")
    # What goes through io_uring passes no filter. Runtimes that try it fall back on plain calls.
    rules.errno("io_uring_setup", errno.ENOSYS)
    with ThreadPoolExecutor(1) as thread:

        def start(words: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
            return thread.submit(lambda: subprocess.Popen(words, **options)).result()

        thread.submit(_restrict, writable).result()
        yield start, thread.submit(rules.load).result()


def _restrict(writable: Sequence[Path]) -> None:
    network = AccessNet.CONNECT_TCP | AccessNet.CONNECT_SEND_UDP
    with landlockpy.Ruleset(handled_fs=WRITE, handled_net=network) as ruleset:
        ruleset.allow_path("/dev", WRITE_A_FILE)
        for place in (*writable, *filter(Path.is_dir, SHARED_MEMORY)):
            ruleset.allow_path(place, WRITE)
        ruleset.restrict()


def _watch(listener: Listener, stop: int, writable: Sequence[Path], seen: list[Refusal]) -> None:
    """Closing the listener fails every call that still waits, so nothing hangs if this thread dies."""
    with listener:
        waiting = select.poll()
        for source in (listener, stop):
            waiting.register(source, select.POLLIN)
        while stop not in dict(waiting.poll()):
            with suppress(OSError):  # The caller was killed or interrupted meanwhile.
                asked = listener.recv()
                if _refuses(
                    SystemCall(seccompy.syscall_name(asked.nr), asked.pid, asked.args), writable, seen
                ):
                    listener.respond(asked.id, error=errno.EACCES)
                else:
                    listener.respond(asked.id, flags=RespFlag.CONTINUE)


def _refuses(call: SystemCall, writable: Sequence[Path], seen: list[Refusal]) -> bool:
    try:
        refusal = call.refusal(writable)
        if refusal and len(seen) < MOST_SEEN and refusal not in seen:
            seen.append(refusal)
        return bool(refusal) or call.asks_a_resolver
    except (OSError, OverflowError, ValueError):
        # We cannot read the call. Landlock judges a write, but only recent kernels' can judge an address.
        return call.name in NETWORK
