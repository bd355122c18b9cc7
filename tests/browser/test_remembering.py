"""What the browser keeps: progress, recent puzzles and solved days."""

import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from app.store import id_of
from tests.browser.board import tile_centre
from tests.browser.tabs import BLANK_PAGE
from tests.browser.visits import (
    BLANKS,
    GIVENS,
    board,
    closed_and_reopened,
    expect_board,
    place,
    reopened,
    with_placed,
)
from tests.samples import DAY_16, GOGEN, THREE_SOLUTIONS, unscanned_heavy
from tests.servers import fetch

SEVEN = BLANKS[:7]


@pytest.fixture
def play_link(link_to):
    return link_to(GOGEN) + "/play"


def by_the_home_page(page):
    page.tap("#resume a")


def by_retyping(page):
    page.fill("#text", GOGEN.lower())
    page.get_by_role("button", name="Play", exact=True).tap()


def by_way_of_the_answer(page):
    page.goto(f"/gogen/{id_of(GOGEN)}")
    page.get_by_role("link", name="Play it without the answer").tap()


def by_its_link(page):
    page.goto(f"/gogen/{id_of(GOGEN)}/play")


def test_progress_comes_back_with_its_marks_and_undo(phone, play_link):
    phone.goto(play_link)
    place(phone, [1, 3])
    phone.tap("#pencil")
    place(phone, [5])
    page = closed_and_reopened(phone, BLANK_PAGE)
    for come_back in (by_the_home_page, by_retyping, by_way_of_the_answer, by_its_link):
        come_back(reopened(page))
        expect_board(page, with_placed([1, 3]))
        expect(page.locator("#marks-5")).to_have_text("K")
        expect(page.locator("#undo")).to_have_attribute("aria-disabled", "false")
    page.tap("#undo")
    page.tap("#undo")
    assert board(page) == with_placed([1])


def test_two_tabs_add_to_each_others_progress(phone, play_link, link_to):
    phone.goto(play_link)
    twin, other = phone.context.new_page(), phone.context.new_page()
    twin.goto(play_link)
    other.goto(link_to(THREE_SOLUTIONS) + "/play")
    place(phone, [1])
    expect_board(twin, with_placed([1]))
    place(twin, [3])
    place(other, [1], solution="AAAA")
    expect_board(phone, with_placed([1, 3]))
    expect_board(reopened(twin, play_link), with_placed([1, 3]))
    assert board(reopened(other, other.url))[1] == "A"


def test_recent_puzzles_put_the_unfinished_first_and_can_be_forgotten(phone, play_link, link_to):
    phone.goto(play_link)
    place(phone, SEVEN)
    titles = {phone.title()}
    for link in (link_to(GOGEN), link_to(THREE_SOLUTIONS), link_to(DAY_16), link_to(unscanned_heavy())):
        phone.goto(link)
        titles.add(phone.title())
    expect(phone.locator("#part2")).to_have_text("219")
    assert len(titles) == 5

    page = reopened(phone)
    expect(page.locator("#resume li")).to_contain_text(re.compile(r"FABLE.*\d \w+.*7 of 16 placed", re.S))
    expect(page.locator("#resume a")).to_have_attribute("href", play_link)
    for part in ("#resume", "#today", "#text"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator("#latest .said")).to_have_text(
        ["Part 1: 111 · Part 2: 219", "Part 1: 46 · Part 2: 51", "3 solutions"]
    )
    page.locator("#latest").scroll_into_view_if_needed()
    page.wait_for_function("[...document.querySelectorAll('.rows img')].every((img) => img.naturalWidth)")

    page.tap("#resume .forget")
    expect(page.locator("#resume")).to_be_hidden()
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator("#resume")).to_contain_text("7 of 16 placed")
    page.locator("#latest .forget").first.tap()
    page = reopened(page)
    expect(page.locator("#latest li")).to_have_count(2)
    page.tap("#forget-all")
    assert page.evaluate("localStorage.length") == 0
    expect_board(reopened(page, play_link), GIVENS)


