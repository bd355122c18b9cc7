"""What a person waits for, timed by the page's own clock."""

import gzip
import statistics

from playwright.sync_api import sync_playwright

from benchmarks.measure import baseline_and_scan, fresh_texts, report, report_ratio, solve
from tests.programs import chromium_options
from tests.servers import serving

TWO_FRAMES = 2 / 60
# Each time ends when the frame after the one that shows the result begins.
CLOCK = """
    const now = () => performance.timeOrigin + performance.now();
    const frame = () => new Promise(requestAnimationFrame);
    window.waited = {};
    async function shown(name, began = sessionStorage.clicked) {
        await frame();
        await frame();
        waited[name] = (now() - began) / 1000;
    }
    const heat = () => document.querySelector("#heat image")?.decode();
    function whenThere(selector, name) {
        new MutationObserver(async (_, observer) => {
            if (!document.querySelector(selector)) return;
            observer.disconnect();
            await heat();
            shown(name);
        }).observe(document, { childList: true, subtree: true });
    }
    whenThere("#part2, body > pre", "page");
    whenThere("#bars .starts", "scan");
    addEventListener("click", () => { sessionStorage.clicked = now(); }, true);
    for (const type of ["pointermove", "click"]) addEventListener(type, () => shown(type, now()), true);
    document.addEventListener("htmx:after:swap", async () => {
        const began = sessionStorage.clicked;
        await heat();
        if (location.search) shown("exact", began);
    });
"""
# The seconds from the click to each stage of the page's arrival.
STAGES = """() => {
    const { requestStart, responseEnd, domInteractive } = performance.getEntriesByType("navigation")[0];
    const since = (time) => (performance.timeOrigin + time - sessionStorage.clicked) / 1000;
    return { asked: since(requestStart), sent: since(responseEnd), parsed: since(domInteractive) };
}"""
# The paste is stored as usual, but leads to one line of text. No page could come sooner.
TO_BARE_PAGE = """() => {
    Response.prototype.json = async () => ({ location: "/healthz" });
}"""


def waited(page, after):
    # Polling the page would slow it, so look only when it should be done.
    page.wait_for_timeout(500)
    seconds = page.wait_for_function("(after) => waited[after]", arg=after).json_value()
    page.evaluate("(after) => delete waited[after]", after)
    return seconds


def paste(page, address, text, is_bare=False):
    page.goto(address, wait_until="networkidle")
    if is_bare:
        page.evaluate(TO_BARE_PAGE)
    page.fill("#text", text)
    page.get_by_role("button", name="Solve").click()
    return waited(page, "page")


def one_visit(page, address):
    """Paste a new grid, point at its best start and click it. Return each wait, and the table's size."""
    other, text = fresh_texts(2)
    scanned = solve(text)
    found = {"bare": paste(page, address, other, is_bare=True), "paste": paste(page, address, text)}
    found |= page.evaluate(STAGES) | {"scan": waited(page, "scan")}
    assert page.inner_text("#part2") == str(scanned.part2)
    found["size"] = len(gzip.compress(page.request.get(f"{page.url}/starts.bin").body(), 4))
    page.hover("[data-start=top-50]")
    waited(page, "pointermove")
    page.hover(f"[data-start={scanned.best[0]}]")
    found["point"] = waited(page, "pointermove")
    page.mouse.down()
    page.mouse.up()
    found |= {"click": waited(page, "click"), "exact": waited(page, "exact")}
    assert page.inner_text("#energized") == str(scanned.part2)
    return found


def new_page(browser, address):
    """Return the page of someone who has been here before: the service worker has done its fetching."""
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.add_init_script(CLOCK)
    page.goto(address)
    page.wait_for_function("() => navigator.serviceWorker.controller", timeout=120_000)
    page.wait_for_timeout(15_000)
    return page


def report_visits(visits, base):
    took = {name: statistics.median(visit[name] for visit in visits) for name in visits[0]}
    for work, name in [
        ("Pointing at a start to its tiles, in Chromium", "point"),
        ("A click to its tiles", "click"),
    ]:
        report(work, f"{took[name] * 1000:.0f} ms", "two frames", took[name] <= TWO_FRAMES)
    report("A click to the exact colours", f"{took['exact'] * 1000:.0f} ms")
    report_ratio("Paste to the heatmap and both answers", took["paste"], base, 25)
    for work, name in [
        ("  until the paste is stored and its page asked for", "asked"),
        ("  until the server has sent the page", "sent"),
        ("  until the browser has parsed it", "parsed"),
        ("  the floor: a line of text in place of the page", "bare"),
        ("Paste to the edge counts", "scan"),
    ]:
        report(work, f"{took[name] * 1000:.0f} ms, {base / took[name]:.0f}×")
    size = max(visit["size"] for visit in visits)
    report("The table of starts, with gzip", f"at most {size / 1000:.1f} kB", "60 kB", size < 60_000)


def run(address, base):
    with sync_playwright() as playwright:
        page = new_page(playwright.chromium.launch(**chromium_options()), address)
        report_visits([one_visit(page, address) for _ in range(15)], base)


if __name__ == "__main__":
    with serving("sqlite://") as (own, _):
        print(baseline := baseline_and_scan()[0])
        run(own, baseline)
