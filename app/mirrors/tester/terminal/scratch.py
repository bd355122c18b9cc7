"""A copy of the user's folder, through which nothing of theirs can be written.

Each path has its *twin* under the scratch root, so `../input.txt` is where the program expects it. Files are
copied and never linked, and a symbolic link leads to its target's twin. To be quick, the first copy is of the
nearest files only. The rest are *left out*, and brought in if the program turns out to need them.
"""

import os
import re
import shutil
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

BULKY = {"node_modules", "target", ".git", ".gradle", ".stack-work", "dist-newstyle", "_build", ".zig-cache"}
FIRST_COPY = 2_000, 100 << 20  # files and bytes
SMALL_BULK = 300, 30 << 20
WHOLE_COPY = 200_000, 4 << 30
MOST_GUESSES = 20
# Cargo's and Ninja's records of a build hold the real folder's paths, in a form that cannot be changed.
NEVER_COPIED = {".fingerprint", ".ninja_deps", ".ninja_log"}
CMAKE_CACHE = "CMakeCache.txt"
CMAKE_FOLDERS = re.compile(r"(?m)^CMAKE_(?:HOME_DIRECTORY|CACHEFILE_DIR):INTERNAL=(.+)")
CMAKE_FILES = re.compile(r"Makefile2?|.*\.(?:txt|cmake|make|ninja|d|internal|\w*proj|sln)")


@dataclass
class _Room:
    """How much more may be copied."""

    files: int
    bytes: int

    def take(self, size: int) -> bool:
        if self.files < 1 or size > self.bytes:
            return False
        self.files, self.bytes = self.files - 1, self.bytes - size
        return True


