import html
import io
import re
from urllib.parse import urlencode

import pytest

from app.store import id_of
from tests.samples import DAY_16, GOGEN


def href(page, id):
    return html.unescape(re.search(rf'id="{id}"[^>]* href="(.*?)"', page)[1]).partition("#")[0]


def fields_of(page, id):
    """Return a form's hidden and ticked fields."""
    form = re.search(rf'<form id="{id}".*?</form>', page, re.S)[0]
    return dict(re.findall(r'name="(\w+)" value="([^"]*)"(?=>|\s+checked)', form))


def after_edits(client, link, count):
    """Make some edits. Return each version's link, beginning with the original's, and the last page."""
    links, page = [link], client.get(f"{link}?tool=edit").text
    for at in range(count):
        place = {"row": at // 10 + 1, "column": at % 10 + 1, "symbol": "slash"}
        reply = client.post(f"{links[-1]}/tiles", data=fields_of(page, "edit") | place, follow_redirects=True)
        links.append(reply.request.path.removesuffix("/scan"))
        page = reply.text
    return links, page


def test_an_edit_has_its_own_link_and_shows_the_change(client, link_to):
    link = link_to("...\n...\n")
    reply = client.post(
        f"{link}/tiles", data={"row": 1, "column": 1, "symbol": "slash"}, follow_redirects=True
    )
    assert reply.request.path == link_to("/..\n...\n") + "/scan"
    assert 'Part 1 <span class="change">−2<' in reply.text
    assert 'Part 2 <span class="change">+1<' in reply.text
    assert client.get(f"{link}.txt").text == "...\n...\n"


@pytest.mark.parametrize(
    ("path", "fields", "said"),
    [
        ("{}/tiles", {"row": 11, "column": 1}, "not a valid row"),
        ("{}/tiles", {"row": 1}, "column is missing"),
        ("{}/tiles", {"row": 1, "column": 1, "symbol": "x"}, "not a valid symbol"),
        ("{}/tiles", {"tiles": "1,1 1,11"}, "not a valid list of tiles"),
        ("{}/tiles", {"tiles": "1,1 " * 50_001}, "up to 50,000"),
        ("/mirrors/new", {"rows": 1201, "columns": 5}, "from 1 to 1,200"),
    ],
)
def test_a_bad_field_is_named(client, link_to, path, fields, said):
    reply = client.post(path.format(link_to(DAY_16)), data=fields)
    assert (reply.status_code, said in reply.text) == (400, True)


@pytest.mark.parametrize(("fill", "symbols"), [("empty", "."), ("random", "./\\|-")])
def test_a_new_grid(client, fill, symbols):
    link = client.post("/mirrors/new", data={"rows": 40, "columns": 50, "fill": fill}).location.partition(
        "?"
    )[0]
    rows = client.get(f"{link}.txt").text.split()
    assert (len(rows), len(rows[0]), set("".join(rows))) == (40, 50, set(symbols))


def test_a_paused_step_is_drawn_by_the_server(client, link_to):
    page = client.get(f"{link_to(DAY_16)}?step=3").text
    assert 'id="so-far">3<' in page
    assert 'id="energized">46<' in page


def test_ids_in_the_query_must_fit_the_grid(client, link_to):
    link, other = link_to(DAY_16), link_to("..\n").rpartition("/")[2]
    statuses = [
        client.get(f"{link}?{query}").status_code for query in (f"was={other}", "was=x", f"map={other}")
    ]
    assert statuses == [400, 400, 404]


def test_every_edit_can_be_undone_from_a_short_link_in_any_tool(client, link_to):
    links, page = after_edits(client, link_to("..........\n" * 2), 14)
    for step in ("tool-play", "watch-sweep", "tool-more", "layer-core", "tool-compare", "tool-check"):
        page = client.get(href(page, step)).text
        assert href(page, "to-original").startswith(links[0])
    for link in reversed(links[:-1]):
        undo = href(page, "undo")
        assert undo.startswith(link)
        assert len(undo) < 250
        page = client.get(undo).text
    assert "edited" not in page


def test_a_verdict_on_an_edited_grid_says_so_and_leads_to_the_originals(client, link_to):
    page = client.get(href(after_edits(client, link_to(DAY_16), 1)[1], "tool-check")).text
    action = html.unescape(re.search(r'id="checking".*? action="(.*?)"', page)[1])
    page = client.post(action, data={"output": "46"}, follow_redirects=True).text
    assert "<h2>46 is right</h2>" in client.get(href(page, "check-original")).text
    assert "<strong>edited</strong>" in client.get(href(page, "to-program")).text


def test_edits_that_lead_back_to_the_original_are_not_called_edited_but_can_be_undone(client, link_to):
    links, page = after_edits(client, link_to("...\n"), 1)
    fields = fields_of(page, "edit") | {"row": 1, "column": 1, "symbol": "empty"}
    page = client.post(f"{links[1]}/tiles", data=fields, follow_redirects=True).text
    assert 'id="edited"' not in page
    assert f'id="undoing" action="{links[1]}' in page


def test_a_link_whose_earlier_grids_are_gone_still_opens(client, link_to):
    page = client.get(f"{link_to(DAY_16)}?edited={'0' * 20}").text
    assert ('id="edited"' in page, 'id="undo"' in page, 'id="to-original"' in page) == (True, False, False)


@pytest.mark.parametrize(("text", "undone"), [("/..\n", 0), ("..\n..\n", 1)], ids=["unchanged", "resized"])
def test_editing_the_text_keeps_the_edits_and_the_answers_hidden(client, link_to, text, undone):
    links, page = after_edits(client, link_to("...\n"), 1)
    form = client.get(href(page, "edit-text") + "&hide=answers").text
    assert 'id="unhide"' in client.get(href(form, "cancel")).text
    refused = client.post("/puzzles", data=fields_of(form, "paste") | {"text": "..x\n...\n"}).text
    page = client.post(
        "/puzzles", data=fields_of(refused, "paste") | {"text": text}, follow_redirects=True
    ).text
    assert 'id="unhide"' in page
    assert href(page, "to-original").startswith(links[0])
    assert href(page, "undo").startswith(links[undone])
    assert client.get(href(page, "undo")).status_code == 200


@pytest.mark.parametrize("query", ["", "layer=core", "against=top-4", "tool=sweep&swept=all", "step=99"])
def test_a_picture_keeps_hidden_answers(client, link_to, query):
    picture = client.get(f"{link_to(DAY_16)}.svg?hide=answers&{query}").text
    assert not re.search(r"\b(45|46|51)\b", " ".join(re.findall(r">([^<]+)<", picture)))


@pytest.mark.parametrize(
    ("route", "field", "item"),
    [
        ("{}/check", "output", "1 "),
        ("{}/check", "output", "1,"),
        ("{}/check", "output", "1\n"),
        ("{}/check", "chosen", "1 "),
        ("{}/check", "start", "a "),
        ("{}/tiles", "tiles", "1,1 "),
        ("{}/tiles", "edited", "0-"),
        ("/mirrors/program/grid", "start", "a "),
    ],
)
def test_a_million_items_are_refused_before_any_text_is_read(
    client, link_to, monkeypatch, route, field, item
):
    monkeypatch.setattr("app.web.mirrors.check.read_pasted", None)
    fields = {"output": "46", "grid": "..\n..", field: item * 1_000_000}
    body = urlencode(fields, safe=",\n")
    reply = client.post(
        route.format(link_to(DAY_16)), data=body, mimetype="application/x-www-form-urlencoded"
    )
    assert reply.status_code in (400, 422)


def test_more_mistakes_than_there_are_are_refused(client, link_to):
    assert client.get(f"{link_to(DAY_16)}?among={'step-cap,' * 1000}step-cap").status_code == 400


def test_another_puzzle_in_the_edit_box_has_no_past(client):
    edited = {"edited": id_of(DAY_16), "text": ""}
    replies = [
        client.post("/files", data=edited | {"file": (io.BytesIO(b"./\n.."), "input.txt")}),
        client.post("/puzzles", data=edited | {"text": GOGEN}),
    ]
    assert ["edited" in reply.location for reply in replies] == [False, False]
