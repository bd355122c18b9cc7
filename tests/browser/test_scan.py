"""The edge scan, which htmx fetches after the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import expect_in_sight, tile_centre
from tests.browser.conftest import PHONE
from tests.browser.held import hold_requests
from tests.samples import DAY_16, FULL_SIZE, unscanned_heavy

DEVICES = {"laptop": {}, "phone": PHONE, "narrow": PHONE | {"viewport": {"width": 320, "height": 568}}}
PLACES = """() => [...document.querySelectorAll("#stage, #legend, #shown, #best, #controls, h1")]
    .map((element) => element.getBoundingClientRect().toJSON())"""
SCAN = re.compile(r"/scan(\?|$)")


def place_mirror(page, row, column):
    page.mouse.click(*tile_centre(page, row, column))
    expect(page.locator("#last-edit")).to_contain_text(f"Row {row}, column {column}")


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("is_heavy", [False, True], ids=["real size", "heavy"])
def test_nothing_moves_when_the_scan_arrives(new_page, link_to, device, is_heavy):
    page = new_page(**DEVICES[device])
    next_scan = hold_requests(page, SCAN)
    page.goto(link_to(unscanned_heavy() if is_heavy else FULL_SIZE))
    page.evaluate("document.fonts.ready")
    expect(page.locator("#part2")).to_have_count(0 if is_heavy else 1)
    expect(page.locator("#bars .starts")).to_have_count(0)
    before = page.evaluate(PLACES)
    next_scan().continue_()
    expect(page.locator("#summary")).to_be_visible()
    expect(page.locator("#part2")).to_have_text("219" if is_heavy else "7653")
    assert page.evaluate(PLACES) == before


def test_an_edge_tile_works_before_the_scan_which_then_leaves_part_2_selected(page, link_to):
    next_scan = hold_requests(page, SCAN)
    page.goto(link_to(DAY_16))
    page.click("[data-start=left-3]")
    expect(page.locator("#energized")).to_have_text("49")
    page.dblclick("#part2")
    next_scan().continue_()
    expect(page.locator("#summary")).to_be_visible()
    assert page.evaluate("getSelection().toString().trim()") == "51"
    expect(page.locator("#energized")).to_have_text("49")
    expect(page).to_have_url(re.compile(r"\?start=left-3$"))


def test_an_edge_tile_works_before_any_script(page, link_to):
    page.route("**/*.js", lambda route: route.abort())
    page.goto(link_to(DAY_16))
    page.click("[data-start=left-3]")
    expect(page.locator("#energized")).to_have_text("49")


def test_a_heavy_scan_shows_an_indicator_and_then_leads_to_the_best_start(page, link_to):
    next_scan = hold_requests(page, SCAN)
    page.goto(link_to(unscanned_heavy()) + "?more=1")
    expect(page.get_by_text("Scanning 444 starts")).to_be_visible()
    page.click("#layer-directions")
    expect(page).to_have_url(re.compile("layer=directions"))
    next_scan().continue_()
    expect(page.locator(".leaders a")).to_have_count(10)
    page.locator("#best").get_by_role("link", name="right-3").click()
    expect(page.locator("#heat")).to_have_attribute("data-shown", "right-3")
    expect(page.locator("#layer-directions")).to_have_attribute("aria-current", "true")


def test_a_failed_scan_says_so_in_sight_and_can_be_tried_again(phone, link_to):
    phone.route(SCAN, lambda route: route.abort(), times=2)
    phone.goto(link_to(unscanned_heavy()))
    expect(phone.get_by_text("The edge scan did not load")).to_be_visible()
    expect(phone.get_by_text("Scanning 444 starts")).to_be_hidden()
    expect_in_sight(phone, "#scan-again", "#legend", "#energized")
    expect(phone.get_by_text("It comes with the scan")).to_be_visible()
    phone.tap("#scan-again")
    expect(phone.locator("#alert")).to_contain_text("cannot be reached")
    phone.tap("#scan-again")
    expect(phone.locator("#part2")).to_have_text("219")
    expect(phone.locator("#alert")).to_be_empty()
    expect(phone.locator("#scan")).to_have_count(0)


def test_trying_again_shows_its_work_and_keeps_the_focus_and_a_proxys_page_is_no_scan(page, link_to):
    next_scan = hold_requests(page, SCAN)
    page.goto(link_to(DAY_16))
    next_scan().fulfill(content_type="text/html", body="<h1>Sign in to this network</h1>")
    page.press("#scan-again", "Enter")
    expect(page.locator("#scan .spinner")).to_be_visible()
    next_scan().abort()
    expect(page.locator("#scan .spinner")).to_be_hidden()
    expect(page.locator("#scan-again")).to_be_focused()
    expect(page.get_by_text("Sign in")).to_have_count(0)


def test_the_sweep_waits_for_the_scan_and_skips_no_start(page, link_to):
    next_scan = hold_requests(page, SCAN)
    page.goto(link_to(DAY_16) + "?tool=sweep")
    expect(page.get_by_text("Waiting for the edge scan")).to_be_visible()
    page.wait_for_timeout(1000)
    page.click("#sweep-play")
    next_scan().continue_()
    expect(page.get_by_text("Waiting for the edge scan")).to_be_hidden()
    expect(page.get_by_text("Start 1 of 40")).to_be_visible()


def test_a_failed_scan_is_tried_again_when_the_signal_returns(page, link_to):
    page.route(SCAN, lambda route: route.abort(), times=1)
    page.goto(link_to(DAY_16))
    expect(page.locator("#scan-again")).to_be_visible()
    page.context.set_offline(True)
    page.context.set_offline(False)
    expect(page.locator("#summary")).to_be_visible()


def test_the_scan_does_not_clear_the_alert_of_a_failed_click(page, link_to):
    next_scan = hold_requests(page, SCAN)
    page.route("**/*start=left-3", lambda route: route.abort())
    page.goto(link_to(DAY_16))
    page.click("[data-start=left-3]")
    expect(page.locator("#alert")).to_contain_text("cannot be reached")
    next_scan().continue_()
    expect(page.locator("#summary")).to_be_visible()
    expect(page.locator("#alert")).to_contain_text("cannot be reached")


def test_after_an_edit_the_old_scan_holds_its_place_but_never_stands_for_the_new_one(page, link_to):
    page.goto(link_to(DAY_16) + "?tool=edit")
    expect(page.locator("#summary")).to_contain_text("From 18 of its 40 starts")
    next_scan = hold_requests(page, SCAN)
    place_mirror(page, 3, 3)
    first = next_scan()
    expect(page.locator("#bars .crown")).to_have_css("visibility", "hidden")
    expect(page.locator("#summary")).to_be_hidden()
    expect(page.locator("#preview")).not_to_have_attribute("data-counts", re.compile("."))

    place_mirror(page, 8, 4)
    next_scan().abort()
    with page.expect_request_finished():
        first.continue_()
    expect(page.locator("#scan-again")).to_be_visible()
    expect(page.locator("#summary")).to_be_hidden()

    page.click("#scan-again")
    next_scan().continue_()
    expect(page.locator("#summary")).to_contain_text("from each it leaves the grid again")
    page.unroute(SCAN)
    page.go_back()
    page.go_back()
    expect(page.locator("#summary")).to_contain_text("From 18 of its 40 starts")
    expect(page.locator("#summary")).to_be_visible()


def test_without_javascript_the_scan_is_a_link_away_and_then_stays(no_script, link_to):
    no_script.goto(link_to(unscanned_heavy()) + "?more=1")
    expect(no_script.get_by_text("Scanning 444 starts")).to_be_hidden()
    expect(no_script.get_by_text("It comes with the scan")).to_be_visible()
    no_script.get_by_text("Scan all edges").click()
    no_script.click("#layer-directions")
    expect(no_script.locator("#part2")).to_have_text("219")
    expect(no_script.locator(".leaders a")).to_have_count(10)
