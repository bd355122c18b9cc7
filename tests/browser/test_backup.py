"""Saving what a browser keeps, and merging it into another's."""

import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from app.store import id_of
from tests.browser.visits import GIVENS, board, expect_board, keep, place, reopened, with_placed
from tests.samples import DAY_16, GOGEN, SLIPPED, STALLS
from tests.servers import serving

FORMAT_1 = Path(__file__).with_name("backup-format-1.json").read_text(encoding="utf-8")
KEY, PLAY = f"gogen/{id_of(GOGEN)}", f"/gogen/{id_of(GOGEN)}/play"


@pytest.fixture
def other_server(tmp_path):
    with serving(f"sqlite:///{tmp_path}/other.db") as (address, _):
        yield address


def saved(page):
    page.goto("/backup")
    with page.expect_download() as download:
        page.click("#save-backup")
    return Path(download.value.path()).read_text(encoding="utf-8")


def restore(page, text, said="Go to your puzzles", site=""):
    page.goto(f"{site}/backup")
    content = text.encode() if isinstance(text, str) else text
    page.set_input_files("#restore-backup", {"name": "b.json", "mimeType": "text/plain", "buffer": content})
    expect(page.locator("#restored")).to_contain_text(said)


def storage(page):
    return page.evaluate("({ ...localStorage })")


def week_of_days():
    today = datetime.now(UTC).date()
    return {f"days.{today - timedelta(ago)}": {"seconds": 100 + ago, "hints": 0} for ago in range(7)}


def test_a_weeks_history_moves_to_another_browser_on_another_server(page, phone, link_to, other_server):
    # This game is as an earlier release kept it, with no text.
    play = {"position": f"{with_placed([1])}/", "placed": 1, "toPlace": 16, "begun": True, "solved": False}
    keep(page, week_of_days() | {f"puzzles.{KEY}": {"name": "FABLE", "play": play}})
    link_to(GOGEN)
    for link in (link_to(DAY_16), link_to(STALLS) + "/play"):
        page.goto(link)
    page.click("#letter-A")
    restore(phone, saved(page), "Restored 7 solved days, 2 unfinished games and 1 other puzzle", other_server)
    phone.get_by_role("link", name="Go to your puzzles").tap()
    expect(phone.locator("#today .streak")).to_have_text("7-day streak")
    phone.get_by_role("link", name="FABLE").tap()
    expect_board(phone, with_placed([1]))
    phone.goto(f"{other_server}{link_to(STALLS)}/play")
    expect(phone.locator("#cell-1")).to_have_value("A")
    phone.goto(other_server + link_to(DAY_16))
    expect(phone.locator("#energized")).to_have_text("46")


def test_format_1_opens_whole(phone, other_server):
    restore(phone, FORMAT_1, "3 solved days, 1 unfinished game, 1 own puzzle, 1 other puzzle", other_server)
    phone.goto(other_server + PLAY)
    expect_board(phone, with_placed([1, 5]))
    expect(phone.locator("#marks-3 s")).to_have_text("A")
    expect(phone.locator("#clock")).to_have_attribute("aria-pressed", "false")
    expect(phone.locator("#clock")).to_contain_text("1:0")
    phone.keyboard.press("5")
    assert board(phone) == with_placed([1])
    phone.goto(f"{other_server}/gogen/days?month=2026-03-01")
    expect(phone.locator("[data-progress=solved] small")).to_have_text(["1:37", ""])
    phone.goto(other_server)
    expect(phone.locator("#text")).to_have_value("half a puzzle")
    phone.get_by_role("link", name="For Stigny").tap()
    expect(phone.locator("#kept")).to_have_text("STIGNY")
    assert phone.request.get(f"{other_server}/gogen/{id_of(SLIPPED)}.json").json()["fixes"] == []


