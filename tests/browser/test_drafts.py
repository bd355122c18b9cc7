"""The paste box and the 5×5 form lose nothing."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.visits import GIVENS, board, expect_board, place, reopened, upload, with_placed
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
    page = reopened(phone, path)
    expect_typed(page, path)
    press(page, "Clear")
    expect(page.locator(FORMS[path])).to_have_value("")
    press(page, "Undo")
    press(page, "Solve")
    expect(page.locator("#verdict")).to_be_visible()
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


def test_a_whole_puzzle_takes_the_boxs_place_until_that_is_undone(phone):
    phone.goto("/")
    phone.fill("#text", DAY_16)
    upload(phone, GOGEN)
    expect(phone.locator("#text")).to_have_value(GOGEN)
    press(phone, "Undo")
    expect(phone.locator("#text")).to_have_value(DAY_16)


def test_without_javascript_a_new_paste_beats_an_old_file(new_page):
    page = new_page(java_script_enabled=False, **PHONE)
    page.goto("/")
    upload(page, DAY_16)
    page.fill("#text", GOGEN)
    press(page, "Solve")
    expect(page.locator(".notes")).to_contain_text("and not the file")
    expect(page.locator("#verdict")).to_be_visible()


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


@pytest.mark.parametrize("key", ["Home", "End", None])
@pytest.mark.parametrize("letter", "WQ")
def test_typing_over_a_letter_replaces_it(phone, key, letter):
    phone.goto("/gogen/form")
    phone.tap("[name=cell0]")
    phone.keyboard.type("qv")
    phone.tap("[name=cell0]")
    phone.tap("[name=cell0]")
    if key:
        phone.keyboard.press(key)
    phone.keyboard.type(letter.lower())
    assert board(phone).rstrip(".") == f"{letter}.V"
    expect(phone.locator("[name=cell2]")).to_be_focused()


@pytest.mark.parametrize(
    ("pasted", "words"),
    [("wvxctrjyp", ""), ("W V X\nC T R\nJ Y P\nFABLE\nHERB", "FABLE\nHERB"), (GOGEN, GOGEN_WORDS.strip())],
)
def test_pasting_fills_the_givens(new_page, pasted, words):
    page = new_page(permissions=["clipboard-read", "clipboard-write"], **PHONE)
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
