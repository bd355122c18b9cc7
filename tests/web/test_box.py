"""The box and the 5×5 form with their files, and addresses that have been mangled."""

import io
import re

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests.samples import DAY_16, GOGEN, GOGEN_GRID, GOGEN_WORDS, STALLS, WIDE_OPEN
from tests.web.forms import Form

PROGRAM = "import sys\n\ndef energized(grid):\n    for row in grid:\n        print(row)\n"
SHOPPING = "milk\neggs\nbread\n"
OTHER_GRID, OTHER_WORDS = STALLS.split("\n\n")
UNCERTAIN = {
    "program": PROGRAM,
    "list": SHOPPING,
    "notes": "Shopping\n--------\n- milk\n...\n",
    "grid": OTHER_GRID,
    "words": OTHER_WORDS,
    "damaged mirrors": "..|.\n./\n....\n",
    "damaged Gogen": STALLS.replace("G.Y.D", "G.Y."),
}


def box_with(client, text):
    return Form.at(client, "/").typed(text=text)


def form_with(client, grid=GOGEN_GRID, words=GOGEN_WORDS):
    return Form.at(client, "/gogen/form", grid=grid.replace("\n", ""), words=words)


def test_a_programs_file_wins_over_its_text(client, link_to):
    data = {"text": GOGEN, "file": (io.BytesIO(DAY_16.encode()), "in.txt")}
    assert client.post("/puzzles", data=data).location == link_to(DAY_16)


@pytest.mark.parametrize("title", ["", "Gogen", "Board", "BOARD", "Daily Gogen for Monday"])
def test_a_grid_and_words_are_joined_whichever_came_first(client, link_to, title):
    board = f"{title}\n{GOGEN_GRID}"
    for typed, uploaded in ((GOGEN_WORDS, board), (board, GOGEN_WORDS)):
        assert box_with(client, typed).upload(uploaded).reply.location == link_to(GOGEN)
        reply = client.post("/files", data={"text": typed, "file": (io.BytesIO(uploaded.encode()), "a")}).json
        assert (link_to(reply["text"]), reply["joined"]) == (link_to(GOGEN), True)
    assert form_with(client, grid="").upload(board).press("Solve").reply.location == link_to(GOGEN)


def test_a_damaged_board_still_joins_its_words(client):
    page = box_with(client, GOGEN_WORDS).upload(GOGEN_GRID.replace("W.V.X", "W.V."))
    assert (GOGEN_WORDS.strip() in page["text"], "W.V.\n" in page["text"]) == (True, True)


def test_a_whole_puzzle_replaces_and_every_earlier_text_can_be_had_back(client):
    page = box_with(client, GOGEN).upload(DAY_16).upload(STALLS)
    assert page["text"] == STALLS
    page = page.typed(text="no puzzle").press("Solve")
    for text in (DAY_16, GOGEN, "no puzzle"):
        page = page.press("Undo")
        assert page["text"] == text


@pytest.mark.parametrize("name", UNCERTAIN)
def test_any_other_file_changes_nothing_until_the_user_says(client, name):
    asked = box_with(client, GOGEN).upload(UNCERTAIN[name])
    assert (asked["text"], asked.press("Leave it out")["text"]) == (GOGEN, GOGEN)
    replaced = asked.press("Replace the text")
    assert (replaced["text"], replaced.press("Undo")["text"]) == (UNCERTAIN[name], GOGEN)


@pytest.mark.parametrize("uploaded", [*UNCERTAIN.values(), DAY_16], ids=[*UNCERTAIN, "mirrors"])
def test_nor_does_it_change_the_form(client, uploaded):
    before = form_with(client)
    asked = before.upload(uploaded)
    assert asked.press("Leave it out").fields == before.fields


@pytest.mark.parametrize("wrong", [SHOPPING, OTHER_WORDS])
def test_the_right_words_replace_the_wrong_ones_and_the_grid_stays(client, link_to, wrong):
    page = box_with(client, f"{GOGEN_GRID}\n{wrong}").upload(GOGEN_WORDS).press("Replace only the words")
    assert page.press("Solve").reply.location == link_to(GOGEN)
    page = form_with(client, words="").upload(wrong).upload(GOGEN_WORDS).press("Replace the words")
    assert page.press("Solve").reply.location == link_to(GOGEN)


def test_a_list_may_come_in_pieces(client, link_to):
    first, rest = GOGEN_WORDS.split("LATEX")
    rest = f"LATEX{rest}"
    for page in (
        box_with(client, GOGEN_GRID + first).upload(rest).press("Add it to the text"),
        box_with(client, rest).upload(GOGEN_GRID + first).press("Add it to the text"),
        form_with(client, words=first).upload(rest).press("Add them"),
        form_with(client, "", rest).upload(GOGEN_GRID + first).press("Keep my words too"),
    ):
        assert page.press("Solve").reply.location == link_to(GOGEN)


