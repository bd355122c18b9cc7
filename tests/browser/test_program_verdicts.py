"""On the page too, "right" means that the program was seen to be right."""

import pytest
from playwright.sync_api import expect

from tests.browser.programs import PAGE, found_for
from tests.browser.tabs import Tab
from tests.mirrors.programs import FOLDER
from tests.mirrors.tester.conftest import SOLVER
from tests.samples import DAY_16

ROWS = SOLVER + "rows = open('input.txt').read().split()\n"
BOTH = "print(one(rows), two(rows))\n"
QUIET = (FOLDER / "right_quiet.js").read_text()
SPLITS = '.trim().split("\\n")'
CASES = {
    "crashes in display": (
        ROWS + "def display(): rows[99]\nprint(one(rows))\ndisplay()",
        "crashes",
        "IndexError",
    ),
    "None": (ROWS + "print('Part 1:', one(rows))\nprint('Part 2:', None)", "wrong", "51, and is missing"),
    "own assert": (ROWS + "assert one(rows) == 47\n" + BOTH, "crashes", "own asserts fails on your input"),
    "assert that holds": (ROWS + "assert one(rows) == 46\n" + BOTH, "right", "switched off"),
    "Enter": (SOLVER + "rows = sys.stdin.read().split()\n" + BOTH + "input()", "right", "only those were"),
    "submits": (
        QUIET + "await fetch('ADDRESS/answer', { method: 'POST' });",
        "right",
        "network",
    ),
    "CRLF": (QUIET.replace(SPLITS, '.split("\\r\\n")'), "right", "with CRLF line ends"),
    "two faults": (
        QUIET.replace(SPLITS, '.split("\\n")').replace('"/": [[-dy, -dx]]', '"/": [[dy, dx]]'),
        "wrong",
        "It has two faults.",
    ),
}


@pytest.fixture(scope="module")
def with_own_grid(browser, address):
    tab = Tab(browser, address, {})
    link = tab.context.request.post("/puzzles", form={"text": DAY_16}).url
    tab.page.goto(f"{PAGE}?grid={link.rpartition('/')[2]}")
    yield tab.page
    assert tab.errors == []
    tab.context.close()


@pytest.mark.parametrize(("source", "verdict", "said"), CASES.values(), ids=CASES)
def test_the_verdict_is_what_was_seen(with_own_grid, address, source, verdict, said):
    finding = found_for(with_own_grid, source.replace("ADDRESS", address))
    expect(finding).to_contain_text(said)
    expect(finding).to_have_attribute("data-verdict", verdict)
    if "two faults" in said:
        assert not finding.locator("#literal").inner_text().endswith('\\n";')
