"""Nothing of the user's is written, and nothing is left behind."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from app.cli import main
from app.mirrors.grid import Grid, random_grid
from app.mirrors.tester.runs import LineEnds, Request
from app.mirrors.tester.terminal import confinement, process
from app.mirrors.tester.terminal.inputs import Input, Inputs, absolute
from app.mirrors.tester.terminal.program import Program
from app.mirrors.tester.terminal.report import Progress
from tests.mirrors.tester.conftest import snapshot
from tests.samples import DAY_16
from tests.servers import GRIDLIGHT

pytestmark = pytest.mark.subprocess

GRID = Grid("./\n|.\n")
PYTHON = [sys.executable, "-I", "-S", "-c"]


def program(folder, code, *arguments, name="input.txt"):
    """Return an unconfined program, so that only the copy protects the user's files."""
    inputs = Inputs([Input(absolute(name))], [])
    return Program([*PYTHON, code, *arguments], inputs, folder.parent / "temporary", Progress(), None)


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

    def count_files():
        return sum(path.is_file() for path in scratch.root.rglob("*"))

    assert count_files() == 0
    assert scratch.bring_more("Cannot find module 'small'")
    assert count_files() == 1
    assert scratch.bring_more("Something else")
    assert count_files() == 1202
    assert not scratch.bring_more("Something else")


@pytest.mark.usefixtures("brief_search")
def test_a_program_that_needs_a_large_folder_gets_it(folder, try_out):
    fill(folder / "target", 400)
    lines = "print(one(sys.stdin.read().split()) + len(open('target/7.js').read()))"
    _, found, _ = try_out(lines, "--json")
    assert found["got"] - found["expected"] == len("kept")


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
    run = program(folder, "import sys; print(sys.stdin.buffer.read())").run(
        Request(GRID, 60, LineEnds.of(model))
    )
    assert run.out.strip() == repr(given)


@pytest.fixture
def lifeline():
    """Yield code in which a program and its child hang on to a socket, and a function that reads from it."""
    with ExitStack() as stack:
        path = stack.enter_context(tempfile.TemporaryDirectory(dir="/tmp")) + "/lifeline"
        server, ends = stack.enter_context(socket.create_server(path, family=socket.AF_UNIX)), []
        server.settimeout(60)

        def listen():
            if not ends:
                ends.append(stack.enter_context(server.accept()[0]))
                ends[0].settimeout(60)
            return ends[0].recv(1)

        yield (
            f"import os, socket, time; line = socket.socket(socket.AF_UNIX); line.connect({path!r})\n"
            "if not os.fork(): os.setsid(); line.send(b'!')\n"
            "time.sleep(100)",
            listen,
        )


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
def test_a_signal_leaves_nothing_behind(folder, lifeline, capsys, number):
    code, listen = lifeline
    (folder / "input.txt").write_text(DAY_16)
    before, temporary = snapshot(folder), folder.parent / "temporary"

    def interrupt():
        assert listen() == b"!"
        os.kill(os.getpid(), number)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(interrupt)
        status = main(["test", "--", *PYTHON, code])
    assert capsys.readouterr().err.endswith("Stopped.\n")
    assert (status, listen()) == (128 + number, b"")
    assert snapshot(folder) == before
    assert list(temporary.iterdir()) == []


def test_a_flood_of_output_keeps_its_two_ends(folder):
    run = program(folder, "print('first'); print('x' * 30_000_000); print('last')").run(Request(GRID, 60))
    assert (run.out[:5], run.out[-5:], run.is_cut) == ("first", "last\n", True)
    assert len(run.out) <= 3 * process.KEPT_BYTES


def run_with_memory(folder, code, megabytes):
    return process.execute(process.Launch([*PYTHON, code], folder, {}, 20, most_memory=megabytes << 20))


@pytest.mark.parametrize("needs_root", [False, True], ids=["anyone may see its pages", "only root may"])
def test_a_program_that_eats_memory_is_stopped(folder, monkeypatch, needs_root):
    def deny(self):
        raise psutil.AccessDenied(self.pid)

    if needs_root:
        monkeypatch.setattr(psutil.Process, "memory_full_info", deny)
    run = run_with_memory(folder, "import time; held = b'x' * (80 << 20); time.sleep(100)", 50)
    assert (run.status, run.ate_memory) == (None, True)


def test_pages_that_children_share_count_once(folder):
    code = "import os, time; held = b'x' * (40 << 20); [os.fork() for _ in range(3)]; time.sleep(0.6)"
    run = run_with_memory(folder, code, 150)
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


OWN = random_grid(32, 32, 0.1, 1).text
ANSWERS = "import os\ntext = sys.stdin.read()\nprint('Part 1:', one(text.split()) + 1)\n"


