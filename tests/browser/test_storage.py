"""What the browser gives up when it runs out of room, and what it never does."""

import json
from datetime import UTC, date, datetime, timedelta

import pytest
from playwright.sync_api import expect

from app.store import id_of
from tests.browser.visits import GIVENS, expect_board, keep, place, reopened, with_placed
from tests.samples import DAY_16, GOGEN

HISTORY = [f"{GIVENS}/.ABDEFG"] * 200
FILL_UP = """() => {
  for (let size = 2 ** 22, n = 0; size >= 1; n++)
    try { localStorage[n] = "x".repeat(size) } catch { size /= 2 }
}"""


def game(at, *, solved=False, past=()):
    play = {"position": f"{with_placed([1])}/", "past": [*past], "placed": 1, "begun": True, "solved": solved}
    return {"at": at, "name": "A game", "play": play}


def kept(page):
    texts = page.evaluate("Object.entries(localStorage).filter(([key]) => key.startsWith('gridlight'))")
    return {key.removeprefix("gridlight.1."): json.loads(text) for key, text in texts}


def run(page, script, argument=None):
    """Run a function with what kept.js exports."""
    module = "await import(document.querySelector('link[href*=\"/kept.js\"]').href)"
    return page.evaluate(f"async (argument) => ({script})({module}, argument)", argument)


@pytest.fixture
def play_link(link_to):
    return link_to(GOGEN) + "/play"


def test_no_number_of_games_or_drafts_pushes_out_unfinished_work(phone, play_link, link_to):
    work = {f"puzzles.gogen/{n}": game(n, past=HISTORY if n < 100 else []) for n in range(310)}
    work |= {f"drafts./gogen/{n}/edit": {"at": n, "fields": {"words": "jig"}} for n in range(12)}
    work["puzzles.gogen/a"] = {"at": 0, "name": "A present", "said": "One solution", "own": "1"}
    keep(phone, work)
    phone.goto(link_to(DAY_16))
    phone.goto("/gogen/new")
    phone.fill("#words", "cake")
    phone.goto(play_link)
    place(phone, [1])
    now = kept(phone)
    assert {key: now.get(key) for key in work} == work
    assert {"drafts./gogen/new", f"puzzles.mirrors/{id_of(DAY_16)}"} <= now.keys()


def test_a_full_browser_gives_up_histories_and_then_solved_boards_and_then_refuses(page):
    work = {"drafts./old": {"at": 0, "fields": {"text": "print(46)"}}, "puzzles.gogen/c": game(0)}
    histories = {
        "puzzles.gogen/a": game(1, past=HISTORY),
        "puzzles.gogen/b": game(2, solved=True, past=HISTORY),
    }
    solved = {f"puzzles.gogen/{n}": game(10 + n, solved=True) for n in range(40)}
    keep(page, work | histories | solved | {"days.2026-03-02": {"at": 0}})
    page.goto("/gogen/days")
    page.evaluate(FILL_UP)

    def save(length):
        return run(page, "({ drafts }, n) => drafts.set('/new', { fields: { text: 'x'.repeat(n) } })", length)

    def pasts():
        return [len(kept(page)[key]["play"]["past"]) for key in histories]

    assert (save(5000), pasts()) == (True, [200, 0])
    assert (save(12_000), pasts(), solved.keys() <= kept(page).keys()) == (True, [0, 0], True)
    before = kept(page)
    assert (save(50_000), kept(page)) == (False, before)
    assert save(17_000)
    now = kept(page)
    assert ("puzzles.gogen/0" in now, "puzzles.gogen/39" in now) == (False, True)
    assert ({key: now[key] for key in work}, "puzzles.gogen/a" in now) == (work, True)
    assert run(page, "({ solvedDays }) => solvedDays.ids()") == ["2026-03-02"]


def test_a_game_in_a_full_browser_is_saved_without_its_history_or_says_that_it_is_not(
    phone, play_link, link_to
):
    keep(phone, {f"puzzles.gogen/{id_of(GOGEN)}": game(1, past=HISTORY)})
    phone.goto(play_link)
    expect_board(phone, with_placed([1]))
    phone.evaluate(FILL_UP)
    place(phone, [3, 5])
    phone.tap("#undo")
    expect(phone.locator("#said")).to_be_empty()
    page = reopened(phone, play_link)
    expect_board(page, with_placed([1, 3]))

    page.evaluate("(key) => localStorage.removeItem(key)", f"gridlight.1.puzzles.gogen/{id_of(GOGEN)}")
    page.evaluate(FILL_UP.replace("localStorage[n]", "localStorage[`more${n}`]"))
    page.reload()
    place(page, [1])
    expect(page.locator("#said")).to_contain_text("not saving your progress")
    expect(page.locator("#said")).to_be_in_viewport(ratio=1)


def test_a_browser_that_refuses_every_write_loses_nothing(page, play_link):
    records = {"puzzles.gogen/a": game(1, solved=True, past=["x"]), "days.2026-03-02": {"at": 1}}
    keep(page, records)
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error() }")
    page.goto(play_link)
    expect(page.locator("#clock")).to_contain_text(":")
    assert kept(page) == records


