"""The app is served, packed and installed with all of its own files, and no others."""

import io
import json
import os
import re
import runpy
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

import pytest
from wheel.wheelfile import WheelFile

from app.files import own_files
from tests.samples import DAY_16, GOGEN, MISTYPED
from tests.servers import DIRECT, fetch, post_puzzle, serving, status_of

ROOT = Path(__file__).parent.parent
UV = [sys.executable, "-m", "uv", "--quiet"]


# A host might leave files like these in the project's folders.
STRAYS = [
    "static/.env",
    "static/puzzles.sqlite3",
    "static/backup.zip",
    "static/js/.secret.js",
    "static/old.css/notes.txt",
    "static/css/folder.css/notes.txt",
    "static/vendor/stale.js",
    "app/secrets.json",
    "app/local_settings.py",
    "app/web/__pycache__/old.txt",
    "templates/home.html.orig",
    "docs/backup.zip",
]
ONLY_GIT_KNOWS = ["app/web/local_settings.py", "templates/private.html", "docs/private.md"]


def run(*command, folder):
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture
def source(tmp_path):
    """Give a copy of the project, without the files that git ignores."""
    folder = tmp_path / "source"
    for name in run(
        "git", "ls-files", "--cached", "--others", "--exclude-standard", folder=ROOT
    ).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


def wheel(source):
    run(*UV, "build", folder=source)  # This builds an sdist, and then the wheel from the sdist.
    return str(next(source.glob("dist/*.whl")))


def test_the_npm_lock_holds_no_download_addresses():
    packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []


@pytest.mark.parametrize(
    ("bundle", "packages"),
    [("node", {"memfs", "buffer", "ieee754", "@jsonjoy.com/fs-core"}), ("sucrase", {"lines-and-columns"})],
)
def test_a_bundle_has_the_licences_of_the_packages_inside_it(bundle, packages):
    licences = (ROOT / "static" / "vendor" / f"{bundle}-LICENSES.txt").read_text(encoding="utf-8")
    assert packages <= set(re.findall(r"(?m)^===== (\S+) .*\n\n\s*\S", licences))


def test_pyodide_and_its_python_come_with_their_licences(client):
    licences = client.get("/static/any/vendor/pyodide-LICENSES.txt").text
    assert "Mozilla Public License Version 2.0" in licences
    assert "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2" in licences


def test_numpy_fits_pyodide_and_is_served_as_it_is_with_its_licence(client):
    reply = client.get("/static/any/vendor/numpy-wheel.zip", headers={"Accept-Encoding": "gzip"})
    assert reply.content_encoding is None
    with ZipFile(io.BytesIO(reply.data)) as numpy:
        about = {name.partition(".dist-info/")[2]: name for name in numpy.namelist()}
        tags = numpy.read(about["WHEEL"]).decode()
    pyodide = json.loads(client.get("/static/any/vendor/pyodide/pyodide-lock.json").data)["info"]
    assert f"pyemscripten_{pyodide['abi_version']}_wasm32" in tags
    assert "licenses/LICENSE.txt" in about


@pytest.mark.subprocess
def test_the_list_of_own_files_misses_nothing_that_git_has():
    tracked = run("git", "ls-files", "app", "templates", "static", "docs", folder=ROOT).splitlines()
    missed = {name for name in tracked if ROOT.resolve() / name not in own_files().values()}
    assert missed == {"docs/screenshots.py", "docs/images/sweep.gif"}


@pytest.mark.subprocess
@pytest.mark.parametrize("is_clone", [True, False])
def test_only_own_files_are_served_packed_and_part_of_the_release(source, tmp_path, client, is_clone):
    for folder in ("static/vendor", "app/gogen/scowl"):
        shutil.copytree(ROOT / folder, source / folder)
    if is_clone:
        run("git", "init", "--quiet", folder=source)
        run("git", "add", ".", folder=source)
    for name in [*STRAYS, *(ONLY_GIT_KNOWS if is_clone else []), "../outside/secret.js"]:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text("# A secret")
    (source / "static/js/link.js").symlink_to(tmp_path / "outside/secret.js")
    (source / "static/js/linked").symlink_to(tmp_path / "outside")
    (source / "docs/link.md").symlink_to(tmp_path / "outside/secret.js")
    name = f"gridlight-{version('gridlight')}-py3-none-any.whl"
    with serving("sqlite://", folder=source) as (address, _):
        with DIRECT.open(address) as home:
            assert home.headers["X-Release"] == client.get("/").headers["X-Release"]
        paths = [stray.replace("static/", "/static/any/") for stray in STRAYS if stray.startswith("static/")]
        paths += ["/static/any/js/link.js", "/static/any/js/linked/secret.js", "/manual/link.md"]
        assert {status_of(address + path) for path in [*paths, "/manual/private.md"]} == {404}
        (tmp_path / name).write_bytes(fetch(f"{address}/{name}"))
    with WheelFile(tmp_path / name) as packed:
        packed.extractall(tmp_path / "unpacked")  # This checks each file against its hash.
        assert [file for file in packed.namelist() if file.startswith("app/")] == list(own_files())

    (source / "static/js/new.js").write_text("")
    assert "app/static/js/new.js" in runpy.run_path(str(source / "app/files.py"))["own_files"]()


@pytest.mark.subprocess
def test_it_runs_when_installed(source, tmp_path):
    run(*UV, "venv", "--python", sys.executable, "env", folder=tmp_path)
    (source / "app/secrets.json").write_text("{}")
    with WheelFile(built := wheel(source)) as packed:
        assert [file for file in sorted(packed.namelist()) if file.startswith("app/")] == list(own_files())
    run(*UV, "pip", "install", "--python", "env", built, folder=tmp_path)
    command = [tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin") / "gridlight"]
    with serving(f"sqlite:///{tmp_path}/installed.db", command, folder=tmp_path) as (address, process):
        page = fetch(address + post_puzzle(address, DAY_16)).decode()
        assert 'id="energized">46<' in page
        assets = set(re.findall(r'"(/static/[^"#]+)', page))
        assert any("htmx" in asset for asset in assets)
        assert all(fetch(address + asset) for asset in assets)
        assert json.loads(fetch(f"{address}/api/solve", MISTYPED.encode()))["fixes"][0]["to"] == "SANITY"
        assert fetch(f"{address}{post_puzzle(address, GOGEN)}.png").startswith(b"\x89PNG")
        assert b"<h1" in fetch(f"{address}/manual/gogen.md")
        # The wheel that it hands out installs, in place of the one that was built.
        handed_out = re.search(r"pipx install \S+/(\S+)", fetch(f"{address}/mirrors/program").decode())[1]
        (tmp_path / handed_out).write_bytes(fetch(f"{address}/{handed_out}"))
        run(
            *UV,
            "pip",
            "install",
            "--python",
            "env",
            "--reinstall-package",
            "gridlight",
            handed_out,
            folder=tmp_path,
        )
        (tmp_path / "input.txt").write_text(DAY_16)
        assert run(*command, "solve", "input.txt", folder=tmp_path).startswith("Part 1: 46")
        # A plain install has no pictures extra.
        assert process.stdout.readline().startswith("It reads only text.")
        form = fetch(f"{address}/gogen/form").decode()
        assert ("Photograph it" in form, "reads only text" in form) == (False, True)
        assert status_of(f"{address}/api/solve", b"\x89PNG") == 422
