"""Every page and state: no axe violation and no sideways scrolling, on a dark phone or a light desktop."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.tabs import Tab
from tests.browser.test_pictures import SENDS_PICTURES, drawn, expect_read, photograph
from tests.gogen.drawn import encoded
from tests.samples import (
    DAY_16,
    GOGEN,
    GOGEN_SOLUTION,
    MISTYPED,
    SLIPPED,
    STALLS,
    THREE_SOLUTIONS,
    WIDE_OPEN,
    unscanned_heavy,
)

VIOLATIONS = """async () => {
    loadAxe();
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return { violations };
}"""
DEVICES = {"light desktop": ("light", {}), "dark phone": ("dark", PHONE)}


def submit(box, text, button):
    def act(page):
        page.fill(box, text)
        page.get_by_role("button", name=button, exact=True).click()
        expect(page.locator(".problem, #finding")).to_be_visible()

    return act


def forget_one_of_many(page):
    page.click("#letter-M")
    for path in ("/examples/day-16", "/examples/typo", "/"):
        page.goto(path)
    page.locator(".forget").last.click()


def use_the_tools(page):
    for button in ("#open-tools", "#fill-marks", "#save-point", "#letter-O"):
        page.click(button)


def run_ours(page):
    page.get_by_role("button", name="In JavaScript").click()
    expect(page.locator("#program-finding")).to_be_visible(timeout=120_000)


def photograph_it(page):
    photograph(page, encoded(drawn()))
    expect_read(page)


STATES = {
    "home": (None, "/", None),
    "home with an error": (None, "/", submit("#text", "..x\n...", "Solve")),
    "mirror grids": (None, "/mirrors", None),
    "gogens": (None, "/gogen", None),
    "contents": (None, "/manual", None),
    "backup": (None, "/backup", lambda page: page.click("#save-backup")),
    "tools": (GOGEN, "/play?marks=.m", use_the_tools),
    "renaming": (GOGEN, "/set", lambda page: page.click("#rename")),
    "gathered": (GOGEN, "?title=" + "W" * 60, lambda page: page.click("#add-to-sheet")),
    "form": (None, "/gogen/form", None),
    "form with an error": (None, "/gogen/form", submit("#words", "haze", "Solve")),
    "review": (
        None,
        "/gogen/glance?grid=WMV.X.....C&own=1&unsure=0+JIG+FIND&words=JIG&notes=edge&had_words=A",
        None,
    ),
    "review at a picture": (None, "/gogen/form", photograph_it),
    "offline": (None, "/offline", None),
    "giving up": (GOGEN, "/play", lambda page: page.click("#give-up")),
    "make": (None, "/gogen/new", None),
    "setter": (GOGEN, "/set?words=JIG+ZOO+ABCDEACEBDA&level=hard&title=" + "W" * 60, None),
    "sheet's form": (None, "/gogen/sheet?source=own", None),
    "sheet": (GOGEN, "/set", lambda page: page.get_by_role("link", name="Print").click()),
    "days": (None, "/gogen/days", None),
    "recent": (GOGEN, "/play", forget_one_of_many),
    "edit": (GOGEN, "/form", None),
    "edit as text": (DAY_16, "/edit", None),
    "program": (None, "/mirrors/program", None),
    "program's finding": (None, "/mirrors/program", run_ours),
    "manual": (None, "/manual/testing-a-program.md", None),
    "not found": (None, "/mirrors/" + "0" * 20, None),
    "heatmap": (DAY_16, "", None),
    "core": (DAY_16, "?layer=core&start=top-4", None),
    "two starts": (DAY_16, "?against=top-4", None),
    "ties": ("...\n" * 3, "/scan?layer=directions&more=1", None),
    "sweep": (DAY_16, "?tool=sweep&start=top-4", None),
    "how it works": (None, "/", lambda page: page.click("#how-it-works")),
    "playback": (DAY_16, "?step=5", None),
    "what if": (DAY_16, "?tool=edit", None),
    "wrong number": (DAY_16, "?answer=47", None),
    "wrong map": (DAY_16, "?tool=check", submit("#output", "##########\n" * 10, "Check")),
    "test grid": (DAY_16, "?answer=46&answer2=49", None),
    "no mistake fits": (DAY_16, "?answer=1000&among=all", None),
    "counts": (DAY_16, "?tool=check", submit("#output", "top-1: 3\ntop-2: 45\ntop-3: 9", "Check")),
    "alert": (DAY_16, "?tool=check", submit("#output", "what", "Check")),
    "export": (DAY_16, "?tool=export", None),
    "gogen": (GOGEN + "HEEL", "?word=JIG", None),
    "walk-through": (WIDE_OPEN, "?step=1", None),
    "several": (THREE_SOLUTIONS, "", None),
    "typo": (MISTYPED, "", None),
    "play": (GOGEN, "/play?board=WIV.X.....C.T.R.....J.Y.P&marks=...AB&check=1", None),
    "hint": (STALLS, "/play?hint=2&part=2", None),
    "play with several": (THREE_SOLUTIONS, "/play", None),
    "wrong given": (GOGEN.replace("W.V", "K.V"), "/play", None),
    "doubted": (SLIPPED, "", None),
    "own letters": (GOGEN.replace("W.V", "WMV"), "/form", None),
    "finished": (GOGEN, f"/play?board={GOGEN_SOLUTION}", None),
}


@pytest.fixture(scope="module")
def tab_of(browser, address):
    """Give one tab for each device, so that axe is sent and compiled only once for all states."""
    tabs = {device: Tab(browser, address, options) for device, (_, options) in DEVICES.items()}
    for tab in tabs.values():
        tab.context.add_init_script(f"window.loadAxe = function () {{ {AXE_SCRIPT}\n}}")
    yield tabs
    for tab in tabs.values():
        tab.context.close()


@pytest.fixture(params=DEVICES)
def with_axe(request, tab_of):
    tab, (theme, _) = tab_of[request.param], DEVICES[request.param]
    tab.page.emulate_media(color_scheme=theme, reduced_motion="reduce")
    yield tab.page
    tab.reset()
    assert tab.take_errors() == []


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=SENDS_PICTURES if "picture" in name else ()) for name in STATES]
)
def test_a_state_is_accessible(with_axe, link_to, name):
    """The width and the pointer can hide or show any element, so all of axe's rules run on both devices."""
    page, (text, path, act) = with_axe, STATES[name]
    page.goto((link_to(text) if text else "") + path)
    expect(page.locator("#scan")).to_have_count(0)
    if act:
        act(page)
    results = AxeResults(page.evaluate(VIOLATIONS))
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def test_focus_survives_swaps_and_results_are_announced(page, link_to):
    page.goto(link_to(unscanned_heavy()))
    expect(page.locator("#announcer")).to_have_text("Part 2 is 219, from right-3.")
    page.goto(link_to(DAY_16) + "?more=1")
    page.fill("#start", "left 3")
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_have_text("From left-3, 49 tiles energized.")
    expect(page.locator("#start")).to_be_focused()

    page.press("#tool-edit", "Enter")
    page.fill("#row", "3")
    page.fill("#column", "1")
    page.keyboard.press("Enter")
    expect(page.locator("#shown h2 .change")).to_be_visible()
    expect(page.locator("#column")).to_be_focused()

    page.press("#to-part-one", "Enter")
    expect(page.locator("#board")).to_be_focused()
    page.keyboard.press("Shift+ArrowDown")
    expect(page.locator("#announcer")).to_contain_text("Row 7, column 6")
