"""Pictures through the API, the command and the forms."""

import io
import json
import subprocess

import pytest

from app.gogen.puzzle import Gogen
from app.web.services import services
from tests.gogen.drawn import Style, encoded, page
from tests.marks import READS_PICTURES
from tests.samples import DAY_16, GOGEN, GOGEN_GRID, GOGEN_SOLUTION, GOGEN_WORDS
from tests.servers import GRIDLIGHT
from tests.web.forms import Form
from tests.web.test_gogen import FORM

pytestmark = READS_PICTURES


def drawn(**style):
    return encoded(page(Gogen.from_text(GOGEN), Style(**style)))


def test_the_api_and_the_command_answer_as_for_text(client, tmp_path):
    answer = client.post("/api/solve", data=drawn()).json
    assert answer == client.post("/api/solve", data=GOGEN).json | {
        "notes": ["Read the puzzle from a picture."]
    }
    assert client.post("/api/solve", data={"file": (io.BytesIO(drawn()), "paper.png")}).json == answer
    (tmp_path / "paper.png").write_bytes(drawn())
    done = subprocess.run(
        [*GRIDLIGHT, "solve", tmp_path / "paper.png", "--json"], capture_output=True, text=True
    )
    assert (json.loads(done.stdout), done.stderr) == (answer, "")


@pytest.mark.parametrize(
    ("style", "query", "said"),
    [
        ({"words": False, "title": "Gogen"}, "", "no words"),
        ({"grid": False}, "", "No 5×5 grid"),
        ({}, "?kind=mirrors", "only from text"),
    ],
)
def test_the_api_says_what_is_missing(client, style, query, said):
    reply = client.post(f"/api/solve{query}", data=drawn(**style))
    assert (reply.status_code, said in reply.json["error"]) == (422, True)


def test_the_form_comes_back_filled_in_with_no_solution_and_nothing_stored(make_app, monkeypatch):
    app = make_app()
    monkeypatch.setattr(services(app).store, "save", None)
    reply = app.test_client().post("/puzzles", data={"file": (io.BytesIO(drawn()), "paper.png")})
    assert all(
        part in reply.text
        for part in ("it has one solution", "data:image/jpeg", " ".join(GOGEN_WORDS.split()))
    )
    assert (GOGEN_SOLUTION[:5] in reply.text, reply.cache_control.no_store) == (False, True)


def test_a_picture_of_the_words_completes_a_typed_grid(client):
    data = FORM | {"words": "", "photo": (io.BytesIO(drawn(grid=False)), "words.png")}
    assert "it has one solution" in client.post("/gogen/form", data=data).text


def test_two_pictures_make_one_puzzle_and_so_do_a_picture_and_the_box(client):
    def file(**style):
        return io.BytesIO(drawn(**style)), "part.png"

    for data in (
        {"file": [file(words=False, title="Gogen"), file(grid=False)]},
        {"file": file(words=False, title="Gogen"), "text": GOGEN_WORDS},
        {"file": file(grid=False), "text": GOGEN_GRID},
    ):
        assert "All read, and it has one solution" in client.post("/puzzles", data=data).text


def test_pictures_and_text_have_their_own_limits(make_app):
    padded = drawn().ljust(300_000, b"\0")
    client = make_app(max_request_bytes=200_000, max_picture_bytes=300_000).test_client()
    assert client.post("/api/solve", data=padded).status_code == 200
    for data in (padded + b"\0", DAY_16.encode().ljust(200_001)):
        assert client.post("/api/solve", data=data).status_code == 413
        reply = client.post("/puzzles", data={"text": "half typed", "file": (io.BytesIO(data), "x")})
        assert (reply.status_code, "half typed</textarea>" in reply.text) == (413, True)


@pytest.mark.parametrize("left", ["quiet\nplums", DAY_16])
def test_a_whole_uber_is_joined_to_nothing_and_undo_gives_the_box_back(client, link_to, left):
    uber = Gogen.from_text(GOGEN.replace("FABLE", "ABLE"))
    review = Form.at(client, "/").typed(text=left).upload(encoded(page(uber, Style())))
    assert review.press("Solve").reply.location == link_to(uber.text)
    assert review.press("Undo")["text"] == left


def test_mirror_rows_are_not_the_words_of_a_pictured_grid(client):
    review = Form.at(client, "/").typed(text=DAY_16).upload(drawn(words=False, title="Gogen"))
    assert (review["words"], "in the box is left out" in review.reply.text) == ("", True)


@pytest.mark.parametrize("is_together", [True, False])
def test_a_list_may_be_in_two_pictures(client, link_to, is_together):
    words = GOGEN_WORDS.split()
    first, second = (
        encoded(page(Gogen.of("." * 25, half), Style(grid=False))) for half in (words[:6], words[6:])
    )
    form = Form.at(client, "/gogen/form", grid=GOGEN_GRID.replace("\n", ""))
    if is_together:
        review = form.upload(first, second).press("They are one list")
    else:
        review = form.upload(first).upload(second).press("Add them")
    assert "data:image/jpeg" in review.reply.text
    assert review.press("Solve").reply.location == link_to(GOGEN)


def test_a_picture_of_more_words_is_asked_about_at_the_box(client, link_to):
    typed = f"{GOGEN_GRID}\nFABLE\n"
    asked = Form.at(client, "/").typed(text=typed).upload(drawn(grid=False))
    assert asked.press("Leave it out")["text"] == typed
    assert asked.press("Add them").press("Solve").reply.location == link_to(GOGEN)


def test_a_second_picture_is_not_dropped_unseen(client):
    other = encoded(
        page(Gogen.of("." * 25, ["BLOCK", "FIXING", "HACKER", "INVERT", "POWDER"]), Style(grid=False))
    )
    reply = client.post(
        "/gogen/form", data={"file": [(io.BytesIO(data), "a.png") for data in (drawn(), other)]}
    )
    assert (reply.status_code, "different lists of words" in reply.text) == (422, True)
