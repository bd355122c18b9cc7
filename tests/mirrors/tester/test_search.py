"""The search, on programs that are functions. It has no clock, so their runs take as long as they say."""

import io
import runpy
import zlib

import pytest

from app.files import STATIC
from app.mirrors.grid import Grid, random_grid
from app.mirrors.mistakes import SetKey, Variation
from app.mirrors.mistakes.oracle import Trial
from app.mirrors.scan import scan, survey
from app.mirrors.tester import wording
from app.mirrors.tester.finding import Finding
from app.mirrors.tester.grids import empty, lively
from app.mirrors.tester.probe import check_reading
from app.mirrors.tester.runs import ProgramRuns, Run, RunOutcome
from app.mirrors.tester.search import diagnose
from app.mirrors.tester.terminal.report import as_text
from tests.mirrors import plain
from tests.samples import DAY_16, FULL_SIZE

OWN = Grid(FULL_SIZE)
FOR_EVER = float("inf")


class Pretended:
    """A runner whose program prints `answers(grid)`, and takes `seconds(grid)` to do so."""

    def __init__(self, answers, seconds=lambda grid: 0.02):
        self.answers, self.seconds, self.requests = answers, seconds, []

    def begin(self, stage):
        pass

    def pause(self):
        pass

    def run(self, request):
        self.requests.append(request)
        if not request.grid:
            return Run("", "FileNotFoundError", 1, 0.02)
        if (seconds := self.seconds(request.grid)) > request.seconds:
            return Run("", "", None, request.seconds)
        return Run("Part 1: {}\nPart 2: {}\n".format(*self.answers(request.grid)), "", 0, seconds)


def right(grid):
    counts = scan(grid).by_start
    return counts["left", 1], max(counts.values())


def with_starts(change):
    """Return a program whose part 2 begins each beam at `change(side, last, row, column, down, right)`."""

    def answers(grid):
        rows = grid.text.split()
        firsts = []
        for name, state in plain.starts(rows).items():
            firsts += change(name.split("-")[0], len(rows) - 1, *state)
        return right(grid)[0], max(len(plain.energized(rows, first)) for first in firsts)

    return answers


def found(answers, own=None, **options):
    runs = ProgramRuns(Pretended(answers, **options), own)
    check_reading(runs)
    return diagnose(runs)


def report(finding):
    return " ".join(as_text(finding, "input.txt", [], False, False).split())


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (
            lambda side, last, r, c, d, e: [(r, c, e, d) if side in ("top", "left") else (r, c, d, e)],
            "wrong whenever the best start is on the top side",
        ),
        (
            lambda side, last, r, c, d, e: [(r, 0 if side == "bottom" else c, d, e)],
            "wrong whenever the best start is on the bottom side, except at column 1.",
        ),
        (
            lambda side, last, r, c, d, e: [(r, c, d, e)] if d or r % 4 == 0 else [],
            "wrong whenever the best start is on the left or right side, except at rows 1 and 5.",
        ),
        (
            lambda side, last, r, c, d, e: [(r, c, d, e), (r, c, e, d), (r, c, -e, -d)],
            "part 1 was right on all, and part 2 was too high on",
        ),
    ],
    ids=["headings swapped", "column stays 0", "every fourth row", "along the edge"],
)
def test_a_fault_in_the_starts_is_told_by_what_held_on_every_grid(change, said):
    text = report(found(with_starts(change)))
    assert said in text, text
    assert ("whenever" in text) == ("whenever" in said)


def test_part_twos_answer_printed_as_part_one_is_told_just_that():
    text = report(found(lambda grid: (right(grid)[1],) * 2, Grid(DAY_16)))
    assert text.startswith("Your part 1 should be 46: 51 is part 2's answer. Your part 2 is right.")
    assert "grids, its part 1 was the answer to part 2." in text


@pytest.mark.parametrize(
    ("answers", "headline"),
    [
        (right, "No fault found: your program agreed on"),
        (
            lambda grid: (right(grid)[0], right(grid)[1] + 5),
            "Your part 1 is right. Your part 2 should be 51, not 56.",
        ),
        (
            lambda grid: (right(grid)[0] + (grid.rows == 4), right(grid)[1]),
            "Right on your input, but not on every grid.",
        ),
    ],
)
def test_their_own_input_comes_first(answers, headline):
    assert report(found(answers, Grid(DAY_16))).startswith(headline)


def as_work_grows(full_seconds):
    return lambda grid: 0.02 + full_seconds * sum(scan(grid).counts) / sum(scan(OWN).counts)


def test_a_program_that_loops_only_on_its_own_input_hangs():
    finding = found(right, OWN, seconds=lambda grid: FOR_EVER if grid == OWN else as_work_grows(3)(grid))
    assert (finding.verdict, finding.fault.grid) == ("hangs", OWN)
    assert wording.headline(finding).startswith("Your program gave no answer on your input")
    assert "stuck" in wording.headline(finding)


