import pytest
from playwright.sync_api import expect

from tests.browser.board import expect_in_sight
from tests.browser.conftest import PHONE
from tests.mirrors import plain
from tests.samples import DAY_16, FULL_SIZE


@pytest.fixture
def checking(page, link_to):
    page.goto(link_to(DAY_16) + "?tool=check&more=1")
    return page


def check(page, output):
    page.fill("#output", output)
    page.click("#check")


def test_checking_a_number_and_a_map(checking):
    page = checking
    page.fill("#output", "49")
    page.check("#part-2")
    page.click("[data-start=top-2]")
    expect(page.locator("#shown h2")).to_have_text("From top-2")
    page.click("#check")
    expect(page.locator(".mistakes")).to_contain_text("Leaving out the starts on the top side")
    page.check("#part-1")
    check(page, "##########\n" + "..........\n" * 9)
    expect(page.locator("#finding")).to_contain_text("the | splitter at row 1, column 2")
    page.reload()
    expect(page.locator(".legend")).to_contain_text("4 extra")
    expect(page.locator("#output")).to_have_value("##########\n" + "..........\n" * 9)


def test_the_box_and_the_verdict_agree_after_a_refusal_a_click_and_back(checking):
    page, box, verdict = checking, checking.locator("#output"), checking.locator("#finding")
    check(page, "Answer: 46")
    expect(verdict).to_contain_text("46 is right")
    page.click("#layer-directions")
    expect(page.locator("#layer-directions")).to_have_attribute("aria-current", "true")
    expect(box).to_have_value("Answer: 46")
    expect(verdict).to_be_visible()
    check(page, "47")
    expect(verdict).to_contain_text("47 is too high")
    check(page, "##\n..")
    expect(page.locator("#alert")).to_contain_text("the map is 2 × 2")
    expect(box).to_have_value("##\n..")
    expect(verdict).to_be_hidden()
    page.go_back()
    expect(verdict).to_contain_text("46 is right")
    expect(box).to_have_value("46")
    expect(verdict).to_be_visible()
    page.check("#part-2")
    expect(verdict).to_be_hidden()


@pytest.mark.parametrize("options", [PHONE, {"java_script_enabled": False}], ids=["phone", "no script"])
def test_from_a_number_that_matches_nothing_to_a_named_mistake(new_page, link_to, options):
    page = new_page(**options)
    page.goto(f"{link_to(DAY_16)}?tool=check")
    check(page, "1000")
    rows = page.inner_text("#test-grid").translate(str.maketrans("/\\", "\\/")).split()
    counts = plain.scan(rows)
    page.fill("#test-output", f"Part 1: {counts['left-1']}\nPart 2: {max(counts.values())}")
    page.click("#name-it")
    expect(page.locator(".mistakes strong")).to_have_text(["Swapping what / and \\ do."])
    expect(page.locator(".mistakes strong")).to_be_in_viewport()
    page.get_by_role("link", name="See it on the smallest grid").click()
    expect(page.locator("h1")).to_contain_text("2 × 2")


@pytest.mark.parametrize("options", [PHONE, {"java_script_enabled": False}], ids=["phone", "no script"])
def test_an_unsure_reading_is_a_question_and_a_verdict_can_be_chosen_again(new_page, link_to, options):
    page, table = new_page(**options), "day part1 part2\n15 40 33\n16 45 51"
    question = page.locator("#which-numbers")
    page.goto(f"{link_to(DAY_16)}?answer=7")
    check(page, table)
    expect(question.get_by_role("button", name="45")).to_be_in_viewport(ratio=1)
    expect(page.locator("#finding")).to_have_count(0)
    assert "answer=7" not in page.url
    for chosen, said in ((("45", "51"), "Part 1: 45 is too low"), (("None", "33"), "33 is too low")):
        for part, name in enumerate(chosen, 1):
            expect(question.locator("h2")).to_contain_text(f"part {part}")
            question.get_by_role("button", name=name).click()
        expect(page.locator("#finding h2").first).to_contain_text(said)
        expect(page.locator("#finding h2").first).to_be_in_viewport()
        expect(page.locator("#output")).to_have_value(table)
        page.click("#choose-numbers")


def test_the_text_outlasts_a_reload_and_back_to_choose_from(checking):
    page, text = checking, "45 50 12"
    check(page, text)
    expect(page.locator("#which-numbers")).to_be_visible()
    page.reload()
    expect(page.locator("#output")).to_have_value(text)
    page.click("#check")
    for number in ("45", "50"):
        page.locator(f"#which-numbers button[value$='{number}']").click()
        expect(page.locator("#main")).to_contain_text("you chose 45" if number == "45" else "50 is too low")
    page.reload()
    expect(page.locator("#finding")).to_be_visible()
    expect(page.locator("#output")).to_have_value(text)
    page.click("#choose-numbers")
    expect(page.locator("#which-numbers")).to_be_visible()
    page.go_back()
    expect(page.locator("#finding")).to_be_visible()
    expect(page.locator("#output")).to_have_value(text)
    page.go_back()
    expect(page.locator("#finding")).to_have_count(0)
    expect(page.locator("#output")).to_have_value(text)


def test_zoomed_to_a_maps_fault_its_key_is_in_view(new_page, link_to):
    page, rows = new_page(**PHONE), FULL_SIZE.split()
    energized = {state[:2] for state, step in plain.search(rows, (0, 0, 0, 1)).items() if step < 200}
    page.goto(f"{link_to(FULL_SIZE)}?tool=check")
    check(page, repr(energized))
    page.click("#zoom-marked")
    expect(page.locator("#legend")).to_contain_text("missing")
    expect(page.locator("#legend")).to_be_in_viewport(ratio=1)


def test_a_verdict_that_is_taller_than_the_room_under_the_board_shows_its_first_line(new_page, link_to):
    page, rows = new_page(**PHONE), DAY_16.translate(str.maketrans("/\\", "\\/")).split()
    page.goto(f"{link_to(DAY_16)}?tool=check")
    check(page, repr({state[:2] for state in plain.search(rows, (0, 0, 0, 1))}))
    expect(page.locator(".mistakes")).to_be_visible()
    expect_in_sight(page, "#finding h2")
    page.goto(page.url + "&more=1")
    expect_in_sight(page, "#finding h2")
