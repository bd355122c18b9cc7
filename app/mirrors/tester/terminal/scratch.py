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
# What Cargo and Ninja remember of a build holds the real folder's paths, in a form that cannot be changed.
NEVER_COPIED = {".fingerprint", ".ninja_deps", ".ninja_log"}
CMAKE_CACHE = "CMakeCache.txt"
CMAKE_FOLDERS = re.compile(r"(?m)^CMAKE_(?:HOME_DIRECTORY|CACHEFILE_DIR):INTERNAL=(.+)")
CMAKE_FILES = re.compile(r"Makefile2?|.*\.(?:txt|cmake|make|ninja|d|internal|\w*proj|sln)")


@dataclass
class _Room:
    files: int
    bytes: int

    def takes(self, size: int) -> bool:
        if self.files < 1 or size > self.bytes:
            return False
        self.files, self.bytes = self.files - 1, self.bytes - size
        return True


def is_virtual_environment(folder: Path) -> bool:
    return os.access(folder / "pyvenv.cfg", os.F_OK)


def top_of(folder: Path) -> Path:
    """The root of its repository, or else itself."""
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)


class Scratch:
    def __init__(self, root: Path, folder: Path) -> None:
        self.root, self.folder, self.top = root.resolve(), folder, top_of(folder)
        self._copied: set[Path] = set()
        self._left_out: list[Path] = []
        self._guesses = 0
        self.twin(folder).mkdir(parents=True)
        self._builds: dict[Path, list[Path]] = {}  # each of CMake's folders, with those that it names
        # Helpers that all days share are often above the folder.
        for each in (folder, self.top):
            self._copy([each], _Room(*FIRST_COPY), leaves_bulk=True)

    def twin(self, path: Path) -> Path:
        return self.root.joinpath("copy", *path.parts[1:])

    def moved(self, text: str, paths: Iterable[Path]) -> str:
        """With each absolute path to one of these, or into it, leading to its twin."""
        spellings = {spelling: path for path in paths for spelling in (str(path), path.as_posix())}
        pattern = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
        return re.sub(
            rf"(?:(?<![\w./-])|(?<=-I))(?:{pattern})(?![\w.-])",
            lambda it: self.twin(spellings[it[0]]).as_posix(),
            text,
        )

    def bring(self, path: Path) -> None:
        """A file or a folder that is known to be needed."""
        self._copy([self._links_to(path)], _Room(*WHOLE_COPY), leaves_bulk=not is_bulky(path))

    def bring_more(self, error: str) -> bool:
        """What the error names, such as a missing package, or else all. False if nothing was left out."""
        waiting = [path for path in self._left_out if path not in self._copied and path.name != ".git"]
        words = set(re.findall(r"[\w@.-]+", error))
        packages = [each for path in waiting if path.name == "node_modules" for each in _inside(path)]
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
        twin = self.twin(real)
        twin.parent.mkdir(parents=True, exist_ok=True)
        twin.unlink(missing_ok=True)
        if data is not None:
            twin.write_bytes(data)
            # The file system's clock is coarse, and build tools must see that this is newer than their work.
            os.utime(twin, ns=(time.time_ns(), time.time_ns()))

    def files(self) -> set[Path]:
        return {Path(folder, name) for folder, _, names in os.walk(self.root) for name in names}

    def _links_to(self, path: Path) -> Path:
        """Copy the links on the way to a path, and return where they lead."""
        for step in [*reversed(path.parents), path]:
            if step.is_symlink():
                self._link(_real(step.parent) / step.name)
        return _real(path)

    def _link(self, link: Path) -> None:
        target, twin = _real(link), self.twin(link)
        is_device = target.exists() and not (target.is_file() or target.is_dir())
        # An interpreter finds its library from where it really is.
        is_interpreter = is_virtual_environment(link.parent.parent) and link.name.startswith("python")
        twin.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            twin.symlink_to(target if is_device or is_interpreter else self.twin(target))

    def _copy(self, paths: Iterable[Path], room: _Room, leaves_bulk: bool) -> None:
        """Breadth first, so that sources come before whatever lies deep."""
        queue = deque(paths)
        while queue:
            path = queue.popleft()
            if path in self._copied or path == self.root or path.name in NEVER_COPIED:
                continue
            with suppress(OSError):  # what we cannot read, the program cannot either
                if path.is_symlink():
                    self._link(path)
                    queue.append(_real(path))
                elif path.is_dir():
                    self.twin(path).mkdir(parents=True, exist_ok=True)
                    is_spared = leaves_bulk and path != self.folder and is_bulky(path) and _is_large(path)
                    if is_spared or not room.takes(0):
                        self._left_out.append(path)
                        if not any(self.twin(path).iterdir()):
                            self.twin(path).rmdir()
                        continue
                    if (path / CMAKE_CACHE).is_file():
                        named = CMAKE_FOLDERS.findall((path / CMAKE_CACHE).read_text(errors="replace"))
                        self._builds[path] = [self.top, *map(Path, named)]
                        queue.extend(self._builds[path])
                    queue.extend(_inside(path))
                elif path.is_file():
                    if not room.takes(size := path.stat().st_size):
                        self._left_out.append(path)
                        continue
                    self.twin(path).parent.mkdir(parents=True, exist_ok=True)
                    self.twin(path).unlink(missing_ok=True)
                    self.twin(path).touch()
                    # Files that the kernel makes up have no size, and reading one may never end.
                    (shutil.copy2 if size else shutil.copystat)(path, self.twin(path))
                    self._repoint(path)
                self._copied.add(path)

    def _repoint(self, path: Path) -> None:
        """CMake's files would go on building in the real folder. Once changed, they make it build again."""
        named = next((self._builds[each] for each in path.parents if each in self._builds), None)
        if named and CMAKE_FILES.fullmatch(path.name):
            self.twin(path).write_bytes(os.fsencode(self.moved(os.fsdecode(path.read_bytes()), named)))


def _real(path: Path) -> Path:
    """Unlike Path.resolve before Python 3.13, this takes a loop of links calmly."""
    return Path(os.path.realpath(path))


def _inside(folder: Path) -> list[Path]:
    return sorted(folder.iterdir())


def is_bulky(folder: Path) -> bool:
    return folder.name in BULKY or is_virtual_environment(folder)


def _is_large(folder: Path) -> bool:
    room = _Room(*SMALL_BULK)
    inside = (Path(at, name) for at, folders, files in os.walk(folder) for name in folders + files)
    return not all(room.takes(path.lstat().st_size) for path in inside)
