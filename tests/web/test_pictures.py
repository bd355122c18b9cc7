"""Pictures through the API, the command and the forms.

Only one picture is really read. The others are stand-ins that carry their own transcripts.
"""

import io
import json

import pytest

from app.cli import main
from app.gogen.puzzle import Gogen
from app.picture_reader.worker import WORKER
from app.web.services import services
from tests.gogen.drawn import Style, encoded, page
from tests.marks import READS_PICTURES
from tests.samples import DAY_16, GOGEN, GOGEN_GRID, GOGEN_SOLUTION, GOGEN_WORDS
from tests.web.forms import Form
from tests.web.test_gogen import FORM

pytestmark = READS_PICTURES

PUZZLE = Gogen.from_text(GOGEN)
STAND_IN = b"\x89PNG stand-in"


def stand_in(givens=PUZZLE.givens, words=PUZZLE.words):
    transcript = {"givens": givens, "words": words, "picture": "data:image/jpeg;base64,AAAA"}
    return STAND_IN + json.dumps(transcript).encode()


WHOLE, GRID_ALONE, WORDS_ALONE = stand_in(), stand_in(words=[]), stand_in(givens=None)


@pytest.fixture(autouse=True)
def _reading_stand_ins(remembering_worker, monkeypatch):
    really_ask = WORKER._ask

    def ask(job, seconds):
        _, is_stand_in, transcript = job.partition(STAND_IN)
        return {"result": json.loads(transcript)} if is_stand_in else really_ask(job, seconds)

    monkeypatch.setattr(WORKER, "_ask", ask)


@pytest.fixture(scope="module")
def paper():
    return encoded(page(PUZZLE, Style()))


def as_file(data):
    return io.BytesIO(data), "paper.png"


def test_the_api_and_the_command_answer_as_for_text(client, paper, tmp_path, capsys):
    answer = client.post("/api/solve", data=paper).json
    for_text = client.post("/api/solve", data=GOGEN).json
    assert answer == for_text | {"notes": ["Read the puzzle from a picture."]}
    assert client.post("/api/solve", data={"file": as_file(paper)}).json == answer
    (tmp_path / "paper.png").write_bytes(paper)
    assert main(["solve", str(tmp_path / "paper.png"), "--json"]) == 0
    printed = capsys.readouterr()
    assert (json.loads(printed.out), printed.err) == (answer, "")


@pytest.mark.parametrize(
    ("data", "query", "said"),
    [
        (GRID_ALONE, "", "no words"),
        (WORDS_ALONE, "", "No 5×5 grid"),
        (WHOLE, "?kind=mirrors", "only from text"),
    ],
    ids=["a grid alone", "words alone", "another kind"],
)
def test_the_api_says_what_is_missing(client, data, query, said):
    reply = client.post(f"/api/solve{query}", data=data)
    assert (reply.status_code, said in reply.json["error"]) == (422, True)


def test_the_form_comes_back_filled_in_with_no_solution_and_nothing_stored(client, paper, monkeypatch):
    monkeypatch.setattr(services(client.application).store, "save", None)
    reply = client.post("/puzzles", data={"file": as_file(paper)})
    assert all(
        part in reply.text
        for part in ("it has one solution", "data:image/jpeg", " ".join(GOGEN_WORDS.split()))
    )
    assert (GOGEN_SOLUTION[:5] in reply.text, reply.cache_control.no_store) == (False, True)


def test_a_picture_of_the_words_completes_a_typed_grid(client):
    data = FORM | {"words": "", "photo": as_file(WORDS_ALONE)}
    assert "it has one solution" in client.post("/gogen/form", data=data).text


def test_two_pictures_make_one_puzzle_and_so_do_a_picture_and_the_box(client):
    for data in (
        {"file": [as_file(GRID_ALONE), as_file(WORDS_ALONE)]},
        {"file": as_file(GRID_ALONE), "text": GOGEN_WORDS},
        {"file": as_file(WORDS_ALONE), "text": GOGEN_GRID},
    ):
        assert "All read, and it has one solution" in client.post("/puzzles", data=data).text


def test_pictures_and_text_have_their_own_limits(make_app):
    padded = WHOLE.ljust(300_000)
    client = make_app(max_request_bytes=200_000, max_picture_bytes=300_000).test_client()
    assert client.post("/api/solve", data=padded).status_code == 200
    for data in (padded + b" ", DAY_16.encode().ljust(200_001)):
        assert client.post("/api/solve", data=data).status_code == 413
        reply = client.post("/puzzles", data={"text": "half typed", "file": (io.BytesIO(data), "x")})
        assert (reply.status_code, "half typed</textarea>" in reply.text) == (413, True)


@pytest.mark.parametrize("left", ["quiet\nplums", DAY_16])
def test_a_whole_uber_is_joined_to_nothing_and_undo_gives_the_box_back(client, link_to, left):
    uber = Gogen.from_text(GOGEN.replace("FABLE", "ABLE"))
    review = Form.at(client, "/").typed(text=left).upload(stand_in(uber.givens, uber.words))
    assert review.press("Solve").reply.location == link_to(uber.text)
    assert review.press("Undo")["text"] == left


def test_mirror_rows_are_not_the_words_of_a_pictured_grid(client):
    review = Form.at(client, "/").typed(text=DAY_16).upload(GRID_ALONE)
    assert (review["words"], "in the box is left out" in review.reply.text) == ("", True)


@pytest.mark.parametrize("is_together", [True, False])
def test_a_list_may_be_in_two_pictures(client, link_to, is_together):
    words = GOGEN_WORDS.split()
    first, second = stand_in(None, words[:6]), stand_in(None, words[6:])
    form = Form.at(client, "/gogen/form", grid=GOGEN_GRID.replace("\n", ""))
    if is_together:
        review = form.upload(first, second).press("They are one list")
    else:
        review = form.upload(first).upload(second).press("Add them")
    assert "data:image/jpeg" in review.reply.text
    assert review.press("Solve").reply.location == link_to(GOGEN)


def test_a_picture_of_more_words_is_asked_about_at_the_box(client, link_to):
    typed = f"{GOGEN_GRID}\nFABLE\n"
    asked = Form.at(client, "/").typed(text=typed).upload(WORDS_ALONE)
    assert asked.press("Leave it out")["text"] == typed
    assert asked.press("Add them").press("Solve").reply.location == link_to(GOGEN)


def test_a_second_picture_is_not_dropped_unseen(client):
    other = stand_in(None, ["BLOCK", "FIXING", "HACKER", "INVERT", "POWDER"])
    reply = client.post("/gogen/form", data={"file": [as_file(WHOLE), as_file(other)]})
    assert (reply.status_code, "different lists of words" in reply.text) == (422, True)
