"""On the page too, "right" means that the program was seen to be right."""

import html
import re

import pytest
from playwright.sync_api import expect

from tests.browser.programs import PAGE, PATIENCE, SHARES_PYTHON, found_for
from tests.mirrors.programs import FOLDER, stuck_on_a_slash
from tests.mirrors.tester.conftest import SOLVER
from tests.samples import DAY_16

pytestmark = SHARES_PYTHON

BOTH = "print(one(rows), two(rows))\n"


@pytest.fixture
def with_own_grid(shared, link_to):
    """Make the shared page search as the page for a user's own grid does, which spares starting Python."""
    markup = shared.request.get(f"{PAGE}?grid={link_to(DAY_16).rpartition('/')[2]}").text()
    own_url = html.unescape(re.search(r'data-search-url="(.*?)"', markup)[1])
    usual_url = shared.get_attribute("#source", "data-search-url")
    set_url = "(url) => (document.getElementById('source').dataset.searchUrl = url)"
    shared.evaluate(set_url, own_url)
    yield shared
    shared.evaluate(set_url, usual_url)


def test_a_true_assert_a_refused_submission_and_a_wait_for_enter_are_no_faults(with_own_grid, address):
    """One program does all three, since a search that finds no fault takes hundreds of runs."""
    checks = "import urllib.request\nrows = sys.stdin.read().split()\nassert one(rows) == 46\n"
    submits = f"try:\n    urllib.request.urlopen('{address}/answer', b'46')\nexcept OSError:\n    pass\n"
    finding = found_for(with_own_grid, SOLVER + checks + BOTH + submits + "input()")
    expect(finding).to_have_attribute("data-verdict", "right")
    for said in ("No fault found", "network", "only those were"):
        expect(finding).to_contain_text(said)


def test_a_program_that_hangs_on_every_usual_probe_is_shown_a_tiny_grid(shared):
    finding = found_for(shared, stuck_on_a_slash())
    expect(finding).to_have_attribute("data-verdict", "hangs")
    expect(finding).to_have_attribute("data-grid", "/")


def test_a_right_javascript_program_passes_a_whole_search(with_own_grid):
    finding = found_for(with_own_grid, (FOLDER / "right_quiet.js").read_text())
    expect(finding).to_have_attribute("data-verdict", "right")
    expect(finding.locator("h2")).to_have_text(re.compile(r"No fault found.* \d+ grids, in both parts\."))
    expect(finding).not_to_contain_text("The time ran out")


def test_with_two_faults_the_grid_is_offered_as_it_was_given(with_own_grid):
    source = (FOLDER / "right_quiet.js").read_text()
    source = source.replace('.trim().split("\\n")', '.split("\\n")')
    source = source.replace('"/": [[-dy, -dx]]', '"/": [[dy, dx]]')
    finding = found_for(with_own_grid, source)
    expect(finding).to_have_attribute("data-verdict", "wrong")
    expect(finding).to_contain_text("It has two faults.")
    assert not finding.locator("#literal").inner_text().endswith('\\n";')


# Stop ends the page's Python. This is the last test to share it, so Python need not start again.
@pytest.mark.parametrize("source", ["while True: print('x' * 999)", "for (;;) console.log('x'.repeat(999));"])
def test_stop_ends_a_flood(shared, source):
    shared.fill("#program", source)
    shared.click("#run")
    expect(shared.locator("#stage")).to_contain_text("run 1", timeout=PATIENCE)
    shared.click("#stop")
    expect(shared.locator("#said")).to_have_text("Stopped.")
    expect(shared.locator("#run")).to_be_visible()
