"""The pencil tools on the play page."""

import random
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.visits import BLANKS, GIVENS, board, expect_board, place, reopened, with_placed
from tests.examples import examples
from tests.samples import GOGEN, GOGEN_SOLUTION, GOGEN_WORDS, STALLS


@pytest.fixture
def game(phone, link_to):
    phone.goto(link_to(GOGEN) + "/play")
    expect_board(phone, GIVENS)
    expect(phone.locator(".cell.selected")).to_have_count(1)
    return phone


def marks(page):
    return page.locator(".slot small").all_text_contents()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def plain_marks(letters):
    """Try each unplaced letter in each empty cell, and keep it if no word has it beside a distant letter."""

    def fits(letter, cell):
        tried = letters[:cell] + letter + letters[cell + 1 :]
        pairs = [pair for word in GOGEN_WORDS.split() for pair in pairwise(word) if letter in pair]
        cells = [[divmod(tried.index(end), 5) for end in pair] for pair in pairs if set(pair) <= set(tried)]
        return all(abs(one[0] - other[0]) < 2 and abs(one[1] - other[1]) < 2 for one, other in cells)

    left = sorted(set(GOGEN_SOLUTION) - set(letters))
    return [
        "".join(letter for letter in left if fits(letter, cell)) if held == "." else ""
        for cell, held in enumerate(letters)
    ]


@pytest.mark.parametrize("seed", range(examples(3)))
def test_filled_marks_are_those_that_a_plain_trial_allows(game, seed):
    cells = random.Random(seed).sample(BLANKS, 2 * seed % 16)
    place(game, cells)
    press(game, "2")
    assert marks(game) == plain_marks(with_placed(cells))


def test_filling_and_placing_each_undo_in_one_step_and_the_result_says_so(game):
    game.tap("#open-tools")
    game.tap("#fill-marks")
    filled = marks(game)
    place(game, [1])
    game.tap("#erase")
    assert [cell for cell, marked in enumerate(marks(game)) if "M" in marked] == [1]
    press(game, "Control+z", "Control+z")
    assert marks(game) == filled
    game.tap("#undo")
    assert not any(marks(game))
    game.reload()
    place(game, BLANKS)
    for part in ("#score", "#result"):
        expect(game.locator(part)).to_contain_text("no hints · marks filled in")


def test_a_chosen_letter_shows_its_words_partners_and_marks_after_a_reload(game):
    press(game, "2", "1", "a")
    game.reload()
    assert board(game) == GIVENS
    expect(game.locator("#tip")).to_have_text("A must touch B, D, F, L, P, T and Y.")
    expect(game.locator(".words button:has(mark)")).to_have_count(5)
    expect(game.locator(".tray .partner")).to_have_text(list("BDFL"))
    assert game.eval_on_selector_all(".partner.cell", "cells => cells.map((cell) => cell.value)") == list(
        "TYP"
    )
    expect(game.locator(".cell.marked")).to_have_id("cell-18")
    game.tap("#open-tools")
    game.tap("#cell-20")
    expect(game.locator(".words button:has(mark)")).to_have_text(["JIG"])
    place(game, [1])
    expect(game.locator("#game mark")).to_have_count(0)


def test_not_here_outlasts_filling_a_reload_and_a_link(game, new_page, no_script):
    press(game, "3", "m", "2")
    game.reload()
    expect(game.locator("#not-here")).to_have_attribute("aria-pressed", "true")
    assert marks(game)[1].count("M") == 1
    for friend in (new_page(), no_script):
        friend.goto(game.input_value("#progress-link"))
        expect(friend.locator("#marks-1 s")).to_have_text("M")
    press(game, " ", "m")
    expect(game.locator("#marks-1 s")).to_have_count(0)
    assert "M" in marks(game)[1]


def test_filling_names_a_letter_that_has_no_cell_left(game):
    game.focus("#cell-18")
    press(game, "3", "a", "2")
    expect(game.locator("#sign")).to_have_text("No cell is left for A.")


def test_a_save_point_is_one_tap_away_on_a_later_visit_and_going_back_can_be_undone(game):
    place(game, [1])
    press(game, "4")
    place(game, [3, 5])
    page = reopened(game, game.url)
    expect(page.locator(".cell.supposed")).to_have_count(2)
    page.tap("#go-back")
    assert board(page) == with_placed([1])
    page.tap("#undo")
    assert board(page) == with_placed([1, 3, 5])
    press(page, "5", "4")
    expect(page.locator("#go-back")).to_have_attribute("aria-disabled", "true")


def test_a_hint_leaves_no_hidden_mode_on(game):
    press(game, "1", "?")
    expect(game.locator("#hint")).to_have_text("Why?")
    press(game, "?")
    expect(game.locator("#pencil-tools")).to_be_hidden()
    game.tap("#open-tools")
    expect(game.locator("#highlight")).to_be_visible()
    game.tap("#letter-M")
    assert board(game) == with_placed([1])


@pytest.mark.parametrize("text", [STALLS, GOGEN.replace("C.T.R", ".....").replace("J.Y.P", "J....")])
def test_the_open_tools_leave_everything_on_one_screen(phone, link_to, text):
    phone.goto(link_to(text) + "/play?title=For+Gran")
    expect(phone.locator("#pencil-tools")).to_be_hidden()
    phone.tap("#open-tools")
    for part in ("#moves", ".words", "#pencil-tools", ".tray", ".actions"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
