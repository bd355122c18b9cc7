"""What a run was kept from doing: which attempts count, and how each is put in words."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from app.mirrors.tester.runs import Run
from app.mirrors.tester.terminal.scratch import real_path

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
    path: Path | None = None  # None if the program tried to use the network
    address: str = ""
    makes_folder: bool = False

    @property
    def is_incidental(self) -> bool:
        return bool(self.path and INCIDENTAL.search(self.path.as_posix()))

    @property
    def phrase(self) -> str:
        """The words that follow "It tried to"."""
        if self.path:
            return f"write to {self.path}"
        return f"use the network ({self.address})" if self.address else "use the network"


# A run and what it was refused. A guard that cannot see its refusals gives None for them.
GuardedRun = tuple[Run, list[Refusal] | None]


def is_forbidden(path: Path, writable: Sequence[Path]) -> bool:
    """Return whether only confinement stops this write. If it would fail anyway, the program is at fault."""
    if any(path.is_relative_to(place) for place in (*writable, *DEVICES)):
        return False
    return os.access(path if os.access(path, os.F_OK) else path.parent, os.W_OK)


def named_in_errors(errors: str, writable: Sequence[Path]) -> Iterator[Refusal]:
    """Infer refusals from a run's errors. A denial counts only if it names a socket or a forbidden path."""
    is_denied, has_named_path = bool(DENIED.search(errors)), False
    for line in errors.splitlines():
        is_telling = is_denied and (DENIED.search(line) or NAMES_ITS_PATH.search(line))
        if is_telling and (names := PATH.findall(line.replace("\0", ""))):
            has_named_path = True
            # A shell starts the line with its own path, so the file is the last one.
            path = real_path(names[-1])
            if is_forbidden(path, writable):
                yield Refusal(path, makes_folder="mkdir" in errors or "directory" in line)
    if LOOKUP_FAILED.search(errors) or (is_denied and not has_named_path and USES_A_SOCKET.search(errors)):
        yield Refusal()
