"""Keeping a run off the network, and its writes in the scratch copy. It stops accidents, and not attacks.

linux.py, macos.py   a *guard* for each system, which starts a command confined
system_calls.py      what one of Linux's calls would do
refusals.py          which attempts count, and the words for them
caches.py            where tools write in place of the home folder
"""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from app.mirrors.tester.runs import CannotTestError, Request, Run
from app.mirrors.tester.terminal.confinement import macos
from app.mirrors.tester.terminal.confinement.caches import Caches
from app.mirrors.tester.terminal.confinement.refusals import Refusal, named_in_errors
from app.mirrors.tester.terminal.process import Launch, Start, execute

MOST_LISTED, MOST_RERUNS, TRIAL_SECONDS = 5, 20, 10
LONGEST_TEMPORARY = 40  # A Unix socket's path has at most 103 bytes, and multiprocessing puts them there.
# Without these, the tools ask the network for news even when they have all that they need.
OFFLINE = {
    "UV_OFFLINE": "1",
    "UV_LINK_MODE": "copy",
    "npm_config_offline": "true",
    "npm_config_update_notifier": "false",
}
CANNOT_CONFINE = (
    "This system cannot confine your program. It would run many times on test grids, free to use the "
    "network and to write anywhere, so it could submit wrong answers."
)


class Guard(NamedTuple):
    around: Callable[[Sequence[Path], list[Refusal]], AbstractContextManager[Start]]
    sees_refusals: bool


def guards() -> list[Guard]:
    """Those that this system may have, best first."""
    if sys.platform == "linux":
        from app.mirrors.tester.terminal.confinement import linux

        return [Guard(linux.watched, sees_refusals=True), Guard(linux.unwatched, sees_refusals=False)]
    return [Guard(macos.sandboxed, sees_refusals=False)] if sys.platform == "darwin" else []


class Confinement:
    """Runs may write in `root`. `own` is an empty folder, for their temporary files and caches."""

    def __init__(self, root: Path, own: Path) -> None:
        self._temporary, self._caches = own / "tmp", Caches(own)
        self._temporary.mkdir()
        self._writable = [root, self._temporary, self._caches.writable]
        self.guard = next((guard for guard in guards() if self._holds(guard)), None)
        self.deserves_rerun = False  # The last run lacked a cache that the next one will have.
        self._reruns = 0

    def execute(self, launch: Launch, request: Request) -> Run:
        assert self.guard
        temporary = dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(self._temporary))
        environment = self._caches.redirected(launch.environment) | temporary | OFFLINE
        self._temporary.mkdir(exist_ok=True)  # A program may have cleared it away.
        run, seen = self._guarded(self.guard, launch._replace(environment=environment), request)
        refusals = [self._caches.real(refusal) for refusal in seen if not refusal.is_incidental]
        mended = [refusal for refusal in refusals if self._caches.make_room_for(refusal)]
        has_changed = bool(mended) or bool(run.status and self._caches.unlink_named(run.err))
        self.deserves_rerun = has_changed and self._reruns < MOST_RERUNS
        self._reruns += self.deserves_rerun
        phrases = list(dict.fromkeys(refusal.phrase for refusal in refusals))
        return run._replace(err=self._caches.with_real_paths(run.err), refused=tuple(phrases[:MOST_LISTED]))

    def _guarded(self, guard: Guard, launch: Launch, request: Request) -> tuple[Run, list[Refusal]]:
        seen: list[Refusal] = []
        with guard.around(self._writable, seen) as start:
            run = execute(launch, request, start)
        return run, seen if guard.sees_refusals else list(named_in_errors(run.err, self._writable))

    def _holds(self, guard: Guard) -> bool:
        """Try it, since a container or a security setting may deny what the kernel has."""
        allowed, forbidden = self._temporary / "trial", self._caches.home / "trial"
        words = ["/bin/sh", "-c", 'echo > "$0"; echo > "$1"', str(allowed), str(forbidden)]
        try:
            launch = Launch(words, self._temporary, {}, Path(os.devnull))
            _, seen = self._guarded(guard, launch, Request(None, TRIAL_SECONDS))
            return allowed.exists() and not forbidden.exists() and bool(seen or not guard.sees_refusals)
        except OSError:
            return False
        finally:
            for path in (allowed, forbidden):
                path.unlink(missing_ok=True)


@contextmanager
def confined(root: Path, is_trusted: bool = False) -> Iterator[Confinement | None]:
    """Yields None if the user lets the program run unconfined."""
    if is_trusted:
        yield None
        return
    is_long = os.name == "posix" and len(os.path.realpath(tempfile.gettempdir())) > LONGEST_TEMPORARY
    with tempfile.TemporaryDirectory(
        prefix="gridlight-", dir="/tmp" if is_long else None, ignore_cleanup_errors=True
    ) as own:
        confinement = Confinement(root.resolve(), Path(own).resolve())
        if not confinement.guard:
            _ask()
        yield confinement if confinement.guard else None


def _ask() -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise CannotTestError(f"{CANNOT_CONFINE} To allow that, add --trust.")
    print(f"{CANNOT_CONFINE}\nRun it anyway? [y/N] ", end="", file=sys.stderr, flush=True)
    with suppress(UnicodeError):
        if sys.stdin.readline().strip().lower() in ("y", "yes"):
            return
    raise CannotTestError("Nothing was run. With --trust, it runs without this question.")
