"""One visit, and then a server that is gone, stalled or of another release."""

import random
import re
import sys
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from app.gogen.puzzle import CELLS, Gogen, put, unplaced
from app.gogen.solve import solve
from tests.browser.conftest import PHONE
from tests.browser.relay import relaying
from tests.browser.tabs import Tab
from tests.browser.visits import board, expect_board, place, solve_by_hints, with_placed
from tests.examples import examples
from tests.gogen.puzzles import random_gogen
from tests.samples import DAY_16, GOGEN, MISTYPED, SLIPPED, STALLS, THREE_SOLUTIONS, WIDE_OPEN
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
# It has browsers keep only Monday to Wednesday, whose puzzles are the quickest to make.
OTHER_RELEASE = """
import app.cli, app.web.assets as assets
assets._assets()['css/play.css'] += b'#hint { rotate: 1deg }'
from app.web.gogen import days
days.today = lambda: days.date(2026, 3, 9)
days.DAYS_KEPT = 3
app.cli.main()
"""


@pytest.fixture(scope="module")
def other_release(database_url):
    with serving(database_url, [sys.executable, "-c", OTHER_RELEASE]) as (address, _):
        yield address


@pytest.fixture
def site(address):
    with relaying(address) as relay:
        # The dailies are most of what a browser keeps, so only the tests that need them let them through.
        relay.unreachable_paths.append(b"/gogen/week.json")
        yield relay


@pytest.fixture
def classic_dailies(site):
    site.unreachable_paths[:] = [b"/gogen/week.json?style="]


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


def test_after_one_visit_tomorrows_puzzle_is_played_to_the_end_by_hints(phone, site, classic_dailies):
    missing = []
    phone.context.on("response", lambda reply: reply.status >= 400 and missing.append(reply.url))
    phone.goto("/")
    kept = until_kept(phone)
    assert missing == []
    assert phone.evaluate(BYTES_OF, kept) < 2_000_000
    assert not any("pyodide" in url or "numpy" in url for url in kept)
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
    expect(phone.locator("#dailies h2")).to_contain_text(f"{tomorrow.day} {tomorrow:%B}")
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


# This answers each question from the kept help, from the server's fragment, and from its whole page.
THREE_WAYS = """async (questions) => {
  const script = document.querySelector("script[src*='gogen/play.js']").src;
  const { fragmentOf, keptAdvice } = await import(new URL("kept-help.js", script));
  const shown = (fragment) => {
    fragment.querySelector("[name=hinted]").remove();
    const [advice, picture] = ["advice", "reasoning"].map((id) => fragment.getElementById(id));
    const markup = advice.outerHTML + picture.innerHTML;
    return markup.replace(/\\s+/g, " ").replaceAll("> <", "><");
  };
  const served = async (query, headers) => {
    const reply = await fetch(`?${new URLSearchParams(query)}`, { headers });
    return shown(fragmentOf(await reply.text()));
  };
  const answers = [];
  for (const { board, ...question } of questions) {
    answers.push([
      shown(await keptAdvice(board, question)),
      await served({ board, ...question }, { "HX-Request-Type": "partial" }),
      await served({ board, ...question }, {}),
    ]);
  }
  return answers;
}"""
QUESTIONS = [{"check": "1"}, {"hint": "1"}, {"hint": "2"}, {"hint": "3"}, {"part": "2"}, {"part": "99"}]


