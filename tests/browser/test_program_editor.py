"""The box that holds a program: its colours, its marked lines, and replacing its text."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.programs import PAGE

# No program here has `def` or `print`, which would start Python.
LONG_LINE = "\tways = [" + "(1, '漢 😀'), " * 12 + "]"
PROGRAM = "x = 1\n" * 40 + LONG_LINE + "\ny = 2" * 40 + "\n"
CALL = """async ([name, argument]) => {
    const main = document.querySelector("script[src*='program/main']").src;
    (await import(new URL("editor.js", main)))[name](argument);
}"""
# The last line of the copy must end where the textarea's text does.
MISALIGNMENT = """(box) => {
    const last = document.querySelector(".editor .line:last-child");
    const bottom = last.offsetTop + last.offsetHeight + parseFloat(getComputedStyle(box).paddingBottom);
    return bottom - box.scrollHeight;
}"""
TRANSPARENT = "rgba(0, 0, 0, 0)"


def open_with(page, source):
    page.goto(PAGE)
    page.fill("#program", source)
    return page.locator("#program")


def luminance(colour):
    channels = [int(number) / 255 for number in re.findall(r"\d+", colour)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_colours_follow_the_typing_and_the_language(page):
    box = open_with(page, "pass # <b>let</b>\n")
    expect(page.locator(".editor .code-keyword")).to_have_text(["pass"])
    box.press_sequentially("if")
    assert page.locator(".editor .line").all_text_contents() == ["pass # <b>let</b>", "if"]
    page.select_option("#language", "javascript")
    expect(page.locator(".editor .code-keyword")).to_have_text(["let", "if"])
    page.reload()
    expect(page.locator(".editor .code-keyword")).to_have_text(["let", "if"])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_colour_is_readable_on_a_plain_and_a_marked_line(page, scheme):
    page.emulate_media(color_scheme=scheme)
    open_with(page, "if len('a') > 1: x # note\n" * 2)
    expect(page.locator(".editor span")).to_have_count(10)
    page.evaluate(CALL, ["markLines", [2]])
    pairs = page.locator(".editor span").evaluate_all(
        "spans => spans.map(s => [getComputedStyle(s).color, getComputedStyle(s.parentNode).backgroundColor])"
    )
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


def test_a_marked_line_is_whole_on_a_phone_until_an_edit(phone):
    box = open_with(phone, PROGRAM)
    expect(phone.locator(".editor span").first).to_be_attached()
    phone.evaluate(CALL, ["markLines", [41, 43, 999]])
    marked = phone.locator(".editor .marked")
    assert marked.evaluate_all("lines => lines.map(line => line.dataset.line)") == ["41", "43"]
    assert marked.first.text_content() == LONG_LINE
    expect(marked.first).to_be_in_viewport(ratio=0.99)
    assert box.evaluate("box => [box.scrollWidth - box.clientWidth, scrollY]") == [0, 0]
    assert box.evaluate(MISALIGNMENT) == 0
    box.press("z")
    expect(marked).to_have_count(0)


@pytest.mark.parametrize(
    ("old", "new"),
    [("x = 1", "x = 2\nz = 3"), (LONG_LINE + "\n", ""), ("😀", "😁"), ("e\u0301", "e\u0300"), ("!", "!?")],
    ids=["lines", "deletion", "emoji", "accent", "after typing"],
)
def test_replaced_text_is_one_undo_and_moves_nothing_else(phone, old, new):
    box = open_with(phone, PROGRAM + "# e\u0301")
    box.press("!")
    before = box.input_value()
    phone.focus("#run")
    scrolled = phone.evaluate("scrollTo(0, 9999), scrollY")
    phone.evaluate(CALL, ["replaceText", after := before.replace(old, new)])
    assert box.input_value() == "\n".join(phone.locator(".editor .line").all_text_contents()) == after
    assert phone.evaluate("[scrollY, document.activeElement.id]") == [scrolled, "run"]
    box.press("Control+z")
    assert box.input_value() == "\n".join(phone.locator(".editor .line").all_text_contents()) == before


def test_a_long_program_is_plain_but_can_be_marked(page):
    box = open_with(page, "")
    page.evaluate("""() => {
        const box = document.getElementById("program");
        box.value = "x = 1\\n".repeat(5100) + "last";
        box.dispatchEvent(new InputEvent("input", { bubbles: true }));
    }""")
    page.evaluate(CALL, ["markLines", [5101]])
    expect(box).not_to_have_css("color", TRANSPARENT)
    expect(page.locator(".editor .marked")).to_be_in_viewport()
    assert (page.locator(".editor span").count(), box.evaluate(MISALIGNMENT)) == (0, 0)


def test_a_mark_outlasts_the_late_arrival_of_the_colours(page):
    held = []
    page.route("**/vendor/prism.js", lambda route: held.append(route))
    with page.expect_request("**/vendor/prism.js"):
        page.goto(PAGE)
    page.fill("#program", "pass")
    page.evaluate(CALL, ["markLines", [1]])
    held[0].continue_()
    expect(page.locator(".editor .marked .code-keyword")).to_have_text("pass")


def test_the_text_shows_without_prism_or_without_scripts(page, no_script):
    page.route("**/vendor/prism.js", lambda route: route.abort())
    open_with(page, "pass")
    expect(page.locator(".editor .line")).to_have_text(["pass"])
    expect(page.locator(".editor .line")).not_to_have_css("color", TRANSPARENT)
    expect(open_with(no_script, "pass")).not_to_have_css("color", TRANSPARENT)