@pytest.mark.parametrize("full_seconds", [50, 200, 2000])
def test_a_slow_program_is_not_called_stuck_or_right_on_its_input(full_seconds):
    finding = found(right, OWN, seconds=as_work_grows(full_seconds))
    assert finding.verdict == "unknown"
    assert wording.headline(finding).startswith("No verdict. Your program gave no answer on your input")
    assert "may only be slow" in wording.headline(finding)


def top_row(grid):
    return grid.text.split()[0]


@pytest.mark.parametrize("own", [None, OWN], ids=["no input", "own input"])
@pytest.mark.parametrize(
    ("hangs_on", "smallest"),
    [
        (lambda grid: "/" in top_row(grid), "/\n"),
        (lambda grid: "/" in grid.text, "/\n"),
        (lambda grid: "\\" in grid.text, "\\\n"),
        (lambda grid: "/" in grid.text or "\\" in grid.text, "/\n"),
        (lambda grid: "-" in top_row(grid), "-\n"),
        (lambda grid: survey(grid).core, "|\\\n\\/\n"),
    ],
    ids=["/ in row 1", "any /", "any backslash", "any mirror", "- in row 1", "a loop"],
)
def test_a_hang_is_shrunk_by_brief_runs_and_only_the_last_grid_gets_a_long_one(hangs_on, smallest, own):
    runs = ProgramRuns(Pretended(right, lambda grid: FOR_EVER if hangs_on(grid) else 0.03), own)
    check_reading(runs)
    finding = diagnose(runs)
    assert (finding.verdict, finding.fault.grid.tiles.shape) == ("hangs", Grid(smallest).tiles.shape)
    assert hangs_on(finding.fault.grid)
    # The first run may have to build the program, so it is long whatever comes of it.
    hung = [request for request in runs.runner.requests[1:] if hangs_on(request.grid)]
    assert [request.grid for request in hung if request.seconds > 2] == [finding.fault.grid]


def test_a_crash_on_every_probe_is_not_taken_for_a_need_of_the_full_size():
    class Crashing(Pretended):
        def run(self, request):
            fails = request.grid and "/" in top_row(request.grid)
            return Run("", "KeyError: '/'", 1, 0.02) if fails else super().run(request)

    runs = ProgramRuns(Crashing(right), None)
    check_reading(runs)
    finding = diagnose(runs)
    assert (finding.verdict, finding.fault.grid.text) == ("crashes", "/\n")


@pytest.mark.parametrize(
    "seconds",
    [
        lambda grid: 2.5 if survey(grid).core else 0.03,
        lambda grid: 2.5 if "/" in top_row(grid) else 0.03,
        lambda grid: 0.03 + 0.25 * min(grid.text.count("|"), 10),
        lambda grid: 2 if zlib.crc32(grid.text.encode()) % 5 == 0 else 0.03,
        lambda grid: 9 if survey(grid).core else 1,
    ],
    ids=["on loops", "on /", "for each splitter", "now and then", "always, and more on loops"],
)
def test_a_right_program_that_is_far_slower_on_some_small_grids_is_not_called_stuck(seconds):
    assert found(right, seconds=seconds).verdict == "right"


def test_when_time_runs_out_the_best_so_far_is_reported():
    finding = found(
        lambda grid: (right(grid)[0] + ("/" in grid.text), right(grid)[1]), seconds=lambda grid: 7
    )
    assert (finding.verdict, "The time ran out" in report(finding)) == ("wrong", True)


def test_an_input_that_was_not_run_is_not_said_to_have_been():
    finding = found(right, random_grid(20, 20, 0.1, 1), seconds=lambda grid: 25)
    assert wording.headline(finding).startswith("No verdict. Your program was not run on your input")


@pytest.mark.parametrize(
    ("seconds", "said"), [(20, "printed the same for every grid"), (FOR_EVER, "gave no answer")]
)
def test_a_program_that_works_on_another_grid_is_not_blamed(seconds, said):
    class Elsewhere(Pretended):
        def run(self, request):
            return super().run(request._replace(grid=OWN))

    program = Elsewhere(right, lambda grid: seconds)
    with pytest.raises(wording.UntestableError, match=said):
        check_reading(ProgramRuns(program, OWN))
    assert len(program.requests) == 3


@pytest.mark.parametrize(("is_that_one", "runs"), [(True, 1), (False, 3)])
def test_the_answers_of_a_grid_that_the_source_names_need_no_second_run(is_that_one, runs):
    solved, other = lively((60, 60), 0), lively((60, 60), 1)

    class Elsewhere(Pretended):
        def run(self, request):
            return super().run(request._replace(grid=solved))

    program = Elsewhere(right)
    with pytest.raises(wording.UntestableError, match="printed the same"):
        check_reading(ProgramRuns(program, OWN), solved if is_that_one else other)
    assert len(program.requests) == runs


