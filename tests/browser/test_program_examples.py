"""A program that first checks itself on the puzzle's example, whether or not that file was added."""

import pytest
from playwright.sync_api import expect

from tests.browser.programs import SHARES_PYTHON, add, as_json, found_for, records_for
from tests.mirrors.programs import FOLDER
from tests.mirrors.tester.conftest import SOLVER
from tests.samples import DAY_16, FULL_SIZE

pytestmark = SHARES_PYTHON

READ = SOLVER + "def read(path):\n    return open(path).read().split()\n"
ANSWERS = "print('Part 1:', one(rows))\nprint('Part 2:', two(rows))\n"
RAISES = "if one(read({0!r})) != 46:\n    raise ValueError('not the example')\n"
STOPS = "got = one(read({0!r}))\nif got != 46:\n    print('Test failed! Got', got)\n    sys.exit()\n"
GOES_ON = "if one(read({0!r})) != 46:\n    print('Test failed!')\n"
INPUT = "rows = read('inputs/16.txt')\n"
GRID = ".|.\n.-.\n...\n"
ON_GRID = "Part 1: 5\nPart 2: 5\n"


@pytest.mark.parametrize(("check", "name"), [(RAISES, "example.txt"), (STOPS, "16.ex")])
def test_a_right_program_passes_without_its_example_file(shared, check, name):
    (record,) = records_for(shared, READ + check.format(name) + INPUT + ANSWERS, GRID)
    assert (record["out"], record["status"]) == (ON_GRID, 0)
    expect(shared.locator("#remarks")).to_contain_text(f"{name} was taken for the example")


@pytest.mark.parametrize(
    "body",
    [
        STOPS.format("a") + INPUT,
        GOES_ON.format("a") + INPUT,
        INPUT + RAISES.format("a"),
        INPUT + STOPS.format("a"),
        RAISES.format("examples/16.txt") + INPUT + "read('.session')\n",
        STOPS.format("a") + "rows = sys.stdin.read().split()\n",
        STOPS.format("a") + "from aocd import lines as rows\n",
    ],
    ids=["first", "goes on", "raises last", "stops last", "a token too", "stdin", "aocd"],
)
def test_the_example_is_found_by_running_and_not_by_its_name(shared, body):
    assert records_for(shared, READ + body + ANSWERS, GRID)[0]["out"] == ON_GRID


def test_a_file_for_each_part_is_no_example(shared):
    source = READ + "print('Part 1:', one(read('a')))\nprint('Part 2:', two(read('b')))"
    assert records_for(shared, source, GRID)[0]["out"] == ON_GRID


def test_the_example_has_the_line_ends_of_the_grid(shared):
    strict = SOLVER + "def read(path):\n    return open(path, newline='').read().split('\\r\\n')\n"
    source = strict + RAISES.format("a") + INPUT + ANSWERS
    assert records_for(shared, source, GRID, GRID.strip().replace("\n", "\r\n"))[1]["out"] == ON_GRID


@pytest.mark.parametrize(("check", "name"), [(RAISES, "example.txt"), (STOPS, "a.txt")])
def test_a_program_that_fails_its_own_check_does_not_pass(shared, check, name):
    """The program's complaint holds a right part 1, which must not be taken for its answer."""
    check = check.format(name).replace("!= 46", f"!= 46 or two(read({name!r}), 1) != 51")
    finding = found_for(shared, READ + check + INPUT + ANSWERS)
    expect(finding).to_have_attribute("data-verdict", "untestable")
    expect(finding).to_contain_text(f"{name} was taken for the example")


def test_a_program_that_passes_its_check_can_still_be_wrong(shared):
    source = READ + RAISES.format("example.txt") + INPUT + ANSWERS.replace("two(rows)", "two(rows, 1)")
    assert as_json(found_for(shared, source))["verdict"] == "wrong"


def test_javascript_keeps_its_example_too(shared):
    source = (FOLDER / "right_quiet.js").read_text().replace("const rows =", "let rows =")
    check = (
        "const mine = rows;\nrows = readFileSync('16.ex', 'utf8').trim().split('\\n');\n"
        "if (count([0, 0, 1, 0]) !== 46) throw new Error('not the example');\nrows = mine;\n"
    )
    assert records_for(shared, source.replace("const edge", check + "const edge"), GRID)[0]["out"] == "5 5\n"


def test_an_added_example_is_kept_and_a_real_input_is_not(shared):
    add(shared, {"a.txt": b"..\r\n..", "16.txt": FULL_SIZE.encode()})
    expect(shared.locator("#helper-list")).to_have_text("a.txt×")
    source = READ + "print(open('a.txt', 'rb').read())\n" + INPUT + ANSWERS
    assert records_for(shared, source, GRID)[0]["out"] == "b'..\\r\\n..'\n" + ON_GRID


def test_an_added_example_is_replaced_if_it_is_all_that_is_read(shared):
    add(shared, {"example.txt": DAY_16.encode()})
    records = records_for(shared, READ + "rows = read('example.txt')\n" + ANSWERS, GRID, "..\n")
    assert [record["out"] for record in records] == [ON_GRID, "Part 1: 2\nPart 2: 2\n"]
    expect(shared.locator("#remarks")).to_contain_text("The test grids took the place of example.txt.")
