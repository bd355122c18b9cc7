"""Stand-ins for the caches that tools keep in the home folder, made when a write to one has been refused.

The real ones must stay as they are: a program that caches its input would leave a test grid there. Nor will
an empty one do, since a run cannot download its packages again. So a *stand-in* is a writable folder of links
to what the real one holds, and a link becomes a folder or a copy when something wants to write there.
Tools find it through a *stand-in home*, which holds only links and cannot be written.

    home/notes.txt  -> /home/me/notes.txt
    home/.cache     -> caches/home/me/.cache
                       caches/home/me/.cache/pip -> /home/me/.cache/pip
                       caches/home/me/.cache/uv/
"""

import os
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from app.mirrors.tester.terminal.confinement.refusals import Refusal

NAMES_A_CACHE = re.compile(r"(?i)cache|^(?:CARGO|GRADLE_USER|XDG_\w+)_HOME$|^DENO_DIR$")  # of a variable
SHARD = re.compile(r"[0-9a-f]{1,2}")  # a folder for the entries whose hashes start so
LARGEST_COPY = 200 << 20


class Caches:
    def __init__(self, folder: Path) -> None:
        self.writable, self.home = folder / "caches", folder / "home"
        for place in (self.writable, self.home):
            place.mkdir()
        self._real_home = _real(os.path.expanduser("~"))  # noqa: PTH111 (Path.home may raise)
        self._opened: set[Path] = set()

    def redirected(self, environment: Mapping[str, str]) -> dict[str, str]:
        """Until a cache has a stand-in, nothing changes."""
        changed = {"HOME": str(self.home)} if self._opened else {}
        for name, path in _named_caches(environment).items():
            if any(path.is_relative_to(cache) for cache in self._opened):
                changed[name] = str(self._stand_in(path))
        return {**environment, **changed}

    def real(self, refusal: Refusal) -> Refusal:
        """With the path that the user knows."""
        if refusal.path and refusal.path.is_relative_to(self.home):
            return refusal._replace(path=self._real_home / refusal.path.relative_to(self.home))
        return refusal

    def make_room_for(self, refusal: Refusal) -> bool:
        """True if the write was to a cache, and now has somewhere new to go."""
        path, cache = refusal.path, self._cache_of(refusal)
        if not path or not cache:
            return False
        steps = [step for step in (*reversed(path.parents), path) if step.is_relative_to(cache)]
        try:
            has_changed = self._open(cache) | any([self._unlink(step) for step in steps])  # noqa: C419
            # The next grid would go to another shard, and each refusal costs a run.
            if has_changed and (shard := next((step for step in steps if SHARD.fullmatch(step.name)), None)):
                self._unlink_folders(shard.parent, SHARD)
        except OSError:
            return False
        return has_changed

    def unlink_named(self, errors: str) -> bool:
        """uv fails on a link where it expects a folder, and names it. Then all beside it become folders."""
        for name in re.findall(rf"{re.escape(str(self.home.parent))}/[^\s'\"`:]+", errors):
            link = _real(Path(name).parent) / Path(name).name
            if link.is_symlink() and link == self._stand_in(link.readlink()) and link.is_dir():
                with suppress(OSError):
                    self._unlink_folders(link.readlink().parent)
                return not link.is_symlink()
        return False

    def with_real_paths(self, text: str) -> str:
        return text.replace(str(self.home), str(self._real_home)).replace(str(self.writable), "")

    def _cache_of(self, refusal: Refusal) -> Path | None:
        """A hidden folder in the home folder, macOS's Library, or a folder that a variable calls a cache."""
        if not (path := refusal.path):
            return None
        entries = _inside(self._real_home)
        if path.parent == self._real_home and (refusal.makes_folder or path.name == ".cache"):
            entries.append(path)
        hidden = [entry for entry in entries if entry.name.startswith(".") or entry.name == "Library"]
        caches = [*map(_real, hidden), *_named_caches(os.environ).values()]
        around = [cache for cache in caches if path.is_relative_to(cache) and not cache.is_file()]
        return min((cache for cache in around if not self._real_home.is_relative_to(cache)), default=None)

    def _open(self, cache: Path) -> bool:
        if cache in self._opened:
            return False
        self._opened.add(cache)
        self._fill(cache)
        unmade = [folder for folder in self._opened if folder.parent == self._real_home]
        for entry in {*_inside(self._real_home), *unmade}:
            link = self.home / entry.name
            link.unlink(missing_ok=True)
            link.symlink_to(self._stand_in(_real(entry)) if _real(entry) in self._opened else entry)
        return True

    def _unlink(self, path: Path) -> bool:
        """If its stand-in is only a link to it, make that a folder or a copy."""
        stand_in = self._stand_in(path)
        # A link that is reached through another link may be the user's own, in the real cache.
        if (
            not stand_in.is_symlink()
            or _real(stand_in.parent) != stand_in.parent
            or stand_in.readlink() != path
        ):
            return False
        if path.is_dir():
            stand_in.unlink()
            self._fill(path)
        elif path.is_file() and path.stat().st_size <= LARGEST_COPY:
            stand_in.unlink()
            shutil.copy2(path, stand_in)
        return not stand_in.is_symlink()

    def _unlink_folders(self, top: Path, names: re.Pattern[str] | None = None) -> None:
        """All the folders under this one, or those with such names."""
        for at, folders, _ in os.walk(top):
            folders[:] = [name for name in folders if not names or names.fullmatch(name)]
            for name in folders:
                self._unlink(Path(at, name))

    def _fill(self, folder: Path) -> None:
        if _real(self._stand_in(folder)) != self._stand_in(folder):
            return  # It is a link in another cache's stand-in, and leads to the real folder.
        self._stand_in(folder).mkdir(parents=True, exist_ok=True)
        for entry in _inside(folder):
            with suppress(OSError):
                # An empty file is usually a lock, which the tool is about to open for writing.
                if entry.is_file() and not entry.stat().st_size:
                    self._stand_in(entry).touch(exist_ok=False)
                else:
                    self._stand_in(entry).symlink_to(entry)

    def _stand_in(self, path: Path) -> Path:
        return self.writable.joinpath(*path.parts[1:])


def _named_caches(environment: Mapping[str, str]) -> dict[str, Path]:
    return {
        name: _real(value)
        for name, value in environment.items()
        if NAMES_A_CACHE.search(name) and Path(value).is_absolute()
    }


def _real(path: Path | str) -> Path:
    return Path(os.path.realpath(path))


def _inside(folder: Path) -> list[Path]:
    with suppress(OSError):
        return list(folder.iterdir())
    return []
