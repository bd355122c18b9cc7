"""A verdict of "right" means that the program was seen to be right, and all that is said is true."""

import select
import socket

import pytest

from app.mirrors.grid import random_grid
from tests.samples import DAY_16

pytestmark = [pytest.mark.subprocess, pytest.mark.usefixtures("short_ladder")]

OWN = random_grid(32, 32, 0.1, 1).text
ROWS = "rows = open('input.txt').read().split()\n"
BOTH = "print(one(rows), two(rows))\n"
NO_DASHES = "rows = [row.replace('-', '.') for row in rows]\n"
RAW = "text = open('input.txt', newline='', encoding='utf-8').read()\n"
SELF_CHECK = (
    "got = one(open('example.txt').read().split())\n"
    "if got != {}:\n    print('Test failed! Got', got); sys.exit()\n"
)


@pytest.fixture(autouse=True)
def _own(folder):
    (folder / "input.txt").write_text(OWN)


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
def test_a_crash_after_an_answer_is_a_crash(try_out, lines):
    status, found, _ = try_out(ROWS + lines, "--json")
    assert (status, found["verdict"]) == (1, "crashes")


def test_an_assert_that_fails_on_their_own_input_is_a_crash_there(try_out):
    status, out, _ = try_out(ROWS + "assert one(rows) == 1234\n" + BOTH)
    assert (status, "test grids" in out.partition("Your input is")[0]) == (1, False)
    assert out.startswith("One of your program's own asserts fails on input.txt. Without it: Your part 1 is")
    assert "AssertionError" in out


@pytest.mark.parametrize("check", ["assert {}", "if not {}: raise AssertionError"])
def test_an_assert_that_holds_on_their_own_input_is_no_fault(try_out, check):
    holds = check.format(f"one(rows) == one({OWN.split()!r})")
    status, found, _ = try_out(ROWS + BOTH + holds, "--json")
    assert (status, found["parts"]) == (0, [1, 2])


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
def test_what_stands_in_the_place_of_part_two_is_judged(try_out, lines, got):
    status, found, _ = try_out(ROWS + lines, "--json")
    assert (status, found["verdict"], found["part"], found["got"]) == (1, "wrong", 2, got)


@pytest.mark.parametrize(
    "lines",
    [
        "print(one(rows))",
        "print(f'Energized: {one(rows)}/{len(rows) ** 2}'); print('Total tiles:', len(rows) ** 2)",
        "print('Part 1:', one(rows)); print(None)",
    ],
)
def test_a_verdict_on_one_part_says_so(try_out, lines):
    status, found, _ = try_out(ROWS + lines, "--json")
    assert (status, found["parts"]) == (0, [1])
    assert "Only part 1 was judged, since no answer to the other was found in its output." in found["remarks"]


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


def test_an_answer_that_is_worded_otherwise_on_their_input_is_still_read(folder, try_out):
    (folder / "input.txt").write_text(DAY_16)
    assert try_out(ROWS + "print('Part 1:' if one(rows) == 46 else 'Oops, got', one(rows))")[0] == 0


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
    lines = ROWS + "import time; time.sleep(100 * (len(rows) == 32))\n" + BOTH
    status, found, err = try_out(lines, "--json", "--seconds", "3")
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


def test_a_loop_of_splitters_is_tried(try_out):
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
    _, found, _ = try_out(ROWS + lines, "--json")
    assert (found["verdict"], found["grid"]) == ("crashes", ["|-", "-|"])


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
def test_a_fault_that_no_real_input_can_show_is_a_remark(try_out, lines, said):
    status, found, _ = try_out(ROWS + lines, "--json")
    assert (status, any(said in each for each in found["remarks"])) == (0, True)


def test_a_program_that_takes_any_shape_gets_no_such_remark(try_out):
    assert "square" not in try_out(ROWS + "print(one(rows))")[1]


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
def test_a_line_end_hides_no_bug(folder, try_out, own, reading, said, bug):
    (folder / "input.txt").write_bytes(own.encode())
    status, found, _ = try_out(f"{RAW}{reading}\n{bug}{BOTH}", "--json")
    assert (status, said in found["remarks"][0]) == (1, True), found
    assert found["remarks"][0].startswith("It has two faults.") == bool(bug)
    assert ("Treating - as an empty tile" in found["mistakes"]) == bool(bug)


def test_a_program_that_is_silent_with_their_line_ends_is_told_so(try_out):
    lines = RAW + "rows = text.strip().split('\\r\\n')\nif len(rows) > 1: print(one(rows))"
    _, found, _ = try_out(lines, "--json")
    assert (found["verdict"], found["got"]) == ("wrong", None)
    assert "it is wrong with LF line ends" in found["remarks"][0]


def test_a_line_end_hides_no_bug_on_the_same_side(try_out):
    lines = RAW + "rows = [row.ljust(text.index('\\n'), '.') for row in text.split('\\n')]\n"
    lines += "print(one(rows), max(count(rows, (0, at, 1, 0)) for at in range(len(rows))))"
    assert try_out(lines, "--json")[1]["remarks"][0].startswith("It has two faults.")


@pytest.mark.parametrize("reading", ["text.strip().split('\\r\\n')", "text.split('\\r\\n')"])
def test_a_program_that_needs_crlf_is_right_unless_their_file_has_lf(folder, try_out, reading):
    lines = f"{RAW}rows = {reading}; [row[0] for row in rows]\n{BOTH}"
    (folder / "input.txt").write_bytes(OWN.strip().replace("\n", "\r\n").encode())
    assert try_out(lines)[0] == 0
    (folder / "input.txt").unlink()
    status, found, _ = try_out(lines, "--json")
    assert (status, any("with CRLF line ends" in each for each in found["remarks"])) == (0, True)


def test_counts_that_are_sorted_as_text_are_a_fault_and_not_a_size(folder, try_out):
    (folder / "input.txt").unlink()
    status, found, _ = try_out(ROWS + "max = lambda all, max=max: max(all, key=str)\n" + BOTH, "--json")
    assert (status, found["part"], len(found["grid"]) < 8) == (1, 2, True)
    assert not any("110" in each for each in found["remarks"])


@pytest.mark.parametrize(
    ("reading", "is_named"),
    [
        ("[row + '.' for row in open('input.txt').read().split()]", False),
        ("open('input.txt').readlines()", True),
    ],
    ids=["a bound", "the newline"],
)
def test_newlines_are_blamed_only_where_they_matter(try_out, reading, is_named):
    _, found, _ = try_out(f"rows = {reading}\nprint(one(rows))", "--json")
    assert (found["verdict"], "Reading the newline as one more column" in found["mistakes"]) == (
        "wrong",
        is_named,
    )
