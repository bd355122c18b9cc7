"""What if, by touch on a phone's screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import expect_in_sight, slide, tile_centre
from tests.browser.conftest import PHONE
from tests.browser.held import hold_requests
from tests.samples import DAY_16, FULL_SIZE

EMPTY = "..........\n" * 10


@pytest.fixture
def editing(new_page, link_to):
    def opened(text=EMPTY, query="?more=1", **options):
        page = new_page(**PHONE | options)
        page.goto(link_to(text) + query)
        expect(page.locator("#part2")).to_be_visible()
        page.tap("#tool-edit")
        expect(page.locator("#symbol-slash")).to_be_in_viewport()
        return page

    return opened


def tap(page, row, column):
    page.touchscreen.tap(*tile_centre(page, row, column))


def expect_marked(page, row, column):
    expect(page.locator("#changed g")).to_have_attribute("data-tile", f"{row} {column}")


def edit(page, row, column):
    tap(page, row, column)
    expect_marked(page, row, column)


@pytest.mark.parametrize("size", [(390, 664), (740, 360)], ids=str)
def test_the_page_keeps_still_with_the_board_and_both_answers_in_sight(editing, size):
    page = editing(FULL_SIZE, "?start=bottom-100", viewport={"width": size[0], "height": size[1]})
    scrolled = page.evaluate("scrollY")
    for tile in [(30, 41), (60, 62)]:
        edit(page, *tile)
        assert page.evaluate("scrollY") == scrolled
        expect_in_sight(page, "#board", "#energized", "#part2", "#shown p .change", "#symbol-dash")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect_in_sight(page, "#board", "#energized", "#part2")


@pytest.mark.parametrize(("text", "side"), [(DAY_16, 10), (FULL_SIZE, 110)], ids=["small", "full size"])
def test_a_tap_beside_the_edge_edits_that_tile(editing, text, side):
    page = editing(text)
    page.tap("#symbol-dash")
    for tile in [(2, 7), (5, 2), (side - 1, 5), (6, side - 1), (1, 4)]:
        edit(page, *tile)


def test_the_mark_and_the_link_to_the_text_follow_layers_reloads_and_back(editing, link_to):
    page = editing()
    edit(page, 3, 4)
    edit(page, 6, 7)
    box = page.locator("#changed rect.line").bounding_box()
    middle = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    assert middle == pytest.approx(tile_centre(page, 6, 7), abs=1)
    page.reload()
    expect(page.locator("#last-edit")).to_have_text("Row 6, column 7 was . and is now /")
    page.go_back()
    expect_marked(page, 3, 4)
    edited = link_to(EMPTY[:25] + "/" + EMPTY[26:])
    expect(page.locator("#edit-text")).to_have_attribute("href", re.compile(f"{edited}/edit"))
    page.tap("#layer-directions")
    expect(page).to_have_url(re.compile("layer=directions"))
    expect_marked(page, 3, 4)
    page.tap("#tool-edit")
    expect(page.locator("#changed g")).to_have_count(0)


def test_the_symbol_and_the_typed_place_outlive_a_layer_and_go(editing):
    page = editing()
    page.tap("#symbol-pipe")
    page.fill("#row", "7")
    page.tap("#layer-directions")
    expect(page).to_have_url(re.compile("layer=directions.*symbol=pipe"))
    expect(page.locator("#symbol-pipe")).to_be_checked()
    page.tap("#symbol-dash")
    page.fill("#start", "top-2")
    page.tap("#go")
    expect(page.locator("#heat")).to_have_attribute("data-shown", "top-2")
    expect(page.locator("#symbol-dash")).to_be_checked()
    expect(page.locator("#row")).to_have_value("7")
    page.reload()
    expect(page.locator("#symbol-dash")).to_be_checked()


def test_what_is_chosen_during_an_edit_follows_it(editing):
    page = editing()
    next_edit = hold_requests(page, "**/tiles*", times=1)
    tap(page, 1, 5)
    page.tap("#symbol-pipe")
    page.tap("#layer-directions")
    next_edit().continue_()
    expect(page.locator("#layer-directions")).to_have_attribute("aria-current", "true")
    expect(page.locator("#last-edit")).to_have_text("Row 1, column 5 was . and is now /")
    expect(page.locator("#shown .change")).to_have_text("−5")
    expect(page.locator("#symbol-pipe")).to_be_checked()


def test_an_edit_does_not_drop_a_layer_on_its_way(editing):
    page = editing()
    hold_requests(page, "**/*layer=directions*", times=1)
    page.tap("#layer-directions")
    edit(page, 4, 5)
    expect(page.locator("#layer-directions")).to_have_attribute("aria-current", "true")
    expect_marked(page, 4, 5)


def test_a_failed_edit_keeps_its_alert_and_drops_what_waits(editing):
    page = editing()
    next_edit = hold_requests(page, "**/tiles*", times=1)
    tap(page, 4, 4)
    tap(page, 8, 8)
    page.tap("#layer-directions")
    next_edit().abort()
    expect(page.locator("#alert")).to_contain_text("cannot be reached")
    edit(page, 1, 3)
    expect(page.locator("#layer-arrival")).to_have_attribute("aria-current", "true")
    page.tap("#edit-text")
    expect(page.locator("#text")).to_have_value("../" + EMPTY[3:])


def test_back_drops_the_edits_that_wait(editing):
    page = editing()
    edit(page, 1, 5)
    hold_requests(page, "**/tiles*", times=1)
    tap(page, 4, 4)
    tap(page, 8, 8)
    with page.expect_event("requestfailed"):
        page.go_back()
    expect(page.locator("#energized")).to_have_text("10")
    edit(page, 1, 3)
    page.tap("#edit-text")
    expect(page.locator("#text")).to_have_value("../" + EMPTY[3:])


def test_part_ones_change_shows_from_another_start(editing):
    page = editing(query="?start=left-5")
    edit(page, 1, 2)
    expect(page.locator("#shown h2 .change")).to_have_text("no change")
    expect(page.locator("#shown p.spoiler")).to_have_text("Part 1 is 2 −8")
    expect(page.locator("#best .change")).to_have_text("+8")


def test_an_edit_that_changes_nothing_is_no_step_for_back(editing):
    page = editing()
    before = page.evaluate("history.length")
    edit(page, 1, 5)
    page.fill("#row", "1")
    page.fill("#column", "5")
    page.tap("#place")
    expect(page.locator("#announcer")).to_contain_text("already")
    edit(page, 4, 4)
    edit(page, 8, 8)
    assert page.evaluate("history.length") == before + 3
    page.go_back()
    expect_marked(page, 4, 4)


def test_a_double_click_that_strays_to_a_neighbour_is_one_edit(editing):
    page = editing(FULL_SIZE)
    before = page.evaluate("history.length")
    for count, column in [(1, 41), (2, 42)]:
        page.mouse.move(*tile_centre(page, 30, column))
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect_marked(page, 30, 41)
    edit(page, 60, 62)
    assert page.evaluate("history.length") == before + 2


def test_a_stroke_is_one_edit_a_tap_turns_a_piece_and_each_is_undone(editing, link_to):
    page = editing(".....\n" * 3, "")
    before = page.evaluate("history.length")

    def expect_grid(*rows):
        expect(page).to_have_url(re.compile(link_to("\n".join(rows))))
        expect(page.locator("#workspace")).to_have_attribute("data-url", link_to("\n".join(rows)))

    slide(page, [tile_centre(page, 2, column) for column in (1, 2, 4)])
    expect_grid(".....", "////.", ".....")
    expect(page.locator("#last-edit")).to_have_text("4 tiles changed")
    page.tap("#symbol-pipe")
    page.mouse.move(*tile_centre(page, 1, 5))
    page.mouse.down()
    page.mouse.move(*tile_centre(page, 3, 5))
    page.mouse.up()
    expect_grid("....|", "////|", "....|")
    tap(page, 2, 2)
    expect_grid("....|", "/\\//|", "....|")
    assert page.evaluate("history.length") == before + 3
    page.keyboard.press("Control+z")
    page.keyboard.press("Control+z")
    expect_grid(".....", "////.", ".....")
    page.reload()
    page.tap("#undo")
    expect_grid(".....", ".....", ".....")
    expect(page.locator("#undo")).to_be_disabled()


def test_play_without_the_beams_data_keeps_to_the_picture_and_recovers(new_page, link_to):
    page = new_page(**PHONE)
    page.goto(link_to(DAY_16))
    expect(page.locator("#part2")).to_be_visible()
    page.route("**/beam.bin*", lambda route: route.abort())
    page.tap("#tool-play")
    expect(page.locator("#alert")).to_contain_text("cannot be reached")
    expect(page.locator("#at-step")).to_have_text(page.get_attribute("#scrubber", "max"))
    expect(page.locator("#so-far")).to_have_text("46")
    page.unroute("**/beam.bin*")
    expect(page.locator("#detail")).to_be_visible()
    expect(page.locator("#alert")).to_be_empty()


def test_the_edits_outlast_watch_and_a_reload_and_show_beside_a_verdict(editing):
    page = editing()
    for column in (7, 5, 3):
        edit(page, 1, column)
    page.tap("#tool-play")
    page.tap("#tool-check")
    page.fill("#output", "10")
    page.tap("#check")
    expect(page.locator("#finding")).to_be_visible()
    expect_in_sight(page, "#checked-edited", "#finding h2")
    page.reload()
    page.tap("#undo")
    expect(page.locator("#finding h2")).to_have_text("10 is too high, by 5")
    page.tap("#tool-edit")
    page.tap("#edit #undo")
    expect_marked(page, 1, 7)
    page.tap("#undo")
    expect(page.locator("#energized")).to_have_text("10")
    expect(page.locator("#edited")).to_have_count(0)


def test_ctrl_z_undoes_a_tile_that_was_placed_by_row_and_column_but_typing_first(editing):
    page = editing()
    page.fill("#row", "1")
    page.fill("#column", "5")
    page.press("#column", "Enter")
    expect_marked(page, 1, 5)
    page.locator("#row").press_sequentially("0")
    page.keyboard.press("Control+z")
    expect(page.locator("#row")).to_have_value("1")
    expect_marked(page, 1, 5)
    page.press("#column", "Control+z")
    expect(page.locator("#energized")).to_have_text("10")
