"""What the command makes of awkward programs, and what it says."""

import io
import re
import sys
import traceback
from contextlib import redirect_stdout

import pytest

from app.cli import main
from app.mirrors.grid import Grid, random_grid
from app.mirrors.scan import scan
from app.mirrors.shrink import shrink
from app.mirrors.tester import grids
from app.mirrors.tester.runs import Run
from app.mirrors.tester.terminal.confinement import Confinement
from tests.mirrors.programs import WRONG
from tests.samples import DAY_16

pytestmark = pytest.mark.subprocess

ROWS = "rows = sys.stdin.read().split()\n"
NO_DASHES = "rows = [row.replace('-', '.') for row in rows]\n"


@pytest.fixture(autouse=True)
def _example(folder, short_ladder):
    (folder / "input.txt").write_text(DAY_16)


@pytest.fixture
def in_process(monkeypatch):
    """Run day16.py in this process, for tests that need many runs and are not about how they are made."""

    def execute(_confinement, launch, _before_rerun):
        with (
            launch.stdin.open() as stdin,
            monkeypatch.context() as patch,
            redirect_stdout(io.StringIO()) as out,
        ):
            patch.setattr(sys, "stdin", stdin)
            try:
                exec((launch.folder / "day16.py").read_text(), {})
            except Exception:
                return Run(out.getvalue(), traceback.format_exc(), 1, 0.01)
        return Run(out.getvalue(), "", 0, 0.01)

    monkeypatch.setattr(Confinement, "execute", execute)


def test_the_report_shows_the_grid_the_beam_and_the_mistake(folder, capsys):
    program = next(program for program in WRONG if program.name == "first_tile_skipped.py")
    program.put_in(folder)
    (folder / "input.txt").write_text("\\..\n...\n\\..\n")
    assert main(["test", "--", *program.command]) == 1
    own, headline, grid, beam, mistake, remarks = capsys.readouterr().out.split("\n\n")
    assert own == "Your part 1 should be 5, not 3."
    assert headline == "Part 1 is wrong on this 2×2 grid: the answer is 3, and your program gives 2."
    assert grid == "\\.\n\\."
    assert beam == "The right beam, from left-1 (row 1, column 1, heading east):\n  → \\ ·\n    \\ →"
    assert "Ignoring the first tile's mirror" in mistake
    assert remarks.splitlines() == [
        'On that grid, Gridlight read part 1 as 2 from "Real: 2".',
        "Only part 1 was judged, since no answer to the other was found in its output.",
        "Your input is input.txt. The test grids replaced only a copy of it.",
        "Add --open to watch this grid in your browser, paused at left-1.",
    ]


@pytest.mark.usefixtures("in_process")
def test_a_right_program_is_told_how_often_it_agreed_and_a_quirk_is_only_noted(try_out):
    status, out, _ = try_out(ROWS + "rows[2]\nprint(one(rows), two(rows))")
    assert status == 0
    assert re.match(r"No fault found on square grids: your program agreed on \d+ grids, in both parts.", out)
    assert "It failed only on grids under 3 a side" in out


@pytest.mark.usefixtures("in_process")
def test_a_quirk_of_one_tile_does_not_hide_the_real_fault(try_out):
    _, found, _ = try_out(ROWS + NO_DASHES + "print(one(rows) if len(rows) > 1 else 0)", "--json")
    assert "-" in "".join(found["grid"])
    assert found["mistakes"] == ["Treating - as an empty tile"]


@pytest.mark.usefixtures("in_process")
def test_of_two_bugs_the_one_that_their_grid_shows_is_reported(try_out):
    lines = ROWS + "rows[0] = '.' + rows[0][1:]\nprint(one(rows) + ('\\\\\\\\' in ''.join(rows)))"
    _, found, _ = try_out(lines, "--json")
    assert "\\\\" in "".join(found["grid"])
    assert found["mistakes"] == []


@pytest.mark.usefixtures("in_process")
def test_a_fault_that_only_their_grid_shows_is_shrunk_from_it(folder, try_out):
    (folder / "input.txt").write_text(random_grid(24, 24, 0.1, 1).text.replace("." * 7, "-" * 7, 1))
    _, found, _ = try_out(ROWS + "print(one(rows) + any('-' * 7 in row for row in rows))", "--json")
    assert [row for row in found["grid"] if row != "." * 7] == ["-" * 7]


