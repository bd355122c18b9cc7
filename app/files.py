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

# Maps each folder's place in a wheel to its path here and the patterns of its files.
# A test fails if a committed file matches no pattern.
FOLDERS = {
    "app": (
        PACKAGE,
        "__init__.py cache.py cli.py files.py kind.py kinds.py settings.py text.py "
        "drawing/*.py gogen/**/*.py mirrors/**/*.py picture_reader/*.py reading/*.py store/*.py web/**/*.py "
        "*/examples/*.txt gogen/*.txt mirrors/mistakes/test-grid.txt",
    ),
    "app/templates": (TEMPLATES, "**/*.html"),
    "app/static": (STATIC, "css/*.css js/**/*.js js/**/*.py examples/*.js examples/*.py *.svg"),
    "app/docs": (DOCS, "*.md images/*.png"),
}
# In this file, the build lists what it has copied from other packages.
COPIED = STATIC / "vendor" / "files.txt"


@cache
def own_files() -> dict[str, Path]:
    """Return every published file, keyed by its path in a wheel."""
    untracked, files = _untracked(), {}
    for place, (folder, patterns) in FOLDERS.items():
        for file in {file for pattern in patterns.split() for file in folder.glob(pattern)} - untracked:
            files[f"{place}/{file.relative_to(folder).as_posix()}"] = file
    for name in COPIED.read_text().split():
        files[name] = (_HOME if name.startswith("app/static/") else PACKAGE) / name.removeprefix("app/")
    return {name: file for name, file in sorted(files.items()) if "/." not in name and _is_plain(file)}


def files_in(place: str) -> dict[str, Path]:
    """Return the files under one folder of the wheel, keyed by their names in that folder."""
    return {name.removeprefix(place): file for name, file in own_files().items() if name.startswith(place)}


def _untracked() -> set[Path]:
    """Return the files in a clone that were never added to git. `static/` is exempt, to ease editing."""
    if not ((_HOME / ".git").exists() and (git := shutil.which("git"))):
        return set()
    # A server often runs as another user than the clone's owner, whom git would refuse.
    command = [git, "-c", f"safe.directory={_HOME.as_posix()}", "ls-files", "-z", "--others"]
    names = subprocess.run([*command, "app", "templates", "docs"], cwd=_HOME, capture_output=True).stdout
    return {_HOME / name for name in names.decode(errors="replace").split("\0")}


def _is_plain(file: Path) -> bool:
    """Return whether this is a regular file, with no symbolic link in its path."""
    return file.is_file() and file.resolve() == file
