"""The linters' rules, which hold the design, can fail. Each linter runs once, on all its breaches."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.programs import ESLINT, LINT_IMPORTS, PRETTIER, ROOT, ensure_npm_packages, type_errors

pytestmark = pytest.mark.subprocess

BREACHES = [
    ("reading.notes", "app.kinds", "Each layer"),
    ("mirrors.grid", "app.gogen.puzzle", "Each layer"),
    ("mirrors.grid", "app.web.mirrors", "Each layer"),
    ("gogen.solve", "app.store", "Each layer"),
    ("gogen.solve", "flask", "Solving and reading"),
    ("kinds", "app.mirrors.grid", "Mirror grids are reached"),
    ("web.gogen.pages", "app.web.mirrors.view", "Mirror grids are reached"),
    ("web.home", "app.gogen.puzzle", "Gogens are reached"),
]
SCRIPTS = {
    "static/js/gogen/added.js": ("document.title = tilte;", ["no-undef"]),
    "static/js/added.js": ("export const same = (a, b) => a == b;", ["eqeqeq"]),
    "static/js/sound.js": ("htmx.trigger(document.body, 'retry');", []),
    "static/js/paste.js": ("document.title = tilte;", None),
}
LAYOUTS = {
    "static/js/gogen/added.js": ("export const one=1\n", True),
    "static/css/added.css": ("p{margin:0}\n", True),
    "static/js/sound.js": ("export const one = 1;\n", False),
    "static/js/paste.js": ("export const one=1\n", False),
}
TYPED = {
    "static/js/common.js": ("export const title = document.tilte;", []),
    "static/js/sound.js": ("import { title } from './common.js'; htmx.trigger('body', title);", []),
    "static/js/added.js": ("import { missing } from './common.js';", ["TS2305"]),
    "static/js/new/added.js": ("/** @param {number} n */ const f = (n) => n; f('1');", ["TS2345"]),
    "static/js/offline/worker.js": ("skipWaiting(); SITE.relaese;", ["TS2551"]),
    "static/js/program/sandbox/frame.js": ("parent.focus(); importScripts();", ["TS2304"]),
    "static/js/program/sandbox/added.js": ("importScripts(); document.title;", ["TS2584"]),
}


def make_project(folder, files):
    """These files, under the real checks' settings."""
    assert ensure_npm_packages()
    for name in (".prettierignore", "eslint.config.mjs", "package.json", "tsconfig.json"):
        shutil.copy(ROOT / name, folder)
    shutil.copytree(ROOT / "tests/types", folder / "tests/types")
    shutil.copytree(ROOT / "node_modules/htmx.org", folder / "node_modules/htmx.org")
    write(folder, files)


def write(folder, files):
    for name, (source, _) in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(source, newline="\n")


def test_an_import_across_the_layers_is_caught(tmp_path):
    shutil.copytree(ROOT / "app", tmp_path / "app", ignore=shutil.ignore_patterns("__pycache__", "scowl"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "app/unplaced.py").touch()
    for module, imported, _ in BREACHES:
        with (tmp_path / "app" / f"{module.replace('.', '/')}.py").open("a") as file:
            file.write(f"import {imported}\n")
    done = subprocess.run(LINT_IMPORTS, cwd=tmp_path, capture_output=True, encoding="utf-8")
    broken = " ".join(done.stdout.partition("Broken contracts")[2].split())
    _, *parts = re.split(f"({'|'.join({contract for *_, contract in BREACHES})})", broken)
    said = dict(zip(parts[::2], parts[1::2], strict=True))
    assert done.returncode == 1
    assert [each for each in BREACHES if "app.{} -> {}".format(*each) not in said[each[2]]] == []
    assert "app.unplaced" in said["Each layer"]


def test_eslint_checks_new_files_only(tmp_path):
    assert ensure_npm_packages()
    write(tmp_path, SCRIPTS)
    command = [*ESLINT, "--config", ROOT / "eslint.config.mjs", "--format", "json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    broken = {each["filePath"]: [it["ruleId"] for it in each["messages"]] for each in json.loads(done.stdout)}
    assert done.returncode == 1
    assert broken == {
        str(tmp_path / name): rules for name, (_, rules) in SCRIPTS.items() if rules is not None
    }


def test_prettier_checks_new_files_only(tmp_path):
    make_project(tmp_path, LAYOUTS)
    done = subprocess.run([*PRETTIER, "--no-color"], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    assert set(re.findall(r"^\[warn\] (\S+)$", done.stderr, re.MULTILINE)) == {
        name for name, (_, fails) in LAYOUTS.items() if fails
    }


def test_tsc_checks_new_files_only_and_each_with_its_own_globals(tmp_path):
    make_project(tmp_path, TYPED)
    found = [re.match(r"(.*?)\(.*?error (TS\d+)", error).groups() for error in type_errors(tmp_path)]
    assert sorted(found) == sorted((name, code) for name, (_, codes) in TYPED.items() for code in codes)


def test_only_one_module_may_load_a_font():
    command = [sys.executable, "-m", "ruff", "check", "--stdin-filename", "app/added.py"]
    source = "from PIL import ImageFont\n\nImageFont.truetype('inter.woff2')\n"
    assert "TID251" in subprocess.run(command, cwd=ROOT, input=source, capture_output=True, text=True).stdout