def questions_on(puzzle, count):
    """Return seeded questions about blank, full and part-filled boards, some with wrong letters."""
    chance, solutions = random.Random(puzzle.text), solve(puzzle).solutions or [puzzle.givens]
    blanks = [cell for cell in CELLS if puzzle.givens[cell] == "."]
    questions = [
        {"board": board} | asked for board in (puzzle.givens, solutions[0]) for asked in QUESTIONS[:2]
    ]
    for _ in range(count):
        solution, most = chance.choice(solutions[:12]), chance.choice([3, len(blanks)])
        board = puzzle.givens
        for cell in chance.sample(blanks, chance.randrange(most)):
            board = put(board, cell, solution[cell])
        for _ in range(min(chance.choice([0, 0, 0, 0, 1, 3]), board.count("."))):
            board = put(board, board.index("."), chance.choice(unplaced(board)))
        questions.append({"board": board} | chance.choice(QUESTIONS))
    return questions


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        pytest.param(SLIPPED, 10, id="doubted"),
        pytest.param(MISTYPED, 2, id="no solution"),
        pytest.param(STALLS, 30, id="hard"),
        pytest.param(THREE_SOLUTIONS, 25, id="three solutions"),
        pytest.param(random_gogen(0, clues=20, givens=3).text, 35, id="books cut short"),
        pytest.param(WIDE_OPEN, 10, id="wide open"),
    ],
)
def test_a_board_gets_the_same_advice_offline_online_and_without_javascript(page, link_to, text, boards):
    page.goto(link_to(text) + "/play")
    questions = questions_on(Gogen.from_text(text), examples(boards))
    for question, (kept, online, whole_page) in zip(
        questions, page.evaluate(THREE_WAYS, questions), strict=True
    ):
        assert online == whole_page, question
        # With thousands of solutions, only some boards are kept. The next test has the others.
        is_unkept = re.search(r"needs? a connection|That fits a solution|Look at", kept)
        assert kept == online or (text == WIDE_OPEN and is_unkept), question


def test_past_its_books_an_offline_hint_names_a_cell_without_reasons(page, link_to):
    page.goto(link_to(WIDE_OPEN) + "/play")
    verdict = solve(Gogen.from_text(WIDE_OPEN))
    solution = verdict.solutions[-1]
    questions = [{"board": solution[:-1] + ".", "hint": press} for press in "123"]
    questions.append({"board": "AY" + "." * 23, "check": "1"})
    look, why, where, unknown = (kept for kept, _, _ in page.evaluate(THREE_WAYS, questions))
    assert f"Look at {solution[-1]}" in look
    assert "the reasons for yours need a connection" in why
    assert f"{solution[-1]} goes in row 5, column 5" in where
    assert f'data-letter="{solution[-1]}" data-cell="24"' in where
    assert "That needs a connection" in unknown


def test_a_recent_puzzle_has_its_reasons_checks_and_answer_with_no_server(phone, site):
    mistyped, hard = (visit(phone, site, text) for text in (MISTYPED, STALLS))
    mirrors = post_puzzle(site.address, DAY_16)
    site.cut()
    phone.goto(f"{hard}/play")
    expect(phone.locator(".cell.selected")).to_have_count(1)
    for button, said in ("#hint", "Look at"), ("#hint", "1 of"), ("#later", "2 of"), ("#check", "Nothing to"):
        phone.dispatch_event(button, "click")
        expect(phone.locator("#advice")).to_contain_text(said)
    phone.goto(mistyped)
    expect(phone.locator("#verdict")).to_contain_text("No solution")
    phone.goto(mirrors)
    expect(phone.locator("#available a:not([href*=day])")).to_have_count(2)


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


def test_an_older_calendar_opens_the_days_that_are_kept_and_stays_for_the_others(
    phone, site, other_release, classic_dailies
):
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


def test_the_harder_dailies_are_kept_too(phone, site, other_release):
    site.lead_to(other_release)
    phone.clock.set_system_time(datetime(2026, 3, 9, 12, tzinfo=UTC))
    site.unreachable_paths.clear()
    phone.goto("/")
    until_kept(phone, lambda kept: sum("?day=" in url for url in kept) == 2 * 3 * 3)  # pages, styles, days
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
    phone.get_by_role("link", name="Uber", exact=True).click()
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
    with phone.expect_request_finished(lambda request: request.url.endswith("/help.json")):
        phone.goto(post_puzzle(site.address, GOGEN) + "/play")
    site.cut()
    solve_by_hints(phone)
    expect(phone.locator("#score")).to_have_text(re.compile(r"\d:\d\d · 16 hints"))


def test_midnight_offers_the_new_puzzle_but_does_not_take_a_game_away(phone, site, classic_dailies):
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
    phone.get_by_role("button", name="Easy").tap()
    expect(phone).not_to_have_url(f"{link}/play")
    phone.wait_for_load_state()
    site.stall()
    phone.get_by_role("button", name="Easy").tap()
    expect(phone.locator("#alert")).to_contain_text("A new puzzle needs the server")
    phone.goto("/gogen/form")
    expect(phone.locator("#why")).to_be_visible()
    site.lead_to(address)
    phone.clock.fast_forward(8000)
    expect(phone.locator("#entry")).to_be_visible()
