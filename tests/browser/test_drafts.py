"""The paste box and the 5×5 form lose nothing."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.visits import (
    GIVENS,
    board,
    closed_and_reopened,
    expect_board,
    place,
    reopened,
    upload,
    with_placed,
)
from tests.samples import DAY_16, FULL_SIZE, GOGEN, GOGEN_GRID, GOGEN_WORDS, MISTYPED

FORMS = {"/": "#text", "/gogen/form": "#words"}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def type_puzzle(page, path):
    page.goto(path)
    if path == "/":
        page.fill("#text", GOGEN)
    else:
        page.tap("[name=cell0]")
        page.keyboard.type("wvxctrjyp")
        page.fill("#words", GOGEN_WORDS)


def expect_typed(page, path):
    expect(page.locator(FORMS[path])).to_have_value(GOGEN if path == "/" else GOGEN_WORDS)
    assert path == "/" or board(page) == GIVENS


@pytest.mark.parametrize("path", FORMS)
def test_a_draft_survives_a_reload_closing_and_back_and_is_not_offered_once_sent(phone, path):
    type_puzzle(phone, path)
    phone.reload()
    expect_typed(phone, path)
    page = closed_and_reopened(phone, path)
    expect_typed(page, path)
    press(page, "Clear")
    expect(page.locator(FORMS[path])).to_have_value("")
    press(page, "Undo")
    press(page, "Solve")
    expect(page.locator("#verdict")).to_be_visible()
    page.wait_for_load_state()  # The draft is marked as sent by a script on the page that it leads to.
    page.go_back()
    expect_typed(page, path)
    expect(reopened(page, path).locator(FORMS[path])).to_have_value("")


@pytest.mark.parametrize("path", FORMS)
def test_a_slow_server_shows_work_and_a_dead_one_a_message(phone, path):
    type_puzzle(phone, path)
    held = []
    phone.route(
        "**/*", lambda route: held.append(route) if route.request.method == "POST" else route.fallback()
    )
    with phone.expect_request(lambda request: request.method == "POST"):
        press(phone, "Solve")
    expect(phone.locator("button.working")).to_have_text("Solve")
    held.pop().abort()
    expect(phone.locator("#problem")).to_contain_text("cannot be reached")
    expect(phone.locator("#problem")).to_be_in_viewport()
    expect(phone.locator(".working")).to_have_count(0)
    expect_typed(phone, path)
    expect_typed(reopened(phone, path), path)


def test_a_grid_and_its_words_are_added_one_after_the_other_and_nothing_is_spoilt(phone):
    phone.goto("/")
    upload(phone, GOGEN_GRID)
    expect(phone.locator("#problem")).to_contain_text("no words follow")
    page = reopened(phone)
    upload(page, GOGEN_WORDS, "words.txt")
    expect(page.locator("#said")).to_contain_text("Added words.txt")
    expect(page.locator("#text")).to_have_value(GOGEN.strip())
    press(page, "Play")
    expect_board(page, GIVENS)


@pytest.mark.parametrize("content", [b"PK\x03\x04", b"..|.\n./\n....\n", b"." * 5_000_000], ids=len)
def test_a_refused_file_leaves_the_box_alone(phone, content):
    phone.goto("/")
    phone.fill("#text", DAY_16)
    upload(phone, content)
    expect(phone.locator("#problem")).to_be_visible()
    expect(phone.locator("#text")).to_have_value(DAY_16)


def test_undo_outlasts_typing_a_reload_solve_and_the_visit(phone):
    phone.goto("/")
    phone.fill("#text", DAY_16)
    upload(phone, GOGEN)
    expect(phone.locator("#text")).to_have_value(GOGEN)
    phone.fill("#text", GOGEN + "COT")
    phone.reload()
    press(phone, "Solve")
    expect(phone.locator("#verdict")).to_be_visible()
    later = phone.context.new_page()
    later.goto("/")
    expect(later.locator("#text")).to_have_value("")
    press(later, "Undo")
    expect(later.locator("#text")).to_have_value(DAY_16)
    phone.go_back()
    press(phone, "Undo")
    expect(phone.locator("#text")).to_have_value(DAY_16)
    phone.reload()
    press(phone, "Redo")
    expect(phone.locator("#text")).to_have_value(GOGEN + "COT")


def test_a_replaced_text_goes_only_when_it_is_forgotten(phone):
    phone.goto("/")
    phone.fill("#text", DAY_16)
    upload(phone, GOGEN)
    expect(phone.locator("#text")).to_have_value(GOGEN)
    press(phone, "Solve")
    expect(phone.locator("#verdict")).to_be_visible()
    page, offered = reopened(phone), "replaced before it was sent"
    page.check("#hide")
    page.fill("#text", "./")
    page.reload()
    page.tap("#forget-all")
    expect(page.locator("#said")).to_be_empty()
    page.locator("#alert").get_by_role("button", name="Undo").tap()
    expect(page.locator("#said")).to_contain_text(offered)
    page.locator("#said").get_by_role("button", name="Undo").tap()
    expect(page.locator("#text")).to_have_value(DAY_16)
    page.tap("#forget-all")
    page.reload()
    assert page.evaluate("Object.keys(localStorage)") == []


def test_a_listed_draft_opens_at_the_address_where_it_was_typed(phone, link_to):
    phone.goto(address := link_to(DAY_16) + "/edit?hide=answers")
    phone.fill("#text", "./")
    page = reopened(phone)
    page.get_by_text("1 draft").tap()
    page.get_by_role("link", name="An edit to a puzzle").tap()
    expect(page).to_have_url(address)
    expect(page.locator("#text")).to_have_value("./")


def test_without_javascript_undo_outlasts_solve_and_back(new_page):
    page = new_page(java_script_enabled=False, **PHONE)
    page.goto("/")
    page.fill("#text", GOGEN)
    upload(page, DAY_16)
    press(page, "Solve")
    expect(page.locator("#text")).to_have_value(DAY_16)
    press(page, "Solve")
    expect(page.locator("#energized")).to_have_text("46")
    page.go_back()
    press(page, "Undo")
    expect(page.locator("#text")).to_have_value(GOGEN)


@pytest.mark.parametrize("path", FORMS)
def test_an_uncertain_file_waits_for_the_server_and_then_for_an_answer(phone, path):
    type_puzzle(phone, path)
    phone.context.set_offline(True)
    upload(phone, "cot\n")
    expect(phone.locator("#of-files")).to_contain_text("waits here")
    phone.context.set_offline(False)
    press(phone, "Send it again")
    add = phone.get_by_role("button", name="Add ")
    expect(add).to_be_in_viewport()
    expect_typed(phone, path)
    add.tap()
    expect(phone.locator(FORMS[path])).to_have_value(re.compile(r"WOKS\s+COT", re.I))


def test_a_program_and_a_file_do_not_cost_each_other(phone):
    program = "import sys\nfor line in sys.stdin:\n    print(line)\n"
    type_puzzle(phone, "/")
    upload(phone, program, "day16.py")
    expect(phone.locator("#problem")).to_contain_text("the box is as it was")
    expect_typed(phone, "/")
    press(phone, "Put it in the box")
    upload(phone, GOGEN_WORDS)
    expect(phone.locator(".asking button")).to_have_text(["Replace the text", "Leave it out"])
    expect(phone.locator("#text")).to_have_value(program)


def test_a_save_that_fails_says_so_and_leaves_the_earlier_draft(phone):
    type_puzzle(phone, "/")
    phone.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); } }")
    phone.fill("#text", DAY_16)
    expect(phone.get_by_text("could not save the latest text")).to_be_in_viewport()
    expect_typed(reopened(phone), "/")


@pytest.mark.parametrize("instead", ["a proxy's page", "the offline page", "our error page"])
def test_a_draft_stays_until_its_result_page_has_come(phone, instead):
    type_puzzle(phone, "/")
    body = {
        "a proxy's page": "<h1>Bad gateway</h1>",
        "the offline page": phone.request.get("/offline").text().replace("<html ", "<html data-offline "),
        "our error page": phone.request.get("/nowhere").text(),
    }[instead]
    link = re.compile(r"/gogen/\w{20}$")
    phone.route(link, lambda route: route.fulfill(body=body, content_type="text/html"))
    press(phone, "Solve")
    phone.wait_for_url(link)
    expect_typed(reopened(phone), "/")


def test_a_dropped_folder_is_named_and_the_page_stays(phone, tmp_path, link_to):
    for path, said in [("/", "#problem"), (link_to(GOGEN), "#alert")]:
        phone.goto(path)
        session, data = phone.context.new_cdp_session(phone), {"items": [], "files": [str(tmp_path)]}
        for type in ("dragEnter", "dragOver", "drop"):
            event = {"type": type, "x": 200, "y": 300, "data": data | {"dragOperationsMask": 1}}
            session.send("Input.dispatchDragEvent", event)
        expect(phone.locator(said)).to_contain_text(re.compile("folder|no files"))
        assert phone.url.endswith(path)


def test_the_missing_tile_is_typed_where_the_caret_is(phone):
    rows = FULL_SIZE.splitlines()
    phone.goto("/")
    phone.fill("#text", "\n".join([*rows[:60], rows[60][:-1], *rows[61:], ""]))
    press(phone, "Solve")
    expect(phone.locator("#problem")).to_contain_text("Line 61")
    assert phone.evaluate("text.scrollLeft + text.clientWidth > text.scrollWidth - 30")
    phone.keyboard.type(rows[60][-1])
    expect(phone.locator("#text")).to_have_value(FULL_SIZE)


def test_edit_leads_back_to_play_with_the_letters_placed(phone, link_to):
    link = link_to(GOGEN)
    phone.goto(link + "/play")
    place(phone, [1, 3])
    phone.tap("#edit-text")
    expect(phone.locator(".lead")).to_contain_text("The old link stays")
    phone.fill("#words", "jig")
    phone.tap("#cancel")
    expect_board(phone, with_placed([1, 3]))
    phone.tap("#edit-text")
    phone.fill("#words", phone.input_value("#words") + " cot")
    page = reopened(phone, phone.url)
    page.tap("button.primary")
    expect(page.locator("[data-word=COT]")).to_be_visible()
    expect_board(page, with_placed([1, 3]))
    assert re.search(r"/\w{20}/play$", page.url)
    expect(reopened(page).locator("li[data-id] .said")).to_have_text(
        ["2 of 16 placed", "2 of 16 placed, before an edit"]
    )


def test_edit_leads_back_to_the_answer(phone, link_to):
    phone.goto(link_to(MISTYPED))
    phone.tap("#edit-text")
    expect(phone.locator("#entry button")).to_have_text(["Play", "Solve"])
    phone.fill("#words", phone.input_value("#words").replace("SAINTY", "SANITY"))
    phone.tap("button.primary")
    expect(phone.locator("#verdict h2")).to_have_text("One solution")
    phone.go_back()
    expect(phone.locator("#words")).to_have_value(re.compile("SANITY"))


def test_typing_over_a_letter_replaces_it(phone):
    phone.goto("/gogen/form")
    phone.tap("[name=cell0]")
    phone.keyboard.type("qv")
    for key, letters in [("Home", "QW"), ("End", "WQ"), (None, "QW")]:
        for letter in letters:  # The first is the letter that the cell holds already.
            phone.tap("[name=cell0]")
            phone.tap("[name=cell0]")
            if key:
                phone.keyboard.press(key)
            phone.keyboard.type(letter.lower())
            assert board(phone).rstrip(".") == f"{letter}.V", key
            expect(phone.locator("[name=cell2]")).to_be_focused()


@pytest.mark.parametrize(
    ("pasted", "words"),
    [("wvxctrjyp", ""), ("W V X\nC T R\nJ Y P\nFABLE\nHERB", "FABLE\nHERB"), (GOGEN, GOGEN_WORDS.strip())],
)
def test_pasting_fills_the_givens(new_page, pasted, words):
    page = new_page(**PHONE)
    page.goto("/gogen/form")
    page.tap("[name=cell0]")
    page.evaluate("text => navigator.clipboard.writeText(text)", pasted)
    page.keyboard.press("Control+v")
    expect_board(page, GIVENS)
    expect(reopened(page, "/gogen/form").locator("#words")).to_have_value(words)


def test_pencilled_letters_run_on_past_the_givens(phone):
    type_puzzle(phone, "/gogen/form")
    phone.tap("[name=cell1]")
    phone.keyboard.type("mqko")
    assert board(phone) == with_placed([1, 3, 5, 6])
