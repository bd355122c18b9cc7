"""Setting a puzzle, the harder dailies, and sheets."""

import html
import io
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from PIL import Image

from app.gogen.puzzle import Gogen
from app.store import id_of
from app.web.gogen import jobs
from tests.samples import GOGEN, GOGEN_SOLUTION, MISTYPED, SLIPPED, STALLS

TITLE = '<b>"Ann & Co" 🎂'


def test_names_are_welcome_and_a_title_stays_text_and_out_of_the_id(client, link_to, monkeypatch):
    assert "not in our dictionary" in client.get(link_to(SLIPPED) + "/play").text
    monkeypatch.setattr(jobs, "with_theme", lambda *wishes: Gogen.from_text(SLIPPED))
    reply = client.post("/gogen/new", data={"words": "jig", "title": TITLE})
    assert (reply.status_code, urlsplit(reply.location).path) == (303, link_to(SLIPPED) + "/set")
    blank = html.unescape(re.search(r'id="link" readonly value="(.*?)"', client.get(reply.location).text)[1])
    page = client.get(blank).text
    assert html.unescape(re.search(r'og:title" content="(.*?)"', page)[1]) == TITLE
    assert ("<b>" in page, "not in our dictionary" in page) == (False, False)
    assert client.get(link_to(SLIPPED) + ".json").json["fixes"] == []
    preview = html.unescape(re.search(r'og:image" content="(.*?)"', page)[1])
    assert client.get(preview).data != client.get(preview.partition("&title")[0]).data


@pytest.mark.parametrize(
    ("more", "said"), [({"words": "cake r2d2"}, "in R2D2"), ({"title": "x" * 61}, "limit is 60")]
)
def test_a_refusal_keeps_the_list(client, more, said):
    reply = client.post("/gogen/new", data=(data := {"words": "cake party", "level": "easy"} | more))
    page = html.unescape(reply.text)
    assert (reply.status_code, said in page, f"{data['words']}</textarea>" in page) == (422, True, True)


def test_striking_out_a_word_updates_the_verdict_and_keeps_the_board(client, link_to):
    reply = client.post(link_to(GOGEN) + "/set", data={"strike": "MOULDING", "words": "jig"})
    assert parse_qs(urlsplit(reply.location).query)["board"] == [GOGEN_SOLUTION]
    page = client.get(reply.location).text
    assert ("Add a word before you share it" in page, 'value="MOULDING"' in page) == (True, False)


@pytest.mark.parametrize(("row", "is_said"), [(".....", False), ("K....", True)])
def test_the_setter_is_told_of_a_tenth_given(client, link_to, row, is_said):
    link = link_to(GOGEN.replace(".....", row, 1))
    assert ("It gives 10 letters" in client.get(f"{link}/set").text) == is_said


def test_a_harder_daily_is_named_and_its_unused_letters_are_no_fault(client):
    page = client.get("/gogen/day?date=2026-03-02&style=uber", follow_redirects=True).text
    assert ("Uber Gogen for 2 March 2026" in page, "may be missing" in page) == (True, False)


def test_a_link_cannot_call_a_puzzle_what_it_is_not(client, link_to):
    assert "Ultra Gogen" not in client.get(link_to(GOGEN) + "/play?style=ultra").text


def test_a_sheet_shows_solutions_only_if_asked_and_warns_of_a_broken_puzzle(client, link_to):
    ids = ",".join(link_to(text).split("/")[-1] for text in (GOGEN, STALLS, MISTYPED))
    pages = [client.get(f"/gogen/sheet?ids={ids}&per_page=2&solutions={wanted}").text for wanted in (0, 1)]
    assert [page.count('class="paper') for page in pages] == [2, 3]
    assert [GOGEN_SOLUTION in re.sub(r"<.*?>|\s", "", page) for page in pages] == [False, True]
    assert (pages[0].count('class="qr"'), "has no solution" in pages[0]) == (3, True)


def test_a_sheet_is_made_from_links_with_their_titles(client, link_to):
    links = f"https://example.org{link_to(GOGEN)}/play?title=For+Ann\n{link_to(STALLS)}"
    page = client.post("/gogen/sheet", data={"source": "own", "links": links}, follow_redirects=True).text
    assert re.findall(r'class="title">(.*?) <span', page) == ["1. For Ann", "2. Gogen"]


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("ids=x", 400),
        (f"ids={'0' * 20}", 404),
        ("ids=" + ",".join([id_of(GOGEN)] * 25), 400),
        (f"ids={id_of(GOGEN)}&per_page=3", 400),
    ],
)
def test_a_bad_sheet_is_refused(client, link_to, query, status):
    link_to(GOGEN)
    assert client.get(f"/gogen/sheet?{query}").status_code == status


@pytest.mark.parametrize("show", ["puzzle", "solution"])
def test_a_picture_can_be_dark_on_white(client, link_to, show):
    query = {"show": show, "theme": "light"}
    picture = Image.open(io.BytesIO(client.get(link_to(GOGEN) + ".png", query_string=query).data)).convert(
        "RGB"
    )
    assert (picture.getpixel((2, 2)), picture.convert("L").getextrema()) == ((255, 255, 255), (0, 255))
    assert "#0a0d17" not in client.get(link_to(GOGEN) + ".svg", query_string=query).text


def test_the_first_word_offered_mends_a_puzzle_with_several_solutions(client, link_to):
    struck = client.post(link_to(GOGEN) + "/set", data={"strike": "MOULDING"}).location
    first = re.search("<option>(.*?)<", client.get(struck).text)[1]
    assert "One solution" in client.post(struck, data={"add": first}, follow_redirects=True).text


def test_a_link_to_no_puzzle_is_named_and_the_others_are_kept(client, link_to):
    reply = client.post("/gogen/sheet", data={"source": "own", "links": f"{link_to(GOGEN)} {'a' * 20}"})
    assert (reply.status_code, f"with {'a' * 20}" in reply.text, link_to(GOGEN) in reply.text) == (
        422,
        True,
        True,
    )


def test_changing_only_the_title_in_the_list_keeps_the_puzzle(client, link_to):
    link, wishes = link_to(GOGEN), {"words": "jig *", "level": "easy", "replaces": id_of(GOGEN)}
    form = client.get("/gogen/new", query_string=wishes).text
    wishes["made_from"] = re.search(r'name="made_from" value="(.*?)"', form)[1]
    assert client.post("/gogen/new", data=wishes | {"title": "New"}).location.startswith(f"{link}/set?")
    assert not client.post("/gogen/new", data=wishes | {"words": "cake"}).location.startswith(link)


@pytest.mark.parametrize(("is_set", "fixes"), [(True, 0), (False, 1)])
def test_a_fix_keeps_the_title_and_calls_no_name_a_slip_in_a_puzzle_set_here(client, is_set, fixes):
    was = id_of(GOGEN)
    client.post(f"/gogen/{was}.txt", data={"text": GOGEN, "as_set": int(is_set)})
    data = {"fixed": SLIPPED, "was": was, "back": "?title=For+Ann"}
    assert "<h1>For Ann" in client.post("/gogen/form", data=data, follow_redirects=True).text
    assert len(client.get(f"/gogen/{id_of(SLIPPED)}.json").json["fixes"][:1]) == fixes


def test_too_many_for_a_sheet_are_refused_before_any_is_made(client, link_to, monkeypatch):
    monkeypatch.delattr(jobs, "of_style")
    reply = client.post("/gogen/sheet", data={"add": [link_to(GOGEN)] * 20, "count": "5"})
    assert (reply.status_code, "at most 24" in reply.text) == (400, True)
