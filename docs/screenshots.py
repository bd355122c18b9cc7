"""Redraw the manual's pictures: uv run python -m docs.screenshots"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from app.gogen.puzzle import Gogen
from tests.gogen.drawn import Style, encoded, photographed
from tests.gogen.drawn import page as printed
from tests.programs import chromium_options
from tests.servers import fetch, serving

IMAGES = Path(__file__).parent / "images"
LAPTOP = {"viewport": {"width": 1360, "height": 860}, "color_scheme": "dark"}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


def save(page, name, state="networkidle"):
    page.mouse.move(0, 0)
    page.wait_for_load_state(state)
    Image.open(io.BytesIO(page.screenshot())).save(IMAGES / f"{name}.png", optimize=True)


def draw(browser, address):
    page = browser.new_page(**LAPTOP)
    page.goto(f"{address}/examples/full-size")
    page.wait_for_selector("#part2")
    save(page, "mirrors")
    (IMAGES / "sweep.gif").write_bytes(fetch(f"{page.url}.gif?tool=sweep"))

    page.goto(f"{address}/examples/day-16")
    stopped_short = fetch(f"{page.url}/map.txt?step=19").decode()
    page.click("#tool-check")
    page.fill("#output", stopped_short)
    page.click("#check")
    page.wait_for_selector("#finding")
    save(page, "check")

    page.goto(f"{address}/mirrors/program")
    page.get_by_role("button", name="In Python").click()
    page.click("#show-fix", timeout=120_000)
    page.wait_for_selector("#apply-fix")
    page.set_viewport_size({"width": 1360, "height": 1120})
    page.evaluate("scrollTo(0, 0)")
    page.evaluate("document.getAnimations().forEach((animation) => animation.cancel())")
    save(page, "program", "load")  # The network never counts as idle while a worker lives.
    page.set_viewport_size(LAPTOP["viewport"])

    page.goto(f"{address}/examples/newspaper")
    link = page.url
    page.goto(f"{link}?step=1")
    save(page, "walk-through")

    phone = browser.new_page(**PHONE)
    phone.goto(f"{link}/play?hint=3")
    save(phone, "play")

    paper = printed(
        Gogen.from_text(fetch(f"{link}.txt").decode()), Style(side="right", columns=1, title="Gogen")
    )
    photo = {"name": "paper.jpg", "mimeType": "image/jpeg", "buffer": encoded(photographed(paper, 3), ".jpg")}
    phone.goto(address)
    phone.set_input_files("[name=photo]", photo)
    phone.wait_for_selector("#seen img")
    save(phone, "review")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(f"sqlite:///{folder}/db") as (address, _),
        sync_playwright() as playwright,
    ):
        draw(playwright.chromium.launch(**chromium_options()), address)
