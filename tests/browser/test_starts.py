"""Starts that show at once, the sweep, and what a first view holds."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import expect_in_sight, slide, tile_centre
from tests.browser.keys import hold
from tests.mirrors import plain
from tests.samples import DAY_16, FULL_SIZE

# The tiles that the canvas paints in either of the two colours of energized tiles, as # and .
PAINTED = """() => {
    const { width, height } = lit;
    const reds = lit.getContext("2d").getImageData(0, 0, width, height).data.filter((_, at) => at % 4 === 0);
    return Array.from(reds, (red) => (red > 64 ? "#" : ".")).join("");
}"""


def opened(page, link):
    """Open a link, and return a list that collects the page's later requests."""
    with page.expect_request_finished(lambda request: request.url.endswith("/starts.bin")):
        page.goto(link)
    page.evaluate("() => new Promise((resolve) => requestIdleCallback(resolve, { timeout: 5000 }))")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    return asked


def test_pointing_paints_the_right_tiles_with_no_request(page, link_to):
    link = link_to("\n".join(row[:70] for row in FULL_SIZE.split()[:40]))
    asked = opened(page, link)
    for start, tile in {
        "top-31": (1, 31),
        "bottom-9": (40, 9),
        "left-22": (22, 1),
        "right-5": (5, 70),
    }.items():
        page.mouse.move(*tile_centre(page, *tile))
        right = "".join(page.request.get(f"{link}/map.txt?start={start}").text().split())
        expect(page.locator("#previewed")).to_contain_text(f"{start} energizes {right.count('#')} tile")
        assert page.evaluate(PAINTED) == right
    page.mouse.move(0, 0)
    expect(page.locator("#lit")).to_be_hidden()
    assert asked == []


def test_a_held_arrow_asks_only_when_it_is_let_go(page, link_to):
    asked = opened(page, link_to(DAY_16) + "?start=top-1")
    page.focus("#board")
    hold(page, "ArrowRight", 11)
    expect(page.locator("#previewed")).to_contain_text("right-3 energizes")
    assert len(asked) == 1
    page.keyboard.up("ArrowRight")
    expect(page.locator("#heat")).to_have_attribute("data-shown", "right-3")
    expect(page.locator("#lit")).to_be_hidden()


def test_a_finger_slides_down_the_edge_and_the_page_keeps_still(phone, link_to):
    asked = opened(phone, link_to(DAY_16))
    lift = slide(phone, [tile_centre(phone, row, 0.4) for row in (8, 7, 5, 3)], lift=False)
    expect(phone.locator("#previewed")).to_have_text("left-3 energizes 49 tiles")
    assert (asked, phone.evaluate("scrollY")) == ([], 0)
    lift()
    expect(phone.locator("#energized")).to_have_text("49")


def test_the_sweep_keeps_the_running_best_is_shared_at_a_start_and_ends_on_the_winner(page, link_to):
    page.goto(link_to(DAY_16))
    page.click("#tool-sweep")
    expect(page.locator("#sweep-play")).to_have_accessible_name("Pause")
    page.fill("#sweep-scrubber", "2")
    expect(page.locator("#leading")).to_have_text("46 from left-1")
    page.click("#sweep-step-forward")
    page.click("#sweep-step-forward")
    expect(page.locator("#energized")).to_have_text("51")
    page.goto(page.input_value("#link"))
    expect(page.locator("#tried")).to_have_text("5")
    expect(page.locator("#leading")).to_have_text("51 from top-4")
    page.click("[data-start=left-5]")
    expect(page.locator("#tried")).to_have_text("37")
    page.click("#sweep-play")
    expect(page).to_have_url(re.compile("start=top-4.*swept=all"))
    expect(page.locator("#heat")).to_have_attribute("data-shown", "top-4")
    expect(page.locator("#tried")).to_have_text("40")
    page.go_back()
    expect(page.locator("#tried")).to_have_text("5")


def test_playback_counts_the_search_as_a_plain_one_does(page, link_to):
    page.goto(link_to(DAY_16) + "?step=25")
    steps = plain.search(DAY_16.split(), (0, 0, 0, 1)).values()
    for step in (25, 30):
        page.fill("#scrubber", str(step))
        expect(page.locator("#alive")).to_have_text(str(sum(reached == step for reached in steps)))
        expect(page.locator("#seen")).to_have_text(str(sum(reached <= step for reached in steps)))
    # One beam goes round each way. Each comes back through the splitter, to a state that it began with.
    page.goto(link_to("/-\\\n\\./\n") + "?start=top-2&step=6")
    expect(page.locator("#ended")).to_have_text("0")
    page.click("#step-forward")
    expect(page.locator("#ended")).to_have_text("2")


@pytest.mark.parametrize("query", ["?step=9", "?tool=sweep&start=top-4"])
def test_a_paused_link_opens_with_its_player_in_sight(phone, link_to, query):
    phone.goto(link_to(DAY_16) + query)
    expect_in_sight(phone, "#board", "#legend", ".transport", ".readout")


