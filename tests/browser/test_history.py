"""No use of a page reaches WebKit's limit on history writes, and a write that throws does no harm."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import tile_centre
from tests.browser.keys import hold
from tests.browser.visits import next_page
from tests.samples import DAY_16, GOGEN

WEBKIT = """
window.webkit = { limit: 100, writes: [], refused: 0 };
for (const method of ["pushState", "replaceState"]) {
  const write = History.prototype[method];
  History.prototype[method] = function (...values) {
    const now = performance.now();
    if (webkit.writes.filter((at) => now - at < 10000).length >= webkit.limit) {
      webkit.refused += 1;
      throw new DOMException(`Attempt to use history.${method}() too often`, "SecurityError");
    }
    webkit.writes.push(now);
    write.apply(this, values);
  };
}
"""


@pytest.fixture
def webkit(page):
    page.add_init_script(WEBKIT)
    yield page
    assert page.evaluate("webkit.refused") == 0
    expect(page.locator("#alert")).to_be_empty()


@pytest.fixture
def refusing(page):
    page.add_init_script(WEBKIT + "webkit.limit = 0;")
    return page


def expect_address(page, pattern):
    expect(page).to_have_url(re.compile(pattern))
    expect(page.locator("#link")).to_have_value(page.url)


def writes(page):
    return page.evaluate("webkit.writes.length")


def stop_timers(page):
    """Disable the page's timers, so that only an event can write the address."""
    page.evaluate("() => { window.setTimeout = () => 0; }")


def repeat_until_answered(page, key, times):
    """Hold a key down, and wait for the reply to each repeat, as if the server were very fast."""
    script = """async ([key, times]) => {
        for (let count = 0; count < times; count++) {
            const done = new Promise((resolve) => document.addEventListener("htmx:finally:request", resolve));
            const event = new KeyboardEvent("keydown", { key, repeat: count > 0, bubbles: true });
            document.activeElement.dispatchEvent(event);
            await done;
            await new Promise((resolve) => setTimeout(resolve));
        }
    }"""
    page.evaluate(script, [key, times])


def tap(page, selectors):
    page.evaluate("all => all.forEach((selector) => document.querySelector(selector).click())", selectors)


def open_mirrors(page, link):
    page.goto(link)
    expect(page.locator("#part2")).to_be_visible()


def test_a_held_arrow_on_the_board_leaves_one_entry(webkit, link_to):
    webkit.route("**/starts.bin", lambda route: route.abort())  # as on a large grid, each start is a request
    open_mirrors(webkit, link_to(DAY_16) + "?start=top-1")
    webkit.focus("#board")
    repeat_until_answered(webkit, "ArrowRight", 7)
    expect(webkit.locator("#heat")).to_have_attribute("data-shown", "top-8")
    webkit.keyboard.up("ArrowRight")
    expect_address(webkit, "start=top-8$")
    webkit.go_back()
    expect(webkit.locator("#heat")).to_have_attribute("data-shown", "top-1")


def test_an_arrow_that_repeats_faster_than_the_server_answers(webkit, link_to):
    open_mirrors(webkit, link_to(DAY_16) + "?start=top-1")
    webkit.focus("#board")
    hold(webkit, "ArrowRight", 42)
    webkit.keyboard.up("ArrowRight")
    expect_address(webkit, "start=top-4$")


def test_held_keys_in_play(webkit, link_to):
    webkit.goto(link_to(GOGEN) + "/play")
    stop_timers(webkit)
    webkit.focus("#cell-1")
    webkit.keyboard.press(" ")
    before = writes(webkit)
    hold(webkit, "m", 4)
    webkit.keyboard.up("m")
    expect(webkit.locator("#marks-1")).to_have_text("M")

    for key, repeats in [("Backspace", 4), ("ArrowRight", 9)]:
        hold(webkit, key, repeats)
        webkit.keyboard.up(key)
        expect(webkit.locator("#marks-1")).to_be_empty()
    webkit.keyboard.down("Control")
    hold(webkit, "z", 4)
    webkit.keyboard.up("Control")  # macOS sends no keyup for a letter while ⌘ is down
    expect(webkit.locator("#marks-1")).to_have_text("M")
    expect_address(webkit, "play$")
    assert writes(webkit) == before


@pytest.mark.parametrize(("control", "key"), [("#step-forward", "Enter"), ("#scrubber", "ArrowRight")])
def test_held_keys_in_playback(webkit, link_to, control, key):
    open_mirrors(webkit, link_to("." * 200) + "?step=0")
    stop_timers(webkit)
    webkit.focus(control)
    hold(webkit, key, 9)
    expect(webkit.locator("#at-step")).to_have_text("10")
    assert webkit.evaluate("location.search") == "?step=1"
    webkit.keyboard.up(key)
    expect_address(webkit, "step=10$")


def test_a_held_arrow_in_a_walk_through_leaves_one_entry(webkit, link_to):
    webkit.goto(link_to(GOGEN) + "?step=1")
    for key in ("ArrowRight", "ArrowLeft", "ArrowRight"):
        repeat_until_answered(webkit, key, 4)
        webkit.keyboard.up(key)
    expect_address(webkit, "step=5$")
    webkit.go_back()
    expect(webkit.locator("#step")).to_contain_text("Step 1 of 16")


