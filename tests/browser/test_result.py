"""The clock, the result to share, streaks, and the player's own date."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from app.gogen.setting.daily import puzzle_on
from app.gogen.solve import solve
from app.store import id_of
from tests.browser.tabs import Tab
from tests.browser.visits import BLANKS, GIVENS, board, keep, next_page, place, with_placed
from tests.samples import GOGEN, GOGEN_SOLUTION


def set_hidden(page, hidden):
    page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


@pytest.fixture
def timed(browser, address):
    """Give a page whose clock moves only when it is told to."""
    tab = Tab(browser, address, {})
    tab.context.clock.install()
    tab.context.clock.pause_at(datetime.now(UTC) + timedelta(minutes=1))
    yield tab.page
    tab.context.close()
    assert tab.errors == []


def test_the_result_has_the_time_in_view_and_the_hinted_cells_and_no_letter(timed, link_to):
    link = link_to(GOGEN) + "/play"
    timed.goto(link)
    expect(timed.locator("#clock")).to_have_text("0:00")
    timed.clock.run_for(65_000)
    set_hidden(timed, True)
    timed.clock.run_for(50_000)
    set_hidden(timed, False)
    timed.click("#clock")
    timed.reload()
    expect(timed.locator("#clock span")).to_be_hidden()
    timed.click("#hint")
    expect(timed.locator("#advice")).to_contain_text("Look at A")
    place(timed, BLANKS)
    timed.clock.run_for(9000)
    timed.reload()
    squares = ["⬜🟨⬜🟨⬜", "🟨🟨🟨🟨🟨", "⬜🟨⬜🟨⬜", "🟨🟨🟨🟦🟨", "⬜🟨⬜🟨⬜"]
    expect(timed.locator("#score")).to_have_text("1:05 · 1 hint")
    assert timed.text_content("#result").split("\n") == ["Gogen · easy", "1:05 · 1 hint", *squares, timed.url]
    assert timed.url.endswith(link)
    expect(timed.locator("#my-letters")).to_be_hidden()


def test_two_open_windows_count_the_time_once(timed, link_to):
    link = link_to(GOGEN) + "/play"
    timed.goto(link)
    expect(timed.locator("#clock")).to_have_text("0:00")
    timed.clock.run_for(60_000)
    twin = timed.context.new_page()
    twin.goto(link)
    expect(twin.locator("#clock")).to_contain_text(":")
    timed.wait_for_function("() => JSON.parse(Object.values(localStorage)[0]).effort.seconds === 60")
    for page, cells in ((twin, BLANKS[:1]), (timed, BLANKS[1:2]), (twin, BLANKS[2:])):
        page.clock.run_for(10_000)
        place(page, cells)
    for page in (timed, twin):
        expect(page.locator("#score")).to_have_text("1:30 · no hints")


def test_share_result_copies_it(page, link_to):
    page.goto(link_to(GOGEN) + f"/play?board={GOGEN_SOLUTION}")
    page.click("#share-result")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert (copied.startswith("Gogen · easy\n⬜"), copied.endswith("/play")) == (True, True)


def test_a_game_from_before_the_clock_claims_no_time(phone, link_to):
    play = {"position": f"{with_placed(BLANKS[:-1])}/", "begun": True}
    keep(phone, {f"puzzles.gogen/{id_of(GOGEN)}": {"name": "Old", "play": play}})
    phone.goto(link_to(GOGEN) + "/play")
    place(phone, BLANKS[-1:])
    expect(phone.locator("#finished")).to_be_in_viewport(ratio=1)
    expect(phone.locator("#clock")).to_be_hidden()
    expect(phone.locator("#result")).not_to_contain_text("hint")


def test_solving_todays_puzzle_adds_to_the_streak(new_page):
    page, today = new_page(), datetime.now(UTC).date()
    solved = {1: {"seconds": 250}, 2: {}, 5: {}, 6: {}, 7: {}, 8: {}}
    keep(page, {f"days.{today - timedelta(ago)}": record for ago, record in solved.items()})
    page.goto(f"/gogen/days?month={today - timedelta(1)}")
    expect(page.locator("#streaks dd")).to_have_text(["2", "4", "6", "4:10"])
    expect(page.locator(f"[data-day='{today - timedelta(1)}'] small")).to_have_text("4:10")
    page.goto("/gogen/today")
    expect(page.locator("#clock")).to_contain_text(":")
    place(page, BLANKS, solve(puzzle_on(today)).solutions[0])
    expect(page.locator("#score")).to_have_text(re.compile(r"0:\d\d · no hints · 3-day streak"))
    expect(page.locator("#result")).to_contain_text(f"{today.day} {today:%B %Y}")
    expect(page.locator("#result")).to_contain_text(f"/play?day={today}")


@pytest.mark.parametrize("path", ["/gogen/today", "/", "/gogen/days"])
def test_today_is_the_players_own_date_from_the_first_visit(new_page, path):
    # At any hour, the date in one of these zones is not the server's.
    zone = "Pacific/Kiritimati" if datetime.now(UTC).hour >= 10 else "Pacific/Pago_Pago"
    page = new_page(timezone_id=zone)
    page.goto(path)
    today = datetime.now(ZoneInfo(zone)).date()
    shown = {"/": "#today", "/gogen/days": "[aria-current=date]"}.get(path, "#game")
    expect(page.locator(shown)).to_have_attribute("data-day", str(today))
    if shown != "#game":
        page.click(shown)
    expect(page.locator("#game")).to_have_attribute("data-id", id_of(puzzle_on(today).text))
    expect(page).to_have_url("/gogen/today")


def test_only_the_first_game_shows_how_to_play(phone, link_to):
    phone.goto(link_to(GOGEN) + "/play")
    expect(phone.locator("#first-game svg")).to_be_in_viewport(ratio=1)
    assert board(phone) == GIVENS
    place(phone, [1])
    phone.goto("/gogen/today")
    expect(phone.locator("#clock")).to_contain_text(":")
    expect(phone.locator("#first-game")).to_be_hidden()


def test_letters_from_the_answer_count_as_hints(phone, link_to):
    phone.goto(link_to(GOGEN) + "/play")
    place(phone, BLANKS[:-3])
    phone.tap("#give-up")
    with next_page(phone):
        phone.tap("#spoiler a")
    phone.go_back()
    place(phone, BLANKS[-3:])
    expect(phone.locator("#score")).to_contain_text("3 hints")


def test_letters_from_a_link_count_as_hints(phone, link_to):
    phone.goto(link_to(GOGEN) + f"/play?board={with_placed(BLANKS[:-1])}")
    place(phone, BLANKS[-1:])
    expect(phone.locator("#score")).to_contain_text("15 hints")


def test_a_reload_with_no_storage_claims_no_time(phone, link_to):
    phone.add_init_script("Storage.prototype.setItem = () => { throw new Error(); };")
    phone.goto(link_to(GOGEN) + "/play")
    place(phone, BLANKS[:-1])
    phone.reload()
    place(phone, BLANKS[-1:])
    expect(phone.locator("#finished")).to_be_visible()
    expect(phone.locator("#score")).to_be_empty()


def test_a_day_solved_late_joins_the_streak_and_forgetting_it_says_so(new_page):
    page, today = new_page(), datetime.now(UTC).date()
    keep(page, {f"days.{today - timedelta(ago)}": {} for ago in (0, 2)})
    page.goto(f"/gogen/day?date={today - timedelta(1)}")
    expect(page.locator("#clock")).to_contain_text(":")
    place(page, BLANKS, solve(puzzle_on(today - timedelta(1))).solutions[0])
    expect(page.locator("#score")).to_contain_text("3-day streak")
    page.goto("/")
    page.click("#latest .forget")
    expect(page.locator("#alert")).to_contain_text("no longer counts in a streak")