@pytest.mark.usefixtures("brief_search")
@pytest.mark.parametrize(
    ("name", "harm", "said"),
    [
        ("folder/input.txt", "open(PATH, 'w').write(text)", "changed input.txt"),
        ("folder/input.txt", "os.path.exists(PATH) and os.remove(PATH)", "deleted input.txt"),
        ("folder/input.txt", "open(PATH + '~', 'w'); os.replace(PATH + '~', PATH)", "changed input.txt"),
        ("folder/example.txt", "open(PATH, 'w').write(text)", "changed example.txt"),
        ("away/second.txt", "open(PATH, 'w').write(text)", "away/second.txt"),
        ("away/second.txt", "import shutil; shutil.rmtree(os.path.dirname(PATH), True)", "away/second.txt"),
    ],
    ids=["saved", "deleted", "replaced", "example", "absolute", "its folder deleted"],
)
def test_what_a_trusted_program_changes_is_restored(folder, try_out, name, harm, said):
    top = folder.parent
    (top / "away").mkdir()
    files = {"folder/input.txt": OWN, "folder/example.txt": DAY_16, "first.txt": OWN, "away/second.txt": OWN}
    for file, text in files.items():
        (top / file).write_text(text)
    (top / name).chmod(0o640)
    before = (top / name).stat()
    lines = f"FIRST, PATH = '{top}/first.txt', '{top / name}'\n{ANSWERS}{harm}"
    status, out, _ = try_out(lines, "--trust", "--input", "input.txt")
    out, after = " ".join(out.split()), (top / name).stat()
    assert {file: (top / file).read_text() for file in files} == files
    assert (after.st_mode, after.st_mtime_ns) == (before.st_mode, before.st_mtime_ns)
    assert (status, f"{said}, so it was restored." in out, "only a copy" in out) == (1, True, False)


@pytest.mark.usefixtures("brief_search")
def test_a_trusted_program_may_write_anywhere_and_untouched_files_are_not_mentioned(folder, try_out):
    (folder / "input.txt").write_text(OWN)
    _, out, _ = try_out(f"{ANSWERS}open('{folder}/log', 'a').write('.')", "--trust")
    assert ((folder / "log").exists(), "only a copy" in out, "restored" in out) == (True, True, False)


def test_a_linked_input_is_restored_even_if_the_program_cannot_be_tested(folder, try_out):
    (real := folder.parent / "16.txt").write_text(OWN)
    (link := folder / "input.txt").symlink_to("../16.txt")
    status, _, err = try_out(f"import os; open('{link}', 'w'); os.remove('{link}')", "--trust")
    assert (status, "so it was restored" in err) == (2, True)
    assert (link.is_symlink(), link.read_text(), real.read_text()) == (True, OWN, OWN)


def test_an_input_that_cannot_be_put_back_is_saved_elsewhere(folder, try_out):
    (path := folder / "input.txt").write_text(OWN)
    _, _, err = try_out(
        f"import os; os.path.isfile(P := '{path}') and (os.remove(P), os.mkdir(P))", "--trust"
    )
    (saved,) = (folder.parent / "temporary").iterdir()
    assert (saved.read_text(), err.endswith(f"What it held is in {saved}")) == (OWN, True)


def test_ctrl_c_restores_the_input(folder, lifeline):
    code, listen = lifeline
    (folder / "input.txt").write_text(DAY_16)
    words = [*GRIDLIGHT, "test", "--trust", "--", *PYTHON, f"open(open('where').read(), 'w')\n{code}"]
    (folder / "where").write_text(str(folder / "input.txt"))
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as tester:
        assert (listen(), (folder / "input.txt").read_text()) == (b"!", "")
        tester.send_signal(signal.SIGINT)
        assert tester.stderr.read().endswith(
            "Stopped.\nYour program changed input.txt, so it was restored.\n"
        )
    assert (tester.returncode, (folder / "input.txt").read_text()) == (128 + signal.SIGINT, DAY_16)


@pytest.mark.usefixtures("brief_search")
@pytest.mark.parametrize(
    ("reply", "runs"), [(b"y\n", True), (b"\n", False), (b"no\n", False), (b"\4", False)]
)
def test_a_system_that_cannot_confine_asks_first(folder, try_out, monkeypatch, reply, runs):
    monkeypatch.setattr(confinement, "guards", list)
    (folder / "input.txt").write_text(OWN)
    keys, terminal = os.openpty()
    with os.fdopen(keys, "wb", 0) as keyboard, os.fdopen(terminal) as stdin:
        keyboard.write(reply)
        monkeypatch.setattr(sys, "stdin", stdin)
        status, found, err = try_out(
            f"{ANSWERS}open('{folder}/input.txt', 'w'); open('{folder}/ran', 'w')", "--json"
        )
    assert err.startswith("This system cannot confine your program.")
    assert (status, bool(found), (folder / "ran").exists()) == (1 if runs else 2, runs, runs)
    assert ((folder / "input.txt").read_text(), "restored" in err) == (OWN, runs)


def test_with_nobody_to_ask_it_names_the_flag_and_runs_nothing(folder, capsys, monkeypatch):
    monkeypatch.setattr(confinement, "guards", list)
    assert main(["test", "--", *PYTHON, f"open('{folder}' + '/ran', 'w')"]) == 2
    assert ("--trust" in capsys.readouterr().err, list(folder.iterdir())) == (True, [])
