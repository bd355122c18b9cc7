"""What a run was kept from doing: which attempts count, and how each is put in words."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

DEVICES = (Path("/dev"), Path("/proc"), Path("/sys"))
# Python, Java and Cargo try these writes on every start, and do just as well without them.
INCIDENTAL = re.compile(r"/(?:__pycache__|hsperfdata_[^/]+)(?:/|$)|/\.(?:package|global)-cache[\w-]*$")
DENIED = re.compile(r"(?i)operation not permitted|permission denied|\bE(?:PERM|ACCES)\b")
NAMES_ITS_PATH = re.compile(r"\bpath:? ")
PATH = re.compile(r"""(?<=['"`‘])/[^'"`’\n]+(?=['"`’])|(?<!\S)/[^\s:,]+""")
USES_A_SOCKET = re.compile(r"(?i)\b(?:socket|connect(?:ion)?|urlopen|sendto|dial)\b")
LOOKUP_FAILED = re.compile(
    r"nodename nor servname|failure in name resolution|Could not resolve host|getaddrinfo E|UnknownHost"
)


class Refusal(NamedTuple):
    path: Path | None = None  # with None, it was the network
    address: str = ""
    makes_folder: bool = False

    @property
    def is_incidental(self) -> bool:
        return bool(self.path and INCIDENTAL.search(self.path.as_posix()))

    @property
    def phrase(self) -> str:
        """It completes "It tried to"."""
        if self.path:
            return f"write to {self.path}"
        return f"use the network ({self.address})" if self.address else "use the network"


def is_forbidden(path: Path, writable: Sequence[Path]) -> bool:
    """Whether confinement is all that stops a write. One that would fail anyway is the program's fault."""
    if any(path.is_relative_to(place) for place in (*writable, *DEVICES)):
        return False
    return os.access(path if os.access(path, os.F_OK) else path.parent, os.W_OK)


def named_in_errors(errors: str, writable: Sequence[Path]) -> Iterator[Refusal]:
    """For a system that does not tell us of refusals. A denial must name a socket or a forbidden path."""
    is_denied = bool(DENIED.search(errors))
    has_named_path = False
    for line in errors.splitlines() if is_denied else ():
        if DENIED.search(line) or NAMES_ITS_PATH.search(line):
            # A shell starts the line with its own path, so the file is the last one.
            for name in PATH.findall(line.replace("\0", ""))[-1:]:
                has_named_path = True
                if is_forbidden(path := Path(os.path.realpath(name)), writable):
                    yield Refusal(path, makes_folder="mkdir" in errors or "directory" in line)
    if LOOKUP_FAILED.search(errors) or (is_denied and not has_named_path and USES_A_SOCKET.search(errors)):
        yield Refusal()
