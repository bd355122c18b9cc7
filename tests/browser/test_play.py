import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.visits import GIVENS, board, expect_board, place, reopened, with_placed
from tests.samples import GOGEN, GOGEN_SOLUTION, GOGEN_WORDS, MISTYPED, STALLS

OUT_OF_VIEW = """(selectors) => selectors.filter((selector) => {
  const { top, left, bottom, right, height } = document.querySelector(selector).getBoundingClientRect();
  return !height || top < 0 || left < 0 || bottom > innerHeight || right > innerWidth;
})"""


def printed(page):
    """Print the page, and return each sheet's text, hidden or not, without its spaces."""
    with pytest.importorskip("pypdfium2").PdfDocument(page.pdf(format="A4")) as pdf:
        return ["".join(sheet.get_textpage().get_text_range().split()) for sheet in pdf]


def test_playing_by_keyboard(page, link_to):
    page.goto(link_to(GOGEN) + "/play")
    page.focus("#cell-1")
    for key in (" ", "m", "q", " "):
        page.keyboard.press(key)
    expect(page.locator("#marks-1")).to_have_text("MQ")
    page.keyboard.press("i")
    expect(page.locator("[data-word=JIG]")).to_have_class("broken")
    page.keyboard.press("Control+z")
    expect(page.locator("[data-word=JIG]")).to_have_class("open")

    page.keyboard.press("ArrowLeft")
    for cell, letter in enumerate(GOGEN_SOLUTION):
        if cell == 22:
            page.reload()
            expect(page.locator("[data-word=JIG]")).to_have_class("traced")
            expect(page.locator("#finished")).to_be_hidden()
            page.focus("#cell-22")
        if GIVENS[cell] == ".":
            page.keyboard.press(letter.lower())
        page.keyboard.press("ArrowRight")
        if cell % 5 == 4:
            page.keyboard.press("ArrowDown")
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()
    expect(page.locator("#finished")).to_contain_text("Its level was easy")
    page.click("#reset")
    expect(page.locator(".tray .used")).to_have_count(0)


