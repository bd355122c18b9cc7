import json
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from app.cli import main
from tests.samples import DAY_16
from tests.servers import GRIDLIGHT


@pytest.fixture
def solve(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "puzzle.txt").write_text(text)
        return main(["solve", str(tmp_path / "puzzle.txt"), *options]), *capsys.readouterr()

    return run


def test_solve_prints_both_parts(solve):
    assert solve(DAY_16) == (0, "Part 1: 46\nPart 2: 51 (from top-4)\n", "")


@pytest.mark.subprocess
def test_solve_reads_standard_input_and_prints_json():
    done = subprocess.run(
        [*GRIDLIGHT, "solve", "--json"], input=DAY_16.encode(), capture_output=True, check=True
    )
    assert json.loads(done.stdout)["part2"] == 51


def test_a_bad_puzzle_exits_with_its_place(solve):
    status, out, err = solve("....\n.x..\n....")
    assert (status, out) == (1, "")
    assert err.startswith("Line 2, column 2")
    assert err.endswith("\n  .x..\n   ^\n")


def test_a_missing_file_is_named(capsys):
    assert main(["solve", "no-such.txt"]) == 1
    assert "Cannot read no-such.txt" in capsys.readouterr().err


@pytest.mark.subprocess
def test_a_port_in_use_is_a_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = subprocess.run(
            [*GRIDLIGHT, "--port", str(taken.getsockname()[1])], capture_output=True, text=True
        )
    assert done.returncode == 1
    assert done.stderr.startswith("Cannot listen on 127.0.0.1")


def test_on_windows_the_port_is_not_shared(monkeypatch):
    """On Windows, a socket with SO_REUSEADDR takes a port that is in use."""
    reused, bind = [], socket.socket.bind

    def record(listener, address):
        reused.append(listener.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR))
        bind(listener, address)

    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(socket, "os", SimpleNamespace(name="nt"))
        monkeypatch.setattr(socket.socket, "bind", record)
        assert main(["--port", str(taken.getsockname()[1])]) == 1
    assert reused == [0]


@pytest.mark.parametrize(
    ("command", "said"), [([], "GRIDLIGHT_DATABASE_URL"), (["solve"], "{mirrors,gogen}")]
)
@pytest.mark.subprocess
def test_help_loads_nothing_heavy(command, said):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *GRIDLIGHT[1:], *command, "--help"],
        capture_output=True,
        text=True,
    )
    assert said in done.stdout
    assert "app.cli" in done.stderr
    heavy = ("scipy", "numpy", "flask", "PIL", "sqlalchemy", "charset_normalizer")
    assert not [module for module in heavy if module in done.stderr]
