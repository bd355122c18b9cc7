"""The project's settings for pytest put a limit on each test's time."""

import subprocess
import sys

import pytest

from tests.programs import ROOT

STUCK = """\
import time
def test_that_hangs(): time.sleep(100)
def test_that_comes_after(): pass
"""


@pytest.mark.subprocess
def test_a_test_that_hangs_ends_the_run_and_is_named(tmp_path, pytestconfig):
    assert float(pytestconfig.getini("faulthandler_timeout")) > 0
    (tmp_path / "test_stuck.py").write_text(STUCK)
    settings = ["-c", ROOT / "pyproject.toml", "--rootdir", tmp_path, "-o", "faulthandler_timeout=1"]
    command = [sys.executable, "-m", "pytest", "--numprocesses=1", *settings, "test_stuck.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "crashed while running 'test_stuck.py::test_that_hangs'" in done.stdout
    assert " 1 failed in " in done.stdout
    assert "line 2 in test_that_hangs" in done.stderr
