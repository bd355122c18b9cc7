"""Steps that many tests take: coming back to the site, uploading, and playing a Gogen."""

import json

from playwright.sync_api import expect

from tests.browser.tabs import BLANK_PAGE, start_afresh
from tests.samples import GOGEN_GRID, GOGEN_SOLUTION

GIVENS = GOGEN_GRID.replace("\n", "")
BLANKS = [cell for cell, given in enumerate(GIVENS) if given == "."]


def reopened(page, path="/"):
    """Open this address as a new tab would: with no history, and nothing in the session's storage."""
    page.goto(BLANK_PAGE)
    start_afresh(page, "sessionStorage")
    page.goto(path)
    return page


def closed_and_reopened(page, path="/"):
    """Really close the page, which is slower, and open this address in a new page of the same browser."""
    fresh = page.context.new_page()
    page.close()
    fresh.goto(path)
    return fresh


def next_page(page):
    """Wait for the block to load another page.

    Playwright's own waits end too early: they count the address that a page writes as it is left.
    """
    return page.expect_event("load")


def keep(page, records):
    """Put records in the browser's storage, as an earlier visit would have."""
    page.goto(BLANK_PAGE)
    texts = {f"gridlight.1.{key}": json.dumps({"at": 1} | record) for key, record in records.items()}
    page.evaluate("(texts) => void Object.assign(localStorage, JSON.parse(texts))", json.dumps(texts))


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
    """Put the solution's letters in these cells. A script presses the buttons, since real taps are slow."""
    expect(page.locator(".cell.selected")).to_have_count(1)
    script = """(moves) => {
        for (const [cell, letter] of moves) {
            document.getElementById(`cell-${cell}`).focus();
            document.getElementById(`letter-${letter}`).click();
        }
    }"""
    page.evaluate(script, [[cell, solution[cell]] for cell in cells])


def with_placed(cells):
    return "".join(GOGEN_SOLUTION[cell] if cell in cells else given for cell, given in enumerate(GIVENS))


def upload(page, content, name="in.txt"):
    buffer = content.encode() if isinstance(content, str) else content
    page.set_input_files("input[name=file]", {"name": name, "mimeType": "text/plain", "buffer": buffer})


def solve_by_hints(page):
    """Press Hint whenever it has answered, until the puzzle is solved."""
    expect(page.locator(".cell.selected")).to_have_count(1)
    expect(page.locator("#hint")).to_be_visible()
    script = """() => {
        if (document.getElementById("finished").checkVisibility()) return true;
        document.querySelector("#hint:not(.working)")?.click();
        return false;
    }"""
    page.wait_for_function(script, polling=5, timeout=60_000)