def test_playing_by_touch_on_one_screen(phone, new_page, link_to):
    phone.goto(link_to(GOGEN) + "/play")
    for part in ("#moves", ".words", ".tray", ".actions"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    for cell, letter in enumerate(GOGEN_SOLUTION):
        if GIVENS[cell] == ".":
            phone.tap(f"#cell-{cell}")
            phone.tap(f"#letter-{letter}")
        if cell == 6:
            friend = new_page()
            friend.goto(phone.input_value("#progress-link"))
            expect(friend.locator("#cell-6")).to_have_value("O")
    expect(phone.get_by_role("heading", name="Solved!")).to_be_in_viewport()


def test_check_and_the_three_presses_of_a_hint(page, link_to):
    page.goto(link_to(GOGEN) + "/play")
    page.click("#letter-A")
    page.click("#check")
    expect(page.locator(".cell.wrong")).to_have_value("A")
    page.click("#hint")
    expect(page.locator("#advice")).to_contain_text("A is in the wrong place")
    page.click("#erase")
    for label, said in [
        ("Hint", "Look at A"),
        ("Why?", "A touches T (LATEX)"),
        ("Where?", "A goes in row 4, column 4"),
    ]:
        page.get_by_role("button", name=label).click()
        expect(page.locator("#advice")).to_contain_text(said)
    expect(page.locator("#cell-18")).to_have_class(re.compile("selected"))
    expect(page.locator("#cell-18")).to_have_value("A")
    page.click("#earlier")
    expect(page.locator("#advice")).to_contain_text("Why A?")
    page.click("#undo")
    assert board(page) == GIVENS
    expect(page.locator("#advice")).to_be_hidden()


def test_hint_and_check_have_keys_and_space_presses_the_button_in_focus(page, link_to):
    page.goto(link_to(GOGEN) + "/play")
    expect(page.locator(".by-keys")).to_contain_text("? for Hint")
    for key, said in [("!", "Nothing to check"), ("?", "Look at A"), ("?", "Why A?"), ("?", "A goes in")]:
        page.keyboard.press(key)
        expect(page.locator("#advice")).to_contain_text(said)
    expect(page.locator("#cell-18")).to_be_focused()
    page.keyboard.press("<")
    expect(page.locator("#advice")).to_contain_text("Why A?")
    page.keyboard.press("Escape")
    page.focus("#hint")
    for key, label in (" ", "Why?"), ("Enter", "Where?"):
        page.keyboard.press(key)
        expect(page.locator("#hint")).to_have_text(label)
    expect(page.locator("#pencil")).to_have_attribute("aria-pressed", "false")
    page.press("#undo", " ")
    assert board(page) == GIVENS


def press_twice(page, button, between, *, by_mouse):
    """Double-tap a button. The animation that times it is paused, so a slow machine cannot split the taps."""
    page.hover(button)
    box = page.locator(button).bounding_box()
    session = page.context.new_cdp_session(page)
    session.send("Animation.setPlaybackRate", {"playbackRate": 0})
    for count in (1, 2):
        if by_mouse:
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
        else:
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if count == 1:
            between()
    session.send("Animation.setPlaybackRate", {"playbackRate": 50})
    page.wait_for_function("() => !document.getAnimations().length")


@pytest.mark.parametrize("by_mouse", [False, True])
def test_a_double_tap_is_one_press_of_a_button_that_changes(new_page, link_to, by_mouse):
    page = new_page(viewport=PHONE["viewport"]) if by_mouse else new_page(**PHONE)
    page.goto(link_to(GOGEN) + "/play?board=" + GOGEN_SOLUTION.replace("A", ".").replace("E", "."))
    # The last hint solves the puzzle, which puts Undo where Hint was.
    for label in ("Why?", "Where?", "Hint") * 2:
        has_answered = partial(expect(page.locator("#hint")).to_have_text, label)
        press_twice(page, "#hint", has_answered, by_mouse=by_mouse)
        has_answered()
    assert board(page) == GOGEN_SOLUTION
    page.click("#undo")
    press_twice(page, "#undo", lambda: None, by_mouse=by_mouse)
    assert board(page) == GIVENS


def test_a_quick_tap_elsewhere_is_no_double_tap(phone, link_to):
    phone.goto(link_to(GOGEN) + "/play")
    phone.context.new_cdp_session(phone).send("Animation.setPlaybackRate", {"playbackRate": 0})
    phone.tap("#hint")
    expect(phone.locator("#hint")).to_have_text("Why?")
    box = phone.locator("#cell-5").bounding_box()
    phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    phone.locator(".tray button:not(.used)").first.tap()
    expect(phone.locator("#cell-5")).not_to_have_value("")


def test_no_stray_tap_spoils_or_clears_a_puzzle(phone):
    phone.goto("/")
    phone.get_by_role("link", name="Newspaper style").tap()
    phone.locator(".tray button").first.tap()
    phone.tap("#give-up")
    phone.get_by_role("button", name="Keep playing").tap()
    phone.tap("#reset")
    expect(phone.locator(".tray .used")).to_have_count(0)
    phone.locator("#alert").get_by_role("button", name="Undo").tap()
    expect(phone.locator(".tray .used")).to_have_count(1)
    phone.tap("#give-up")
    phone.get_by_role("link", name="Show the answer").tap()
    expect(phone.locator("#verdict")).to_be_visible()


@pytest.mark.parametrize("path", ["", "/play"])
def test_a_new_puzzle_is_one_press_from_any_other(page, link_to, path):
    page.goto(link := link_to(GOGEN) + path)
    page.get_by_role("button", name="Easy").click()
    expect(page).not_to_have_url(link)
    expect(page.locator("#game #level")).to_have_text("easy")


def test_after_an_edit_and_an_edit_back_the_latest_letters_are_listed_first(phone, link_to):
    phone.goto(link_to(GOGEN) + "/play")
    for cell, words in (1, f"{GOGEN_WORDS} HEEL"), (3, GOGEN_WORDS):
        place(phone, [cell])
        phone.tap("#edit-text")
        phone.fill("#words", words)
        phone.get_by_role("button", name="Play", exact=True).tap()
        expect(phone.locator("#clock")).to_contain_text(":")
    expect_board(phone, with_placed([1, 3]))
    phone.goto("/")
    expect(phone.locator(".rows [data-id]")).to_have_count(2)
    expect(phone.locator(".rows [data-id]").first).to_contain_text("2 of 16")
    expect(phone.locator(".rows [data-id]").last).to_contain_text("edit")


def test_a_fix_is_in_view_and_keeps_the_letters_from_the_form(phone, link_to):
    phone.goto(link_to(MISTYPED) + "/form")
    phone.fill("[name=cell1]", "m")
    phone.check("#own")
    phone.get_by_role("button", name="Solve").tap()
    expect(phone.locator("#fixes button").first).to_be_in_viewport(ratio=1)
    phone.locator("#fixes button").first.tap()
    expect(phone.locator("#verdict")).to_contain_text("One solution")
    assert phone.locator(".square").bounding_box()["width"] > 300
    phone.get_by_role("link", name="Play it without the answer").tap()
    expect(phone.locator("#cell-1")).to_have_value("M")


def test_a_new_puzzle_shows_an_indicator(page):
    held = []
    page.goto("/gogen")
    with page.expect_request("**/gogen/new"):
        page.route("**/gogen/new", lambda route: held.append(route))
        page.get_by_role("button", name="Easy").click()
    expect(page.locator(".new-gogen .working")).to_have_text("Easy")
    held[0].continue_()
    expect(page.locator(".tray button")).to_have_count(16)


def test_it_prints_unsolved_on_one_page(page, link_to):
    page.goto(link_to(GOGEN) + f"/play?board={GOGEN_SOLUTION}")
    (text,) = printed(page)
    left = "".join(sorted(set(GOGEN_SOLUTION) - set(GIVENS)))
    assert text.startswith("Gogeneasy")
    assert text.partition("included.")[2] == f"WVXCTRJYP{''.join(GOGEN_WORDS.split())}{left}{page.url}"


def test_the_answer_and_a_warning_print_on_one_page_with_no_buttons(page, link_to):
    page.goto(link_to(GOGEN))
    (text,) = printed(page)
    assert GOGEN_SOLUTION in text
    for path in ("", "/play"):
        page.goto(link_to(MISTYPED) + path)
        (text,) = printed(page)
        assert ("hasnosolution" in text, "SANITY" in text) == (True, False)
    page.goto("/gogen/day?date=2026-03-02")
    assert printed(page)[0].startswith("Gogenfor2March2026easy")


def test_a_hard_puzzle_is_played_to_the_end_by_hints_and_touch(phone, link_to):
    phone.goto(link_to(STALLS) + "/play")
    assert phone.locator("#cell-1").bounding_box()["width"] >= 55
    for placed in range(16):
        # A real tap on Hint has to wait out a double tap, so only the first hint is tapped.
        press = partial(phone.dispatch_event, type="click") if placed else phone.tap
        for label in ("Why?", "Where?"):
            press("#hint")
            expect(phone.locator("#hint")).to_have_text(label)
        while phone.locator("#later:enabled").count():
            part = phone.inner_text(".turn span")
            press("#later")
            expect(phone.locator(".turn span")).not_to_have_text(part)
        assert phone.evaluate(OUT_OF_VIEW, ["#moves", "#advice", ".actions"]) == []
        press("#hint")
        expect(phone.locator(".tray .used")).to_have_count(placed + 1)
    expect(phone.get_by_role("heading", name="Solved!")).to_be_in_viewport()


def test_in_landscape_the_letters_are_beside_the_grid(new_page, link_to):
    page = new_page(**PHONE | {"viewport": {"width": 750, "height": 340}})
    page.goto(link_to(GOGEN) + "/play")
    for part in ("#moves", ".words", ".tray", ".actions"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_the_solved_card_is_whole_on_a_small_screen(phone, link_to):
    phone.goto(f"{link_to(GOGEN)}/play?title=For+Gran&board={GOGEN_SOLUTION}")
    phone.evaluate("document.getElementById('score').textContent = '12:34 · 16 hints · 12-day streak'")
    for width, height in (320, 568), (664, 390), (568, 320):
        phone.set_viewport_size({"width": width, "height": height})
        for part in ("#moves", "#finished"):
            expect(phone.locator(part)).to_be_in_viewport(ratio=1)


def test_a_word_is_picked_out_and_a_placed_letter_moves(phone, link_to):
    phone.goto(link_to(GOGEN) + "/play")
    place(phone, [16])
    phone.tap("[data-word=JIG]")
    expect(phone.locator(".cell.picked")).to_have_count(2)
    expect(phone.locator("#trace .casing")).to_have_attribute("d", "")
    phone.tap("#cell-1")
    phone.tap("#letter-G")
    place(phone, [21])
    assert board(phone) == with_placed([16, 21])
    expect(phone.locator("#trace .casing")).to_have_attribute("d", re.compile("(M[^M]+){4}"))


def test_what_does_nothing_says_why(phone, link_to):
    phone.goto(link_to(GOGEN) + "/play")
    place(phone, [1])
    phone.tap("#pencil")
    phone.tap("#letter-A")
    expect(phone.locator("#sign")).to_contain_text("Erase M first")
    phone.tap("#cell-0")
    phone.tap("#letter-A")
    expect(phone.locator("#sign")).to_contain_text("W is given")
    phone.route("**/*hint=*", lambda route: None)
    phone.tap("#hint")
    expect(phone.locator("#hint")).to_have_class(re.compile("working"))
    phone.unroute_all(behavior="ignoreErrors")


def test_the_keys_work_as_the_page_opens_and_with_caps_lock(page, link_to):
    page.goto(link_to(GOGEN) + "/play")
    expect(page.locator(".by-keys")).to_be_in_viewport()
    for key in ("m", "ArrowRight", "ArrowRight", "q", "ArrowDown", "e", "Control+Z"):
        page.keyboard.press(key)
    assert board(page) == with_placed([1, 3])


def test_pencilled_letters_go_from_the_form_to_play_as_progress(phone, link_to):
    phone.goto(link_to(GOGEN) + "/form")
    expect(phone.locator("#own")).to_be_hidden()
    phone.fill("[name=cell1]", "a")
    phone.check("#own")
    phone.get_by_role("button", name="Solve").tap()
    phone.get_by_role("link", name="Play it without the answer").tap()
    expect(phone.locator(".cell.given")).to_have_count(9)
    expect(phone.locator("#undo")).to_have_attribute("aria-disabled", "false")
    page = reopened(phone, link_to(GOGEN) + "/play")
    page.tap("#check")
    expect(page.locator(".cell.wrong")).to_have_value("A")


def test_pencilled_letters_taken_for_givens_are_the_first_fix(phone, link_to):
    phone.goto(link_to(GOGEN.replace("W.V.X", "WAVQX")))
    phone.locator("#fixes button").first.tap()
    expect_board(phone, "WAVQX" + GIVENS[5:])
    expect(phone.locator(".cell.given")).to_have_count(9)


def test_without_javascript(no_script, link_to):
    page = no_script
    page.goto(link_to(GOGEN) + "/play")
    for label in ("Hint", "Why?", "Where?"):
        page.get_by_role("button", name=label).click()
    expect(page.locator("#advice")).to_contain_text("A goes in row 4, column 4")
    expect(page.locator("#cell-18")).to_have_value("A")
    page.fill("#cell-1", "i")
    page.click("#check")
    expect(page.locator(".cell.wrong")).to_have_value("I")
    expect(page.locator("[data-word=JIG]")).to_have_class("broken")
