"""The board: its tooltip, its lines, and its place on the screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import expect_in_sight, tile_centre
from tests.browser.conftest import PHONE
from tests.samples import DAY_16, FULL_SIZE


def test_the_tooltip_describes_a_tile_as_far_as_playback_has_shown_it(page, link_to):
    page.goto(link_to(DAY_16) + "?step=8")
    page.mouse.move(*tile_centre(page, 8, 2))
    expect(page.locator("#tip")).to_contain_text("Not reached by step 8")
    page.press("#scrubber", "ArrowRight")
    expect(page.locator("#tip")).to_have_text(re.compile(r"Reached at step 9\s+Entered heading south$"))
    page.press("#tool-play", "Enter")
    expect(page.locator("#playback")).to_have_count(0)
    page.mouse.move(*tile_centre(page, 8.1, 2))
    expect(page.locator("#tip")).to_have_text(
        "Row 8, column 2\n- splitter\nReached at step 9\nEntered heading north, south"
    )


def test_the_tooltip_explains_a_tile_that_other_starts_energize(page, link_to):
    page.goto(link_to(".....\n" * 5) + "?more=1")
    page.mouse.move(*tile_centre(page, 3, 3))
    expect(page.locator("#tip")).to_contain_text("Not energized")
    page.press("#layer-starts", "Enter")
    expect(page.locator("#tip")).to_contain_text("other starts")
    page.evaluate("document.getElementById('heat').dataset.elsewhere = 'In the core'")
    page.mouse.move(*tile_centre(page, 3, 2))
    expect(page.locator("#tip")).to_contain_text("In the core")


def test_a_dismissed_tooltip_stays_away(new_page, link_to):
    page = new_page(**PHONE)
    page.goto(link_to(DAY_16) + "?more=1")
    page.tap("#zoom-in")
    page.touchscreen.tap(*tile_centre(page, 5, 5))
    expect(page.locator("#tip")).to_contain_text("Not energized")
    page.tap("#about")
    expect(page.locator("#tip")).to_be_hidden()
    page.tap("#layer-directions")
    expect(page.locator("#layer-directions")).to_have_attribute("aria-current", "true")
    expect(page.locator("#tip")).to_be_hidden()


def test_play_on_a_phone_on_its_side_keeps_the_board_in_sight(new_page, link_to):
    page = new_page(**PHONE | {"viewport": {"width": 740, "height": 360}})
    page.goto(link_to(FULL_SIZE))
    page.tap("#tool-play")
    expect(page.locator("#detail")).to_be_visible()
    expect_in_sight(page, "#board", "#play", "#scrubber", ".readout")


def test_a_tap_on_a_best_start_brings_the_board_into_sight(new_page, link_to):
    page = new_page(**PHONE)
    page.goto(link_to(FULL_SIZE) + "?more=1")
    page.locator(".leaders a").last.tap()
    expect(page).to_have_url(re.compile("start="))
    expect_in_sight(page, "#board", "#legend")


@pytest.mark.parametrize("touch", [False, True])
@pytest.mark.parametrize("query", ["", "?tool=edit"])
def test_the_zoom_buttons_cover_nothing_of_the_picture(new_page, link_to, query, touch):
    page = new_page(has_touch=touch)
    page.goto(link_to(DAY_16) + query)
    overlaps = """() => {
        const box = (selector) => document.querySelector(selector).getBoundingClientRect();
        const [a, b] = [box(".zoom"), box("#stage")];
        return a.left < b.right && a.top < b.bottom;
    }"""
    for width, height in [(320, 568), (390, 664), (740, 360), (768, 1024), (1024, 768), (1440, 900)]:
        page.set_viewport_size({"width": width, "height": height})
        assert not page.evaluate(overlaps), (width, height)


def has_beam_line(page, row, column):
    """Return whether the canvas has one colour in the middle of a tile and another near its top."""
    script = """([x, middle, top]) => {
        const canvas = document.getElementById("detail");
        const box = canvas.getBoundingClientRect();
        const pixel = (y) => String(canvas.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data);
        return pixel(middle) !== pixel(top);
    }"""
    expect(page.locator("#detail")).to_be_visible()
    return page.evaluate(script, [*tile_centre(page, row, column), tile_centre(page, row - 0.3, column)[1]])


def test_the_canvas_draws_the_beams_line_only_on_large_tiles(page, link_to):
    page.goto(link_to(("." * 110 + "\n") * 110) + "?start=left-55&step=100")
    assert not has_beam_line(page, 55, 55)
    page.click("#zoom-in")
    assert has_beam_line(page, 55, 55)
    page.click("#tool-play")
    expect(page.locator("#playback")).to_have_count(0)
    assert has_beam_line(page, 55, 55)
