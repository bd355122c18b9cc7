"""Confining a run on Linux, without root. Import this file only there, since its libraries are Linux's.

Landlock forbids the writes and the connections, but does not report them. So a seccomp filter also hands us
each system call that could be one, and we read it, refuse it and note it. Both bind only the thread that asks
for them and the processes that it starts, so each run is started from a thread of its own.
"""

import ctypes
import errno
import os
import select
import socket
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from threading import Thread
from typing import NamedTuple

import landlockpy
import seccompy
from landlockpy import AccessFS, AccessNet
from seccompy import Action, CmpOp, FilterFlag, bpf
from seccompy.notify import Listener, RespFlag

from app.mirrors.tester.terminal.confinement.refusals import GuardedRun, Refusal, is_forbidden
from app.mirrors.tester.terminal.process import Launch, execute
from app.mirrors.tester.terminal.scratch import real_path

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
AT_FDCWD, AT_SYMLINK_NOFOLLOW = -100, 0x100
PATH_MAX, ADDRESS_MAX = 4096, 128
DNS_PORT = 53
# These daemons would look a name up on the program's behalf. Without them, libc asks the network itself.
RESOLVERS = ("/run/systemd/resolve/", "/run/nscd/", "/run/avahi-daemon/")


class Target(NamedTuple):
    """A file that a call changes."""

    name: int  # the index of the argument that holds its name
    folder: int | None = None  # the index of the open folder that the name is relative to
    exists: bool | None = True  # whether it must exist for the call to succeed, or None if either will do
    follows_link: bool = False


OPEN_FLAGS = {"open": 1, "openat": 2}  # the index of the argument that holds the flags
WRITES = {
    "open": [Target(0, follows_link=True)],
    "openat": [Target(1, 0, follows_link=True)],
    "openat2": [Target(1, 0, follows_link=True)],
    "creat": [Target(0, exists=None, follows_link=True)],
    **{name: [Target(0, follows_link=True)] for name in ("truncate", "chmod", "chown", "utime", "utimes")},
    **{name: [Target(1, 0, follows_link=True)] for name in ("fchmodat", "fchownat", "utimensat")},
    **{name: [Target(0, exists=False)] for name in ("mkdir", "mknod")},
    **{name: [Target(1, 0, exists=False)] for name in ("mkdirat", "mknodat")},
    **{name: [Target(0)] for name in ("unlink", "rmdir")},
    "unlinkat": [Target(1, 0)],
    "rename": [Target(0), Target(1, exists=None)],
    **{name: [Target(1, 0), Target(3, 2, exists=None)] for name in ("renameat", "renameat2")},
    "link": [Target(0), Target(1, exists=False)],
    "linkat": [Target(1, 0), Target(3, 2, exists=False)],
    "symlink": [Target(1, exists=False)],
    "symlinkat": [Target(2, 1, exists=False)],
}
LINK_FLAGS = {"fchownat": 4, "utimensat": 3}  # the index of the argument that may say not to follow a link
NETWORK = ("connect", "bind", "sendto", "sendmsg", "sendmmsg")


class _Filter(seccompy.Filter):
    @property
    def program(self) -> bytes:
        """The library's last instruction kills a 32-bit program. Allow it, and let Landlock guard it."""
        allow = bpf.assemble([bpf.Ret(Action.ALLOW)], {})
        return super().program[: -len(allow)] + allow


def run_watched(launch: Launch, writable: Sequence[Path]) -> GuardedRun:
    """Run the command, and see each call that it is refused."""
    rules = _Filter(flags=FilterFlag.NEW_LISTENER | FilterFlag.WAIT_KILLABLE_RECV)
    for name in (*WRITES, *NETWORK):
        with suppress(ValueError):  # ARM has only the newer of each pair, such as `openat` and not `open`.
            if name in OPEN_FLAGS:
                for flag in (os.O_WRONLY, os.O_RDWR, os.O_CREAT, os.O_TRUNC):
                    rules.notify(name, args=[(OPEN_FLAGS[name], CmpOp.MASKED_EQ, flag, flag)])
            else:
                rules.notify(name, args=[(4, CmpOp.NE, 0)] if name == "sendto" else None)
    return _run_confined(launch, writable, rules)