def test_the_zoom_is_in_the_link_and_comes_back(page, link_to):
    page.goto(link_to(FULL_SIZE))
    page.click("#zoom-in")
    zoomed = page.get_attribute("#stage", "viewBox")
    page.click("#tool-check")
    expect(page.locator("#output")).to_be_visible()
    page.goto(page.input_value("#link"))
    expect(page.locator("#stage")).to_have_attribute("viewBox", zoomed)


def test_an_export_has_the_step_that_the_player_has_moved_to(page, link_to):
    page.goto(link_to(DAY_16) + "?step=9&more=1&layer=directions")
    page.click("#step-back")
    with page.expect_download() as download:
        page.get_by_role("link", name="SVG").click()
    assert download.value.suggested_filename.endswith("-left-1-directions-step-8.svg")
    assert "Step 8<" in download.value.path().read_text()


def test_the_first_view_is_calm(page, link_to):
    page.goto(link_to(FULL_SIZE))
    controls = page.locator("main").locator(
        "a:not([data-start]), button, input, select, summary, [tabindex='0']"
    )
    assert 9 < controls.filter(visible=True).count() <= 13


def test_an_answer_is_checked_without_seeing_the_right_one(page):
    page.goto("/")
    page.fill("#text", DAY_16)
    page.check("#hide")
    page.get_by_role("button", name="Solve").click()
    page.fill("#output", "50")
    page.check("#part-2")
    page.click("#check")
    expect(page.locator("#finding")).to_contain_text("50 is too low")
    page.mouse.move(*tile_centre(page, 1, 4))
    expect(page.locator("#tip")).to_have_text("top-4")
    assert not re.search(r"\b(46|51)\b", page.inner_text("body"))
    page.click("#unhide")
    expect(page.locator("#part2")).to_be_visible()
    page.go_back()
    expect(page.locator("#unhide")).to_be_visible()
    assert not re.search(r"\b(46|51)\b", page.inner_text("body"))


def test_hidden_answers_stay_hidden_in_every_tool_and_in_recent(page, link_to):
    page.goto(link_to(DAY_16) + "?hide=answers&step=33&more=1")
    for control, shows in [
        ("#layer-core", "#layer-core[aria-current]"),
        ("#watch-sweep", "#sweep-play.playing"),
        ("#tool-compare", "#comparing"),
        ("[data-start=top-4]", "#heat[data-against=top-4]"),
        ("#tool-edit", "#edit"),
        (".brand", "#latest a"),
        ("#latest a", "#unhide"),
    ]:
        assert not re.search(r"\b(45|46|51)\b", page.inner_text("body"))
        page.click(control)
        expect(page.locator(shows)).to_be_visible()
    page.click("#unhide")
    expect(page.locator("#part2")).to_be_visible()
    page.click(".brand")
    page.get_by_role("link", name="Part 2: 51").click()
    expect(page.locator("#part2")).to_be_visible()


@pytest.mark.parametrize(
    ("query", "play", "named"),
    [
        ("step=2", "#play", "step-{step}"),
        ("tool=sweep&start=top-1", "#sweep-play", "sweep-top-{column}"),
    ],
    ids=["playback", "sweep"],
)
def test_an_export_in_mid_run_is_of_the_moment_on_the_screen(page, link_to, query, play, named):
    page.goto(f"{link_to(DAY_16)}?more=1&{query}")
    page.click(play)
    page.wait_for_function("() => document.querySelector('.readout strong').textContent >= 4")
    with page.expect_download() as download:
        page.get_by_role("link", name="PNG").click()
    expect(page.locator(play)).to_have_accessible_name("Play")
    shown = int(page.inner_text(".readout strong"))
    assert download.value.suggested_filename.endswith(named.format(step=shown, column=shown - 1) + ".png")


def test_share_during_the_sweep_can_be_read_after_the_swap_that_it_brings(page, link_to):
    page.goto(link_to(DAY_16) + "?tool=sweep")
    page.wait_for_function("() => tried.textContent > 1")
    page.click("#share-link")
    expect(page.locator("#heat")).not_to_have_attribute("data-shown", "left-1")
    assert page.inner_text("#share-link") == "Copied"


@pytest.mark.parametrize("options", [{}, {"java_script_enabled": False}], ids=["script", "no script"])
def test_a_best_start_is_the_second_in_a_comparison(new_page, link_to, options):
    page = new_page(**options)
    page.goto(link_to(DAY_16) + ("/scan?more=1" if options else "?more=1"))
    page.click("#tool-compare")
    expect(page.locator("#comparing")).to_be_visible()
    page.click(".leaders a[data-pick=top-4]")
    expect(page.locator("#comparing")).to_contain_text("left-1 energizes 46 and top-4 energizes 51")
