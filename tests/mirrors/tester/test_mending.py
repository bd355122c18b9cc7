"""`gridlight test` on a wrong Python program: the fix, its proof, and what is never offered as one."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from app.cli import main
from app.mirrors.grid import random_grid
from app.mirrors.tester.finding import Finding
from app.mirrors.tester.grids import crossing
from tests.mirrors import plain
from tests.mirrors.programs import FOLDER, WRONG
from tests.mirrors.tester.conftest import PYTHON, SOLVER, snapshot
from tests.servers import GRIDLIGHT

pytestmark = pytest.mark.subprocess

RIGHT = """\
# Day 16 ✨
grid = open("input.txt").read().splitlines()
height, width = len(grid), len(grid[0])
MIRRORS = {"/": lambda dr, dc: (-dc, -dr), "\\\\": lambda dr, dc: (dc, dr)}


def energized(start):
    seen, beams = set(), [start]
    while beams:
        row, col, dr, dc = beam = beams.pop()
        if not (0 <= row < height and 0 <= col < width) or beam in seen:  # é: it has left, or come round
            continue
        seen.add(beam)
        tile = grid[row][col]
        if tile in MIRRORS:
            ways = [MIRRORS[tile](dr, dc)]
        elif (tile == "|" and dc) or (tile == "-" and dr):
            ways = [(dc, dr), (-dc, -dr)]
        else:
            ways = [(dr, dc)]
        beams += [(row + down, col + right, down, right) for down, right in ways]
    return len({beam[:2] for beam in seen})


print("Part 1:", energized((0, 0, 0, 1)))
best = 0
for row in range(height):
    best = max(best, energized((row, 0, 0, 1)), energized((row, width - 1, 0, -1)))
for col in range(width):
    best = max(best, energized((0, col, 1, 0)), energized((height - 1, col, -1, 0)))
print("Part 2:", best)
"""
ONE_SHORT = "range(height)", "range(height - 1)"
FIXED_SIZE = "len(grid), len(grid[0])", "10, 10"
TURNS_BADLY = "dc: (-dc, -dr)", "dc: (dc, -dr)"
READS = "rows = open('input.txt').read().split()\n"
PRINTS = "print('Part 1:', one(rows))\nprint('Part 2:', two(rows))\n"
# No small edit mends this, since it drops the beam's longest way for a reason of its own.
HOPELESS = "def two(rows, best=two):\n    return sorted({best(rows) ** 2 // 3, 2})[-1] * 7 % 11 + 20\n"


def slipped(*slips, source=RIGHT):
    for old, new in slips:
        assert source.count(old) == 1
        source = source.replace(old, new)
    return source


@pytest.fixture(autouse=True)
def _unexplained(monkeypatch):
    """Report the first fault as it is. To shrink it and name its mistake would double these tests' time."""
    monkeypatch.setattr(
        "app.mirrors.tester.search._Explanation.finding",
        lambda explanation: Finding(explanation.runs, explanation.best.verdict, fault=explanation.best),
    )


@pytest.fixture
def mend(folder, capsys):
    """Give a function that writes some files, runs the command on them, and returns its JSON."""

    def run(files, *options, command=(*PYTHON, "day16.py"), seconds=60):
        for name, text in ({"day16.py": files} if isinstance(files, str) else files).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(text.encode() if isinstance(text, str) else text)
        before = snapshot(folder.parent)
        assert main(["test", "--json", "--fix-seconds", str(seconds), *options, "--", *command]) == 1
        assert snapshot(folder.parent) == before
        out, err = capsys.readouterr()
        found = json.loads(out)
        return found | {"said": " ".join(found["remarks"]), "err": err}

    return run


def git_apply(diff, *options):
    data = diff.encode() if isinstance(diff, str) else diff
    subprocess.run(["git", "apply", "--whitespace=nowarn", *options], input=data, check=True)


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (ONE_SHORT, "`range(height - 1)` stopped one short, so part 2 came out too low."),
        (
            ("col < width", "col <= width"),
            "had `<=` where `<` belongs, so the program could crash with IndexError.",
        ),
        (("add(beam)", "add(beam[:2])"), "had `beam[:2]` where `beam` belongs, so the program could hang."),
        (
            ("        seen.add(beam)\n", ""),
            "`beam` was never added to `seen`, so the count came out too low.",
        ),
        (("grid[row][col]", "grid[col][row]"), "`col` and `row` were in each other's place"),
        (("(0 <= row < height", "(row < height"), "`row < height` let `row` go below 0"),
        (("read().splitlines()", "readlines()"), "`readlines` left a newline on each row"),
        (("max(best, energized((0,", "max(energized((0,"), "left out `best`, so part 2 came out too low."),
    ],
    ids=["one short", "a crash", "a hang", "no mark", "transposed", "one bound", "newlines", "best lost"],
)
def test_the_fix_takes_back_a_slip_and_touches_nothing_else(slip, cause, mend):
    found = mend(slipped(slip))
    git_apply(found["fix"])
    assert Path("day16.py").read_text(encoding="utf-8") == RIGHT
    assert cause in found["said"]
    proof = re.search(r"both parts are right on (\d+) fresh grids from 3×3 to 110×110\.", found["said"])
    assert int(proof[1]) >= 200


