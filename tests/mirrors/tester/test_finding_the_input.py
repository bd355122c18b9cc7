"""Programs that find their input as their authors like."""

import json
import subprocess
import sys

import pytest

from app.cli import main
from app.mirrors.grid import random_grid
from tests.mirrors.tester.conftest import PYTHON, SOLVER
from tests.samples import DAY_16
from tests.servers import GRIDLIGHT, fetch

pytestmark = [pytest.mark.subprocess, pytest.mark.usefixtures("brief_search")]

OWN, ANOTHER = (random_grid(32, 32, 0.1, seed).text for seed in (1, 2))
# Its answer is one too high, so the first grid shows a fault.
PRINTS = "def show(text): print('Part 1:', one(text.split()) + 1)\n"
OTHER_DAYS = {"day14.txt": "O..#.\n.#O..\n", "notes.md": "-----\n-----\n", "in/day10.txt": "..F7.\n.-|..\n"}


def put(folder, files):
    (folder.parent / ".git").mkdir()
    for name, text in (OTHER_DAYS | files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.parametrize("name", ["Input/input_16", "input day16.txt", "../input/2023/day16input.txt"])
def test_a_grid_is_known_by_what_it_holds(folder, try_out, name):
    put(folder, {name: OWN, "another/16.txt": ANOTHER, "../helpers.py": f"NAME = {name!r}"})
    status, out, _ = try_out(PRINTS + "sys.path += ['..']; import helpers; show(open(helpers.NAME).read())")
    assert (status, f"Your input is {name}." in out) == (1, True)


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (
            "assert one(open('ex').read().split()) == 46; show(open('ex').read()); show(open('in16').read())",
            "in16",
        ),
        ("show(open('ex').read())", "ex"),
    ],
    ids=["both", "only the example"],
)
def test_an_example_stays_unless_it_is_all_that_is_read(folder, try_out, lines, name):
    put(folder, {"ex": DAY_16, "in16": OWN})
    status, out, _ = try_out(PRINTS + lines)
    said = "Your input is in16." if name == "in16" else "never read in16, so ex was taken for your input."
    assert (status, said in out, "switched off" in out) == (1, True, False)


def test_a_small_grid_under_the_usual_name_is_the_input_beside_a_larger_example(folder, try_out):
    put(folder, {"input.txt": "./\n|.\n", "example.txt": DAY_16})
    status, out, _ = try_out(PRINTS + "show(open('input.txt').read())")
    assert (status, "Your input is input.txt." in out) == (1, True)


def test_a_file_in_the_command_is_the_input_unless_an_option_overrules(folder, capsys):
    put(folder, {"ex": DAY_16, "in16": OWN, "day16.py": SOLVER + PRINTS + "show(open(sys.argv[1]).read())"})
    assert main(["test", "--", *PYTHON, "day16.py", "ex"]) == 1
    assert "Your input is ex." in capsys.readouterr().out
    assert main(["test", "--input", "in16", "--", *PYTHON, "day16.py", "ex"]) == 2


@pytest.mark.parametrize(
    "lines",
    [
        "from aocd import data, submit; submit(one(data.split()) + 1, part='a')",
        "from aocd.models import Puzzle; p = Puzzle(2023, 16); p.answer_a = one(p.input_data.split()) + 1",
    ],
)
def test_aocd_serves_the_grid(try_out, lines):
    status, found, _ = try_out(lines, "--json")
    assert (status, found["part"], found["got"] - found["expected"]) == (1, 1, 1)


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("show(open('{top}/elsewhere.txt').read())", "elsewhere.txt by an absolute path"),
        (f"show(r'''{DAY_16}''')", "a grid in its source"),
        (f"one(r'''{DAY_16}'''.split()[:-1] + [''])", "a grid in its source"),
        ("import my_helpers", "my_helpers"),
        ("show(open(input('File name: ')).read())", "prompt for input"),
        ("part = int(input())", "prompt for input"),
    ],
    ids=["absolute", "in the source", "crashes on it", "module", "prompt", "silent prompt"],
)
def test_no_blame_without_evidence(folder, try_out, lines, said):
    put(folder, {"in16": OWN, "ex": DAY_16, "../elsewhere.txt": OWN})
    count = f"open({str(folder.parent / 'runs')!r}, 'a').write('.')\n"
    status, _, err = try_out(PRINTS + count + lines.replace("{top}", str(folder.parent)), "--trust")
    assert (status, said in err) == (2, True), err
    assert len((folder.parent / "runs").read_text()) <= 4


@pytest.mark.parametrize(
    "ending",
    ["input('Press Enter')", "import time\nwhile True: print('frame'); time.sleep(0.02)"],
    ids=["key", "animation"],
)
def test_a_program_that_lingers_is_judged_on_its_answers(try_out, monkeypatch, ending):
    monkeypatch.setattr("app.mirrors.tester.probe.LINGER_SECONDS", 0.2)
    _, found, err = try_out(
        f"rows = sys.stdin.read().split()\nprint(one(rows) + 1, two(rows) + 1)\n{ending}", "--json"
    )
    assert (found["verdict"], found["got"] - found["expected"]) == ("wrong", 1)
    assert "does not end cleanly" in err


def test_open_serves_the_failing_grid_paused_at_its_start(folder, monkeypatch):
    (folder / "day16.py").write_text(SOLVER + PRINTS + "show(sys.stdin.read())")
    monkeypatch.setenv("BROWSER", f"{sys.executable} -c \"import sys; print('opened', sys.argv[1])\" %s")
    command = [*GRIDLIGHT, "test", "--open", "--json", "--seconds", "1", "--", *PYTHON, "day16.py"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        found, link = json.loads(process.stdout.readline()), process.stdout.readline().split()[1]
        assert link.endswith("?start=left-1&step=1")
        assert "data-paused" in fetch(link).decode()
        assert fetch(link.partition("?")[0] + ".txt").decode().split() == found["grid"]
        process.terminate()
        assert (
            process.stderr.read()
            .splitlines()[-1]
            .startswith(f"This grid is open at {link}, paused at left-1.")
        )
    assert process.returncode == 1
