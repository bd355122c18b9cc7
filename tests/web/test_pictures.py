"""Pictures through the API, the command and the forms."""

import io
import json
import subprocess

import pytest

from app.gogen.puzzle import Gogen
from app.web.services import services
from tests.gogen.drawn import Style, encoded, page
from tests.samples import DAY_16, GOGEN, GOGEN_SOLUTION, GOGEN_WORDS
from tests.servers import GRIDLIGHT
from tests.web.test_gogen import FORM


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
        ({"words": False}, "", "no words"),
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
    data = FORM | {"photo": (io.BytesIO(drawn(grid=False)), "words.png")}
    assert "it has one solution" in client.post("/gogen/form", data=data).text


def test_a_doubt_is_never_shown_as_sure(client):
    query = {"grid": Gogen.from_text(GOGEN).givens, "words": GOGEN_WORDS}
    assert "All read" in client.get("/gogen/glance", query_string=query).text
    for change in ({"unsure": "0"}, {"unsure": "JIG"}, {"words": "JIG"}, {"words": GOGEN_WORDS + "WX"}):
        assert "All read" not in client.get("/gogen/glance", query_string=query | change).text


def test_pictures_and_text_have_their_own_limits(make_app):
    padded = drawn().ljust(300_000, b"\0")
    client = make_app(max_request_bytes=200_000, max_picture_bytes=300_000).test_client()
    assert client.post("/api/solve", data=padded).status_code == 200
    for data in (padded + b"\0", DAY_16.encode().ljust(200_001)):
        assert client.post("/api/solve", data=data).status_code == 413
        reply = client.post("/puzzles", data={"text": "half typed", "file": (io.BytesIO(data), "x")})
        assert (reply.status_code, "half typed</textarea>" in reply.text) == (413, True)