def test_a_run_of_edits_leaves_one_more_recent_grid(page, link_to):
    page.goto(link_to(DAY_16) + "?tool=edit")
    for row in (4, 5, 6):
        title = page.title()
        page.mouse.click(*tile_centre(page, row, 2))
        expect(page).not_to_have_title(title)
    edited = page.url.partition("?")[0]
    page = reopened(page)
    expect(page.locator("#latest li")).to_have_count(2)
    assert edited.endswith(page.locator("#latest a").first.get_attribute("href").partition("?edited=")[0])


def test_a_past_day_is_opened_by_date_and_ticked_when_solved(phone, address):
    today = datetime.now(UTC).date()
    phone.goto("/")
    expect(phone.locator("#dailies h2")).to_contain_text(re.compile(r"\d+ \w+, (easy|medium|hard)"))
    phone.get_by_role("link", name="Past days").tap()
    expect(phone.locator(f"a[data-day='{today + timedelta(2)}']")).to_have_count(0)
    phone.fill("#date", "2026-03-02")
    phone.get_by_role("button", name="Open").tap()
    expect(phone).to_have_title(re.compile("Gogen for 2 March 2026"))
    answer = json.loads(fetch(phone.url.partition("/play")[0] + ".json"))
    place(phone, BLANKS[:1], solution := "".join(answer["solutions"][0]))

    page = reopened(phone, "/gogen/days?month=2026-03-01")
    expect(page.locator("[data-progress=begun]")).to_contain_text("1 of 16 placed")
    page.tap("[data-progress=begun]")
    place(page, BLANKS[1:], solution)
    page.go_back()
    expect(page.locator("[data-progress=solved]")).to_have_attribute("data-day", "2026-03-02")
    expect(reopened(page).locator("#latest")).to_contain_text(re.compile("2 March.*✓ Solved", re.S))


def test_format_1_opens_whole(phone, play_link, link_to):
    link_to(DAY_16)
    kept = Path(__file__).with_name("kept-format-1.json").read_text(encoding="utf-8")
    kept = json.loads(kept.replace("GOGEN_ID", id_of(GOGEN)).replace("DAY_16_ID", id_of(DAY_16)))
    phone.goto(BLANK_PAGE)
    phone.evaluate(
        "kept => Object.entries(kept).forEach(([key, value]) => localStorage[key] = JSON.stringify(value))",
        kept,
    )
    page = reopened(phone)
    expect(page.locator(".rows li[data-id] .said")).to_have_text(
        ["2 of 16 placed", "Part 1: 46 · Part 2: 51"]
    )
    expect(page.locator("#text")).to_have_value("half a puzzle")
    expect(page.locator("[name=kind]")).to_have_value("gogen")
    page.goto("/gogen/form")
    expect(page.locator("#words")).to_have_value("fable herb")
    assert board(page).rstrip(".") == "W"
    page.goto("/gogen/days?month=2026-03-01")
    expect(page.locator("[data-progress=solved]")).to_have_attribute("data-day", "2026-03-02")
    page.goto(play_link)
    expect_board(page, with_placed([1, 5]))
    expect(page.locator("#marks-3")).to_have_text("AQ")
    page.tap("#undo")
    assert board(page) == with_placed([1])


TROUBLES = {
    "blocked": "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('no') } })",
    "full": "Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError') }",
}


@pytest.mark.parametrize("trouble", TROUBLES)
def test_play_and_drafts_go_on_without_storage(phone, play_link, trouble):
    phone.add_init_script(TROUBLES[trouble])
    phone.goto("/")
    phone.fill("#text", GOGEN)
    phone.reload()
    phone.get_by_role("button", name="Play", exact=True).tap()
    place(phone, [1, 3])
    expect(phone.locator("#said")).to_contain_text("not saving your progress")
    phone.reload()
    expect_board(phone, with_placed([1, 3]))


