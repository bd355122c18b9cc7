import json
import sys
import tempfile

import pytest

from app.cli import main
from app.mirrors.tester.terminal import command

SOLVER = """\
import sys
def count(rows, first):
    seen, todo = set(), [first]
    while todo:
        state = r, c, a, b = todo.pop()
        if state not in seen and 0 <= r < len(rows) and 0 <= c < len(rows[0]):
            seen.add(state)
            bends = {"/": [(-b, -a)], "\\\\": [(b, a)], "-" if a else "|": [(b, a), (-b, -a)]}
            todo += [(r + x, c + y, x, y) for x, y in bends.get(rows[r][c], [(a, b)])]
    return len({state[:2] for state in seen})
def one(rows):
    return count(rows, (0, 0, 0, 1))
def two(rows, last=None):
    last = last or len(rows) - 1
    sides = [((i, 0, 0, 1), (i, last, 0, -1), (0, i, 1, 0), (last, i, -1, 0)) for i in range(last + 1)]
    return max(count(rows, start) for four in sides for start in four)
"""
PYTHON = [sys.executable, "-S"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Make the user's folder the current one. Scratch copies go in `temporary`, beside it."""
    for name in ("folder", "temporary"):
        (tmp_path / name).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    monkeypatch.chdir(tmp_path / "folder")
    return tmp_path / "folder"


@pytest.fixture(autouse=True)
def _no_fix_by_default(monkeypatch):
    """A search for a fix takes up to half a minute, so only the tests that ask for one get it."""
    monkeypatch.setattr("app.mirrors.tester.terminal.FIX_SECONDS", 0)


@pytest.fixture
def short_ladder(monkeypatch):
    """Try fewer grids on a right program. test_programs.py climbs the whole ladder."""
    monkeypatch.setattr("app.mirrors.tester.grids.RUNGS", (4, 3, 6, 2))
    monkeypatch.setattr("app.mirrors.tester.search.MORE_GRIDS", 0)


@pytest.fixture
def brief_search(monkeypatch):
    """Let the time run out once the input is found, so that a fault is reported without being shrunk."""
    diagnose = command.diagnose

    def diagnose_briefly(runs, part):
        runs.seconds_left = 0
        return diagnose(runs, part)

    monkeypatch.setattr(command, "diagnose", diagnose_briefly)


def snapshot(top):
    paths = [path for path in top.rglob("*") if path.relative_to(top).parts[0] != "temporary"]
    return {path: (path.lstat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in paths}


@pytest.fixture
def try_out(folder, capsys):
    """Give a function that runs the command on a right `one(rows)` and `two(rows)`, and more lines."""

    def run(lines, *options):
        (folder / "day16.py").write_text(SOLVER + lines)
        status = main(["test", *options, "--", *PYTHON, "day16.py"])
        out, err = capsys.readouterr()
        return status, json.loads(out) if out and "--json" in options else out, " ".join(err.split())

    return run
