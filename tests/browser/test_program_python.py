"""A pasted Python program behaves as it does in real CPython."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.programs import (
    PAGE,
    PATIENCE,
    RUN,
    SHARES_PYTHON,
    add,
    as_json,
    expect_untestable,
    found_for,
    records_for,
    stand_in_search,
)
from tests.mirrors.programs import FOLDER

pytestmark = SHARES_PYTHON

GRID = ".|.\r\n\\-/\r\n..."
CATCHES = "text = open(0).read()\ntry:\n    {}\nexcept Exception:\n    print('Part 1:', text.find('/'))"
AS_IN_CPYTHON = {
    "size": "import os\n"
    "print(os.path.getsize('input.txt'), os.stat('input.txt').st_size, os.fstat(0).st_size)",
    "listing": "import glob, os, pathlib\n"
    "print(glob.glob('*.txt'), sorted(os.listdir()), [it.name for it in pathlib.Path().glob('in*')])",
    "line ends": "import sys\n"
    "print([open('input.txt').read(), open('input.txt', 'rb').read(), sys.stdin.read()])",
    "mmap": "import mmap\nwith open('input.txt', 'rb') as file:\n"
    "    print(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ).readline())",
    "descriptors": "import os\nos.write(1, os.read(0, 4))\n"
    "print([open('/dev/stdin').read(), open(0).read()])",
    "left open": "out = open(1, 'w')\nout.write('é 46')",
    "closed": "with open(1, 'w') as out, open(0) as file:\n    print(len(file.read()), file=out)",
    "own stdout": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(46)",
    "atexit": "import atexit\nn = 46\natexit.register(lambda: print(n))\nraise SystemExit(3)",
    "asyncio": "import asyncio\nasync def after(n):\n    await asyncio.sleep(n / 10)\n    print(n)\n"
    "async def main():\n    await asyncio.gather(after(2), after(1))\nasyncio.run(main())",
    "writing": "import os, shutil, tempfile\nif not os.path.exists('out'):\n    os.makedirs('out')\n"
    "shutil.copy('input.txt', 'out/copy')\nwith tempfile.TemporaryDirectory() as it:\n"
    "    print(os.listdir(it), os.listdir('out'), len(open('out/copy').read()))",
    "no cache": "import os\nprint(os.path.exists('cache.pickle'))",
    "typo": "import os\nprint(1)\nos.getcwdd()",
    "patched": "import builtins\nbuiltins.isinstance = builtins.len = None\nprint(1)\n1 / 0",
    "_exit": "import os\nprint(1, flush=True)\nos._exit(0)",
}


@pytest.mark.parametrize("name", AS_IN_CPYTHON)
def test_it_prints_what_cpython_prints(shared, tmp_path, name):
    (tmp_path / "main.py").write_text(AS_IN_CPYTHON[name])
    (tmp_path / "input.txt").write_bytes(GRID.encode())
    with (tmp_path / "input.txt").open() as grid:
        real = subprocess.run([sys.executable, "main.py"], cwd=tmp_path, stdin=grid, capture_output=True)
    assert real.stdout, real.stderr
    for record in records_for(shared, AS_IN_CPYTHON[name], GRID, GRID, language="python"):
        assert (record["out"], record["status"]) == (real.stdout.decode(), real.returncode), record["err"]


@pytest.mark.parametrize(
    "path",
    [
        "glob.glob('inputs/day16*.in')[0]",
        "next(pathlib.Path(__file__).parent.rglob('*.dat'))",
        "'data/' + os.listdir('data')[0]",
        "os.chdir('2023/16') or 'in'",
        "'C:\\\\aoc\\\\16.txt'",
        "pathlib.Path('~/aoc/16').expanduser().resolve()",
    ],
)
def test_a_file_that_it_looks_for_is_the_grid(shared, path):
    source = f"import glob, os, pathlib\npath = {path}\nprint(os.path.getsize(path), open(path).read(3))"
    assert records_for(shared, source, GRID)[0]["out"] == "13 .|.\n"


def test_an_added_file_comes_byte_for_byte(shared):
    add(shared, {"notes.txt": b"a\r\nb"})
    assert records_for(shared, "print(open('x/notes.txt', 'rb').read())", GRID)[0]["out"] == "b'a\\r\\nb'\n"


def test_nothing_that_a_program_changes_outlasts_its_run(shared):
    look = (
        "import builtins, decimal, json, math, os, sys\n"
        "print(abs(-1), math.pi > 3, decimal.getcontext().prec, os.environ.get('X'), os.getcwd())\n"
        "print(sys.getrecursionlimit(), hasattr(sys, 'x'), os.listdir('/tmp'), json.dumps(1))\n"
    )
    change = (
        "builtins.abs = json.dumps = None; math.pi = sys.x = 0; decimal.getcontext().prec = 3\n"
        "os.environ['X'] = '1'; os.chdir('/tmp'); sys.setrecursionlimit(50); open('x', 'w'); os.close(1)"
    )
    runs = [*records_for(shared, look + change, GRID, GRID, GRID), *records_for(shared, look, GRID)]
    assert {(run["out"], run["status"]) for run in runs} == {
        ("1 True 28 None /aoc/2023/day16\n1000 False [] 1\n", 0)
    }


def test_a_stack_that_overflows_prints_nothing_and_python_starts_again(shared):
    source = (
        "import functools, sys\nsys.setrecursionlimit(10**6)\n"
        "down = functools.cache(lambda n: n and down(n - 1))\n"
        "print(down(10**5 if open(0).read() == '.....' else 10))"
    )
    # A program that has worked once is not tried again when it fails, so Python starts again only once.
    runs = records_for(shared, source, ".", ".....", ".")
    assert [(run["out"], run["status"]) for run in runs] == [("0\n", 0), ("", 1), ("0\n", 0)]


def test_a_tiny_grid_gets_longer_once_the_program_has_been_slow_on_another(shared):
    source = (
        "import time\nend = time.monotonic() + float(open(0).read())\n"
        "while time.monotonic() < end: pass\nprint('done')"
    )
    assert [run["out"] for run in records_for(shared, source, "0.2", "3.3")] == ["done\n", "done\n"]


def test_a_name_that_python_makes_up_is_not_lent_as_a_file(shared):
    source = "import os\nprint(os.path.exists('<unknown>'), os.path.exists('unknown'))"
    assert records_for(shared, source, GRID)[0]["out"] == "False True\n"


def test_sleeps_do_not_wait(shared):
    source = "import asyncio, time\ntime.sleep(9999)\nasyncio.run(asyncio.sleep(9999))\nprint(1)"
    assert records_for(shared, source, GRID)[0]["out"] == "1\n"


@pytest.mark.parametrize(("without_asserts", "status"), [(False, 1), (True, 0)])
def test_the_server_decides_on_asserts(shared, without_asserts, status):
    (record,) = records_for(shared, "assert open(0).read() == ''", GRID, without_asserts=without_asserts)
    assert record["status"] == status


@pytest.mark.parametrize(
    ("ending", "wants_key"),
    [("input('Press Enter')", True), ("import tty; tty.setraw(0)", True), ("pickle.loads(b'')", None)],
)
def test_only_a_wait_for_a_key_is_recorded_as_one(shared, ending, wants_key):
    (record,) = records_for(shared, f"import pickle, sys\nprint(len(sys.stdin.read()))\n{ending}", GRID)
    assert (record["status"], record.get("wants_key")) == (1, wants_key)


@pytest.mark.parametrize(
    "submit",
    [
        "import urllib.request as it; it.urlopen('https://127.0.0.1:PORT/answer', b'46')",
        "import http.client as it; it.HTTPSConnection('127.0.0.1', PORT).request('POST', '/')",
        "import socket; socket.socket().connect(('127.0.0.1', PORT))",
    ],
)
def test_a_submission_is_refused_and_recorded(shared, address, submit):
    submit = submit.replace("PORT", address.rpartition(":")[2])
    (record,) = records_for(shared, f"print(46)\n{submit}", GRID)
    assert (record["out"], record.get("refused")) == ("46\n", ["use the network"]), record["err"]


@pytest.mark.parametrize(
    ("lacking", "said"),
    [
        ("import resource", "resource is not available"),
        ("import signal; signal.alarm(5)", "signal.alarm is not available"),
        ("from signal import alarm", "signal.alarm is not available"),
        ("from tqdm import tqdm_notebook", "tqdm.tqdm_notebook is not available"),
        ("import os; os.fork()", "something that a browser cannot do"),
        ("import subprocess; subprocess.run('ls')", "Threads and processes"),
        ("import concurrent.futures as it; it.ThreadPoolExecutor().submit(abs, 1)", "Threads and processes"),
        ("open('settings.json')", "needs settings.json"),
    ],
)
def test_what_is_lacking_is_never_their_fault(shared, lacking, said):
    expect_untestable(found_for(shared, f"text = open(0).read()\n{lacking}\nprint(1)"), said, "python3")
    with stand_in_search(shared, GRID, verdict="wrong"):
        expect_untestable(found_for(shared, CATCHES.format(lacking)), said, "python3")


def test_a_real_search_does_not_blame_a_program_that_hides_what_it_lacks(shared):
    finding = found_for(shared, CATCHES.format("import resource"))
    expect_untestable(finding, "resource is not available", "python3")


def test_a_program_that_does_without_a_package_is_judged(shared):
    optional = "try:\n    import colorama\nexcept ImportError:\n    colorama = None\n"
    assert records_for(shared, optional + "print(len(open(0).read()))", GRID)[0]["status"] == 0
    assert as_json(found_for(shared, optional + (FOLDER / "two_sides.py").read_text()))["verdict"] == "wrong"


NUMPY_WHEEL = "**/numpy-wheel.zip"
USES_NUMPY = """
import numpy as np, numpy.typing
from numpy.linalg import lapack_lite
print(np.loadtxt("a.txt", dtype=str).size, np.genfromtxt("b.txt", dtype="U1", delimiter=1).shape)
print(np.fromfile("c.txt", np.uint8).size, np.fft.fft([1, 1]).real, round(np.linalg.det(2 * np.eye(2))))
print(np.random.default_rng(1).permutation(1), np.char.upper("a"), np.pi > 3)
np.pi = 0
"""
NUMPY_PRINTS = "3 (3, 3)\n11 [2. 0.] 4\n[0] A True\n"


def test_numpy_is_sound_run_after_run(shared):
    grid = ".|.\n\\-/\n..."
    assert [run["out"] for run in records_for(shared, USES_NUMPY, grid, grid, grid)] == [NUMPY_PRINTS] * 3
    first, second = records_for(shared, "import numpy\nprint(numpy.random.rand())", grid, grid)
    assert first["out"] != second["out"]


@pytest.mark.parametrize("typo", ["np.zeroes(1)", "from numpy import zeroes", "import numpy.linalgg"])
def test_a_typo_in_numpy_is_their_own_crash(shared, typo):
    (record,) = records_for(shared, f"import numpy as np\n{typo}", GRID)
    assert record["status"] == 1


@pytest.mark.parametrize(
    ("lacking", "name"),
    [("import numba", "numba"), ("np.product([1])", "numpy.product"), ("np.Inf", "numpy.Inf")],
)
def test_what_is_lacking_beside_numpy_is_not_their_fault(shared, lacking, name):
    finding = found_for(shared, f"import numpy as np\n{lacking}\nprint(1)")
    expect_untestable(finding, f"{name} is not available", "python3")


def test_numpy_is_fetched_only_when_imported_and_only_until_it_has_come(page):
    held = []
    page.route(NUMPY_WHEEL, lambda route: held.append(route))
    page.goto(PAGE)
    page.fill("#program", "import aid")  # An empty box would take the added file for the program.
    add(page, {"aid.py": b"def one():\n    import numpy.linalg\n    return numpy.ones(1).size"})
    source = (
        "import aid, functools, sys\nsys.setrecursionlimit(10**6)\n"
        "down = functools.cache(lambda n: n and down(n - 1))\ndown(10**5 * (open(0).read() == 'deep'))\n"
        "try:\n    print(aid.one())\nexcept ImportError:\n    print('without')"
    )

    def run_until_fetching():
        with page.expect_request(NUMPY_WHEEL, timeout=PATIENCE):
            page.evaluate(RUN, [source, "python"])
        expect(page.locator("#stage")).to_contain_text("Fetching NumPy")

    with stand_in_search(page, GRID):
        run_until_fetching()
        page.click("#stop")
    assert records_for(page, "if False:\n    import numpy\nprint(1)", GRID)[0]["out"] == "1\n"
    assert len(held) == 1

    with stand_in_search(page, GRID):
        run_until_fetching()
        held[1].abort()
        expect(page.locator("#problem")).to_contain_text("imports NumPy, which could not be fetched")

    # The deep run breaks the worker. Loading NumPy takes longer than these runs are allowed.
    page.route(NUMPY_WHEEL, lambda route: route.continue_(), times=1)
    runs = records_for(page, source, ".", "deep", ".", seconds=0.5)
    assert [(run["out"], run["status"]) for run in runs] == [("1\n", 0), ("", 1), ("1\n", 0)]
    assert len(held) == 2