class Scratch:
    def __init__(self, root: Path, folder: Path) -> None:
        self.root, self.folder, self.top = root.resolve(), folder, top_of(folder)
        self._copied: set[Path] = set()
        self._known_files: set[Path] = set()  # twins that we wrote, or have already reported as new
        self._left_out: list[Path] = []
        self._guesses = 0
        self.twin(folder).mkdir(parents=True)
        self._builds: dict[Path, list[Path]] = {}  # each CMake build folder, and the folders that it names
        # Helpers that all days share are often above the folder.
        for path in (folder, self.top):
            self._copy([path], _Room(*FIRST_COPY), leaves_bulk=True)

    def twin(self, path: Path) -> Path:
        return self.root.joinpath("copy", *path.parts[1:])

    def moved(self, text: str, paths: Iterable[Path]) -> str:
        """Return the text with each of these absolute paths replaced by its twin."""
        spellings = {spelling: path for path in paths for spelling in (str(path), path.as_posix())}
        pattern = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
        return re.sub(
            rf"(?:(?<![\w./-])|(?<=-I))(?:{pattern})(?![\w.-])",
            lambda match: self.twin(spellings[match[0]]).as_posix(),
            text,
        )

    def bring(self, path: Path) -> None:
        """Copy a file or a folder that is known to be needed."""
        self._copy([self._links_to(path)], _Room(*WHOLE_COPY), leaves_bulk=not is_bulky(path))

    def bring_more(self, error: str) -> bool:
        """Copy the packages that the error names, or else all that was left out. Return whether any was."""
        waiting = [path for path in self._left_out if path not in self._copied and path.name != ".git"]
        words = set(re.findall(r"[\w@.-]+", error))
        packages = [path for folder in waiting if folder.name == "node_modules" for path in folder.iterdir()]
        named = [path for path in packages if path.name in words and path not in self._copied]
        if named and self._guesses < MOST_GUESSES:
            self._guesses += 1
            self._copy(named, _Room(*WHOLE_COPY), leaves_bulk=False)
            return True
        self._copy(waiting, _Room(*WHOLE_COPY), leaves_bulk=False)
        self._left_out = []
        return bool(waiting)

    def put(self, path: Path, data: bytes | None) -> None:
        """Replace the file's twin, or with None remove it."""
        real = self._links_to(path)
        self._copied.add(real)
        twin = self._cleared_twin(real)
        if data is not None:
            twin.write_bytes(data)
            # The file system's clock is coarse, and build tools must see that this is newer than their work.
            os.utime(twin, ns=(time.time_ns(), time.time_ns()))

    def take_new_files(self) -> set[Path]:
        """Return the files that a program has made in the copy since the last call."""
        files = {Path(folder, name) for folder, _, names in os.walk(self.root) for name in names}
        new = {path for path in files - self._known_files if not path.is_symlink()}
        self._known_files |= new
        return new

    def _cleared_twin(self, path: Path) -> Path:
        """Return the file's twin, with its folder made and nothing in its place."""
        twin = self.twin(path)
        twin.parent.mkdir(parents=True, exist_ok=True)
        twin.unlink(missing_ok=True)
        self._known_files.add(twin)
        return twin

    def _links_to(self, path: Path) -> Path:
        """Copy the links on the way to a path, and return where they lead."""
        for step in [*reversed(path.parents), path]:
            if step.is_symlink():
                self._copy_link(real_path(step.parent) / step.name)
        return real_path(path)

    def _copy(self, paths: Iterable[Path], room: _Room, leaves_bulk: bool) -> None:
        """Copy breadth first, so that sources are taken before whatever lies deep."""
        queue = deque(paths)
        while queue:
            path = queue.popleft()
            if path in self._copied or path == self.root or path.name in NEVER_COPIED:
                continue
            with suppress(OSError):  # If we cannot read it, the program cannot either.
                if path.is_symlink():
                    self._copy_link(path)
                    queue.append(real_path(path))
                elif path.is_dir():
                    is_spared = leaves_bulk and path != self.folder and is_bulky(path) and _is_large(path)
                    if is_spared or not room.take(0):
                        self._left_out.append(path)
                        continue
                    self.twin(path).mkdir(parents=True, exist_ok=True)
                    if (path / CMAKE_CACHE).is_file():
                        named = CMAKE_FOLDERS.findall((path / CMAKE_CACHE).read_text(errors="replace"))
                        self._builds[path] = [self.top, *map(Path, named)]
                        queue.extend(map(self._links_to, filter(os.path.isdir, self._builds[path])))
                    queue.extend(sorted(path.iterdir()))
                elif path.is_file():
                    if not room.take(path.stat().st_size):
                        self._left_out.append(path)
                        continue
                    self._copy_file(path)
                self._copied.add(path)

    def _copy_link(self, link: Path) -> None:
        target, twin = real_path(link), self.twin(link)
        is_device = target.exists() and not (target.is_file() or target.is_dir())
        # An interpreter finds its library from where it really is.
        is_interpreter = is_installed(link) and link.name.startswith("python")
        twin.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            twin.symlink_to(target if is_device or is_interpreter else self.twin(target))

    def _copy_file(self, path: Path) -> None:
        twin = self._cleared_twin(path)
        twin.touch()
        # Files that the kernel makes up have no size, and reading one may never end.
        if path.stat().st_size:
            shutil.copyfile(path, twin)
        shutil.copystat(path, twin)
        # CMake's files would go on building in the real folder. Changing them also makes it build again.
        named = next((self._builds[folder] for folder in path.parents if folder in self._builds), None)
        if named and CMAKE_FILES.fullmatch(path.name):
            twin.write_bytes(os.fsencode(self.moved(os.fsdecode(path.read_bytes()), named)))


def real_path(path: Path | str) -> Path:
    """Resolve the path's links. Path.resolve raises an error on a loop of them before Python 3.13."""
    return Path(os.path.realpath(path))


def top_of(folder: Path) -> Path:
    """Return the root of the folder's repository, or else the folder itself."""
    return next((path for path in (folder, *folder.parents) if (path / ".git").exists()), folder)


def is_installed(path: Path) -> bool:
    """Return whether this is one of a virtual environment's programs, which work only where they are."""
    return os.access(path.parent.parent / "pyvenv.cfg", os.F_OK)


def is_bulky(folder: Path) -> bool:
    return folder.name in BULKY or os.access(folder / "pyvenv.cfg", os.F_OK)


def _is_large(folder: Path) -> bool:
    room = _Room(*SMALL_BULK)
    inside = (Path(parent, name) for parent, folders, files in os.walk(folder) for name in folders + files)
    return not all(room.take(path.lstat().st_size) for path in inside)
