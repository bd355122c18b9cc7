"""A phone that is put away and taken out again."""

from playwright.sync_api import expect

from tests.samples import GOGEN_GRID, GOGEN_SOLUTION

GIVENS = GOGEN_GRID.replace("\n", "")
BLANKS = [cell for cell, given in enumerate(GIVENS) if given == "."]


def reopened(page, path="/"):
    """Close the page, and open this address in a new one of the same browser."""
    fresh = page.context.new_page()
    page.close()
    fresh.goto(path)
    return fresh


def board(page):
    return page.eval_on_selector_all("input.cell", "cells => cells.map((cell) => cell.value || '.').join('')")


def expect_board(page, letters):
    page.wait_for_function(
        "letters => [...document.querySelectorAll('input.cell')].map((cell) => cell.value || '.').join('')"
        " === letters",
        arg=letters,
        timeout=15_000,
    )


def place(page, cells, solution=GOGEN_SOLUTION):
    expect(page.locator(".cell.selected")).to_have_count(1)
    for cell in cells:
        page.tap(f"#cell-{cell}")
        page.tap(f"#letter-{solution[cell]}")


def with_placed(cells):
    return "".join(GOGEN_SOLUTION[cell] if cell in cells else given for cell, given in enumerate(GIVENS))


def upload(page, content, name="in.txt"):
    buffer = content.encode() if isinstance(content, str) else content
    page.set_input_files("input[name=file]", {"name": name, "mimeType": "text/plain", "buffer": buffer})


def solve_by_hints(page):
    for _ in range(board(page).count(".")):
        for label in ("Hint", "Why?", "Where?"):
            expect(page.locator("#hint")).to_have_text(label)
            page.click("#hint")
    expect(page.locator("#finished")).to_be_visible()
