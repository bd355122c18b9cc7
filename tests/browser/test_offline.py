"""One visit, and then a server that is gone, stalled or of another release."""

import re
import sys
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.relay import relaying
from tests.browser.tabs import Tab
from tests.browser.visits import board, expect_board, place, solve_by_hints, with_placed
from tests.samples import DAY_16, GOGEN, MISTYPED, STALLS, THREE_SOLUTIONS
from tests.servers import post_puzzle, serving

KEPT_URLS = """async () => {
  if (!navigator.serviceWorker.controller) return [];
  const names = await caches.keys();
  const requests = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  return requests.flat().map((request) => request.url);
}"""
BYTES_OF = """async (urls) => {
  const files = await Promise.all(urls.map(async (url) => (await caches.match(url)).blob()));
  return new Blob(files).size;
}"""
# This server has another style sheet, which makes it another release, and its date is 9 March 2026.
OTHER_RELEASE = """
import app.cli, app.web.assets as assets
assets._assets()['css/play.css'] += b'#hint { rotate: 1deg }'
import app.web.gogen.days as new
new.today = lambda: new.date(2026, 3, 9)
app.cli.main()
"""


@pytest.fixture(scope="module")
def other_release(database_url):
    with serving(database_url, [sys.executable, "-c", OTHER_RELEASE]) as (address, _):
        yield address


@pytest.fixture
def site(address):
    with relaying(address) as relay:
        # The harder dailies are two thirds of what a browser keeps, and only one test needs them.
        relay.unreachable_paths.append(b"/gogen/week.json?style=")
        yield relay


@pytest.fixture
def phone(browser, site):
    tab = Tab(browser, site.address, PHONE | {"service_workers": "allow"})
    yield tab.page
    tab.context.close()
    assert tab.errors == []


def until_kept(page, is_ready=bool):
    """Wait until the service worker is in charge, and its list of URLs is ready. Return that list."""
    for _ in range(600):
        kept = page.evaluate(KEPT_URLS)
        if kept and is_ready(kept):
            return kept
        page.wait_for_timeout(100)
    pytest.fail("The service worker did not keep what it should.")


def visit(page, site, text):
    """Open a puzzle to play, and return its link once it is kept."""
    link = post_puzzle(site.address, text)
    page.goto(f"{link}/play")
    until_kept(page, lambda kept: any(url.endswith(link) for url in kept))
    return link


def test_after_one_visit_tomorrows_puzzle_is_played_to_the_end_by_hints(phone, site):
    missing = []
    phone.context.on("response", lambda reply: reply.status >= 400 and missing.append(reply.url))
    phone.goto("/")
    kept = until_kept(phone)
    assert missing == []
    assert phone.evaluate(BYTES_OF, kept) < 2_000_000
    assert not any("pyodide" in url for url in kept)
    site.cut()

    tomorrow = datetime.now(UTC) + timedelta(1)
    phone.goto(f"/gogen/day?date={tomorrow.date()}")
    expect(phone.locator("#why")).to_be_visible()
    expect(phone.locator("#available")).to_contain_text("Daily puzzle")
    expect(phone.locator("#available")).not_to_contain_text(f"{tomorrow.day} {tomorrow:%B}")
    phone.goto(next(url for url in kept if url.endswith(f"/play?day={tomorrow.date()}")))
    expect(phone.locator("#early")).to_be_visible()
    expect(phone.locator("#game")).to_be_hidden()
    expect(phone.get_by_role("link", name="Edit")).to_be_hidden()

    phone.clock.set_system_time(tomorrow)
    phone.goto("/")
    expect(phone.locator("#today")).to_contain_text(f"{tomorrow.day} {tomorrow:%B}")
    phone.tap("#today")
    expect(phone).to_have_url("/gogen/today")
    expect(phone.locator("#game")).to_be_visible()
    phone.reload()
    expect(phone.locator("#game h1")).to_contain_text(f"{tomorrow.day} {tomorrow:%B}")
    expect(phone.locator("#offline")).to_be_visible()
    solve_by_hints(phone)
    expect(phone.locator("#score")).to_contain_text("1-day streak")
    expect(phone.locator("#alert")).to_be_empty()
    phone.locator("#finished").get_by_role("button", name="Easy").tap()
    expect(phone.locator("#alert")).to_contain_text("A new puzzle needs the server")