@pytest.mark.parametrize(("cells", "winner", "loser"), [([3], [1, 5], [3]), ([3, 6, 7], [3, 6, 7], [1, 5])])
def test_the_further_game_wins_nothing_is_lost_and_twice_changes_nothing(page, link_to, cells, winner, loser):
    keep(page, {"days.2026-03-03": {"seconds": 5}, "days.2026-03-04": {}})
    page.goto(link_to(GOGEN) + "/play")
    place(page, cells)
    page.goto("/")
    page.fill("#text", "typed here")
    restore(page, FORMAT_1)
    merged = storage(page)
    restore(page, FORMAT_1, "already had all")
    assert storage(page) == merged

    page.goto(PLAY)
    expect_board(page, with_placed(winner))
    for cells in (loser, winner):
        page.click("#rival button")
        assert board(page) == with_placed(cells)
        page.reload()
    page.goto("/gogen/days?month=2026-03-01")
    expect(page.locator("[data-progress=solved] small")).to_have_text(["1:37", "0:05", ""])
    texts = {reopened(page).input_value("#text")}
    page.get_by_role("button", name="Undo").click()
    assert texts | {page.input_value("#text")} == {"typed here", "half a puzzle"}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "not a Gridlight backup"),
        (b"\x89PNG\r\n\x1a\n\xff\0", "not a Gridlight backup"),
        ('["Gridlight backup"]', "not a Gridlight backup"),
        (FORMAT_1[:-40], "cut short"),
        (FORMAT_1.replace('"format": 1', '"format": 2'), "format 2"),
        (FORMAT_1.replace('"drafts"', '"drifts"'), "drafts are missing"),
        (FORMAT_1.replace("WMV.XK", "WMV!XK"), f"at “{KEY}”"),
        (FORMAT_1.replace('"hidden": true', '"at": "noon"'), "at “clock”"),
        (FORMAT_1.replace('"/": {', '"javascript:alert(1)": {'), "among its drafts"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_wrong_or_damaged_file_changes_nothing(page, content, said):
    keep(page, {"choices.clock": {"hidden": False}})
    before = storage(page)
    restore(page, content, said)
    assert storage(page) == before


def test_a_file_as_an_editor_saves_it_is_restored_and_its_text_stays_text(page):
    title = "<img src=x onerror=alert(1)>"
    restore(page, "\ufeff" + FORMAT_1.replace("For Stigny", title).replace("\n", "\r\n"))
    page.goto("/")
    page.get_by_role("link", name=title).click()
    expect(page.locator("h1")).to_contain_text(title)


def test_a_backup_with_no_room_changes_nothing(page):
    keep(page, {"months.2026-03": {"days": "5"}})
    before = storage(page)
    page.add_init_script("""const { setItem } = Storage.prototype;
        Storage.prototype.setItem = function (key, text) {
          if (key.includes("drafts")) throw new DOMException("full", "QuotaExceededError");
          setItem.call(this, key, text);
        }""")
    restore(page, FORMAT_1, "no room")
    assert storage(page) == before


def test_a_game_restored_with_no_signal_is_sent_when_it_is_opened(page, other_server):
    page.route("**/*.txt", lambda route: route.abort())
    restore(page, FORMAT_1, "3 puzzles may not open on this server", other_server)
    page.unroute_all()
    page.goto(other_server + PLAY)
    page.get_by_role("button", name="Send it to this server").click()
    expect_board(page, with_placed([1, 5]))


def test_a_phone_is_offered_its_share_sheet_and_a_damaged_record_spoils_nothing(phone, link_to):
    keep(phone, {"puzzles.gogen/ab": {"name": 7}})
    phone.add_init_script("""navigator.canShare = () => true;
        navigator.share = async ({ files }) => { window.shared = await files[0].text() }""")
    phone.goto(link_to(GOGEN) + "/play")
    expect_board(phone, GIVENS)
    phone.goto("/backup")
    phone.tap("#share-backup")
    expect(phone.locator("#saved")).to_contain_text(re.compile(r"Made \S+\.txt"))
    assert list(json.loads(phone.evaluate("window.shared"))["puzzles"]) == [KEY]


@pytest.mark.parametrize("path", ["/", "/gogen", "/gogen/days"])
def test_a_streak_asks_for_lasting_storage_and_links_to_the_backup(phone, path):
    phone.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    phone.goto(path)
    assert phone.evaluate("window.asked") is None
    keep(phone, week_of_days())
    phone.goto(path)
    phone.wait_for_function("window.asked")
    phone.tap("#to-backup a")
    expect(phone.locator("#kept-here")).to_have_text("This browser keeps 7 solved days.")
