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


def git_url(source):
    run("git", "init", "-q", folder=source)
    run("git", "add", ".", folder=source)
    run(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "commit",
        "-qm",
        "All",
        folder=source,
    )
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_it_runs_when_installed(package, source, tmp_path):
    run(*UV, "venv", "--python", sys.executable, "env", folder=tmp_path)
    run(*UV, "pip", "install", "--python", "env", package(source), folder=tmp_path)
    command = [tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin") / "gridlight"]
    with serving(f"sqlite:///{tmp_path}/installed.db", command, folder=tmp_path) as (address, _):
        page = fetch(address + post_puzzle(address, DAY_16)).decode()
        assert 'id="energized">46<' in page
        assets = set(re.findall(r'"(/static/[^"#]+)', page))
        assert any("htmx" in asset for asset in assets)
        assert all(fetch(address + asset) for asset in assets)
        assert json.loads(fetch(f"{address}/api/solve", MISTYPED.encode()))["fixes"][0]["to"] == "SANITY"
        assert fetch(f"{address}{post_puzzle(address, GOGEN)}.png").startswith(b"\x89PNG")
        # A plain install has no pictures extra.
        form = fetch(f"{address}/gogen/form").decode()
        assert ("Photograph it" in form, "[pictures]" in form) == (False, True)
        assert status_of(f"{address}/api/solve", b"\x89PNG") == 422