def test_a_program_with_its_size_written_in_is_proved_at_that_size(mend):
    found = mend({"day16.py": slipped(ONE_SHORT, FIXED_SIZE), "input.txt": random_grid(10, 10, 0.2, 1).text})
    assert "+for row in range(height):" in found["fix"]
    assert re.search(r"both parts are right on 2\d\d fresh grids of 10×10, and on your input", found["said"])


def test_several_slips_are_mended_together(mend):
    found = mend(slipped(ONE_SHORT, TURNS_BADLY, ("range(width)", "range(1, width)")))
    git_apply(found["fix"])
    assert Path("day16.py").read_text(encoding="utf-8") == RIGHT
    assert "A fix: day16.py, lines 4, 27 and 29." in found["remarks"]


@pytest.mark.parametrize(
    "name",
    [
        "seen_tiles",
        "stops_growing",
        "negative_wraps",
        "first_tile_skipped",
        "seen_kept",
        "two_sides",
        "shared_rows",
    ],
)
def test_a_fix_of_several_lines_agrees_with_an_independent_solver(name, mend, folder):
    (program,) = (program for program in WRONG if program.name == f"{name}.py")
    found = mend({program.name: (FOLDER / program.name).read_bytes()}, command=program.command)
    git_apply(found["fix"])
    parts = re.search(r"With this change, (.*?) right", found["said"])[1]
    assert parts == {"two_sides": "part 2 is", "seen_tiles": "both parts are"}.get(name, parts)
    for grid in [*(random_grid(side, side, 0.4, side) for side in (5, 9, 13, 17)), crossing(16)]:
        Path("input.txt").write_text(grid.text)
        words = [word.replace("{}", "input.txt") for word in program.command]
        printed = subprocess.run(words, input=grid.text, capture_output=True, text=True, timeout=20).stdout
        counts = plain.scan(grid.text.split())
        right = {"part 1 is": [counts["left-1"]], "part 2 is": [max(counts.values())]}
        for answer in right.get(parts, [counts["left-1"], max(counts.values())]):
            assert str(answer) in re.findall(r"\d+", printed)


def test_a_mutable_default_is_made_afresh(mend):
    shared = (
        "energized(start):\n    seen, beams = set(), [start]",
        "energized(start, seen=set()):\n    beams = [start]",
    )
    found = mend(slipped(shared))
    assert "+def energized(start, seen=None):\n+    if seen is None:\n+        seen = set()\n" in found["fix"]
    assert "The default `set()` of `seen` was made once, and shared by every call" in found["said"]


CACHES_OPEN_LOOPS = """\
import sys
sys.setrecursionlimit(10**5)
rows, known = open("input.txt").read().split(), {}
size = len(rows)
def reach(r, c, a, b):
    if 0 <= r < size and 0 <= c < size and (r, c, a, b) not in known:
        known[r, c, a, b] = set()
        bends = {"/": [(-b, -a)], "\\\\": [(b, a)], "-" if a else "|": [(b, a), (-b, -a)]}
        onward = [reach(r + x, c + y, x, y) for x, y in bends.get(rows[r][c], [(a, b)])]
        known[r, c, a, b] = {(r, c)}.union(*onward)
    return known.get((r, c, a, b), set())
print("Part 1:", len(reach(0, 0, 0, 1)))
counts = []
for i in range(size):
    counts.append(len(reach(i, 0, 0, 1)))
    counts.append(len(reach(i, size - 1, 0, -1)))
    counts.append(len(reach(0, i, 1, 0)))
    counts.append(len(reach(size - 1, i, -1, 0)))
print("Part 2:", max(counts))
"""


def test_a_cache_is_cleared_before_every_start_although_few_grids_need_them_all(mend):
    assert mend(CACHES_OPEN_LOOPS)["fix"].count("+    known.clear()\n") == 4


# What is never offered.