@pytest.mark.usefixtures("brief_search")
def test_one_part_can_be_judged_alone(try_out):
    lines = ROWS + "print('Part 1:', one(rows) + 1)\nprint('Part 2:', two(rows) + 2)"
    _, found, _ = try_out(lines, "--json", "--part", "2")
    assert (found["part"], found["got"] - found["expected"]) == (2, 2)


@pytest.mark.usefixtures("in_process")
@pytest.mark.parametrize(
    "lines",
    ["print(one([rows[i] for i in range(10)]))", "print(one(rows), two(rows, 9))"],
    ids=["crashes on other sizes", "is wrong on other sizes"],
)
def test_a_program_fixed_to_its_own_size_is_tested_at_that_size(try_out, lines):
    status, out, _ = try_out(ROWS + lines)
    assert (status, "so it was tested at 10×10" in out) == (0, True)


@pytest.mark.usefixtures("in_process")
def test_a_program_fixed_to_a_real_inputs_size_has_pieces_removed(folder, try_out):
    (folder / "input.txt").unlink()
    _, found, _ = try_out(ROWS + NO_DASHES + "print(one([rows[i] for i in range(110)]))", "--json")
    assert len(found["grid"]) == 110
    assert len("".join(found["grid"]).replace(".", "")) <= 2


def test_a_crash_is_shrunk_and_shown_with_its_error(try_out):
    status, out, _ = try_out(ROWS + "print(one(rows) // ('|' not in ''.join(rows)))")
    assert status == 1
    assert out.startswith(
        "Your program crashes on input.txt.\n\nYour program crashes on this 1×1 grid (exit status 1)."
    )
    assert 'File "day16.py"' in out
    assert "ZeroDivisionError" in out


@pytest.mark.usefixtures("in_process")
def test_a_crash_on_the_last_newline_is_explained(try_out):
    status, out, _ = try_out(
        "rows = sys.stdin.read().split('\\n')\n[row[0] for row in rows]\nprint(one(rows))"
    )
    assert (status, "without the grid's last newline" in " ".join(out.split())) == (1, True)


@pytest.mark.usefixtures("brief_search")
def test_an_assert_for_the_example_does_not_stop_the_test(try_out):
    _, found, err = try_out(ROWS + "assert one(rows) == 46\nprint(one(rows) + 1)", "--json")
    assert found["verdict"] == "wrong"
    assert "switched off" in err


@pytest.mark.parametrize(
    ("lines", "options", "said"),
    [
        ("print('Part 1:', one(['.' * 20]))", [], "it may not be reading the test grid"),
        ("import time; print('Answer: 46', time.time_ns() % 997, 'ms')", [], "name that with --input"),
        ("print(one(open('day16.txt').read().split()))", [], "FileNotFoundError"),
        ("print(", [], "SyntaxError"),
        ("", [], "prints nothing"),
        (ROWS + "print('Part 1:', one(rows))", ["--part", "2"], "no answer to part 2"),
        ("", ["--input", "missing.txt"], "Cannot read missing.txt"),
    ],
)
def test_what_cannot_be_tested_says_why(try_out, lines, options, said):
    status, out, err = try_out(lines, "--json", *options)
    assert (status, out) == (2, "")
    assert said in err


@pytest.mark.parametrize(
    ("words", "said"),
    [([], "Give the command"), (["--"], "Give the command"), (["--", "./no-such"], "Cannot run ./no-such")],
)
def test_a_missing_command_is_refused(capsys, words, said):
    assert main(["test", *words]) == 2
    assert said in capsys.readouterr().err


@pytest.mark.parametrize("size", [(3, 3), (8, 8), (5, 9)])
def test_each_corner_start_is_the_best_in_one_grid(size):
    best = [scan(grid).best for grid in grids.corners(size)]
    assert [len(starts) for starts in best] == [1] * 8
    assert {starts[0] for starts in best} == {
        start
        for start in grids.empty(size).starts
        if start.number in (1, grids.empty(size).side_length(start.side))
    }


@pytest.mark.parametrize(("keep_size", "side"), [(False, 2), (True, 9)])
def test_shrinking_ends_where_nothing_more_can_go(keep_size, side):
    def fails(grid: Grid):
        return "|" in grid.text and "/" in grid.text

    *_, last = shrink(random_grid(9, 9, 0.5, 3), fails, keep_size)
    assert (last.rows, last.columns, sorted(re.sub(r"[.\n]", "", last.text))) == (side, side, ["/", "|"])
