import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.samples import DAY_16


@pytest.fixture(params=[PHONE, {"java_script_enabled": False}], ids=["phone", "no script"])
def example(request, new_page, link_to):
    page = new_page(**request.param)
    page.goto(link_to(DAY_16) + ("" if request.param is PHONE else "/scan"))
    return page


def test_the_sentence_leads_to_the_core_layer_which_follows_the_start(example):
    page, legend = example, example.locator(".legend")
    expect(page.locator("#summary")).to_contain_text("From 18 of its 40 starts")
    expect(page.locator(".leaders a").first).to_contain_text("+6")
    expect(page.locator("#bars .starts")).to_have_count(2)
    page.click("#show-core")
    expect(legend).to_contain_text("6 added")
    expect(page.locator("#heat circle")).to_be_in_viewport()
    expect(legend).to_be_in_viewport(ratio=1)
    page.click("#tool-more")
    page.fill("#start", "top-1")
    page.click("#go")
    expect(legend).to_contain_text("does not reach the loop")
    page.go_back()
    expect(legend).to_contain_text("6 added")
    page.reload()
    expect(legend).to_contain_text("45 by the loop")


def test_a_second_start_is_picked_on_the_board_and_goes_with_its_tool(example):
    page, legend = example, example.locator(".legend")
    page.click("#tool-more")
    page.click("#tool-compare")
    page.click("[data-start=top-4]")
    expect(legend.locator("span")).to_have_text(["1 only left-1", "45 both", "6 only top-4"])
    expect(legend).to_contain_text("left-1 energizes 46 and top-4 energizes 51")
    expect(legend).to_be_in_viewport(ratio=1)
    expect(page.locator("#heat .arrow")).to_have_count(2)
    expect(page.get_by_role("link", name="PNG")).to_have_attribute("href", re.compile("against=top-4"))
    page.fill("#against", "left 1")
    expect(page.locator("#against:invalid")).to_have_count(1)
    for choice in ("#layer-directions", "#tool-check", "#stop-comparing"):
        page.click(choice)
        expect(page).not_to_have_url(re.compile("against"))
        expect(legend).not_to_contain_text("both")
        page.go_back()
        expect(legend).to_contain_text("45 both")
