"""Running a program on the page that tests it."""

import json
import re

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


def add(page, files):
    page.set_input_files(
        "#files", [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    )
    said = page.locator("#said", has_text=next(iter(files)))
    expect(said.or_(page.locator("#problem")).first).to_be_visible()


def records_for(page, source, *texts, language="", **asked):
    """What the page posts of a run on each text. A stand-in for the server asks for those, and no more."""
    records = {}

    def answer(route):
        records.update(json.loads(re.search(r'name="runs"\r\n\r\n(.*)\r\n', route.request.post_data)[1]))
        wanted = [{"key": str(at), "text": text, "seconds": 30} | asked for at, text in enumerate(texts)]
        done = {"finding": '<div id="program-finding" data-verdict="right"><h2>Done</h2></div>'}
        left = wanted[len(records) :]
        route.fulfill(json={"stage": "Testing", "wanted": left} if left else done)

    page.route("**/program/search*", answer)
    page.select_option("#language", language)
    try:
        said = found_for(page, source).inner_text()
    finally:
        page.unroute("**/program/search*")
        page.select_option("#language", "")
    assert (len(records), said) == (len(texts), "Done"), said
    return list(records.values())


def as_json(finding):
    """The keys that it shares with `gridlight test --json`."""
    return {
        "verdict": finding.get_attribute("data-verdict"),
        "grid": finding.get_attribute("data-grid").split() or None,
        "mistakes": [each.removesuffix(".") for each in finding.locator("strong").all_inner_texts()],
    }
