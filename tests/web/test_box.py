"""The box with its files, and addresses that have been mangled."""

import html
import io
import re

import pytest

from app.web.intake.box import fingerprint
from tests.samples import DAY_16, GOGEN, GOGEN_GRID, GOGEN_WORDS, STALLS, WIDE_OPEN


def post(client, typed, uploaded, shown=""):
    data = {"text": typed, "file": (io.BytesIO(uploaded.encode()), "in.txt")}
    return client.post("/puzzles", data=data if shown is None else data | {"shown": fingerprint(shown)})


@pytest.mark.parametrize(
    ("typed", "uploaded", "shown", "read"),
    [
        (GOGEN, DAY_16, "", GOGEN),
        (GOGEN, DAY_16, GOGEN, DAY_16),
        (GOGEN, DAY_16, None, DAY_16),
        (GOGEN_GRID, GOGEN_WORDS, "", GOGEN),
        (GOGEN_WORDS, GOGEN_GRID, GOGEN_WORDS, GOGEN),
    ],
    ids=["typed since", "untouched", "a program's", "grid typed", "words first"],
)
def test_the_newer_puzzle_wins_and_parts_are_joined(client, link_to, typed, uploaded, shown, read):
    assert post(client, typed, uploaded, shown).location == link_to(read)


def box_after(client, typed, *files):
    for text in files:
        reply = client.post(
            "/files", data={"text": typed, "file": (io.BytesIO(text.encode()), "in.txt")}
        ).json
        typed = reply["text"]
    return typed


@pytest.mark.parametrize("title", ["Gogen", "Board", "BOARD", "Daily Gogen for Monday"])
def test_a_titled_board_joins_the_words_that_were_typed(client, link_to, title):
    board = f"{title}\n{GOGEN_GRID}"
    assert link_to(box_after(client, GOGEN_WORDS, board)) == link_to(GOGEN)
    assert post(client, GOGEN_WORDS, board).location == link_to(GOGEN)


@pytest.mark.parametrize("order", [1, -1])
def test_the_next_pair_of_files_is_not_mixed_with_a_whole_puzzle(client, link_to, order):
    assert link_to(box_after(client, STALLS, *[GOGEN_GRID, GOGEN_WORDS][::order])) == link_to(GOGEN)


def test_a_list_may_come_in_pieces(client, link_to):
    first, *rest = GOGEN_WORDS.split()
    assert link_to(box_after(client, first, GOGEN_GRID, " ".join(rest))) == link_to(GOGEN)


@pytest.mark.parametrize(
    "damaged", ["..|.\n./\n....\n", GOGEN.replace("W.V.X", "W.V."), "W.V.X\n....\nC.T.R\n"]
)
def test_a_damaged_file_takes_the_place_of_another(client, damaged):
    assert box_after(client, "", damaged, damaged) == damaged


def test_a_damaged_board_still_joins_its_words(client):
    assert GOGEN_WORDS.strip() in box_after(client, GOGEN_WORDS, GOGEN_GRID.replace("W.V.X", "W.V."))


@pytest.mark.parametrize("uploaded", ["PK\x03\x04", "..|.\n./\n....\n"])
def test_a_refused_file_leaves_the_text_in_the_box(client, uploaded):
    reply = post(client, DAY_16, uploaded, DAY_16)
    assert (reply.status_code, f"{DAY_16}</textarea>" in html.unescape(reply.text)) == (422, True)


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
