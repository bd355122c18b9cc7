"""The user's input files: finding them, and putting back any that an unconfined program changes.

A mirror grid is known by what it holds, whatever its name.
"""

import os
import re
import stat
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from app.mirrors.grid import Grid
from app.mirrors.parse import parse
from app.mirrors.tester.runs import CannotTestError
from app.mirrors.tester.terminal import USUAL_INPUT
from app.mirrors.tester.terminal.scratch import is_bulky, real_path, top_of
from app.reading import decode, unwrap
from app.settings import Settings
from app.text import Notes, PuzzleError

MOST_FILES = 30_000
LARGEST_EXAMPLE, USUAL_EXAMPLE = 30, 10  # tiles a side
MOST_SOURCE_BYTES = 300_000
BEGINS_WITH_A_ROW = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe)?\s*[./\\|\0-]{2,}(?:[\r\n]|\Z)")
SAYS_EXAMPLE = re.compile(r"(?i)example|sample|test|demo")
QUOTED_PATH = re.compile(r"""["'`]((?:[A-Za-z]:[\\/]|[~/]|\.\.)[^"'`\n]{1,300})["'`]""")
ROWS_IN_SOURCE = re.compile(r"(?:[./\\|-]{8,}+[^./\\|-]{1,20}+){6}")


class Input(NamedTuple):
    path: Path
    data: bytes = b""
    grid: Grid | None = None
    trouble: str = ""  # why it is not a grid

    @property
    def rows(self) -> int:
        return self.grid.rows if self.grid else 0

    @property
    def name(self) -> str:
        return os.path.relpath(self.path) if self.path.is_relative_to(top_of(Path.cwd())) else str(self.path)


class Inputs(NamedTuple):
    """The files that each test grid replaces, and the examples that stay. The likeliest come first."""

    real: list[Input]
    examples: list[Input]


def absolute(name: str) -> Path:
    return Path(os.path.normpath(Path.cwd() / name))


def named_in(words: Sequence[str]) -> list[str]:
    """Return everything in a command that may be a file's name, even inside `sh -c`."""
    names = (name for word in words for name in (word, *re.split(r"""[\s=:;&|<>"']+""", word)))
    return list(dict.fromkeys(filter(None, names)))


def find_inputs(words: Sequence[str], chosen: str | None, settings: Settings) -> Inputs:
    """Return the chosen file, or else the grids that the command names, or else the grids nearby."""
    if chosen:
        try:
            return Inputs([_read(absolute(chosen), settings)], [])
        except OSError as error:
            raise CannotTestError(f"Cannot read {chosen}: {error.strerror}.") from error
    found = named = _grids_among(map(absolute, named_in(words)), settings)
    if not found:
        source = _source_of(words)
        above = [absolute(name) for name in QUOTED_PATH.findall(source) if name.startswith("..")]
        found = _grids_among(dict.fromkeys([*above, *islice(_nearby(), MOST_FILES)]), settings)
        found.sort(key=lambda file: file.path.name not in source)
    usual = Input(absolute(USUAL_INPUT))
    with suppress(OSError):
        usual = _read(usual.path, settings)
    if usual.grid and usual not in found:
        found.append(usual)
    largest = max((file.rows for file in found), default=0)

    def is_real(file: Input) -> bool:
        """Guess. If a supposed example is all that the program reads, running it will show that."""
        looks_like_example = file.rows == USUAL_EXAMPLE or SAYS_EXAMPLE.search(file.path.name)
        return file.rows > LARGEST_EXAMPLE or (
            file.rows == largest and (file == usual or not looks_like_example)
        )

    real = list(filter(is_real, found)) or named
    # A program that opens the usual name gets the grid even if there is no such file.
    if not usual.grid or not real:
        real = [*real, usual]
    return Inputs(real, [file for file in found if file not in real])


def cached_by_aocd(settings: Settings) -> Input | None:
    folder = Path(os.environ.get("AOCD_DIR", "~/.config/aocd")).expanduser()
    return next(iter(_grids_among(folder.glob("*/2023_16_input.txt"), settings)), None)


def grid_at_absolute_path(words: Sequence[str], settings: Settings) -> Input | None:
    paths = filter(Path.is_absolute, map(Path, _paths_in_source(words)))
    return next(iter(_grids_among(paths, settings)), None)


