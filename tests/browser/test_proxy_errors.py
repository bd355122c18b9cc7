"""A proxy's own error page, in reply to each sort of request that a page makes."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import tile_centre
from tests.samples import DAY_16, GOGEN

BAD_GATEWAY = """<html><head><title>502 Bad Gateway</title></head>
<body><main id="main"><center><h1>502 Bad Gateway</h1></center></main></body></html>"""


def bad_gateway(route):
    if route.request.resource_type == "fetch":
        route.fulfill(status=502, content_type="text/html", body=BAD_GATEWAY)
    else:
        route.fallback()


def expect_alert_only(page):
    expect(page.locator("#alert")).to_contain_text("cannot be reached")
    expect(page.locator("#workspace, #game")).to_be_visible()
    assert "Bad Gateway" not in page.content()


def click(selector):
    return lambda page: page.click(selector)


def press(selector, key):
    return lambda page: page.press(selector, key)


def send(field, text, button):
    return lambda page: (page.fill(field, text), page.click(button))


def place(page):
    page.mouse.click(*tile_centre(page, 1, 1))


# The puzzle, the rest of its address, what asks the server, and what shows that it has answered.
REQUESTS = {
    "a start": (DAY_16, "", click("[data-start=top-4]"), "#heat[data-shown=top-4]"),
    "an arrow key": (DAY_16, "", press("#board", "ArrowDown"), "#heat[data-shown=left-2]"),
    "a typed start": (DAY_16, "?more=1", send("#start", "top-4", "#go"), "#heat[data-shown=top-4]"),
    "a layer": (DAY_16, "?more=1", click("#layer-directions"), "#layer-directions[aria-current]"),
    "a tool": (DAY_16, "", click("#tool-more"), ".exports"),
    "an edit": (DAY_16, "?tool=edit", place, "#shown .change"),
    "a check": (DAY_16, "?tool=check", send("#output", "46", "#check"), "#finding"),
    "the walk-through": (GOGEN, "", click("#to-steps"), "#step"),
    "a step": (GOGEN, "?step=1", press("body", "ArrowRight"), "text=Step 2 of 16"),
}


@pytest.mark.parametrize("name", REQUESTS)
def test_the_page_stays_and_the_request_can_be_made_again(page, link_to, name):
    text, rest, ask, answered = REQUESTS[name]
    page.goto(link_to(text) + rest)
    expect(page.locator(".working")).to_have_count(0)
    before = page.url
    page.route("**/*", bad_gateway)
    ask(page)
    expect_alert_only(page)
    expect(page.locator(".htmx-request")).to_have_count(0)
    assert page.url == before

    page.unroute("**/*")
    ask(page)
    expect(page.locator(answered)).to_be_visible()
    expect(page.locator("#alert")).to_be_empty()


@pytest.mark.parametrize("button", ["#hint", "#check"])
def test_help_in_play_comes_from_what_is_kept_and_warns_only_without_it(page, link_to, button):
    page.route("**/help.json", bad_gateway, times=1)
    page.goto(link_to(GOGEN) + "/play")
    page.route("**/play?*", bad_gateway)
    page.click(button)
    expect_alert_only(page)
    page.reload()
    page.click(button)
    expect(page.locator("#advice h2")).to_be_visible()
    expect(page.locator("#offline")).to_be_visible()
    expect(page.locator("#alert")).to_be_empty()


def test_a_reply_from_another_release_is_loaded_whole(page, link_to):
    page.goto(link_to(GOGEN))
    page.evaluate("document.documentElement.dataset.release = 'older'")
    page.click("#to-steps")
    expect(page.locator("#step")).to_be_visible()
    expect(page.locator("html")).not_to_have_attribute("data-release", "older")


def test_the_scan_even_if_our_scripts_come_after_htmx(page, link_to):
    late = []
    page.route("**/common.js", lambda route: late.append(route))
    page.route("**/scan", bad_gateway, times=1)
    with page.expect_request_finished(lambda request: "htmx" in request.url):
        page.goto(link_to(DAY_16), wait_until="commit")
    expect(page.locator("#energized")).to_have_text("46")
    assert page.evaluate("typeof htmx") == "undefined"
    late[0].continue_()
    expect(page.locator("#scan")).to_be_visible()
    assert "Bad Gateway" not in page.content()
    page.click("#scan-again")
    expect(page.locator("#summary")).to_contain_text("From 18 of its 40 starts")


def test_the_beams_data(page, link_to):
    page.route("**/beam*", bad_gateway)
    page.goto(link_to(DAY_16) + "?tool=play")
    page.click("#step-back")
    expect_alert_only(page)


@pytest.mark.parametrize(
    ("text", "link", "chosen"),
    [(DAY_16, "#layer-directions", "layer=directions"), (GOGEN, "#to-steps", "step=1")],
    ids=["mirrors", "gogen"],
)
def test_back(page, link_to, text, link, chosen):
    page.goto(link_to(text) + "?more=1")
    expect(page.locator(".working")).to_have_count(0)
    page.click(link)
    expect(page).to_have_url(re.compile(chosen))
    page.route("**/*", bad_gateway)
    page.go_back()
    expect_alert_only(page)
    expect(page.locator(link)).to_have_attribute("aria-current", "true")

    page.unroute("**/*")
    page.go_forward()
    expect(page.locator("#alert")).to_be_empty()
    page.go_back()
    expect(page.locator(link)).not_to_have_attribute("aria-current", "true")


def test_after_a_failed_back_requests_build_on_what_is_shown(page, link_to):
    page.goto(link_to(DAY_16) + "?more=1")
    expect(page.locator("#part2")).to_have_text("51")
    page.click("#layer-directions")
    expect(page).to_have_url(re.compile("layer=directions"))
    page.route("**/*", bad_gateway, times=1)
    page.go_back()
    expect_alert_only(page)
    page.click("[data-start=top-4]")
    expect(page).to_have_url(re.compile("layer=directions&more=1&start=top-4"))


def test_back_to_our_own_error_page_shows_it(page, link_to):
    link = link_to(DAY_16)
    page.goto(link)
    page.click("#tool-more")
    expect(page).to_have_url(re.compile("more=1"))
    ours = page.request.get("/nowhere")
    page.route(f"**{link}", lambda route: route.fulfill(response=ours))
    page.evaluate("history.back()")
    expect(page.get_by_role("heading", name="Nothing is here")).to_be_visible()
    expect(page.locator("#alert")).to_be_empty()