def test_the_next_puzzle_may_come_in_parts(client, link_to):
    page = form_with(client).upload(OTHER_GRID).press("Replace grid and words").upload(OTHER_WORDS)
    assert page.press("Solve").reply.location == link_to(STALLS)


def test_undo_gives_the_form_back_line_for_line(client):
    before = form_with(client)
    assert before.upload(STALLS).follow("#undo").fields == before.fields


@pytest.mark.parametrize(
    ("right", "wrong", "field", "said"),
    [
        ("HERB", "HERZ", "words", "HERZ has a Z"),
        ("W.V", "Z.V", "cell0", "Z is given in row 1, column 1"),
        ("W.V", "V.V", "cell0", "V is given twice"),
    ],
)
def test_the_form_loads_a_file_with_a_slip_so_that_it_can_be_mended(
    client, link_to, right, wrong, field, said
):
    page = form_with(client, "", "").upload(GOGEN.replace(right, wrong))
    assert said in page.reply.text
    mended = page["words"].replace(wrong, right) if field == "words" else "W"
    assert page.typed(**{field: mended}).press("Solve").reply.location == link_to(GOGEN)


def test_a_file_that_fits_no_form_opens_as_text(client, link_to):
    assert form_with(client).upload(DAY_16).press("Open it as text").reply.location == link_to(DAY_16)
    damaged = UNCERTAIN["damaged Gogen"]
    assert form_with(client).upload(damaged).press("Open it as text")["text"] == damaged


def test_a_refused_file_leaves_the_text_in_the_box(client):
    page = box_with(client, DAY_16).upload("PK\x03\x04")
    assert (page.reply.status_code, page["text"]) == (422, DAY_16)


@pytest.mark.parametrize("huge", ["a " * 10**6, "a" + "\u0301" * 10**5], ids=["words", "marks"])
@pytest.mark.parametrize("name", ["words", "cell0", "unsure"])
def test_a_huge_field_is_refused_unread_and_kept(client, monkeypatch, name, huge):
    monkeypatch.setattr("app.web.gogen.form.from_form", None)
    fields = {"words": "JIG", name: huge}
    # The client would put so long a body in a temporary file, and leave that open.
    boundary, body = encode_multipart(fields | {"file": FileStorage(io.BytesIO(GOGEN.encode()), "in.txt")})
    replies = [
        client.post("/gogen/form", data=body, content_type=f"multipart/form-data; boundary={boundary}")
    ]
    if name != "cell0":
        replies += [client.get(path, query_string=fields) for path in ("/gogen/form", "/gogen/glance")]
    for reply in replies:
        assert (reply.status_code, "too long" in reply.text) == (422, True)
        assert f"{fields['words']}</textarea>" in reply.text


def test_a_link_with_thousands_of_doubts_is_refused(client):
    reply = client.get("/gogen/glance", query_string={"words": "JIG", "unsure": "AB " * 5000})
    assert (reply.status_code, "JIG</textarea>" in reply.text) == (422, True)


@pytest.mark.parametrize("page", ["", "/play", "?word=JIG", "/play?marks=.A", ".json", ".txt"])
@pytest.mark.parametrize("end", ["/", ")", ").", "%29", "/)."])
def test_a_link_sheds_what_clings_to_it(client, link_to, page, end):
    assert client.get(link_to(GOGEN) + page + end).location == link_to(GOGEN) + page


def test_a_progress_link_needs_no_last_dots(client, link_to):
    for board in ("AC", "AC.", "AC" + "." * 24):
        page = client.get(f"{link_to(WIDE_OPEN)}/play?board={board}", follow_redirects=True).text
        assert re.findall(r'name="cell" value="(\w)"', page) == ["A", "C"]


def test_a_forms_address_leads_to_its_page(client, link_to):
    link = link_to(DAY_16)
    assert [client.get(path).location for path in ("/puzzles", f"{link}/check?start=top-4")] == [
        "/",
        f"{link}?start=top-4",
    ]
    assert client.get("/api/solve").status_code == 405


@pytest.mark.parametrize("path", ["/nowhere.", "/\\example.org/.", f"/gogen/{'0' * 20}."])
def test_what_leads_nowhere_is_still_not_found(client, path):
    assert client.get(path, follow_redirects=True).status_code == 404


@pytest.mark.parametrize(("back", "kept"), [("/play?board=A.B", True), ("@example.org", False)])
def test_cancel_leads_only_to_the_puzzle(client, link_to, back, kept):
    page = client.get(f"{link_to(GOGEN)}/form", query_string={"back": back}).text
    assert f'id="cancel" href="{link_to(GOGEN)}{back * kept}"' in page