def run_unwatched(launch: Launch, writable: Sequence[Path]) -> GuardedRun:
    """Run the command where the kernel cannot hand us its calls, as in some containers and in WSL."""
    rules = _Filter()
    for family in (socket.AF_INET, socket.AF_INET6):
        rules.errno("socket", errno.EACCES, args={0: family})
    if landlockpy.abi_version() < TRUNCATE_ABI:
        rules.errno("truncate", errno.EACCES)
    return _run_confined(launch, writable, rules)


def _run_confined(launch: Launch, writable: Sequence[Path], rules: _Filter) -> GuardedRun:
    if landlockpy.abi_version() < LEAST_ABI or not seccompy.supported():
        raise OSError(errno.ENOSYS, "The kernel is too old")
    # No filter sees the calls that go through io_uring. Runtimes that try it fall back on plain calls.
    rules.errno("io_uring_setup", errno.ENOSYS)
    with ThreadPoolExecutor(1) as thread:
        thread.submit(_restrict, writable).result()
        listener = thread.submit(rules.load).result()
        with _watching(listener, writable) if listener else nullcontext() as seen:
            return execute(launch, thread), seen


def _restrict(writable: Sequence[Path]) -> None:
    network = AccessNet.CONNECT_TCP | AccessNet.CONNECT_SEND_UDP
    with landlockpy.Ruleset(handled_fs=WRITE, handled_net=network) as ruleset:
        ruleset.allow_path("/dev", WRITE_A_FILE)
        for place in (*writable, *filter(Path.is_dir, SHARED_MEMORY)):
            ruleset.allow_path(place, WRITE)
        ruleset.restrict()


@contextmanager
def _watching(listener: Listener, writable: Sequence[Path]) -> Iterator[list[Refusal]]:
    """Answer the calls that the filter hands over. Yield a list, to which each refusal is added."""
    seen: list[Refusal] = []
    stop = os.eventfd(0)

    def answer_calls() -> None:
        # Closing the listener fails every call that still waits, so nothing hangs if this thread dies.
        with listener:
            waiting = select.poll()
            for source in (listener, stop):
                waiting.register(source, select.POLLIN)
            while stop not in dict(waiting.poll()):
                with suppress(OSError):  # The caller was killed or interrupted meanwhile.
                    asked = listener.recv()
                    call = SystemCall(seccompy.syscall_name(asked.nr), asked.pid, asked.args)
                    if call.is_refused(writable, seen):
                        listener.respond(asked.id, error=errno.EACCES)
                    else:
                        listener.respond(asked.id, flags=RespFlag.CONTINUE)

    watcher = Thread(target=answer_calls, daemon=True)
    watcher.start()
    try:
        yield seen
    finally:
        os.eventfd_write(stop, 1)
        watcher.join()
        os.close(stop)


