"""The user's input files as they were, to put back any that an unconfined program changes."""

import os
import stat
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from app.mirrors.tester.terminal.inputs import (
    QUOTED_PATH,
    Input,
    Inputs,
    cached_by_aocd,
    find_inputs,
    source_of,
)
from app.settings import Settings


class _Original(NamedTuple):
    """A file, or a symbolic link."""

    data: bytes  # A link's is its target.
    mode: int
    modified: int

    @classmethod
    def of(cls, path: Path) -> "_Original | None":
        with suppress(OSError):
            status = path.lstat()
            if stat.S_ISLNK(status.st_mode):
                return cls(os.fsencode(path.readlink()), status.st_mode, 0)
            if stat.S_ISREG(status.st_mode):
                return cls(path.read_bytes(), status.st_mode, status.st_mtime_ns)
        return None

    def put_at(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        # A file is rewritten in place where it can be, so that its hard links are mended too.
        if stat.S_ISLNK(self.mode) or path.is_symlink() or not os.access(path, os.W_OK):
            path.unlink(missing_ok=True)
        if stat.S_ISLNK(self.mode):
            path.symlink_to(os.fsdecode(self.data))
            return
        path.write_bytes(self.data)
        with suppress(PermissionError):  # Only its owner may set these.
            path.chmod(stat.S_IMODE(self.mode))
            os.utime(path, ns=(self.modified, self.modified))


@contextmanager
def restoring(words: Sequence[str], inputs: Inputs, settings: Settings, said: list[str]) -> Iterator[None]:
    """However the block ends, restores what changed, and adds a sentence to `said` for each such file."""
    paths = [
        path for file in _at_risk(words, inputs, settings) for path in (file, Path(os.path.realpath(file)))
    ]
    originals = {path: original for path in paths if (original := _Original.of(path))}

    def restore() -> None:
        for path, original in list(originals.items()):
            if _Original.of(path) != original:
                said.append(_restored(path, original))
            del originals[path]

    try:
        yield
    finally:
        try:
            restore()
        finally:
            restore()  # Ctrl-C may have cut the first try short. A second Ctrl-C is ignored.


def _at_risk(words: Sequence[str], inputs: Inputs, settings: Settings) -> list[Path]:
    """The inputs, all other grids nearby, those that the source names, and aocd's."""
    named = [os.path.expanduser(name) for name in QUOTED_PATH.findall(source_of(words))]  # noqa: PTH111
    groups = [
        *inputs,
        *find_inputs([], None, settings),
        *(find_inputs(named, None, settings) if named else ()),
    ]
    files = [*(file for group in groups for file in group), cached_by_aocd(settings)]
    return list(dict.fromkeys(file.path for file in files if file))


def _restored(path: Path, original: _Original) -> str:
    changed = f"Your program {'changed' if os.path.lexists(path) else 'deleted'} {Input(path).name}"
    try:
        original.put_at(path)
    except OSError as error:
        with tempfile.NamedTemporaryFile(prefix="gridlight-", suffix=f"-{path.name}", delete=False) as file:
            file.write(original.data)
        return f"{changed}, and it could not be put back: {error.strerror}. What it held is in {file.name}"
    return f"{changed}, so it was restored."
