"""What a person waits for, timed by the page's own clock."""

import statistics

from playwright.sync_api import sync_playwright

from benchmarks.measure import fresh_texts, report_ratio, solve
from tests.programs import chromium_options

# After a load or a swap: wait for the heat to decode, for the frame that holds it, and for one more.
CLOCK = """
    const now = () => performance.timeOrigin + performance.now();
    const frame = () => new Promise(requestAnimationFrame);
    addEventListener("click", () => { sessionStorage.clicked = now(); window.waited = null; }, true);
    async function painted() {
        if (!document.querySelector("#part2")) return;
        await document.querySelector("#heat image").decode();
        await frame();
        await frame();
        window.waited = (now() - sessionStorage.clicked) / 1000;
    }
    for (const type of ["DOMContentLoaded", "htmx:after:swap"]) document.addEventListener(type, painted);
"""


def waited(page):
    # Polling the page would slow it, so look only when it should be done.
    page.wait_for_timeout(500)
    return page.wait_for_function("() => window.waited").json_value()


def run(address, base):
    pastes, clicks = [], []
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
            pastes.append(waited(page))
            assert page.inner_text("#part2") == str(scanned.part2)
            page.click(f"[data-start={scanned.best[0]}]")
            clicks.append(waited(page))
            assert page.inner_text("#energized") == str(scanned.part2)
    report_ratio("Click to painted heatmap, in Chromium", statistics.median(clicks), base, 80)
    report_ratio("Paste to both answers shown, in Chromium", statistics.median(pastes), base, 25)
