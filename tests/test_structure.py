"""The scripts' linters check every new file, and spare only those in .prettierignore."""

import json
import re
import shutil
import subprocess

import pytest

from tests.programs import ESLINT, PRETTIER, ROOT, ensure_npm_packages, type_errors

pytestmark = pytest.mark.subprocess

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
    """Write these files into the folder, beside the real linters' settings."""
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


def test_eslint_checks_new_files_only(tmp_path):
    assert ensure_npm_packages()
    write(tmp_path, SCRIPTS)
    command = [*ESLINT, "--config", ROOT / "eslint.config.mjs", "--format", "json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    broken = {
        file["filePath"]: [message["ruleId"] for message in file["messages"]]
        for file in json.loads(done.stdout)
    }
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