class SystemCall(NamedTuple):
    """A call that waits for our answer. Its pointers lead into the memory of the calling thread."""

    name: str
    thread: int
    arguments: Sequence[int]

    def is_refused(self, writable: Sequence[Path], seen: list[Refusal]) -> bool:
        """Return whether the call must fail. If the user should hear of it, add it to `seen`."""
        try:
            if self.name in NETWORK:
                address = self._address()
                if self.name == "connect" and _socket_name(address).removeprefix("/var").startswith(
                    RESOLVERS
                ):
                    return True
                refusal = self._address_refusal(address, writable)
            else:
                refusal = self._write_refusal(writable)
        except (OSError, OverflowError, ValueError):
            # We cannot read the call. Landlock will judge a write, but an address only on recent kernels.
            return self.name in NETWORK
        if refusal and len(seen) < MOST_SEEN and refusal not in seen:
            seen.append(refusal)
        return refusal is not None

    def _write_refusal(self, writable: Sequence[Path]) -> Refusal | None:
        paths = []
        for target in self._targets():
            paths.append(self._path(target))
            if target.exists not in (None, os.path.lexists(paths[-1])):
                return None  # The kernel has a better error for this, which `mkdir -p` and `rm -f` rely on.
        forbidden = next((path for path in paths if is_forbidden(path, writable)), None)
        return Refusal(forbidden, makes_folder=self.name.startswith("mkdir")) if forbidden else None

    def _targets(self) -> list[Target]:
        target = WRITES[self.name][0]
        if self.name in LINK_FLAGS and self.arguments[LINK_FLAGS[self.name]] & AT_SYMLINK_NOFOLLOW:
            return [target._replace(follows_link=False)]
        if not self.name.startswith("open"):
            return [target for target in WRITES[self.name] if self.arguments[target.name]]
        if self.name in OPEN_FLAGS:
            flags = self.arguments[OPEN_FLAGS[self.name]]
        else:
            flags = self._number_at(self.arguments[2], 8)
        if flags & os.O_CREAT and flags & os.O_EXCL:
            return [target._replace(exists=False, follows_link=False)]
        if flags & (os.O_WRONLY | os.O_RDWR | os.O_TRUNC):
            return [target._replace(exists=None if flags & os.O_CREAT else True)]
        return [target._replace(exists=False)] if flags & os.O_CREAT else []

    def _path(self, target: Target) -> Path:
        name = os.fsdecode(self._read(self.arguments[target.name], PATH_MAX).partition(b"\0")[0])
        # A C `int` fills only the lower half of its register.
        folder = AT_FDCWD if target.folder is None else ctypes.c_int(self.arguments[target.folder]).value
        return self._resolved(name, folder, target.follows_link)

    def _resolved(self, name: str, folder: int = AT_FDCWD, follows_link: bool = False) -> Path:
        path = Path(name)
        if name.startswith(("/dev/", "/proc/")):
            return path  # Here, /dev/stdout would resolve to our own output and not the caller's.
        if not path.is_absolute():
            base = "cwd" if folder == AT_FDCWD else f"fd/{folder}"
            path = Path(f"/proc/{self.thread}/{base}").readlink() / path
        return real_path(path) if follows_link or path.name == ".." else real_path(path.parent) / path.name

    def _address(self) -> bytes:
        """Return the bytes of the `struct sockaddr`, or none if the socket is already connected."""
        if self.name in ("sendmsg", "sendmmsg"):
            at, size = self._number_at(self.arguments[1], 8), self._number_at(self.arguments[1] + 8, 4)
        else:
            at, size = self.arguments[4:6] if self.name == "sendto" else self.arguments[1:3]
        return self._read(at, min(size & 0xFFFFFFFF, ADDRESS_MAX)) if at else b""

    def _address_refusal(self, address: bytes, writable: Sequence[Path]) -> Refusal | None:
        family, port = int.from_bytes(address[:2], sys.byteorder), int.from_bytes(address[2:4], "big")
        if family not in (socket.AF_INET, socket.AF_INET6):
            if self.name != "bind" or not (name := _socket_name(address)):
                return None
            path = self._resolved(name)  # Binding a Unix socket makes a file.
            return Refusal(path) if is_forbidden(path, writable) else None
        if self.name == "bind" and not port:
            return None  # Libraries do this as they load, to learn whether there is IPv6. It sends nothing.
        if port == DNS_PORT:
            return Refusal(address="to look up a name")
        if family == socket.AF_INET:
            return Refusal(address=f"{socket.inet_ntop(family, address[4:8])}:{port}")
        host = socket.inet_ntop(family, address[8:24]).removeprefix("::ffff:")
        return Refusal(address=f"[{host}]:{port}" if ":" in host else f"{host}:{port}")

    def _number_at(self, at: int, size: int) -> int:
        return int.from_bytes(self._read(at, size), sys.byteorder)

    def _read(self, at: int, size: int) -> bytes:
        with Path(f"/proc/{self.thread}/mem").open("rb", buffering=0) as memory:
            return os.pread(memory.fileno(), size, at)


def _socket_name(address: bytes) -> str:
    """Return a Unix socket's path, or "" for any other address."""
    is_unix = int.from_bytes(address[:2], sys.byteorder) == socket.AF_UNIX
    return os.fsdecode(address[2:].partition(b"\0")[0]) if is_unix else ""
