"""The project's own files: the one list of what is served, packed into a wheel, and hashed as the release.

Anything else that lies in these folders, such as a host's secrets or backups, is never published.
The build runs this file too, so it imports only the standard library.
"""

import shutil
import subprocess
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# An installed package holds the other folders, and in a checkout they are beside it.
_HOME = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
TEMPLATES = _HOME / "templates"
STATIC = _HOME / "static"
DOCS = _HOME / "docs"

# By its place in a wheel: each folder, and the patterns of its files. A test names any that they miss.
FOLDERS = {
    "app": (
        PACKAGE,
        "__init__.py cache.py cli.py examples.py files.py kind.py kinds.py settings.py text.py "
        "drawing/*.py gogen/**/*.py mirrors/**/*.py picture_reader/*.py reading/*.py store/*.py web/**/*.py "
        "*/examples/*.txt gogen/unprintable.txt mirrors/mistakes/test-grid.txt",
    ),
    "app/templates": (TEMPLATES, "**/*.html **/*.svg"),
    "app/static": (STATIC, "css/*.css js/**/*.js js/**/*.py examples/*.js examples/*.py *.svg"),
    "app/docs": (DOCS, "*.md images/*.png"),
}
# The build lists here what it has copied from npm, by its place in a wheel.
COPIED = STATIC / "vendor" / "files.txt"


@cache
def own_files() -> dict[str, Path]:
    """By their places in a wheel, in order."""
    untracked, files = _untracked(), {}
    for place, (folder, patterns) in FOLDERS.items():
        for file in {file for pattern in patterns.split() for file in folder.glob(pattern)} - untracked:
            files[f"{place}/{file.relative_to(folder).as_posix()}"] = file
    for name in COPIED.read_text().split():
        files[name] = (_HOME if name.startswith("app/static/") else PACKAGE) / name.removeprefix("app/")
    return {name: file for name, file in sorted(files.items()) if "/." not in name and _is_plain(file)}


def files_in(place: str) -> dict[str, Path]:
    """Those under a folder of the wheel, by their names there."""
    return {name.removeprefix(place): file for name, file in own_files().items() if name.startswith(place)}


def _untracked() -> set[Path]:
    """What lies in a clone but was never added to git. A new file in `static/` is served without that."""
    if not ((_HOME / ".git").exists() and (git := shutil.which("git"))):
        return set()
    # A server often runs as another user than the clone's owner, whom git would refuse.
    command = [git, "-c", f"safe.directory={_HOME.as_posix()}", "ls-files", "-z", "--others"]
    names = subprocess.run([*command, "app", "templates", "docs"], cwd=_HOME, capture_output=True).stdout
    return {_HOME / name for name in names.decode(errors="replace").split("\0")}


def _is_plain(file: Path) -> bool:
    """It is not a folder, nor reached through a symbolic link."""
    return file.is_file() and file.resolve() == file
