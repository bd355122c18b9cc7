"""A verdict of "right" means that the program was seen to be right, and all that is said is true.

Most of these tests need only the search, and use `search`. Those about files, the network or the command's
own words use `try_out`, which starts a confined process for each grid.
"""

import select
import socket

import pytest

from app.mirrors.grid import random_grid
from app.mirrors.tester import wording
from tests.mirrors.programs import warm
from tests.mirrors.tester.conftest import SOLVER
from tests.samples import DAY_16

pytestmark = [pytest.mark.subprocess, pytest.mark.usefixtures("short_ladder")]

OWN = random_grid(21, 21, 0.1, 1).text
ROWS = "rows = open('input.txt').read().split()\n"
BOTH = "print(one(rows), two(rows))\n"
NO_DASHES = "rows = [row.replace('-', '.') for row in rows]\n"
RAW = "text = open('input.txt', newline='', encoding='utf-8').read()\n"
SELF_CHECK = (
    "got = one(open('example.txt').read().split())\n"
    "if got != {}:\n    print('Test failed! Got', got); sys.exit()\n"
)


@pytest.fixture(autouse=True)
def _own(folder, monkeypatch):
    (folder / "input.txt").write_text(OWN)
    # The grid that stands in for a missing input would take seconds at full size.
    monkeypatch.setattr("app.mirrors.tester.search.REAL_SIZE", (32, 32))


@pytest.fixture
def search(folder):
    """Give a function that returns the finding for a right `one(rows)` and `two(rows)`, and more lines."""

    def run(lines, own=OWN):
        (folder / "day16.py").write_text(SOLVER + lines)
        return warm.search(folder / "day16.py", own)

    return run


def remarks(finding):
    return " ".join(wording.remarks(finding))


def first_lead(finding):
    return next(wording.leads(finding))


def named(finding):
    return [mistake.said for mistake in finding.mistakes]


@pytest.mark.parametrize(
    "lines",
    [
        "def display(rows): return rows[len(rows)]\nprint('Part 1:', one(rows))\ndisplay(rows)",
        BOTH + "raise ValueError('curses')",
        "print(one(rows)); sys.exit(1)",
        "import traceback\ntry: print(one(rows)); 1 / 0\nexcept Exception: traceback.print_exc()",
    ],
    ids=["in display", "after both", "silently", "and catches it"],
)
def test_a_crash_after_an_answer_is_a_crash(search, lines):
    assert search(ROWS + lines).verdict == "crashes"


def test_an_assert_that_fails_on_their_own_input_is_a_crash_there(try_out):
    status, out, _ = try_out(ROWS + "assert one(rows) == 1234\n" + BOTH)
    assert (status, "test grids" in out.partition("Your input is")[0]) == (1, False)
    assert out.startswith("One of your program's own asserts fails on input.txt. Without it: Your part 1 is")
    assert "AssertionError" in out


@pytest.mark.parametrize("check", ["assert {}", "if not {}: raise AssertionError"])
def test_an_assert_that_holds_on_their_own_input_is_no_fault(search, check):
    finding = search(ROWS + BOTH + check.format(f"one(rows) == one({OWN.split()!r})"))
    assert (finding.verdict, finding.parts) == ("right", (1, 2))


@pytest.mark.parametrize(
    ("lines", "got"),
    [
        ("print(one(rows)); print(0)", 0),
        ("print((one(rows), 0))", 0),
        ("print('Energized:', one(rows)); print('Best:', -1)", -1),
        ("print('Part 1:', one(rows)); print('Part 2:', 0)", 0),
        ("print(one(rows)); print(None)", None),
        *(
            (f"print('Part 1:', one(rows)); print('Part 2: {word}')", None)
            for word in ("None", "NaN", "undefined", "[object Promise]", "")
        ),
    ],
)
def test_what_stands_in_the_place_of_part_two_is_judged(search, lines, got):
    finding = search(ROWS + lines)
    assert (finding.verdict, finding.fault.part, finding.fault.got(2)) == ("wrong", 2, got)


@pytest.mark.parametrize(
    "lines",
    [
        "print(one(rows))",
        "print(f'Energized: {one(rows)}/{len(rows) ** 2}'); print('Total tiles:', len(rows) ** 2)",
        "print('Part 1:', one(rows)); print(None)",
    ],
)
def test_a_verdict_on_one_part_says_so(search, lines):
    finding = search(ROWS + lines)
    assert (finding.verdict, finding.parts) == ("right", (1,))
    assert "Only part 1 was judged, since no answer to the other was found in its output." in remarks(finding)


