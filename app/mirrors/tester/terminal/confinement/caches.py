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
from app.mirrors.tester.terminal.scratch import real_path

CACHE_VARIABLE = re.compile(r"(?i)cache|^(?:CARGO|GRADLE_USER|XDG_\w+)_HOME$|^DENO_DIR$")
SHARD = re.compile(r"[0-9a-f]{1,2}")  # a folder for the entries whose hashes start so
LARGEST_COPY = 200 << 20


class Caches:
    def __init__(self, folder: Path) -> None:
        self.writable, self.home = folder / "caches", folder / "home"
        for place in (self.writable, self.home):
            place.mkdir()
        self._real_home = real_path(os.path.expanduser("~"))  # noqa: PTH111 (Path.home may raise)
        self._opened: set[Path] = set()

    def redirected(self, environment: Mapping[str, str]) -> dict[str, str]:
        """Return the environment, with HOME and the caches' variables leading to any stand-ins."""
        changed = {"HOME": str(self.home)} if self._opened else {}
        for name, path in _named_caches(environment).items():
            if any(path.is_relative_to(cache) for cache in self._opened):
                changed[name] = str(self._stand_in(path))
        return {**environment, **changed}

    def with_real_path(self, refusal: Refusal) -> Refusal:
        if refusal.path and refusal.path.is_relative_to(self.home):
            return refusal._replace(path=self._real_home / refusal.path.relative_to(self.home))
        return refusal

    def with_real_paths(self, text: str) -> str:
        return text.replace(str(self.home), str(self._real_home)).replace(str(self.writable), "")

    def make_room_for(self, refusal: Refusal) -> bool:
        """If the refused write was to a cache, give it somewhere to go. Return whether anything changed."""
        path = refusal.path
        if not path or not (cache := self._cache_of(path, refusal.makes_folder)):
            return False
        steps = [step for step in (*reversed(path.parents), path) if step.is_relative_to(cache)]
        shard = next((step for step in steps if SHARD.fullmatch(step.name)), None)
        try:
            has_changed = self._open(cache)
            for step in steps:
                has_changed |= self._replace_link(step)
            # The next grid would go to another shard, and each refusal costs a run.
            if has_changed and shard:
                self._replace_links_under(shard.parent, SHARD)
        except OSError:
            return False
        return has_changed

    def replace_links_named(self, errors: str) -> bool:
        """If the errors name one of our links, turn it and its neighbours into folders, as uv needs."""
        for name in re.findall(rf"{re.escape(str(self.home.parent))}/[^\s'\"`:]+", errors):
            link = real_path(Path(name).parent) / Path(name).name
            if link.is_symlink() and link == self._stand_in(link.readlink()) and link.is_dir():
                with suppress(OSError):
                    self._replace_links_under(link.readlink().parent)
                return not link.is_symlink()
        return False

    def _cache_of(self, path: Path, makes_folder: bool) -> Path | None:
        """Return the cache around the path: a hidden folder in ~, ~/Library, or one named by a variable."""
        entries = _inside(self._real_home)
        if path.parent == self._real_home and (makes_folder or path.name == ".cache"):
            entries.append(path)
        hidden = [entry for entry in entries if entry.name.startswith(".") or entry.name == "Library"]
        caches = [*map(real_path, hidden), *_named_caches(os.environ).values()]
        around = [cache for cache in caches if path.is_relative_to(cache) and not cache.is_file()]
        return min((cache for cache in around if not self._real_home.is_relative_to(cache)), default=None)

    def _open(self, cache: Path) -> bool:
        """Give the cache a stand-in, and link the stand-in home to it. Return False if it had one."""
        if cache in self._opened:
            return False
        self._opened.add(cache)
        self._fill(cache)
        unmade = [folder for folder in self._opened if folder.parent == self._real_home]
        for entry in {*_inside(self._real_home), *unmade}:
            link = self.home / entry.name
            link.unlink(missing_ok=True)
            link.symlink_to(self._stand_in(real_path(entry)) if real_path(entry) in self._opened else entry)
        return True

    def _replace_link(self, path: Path) -> bool:
        """If the path's stand-in is only a link to it, replace the link with a folder or a copy."""
        stand_in = self._stand_in(path)
        # A link that is reached through another link may be the user's own, in the real cache.
        is_ours = stand_in.is_symlink() and real_path(stand_in.parent) == stand_in.parent
        if not is_ours or stand_in.readlink() != path:
            return False
        if path.is_dir():
            stand_in.unlink()
            self._fill(path)
        elif path.is_file() and path.stat().st_size <= LARGEST_COPY:
            stand_in.unlink()
            shutil.copy2(path, stand_in)
        return not stand_in.is_symlink()

    def _replace_links_under(self, top: Path, names: re.Pattern[str] | None = None) -> None:
        """Replace the links to all the folders under `top`, or only to those whose names match."""
        for parent, folders, _ in os.walk(top):
            folders[:] = [name for name in folders if not names or names.fullmatch(name)]
            for name in folders:
                self._replace_link(Path(parent, name))

    def _fill(self, folder: Path) -> None:
        """Make the folder's stand-in, with a link to each of its entries."""
        if real_path(self._stand_in(folder)) != self._stand_in(folder):
            return  # The stand-in is a link in another cache's stand-in, and leads to the real folder.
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
        name: real_path(value)
        for name, value in environment.items()
        if CACHE_VARIABLE.search(name) and Path(value).is_absolute()
    }


def _inside(folder: Path) -> list[Path]:
    with suppress(OSError):
        return list(folder.iterdir())
    return []
