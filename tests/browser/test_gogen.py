import re

from playwright.sync_api import expect

from tests.samples import GOGEN, GOGEN_SOLUTION, GOGEN_WORDS, MISTYPED, STALLS, THREE_SOLUTIONS


def expect_solved(page):
    expect(page.locator(".cells .cell")).to_have_text([re.compile(f"^{letter}") for letter in GOGEN_SOLUTION])


def test_the_form_on_a_phone(phone):
    phone.goto("/gogen/form")
    phone.tap("[name=cell1]")
    phone.keyboard.type("m")
    expect(phone.locator("[name=cell2]")).to_be_focused()
    phone.tap("[name=cell0]")
    phone.keyboard.type("w v.xctrjyp" + GOGEN_WORDS.lower().replace("\n", ". "))
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    phone.get_by_role("button", name="Solve").tap()
    expect_solved(phone)
    expect(phone.locator(".cell.given")).to_have_count(10)


def test_a_words_path_follows_pointer_focus_and_url(page, link_to):
    page.goto(link_to(GOGEN))
    expect_solved(page)
    expect(page.locator(".cell.given")).to_have_count(9)
    shown = page.locator(".path:visible")
    page.hover("#word-HERB")
    expect(shown).to_have_attribute("data-path", "HERB")
    page.click("#word-JIG")
    expect(page).to_have_url(re.compile("word=JIG"))
    expect(page.locator("#word-JIG")).to_be_focused()
    page.keyboard.press("Tab")
    expect(shown).to_have_attribute("data-path", "LATEX")
    page.reload()
    expect(shown).to_have_attribute("data-path", "JIG")


def test_a_words_path_needs_no_server_and_outlasts_paging(phone, link_to):
    phone.goto(link_to(THREE_SOLUTIONS))
    differing = phone.locator(".cell.differs")
    expect(differing).to_have_text([re.compile("^J"), re.compile("^Y"), re.compile("^W")])
    phone.context.set_offline(True)
    phone.tap("#word-JOY")
    expect(phone.locator(".path:visible")).to_have_attribute("data-path", "JOY")
    assert phone.input_value("#link").endswith("?word=JOY")
    phone.context.set_offline(False)
    phone.tap("#next")
    expect(phone).to_have_url(re.compile(r"solution=2&word=JOY"))
    expect(differing.first).to_contain_text("W")
    expect(phone.locator(".path:visible")).to_have_attribute("data-path", "JOY")


def test_a_long_step_is_paged_with_the_grid_in_view(phone, link_to):
    phone.goto(link_to(STALLS) + "?step=1")
    phone.tap("#next")
    expect(phone.locator("#step")).to_contain_text("Step 1 of 16 · part 2")
    for part in ("#board", ".inference"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    phone.goto(link_to(STALLS) + "?step=2")
    phone.tap("#previous")
    expect(phone.locator("#step h2")).to_contain_text("goes in row")


def test_the_walk_through(page, link_to):
    page.goto(link_to(GOGEN))
    page.evaluate("window.samePage = true")
    page.click("#to-steps")
    expect(page.locator("#step")).to_contain_text("A touches T (LATEX) and P (PADS)")
    page.click("#next")
    expect(page).to_have_url(re.compile("step=2"))
    expect(page.locator("text.placed")).to_have_text("E")
    expect(page.locator("#announcer")).to_contain_text("E goes in row 2, column 4")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#step")).to_contain_text("Step 3 of 16")
    page.go_back()
    expect(page.locator("#step")).to_contain_text("Step 2 of 16")
    assert page.evaluate("window.samePage")


def test_a_one_click_fix(page, link_to):
    page.goto(link_to(MISTYPED))
    page.context.set_offline(True)
    page.get_by_role("button", name="SAINTY → SANITY").click()
    expect(page.locator("#alert")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    page.get_by_role("button", name="SAINTY → SANITY").click()
    expect(page.locator("#verdict h2")).to_have_text("One solution")


def test_without_javascript(no_script, link_to):
    no_script.goto(link_to(MISTYPED))
    no_script.get_by_role("button", name="SAINTY → SANITY").click()
    no_script.click("#word-JOY")
    expect(no_script.locator(".path:visible")).to_have_attribute("data-path", "JOY")
    no_script.click("#to-steps")
    no_script.click("#next")
    expect(no_script.locator("#step")).to_contain_text("Step 2 of 16")
