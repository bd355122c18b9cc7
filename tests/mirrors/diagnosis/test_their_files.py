"""Nothing of the user's is written, and nothing is left behind."""

import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from app.mirrors.diagnosis.runs import Request
from app.mirrors.diagnosis.terminal import process
from app.mirrors.diagnosis.terminal.inputs import Input, Inputs, absolute
from app.mirrors.diagnosis.terminal.program import Program
from app.mirrors.diagnosis.terminal.progress import Progress
from app.mirrors.grid import Grid
from tests.samples import DAY_16
from tests.servers import GRIDLIGHT

pytestmark = pytest.mark.subprocess

GRID = Grid("./\n|.\n")
PYTHON = [sys.executable, "-I", "-S", "-c"]


def snapshot(top):
    paths = [path for path in top.rglob("*") if path.relative_to(top).parts[0] != "temporary"]
    return {path: (path.lstat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in paths}


def program(folder, code, *arguments, name="input.txt", model=b""):
    inputs = Inputs([Input(absolute(name), model)], [])
    return Program([*PYTHON, code, *arguments], inputs, folder.parent / "temporary", Progress())


def fill(folder, files):
    folder.mkdir(parents=True)
    for number in range(files):
        (folder / f"{number}.js").write_text("kept")


@pytest.mark.parametrize(
    "name", ["input.txt", "link.txt", "linked/day16.txt", "../inputs/day16.txt", "{top}/inputs/day16.txt"]
)
def test_the_input_is_replaced_only_in_the_copy(folder, name):
    top = folder.parent
    (top / "inputs").mkdir()
    for path in (folder / "input.txt", top / "inputs/day16.txt"):
        path.write_text(DAY_16)
    (folder / "link.txt").symlink_to(top / "inputs/day16.txt")
    (folder / "linked").symlink_to("../inputs")
    name, before = name.format(top=top), snapshot(top)
    code = "import sys; print(*(open(p).read() for p in sys.argv[1:]), sys.stdin.read(), sep='', end='')"
    run = program(folder, code + "; open(sys.argv[1], 'w')", name, "{}", name=name).run(Request(GRID, 60))
    assert run.out == 3 * GRID.text
    assert snapshot(top) == before


def test_what_a_program_writes_stays_in_the_copy(folder):
    top = folder.parent
    for place in ("folder/target", "folder/node_modules/large", "elsewhere"):
        fill(top / place, 400 if "large" in place else 1)
    (folder / "out").symlink_to(top / "elsewhere")
    (folder / "log").symlink_to("../elsewhere/0.js")
    (folder / "dangling").symlink_to(top / "elsewhere/new")
    (folder / "loop").symlink_to("loop")
    (folder / "here").symlink_to(folder)
    os.mkfifo(folder / "pipe")
    before = snapshot(top)
    names = ["target/0.js", "node_modules/large/0.js", "out/0.js", "log", "dangling", "here/new"]
    code = "import sys; print(sum(open(name, 'w').write('x') for name in sys.argv[1:]))"
    assert program(folder, code, *names, str(folder / "absolute")).run(Request(GRID, 60)).out == "7\n"
    assert snapshot(top) == before


def test_large_folders_are_copied_only_as_far_as_they_are_needed(folder):
    for place in ("target", "node_modules/large", "node_modules/small", ".venv"):
        fill(folder / place, 1 if "small" in place else 400)
    (folder / ".venv/pyvenv.cfg").touch()
    scratch = program(folder, "").scratch
    assert scratch.count_files() == 0
    assert scratch.bring_more("Cannot find module 'small'")
    assert scratch.count_files() == 1
    assert scratch.bring_more("Something else")
    assert scratch.count_files() == 1202
    assert not scratch.bring_more("Something else")


def test_a_program_that_needs_a_large_folder_gets_it(folder, try_out):
    fill(folder / "target", 400)
    lines = "print(one(sys.stdin.read().split()) + len(open('target/7.js').read()))"
    assert try_out(lines, "--json")[1]["got"] == 5


def test_each_grid_is_newer_than_what_was_built_from_the_last(folder):
    code = (
        "import os, shutil\n"
        "if not os.path.exists('built') or os.stat('built').st_mtime_ns < os.stat('input.txt').st_mtime_ns:\n"
        "    shutil.copy('input.txt', 'built')\n"
        "print(open('built').read(), end='')"
    )
    builder = program(folder, code)
    grids = [GRID, Grid("-\n"), GRID]
    assert [builder.run(Request(grid, 60)).out for grid in grids] == [grid.text for grid in grids]


@pytest.mark.parametrize(("model", "given"), [(b".\r\n.\r\n", b"./\r\n|.\r\n"), (b".\n.", b"./\n|.")])
def test_lines_end_as_in_their_own_file(folder, model, given):
    run = program(folder, "import sys; print(sys.stdin.buffer.read())", model=model).run(Request(GRID, 60))
    assert run.out.strip() == repr(given)


@pytest.fixture
def lifeline(folder):
    """Code for a program and its child to hang, each holding a pipe; and the pipe's other end."""
    os.mkfifo(path := folder.parent / "temporary" / "lifeline")
    end = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    yield (
        f"import os, time; pipe = open({str(path)!r}, 'wb', 0)\n"
        "if not os.fork(): os.setsid(); pipe.write(b'!')\n"
        "time.sleep(100)",
        lambda: select.select([end], [], [], 60)[0] and os.read(end, 1),
    )
    os.close(end)


def test_a_hang_is_killed_with_its_children(folder, lifeline):
    code, listen = lifeline
    assert program(folder, code).run(Request(GRID, 1.5)).status is None
    assert [listen(), listen()] == [b"!", b""]


def test_a_child_that_detaches_itself_ends_with_the_run(folder, lifeline):
    code, listen = lifeline
    code = code.replace("time.sleep(100)", "else: os.wait(); os._exit(0)\nif not os.fork(): time.sleep(100)")
    assert program(folder, code).run(Request(GRID, 60)).status == 0
    assert [listen(), listen()] == [b"!", b""]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGQUIT])
