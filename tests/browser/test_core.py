import re

import pytest
from playwright.sync_api import expect

from tests.samples import DAY_16

SMALL_PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


@pytest.fixture(params=[SMALL_PHONE, {"java_script_enabled": False}], ids=["phone", "no script"])
def example(request, new_page, link_to):
    page = new_page(**request.param)
    page.goto(link_to(DAY_16))
    return page


def test_the_sentence_leads_to_the_core_layer_which_follows_the_start(example):
    page, legend = example, example.locator(".legend")
    expect(page.locator("#summary")).to_contain_text("18 of 40 starts reach one loop")
    expect(page.locator(".leaders a").first).to_contain_text("+6")
    expect(page.locator("#bars .starts")).to_have_count(2)
    page.click("#show-core")
    expect(legend).to_contain_text("6 added")
    expect(page.locator("#heat circle")).to_be_in_viewport()
    page.fill("#start", "top-1")
    page.click("#go")
    expect(legend).to_contain_text("does not reach the core")
    page.go_back()
    expect(legend).to_contain_text("6 added")
    page.reload()
    expect(legend).to_contain_text("45 in the core")


def test_a_comparison_outlives_a_new_start_and_a_tool_but_not_a_layer(example):
    page, legend = example, example.locator(".legend")
    page.click("#comparing summary")
    page.fill("#against", "top 4")
    page.click("#compare")
    expect(legend.locator("span")).to_have_text(["1 only left-1", "45 both", "6 only top-4"])
    expect(page.locator("#board")).to_be_in_viewport()
    expect(page.locator("#heat .arrow")).to_have_count(2)
    page.click(".leaders a[data-pick=left-3]")
    expect(legend).to_contain_text("only left-3")
    page.click("#tool-export")
    expect(page.get_by_role("link", name="PNG")).to_have_attribute("href", re.compile("against=top-4"))
    page.click("#layer-directions")
    expect(legend).to_contain_text("Directions in which")
    page.go_back()
    page.click("#stop-comparing")
    expect(legend).to_contain_text("first arrives")
