"""Setting a puzzle on a phone, the harder kinds, and sheets on paper."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from app.gogen.photo import look_at
from app.gogen.puzzle import Gogen
from app.settings import Settings
from tests.browser.visits import board, keep, next_page, place
from tests.gogen.drawn import encoded
from tests.marks import needs_pictures
from tests.samples import GOGEN, GOGEN_WORDS, SLIPPED, STALLS


def press(page, name):
    with next_page(page):
        page.get_by_role("button", name=name).first.tap()


def finish(page):
    """Fill the open puzzle in with its solution."""
    link = page.get_attribute("#game", "data-link").partition("/play")[0]
    solution = "".join(page.request.get(f"{link}.json").json()["solutions"][0])
    place(page, [cell for cell, letter in enumerate(board(page)) if letter == "."], solution)


def test_what_was_chosen_outlasts_a_reload(phone):
    for path, label, box in [("/gogen/new", "Ultra", "#words"), ("/gogen/sheet", "My own", "textarea")]:
        phone.goto(path)
        phone.locator("label", has_text=label).tap()
        phone.fill(box, "kept")
        phone.reload()
        expect(phone.get_by_role("radio", name=label)).to_be_checked()
        expect(phone.locator(box)).to_have_value("kept")


def test_a_sheets_ticks_outlast_a_reload_though_the_list_changes(phone, link_to):
    for text in (GOGEN, STALLS):
        phone.goto(link_to(text))
    phone.goto("/gogen/sheet")
    phone.get_by_label("My own").check()
    phone.get_by_label("FABLE").check()
    phone.get_by_label("With solutions").check()
    phone.select_option("[name=per_page]", "2")
    other = phone.context.new_page()
    other.goto(link_to(GOGEN))
    phone.reload()
    ticked = phone.locator("#own-puzzles label:has(:checked)")
    expect(ticked).to_have_text([re.compile("FABLE")])
    phone.get_by_role("button", name="Clear").tap()
    expect(ticked).to_have_count(0)
    phone.get_by_role("button", name="Undo").tap()
    press(phone, "Make the sheet")
    assert phone.url.endswith(f"ids={link_to(GOGEN).split('/')[-1]}&per_page=2&solutions=1")
    phone.go_back()
    expect(ticked).to_have_text([re.compile("FABLE")])


@pytest.mark.parametrize("has_script", [True, False])
def test_a_field_that_is_hidden_does_not_hold_up_a_sheet(new_page, link_to, has_script):
    page = new_page() if has_script else new_page(java_script_enabled=False)
    for source, links, made in [
        ("Last 7 days", "no link", "7 Gogens"),
        ("My own", link_to(GOGEN), "1 Gogen"),
    ]:
        page.goto("/gogen/sheet?source=own")
        page.fill("textarea", links)
        page.get_by_label("New", exact=True).check()
        page.get_by_label("How many").fill("20")
        page.get_by_role("button", name="Make the sheet").click()
        expect(page.locator("#count input:focus" if has_script else "#problem")).to_be_visible()
        page.get_by_label(source).check()
        page.get_by_role("button", name="Make the sheet").click()
        expect(page.locator("h1")).to_have_text(f"{made} to print")


def test_a_puzzle_is_set_changed_shared_and_played(phone):
    phone.goto("/gogen/new")
    phone.fill("#words", "oswin cake r2d2")
    phone.fill("#title", "Oswin is 9")
    phone.get_by_role("button", name="Make it").tap()
    expect(phone.locator("#problem")).to_contain_text("R2D2")
    phone.reload()
    expect(phone.locator("#words")).to_have_value("oswin cake r2d2")
    phone.fill("#words", "oswin cake zoo")
    press(phone, "Make it")
    expect(phone.locator("#kept li")).to_have_text(["OSWIN", "CAKE"])
    expect(phone.locator("#left-out")).to_contain_text("ZOO has a Z")
    added = phone.locator("#added li:not(.spare)").all_inner_texts()
    first_id = re.search(r"/gogen/(\w+)", phone.url)[1]
    for change in ("Swap", "Strike out"):
        press(phone, change)
        assert added[0] not in phone.locator("#added li:not(.spare)").all_inner_texts()
        expect(phone.locator("#verdict")).to_be_in_viewport(ratio=1)
        assert phone.evaluate("(id) => `gridlight.1.puzzles.gogen/${id}` in localStorage", first_id)
        phone.tap("#undo")
        expect(phone.locator("#added li:not(.spare)")).to_have_text(added)
    phone.goto(phone.input_value("#link"))
    expect(phone.locator(".titled")).to_be_in_viewport()
    finish(phone)
    expect(phone.locator("#result")).to_contain_text("Oswin is 9")
    phone.goto("/gogen/sheet?source=own")
    phone.get_by_label("Oswin is 9").first.check()
    press(phone, "Make the sheet")
    expect(phone.locator(".paper .title")).to_contain_text("Oswin is 9")


def test_a_puzzle_that_is_set_stays_one_thing(phone):
    phone.goto("/gogen/new")
    phone.fill("#words", "bacad eafag haiaj oswin *")
    phone.fill("#title", "Oswin is 8")
    press(phone, "Make it")
    first = phone.url
    for button in ("Keep it", "Another"):
        press(phone, button)
    phone.tap("#relist")
    phone.fill("#words", "oswin* cake")
    press(phone, "Make it")
    made = phone.url.partition("?")[0]
    phone.tap("#rename")
    phone.fill("#title", "Oswin is 9")
    press(phone, "Save")
    assert phone.url.partition("?")[0] == made

    phone.get_by_role("link", name="Play it").tap()
    phone.tap("#edit-text")
    phone.fill("#words", phone.input_value("#words") + " NIWSO")
    press(phone, "Play")
    expect(phone.locator("h1")).to_contain_text("Oswin is 9")
    expect(phone.locator("#to-setter")).to_be_visible()
    expect(phone.locator("#warning")).to_have_count(0)
    phone.goto("/")
    expect(phone.locator("li[data-id] strong")).to_have_text(["Oswin is 9"])
    phone.tap("li[data-id] .forget")
    expect(phone.locator("li[data-id]")).to_have_count(0)
    phone.get_by_role("button", name="Undo").tap()
    phone.tap("li[data-id] a")
    expect(phone.locator("#kept li")).to_have_text(["OSWIN*", "CAKE"])
    expect(phone.locator("#added li", has_text="NIWSO")).to_be_visible()
    phone.get_by_text("other versions").tap()
    phone.locator("#versions a").last.tap()
    expect(phone.locator("h1")).to_contain_text("Oswin is 8")
    assert phone.url.partition("?")[0] == first.partition("?")[0]


def test_an_earlier_releases_own_puzzle_reopens_its_setter(phone, link_to):
    keep(phone, {f"puzzles.{link_to(GOGEN)[1:]}": {"name": "FABLE", "own": "1", "title": "For Ann"}})
    phone.goto(link_to(GOGEN) + "/play?title=Mistaken")
    phone.goto("/")
    phone.get_by_role("link", name="For Ann").tap()
    expect(phone.locator("#added")).to_contain_text("FABLE")


def test_puzzles_gather_on_a_sheet_in_the_order_chosen(phone, link_to):
    for path in (link_to(STALLS) + "?title=B", link_to(GOGEN) + "/set?title=A", link_to(SLIPPED) + "/play"):
        phone.goto(path)
        phone.tap("#add-to-sheet")
        expect(phone.locator("#gathered")).to_be_visible()
    phone.get_by_role("button", name="Take off FABLE").tap()
    phone.get_by_role("button", name="Move up A").tap()
    phone.reload()
    expect(phone.locator("#gathered span")).to_have_text(["1. A", "2. B"])
    press(phone, "Make the sheet")
    phone.tap("#add-to-sheet")
    for label in ("New", "Ultra", "Easy"):
        phone.get_by_role("radio", name=label).check()
    phone.get_by_label("How many").fill("1")
    press(phone, "Make the sheet")
    expect(phone.locator(".paper .title")).to_contain_text(["1. A", "2. B", "3. Ultra Gogen"])
    phone.get_by_role("link", name="Start a new sheet").tap()
    expect(phone.get_by_role("button", name="Make the sheet")).to_be_visible()
    expect(phone.locator("#gathered")).to_be_hidden()
    phone.get_by_role("button", name="Start from it").tap()
    expect(phone.locator("#gathered span")).to_have_text(["1. A", "2. B", "3. Ultra Gogen"])
    expect(phone.get_by_label("How many")).to_have_value("1")


def test_a_new_version_takes_the_old_ones_place_on_a_sheet(phone, link_to):
    first, second = link_to(GOGEN), link_to(STALLS)
    phone.goto(f"{first}/set?title=A")
    phone.tap("#add-to-sheet")
    expect(phone.locator("#gathered span")).to_have_text("1. A")
    phone.goto(f"{second}/set?title=A&replaces={first.split('/')[-1]}")
    phone.goto("/gogen/sheet")
    expect(phone.locator("#gathered span")).to_have_text("1. An earlier version of A")
    phone.go_back()
    phone.tap("#add-to-sheet")
    expect(phone.locator("#gathered input")).to_have_value(f"{second}?title=A")


def test_a_puzzle_is_added_to_a_sheet_without_javascript(no_script, link_to):
    no_script.goto(link_to(GOGEN) + "/play?title=For+Ann")
    no_script.click("#add-to-sheet")
    no_script.get_by_role("button", name="Make the sheet").click()
    expect(no_script.locator(".paper .title")).to_contain_text("For Ann")


@pytest.mark.parametrize("style", ["Uber", "Ultra"])
def test_a_harder_daily_has_a_streak_of_its_own(new_page, style):
    page = new_page()
    page.goto("/")
    page.get_by_role("link", name=f"Today's {style}").click()
    expect(page).to_have_url(f"/gogen/today?style={style.lower()}")
    finish(page)
    expect(page.locator("#result")).to_contain_text(f"{style} Gogen · {datetime.now(UTC).day} ")
    page.goto("/gogen/days")
    expect(page.locator("#streak")).to_have_text("0")
    page.get_by_role("link", name=style, exact=True).click()
    expect(page.locator("#streak")).to_have_text("1")


def on_paper(page, paper="A4", landscape=False):
    return pytest.importorskip("pypdfium2").PdfDocument(page.pdf(format=paper, landscape=landscape))


@pytest.mark.parametrize("per_page", [None, 1, 2, 4, 6])
def test_every_paper_holds_its_page_either_way_up(page, link_to, per_page):
    link = link_to(GOGEN)
    ids = ",".join([link.split("/")[-1]] * (per_page or 1))
    page.goto(f"/gogen/sheet?ids={ids}&per_page={per_page}&solutions=1" if per_page else f"{link}/play")
    for paper in ("A4", "Letter", "A5"):
        for landscape in (False, True):
            with on_paper(page, paper, landscape) as pdf:
                first = pdf[0].get_textpage().get_text_range()
                counts = {len(re.findall(word, first)) for word in GOGEN_WORDS.split()}
                assert (len(pdf), counts) == (2 if per_page else 1, {per_page or 1}), (paper, landscape)


@needs_pictures
@pytest.mark.xdist_group("pictures")  # That worker has loaded the models already.
def test_a_printed_sheet_is_read_back_and_its_code_leads_to_its_hints(page, link_to, address):
    page.goto(
        f"/gogen/sheet?ids={','.join(link_to(text).split('/')[-1] for text in (GOGEN, STALLS))}&per_page=2"
    )
    with on_paper(page) as pdf:
        bitmap = pdf[0].render(scale=3)
        top = bitmap.to_numpy()[: bitmap.height // 2].copy()
        seen = look_at(encoded(bitmap.to_pil()), Settings())
    assert Gogen.of(seen.givens, seen.words) == Gogen.from_text(GOGEN)
    link, *_ = pytest.importorskip("cv2").QRCodeDetectorAruco().detectAndDecode(top)
    assert link == f"{address.rstrip('/')}{link_to(GOGEN)}/play"
