"""The program page's steps after a finding: the wrong line, the fix, and applying it."""

import pytest
from playwright.sync_api import expect

from tests.browser.programs import PAGE, PATIENCE, SHARES_PYTHON, add, found_for
from tests.mirrors.programs import FOLDER
from tests.mirrors.tester.conftest import SOLVER
from tests.mirrors.tester.test_mending import HOPELESS, ONE_SHORT, PRINTS, READS, RIGHT, TURNS_BADLY, slipped

pytestmark = SHARES_PYTHON

TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("#program, .hunk, .hunk code")]
    .filter((part) => part.scrollWidth > part.clientWidth + 1).length"""


def mended(page, source=None):
    """Run a program, and wait for the search for a fix to end."""
    found_for(page, source, seeks_fix=True)
    ends = page.locator("#show-fix, #mend-said").filter(visible=True)
    expect(ends).to_be_visible(timeout=PATIENCE)
    return page.locator("#mending")


def applied(page):
    page.click("#show-fix")
    page.click("#apply-fix")
    expect(page.locator("#program-finding")).to_have_attribute("data-verdict", "right", timeout=PATIENCE)
    return page.input_value("#program")


def test_help_comes_in_steps_on_a_phone_and_survives_undo_and_a_reload(page, address):
    wrong = slipped(("col < width", "col < width - 1"))
    page.set_viewport_size({"width": 390, "height": 664})
    posted = []
    page.on("request", lambda request: posted.append(request.post_data or ""))
    page.goto(address + PAGE)
    page.fill("#program", wrong)
    section = mended(page)
    expect(page.locator(".editor .marked")).to_have_attribute("data-line", "11")
    expect(section).to_contain_text("A change at line 11 mends it.")
    assert "col < width)" not in section.inner_text()
    expect(page.locator("#apply-fix")).to_be_hidden()

    page.dblclick("#show-fix")
    expect(section.locator("ins")).to_contain_text("0 <= col < width) or beam in seen:")
    expect(section.locator("b")).to_have_text(["- 1"])
    expect(section).to_contain_text("both parts are right on")
    expect(page.locator("#apply-fix")).to_be_in_viewport()
    assert (page.evaluate(TOO_WIDE), page.input_value("#program")) == (0, wrong)

    page.click("#apply-fix")
    expect(page.locator("#program-finding")).to_have_attribute("data-verdict", "right", timeout=PATIENCE)
    assert page.input_value("#program") == RIGHT
    page.get_by_role("button", name="Undo").click()
    assert page.input_value("#program") == wrong
    expect(page.locator("#apply-fix")).to_be_enabled()
    page.get_by_role("button", name="Redo").click()
    expect(page.locator("#program-finding")).to_have_attribute("data-verdict", "right")
    page.get_by_role("button", name="Undo").click()

    page.reload()
    expect(page.locator("#apply-fix")).to_be_enabled()
    expect(page.locator(".editor .marked")).to_have_attribute("data-line", "11")
    page.locator("#program").press_sequentially("#")
    expect(page.locator("#apply-fix")).to_be_disabled()
    expect(page.locator("#stale")).to_be_visible()
    assert not any("beams.pop" in body for body in posted)


def test_a_fix_goes_inside_a_forums_fence_and_margin_and_ctrl_z_takes_it_out(shared):
    def quoted(source):
        return "```python\n" + "".join(f"    {line}" for line in source.splitlines(keepends=True)) + "```\n"

    wrong = quoted(slipped(("        seen.add(beam)\n", "")))
    expect(mended(shared, wrong)).to_contain_text("A change after line 13 mends it.")
    assert applied(shared) == quoted(RIGHT)
    shared.press("#program", "ControlOrMeta+z")
    assert shared.input_value("#program") == wrong
    expect(shared.locator("#said")).to_contain_text("Undo brings back your program from before the fix.")


def test_a_helper_that_uses_numpy_is_mended(shared):
    helper = "import numpy as np\n" + SOLVER.replace(
        "return max(count(rows, start)", "return np.min([count(rows, start)"
    )
    source = "from beams import one, two\n" + READS + PRINTS
    shared.fill("#program", source)
    add(shared, {"beams.py": helper.replace("in four)", "in four])").encode()})
    expect(mended(shared, source)).to_contain_text("A change at line 17 of beams.py mends it.")
    expect(shared.locator(".editor .marked")).to_have_count(0)
    assert applied(shared) == source
    assert "np.max([count" in shared.input_value("#helpers")


@pytest.mark.parametrize("way", ["Stop", "an edit"])
def test_the_search_can_be_stopped_and_the_next_run_works(shared, way):
    found_for(shared, SOLVER + HOPELESS + READS + PRINTS, seeks_fix=True)
    expect(shared.locator("#mend-stage")).to_contain_text("edits tried", timeout=PATIENCE)
    if way == "Stop":
        shared.click("#stop-mending")
        expect(shared.locator("#mend-again")).to_be_focused()
    else:
        shared.locator("#program").press_sequentially("#")
    expect(shared.locator("#mending")).to_contain_text("The search for a fix was stopped.")
    assert found_for(shared, slipped(ONE_SHORT)).get_attribute("data-verdict") == "wrong"


def test_the_search_goes_on_when_a_copy_freezes_the_worker(shared):
    trap = "import os\nif not os.sep: sum(range(1 << 30))\n"
    expect(mended(shared, trap + slipped(TURNS_BADLY))).to_contain_text("line 6 mends it")


def test_a_search_that_cannot_start_is_not_said_to_have_tried_edits(page, address):
    def spoil_the_mender(route):
        if 'name="mend"' not in (route.request.post_data or ""):
            return route.continue_()
        return route.fulfill(json=route.fetch().json() | {"mender": {}})

    page.route("**/program/search*", spoil_the_mender)
    page.goto(address + PAGE)
    expect(mended(page, slipped(ONE_SHORT))).to_contain_text("No fix was looked for.")
    expect(page.locator("#mend-again")).to_be_visible()


def test_javascript_is_told_that_fixes_are_for_python(shared):
    expect(mended(shared, (FOLDER / "transposed.js").read_text())).to_contain_text("Fixes are for Python")
