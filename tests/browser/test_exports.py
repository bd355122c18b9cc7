"""An export shows that it is being made, and says why it fails."""

from itertools import cycle
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.held import next_of
from tests.samples import DAY_16, GOGEN

UNREACHABLE = "The server cannot be reached. Check your connection, and try again."
FAILURES = [
    ("It is busy.", lambda route: route.fulfill(status=503, json={"error": "It is busy."})),
    (UNREACHABLE, lambda route: route.fulfill(status=502, content_type="text/html", body="<h1>502</h1>")),
    (UNREACHABLE, lambda route: route.abort()),
]


@pytest.mark.parametrize(
    ("text", "query", "count"), [(DAY_16, "?tool=export", 5), (GOGEN, "", 4)], ids=["mirrors", "gogen"]
)
def test_each_export_shows_its_work_says_why_it_fails_and_can_be_retried(page, link_to, text, query, count):
    page.goto(link_to(text) + query)
    links, alert, held, saved, names = page.locator("a[download]"), page.locator("#alert"), [], [], []
    expect(links).to_have_count(count)
    page.on("download", lambda download: saved.append(download.suggested_filename))
    page.route(
        "**/*",
        lambda route: held.append(route) if route.request.resource_type == "fetch" else route.fallback(),
    )

    def asked(link):
        link.click()
        expect(link).to_contain_class("working")
        expect(alert).to_be_empty()
        return next_of(page, held)

    for link, (reason, fail) in zip(links.all(), cycle(FAILURES)):
        names.append(link.get_attribute("download"))
        fail(asked(link))
        expect(alert).to_have_text(f"{names[-1]} was not saved. {reason}")
        expect(link).not_to_contain_class("working")
        with page.expect_download() as download:
            asked(link).continue_()
        assert download.value.path().read_bytes() == page.request.get(link.get_attribute("href")).body()
        expect(link).not_to_contain_class("working")
        assert [Path(name).suffix for name in saved] == [Path(name).suffix for name in names]