@pytest.mark.parametrize("has_own", [True, False])
@pytest.mark.parametrize(
    ("expected", "change", "verdict"),
    [
        (46, "", "right"),
        (47, "", "unknown"),
        (46, "right = one; one = lambda rows: right(rows) - 1\n", "wrong"),
    ],
    ids=["passes", "expects too much", "is wrong"],
)
def test_a_program_that_stops_at_its_own_check_does_not_pass(
    folder, try_out, has_own, expected, change, verdict
):
    (folder / "example.txt").write_text(DAY_16)
    if not has_own:
        (folder / "input.txt").unlink()
    status, found, _ = try_out(change + SELF_CHECK.format(expected) + ROWS + BOTH, "--json")
    assert (found["verdict"], status) == (verdict, ["right", "wrong", "unknown"].index(verdict))


def test_an_answer_that_is_worded_otherwise_on_their_input_is_still_read(search):
    lines = ROWS + "print('Part 1:' if one(rows) == 46 else 'Oops, got', one(rows))"
    assert search(lines, DAY_16).verdict == "right"


def test_a_failed_check_on_an_example_in_its_source_is_named(try_out):
    status, _, err = try_out(ROWS + f"print('Test failed! Got', one({DAY_16.split()!r}) - 41)")
    assert (status, "stops at a check" in err, "not reading" in err) == (2, True, False)


def test_an_input_that_it_never_reads_is_not_passed(folder, try_out):
    (folder / "ex").write_text(DAY_16)
    lines = "rows = open('ex').read().split()\n" + BOTH
    status, out, _ = try_out(lines)
    assert (status, "reads only ex, and never answered input.txt" in out) == (2, True)
    assert try_out(lines, "--input", "ex")[0] == 0


def test_an_input_that_is_no_grid_is_not_passed(folder, try_out):
    (folder / "input.txt").write_text(OWN[:-5])
    status, out, _ = try_out(ROWS + BOTH)
    assert (status, out.startswith("No verdict. Your program reads input.txt, which is not")) == (2, True)


def test_an_input_that_it_has_no_time_for_is_not_passed(try_out):
    lines = ROWS + "import time; time.sleep(100 * (len(rows) == 21))\n" + BOTH
    status, found, err = try_out(lines, "--json", "--seconds", "2")
    assert (status, found["verdict"]) in [(1, "hangs"), (2, "unknown")]
    assert "gave no answer on" in err


@pytest.mark.parametrize(
    ("lines", "status", "said"),
    [
        (BOTH + "{post}", 0, "It tried to use the network (127.0.0.1:"),
        (BOTH + "{log}", 0, "aoc.log, and that was stopped."),
        ("print(one(rows) + 1, two(rows))\n{post}", 1, "It tried to use the network"),
        ("print(one(rows))\ntry: {log}\nexcept OSError: rows[99]", 1, "crashes"),
        ("{log}\n" + BOTH, 2, "aoc.log. That was stopped, and it gave no answer"),
    ],
    ids=["submits", "logs", "is wrong", "then crashes", "logs first"],
)
def test_a_program_that_is_refused_something_is_judged_on_what_it_printed(
    folder, try_out, lines, status, said
):
    with socket.create_server(("127.0.0.1", 0)) as server:
        post = f"import socket; socket.socket().connect({server.getsockname()})"
        log = f"open({str(folder.parent / 'aoc.log')!r}, 'a')"
        got, out, err = try_out(ROWS + lines.format(post=post, log=log))
        assert select.select([server], [], [], 0)[0] == []
    assert (got, said in " ".join(out.split()) + err, (folder.parent / "aoc.log").exists()) == (
        status,
        True,
        False,
    )


def test_a_program_that_is_stopped_between_its_parts_is_told_so(folder, try_out):
    out = try_out(ROWS + f"print(one(rows)); open({str(folder.parent / 'log')!r}, 'w'); print(0)")[1]
    assert "in part 1. It was stopped there, so any other part was not seen." in " ".join(out.split())


def test_what_one_run_saves_is_not_there_for_the_next(try_out):
    lines = (
        "import os\nif not os.path.exists('saved'): print(one(rows), file=open('saved', 'w'), flush=True)\n"
    )
    assert try_out(ROWS + lines + "print(open('saved').read())")[0] == 0


def test_a_loop_of_splitters_is_tried(search):
    lines = (
        "def enter(r, c, a, b, seen):\n"
        "    if not (0 <= r < len(rows) and 0 <= c < len(rows[0])) or (r, c, a, b) in seen: return seen\n"
        "    tile, across = rows[r][c], '-' if a else '|'\n"
        "    if tile != across: seen.add((r, c, a, b))\n"
        "    else: seen.add((r, c))\n"
        "    bends = {'/': [(-b, -a)], '\\\\': [(b, a)], across: [(b, a), (-b, -a)]}\n"
        "    for x, y in bends.get(tile, [(a, b)]): enter(r + x, c + y, x, y, seen)\n"
        "    return seen\n"
        "print(len({state[:2] for state in enter(0, 0, 0, 1, set())}))"
    )
    finding = search(ROWS + lines)
    assert (finding.verdict, finding.fault.grid.text) == ("crashes", "|-\n-|\n")


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (
            "print(one(rows) + (len(rows) == 2 and '.' != rows[0][0]), two(rows))",
            "only on grids under 3 a side",
        ),
        (BOTH, "It is right on square grids, like real inputs, but not on one of 4×7."),
    ],
    ids=["tiny", "oblong"],
)
def test_a_fault_that_no_real_input_can_show_is_a_remark(search, lines, said):
    finding = search(ROWS + lines)
    assert (finding.verdict, said in remarks(finding)) == ("right", True)


