import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.board import expect_in_sight, tile_centre
from tests.samples import DAY_16, FULL_SIZE

DARK_TILE = (21, 26, 43)


def is_energized(page, row, column):
    """Return whether a tile is energized, judging by a pixel near its corner. The tiles must be large."""
    x, y = tile_centre(page, row - 0.35, column - 0.35)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB").getpixel((x, y)) != DARK_TILE


def view_box(page):
    return page.get_attribute("#stage", "viewBox")


def tile_size(page):
    return tile_centre(page, 1, 2)[0] - tile_centre(page, 1, 1)[0]


def test_playback_runs_steps_and_keeps_its_pause_in_the_url(page, link_to):
    page.goto(link_to(DAY_16) + "?more=1")
    page.click("#tool-play")
    expect(page.locator("#so-far")).to_have_text(re.compile("^[2-9]$"))
    page.get_by_label("Pause").click()
    page.fill("#scrubber", "3")
    assert (is_energized(page, 2, 2), is_energized(page, 3, 2)) == (True, False)
    page.click("#step-forward")
    expect(page.locator("#so-far")).to_have_text("4")
    expect(page).to_have_url(re.compile("step=4"))
    assert is_energized(page, 3, 2)
    page.click("#layer-directions")
    expect(page).to_have_url(re.compile("layer=directions.*step=4"))
    page.reload()
    expect(page.locator("#at-step")).to_have_text("4")
    assert not is_energized(page, 4, 2)
    page.select_option("#speed", "4")
    page.click("#play")
    expect(page.locator("#so-far")).to_have_text("46")
    expect(page.locator("#play")).to_have_accessible_name("Play")


def test_playback_on_a_phone_keeps_the_mirrors(phone, link_to):
    phone.goto(link_to(FULL_SIZE) + "?step=0")
    expect(phone.locator("#detail")).to_be_visible()
    x, y = tile_centre(phone, 30, 30)
    middle = Image.open(io.BytesIO(phone.screenshot(clip={"x": x, "y": y, "width": 100, "height": 100})))
    assert len(middle.getcolors(100 * 100)) > 1


def test_more_leaves_the_answers_in_sight_on_a_wide_screen(new_page, link_to):
    page = new_page(viewport={"width": 1440, "height": 900})
    page.goto(link_to(DAY_16) + "?tool=edit")
    expect(page.locator("#part2")).to_be_visible()
    page.click("#tool-more")
    expect_in_sight(page, ".layers", "#shown", "#best")


def test_nothing_plays_by_itself_under_reduced_motion(page, link_to):
    page.emulate_media(reduced_motion="reduce")
    page.goto(link_to(DAY_16))
    page.click("#tool-play")
    expect(page.locator("#play")).to_have_accessible_name("Play")
    expect(page.locator("#at-step")).to_have_text("33")


def test_zoom_survives_a_change_of_start_and_leaves_the_wheel_to_the_page(new_page, link_to):
    page = new_page(viewport={"width": 1100, "height": 500})
    page.goto(link_to(FULL_SIZE) + "?more=1")
    whole, size = view_box(page), tile_size(page)
    page.mouse.move(*tile_centre(page, 50, 50))
    page.mouse.wheel(0, 60)
    page.wait_for_function("() => scrollY > 0")
    assert view_box(page) == whole

    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    expect(page.locator("#board")).to_have_class(re.compile("zoomed"))
    page.click("#zoom-in")
    page.keyboard.press("+")
    assert tile_size(page) > 5 * size
    before = tile_centre(page, 50, 50)
    page.mouse.move(300, 250)
    page.mouse.down()
    page.mouse.move(340, 250, steps=4)
    page.mouse.up()
    assert tile_centre(page, 50, 50)[0] == pytest.approx(before[0] + 40, abs=1)

    zoomed = view_box(page)
    page.click("#best p a")
    expect(page).to_have_url(re.compile("start="))
    assert view_box(page) == zoomed
    expect(page.locator("#detail")).to_be_visible()
    page.click("#zoom-fit")
    assert view_box(page) == whole


def test_pinching(phone, link_to):
    phone.goto(link_to(FULL_SIZE))
    size, session = tile_size(phone), phone.context.new_cdp_session(phone)
    for kind, spread in [("touchStart", 20), ("touchMove", 40), ("touchMove", 60), ("touchMove", 80)]:
        fingers = [{"x": 195 + side * spread, "y": 240, "id": side + 1} for side in (-1, 1)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert tile_size(phone) > 2.5 * size
    assert "start=" not in phone.url


def test_what_if(page, link_to):
    original = link_to(".....\n" * 4)
    page.goto(original)
    page.click("#tool-edit")
    page.check("#symbol-backslash")
    page.mouse.click(*tile_centre(page, 1, 5))
    expect(page.locator("#shown .change")).to_have_text("+3")
    expect(page.locator("#best .change")).to_have_text("+3")
    page.check("#symbol-dash")
    for tile in [(4, 5), (2, 2)]:
        page.mouse.click(*tile_centre(page, *tile))
    expect(page).to_have_url(re.compile(link_to("....\\\n.-...\n.....\n....-\n")))
    expect(page.locator("#energized")).to_have_text("12")
    page.go_back()
    page.go_back()
    expect(page.locator("#energized")).to_have_text("8")
    page.get_by_role("link", name="Mirrors", exact=True).click()
    page.get_by_text("Start from an empty or a random grid").click()
    page.get_by_role("button", name="Empty").click()
    expect(page.locator("#energized")).to_have_text("12")


def test_without_javascript(no_script, link_to):
    page = no_script
    page.goto(link_to(".....\n" * 4))
    page.click("#tool-edit")
    page.check("#symbol-backslash")
    page.fill("#row", "1")
    page.fill("#column", "5")
    page.click("#place")
    expect(page.locator("#part2")).to_have_text("8")
    page.click("#tool-play")
    page.fill("#scrubber", "6")
    page.get_by_role("button", name="Show", exact=True).click()
    expect(page.locator("#so-far")).to_have_text("6")
    page.click("#tool-check")
    page.fill("#output", "8")
    page.click("#check")
    expect(page.locator("#finding")).to_contain_text("8 is right")
    page.click("#tool-edit")
    page.click("#undo")
    expect(page.locator("#energized")).to_have_text("5")
