import io
import re

import pytest

from app.gogen.poster import GogenPoster
from app.gogen.puzzle import Gogen
from tests.samples import GOGEN, GOGEN_SOLUTION, GOGEN_WORDS, MISTYPED, THREE_SOLUTIONS, WIDE_OPEN

FORM = {f"cell{cell}": letter for cell, letter in enumerate("w v x     c t r     j y p")}


def test_the_api_and_the_twins(client, link_to):
    answer = client.post("/api/solve", data=GOGEN).json
    assert (answer["status"], answer["count"], answer["count_exact"]) == ("unique", 1, True)
    assert "".join(answer["solutions"][0]) == GOGEN_SOLUTION
    assert client.get(link_to(GOGEN) + ".json").json == answer
    assert client.get(link_to(GOGEN) + ".txt").text == GOGEN


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (GOGEN, "One solution"),
        (GOGEN + "HEEL", "A doubled letter stays on its cell, in HEEL."),
        (THREE_SOLUTIONS, "Solution 1 of 3"),
        (WIDE_OPEN, "More than 100 solutions"),
        (MISTYPED, "SAINTY → SANITY"),
        (GOGEN.replace("W.V.X", "X.V.W"), "X ↔ W"),
        (GOGEN + "WX\nJP", "No single change leaves exactly one solution"),
    ],
)
def test_each_verdict_has_its_page(client, link_to, text, said):
    assert said in client.get(link_to(text)).text


def test_a_step_marks_the_words_that_it_cites(client, link_to):
    page = client.get(link_to(GOGEN) + "?step=1").text
    assert re.findall(r'class="cited">(\w+)', page) == ["LATEX", "PADS"]


def test_a_puzzle_past_the_work_limit_is_undecided(client, link_to, monkeypatch):
    monkeypatch.setattr("app.gogen.solve.SET_UP_WORK", 10**9)
    assert client.post("/api/solve", data=MISTYPED).json["status"] == "undecided"
    assert "there may be one" in client.get(link_to(MISTYPED)).text


def test_the_form_gives_the_same_link_as_the_text(client, link_to):
    reply = client.post("/gogen/form", data=FORM | {"words": GOGEN_WORDS.lower().replace("\n", " ")})
    assert reply.location == link_to(GOGEN)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"cell1": "w"}, "W is given twice, in row 1, column 1 and in row 1, column 2"),
        ({"cell6": "Z"}, "Z is given in row 2, column 2"),
        ({"cell6": "ab"}, "in row 2, column 2 is not a letter"),
        ({"words": "fable\nhaze"}, "Line 2, column 3: HAZE has a Z"),
        ({"words": ""}, "no words"),
    ],
)
def test_the_form_names_a_fault_and_keeps_what_was_typed(client, changes, said):
    fields = FORM | {"words": "fable"} | changes
    reply = client.post("/gogen/form", data=fields)
    assert reply.status_code == 422
    assert said in reply.text
    assert 'name="cell24" value="p"' in reply.text
    assert f"{fields['words']}</textarea>" in reply.text


def test_a_doubt_is_never_shown_as_sure(client):
    query = {"grid": Gogen.from_text(GOGEN).givens, "words": GOGEN_WORDS}
    assert "All read" in client.get("/gogen/glance", query_string=query).text
    for change in ({"unsure": "0"}, {"unsure": "JIG"}, {"words": "JIG"}, {"words": GOGEN_WORDS + "WX"}):
        assert "All read" not in client.get("/gogen/glance", query_string=query | change).text


def test_a_link_cannot_put_its_own_sentence_in_the_notes(client):
    notes = "Send money now word:HOKS:WOKS word:Send:money cell:1 nothing:X"
    page = client.get("/gogen/glance", query_string={"notes": notes}).text
    assert ("Read HOKS as WOKS." in page, "money" in page) == (True, False)


def test_a_proof_names_the_givens_that_it_rests_on(client, link_to):
    assert "W V X / C T R / J Y P" in client.get(link_to(GOGEN)).text


def test_letters_in_no_word_are_remarked_on(client, link_to):
    short = GOGEN.replace("FABLE", "ABLE")
    for page in ("", "/play", ".json"):
        said = [
            "No word has F. A word may be missing" in client.get(link_to(text) + page).text
            for text in (GOGEN, short)
        ]
        assert said == [False, True]


def test_a_text_file_joins_what_the_form_has(client):
    data = FORM | {"words": "", "file": (io.BytesIO(GOGEN_WORDS.encode()), "words.txt")}
    page = client.post("/gogen/form", data=data).text
    assert ("it has one solution" in page, "Joined to the grid that you had" in page) == (True, True)


PLASTIC = (
    "Y.Q.G\n.....\nV.S.C\n.....\nB.L.H\n\nBOLT DRUNK EXPOSING FUSE INJURE OPTIMAL PLASTIC QUERY WHATEVER"
)


@pytest.mark.parametrize(
    ("right", "typed", "givens", "words"),
    [
        ("PLASTIC", "PLASITC", "", ["PLASITC"]),
        ("BOLT DRUNK", "BOLTDRUNK", "", ["BOLTDRUNK"]),
        ("WHATEVER", "WHATEVR", "", ["WHATEVR"]),
        ("B.L.H", "B.T.H", "T", []),
        ("Y.Q.G", "G.Q.Y", "GY", []),
        ("Y.Q.G", "YQ..G", "Q", []),
        ("PLASTIC", "PLASTIC", "", []),
    ],
)
def test_only_what_the_likeliest_fix_changes_is_ringed(client, link_to, right, typed, givens, words):
    link = link_to(PLASTIC.replace(right, typed))
    for path, ringed in ("", r'class="cell given queried">(\w)'), ("/play", r'value="(\w)"[^>]*queried'):
        page = client.get(link + path).text
        assert "".join(re.findall(ringed, page)) == givens
        assert re.findall(r'<li class="queried">\s*<[^>]*>(\w+)', page) == words


@pytest.mark.parametrize(("text", "is_said"), [(GOGEN, False), (GOGEN + "HEEL", True)])
def test_the_rule_covers_a_doubled_letter_wherever_a_word_has_one(client, link_to, text, is_said):
    link, puzzle = link_to(text), Gogen.from_text(text)
    shown = [
        *client.get(f"{link}/play").text.split('id="sheet"'),
        *client.get(link).text.split('id="sheet"'),
        client.get(f"/gogen/sheet?ids={link.rpartition('/')[2]}").text,
        client.get(f"{link}.svg?show=puzzle").text,
        GogenPoster(puzzle, puzzle.givens).preview(),
    ]
    assert ["A doubled letter stays on its cell" in place for place in shown] == [is_said] * 7
