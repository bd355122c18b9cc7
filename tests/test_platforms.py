"""The README's commands have wheels to install on each platform, with pictures wherever those can be had."""

import io
import shutil
import subprocess
import sys

import pytest
from packaging.markers import Marker

from app import picture_reader
from tests.programs import ROOT

UV = [sys.executable, "-m", "uv", "--quiet"]
LINUX, MAC, INTEL_MAC = "x86_64-manylinux_2_28", "aarch64-apple-darwin", "x86_64-apple-darwin"
HAS_PICTURES = {
    (LINUX, "3.11"): True,
    (LINUX, "3.15"): False,
    ("aarch64-manylinux_2_28", "3.14"): True,
    (MAC, "3.14"): True,
    (MAC, "3.15"): False,
    (INTEL_MAC, "3.13"): True,
    (INTEL_MAC, "3.14"): False,
    ("x86_64-pc-windows-msvc", "3.14"): True,
    ("aarch64-pc-windows-msvc", "3.13"): False,
}
ADVICE = "pip install"


def uv(*arguments, folder):
    command = [*UV, *arguments, "--python", sys.executable]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    """`uv run` picks one set of versions for all platforms. Where that set installs, pip can find one too."""
    folder = tmp_path_factory.mktemp("locked")
    shutil.copy(ROOT / "pyproject.toml", folder)
    for name, options in {"dev": [], "core": ["--no-dev"]}.items():
        uv("export", "--no-hashes", "--no-emit-project", "-o", f"{name}.txt", *options, folder=folder)
    return folder


def wheels_for(system, python, requirements, folder):
    target = ["--python-platform", system, "--python-version", python]
    return uv("pip", "compile", "--no-deps", "--only-binary", ":all:", *target, requirements, folder=folder)


@pytest.mark.subprocess
@pytest.mark.parametrize(("system", "python"), HAS_PICTURES)
def test_everything_has_a_wheel(locked, monkeypatch, system, python):
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", "14.0")
    wheels = wheels_for(system, python, "dev.txt", locked)
    assert ("psycopg==" in wheels, "onnxruntime==" in wheels) == (True, HAS_PICTURES[system, python])


@pytest.mark.subprocess
def test_alpine_has_the_core(locked):
    assert "scipy==" in wheels_for("x86_64-unknown-linux-musl", "3.13", "core.txt", locked)


@pytest.fixture
def without_the_extra(monkeypatch):
    monkeypatch.setattr(picture_reader, "MODULES", ("not_installed",))
    remembered = (picture_reader.can_read_pictures, picture_reader.why_only_text)
    for function in remembered:
        function.cache_clear()
    yield
    for function in remembered:
        function.cache_clear()


@pytest.mark.usefixtures("without_the_extra")
@pytest.mark.parametrize(
    ("python", "machine", "tag", "is_advised"),
    [
        ("3.12", "x86_64", "manylinux_2_27_x86_64", True),
        ("3.12", "AMD64", "win_amd64", True),
        ("3.15", "x86_64", "manylinux_2_27_x86_64", False),
        ("3.12", "ARM64", "win_arm64", False),
        ("3.12", "x86_64", "musllinux_1_2_x86_64", False),
        ("3.12", "arm64", "macosx_12_0_arm64", False),
    ],
)
def test_the_extra_is_advised_only_where_it_installs(client, monkeypatch, python, machine, tag, is_advised):
    environment = {"python_version": python, "platform_machine": machine}
    evaluate = Marker.evaluate
    monkeypatch.setattr(Marker, "evaluate", lambda self, more: evaluate(self, environment | more))
    monkeypatch.setattr(picture_reader, "platform_tags", lambda: [tag])
    sent = client.post(
        "/puzzles", data={"file": (io.BytesIO(b"\x89PNG"), "paper.png")}, headers={"X-In-Place": "1"}
    )
    for said in (client.get("/").text, client.get("/gogen/form").text, sent.json["error"]):
        assert "reads only text" in said
        assert (ADVICE in said, "not made for" in said) == (is_advised, not is_advised)
