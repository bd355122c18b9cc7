"""The checks that hold the design can fail, and shared code names no puzzle."""

import re
import shutil
import subprocess

import pytest

from app.kinds import KINDS
from tests.programs import ESLINT, LINT_IMPORTS, ROOT, ensure_eslint


@pytest.mark.parametrize(
    ("module", "imported", "contract"),
    [
        ("reading/notes", "app.kinds", "Each layer"),
        ("mirrors/grid", "app.gogen.puzzle", "Each layer"),
        ("mirrors/grid", "app.web.mirrors", "Each layer"),
        ("gogen/solve", "app.store", "Each layer"),
        ("unplaced", "app.text", "Each layer"),
        ("gogen/solve", "flask", "Solving and reading"),
        ("kinds", "app.mirrors.grid", "Mirror grids are reached"),
        ("web/gogen/pages", "app.web.mirrors.view", "Mirror grids are reached"),
        ("web/home", "app.gogen.puzzle", "Gogens are reached"),
    ],
)
def test_an_import_across_the_layers_is_caught(tmp_path, module, imported, contract):
    shutil.copytree(ROOT / "app", tmp_path / "app", ignore=shutil.ignore_patterns("__pycache__", "scowl"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    with (tmp_path / "app" / f"{module}.py").open("a") as file:
        file.write(f"import {imported}\n")
    done = subprocess.run(LINT_IMPORTS, cwd=tmp_path, capture_output=True, encoding="utf-8")
    verdict = re.search(rf"{contract}.*?(KEPT|BROKEN)", " ".join(done.stdout.split()))
    assert (done.returncode, verdict[1]) == (1, "BROKEN")


@pytest.mark.parametrize(
    ("name", "source", "broken_rule"),
    [
        ("static/js/gogen/added.js", "document.title = tilte;", "no-undef"),
        ("static/js/added.js", "export const same = (a, b) => a == b;", "eqeqeq"),
        ("static/js/added.js", "htmx.trigger(document.body, 'retry');", None),
        ("static/js/paste.js", "document.title = tilte;", None),
    ],
)
def test_eslint_checks_new_files_only(name, source, broken_rule):
    assert ensure_eslint()
    command = [*ESLINT, "--no-warn-ignored", "--stdin", "--stdin-filename", name]
    done = subprocess.run(command, cwd=ROOT, input=source, capture_output=True, encoding="utf-8")
    assert done.returncode == (1 if broken_rule else 0), done.stdout + done.stderr
    assert (broken_rule or "") in done.stdout


def test_the_npm_lock_holds_no_download_addresses():
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text()


def test_shared_code_names_no_puzzle():
    """Apart from the one list, and the settings, each of which says what it limits."""
    patterns = ("app/*.py", "app/web/*.py", "app/web/links/*.py", "templates/*.html")
    shared = {file for pattern in patterns for file in ROOT.glob(pattern)}
    shared -= {ROOT / "app/kinds.py", ROOT / "app/settings.py"}
    names = "|".join(name for kind in KINDS.values() for name in (kind.name, kind.label))
    code = {file: re.sub(r'(?s)""".*?"""', "", file.read_text(encoding="utf-8")) for file in sorted(shared)}
    assert [name for name, text in code.items() if re.search(names, text, re.I)] == []


def test_one_module_enters_the_heavy_lane():
    entering = [
        file.name for file in ROOT.glob("app/**/*.py") if "lane.enter(" in file.read_text(encoding="utf-8")
    ]
    assert entering == ["work.py"]


def test_no_pattern_repeats_a_group_possessively():
    """Before 3.11.5, as in Debian 12, Python matches those wrongly. An atomic group is safe."""
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\w,{}]+\})\+")
    assert possessive.search("(?:a|b)++")
    assert [
        file.name for file in ROOT.glob("app/**/*.py") if possessive.search(file.read_text("utf-8"))
    ] == []
