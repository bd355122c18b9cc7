"""One more entry in the list of kinds is all that a third puzzle asks of the rest of the app."""

import re
from dataclasses import replace
from unittest.mock import patch

import pytest

from app.cli import main
from app.kinds import KINDS
from tests.samples import DAY_16, GOGEN
from tests.toy.kind import SUMS


@pytest.fixture(autouse=True)
def _listed(monkeypatch):
    monkeypatch.setitem(KINDS, SUMS.name, SUMS)


@pytest.fixture
def client(make_app):
    return make_app().test_client()


@patch.dict(KINDS, {SUMS.name: SUMS}, clear=True)
def test_with_no_other_kind_nothing_shared_speaks_of_them(make_app):
    client = make_app().test_client()
    link = client.post("/puzzles", data={"text": "2 + 3"}).location
    pages = [client.get(path).text for path in ("/", link, f"{link}/edit", "/nowhere", "/sums/" + "0" * 20)]
    pages += [client.post(path, data={"text": "?"}).text for path in ("/puzzles", "/api/solve")]
    assert [re.findall("(?i)mirror|gogen", page) for page in pages] == [[]] * len(pages)


def test_it_is_pasted_stored_and_shown(link_to, make_app):
    link, restarted = link_to("2+3 +  4"), make_app().test_client()
    assert link.startswith("/sums/")
    assert "It makes 9" in restarted.get(link).text
    assert restarted.get(f"{link}.txt").text == "2 + 3 + 4\n"
    assert "2 + 3 + 4\n</textarea>" in restarted.get(f"{link}/edit").text
    assert "No puzzle has this link" in restarted.get("/sums/" + "0" * 20).text


def test_the_api_solves_it_and_still_the_others(client):
    assert client.post("/api/solve", data="2 + 3").json == {"kind": "sums", "total": 5, "notes": []}
    assert [client.post("/api/solve", data=text).json["kind"] for text in (DAY_16, GOGEN)] == [
        "mirrors",
        "gogen",
    ]
    assert "this is not a sum" in client.post("/api/solve?kind=sums", data="two and three").json["error"]


@pytest.mark.parametrize("options", [[], ["--kind", "sums"]])
def test_the_command_line_solves_it(tmp_path, capsys, options):
    (tmp_path / "sum.txt").write_text("2 + 3")
    assert main(["solve", str(tmp_path / "sum.txt"), *options]) == 0
    assert capsys.readouterr().out == "Total: 5\n"


def test_it_has_its_place_on_the_home_page(client):
    page = client.get("/").text
    wanted = [
        "Mirror grids, Gogens and Sums, solved",
        ", or a <strong>sum</strong>, which wants adding up.",
        '<option value="sums"',
        "<h2>Example sums</h2>",
        'href="/examples/small-sum"',
        'src="/examples/small-sum.svg"',
        "Any whole numbers will do.",
    ]
    assert [part for part in wanted if part not in page] == []
    assert "It makes 2" in client.get("/examples/small-sum", follow_redirects=True).text
    assert ">1 + 1" in client.get("/examples/small-sum.svg").text


@pytest.mark.parametrize(("strength", "kind"), [(1000, "sums"), (0.001, "mirrors")])
def test_the_strongest_claim_wins(client, monkeypatch, strength, kind):
    monkeypatch.setitem(
        KINDS, "sums", replace(SUMS, claim=lambda lines: strength, parse=lambda *_: SUMS.load("1"))
    )
    assert client.post("/api/solve", data=DAY_16).json["kind"] == kind


def test_a_text_that_none_claims_is_told_every_shape(client, monkeypatch):
    for name, kind in KINDS.items():
        monkeypatch.setitem(KINDS, name, replace(kind, claim=lambda lines: 0))
    said = client.post("/api/solve", data="Hello").json["error"]
    assert said.startswith("No grid was found in the text. A mirror grid is rows")
    assert "A Gogen needs five rows" in said
    assert said.endswith(SUMS.shape)