def test_a_signal_leaves_nothing_behind(folder, lifeline, number):
    code, listen = lifeline
    (folder / "input.txt").write_text(DAY_16)
    before, temporary = snapshot(folder), folder.parent / "temporary"
    with subprocess.Popen(
        [*GRIDLIGHT, "test", "--", *PYTHON, code],
        env={**os.environ, "TMPDIR": str(temporary)},
        stderr=subprocess.PIPE,
        text=True,
    ) as command:
        assert listen() == b"!"
        command.send_signal(number)
        assert command.stderr.read().endswith("Stopped.\n")
    assert (command.returncode, listen()) == (128 + number, b"")
    assert snapshot(folder) == before
    assert list(temporary.iterdir()) == [Path(temporary, "lifeline")]


def test_a_flood_of_output_keeps_its_two_ends(folder):
    run = program(folder, "print('first'); print('x' * 30_000_000); print('last')").run(Request(GRID, 60))
    assert (run.out[:5], run.out[-5:], run.is_cut) == ("first", "last\n", True)
    assert len(run.out) <= 3 * process.KEPT_BYTES


def test_a_program_that_eats_memory_is_stopped(folder, monkeypatch):
    monkeypatch.setattr(process, "MOST_MEMORY", 50 << 20)
    run = program(folder, "import time; held = b'x' * (80 << 20); time.sleep(100)").run(Request(GRID, 60))
    assert (run.status, run.ate_memory) == (None, True)


def test_pages_that_children_share_count_once(folder, monkeypatch):
    monkeypatch.setattr(process, "MOST_MEMORY", 150 << 20)
    code = "import os, time; held = b'x' * (40 << 20); [os.fork() for _ in range(3)]; time.sleep(0.6)"
    run = program(folder, code).run(Request(GRID, 60))
    assert (run.status, run.ate_memory) == (0, False)


def test_no_build_leads_back_to_the_real_folder(folder):
    files = {
        ".cargo/config.toml": f"[build]\ntarget-dir = '{folder}/out'",
        "target/debug/.fingerprint/day16/dep-bin": f"{folder}/input.txt",
        "build/CMakeCache.txt": f"CMAKE_HOME_DIRECTORY:INTERNAL={folder}\n",
        "build/CMakeFiles/day16.dir/build.make": f"cd {folder}/build && cc -I{folder}",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    built = program(folder, "import os; print(os.environ['CARGO_TARGET_DIR'], end='')")
    copy = built.scratch.twin(folder)
    assert built.run(Request(GRID, 60)).out == str(copy / "target")
    assert not (copy / "target/debug/.fingerprint").exists()
    assert (copy / "build/CMakeCache.txt").read_text() == f"CMAKE_HOME_DIRECTORY:INTERNAL={copy}\n"
    assert (copy / "build/CMakeFiles/day16.dir/build.make").read_text() == f"cd {copy}/build && cc -I{copy}"