@pytest.mark.parametrize("own", [None, Grid(DAY_16)], ids=["no input file", "an input file"])
def test_a_report_in_colour_begins_with_a_bold_line(own):
    finding = found(lambda grid: [answer + 1 for answer in right(grid)], own)
    plain_text, coloured = (as_text(finding, "input.txt", [], colour, False) for colour in (False, True))
    assert coloured.splitlines()[0] == f"\x1b[1m{plain_text.splitlines()[0]}\x1b[0m"


def test_each_starts_right_count_is_round_a_tiny_grid():
    text = as_text(
        found(with_starts(lambda side, last, *first: [] if side == "top" else [first])), "", [], False, False
    )
    assert (
        text.split("count:\n")[1].split("\n\n")[0]
        == "      2 3\n        ↓\n  2   · ↓   2\n  2   ← -   2\n      2 2"
    )


def test_the_picture_of_a_large_grid_has_its_pieces(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    fault = RunOutcome(scan(empty((110, 110)).with_tile(0, 70, "\\")), Run("", "Error", 1, 0), {})
    text = report(Finding(ProgramRuns(Pretended(right), None), fault.verdict, fault=fault))
    assert "in rows 1 to 10 and columns 66 to 75: → → → → → \\ · · · ·" in text


def test_how_far_off_it_is_was_seen_on_fresh_grids():
    def answers(grid):
        one, two = right(grid)
        return one, two - min(grid.text.count("/"), two - 1)

    finding = found(answers)
    offs = [outcome.right[1] - outcome.got(2) for outcome in finding.runs.faults]
    assert max(offs) > 5
    assert f"part 2 was too low on {len(offs)}, by 1 to {max(offs)}." in report(finding)


def test_a_fault_in_part_two_does_not_clear_part_one():
    without_the_top = with_starts(lambda side, last, *first: [] if side == "top" else [first])

    def answers(grid):
        steps = plain.search(rows := grid.text.split(), (0, 0, 0, 1))
        has_typo = any(rows[row][column] == "\\" and right == -1 for row, column, _, right in steps)
        return right(grid)[0] - has_typo, without_the_top(grid)[1] + 1

    text = report(found(answers))
    assert ("part 1 was too low on" in text, "your starts" in text) == (True, False)


def test_a_mistake_that_depends_on_the_beams_order_is_not_ruled_out_by_a_real_input():
    def answers(grid):
        one, two = Trial(grid).answers(Variation(visited=SetKey.TILE))
        return one, two + (grid == OWN)  # as if it followed a split beam's halves in an order of its own

    text = report(found(answers, OWN))
    assert "The runs did not settle which known mistake it is" in text


def test_the_pages_own_example_is_not_cleared_of_its_mistake_by_later_grids():
    def answers(grid):
        printed = []
        lent = {"open": lambda _: io.StringIO(grid.text), "print": lambda _, answer: printed.append(answer)}
        runpy.run_path(str(STATIC / "examples" / "wrong.py"), lent)
        return printed

    assert "The runs did not settle which known mistake it is" in report(found(answers, OWN))


def test_nothing_is_said_to_be_read_where_nothing_was():
    class Crashing(Pretended):
        def run(self, request):
            is_empty = request.grid and not request.grid.tiles.any()
            return Run("Done", "", 0, 0.02) if is_empty else Run("", f"Error {bool(request.grid)}", 1, 0.02)

    check_reading(runs := ProgramRuns(Crashing(right), None))
    text = report(diagnose(runs))
    assert ("crashes on this 1×1 grid" in text, "read" in text) == (True, False)


@pytest.mark.parametrize(
    ("printed", "error", "verdict"),
    [
        ("Part 1: {}", "PermissionError: [Errno 13] Permission denied", "right"),
        ("Part 1: {}", "IndexError: list index out of range", "crashes"),
        ("Loading", "PermissionError: [Errno 13] Permission denied", None),
    ],
    ids=["after its answer", "and then its own error", "before any answer"],
)
def test_only_a_crash_that_a_refusal_caused_is_passed_over(printed, error, verdict):
    class Refused(Pretended):
        def run(self, request):
            out = printed.format(right(request.grid)[0]) if request.grid else ""
            return Run(out, error, 1, 0.02, refused=("write to /home/me/log",))

    runs = ProgramRuns(Refused(right), None)
    if verdict:
        check_reading(runs)
        assert (finding := diagnose(runs)).verdict == verdict
        assert "It tried to write to /home/me/log, and that was stopped." in report(finding)
    else:
        with pytest.raises(wording.UntestableError, match="tried to write to /home/me/log"):
            check_reading(runs)


@pytest.mark.parametrize(("seconds", "least", "most"), [(0.01, 200, 300), (0.5, 70, 100)])
def test_a_quick_program_gets_more_grids(seconds, least, most):
    answered = found(right, seconds=lambda grid: seconds).runs.answered
    assert least < len(answered) < most
    assert max(outcome.grid.rows for outcome in answered) == 110
