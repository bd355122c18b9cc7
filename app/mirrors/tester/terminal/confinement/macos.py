"""Confining a run on macOS, with the system's `sandbox-exec`. It does not tell us what it refused."""

import errno
import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from app.mirrors.tester.terminal.confinement.refusals import Refusal
from app.mirrors.tester.terminal.process import Start

SANDBOX_EXEC = "/usr/bin/sandbox-exec"
# The last rule that matches decides. Apple's compilers keep two caches of their own, whatever TMPDIR says.
PROFILE = """\
(version 1)
(allow default)
(deny file-write*)
(allow file-write* (subpath "/dev") {places})
(allow file-write* (regex #"^/private/var/folders/[^/]+/[^/]+/(T/xcrun_db|C/clang)"))
(deny network* (local ip) (remote ip))
(deny network-outbound (remote unix-socket (path-literal "/private/var/run/mDNSResponder")))
(deny mach-lookup (global-name "com.apple.dnssd.service"))
"""


def command(words: Sequence[str], writable: Sequence[Path]) -> list[str]:
    """Paths are parameters, so that none needs quoting, and real, since /var is a link to /private/var."""
    places = {f"PLACE{number}": os.path.realpath(place) for number, place in enumerate(writable)}
    profile = PROFILE.format(places=" ".join(f'(subpath (param "{name}"))' for name in places))
    parameters = [word for name, place in places.items() for word in ("-D", f"{name}={place}")]
    return [SANDBOX_EXEC, "-p", profile, *parameters, "--", *words]


@contextmanager
def sandboxed(writable: Sequence[Path], _seen: list[Refusal]) -> Iterator[Start]:
    def start(words: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
        # Otherwise sandbox-exec would start and fail, and that would look like the program's crash.
        if not shutil.which(words[0]):
            reason = errno.EACCES if Path(words[0]).exists() else errno.ENOENT
            raise OSError(reason, os.strerror(reason))
        return subprocess.Popen(command(words, writable), **options)

    yield start
