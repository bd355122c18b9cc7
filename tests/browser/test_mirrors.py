import re

from playwright.sync_api import expect

from tests.browser.board import tile_centre
from tests.samples import DAY_16, FULL_SIZE


def expect_start(page, name):
    expect(page.locator("#heat")).to_have_attribute("data-shown", name)
    expect(page).to_have_url(re.compile(f"start={name}($|&)"))


def test_pasting_gives_both_answers_to_copy(page):
    page.goto("/")
    page.fill("textarea[name=text]", DAY_16)
    page.get_by_role("button", name="Solve").click()
    expect(page.locator("#energized")).to_have_text("46")
    expect(page.locator("#part2")).to_have_text("51")
    page.get_by_label("Copy the part 2 answer").click()
    expect(page.locator("#announcer")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == "51"


def test_uploading(page):
    page.goto("/")
    page.set_input_files(
        "input[name=file]", {"name": "in.txt", "mimeType": "text/plain", "buffer": DAY_16.encode()}
    )
    expect(page.locator("#energized")).to_have_text("46")


def test_dropping_a_file(page):
    page.goto("/")
    script = (
        "text => { const data = new DataTransfer(); data.items.add(new File([text], 'in.txt')); return data }"
    )
    page.dispatch_event("#text", "drop", {"dataTransfer": page.evaluate_handle(script, DAY_16)})
    expect(page.locator("#energized")).to_have_text("46")


def test_an_error_keeps_the_text_and_selects_the_place(page):
    page.goto("/")
    page.fill("#text", "\n....\n.x..\n....")
    page.get_by_role("button", name="Solve").click()
    expect(page.locator("#problem")).to_contain_text("Line 3, column 2")
    expect(page.locator("#text")).to_have_value("\n....\n.x..\n....")
    expect(page.locator("#text")).to_have_js_property("selectionStart", 7)


def test_clicking_an_edge_tile_swaps_the_result_and_back_restores_it(page, link_to):
    scans = []
    page.on("request", lambda request: "/scan" in request.url and scans.append(request.url))
    page.goto(link_to(DAY_16))
    expect(page.locator("#summary")).to_be_visible()
    page.evaluate("window.samePage = true")
    page.mouse.move(*tile_centre(page, 1, 4))
    expect(page.locator("#tip")).to_contain_text("top-4\n51 energized")
    page.mouse.click(*tile_centre(page, 1, 4))
    expect_start(page, "top-4")
    expect(page.locator("#energized")).to_have_text("51")
    assert len(scans) == 1

    page.go_back()
    expect(page.locator("#energized")).to_have_text("46")
    page.click("[data-start=left-3]")
    expect(page.locator("#energized")).to_have_text("49")
    assert page.evaluate("window.samePage")


def test_a_corner_tile_offers_both_directions(page, link_to):
    page.goto(link_to(DAY_16))
    x, y = tile_centre(page, 1, 10)
    page.mouse.click(x - 10, y - 10)
    expect_start(page, "top-10")
    page.mouse.click(x + 10, y + 10)
    expect_start(page, "right-1")


def test_the_last_click_wins(page, link_to):
    held = []
    page.route("**/*start=top-4", lambda route: held.append(route))
    page.goto(link_to(DAY_16))
    with page.expect_event("requestfailed"):
        page.click("[data-start=top-4]")
        page.click("[data-start=left-3]")
    expect_start(page, "left-3")
    held[0].continue_()
    expect(page.locator("#energized")).to_have_text("49")


def test_a_click_wins_over_arrow_presses_that_are_still_waiting(page, link_to):
    held = []
    page.route("**/*start=left-2", lambda route: held.append(route))
    page.goto(link_to(DAY_16))
    page.focus("#board")
    for _ in range(3):
        page.keyboard.press("ArrowDown")
    page.click("[data-start=top-4]")
    expect_start(page, "top-4")
    held[0].continue_()
    expect(page.locator("#energized")).to_have_text("51")


def test_arrow_keys_walk_round_a_corner(page, link_to):
    page.goto(link_to(DAY_16) + "?start=top-9")
    page.focus("#board")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect_start(page, "right-2")
    page.keyboard.press("ArrowUp")
    expect_start(page, "right-1")


def test_a_tap_snaps_to_the_nearest_start_without_scrolling(phone, link_to):
    phone.goto(link_to(FULL_SIZE))
    expect(phone.locator("#part2")).to_be_visible()
    phone.evaluate("scrollTo(0, 40)")
    phone.touchscreen.tap(*tile_centre(phone, 95, 50))
    expect(phone.locator("#heat")).to_have_attribute("data-shown", re.compile("bottom-(49|50|51)"))
    assert phone.evaluate("scrollY") == 40


def test_a_shared_link_opens_in_a_fresh_browser(page, new_page, link_to):
    page.goto(link_to(DAY_16))
    page.click("[data-start=top-4]")
    expect_start(page, "top-4")
    page.click("#share-link")
    expect(page.locator("#share-link")).to_have_text("Copied")
    fresh = new_page()
    fresh.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(fresh.locator("#energized")).to_have_text("51")


def test_without_javascript(no_script):
    page = no_script
    page.goto("/")
    page.fill("#text", DAY_16)
    page.get_by_role("button", name="Solve").click()
    page.click("#tool-more")
    page.click("#layer-starts")
    page.click("[data-start=left-3]")
    expect(page.locator("#energized")).to_have_text("49")
    expect(page.locator("#part2")).to_have_text("51")
    expect(page.locator("#layer-starts")).to_have_attribute("aria-current", "true")
    page.click("#tool-edit")
    page.click("#edit-text")
    expect(page.locator("#text")).to_have_value(DAY_16)
