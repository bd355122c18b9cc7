"""Every one of the tests' programs, run through the page: is its finding the command's, and how soon?"""

import io
import statistics
import tempfile
import time
from contextlib import redirect_stderr
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.measure import baseline_and_scan, report
from tests.browser.programs import PAGE, as_json
from tests.mirrors.programs import FOLDER, RIGHT, WRONG, stuck_on_a_slash
from tests.mirrors.programs.findings import finding_for
from tests.programs import chromium_options
from tests.servers import serving

TARGETS = {".js": 1.5, ".py": 3}
# Pasted and run in one step, so that Python has no time to start beforehand.
RUN = """async (source) => {
    document.getElementById("program").value = source;
    document.getElementById("run").click();
    while (!document.querySelector("#program-finding, #problem")) await new Promise(requestAnimationFrame);
}"""


def timed(page, source):
    began = time.perf_counter()
    page.evaluate(RUN, source)
    return time.perf_counter() - began


def time_a_hang(address, base):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(**chromium_options()).new_page()
        times = []
        for _ in range(3):
            page.goto(address + PAGE)
            times.append(timed(page, stuck_on_a_slash()))
        found = as_json(page.locator("#program-finding"))
    took, rows = statistics.median(times), len(found["grid"])
    result = f"{took:.1f} s, {took / base:.1f} baselines, side {rows}"
    holds = found["verdict"] == "hangs" and took <= 6 * base and rows <= 3
    report("Python that hangs when row 1 has a /", result, "6, side 3", holds)


def run(address, base):
    time_a_hang(address, base)
    first, second, differing = {".js": [], ".py": []}, [], []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(**chromium_options()).new_page()
        for program in (RIGHT[0], *WRONG, *RIGHT):  # the first fetches the assets
            source = (FOLDER / program.name).read_text()
            page.goto(address + PAGE)
            took, found = timed(page, source), as_json(page.locator("#program-finding"))
            if program in WRONG:
                first[Path(program.name).suffix].append(took)
                second.append(timed(page, source))
            with tempfile.TemporaryDirectory() as folder, redirect_stderr(io.StringIO()):
                if not found.items() <= finding_for(program, Path(folder), with_own=False).items():
                    differing.append(program.name)
    report(
        "Programs whose finding is not the command's", ", ".join(differing) or "none", "none", not differing
    )
    for work, times, target in [
        *((f"Run to a shrunk finding, {ending}", first[ending], TARGETS[ending]) for ending in first),
        ("A second run", second, 1),
    ]:
        median, slowest = statistics.median(times) / base, max(times) / base
        report(work, f"median {median:.2f}, slowest {slowest:.1f}", f"{target} baselines", median <= target)


if __name__ == "__main__":
    with serving("sqlite://") as (own, _):
        print(baseline := baseline_and_scan()[0])
        run(own, baseline)
