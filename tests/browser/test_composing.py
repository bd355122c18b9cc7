"""Everything that takes letters, typed on a composing keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.keys import Composer
from tests.browser.visits import GIVENS, board
from tests.samples import DAY_16, GOGEN, GOGEN_WORDS


@pytest.fixture
def keyboard(phone):
    phone.goto("/gogen/form")
    phone.tap("[name=cell0]")
    return Composer(phone)


@pytest.mark.parametrize("words", [list("wvxctrjyp"), ["wvxctrjyp"]])
def test_the_form_takes_each_letter_once(phone, keyboard, words):
    keyboard.type(*words)
    assert board(phone) == GIVENS
    expect(phone.locator("#words")).to_be_focused()


def test_a_whole_puzzle_is_typed_word_by_word(phone, keyboard):
    keyboard.type("wvx", " ", "ctr", " ", "jyp")
    assert board(phone) == GIVENS
    for word in GOGEN_WORDS.split():
        keyboard.type(word.lower(), " ")
    assert phone.input_value("#words").upper().split() == GOGEN_WORDS.split()
    phone.get_by_role("button", name="Solve").tap()
    expect(phone.locator("#verdict h2")).to_have_text("One solution")


def test_letters_past_the_last_cell_begin_the_words(phone, keyboard):
    keyboard.type("wvxctrjypfable")
    assert (board(phone), phone.input_value("#words")) == (GIVENS, "FABLE")


def test_a_tap_on_another_cell_keeps_the_draft_and_takes_the_focus(phone, keyboard):
    keyboard.draft("w")
    phone.tap("[name=cell7]")
    expect(phone.locator("[name=cell7]")).to_be_focused()
    keyboard.type("u")
    assert board(phone).rstrip(".") == "W......U"


def test_a_draft_can_be_taken_back(phone, keyboard):
    keyboard.draft("q")
    keyboard.draft("")
    keyboard.type("w")
    assert board(phone).rstrip(".") == "W"


@pytest.mark.parametrize("way", ["selected", "beside", "plain"])
def test_a_new_letter_replaces_the_old_one(phone, keyboard, way):
    keyboard.type("q", "v")
    phone.focus("[name=cell0]")
    if way != "selected":
        phone.keyboard.press("End")
    if way == "plain":
        phone.keyboard.press("w")
    else:
        keyboard.type("w")
    assert board(phone).rstrip(".") == "W.V"
    expect(phone.locator("[name=cell2]")).to_be_focused()


def test_nothing_is_composed_in_the_cells_of_the_play_page(phone, link_to):
    phone.goto(link_to(GOGEN) + "/play")
    phone.tap("#cell-1")
    Composer(phone).type("m")
    assert board(phone) == GIVENS
    phone.tap("#letter-M")
    assert board(phone) == "WM" + GIVENS[2:]


def test_the_paste_box_a_start_and_an_answer(phone, link_to):
    keyboard = Composer(phone)
    phone.goto("/")
    phone.tap("#text")
    keyboard.type("fable", " ", "herb")
    expect(phone.locator("#text")).to_have_value("fable herb")

    phone.goto(link_to(DAY_16) + "?tool=check&more=1")
    phone.fill("#start", "")
    keyboard.type("top", "-", "4")
    phone.tap("#go")
    expect(phone.locator("#energized")).to_have_text("51")
    phone.tap("#output")
    keyboard.type("part", " ", "2", " ", "51")
    phone.tap("#check")
    expect(phone.locator("#finding")).to_contain_text("51 is right")