def test_an_edit_that_mends_one_part_is_shown_as_just_that(mend):
    source = SOLVER + HOPELESS + READS + PRINTS.replace("one(rows)", "one(rows) + 1")
    found = mend(source, seconds=6)
    assert found["fix"] is None
    assert "A change that mends only part 1: day16.py, line 20." in found["remarks"]
    assert "Found no small edit that mends part 2 too." in found["said"]
    assert "+print('Part 1:', one(rows))" in found["err"]


@pytest.mark.parametrize(
    "source",
    [
        pytest.param(SOLVER + HOPELESS + READS + "print(one(rows))\nprint(two(rows))\n", id="a wrong part"),
        pytest.param(
            SOLVER + READS + "def second():\n    total = len(rows) * 9\n    print(rows[total].count('#'))\n"
            "print(one(rows))\nsecond()\n",
            id="a part that crashes, and could be dropped",
        ),
        pytest.param(
            SOLVER
            + READS
            + "for row in range(len(rows)):\n    last = count(rows, (row, 0, 0, 1)) * 5 % 7 + 1\n"
            "    answer = count(rows, (row, 0, 0, 1))\nprint(answer)\n",
            id="a lone part 2, which could be cut down to part 1",
        ),
    ],
)
def test_no_line_is_named_when_no_edit_is_proved(source, mend):
    found = mend(source, seconds=3)
    assert (found["fix"], "line" in found["said"]) == (None, False)
    assert re.search(r"No small edit mends it, of the [\d,]+ that were tried|the time ran out", found["said"])


def test_a_longer_wait_is_not_taken_for_a_fix_of_a_rule_of_thumb(mend):
    source = SOLVER.replace("while todo:", "quiet = 0\n    while todo and quiet < 3:").replace(
        "            seen.add(state)\n",
        "            quiet = quiet + 1 if any(old[:2] == (r, c) for old in seen) else 0\n"
        "            seen.add(state)\n",
    )
    found = mend(source + READS + "print('Part 1:', one(rows))\n")
    git_apply(found["fix"])
    grid = crossing(30)
    Path("input.txt").write_text(grid.text)
    printed = subprocess.run([*PYTHON, "day16.py"], capture_output=True, text=True, timeout=20).stdout
    assert printed == f"Part 1: {plain.scan(grid.text.split())['left-1']}\n"


def test_a_fix_must_hold_on_the_users_own_input(mend):
    own = random_grid(17, 17, 0.2, 1).text
    source = SOLVER + READS + PRINTS.replace("one(rows)", "one(rows) - 1")
    assert "from 3×3 to 110×110, and on your input." in mend({"day16.py": source, "input.txt": own})["said"]
    only_there = f"if hash(tuple(map(len, rows))) == {hash((17,) * 17)}: rows = sorted(rows)\n"
    found = mend({"day16.py": source.replace(READS, READS + only_there), "input.txt": own})
    git_apply(found["fix"])
    counts = plain.scan(own.split())
    printed = subprocess.run([*PYTHON, "day16.py"], capture_output=True, text=True, timeout=20).stdout
    assert printed == f"Part 1: {counts['left-1']}\nPart 2: {max(counts.values())}\n"


# Their files and their commands.


def test_a_file_as_windows_saves_it_keeps_its_bytes_in_a_folder_of_a_repository(mend, folder, monkeypatch):
    def saved(source):
        return source.replace("    ", "\t").replace("\n", "\r\n").rstrip().encode("utf-8-sig")

    subprocess.run(["git", "init", "-q"], check=True)
    (folder / "2023").mkdir()
    monkeypatch.chdir(folder / "2023")
    source = slipped(("        seen.add(beam)\n", ""), ('"Part 2:", best', '"Part 2:", best + 1'))
    git_apply(mend({"day 16 é.py": saved(source)}, command=[*PYTHON, "day 16 é.py"])["fix"])
    assert Path("day 16 é.py").read_bytes() == saved(RIGHT)


def test_the_bare_diff_has_the_bytes_of_a_file_that_is_not_utf_8(folder, capfdbinary):
    right = RIGHT.replace("Day 16 ✨", "coding: latin-1")
    Path("day16.py").write_bytes(slipped(("col < width", "col <= width"), source=right).encode("latin-1"))
    assert main(["test", "--diff", "--fix-seconds", "60", "--", *PYTHON, "day16.py"]) == 1
    out, err = capfdbinary.readouterr()
    git_apply(out)
    assert Path("day16.py").read_bytes() == right.encode("latin-1")
    assert b"Your program crashes" in err


