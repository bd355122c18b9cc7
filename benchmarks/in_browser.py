"""What a person waits for, timed by the page's own clock."""

import gzip
import statistics

from playwright.sync_api import sync_playwright

from benchmarks.measure import baseline_and_scan, fresh_texts, report, report_ratio, solve
from tests.programs import chromium_options
from tests.servers import serving

# Each time ends when the frame after the one that shows the result begins.
CLOCK = """
    const now = () => performance.timeOrigin + performance.now();
    const frame = () => new Promise(requestAnimationFrame);
    window.waited = {};
    addEventListener("click", () => { sessionStorage.clicked = now(); }, true);
    async function painted() {
        if (!document.querySelector("#part2")) return;
        await document.querySelector("#heat image").decode();
        await frame();
        await frame();
        waited.exact = (now() - sessionStorage.clicked) / 1000;
    }
    for (const type of ["DOMContentLoaded", "htmx:after:swap"]) document.addEventListener(type, painted);
    for (const type of ["pointermove", "click"]) addEventListener(type, async () => {
        const began = now();
        await frame();
        await frame();
        waited[type] = (now() - began) / 1000;
    }, true);
"""


def waited(page, after):
    # Polling the page would slow it, so look only when it should be done.
    page.wait_for_timeout(500)
    seconds = page.wait_for_function("(after) => waited[after]", arg=after).json_value()
    page.evaluate("(after) => delete waited[after]", after)
    return seconds


def run(address, base):
    pastes, points, clicks, swaps, sizes = [], [], [], [], []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(**chromium_options()).new_page(
            viewport={"width": 1440, "height": 900}
        )
        page.add_init_script(CLOCK)
        for text in fresh_texts(15):
            scanned = solve(text)
            page.goto(address, wait_until="networkidle")
            page.fill("#text", text)
            page.get_by_role("button", name="Solve").click()
            pastes.append(waited(page, "exact"))
            assert page.inner_text("#part2") == str(scanned.part2)
            sizes.append(len(gzip.compress(page.request.get(f"{page.url}/starts.bin").body(), 4)))
            page.hover("[data-start=top-50]")
            waited(page, "pointermove")
            page.hover(f"[data-start={scanned.best[0]}]")
            points.append(waited(page, "pointermove"))
            page.mouse.down()
            page.mouse.up()
            clicks.append(waited(page, "click"))
            swaps.append(waited(page, "exact"))
            assert page.inner_text("#energized") == str(scanned.part2)
    report_ratio("Pointing at a start to its tiles, in Chromium", statistics.median(points), base, 200)
    report_ratio("A click to its tiles", statistics.median(clicks), base, 200)
    report("A click to the exact colours", f"{statistics.median(swaps) * 1000:.0f} ms")
    report_ratio("Paste to both answers shown", statistics.median(pastes), base, 25)
    report(
        "The table of starts, with gzip", f"at most {max(sizes) / 1000:.1f} kB", "60 kB", max(sizes) < 60_000
    )


if __name__ == "__main__":
    with serving("sqlite://") as (own, _):
        print(baseline := baseline_and_scan()[0])
        run(own, baseline)
