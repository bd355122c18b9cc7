"""Finding one's way on a phone."""

import pytest
from playwright.sync_api import expect

from tests.samples import DAY_16, GOGEN

SECTIONS = {"Mirrors": "Mirror grids", "Test a program": "Find the bug", "Gogen": "Gogen", "Manual": "Manual"}


def test_the_header_leads_from_each_section_to_the_next(phone, link_to):
    phone.goto(link_to(DAY_16))
    for label, heading in SECTIONS.items():
        phone.get_by_role("banner").get_by_role("link", name=label).tap()
        expect(phone.locator("h1")).to_contain_text(heading)
        expect(phone.locator("header [aria-current]")).to_have_text(label)
    phone.get_by_role("link", name="Set your own").tap()
    expect(phone.locator("#set-your-own")).to_be_in_viewport()


@pytest.mark.parametrize("width", [320, 360, 390, 430])
def test_the_fullest_header_fits(phone, link_to, width):
    phone.set_viewport_size({"width": width, "height": 664})
    phone.goto(link_to(GOGEN) + "/play")
    phone.context.set_offline(True)
    expect(phone.locator("#offline")).to_be_visible()
    for part in phone.locator("header :is(a, button)").all():
        expect(part).to_be_in_viewport(ratio=1)


def test_the_home_pages_three_things_are_on_the_first_screen_in_order(phone):
    phone.goto("/")
    parts = [phone.locator(part) for part in ("#text", "#today", "#today-uber", "#today-ultra", ".way")]
    for part in parts:
        expect(part).to_be_in_viewport(ratio=1)
    tops = [part.bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)