def test_a_helper_module_is_edited_through_a_script_that_runs_a_package(mend):
    files = {
        "app/__init__.py": "",
        "app/beams.py": SOLVER.replace("last + 1", "last"),
        "app/__main__.py": "from .beams import one, two\n" + READS + PRINTS,
        "run.sh": f"#!/bin/sh\n'{sys.executable}' -S -m app | cat\n",
    }
    git_apply(mend(files, command=["sh", "run.sh"])["fix"])
    assert Path("app/beams.py").read_text() == SOLVER


def test_a_helper_above_the_folder_gets_a_diff_that_git_takes_only_when_told(mend, folder, monkeypatch):
    subprocess.run(["git", "init", "-q"], check=True)
    (folder / "2023").mkdir()
    monkeypatch.chdir(folder / "2023")
    main_file = "import sys\nsys.path.append('..')\nfrom beams import one, two\n" + READS + PRINTS
    found = mend({"../beams.py": SOLVER.replace("last + 1", "last"), "day16.py": main_file})
    assert (found["fix"], "A fix: ../beams.py, line 15." in found["remarks"]) == (None, True)
    assert "`git apply --unsafe-paths`" in " ".join(found["err"].split())
    git_apply(found["err"][found["err"].index("--- a/") :], "--unsafe-paths")
    assert Path("../beams.py").read_text() == SOLVER


def test_a_library_is_never_edited(mend):
    files = {
        "libs/beams.py": SOLVER.replace("last + 1", "last"),
        "libs/beams-1.0.dist-info/RECORD": "beams.py,sha256=x,1\n",
        "day16.py": "import sys\nsys.path.append('libs')\nfrom beams import one, two\n" + READS + PRINTS,
    }
    assert mend(files, seconds=2)["fix"] is None


def test_a_program_in_another_language_gets_no_search(mend):
    (program,) = (program for program in WRONG if program.name == "transposed.js")
    program.put_in(Path.cwd())
    found = mend({}, command=program.command)
    assert (found["fix"], "fix" in found["err"]) == (None, False)


# Copies that misbehave.


@pytest.mark.parametrize("harm", ["os.abort()", "sum(range(1 << 60))", "open(OUTSIDE, 'w')"])
def test_the_search_goes_on_when_a_copy_dies_freezes_or_writes_outside(harm, mend, folder):
    outside = folder.parent / "outside.txt"
    trap = f"import os\nOUTSIDE = {str(outside)!r}\nif not os.sep: {harm}\n"
    found = mend(trap + slipped(TURNS_BADLY))
    assert '+MIRRORS = {"/": lambda dr, dc: (-dc, -dr),' in found["fix"]
    assert not outside.exists()


@pytest.mark.parametrize(
    "ending",
    [
        "from multiprocessing import Pool\nwith Pool(1) as pool:\n"
        "    print(one(rows) + 1, *pool.map(two, [rows]))",
        "import threading\nthreading.Thread(target=lambda: print(one(rows) + 1, two(rows))).start()",
        "import time\ntime.sleep(0.1)\nprint(one(rows) + 1, two(rows))\ninput('Press Enter')",
    ],
    ids=["processes", "a thread", "waits"],
)
def test_programs_that_do_more_than_compute_are_mended(ending, mend):
    found = mend(SOLVER + "rows = sys.stdin.read().split()\n" + ending + "\n")
    assert "print(one(rows), " in found["fix"]


# The report.


def test_the_report_ends_with_the_line_and_the_diff_in_colour(folder, capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.delenv("NO_COLOR", raising=False)
    Path("day16.py").write_text(slipped(ONE_SHORT), encoding="utf-8")
    assert main(["test", "--fix-seconds", "60", "--", *PYTHON, "day16.py"]) == 1
    finding, fix = capsys.readouterr().out.split("A fix: day16.py, line 27.")
    assert "Part 2 is wrong" in finding
    assert "\x1b[31m-for row in range(height - 1):\x1b[0m\n\x1b[32m+for row in range(height):\x1b[0m\n" in fix


def test_the_finding_comes_first_and_ctrl_c_stops_only_the_search_for_a_fix(folder):
    Path("day16.py").write_text(SOLVER + HOPELESS + READS + PRINTS)
    words = [*GRIDLIGHT, "test", "--seconds", "1"]
    environment = os.environ | {"TMPDIR": str(folder.parent / "temporary")}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "env": environment}
    with subprocess.Popen([*words, "--", *PYTHON, "day16.py"], **options) as process:
        first = "".join(iter(process.stdout.readline, "Looking for a fix...\n"))
        process.send_signal(signal.SIGINT)
        rest = process.stdout.read()
    assert "Part 2 is wrong" in first
    assert (process.returncode, rest.strip()) == (1, "The search for a fix was stopped.")
    assert not list((folder.parent / "temporary").iterdir())
