import re

import pypdfium2
from playwright.sync_api import expect

from tests.browser.visits import GIVENS
from tests.samples import GOGEN, GOGEN_SOLUTION, GOGEN_WORDS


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
    expect(page.locator(".tray button:enabled")).to_have_count(16)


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
    page.click("#letter-A")
    expect(page.locator("#cell-18")).to_have_value("A")
    expect(page.locator("#advice")).to_be_hidden()


def test_a_new_puzzle_shows_an_indicator(page):
    page.goto("/")
    page.evaluate("addEventListener('submit', (event) => event.preventDefault(), {once: true})")
    page.get_by_role("button", name="Easy").click()
    expect(page.locator(".new-gogen .spinner")).to_be_visible()
    page.get_by_role("button", name="Easy").click()
    expect(page.locator(".tray button")).to_have_count(16)


def test_it_prints_unsolved_on_one_page(page, link_to):
    page.goto(link_to(GOGEN) + f"/play?board={GOGEN_SOLUTION}")
    with pypdfium2.PdfDocument(page.pdf(format="A4")) as pdf:
        (printed,) = [sheet.get_textpage().get_text_range() for sheet in pdf]
    left = "".join(sorted(set(GOGEN_SOLUTION) - set(GIVENS)))
    assert f"included.WVXCTRJYP{''.join(GOGEN_WORDS.split())}{left}" in "".join(printed.split())
    assert len(re.findall("[A-Y]", printed.partition("included.")[2])) == 25 + len(
        "".join(GOGEN_WORDS.split())
    )


def test_without_javascript(no_script, link_to):
    page = no_script
    page.goto(link_to(GOGEN) + "/play")
    for label in ("Hint", "Why?", "Where?"):
        page.get_by_role("button", name=label).click()
    expect(page.locator("#advice")).to_contain_text("A goes in row 4, column 4")
    page.fill("#cell-18", "a")
    page.fill("#cell-1", "i")
    page.click("#check")
    expect(page.locator(".cell.wrong")).to_have_value("I")
    expect(page.locator("[data-word=JIG]")).to_have_class("broken")
