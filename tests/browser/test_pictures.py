"""From a picture to play, on a phone."""

import base64

import pytest
from playwright.sync_api import expect

from app.gogen.puzzle import Gogen
from tests.browser.conftest import PHONE
from tests.browser.visits import GIVENS, board, expect_board, reopened
from tests.gogen.drawn import Style, encoded, page, photographed
from tests.marks import needs_pictures
from tests.samples import GOGEN, GOGEN_WORDS

# One worker takes all the tests that send a picture, so that only its server loads the models.
SENDS_PICTURES = [needs_pictures, pytest.mark.xdist_group("pictures in the browser")]
pytestmark = SENDS_PICTURES

PATIENCE = 60_000


def drawn(**style):
    return page(Gogen.from_text(GOGEN), Style(**style))


def photograph(phone, data, name="paper.png"):
    phone.set_input_files(
        "[name=photo]", {"name": name, "mimeType": f"image/{name.split('.')[1]}", "buffer": data}
    )


def expect_read(phone, said="All read, and it has one solution"):
    expect(phone.locator("#as-read")).to_contain_text(said, timeout=PATIENCE)


def test_a_large_photo_is_shrunk_reviewed_and_played(phone):
    photo = photographed(drawn(title="Gogen", side="right", columns=1), 1)
    data = encoded(photo.resize((photo.width * 4, photo.height * 4)), ".jpg", 95, exif_turn=1)
    phone.add_init_script("""const send = fetch, held = new Promise((resolve) => (window.letGo = resolve));
        fetch = (url, options) => {
            if (!options?.body) return send(url, options);
            sessionStorage.sent = options.body.get('photo').size;
            return location.pathname === '/' ? held.then(() => send(url, options)) : send(url, options);
        }""")
    phone.goto("/")
    expect(phone.get_by_text("Photograph it")).to_be_in_viewport()
    expect(phone.locator("[name=photo]")).to_have_attribute("capture", "environment")
    photograph(phone, data, "paper.jpeg")
    expect(phone.locator("progress")).to_be_in_viewport()
    phone.evaluate("letGo()")
    expect_read(phone)
    for part in ("#seen img", ".inputs", "#words", "button.primary"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    assert int(phone.evaluate("sessionStorage.sent")) < len(data) / 3
    assert "data:image" not in phone.evaluate("JSON.stringify([localStorage, sessionStorage, history.state])")
    phone.get_by_role("button", name="Play").tap()
    expect(phone.locator(".tray button")).to_have_count(16)
    assert board(phone) == GIVENS
    phone.go_back()
    expect_read(phone)


def test_a_grid_with_no_words_waits_for_a_signal_asks_for_them_and_is_kept(phone):
    phone.goto("/gogen/form")
    phone.context.set_offline(True)
    photograph(phone, encoded(drawn(words=False)))
    expect(phone.locator("#of-files")).to_contain_text("The picture was not read. It waits here")
    phone.context.set_offline(False)
    phone.get_by_role("button", name="Send it again").tap()
    expect_read(phone, "Type the words")
    phone = reopened(phone, "/gogen/form")
    expect_board(phone, GIVENS)
    photograph(phone, encoded(drawn(grid=False)))
    expect_read(phone)


def test_a_screenshot_is_pasted_and_a_bad_one_leaves_the_box_alone(phone):
    paste = """data => {
        const clipboardData = new DataTransfer();
        const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt());
        clipboardData.items.add(new File([bytes], 'image.png', { type: 'image/png' }));
        text.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    }"""
    phone.goto("/")
    phone.fill("#text", "half typed")
    phone.evaluate(paste, base64.b64encode(encoded(drawn())[:900]).decode())
    expect(phone.locator("#problem")).to_contain_text("damaged", timeout=PATIENCE)
    expect(phone.locator("#text")).to_have_value("half typed")
    phone.evaluate(paste, base64.b64encode(encoded(drawn())).decode())
    expect_read(phone)


def test_a_doubt_is_marked_until_it_is_mended(phone):
    words = " ".join(GOGEN_WORDS.split()).replace("JIG", "JUG")
    phone.goto(f"/gogen/glance?grid=M{GIVENS[1:]}&unsure=0+JUG&words={words}")
    expect(phone.locator(".unsure")).to_have_count(2)
    phone.tap("[data-word=JUG]")
    phone.keyboard.type("jig")
    phone.tap("[name=cell0]")
    phone.keyboard.type("w")
    phone.reload()
    expect(phone.locator("#as-changed")).to_be_visible()
    expect(phone.locator(".unsure:visible")).to_have_count(0)
    phone.get_by_role("button", name="Play").tap()
    expect(phone.locator("#level")).to_have_text("easy")


def test_a_picture_from_the_gallery_says_what_it_replaced_and_one_tap_undoes_it(phone):
    phone.goto("/gogen/form")
    phone.fill("[name=cell0]", "q")
    phone.fill("#words", "quiet")
    with phone.expect_request("**/gogen/camera"), phone.expect_file_chooser() as chooser:
        phone.tap("[name=file]")
    chooser.value.set_files({"name": "paper.png", "mimeType": "image/png", "buffer": encoded(drawn())})
    expect_read(phone)
    expect(phone.locator("ul.notes")).to_contain_text("The grid that you had is replaced")
    phone.tap("#undo")
    expect(phone.locator("#words")).to_have_value("QUIET")
    assert board(phone) == "Q" + "." * 24


def test_light_ink_on_a_large_transparent_picture_is_kept(phone):
    image = drawn(paper=None, ink="white")
    phone.goto("/")
    photograph(phone, encoded(image.resize((image.width * 4, image.height * 4))).ljust(900_000, b"\0"))
    expect_read(phone)


def test_without_javascript(new_page):
    phone = new_page(java_script_enabled=False, **PHONE)
    phone.goto("/")
    photograph(phone, encoded(drawn()))
    phone.get_by_role("button", name="Read it").tap(timeout=PATIENCE)
    expect_read(phone)
    expect(phone.locator("#seen img")).to_be_visible()
    phone.get_by_role("button", name="Play").tap()
    expect(phone.locator("#cell-0")).to_have_value("W")