def test_repeats_do_not_cancel_the_step_that_is_on_its_way(webkit, link_to):
    waiting = []
    webkit.goto(link_to(GOGEN) + "?step=1")
    webkit.route("**/*step=2", lambda route: waiting.append(route))
    with webkit.expect_request("**/*step=2"):
        hold(webkit, "ArrowRight", 20)
    webkit.keyboard.up("ArrowRight")
    expect(webkit.locator("#next.htmx-request")).to_be_visible()
    assert len(waiting) == 1
    waiting[0].continue_()
    expect_address(webkit, "step=2$")


def test_very_fast_taps_in_play(webkit, link_to):
    webkit.goto(link_to(GOGEN) + "/play")
    tap(webkit, ["#letter-A", "#erase"] * 150 + ["#letter-M"])
    expect(webkit.locator("#progress-link")).to_have_value(re.compile("board=WMV"))


def test_very_fast_taps_that_each_add_an_entry(webkit, link_to):
    open_mirrors(webkit, link_to(DAY_16) + "?more=1")
    # This is the call that htmx makes for each swap.
    webkit.evaluate("for (let count = 0; count < 120; count++) history.pushState(null, '', '?more=1')")
    for layer in ("#layer-directions", "#layer-arrival", "#layer-directions"):
        tap(webkit, [layer])
        expect(webkit.locator(layer)).to_have_attribute("aria-current", "true")
    webkit.click("[data-start=top-4]")
    expect(webkit).to_have_url(re.compile("layer=directions&more=1&start=top-4$"))


def test_leaving_the_window_writes_the_address_when_the_allowance_is_spent(webkit, link_to):
    open_mirrors(webkit, link_to("." * 200) + "?step=0")
    stop_timers(webkit)
    # The allowance grows with the clock, and the last tap could land just as it has grown by one write.
    webkit.evaluate("now = performance.now(); performance.now = () => now; null")
    tap(webkit, ["#step-forward"] * 150)
    assert "step=150" not in webkit.evaluate("location.search")
    webkit.evaluate("dispatchEvent(new Event('blur'))")
    expect_address(webkit, "step=150$")


@pytest.mark.parametrize("ending", ["blur", "link"])
def test_a_hold_that_ends_with_no_keyup(webkit, link_to, ending):
    open_mirrors(webkit, link_to("." * 200) + "?step=0")
    stop_timers(webkit)
    webkit.focus("#scrubber")
    hold(webkit, "ArrowRight", 9)
    assert webkit.evaluate("location.search") == "?step=1"
    if ending == "blur":
        webkit.evaluate("dispatchEvent(new Event('blur'))")
    else:
        with next_page(webkit):
            webkit.click(".brand")
        webkit.go_back()
    expect(webkit).to_have_url(re.compile("step=10$"))
    expect(webkit.locator("#at-step")).to_have_text("10")


def test_a_hold_lapses_when_the_key_stops_repeating(webkit, link_to):
    open_mirrors(webkit, link_to("." * 200) + "?step=0")
    webkit.focus("#scrubber")
    hold(webkit, "ArrowRight", 9)
    expect_address(webkit, "step=10$")


def test_back_drops_what_was_not_yet_written(webkit, link_to):
    open_mirrors(webkit, link_to(DAY_16))
    first = webkit.url
    webkit.emulate_media(reduced_motion="reduce")
    webkit.click("#tool-play")
    webkit.focus("#scrubber")
    hold(webkit, "ArrowLeft", 5)
    webkit.go_back()
    expect(webkit.locator("#playback")).to_have_count(0)
    webkit.keyboard.up("ArrowLeft")
    assert webkit.evaluate("location.href") == first
    webkit.click("[data-start=top-4]")
    expect_address(webkit, r"\?start=top-4$")


def test_play_goes_on_when_writes_throw(refusing, link_to):
    page = refusing
    page.goto(link_to(GOGEN) + "/play?marks=.B")
    page.click("#letter-A")
    expect(page.locator("#cell-1")).to_have_value("A")
    expect(page.locator("#progress-link")).to_have_value(re.compile("board=WAV"))
    page.click("#check")
    expect(page.locator(".cell.wrong")).to_have_value("A")
    expect(page.locator("#alert")).to_be_empty()
    page.evaluate("webkit.limit = 100")
    expect_address(page, "play$")


def test_swaps_go_on_when_writes_throw_and_build_on_the_unwritten_address(refusing, link_to):
    page = refusing
    open_mirrors(page, link_to(".....\n" * 4))
    page.click("#tool-edit")
    page.check("#symbol-backslash")
    page.mouse.click(*tile_centre(page, 1, 5))
    expect(page.locator("#energized")).to_have_text("8")
    page.check("#symbol-dash")
    edited = link_to("....\\\n" + ".....\n" * 3)
    expect(page.locator("#link")).to_have_value(re.compile(f"{edited}.*symbol=dash"))
    page.press("#board", "ArrowUp")
    expect(page.locator("#energized")).to_have_text("4")
    expect(page.locator("#symbol-dash")).to_be_checked()
    expect(page.locator("#alert")).to_be_empty()

    page.evaluate("webkit.limit = 100")
    expect(page).to_have_url(re.compile(f"{edited}.*start=top-1"))
    page.go_back()
    expect(page.locator("#energized")).to_have_text("5")