def advice_along(page):
    """Return all that Hint and Check say, with right letters and then with wrong ones."""
    said = []
    press_if_there = """(selector) => {
        const button = document.querySelector(selector);
        if (!button) return false;
        document.getElementById("advice").dataset.old = 1;
        button.click();
        return true;
    }"""
    new_advice = """() => {
        const advice = document.querySelector("#advice:not([data-old])");
        return advice && [advice.innerText, document.getElementById("reasoning").innerHTML];
    }"""

    def press(button):
        if page.evaluate(press_if_there, button):
            said.append((page.wait_for_function(new_advice, polling=5).json_value(), board(page)))

    expect(page.locator(".cell.selected")).to_have_count(1)
    press("#check")
    for button in ["#hint"] * 6 + ["#earlier", "#check"]:
        press(button)
        press("#later:enabled")
    for _ in range(2):
        page.locator("[name=cell]").nth(board(page).index(".")).tap()
        page.locator(".tray button:not(.used)").first.tap()
    press("#check")
    press("#hint")
    page.tap("#reset")
    assert len(said) >= 3
    return said


def test_what_is_kept_says_what_the_server_says(phone, site):
    online = {}
    for text in (STALLS, THREE_SOLUTIONS, MISTYPED):
        link = visit(phone, site, text)
        online[link] = advice_along(phone)
    mirrors = post_puzzle(site.address, DAY_16)
    site.cut()
    for link, said in online.items():
        phone.goto(f"{link}/play")
        assert advice_along(phone) == said
    phone.goto(link)
    expect(phone.locator("#verdict")).to_contain_text("No solution")
    phone.goto(mirrors)
    expect(phone.locator("#available a:not([href*=day])")).to_have_count(3)


def test_a_stalled_server_gives_way_to_what_is_kept_and_then_comes_back(phone, site, address):
    phone.clock.install()
    link = visit(phone, site, GOGEN)
    site.stall()
    phone.tap("#hint")
    phone.clock.fast_forward(2000)
    expect(phone.locator("#advice")).to_contain_text("Look at A")
    expect(phone.locator("#offline")).to_be_visible()
    expect(phone.locator("#alert")).to_be_empty()
    phone.goto(f"{link}/play?board={with_placed([1])}")
    expect_board(phone, with_placed([1]))
    site.lead_to(address)
    phone.clock.fast_forward(8000)
    expect(phone.locator("#offline")).to_be_hidden()


def test_a_new_release_replaces_what_is_kept_and_progress_stays(phone, site, other_release):
    link = visit(phone, site, GOGEN)
    place(phone, [1, 3])
    old = phone.get_attribute("html", "data-release")
    site.lead_to(other_release)
    phone.tap("#hint")
    expect(phone.locator("#advice")).to_contain_text("Look at")
    phone.goto("/")
    until_kept(phone, lambda kept: not any(old in url for url in kept))
    site.cut()
    phone.goto(f"{link}/play")
    expect_board(phone, with_placed([1, 3]))
    expect(phone.locator("#hint")).to_have_css("rotate", "1deg")
    assert old not in phone.content()
    solve_by_hints(phone)


def test_a_kept_answer_opens_for_any_query_and_says_what_needs_a_signal_until_it_is_forgotten(phone, site):
    link = visit(phone, site, THREE_SOLUTIONS)
    phone.goto(link)
    phone.click("#to-steps")
    expect(phone.locator("#step")).to_be_visible()
    site.cut()
    phone.go_back()
    phone.click("#word-JOY")
    phone.reload()
    expect(phone.locator(".path:visible")).to_have_attribute("data-path", "JOY")
    for query, said in ("step=2", "The walk-through needs"), ("solution=2", "The other solutions need"):
        phone.goto(f"{link}?{query}")
        expect(phone.locator("#alert")).to_contain_text(f"{said} a signal")
        expect(phone.locator("#verdict")).to_contain_text("Solution 1 of 3")
        expect(phone).to_have_url(link)
    phone.goto(f"{link}?mine=FJ")
    phone.click("#to-play")
    expect(phone.locator("#cell-1")).to_have_value("J")

    phone.goto("/")
    phone.tap("#forget-all")
    until_kept(phone, lambda kept: not any(link in url for url in kept))


