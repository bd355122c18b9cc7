import hashlib
import io
import re

import pytest

from app.kinds import EXAMPLES
from tests.samples import DAY_16, PARTIAL, unscanned_heavy


def figure(reply, id):
    return re.search(rf'id="{id}">(\d+)<', reply.text)[1]


def test_a_link_is_the_digest_of_the_clean_text(client, link_to):
    link = link_to(DAY_16.replace("\n", "  \r\n"))
    assert link == f"/mirrors/{hashlib.sha256(DAY_16.encode()).hexdigest()[:20]}"
    assert client.get(f"{link}.txt").text == DAY_16
    assert client.post("/puzzles", data={"file": (io.BytesIO(DAY_16.encode()), "input.txt")}).location == link


def test_a_link_outlives_the_app(make_app, link_to):
    link = link_to(DAY_16)
    assert figure(make_app().test_client().get(link), "energized") == "46"


def test_the_page_shows_the_start_in_its_url_and_offers_every_other(client, link_to):
    reply = client.get(link_to(DAY_16) + "?start=top-4&layer=directions")
    assert figure(reply, "energized") == "51"
    assert (
        len(set(re.findall(r'href="\?layer=directions&amp;start=(\S+)" data-start="\1"', reply.text))) == 40
    )
    assert 'content="noindex"' in reply.text


@pytest.mark.parametrize(("path", "id", "value"), [("", "energized", "46"), ("/scan", "part2", "51")])
def test_one_url_serves_a_page_and_its_fragment(client, link_to, path, id, value):
    url = link_to(DAY_16) + path
    page, fragment = client.get(url, headers={"HX-Request": "true"}), client.get(url, headers=PARTIAL)
    assert figure(page, id) == figure(fragment, id) == value
    assert "<html" in page.text
    assert "<html" not in fragment.text
    assert "HX-Request-Type" in fragment.vary


@pytest.mark.parametrize("query", ["", "?tool=sweep", "?tool=edit&layer=core"])
@pytest.mark.parametrize("headers", [{}, PARTIAL | {"HX-Target": "div#workspace"}], ids=["page", "edit"])
def test_a_page_has_part_2_but_leaves_the_counts_to_the_scan(client, link_to, query, headers):
    link = link_to(DAY_16)
    page = client.get(link + query, headers=headers)
    assert figure(page, "part2") == "51"
    assert f'hx-get="{link}/scan' in page.text
    assert "data-counts" not in page.text
    assert "data-counts" in client.get(f"{link}/scan{query}", headers=PARTIAL).text


def test_a_heavy_grids_part_2_is_in_its_page_and_link_preview_once_it_is_known(client, link_to):
    link = link_to(unscanned_heavy())
    assert 'id="part2"' not in client.get(link).text
    client.get(f"{link}/scan", headers=PARTIAL)
    page = client.get(link)
    assert figure(page, "part2") == "219"
    assert 'content="111 tiles energized from left-1. Part 2 is 219."' in page.text


def test_every_start_of_a_tie_is_offered(client, link_to):
    best = client.get(link_to("...\n...\n...") + "/scan", headers=PARTIAL).text
    assert len(set(re.findall(r'data-pick="(\S+)"', best))) == 12


def test_the_api_and_the_json_twin_agree(client, link_to):
    answer = client.post("/api/solve", data=DAY_16, content_type="application/x-www-form-urlencoded").json
    assert (answer["part1"], answer["part2"], answer["best"]) == (46, 51, ["top-4"])
    assert answer["scan"]["top"][3] == 51
    twin = client.get(link_to(DAY_16) + ".json?start=top-4").json
    assert twin == answer | {"start": "top-4", "energized": 51}


def test_the_api_stores_nothing(client):
    client.post("/api/solve", data=DAY_16)
    reply = client.get(f"/mirrors/{hashlib.sha256(DAY_16.encode()).hexdigest()[:20]}")
    assert reply.status_code == 404
    assert "No puzzle has this link" in reply.text


def test_bad_text_comes_back_with_its_place(client):
    reply = client.post("/puzzles", data={"text": "\n....\n.x..\n...."})
    assert reply.status_code == 422
    assert "Line 3, column 2" in reply.text
    assert ">\n\n....\n.x..\n....</textarea>" in reply.text
    assert client.post("/api/solve", data="....\n.x..\n....").json == {
        "error": "Line 2, column 2: 'x' is not a tile. Tiles are . / \\ | and -.",
        "line": 2,
        "column": 2,
    }


def test_edit_reopens_the_text(client, link_to):
    assert f"{DAY_16}</textarea>" in client.get(link_to(DAY_16) + "/edit").text


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_opens_and_has_a_thumbnail(client, name):
    assert client.get(f"/examples/{name}", follow_redirects=True).status_code == 200
    assert client.get(f"/examples/{name}.svg").mimetype == "image/svg+xml"


def test_the_json_has_the_core(client, link_to):
    assert client.post("/api/solve", data=DAY_16).json["core"] == {"tiles": 45, "starts": 18}
    assert client.get(link_to(DAY_16) + ".json").json["core"] == {"tiles": 45, "starts": 18}
    assert client.post("/api/solve", data="./\n..").json["core"] is None


def test_a_start_is_compared_only_with_another_start(client, link_to):
    link = link_to(DAY_16)
    assert "only left-1" not in client.get(f"{link}?against=left-1").text
    assert "is not a valid start" in client.get(f"{link}?against=top-99").text
