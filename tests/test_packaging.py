"""The app, installed away from the checkout, has its templates, assets, font and word lists."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.samples import DAY_16, GOGEN, MISTYPED
from tests.servers import fetch, post_puzzle, serving, status_of

ROOT = Path(__file__).parent.parent
UV = [sys.executable, "-m", "uv", "--quiet"]


def run(*command, folder):
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture
def source(tmp_path):
    """A copy of what git would give someone else."""
    folder = tmp_path / "source"
    for name in run(
        "git", "ls-files", "--cached", "--others", "--exclude-standard", folder=ROOT
    ).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


def wheel(source):
    run(*UV, "build", folder=source)  # an sdist, and the wheel from that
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


@pytest.mark.subprocess
def test_it_runs_when_installed(source, tmp_path):
    run(*UV, "venv", "--python", sys.executable, "env", folder=tmp_path)
    run(*UV, "pip", "install", "--python", "env", wheel(source), folder=tmp_path)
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
