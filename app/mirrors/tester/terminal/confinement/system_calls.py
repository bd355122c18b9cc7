"""Reading a Linux system call that waits for our word: what would it write, or whom would it reach?"""

import os
import socket
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from app.mirrors.tester.terminal.confinement.refusals import Refusal, is_forbidden

AT_FDCWD, AT_SYMLINK_NOFOLLOW = -100, 0x100
PATH_MAX, ADDRESS_MAX = 4096, 128
DNS_PORT = 53
# These daemons would look a name up on the program's behalf. Without them, libc asks the network itself.
RESOLVERS = ("/run/systemd/resolve/", "/run/nscd/", "/run/avahi-daemon/")


class Target(NamedTuple):
    """A file that a call changes."""

    name: int  # the index of the argument with its name
    folder: int | None = None  # and of the one with the open folder that the name is relative to
    exists: bool | None = True  # what the call needs in order to succeed; None if it takes either
    follows_link: bool = False


OPEN_FLAGS = {"open": 1, "openat": 2}  # the index of the argument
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


class SystemCall(NamedTuple):
    name: str
    thread: int
    arguments: Sequence[int]

    def refusal(self, writable: Sequence[Path]) -> Refusal | None:
        """None if it may go ahead. Raises OSError if the caller's memory cannot be read."""
        if self.name in NETWORK:
            return self._on_address(self._address(), writable)
        targets = self._targets()
        paths = [self._path(target) for target in targets]
        if any(it.exists not in (None, os.path.lexists(at)) for it, at in zip(targets, paths, strict=True)):
            return None  # The kernel has a better error for it, which `mkdir -p` and `rm -f` rely on.
        forbidden = next((path for path in paths if is_forbidden(path, writable)), None)
        return Refusal(forbidden, makes_folder=self.name.startswith("mkdir")) if forbidden else None

    @property
    def asks_a_resolver(self) -> bool:
        if self.name != "connect":
            return False
        return _socket_name(self._address()).removeprefix("/var").startswith(RESOLVERS)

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
        folder = AT_FDCWD if target.folder is None else _signed(self.arguments[target.folder])
        return self._resolved(name, folder, target.follows_link)

    def _resolved(self, name: str, folder: int = AT_FDCWD, follows_link: bool = False) -> Path:
        path = Path(name)
        if name.startswith(("/dev/", "/proc/")):
            return path  # Here, /dev/stdout would resolve to our own output and not the caller's.
        if not path.is_absolute():
            base = "cwd" if folder == AT_FDCWD else f"fd/{folder}"
            path = Path(f"/proc/{self.thread}/{base}").readlink() / path
        if follows_link or path.name == "..":
            return Path(os.path.realpath(path))
        return Path(os.path.realpath(path.parent), path.name)

    def _address(self) -> bytes:
        """The bytes of a `struct sockaddr`, or none if the socket is already connected."""
        if self.name in ("sendmsg", "sendmmsg"):
            at, size = self._number_at(self.arguments[1], 8), self._number_at(self.arguments[1] + 8, 4)
        else:
            at, size = self.arguments[4:6] if self.name == "sendto" else self.arguments[1:3]
        return self._read(at, min(size & 0xFFFFFFFF, ADDRESS_MAX)) if at else b""

    def _on_address(self, address: bytes, writable: Sequence[Path]) -> Refusal | None:
        family, port = int.from_bytes(address[:2], sys.byteorder), int.from_bytes(address[2:4], "big")
        if family not in (socket.AF_INET, socket.AF_INET6):
            name = _socket_name(address) if self.name == "bind" else ""
            return Refusal(path) if name and is_forbidden(path := self._resolved(name), writable) else None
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
    """A Unix socket's path. It is empty for any other address."""
    is_unix = int.from_bytes(address[:2], sys.byteorder) == socket.AF_UNIX
    return os.fsdecode(address[2:].partition(b"\0")[0]) if is_unix else ""


def _signed(argument: int) -> int:
    """A C `int` fills only the lower half of its register."""
    return int.from_bytes(argument.to_bytes(8, "little")[:4], "little", signed=True)
