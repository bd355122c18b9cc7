"""The box with its files, and addresses that have been mangled."""

import html
import io
import re

import pytest

from app.web.box import fingerprint
from tests.samples import DAY_16, GOGEN, GOGEN_GRID, GOGEN_WORDS, WIDE_OPEN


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
    assert [
        client.get(path).location for path in ("/puzzles", "/gogen/new", f"{link}/check?start=top-4")
    ] == [
        "/",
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
