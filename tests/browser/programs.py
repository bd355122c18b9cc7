"""Running a program on the page that tests it."""

from playwright.sync_api import expect

PAGE = "/mirrors/program"
PATIENCE = 120_000


def found_for(page, source=None):
    """Press Run, and return the finding."""
    if source is not None:
        page.fill("#program", source)
    page.click("#run")
    expect(page.locator("#program-finding, #problem")).to_be_visible(timeout=PATIENCE)
    assert not page.locator("#problem").count(), page.inner_text("#problem")
    return page.locator("#program-finding")


def as_json(finding):
    """The keys that it shares with `gridlight test --json`."""
    return {
        "verdict": finding.get_attribute("data-verdict"),
        "grid": finding.get_attribute("data-grid").split() or None,
        "mistakes": [each.removesuffix(".") for each in finding.locator("strong").all_inner_texts()],
    }