def test_the_days_of_earlier_releases_are_packed_whole_even_in_a_full_browser(new_page):
    page, today = new_page(), datetime.now(UTC).date()
    records = [{}, {"seconds": 0, "hints": 0}, {"seconds": 4000, "hints": 16}, {"seconds": 75, "hints": 0}]
    days = {
        f"{style}{today - timedelta(ago)}": records[ago % 4]
        for style in ("", "uber/", "ultra/")
        for ago in range(1001)
        if (style, ago) != ("uber/", 9)
    }
    keep(page, {f"days.{day}": {"at": 1} | record for day, record in days.items()})
    page.evaluate(FILL_UP)
    page.goto("/gogen/days?style=uber")
    expect(page.locator("#streaks dd")).to_have_text(["9", "991", "1000", "0:00"])
    assert run(page, "({ solvedDays }) => Object.fromEntries(solvedDays.all())") == days
    assert all(key.startswith("months.") for key in kept(page))


def test_packed_days_open_as_they_were_written(page):
    keep(
        page, {"months.uber/2026-12": {"at": 1, "days": "97,250+2,,?,junk"}, "months.x": {"at": 1, "days": 7}}
    )
    page.goto("/gogen/days")
    assert run(page, "({ solvedDays }) => Object.fromEntries(solvedDays.all())") == {
        "uber/2026-12-01": {"seconds": 97, "hints": 0},
        "uber/2026-12-02": {"seconds": 250, "hints": 2},
        "uber/2026-12-04": {},
    }


def test_fifty_years_of_three_kinds_fit_and_outlast_an_undone_forget_all(page):
    dates = [str(date(2026, 1, 1) + timedelta(n)) for n in range(50 * 365)]
    page.goto("/")
    merge = """({ solvedDays }, dates) => solvedDays.merge(new Map(["", "uber/", "ultra/"].flatMap((style) =>
      dates.split(" ").map((day) => [style + day, { seconds: 600, hints: 1 }]))))"""
    assert run(page, merge, " ".join(dates))
    assert page.evaluate("Object.entries(localStorage).flat().join('').length") < 500_000
    expect(page.locator("#about-recent")).to_contain_text("54750 solved")
    page.click("#forget-all")
    assert page.evaluate("localStorage.length") == 0
    run(page, "({ solvedDays }) => (solvedDays.set('2080-01-01', {}), solvedDays.pack())")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#about-recent")).to_contain_text("54751 solved")


def test_two_tabs_keep_each_others_days_and_the_first_time_stands(page):
    page.goto("/gogen/days")
    twin = page.context.new_page()
    twin.goto("/gogen/days")
    for tab, first in ((page, 1), (twin, 2)):
        solve = """({ solvedDays }, first) => void setTimeout(() => { for (let n = first; n <= 28; n += 2)
          solvedDays.set(`2026-02-${String(n).padStart(2, 0)}`, { seconds: 60 + n })
        }, 200 - Date.now() % 200)"""
        run(tab, solve, first)
    page.wait_for_function("() => localStorage.length === 28")
    page.reload()
    run(twin, "({ solvedDays }) => solvedDays.set('2026-02-01', { seconds: 5 })")
    twin.reload()
    expect(twin.locator("#streaks dd")).to_have_text(["0", "28", "28", "1:01"])


@pytest.mark.parametrize(
    ("key", "record", "said"),
    [
        ("drafts./mirrors/program", {"fields": {"program": "print(46)"}}, "1 draft"),
        ("drafts./", {"fields": {"text": "half a puzzle"}}, "1 draft"),
        ("days.2026-03-02", {}, "1 solved daily puzzle"),
        ("choices.clock", {"hidden": True}, "Only settings"),
    ],
)
def test_forget_all_shows_whatever_is_kept(page, key, record, said):
    keep(page, {key: {"at": 1} | record})
    page.goto("/")
    expect(page.locator("#recent")).to_contain_text(said, use_inner_text=True)
    page.click("#forget-all")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#text")).to_have_value(record.get("fields", {}).get("text", ""))
    page.click("#forget-all")
    page.reload()
    expect(page.locator("#recent")).to_be_hidden()
    expect(page.locator("#text")).to_have_value("")
    assert kept(page) == {}


def test_a_draft_is_listed_as_it_is_typed_and_can_be_forgotten_alone(page):
    page.goto("/gogen/new")
    page.fill("#words", "cake")
    page.goto("/")
    page.fill("#text", "half a puzzle")
    page.get_by_text("2 drafts").click()
    page.get_by_role("button", name="Forget In the paste box").click()
    expect(page.locator("#text")).to_have_value("")
    page.get_by_role("link", name="A Gogen to make").click()
    expect(page.locator("#words")).to_have_value("cake")
    assert list(kept(page)) == ["drafts./gogen/new"]