def test_an_older_calendar_opens_the_days_that_are_kept_and_stays_for_the_others(phone, site, other_release):
    site.lead_to(other_release)
    phone.goto("/")
    until_kept(phone)
    site.cut()
    phone.clock.set_system_time(datetime(2026, 3, 11, 12, tzinfo=UTC))
    phone.get_by_role("link", name="Past days").click()
    phone.click("[data-day='2026-03-02']")
    expect(phone.locator("#alert")).to_contain_text("2 March is not kept in this browser")
    phone.click("#previous")
    expect(phone.locator("#why")).to_contain_text("Any other month needs a signal")
    phone.click("[aria-current=date]")
    expect(phone.locator("#game h1")).to_contain_text("Gogen for 11 March 2026")


def test_the_harder_dailies_are_kept_too(phone, site):
    site.unreachable_paths.clear()
    phone.goto("/")
    until_kept(phone, lambda kept: sum("?day=" in url for url in kept) == 2 * 21)
    site.cut()
    phone.goto("/gogen/today?style=ultra")
    expect(phone.locator("#game h1")).to_contain_text("Ultra Gogen for")
    phone.tap("#hint")
    expect(phone.locator("#advice")).to_contain_text("Look at")
    phone.click("#give-up")
    phone.get_by_role("link", name="Show the answer").click()
    expect(phone.locator("#workspace h1")).to_contain_text("Ultra Gogen for")
    phone.goto("/")
    phone.get_by_role("link", name="Past days").click()
    phone.get_by_role("link", name="Uber").click()
    phone.click("[aria-current=date]")
    expect(phone.locator("#game h1")).to_contain_text("Uber Gogen for")


@pytest.mark.parametrize("storage", ["full", "blocked"])
def test_with_no_room_to_keep_anything_an_open_puzzle_is_still_finished(phone, site, storage):
    session = phone.context.new_cdp_session(phone)
    session.send("Storage.overrideQuotaForOrigin", {"origin": site.address, "quotaSize": 1})
    refused = "Storage.prototype.setItem = () => { throw new Error(); };"
    if storage == "blocked":
        refused = "Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } });"
    phone.add_init_script(refused)
    with phone.expect_response("**/help.json") as loading:
        phone.goto(post_puzzle(site.address, GOGEN) + "/play")
    loading.value.finished()
    site.cut()
    solve_by_hints(phone)
    expect(phone.locator("#score")).to_have_text(re.compile(r"\d:\d\d · 16 hints"))


def test_midnight_offers_the_new_puzzle_but_does_not_take_a_game_away(phone, site):
    phone.goto("/gogen/today")
    until_kept(phone)
    site.cut()
    now = datetime.now(UTC)
    phone.clock.set_system_time(now + timedelta(1))
    phone.get_by_role("button", name="Play it").tap()
    expect(phone.locator("#game")).to_have_attribute("data-day", str(now.date() + timedelta(1)))
    expect(phone.locator(".cell.selected")).to_have_count(1)
    phone.locator(".tray button").first.tap()
    begun = board(phone)
    phone.clock.set_system_time(now + timedelta(2))
    expect(phone).to_have_url(re.compile(r"/play\?day="))
    phone.reload()
    expect_board(phone, begun)

    # Past the week that is kept, today's card must not have a broken picture.
    phone.clock.set_system_time(now + timedelta(9))
    phone.goto("/")
    expect(phone.locator("#today img")).not_to_have_js_property("naturalWidth", 0)


def test_a_stall_refuses_a_new_puzzle_and_the_list_gives_way_when_it_ends(phone, site, address):
    phone.clock.install()
    link = visit(phone, site, GOGEN)
    phone.tap(".another button")
    expect(phone).not_to_have_url(f"{link}/play")
    phone.wait_for_load_state()
    site.stall()
    phone.tap(".another button")
    expect(phone.locator("#alert")).to_contain_text("A new puzzle needs the server")
    phone.goto("/gogen/form")
    expect(phone.locator("#why")).to_be_visible()
    site.lead_to(address)
    phone.clock.fast_forward(8000)
    expect(phone.locator("#entry")).to_be_visible()