def why_input_is_fixed(words: Sequence[str], settings: Settings) -> str | None:
    """Say why the program does not read the test grid, if its source shows that."""
    if fixed := grid_at_absolute_path(words, settings):
        return f"It names {fixed.path} by an absolute path, which leads out of the copy. Make that relative."
    if any(len(set(rows) & set("./\\|")) > 2 for rows in ROWS_IN_SOURCE.findall(_source_of(words))):
        return (
            "It has a grid in its source. If that is the one it solves, have it read a file. "
            "If it stops at a check on that grid, take the check out while you test."
        )
    return None


def _source_of(words: Sequence[str]) -> str:
    """Return the command, joined with the text of each file that it names."""
    texts = list(words)
    for path in map(absolute, named_in(words)):
        with suppress(OSError):
            if path.is_file() and path.stat().st_size < MOST_SOURCE_BYTES:
                texts.append(path.read_text(errors="replace"))
    return "\n".join(texts)


def _paths_in_source(words: Sequence[str]) -> list[str]:
    # Path.expanduser would raise an error on a string such as "~x", which names no user.
    return list(map(os.path.expanduser, QUOTED_PATH.findall(_source_of(words))))


def _nearby() -> Iterator[Path]:
    """Yield the files under this folder, and then under each parent up to the root of the repository."""
    here = Path.cwd()
    done: set[Path] = set()
    for start in (folder for folder in (here, *here.parents) if folder.is_relative_to(top_of(here))):
        folders = deque([start])
        while folders:
            with suppress(OSError):
                for path in sorted(folders.popleft().iterdir()):
                    if not path.is_dir():
                        yield path
                    elif (real := path.resolve()) not in done and not is_bulky(path):
                        done.add(real)
                        folders.append(path)
        done.add(start)


def _grids_among(paths: Iterable[Path], settings: Settings) -> list[Input]:
    found = []
    for path in paths:
        with suppress(OSError):
            if path.is_file() and path.stat().st_size:
                with path.open("rb") as file:
                    if BEGINS_WITH_A_ROW.match(file.read(256)):
                        found.append(_read(path, settings))
    return [file for file in found if file.grid and file.rows > 1 and len(set(file.grid.text)) > 2]


def _read(path: Path, settings: Settings) -> Input:
    with path.open("rb") as file:
        data = file.read(settings.max_request_bytes)
    notes = Notes()
    try:
        return Input(path, data, parse(unwrap(decode(data, notes), notes, settings), notes, settings))
    except PuzzleError as error:
        return Input(path, trouble=str(error) if data.strip() else "")


@contextmanager
def restoring(words: Sequence[str], inputs: Inputs, settings: Settings, said: list[str]) -> Iterator[None]:
    """Restore the grids that change, however the block ends, and add a sentence to `said` for each."""
    # Any grid may be at risk: the inputs, the others nearby, those that the source names, and aocd's.
    searches = [inputs, find_inputs([], None, settings)]
    if named := _paths_in_source(words):
        searches.append(find_inputs(named, None, settings))
    files = [file for real, examples in searches for file in real + examples] + [cached_by_aocd(settings)]
    paths = [path for file in files if file for path in (file.path, real_path(file.path))]
    originals = {path: original for path in dict.fromkeys(paths) if (original := _Original.of(path))}

    def restore() -> None:
        for path, original in list(originals.items()):
            if _Original.of(path) != original:
                said.append(_put_back(path, original))
            del originals[path]

    try:
        yield
    finally:
        try:
            restore()
        finally:
            restore()  # Ctrl-C may have cut the first try short. A second Ctrl-C is ignored.


class _Original(NamedTuple):
    """A file or a symbolic link, as it was before the program ran."""

    data: bytes  # For a link, this is its target.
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


def _put_back(path: Path, original: _Original) -> str:
    """Restore the file, or else save it elsewhere. Return a sentence that says which was done."""
    changed = f"Your program {'changed' if os.path.lexists(path) else 'deleted'} {Input(path).name}"
    try:
        original.put_at(path)
    except OSError as error:
        with tempfile.NamedTemporaryFile(prefix="gridlight-", suffix=f"-{path.name}", delete=False) as file:
            file.write(original.data)
        return f"{changed}, and it could not be put back: {error.strerror}. What it held is in {file.name}"
    return f"{changed}, so it was restored."
