"""Keeping a run off the network, and its writes in the scratch copy. This stops accidents, not attacks.

    with confined(root) as confinement:
        run = confinement.execute(Launch(words, folder, environment, seconds))

A *guard* is a function that runs a command confined. Linux's two are in linux.py, and macOS's is here.
refusals.py decides which attempts count, and caches.py gives tools somewhere to write their caches.
"""

import errno
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from app.mirrors.tester.runs import CannotTestError, Run
from app.mirrors.tester.terminal.confinement.caches import Caches
from app.mirrors.tester.terminal.confinement.refusals import GuardedRun, named_in_errors
from app.mirrors.tester.terminal.process import Launch, execute

MOST_LISTED, MOST_RERUNS, TRIAL_SECONDS = 5, 20, 10
LONGEST_TEMPORARY = 40  # multiprocessing puts Unix sockets in TMPDIR, and their paths have at most 103 bytes.
# Without these, the tools ask the network for updates even when they have all that they need.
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
SANDBOX_EXEC = "/usr/bin/sandbox-exec"
# The last rule that matches decides. Apple's compilers keep two caches of their own, whatever TMPDIR says.
MACOS_PROFILE = """\
(version 1)
(allow default)
(deny file-write*)
(allow file-write* (subpath "/dev") {places})
(allow file-write* (regex #"^/private/var/folders/[^/]+/[^/]+/(T/xcrun_db|C/clang)"))
(deny network* (local ip) (remote ip))
(deny network-outbound (remote unix-socket (path-literal "/private/var/run/mDNSResponder")))
(deny mach-lookup (global-name "com.apple.dnssd.service"))
"""

Guard = Callable[[Launch, Sequence[Path]], GuardedRun]  # The paths are the folders that may be written.


class Confinement:
    """Runs commands that may write in `root`. Their temporary files and caches go in the folder `own`."""

    def __init__(self, root: Path, own: Path) -> None:
        self._temporary, self._caches = own / "tmp", Caches(own)
        self._temporary.mkdir()
        self._writable = [root, self._temporary, self._caches.writable]
        self._reruns = 0
        self.guard = next(filter(self._works, guards()), None)

    def execute(self, launch: Launch, before_rerun: Callable[[], None] = lambda: None) -> Run:
        """Run the command. If it could not write to a cache, make a stand-in for that and run it again."""
        assert self.guard
        temporary = dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(self._temporary))
        environment = self._caches.redirected(launch.environment) | temporary | OFFLINE
        self._temporary.mkdir(exist_ok=True)  # A program may have removed it.
        run, seen = self.guard(launch._replace(environment=environment), self._writable)
        if seen is None:
            seen = list(named_in_errors(run.err, self._writable))
        refusals = [self._caches.with_real_path(refusal) for refusal in seen if not refusal.is_incidental]
        mended = [refusal for refusal in refusals if self._caches.make_room_for(refusal)]
        has_changed = mended or (run.status and self._caches.replace_links_named(run.err))
        if has_changed and self._reruns < MOST_RERUNS:
            self._reruns += 1
            before_rerun()
            return self.execute(launch, before_rerun)
        phrases = tuple(dict.fromkeys(refusal.phrase for refusal in refusals))
        return run._replace(err=self._caches.with_real_paths(run.err), refused=phrases[:MOST_LISTED])

    def _works(self, guard: Guard) -> bool:
        """Try the guard on two writes, since a container or a security setting may deny what a kernel has."""
        allowed, forbidden = self._temporary / "trial", self._caches.home / "trial"
        words = ["/bin/sh", "-c", 'echo > "$0"; echo > "$1"', str(allowed), str(forbidden)]
        try:
            _, seen = guard(Launch(words, self._temporary, {}, TRIAL_SECONDS), self._writable)
            return allowed.exists() and not forbidden.exists() and (seen is None or bool(seen))
        except OSError:
            return False
        finally:
            for path in (allowed, forbidden):
                path.unlink(missing_ok=True)


@contextmanager
def confined(root: Path) -> Iterator[Confinement | None]:
    """Yield a confinement, or None if this system has none and the user agrees to go on without it."""
    is_long = os.name == "posix" and len(os.path.realpath(tempfile.gettempdir())) > LONGEST_TEMPORARY
    parent = "/tmp" if is_long else None
    with tempfile.TemporaryDirectory(prefix="gridlight-", dir=parent, ignore_cleanup_errors=True) as own:
        confinement = Confinement(root.resolve(), Path(own).resolve())
        if not confinement.guard:
            _require_consent()
        yield confinement if confinement.guard else None


def _require_consent() -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise CannotTestError(f"{CANNOT_CONFINE} To allow that, add --trust.")
    print(f"{CANNOT_CONFINE}\nRun it anyway? [y/N] ", end="", file=sys.stderr, flush=True)
    with suppress(UnicodeError):
        if sys.stdin.readline().strip().lower() in ("y", "yes"):
            return
    raise CannotTestError("Nothing was run. With --trust, it runs without this question.")


def guards() -> list[Guard]:
    """Return the guards that this system may have, best first."""
    if sys.platform == "linux":
        from app.mirrors.tester.terminal.confinement import linux

        return [linux.run_watched, linux.run_unwatched]
    return [run_on_macos] if sys.platform == "darwin" else []


def run_on_macos(launch: Launch, writable: Sequence[Path]) -> GuardedRun:
    # With a missing command, sandbox-exec would start and fail, which would look like the program's crash.
    if not shutil.which(launch.words[0]):
        reason = errno.EACCES if Path(launch.words[0]).exists() else errno.ENOENT
        raise OSError(reason, os.strerror(reason))
    # The paths are parameters, so that none needs quoting. They must be real: /var is a link to /private/var.
    places = {f"PLACE{number}": os.path.realpath(place) for number, place in enumerate(writable)}
    profile = MACOS_PROFILE.format(places=" ".join(f'(subpath (param "{name}"))' for name in places))
    parameters = [word for name, place in places.items() for word in ("-D", f"{name}={place}")]
    return execute(
        launch._replace(words=[SANDBOX_EXEC, "-p", profile, *parameters, "--", *launch.words])
    ), None