@pytest.mark.parametrize(
    "damage",
    [
        "{",
        "null",
        '{"at": 1, "name": "x", "day": {}, "play": 7, "fields": 7}',
        '{"at": 1e300, "name": "x", "play": {"position": [], "past": 3}, "fields": {"text": 1}}',
        json.dumps({"at": 1, "play": {"position": "A" * 25 + "/", "past": [None, "x"]}}),
    ],
)
def test_damaged_records_are_passed_over(phone, play_link, damage):
    phone.goto(BLANK_PAGE)
    keys = [f"gridlight.1.{key}" for key in (f"puzzles.gogen/{id_of(GOGEN)}", "drafts./", "days.x")]
    phone.evaluate("([keys, damage]) => keys.forEach((key) => localStorage[key] = damage)", [keys, damage])
    phone.goto("/")
    expect(phone.locator("#text")).to_have_value("")
    phone.goto(play_link)
    place(phone, [1])
    expect_board(reopened(phone, play_link), with_placed([1]))


def test_what_is_kept_is_bounded_and_unfinished_puzzles_go_last(phone, play_link, link_to):
    phone.goto(play_link)
    place(phone, [1])
    phone.evaluate("""() => { for (let n = 0; n < 400; n++)
        localStorage[`gridlight.1.puzzles.mirrors/${n}`] = JSON.stringify({ at: Date.now() + n }) }""")
    phone.goto(link_to(DAY_16))
    phone.wait_for_function("localStorage.length === 300")
    expect_board(reopened(phone, play_link), with_placed([1]))


def test_the_link_and_the_address_hold_no_letters(phone, new_page, play_link, address):
    phone.goto(play_link)
    expect(phone.locator("#my-letters")).to_be_hidden()
    place(phone, BLANKS[:-1])
    assert phone.url == phone.input_value("#link") == address + play_link
    phone.get_by_text("Share my progress").tap()
    expect(phone.locator("#my-letters")).to_contain_text("sees your letters")
    friend = new_page()
    friend.goto(phone.input_value("#progress-link"))
    expect_board(friend, with_placed(BLANKS[:-1]))


def test_a_shared_board_shows_and_leaves_saved_progress_alone(phone, play_link):
    phone.goto(play_link)
    place(phone, [1])
    theirs = with_placed([3, 5])
    page = reopened(phone, f"{play_link}?board={theirs}")
    expect(page.locator("#said")).to_contain_text("came with the link")
    page.reload()
    expect_board(page, theirs)
    page = reopened(page, play_link)
    expect_board(page, with_placed([1]))

    page.goto(f"{play_link}?board={theirs}")
    page.get_by_role("button", name="Back to mine").tap()
    assert board(page) == with_placed([1])
    page.goto(f"{play_link}?board={theirs}")
    place(page, [6])
    expect(page.locator("#said")).to_contain_text("Back to what I had")
    page = reopened(page, play_link)
    expect_board(page, with_placed([3, 5, 6]))
    page.tap("#undo")
    page.tap("#undo")
    assert board(page) == with_placed([1])


def test_the_share_sheet_takes_the_puzzles_link_from_the_answer(phone, play_link, address):
    phone.goto(play_link.removesuffix("/play"))
    phone.add_init_script("navigator.share = async (data) => { window.shared = data }")
    phone.reload()
    phone.get_by_role("button", name="Share the blank puzzle").tap()
    assert phone.evaluate("window.shared.url") == address + play_link


def test_a_game_with_only_pencil_marks_is_under_way(phone):
    phone.goto("/gogen/today")
    phone.tap("#pencil")
    phone.locator(".tray button").first.tap()
    phone.goto("/")
    expect(phone.locator("#today .said")).to_have_text("Under way")
    expect(phone.locator("#latest .said")).to_have_text("Under way")


def test_an_edit_leaves_the_earlier_gogen_in_recent_and_so_does_editing_back(phone, link_to):
    first, second = link_to(GOGEN), link_to(GOGEN + "COT\n")
    first_id, second_id = first.split("/")[-1], second.split("/")[-1]
    phone.goto(first)
    phone.goto(f"{second}?was={first_id}")
    phone.goto("/")
    expect(phone.locator("li[data-id] .said")).to_have_text(["One solution", "One solution, before an edit"])
    phone.goto(f"{first}/play")
    place(phone, [1])
    for link in (f"{second}/play?was={first_id}", f"{first}/play?was={second_id}"):
        phone.goto(link)
        expect_board(phone, with_placed([1]))
    phone.goto("/")
    expect(phone.locator("li[data-id] .said")).to_have_text(
        ["1 of 16 placed", "1 of 16 placed, before an edit"]
    )