def test_a_program_that_takes_any_shape_gets_no_such_remark(search):
    assert "square" not in remarks(search(ROWS + "print(one(rows))"))


@pytest.mark.parametrize(
    ("own", "reading", "said"),
    [
        (
            OWN,
            "rows = text.split('\\n'); [row[0] for row in rows]",
            "it crashes with the grid's last newline",
        ),
        (OWN[:-1], "rows = text.split('\\n')[:-1]", "it is wrong without the grid's last newline"),
        (OWN, "rows = text.strip().split('\\r\\n')", "it is wrong with LF line ends"),
        (OWN.replace("\n", "\r\n"), "rows = text[:-1].split('\\n')", "it is wrong with CRLF line ends"),
        (
            OWN + "\n",
            "rows = text.splitlines(); [row[0] for row in rows]",
            "it crashes with a blank last line",
        ),
        ("\ufeff" + OWN, "rows = text.split()", "it crashes with a byte-order mark"),
    ],
    ids=["last newline", "no last newline", "LF", "CRLF", "blank line", "mark"],
)
@pytest.mark.parametrize("bug", ["", NO_DASHES], ids=["alone", "with a bug"])
def test_a_line_end_hides_no_bug(search, own, reading, said, bug):
    finding = search(f"{RAW}{reading}\n{bug}{BOTH}", own)
    assert finding.fault
    assert said in first_lead(finding)
    assert first_lead(finding).startswith("It has two faults.") == bool(bug)
    assert ("Treating - as an empty tile" in named(finding)) == bool(bug)


def test_the_command_takes_the_line_ends_from_their_file(folder, try_out):
    (folder / "input.txt").write_bytes(("\ufeff" + OWN.replace("\n", "\r\n")).encode())
    status, found, _ = try_out(f"{RAW}rows = text.split()\n{NO_DASHES}{BOTH}", "--json")
    assert (status, found["mistakes"]) == (1, ["Treating - as an empty tile"])
    assert found["remarks"][0].startswith("It has two faults. First, it crashes with a byte-order mark")


def test_a_program_that_is_silent_with_their_line_ends_is_told_so(search):
    lines = RAW + "rows = text.strip().split('\\r\\n')\nif len(rows) > 1: print(one(rows))"
    finding = search(lines)
    assert (finding.verdict, finding.fault.got(1)) == ("wrong", None)
    assert "it is wrong with LF line ends" in first_lead(finding)


def test_a_line_end_hides_no_bug_on_the_same_side(search):
    lines = RAW + "rows = [row.ljust(text.index('\\n'), '.') for row in text.split('\\n')]\n"
    lines += "print(one(rows), max(count(rows, (0, at, 1, 0)) for at in range(len(rows))))"
    assert first_lead(search(lines)).startswith("It has two faults.")


@pytest.mark.parametrize("reading", ["text.strip().split('\\r\\n')", "text.split('\\r\\n')"])
def test_a_program_that_needs_crlf_is_right_unless_their_file_has_lf(search, reading):
    lines = f"{RAW}rows = {reading}; [row[0] for row in rows]\n{BOTH}"
    assert search(lines, OWN.strip().replace("\n", "\r\n")).verdict == "right"
    finding = search(lines, own=None)
    assert (finding.verdict, "with CRLF line ends" in remarks(finding)) == ("right", True)


def test_counts_that_are_sorted_as_text_are_a_fault_and_not_a_size(search):
    finding = search(ROWS + "max = lambda all, max=max: max(all, key=str)\n" + BOTH, own=None)
    assert (finding.fault.part, finding.fault.grid.rows < 8) == (2, True)
    assert "110" not in remarks(finding)


@pytest.mark.parametrize(
    ("reading", "is_named"),
    [
        ("[row + '.' for row in open('input.txt').read().split()]", False),
        ("open('input.txt').readlines()", True),
    ],
    ids=["a bound", "the newline"],
)
def test_newlines_are_blamed_only_where_they_matter(search, reading, is_named):
    finding = search(f"rows = {reading}\nprint(one(rows))")
    assert finding.verdict == "wrong"
    assert ("Reading the newline as one more column" in named(finding)) == is_named
