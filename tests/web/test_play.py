import datetime
import html
import io
import re
import subprocess
import sys
from dataclasses import replace
from urllib.parse import unquote

import pytest
from PIL import Image

from app.gogen.answer import work_out
from tests.gogen.puzzles import random_gogen
from tests.samples import GOGEN, GOGEN_SOLUTION, MISTYPED, PARTIAL, SLIPPED, THREE_SOLUTIONS, WIDE_OPEN
from tests.web.test_gogen import FORM


def test_play_leads_to_the_play_page_from_both_forms(client, link_to):
    assert client.post("/puzzles", data={"text": GOGEN, "play": 1}).location == link_to(GOGEN) + "/play"
    assert client.post("/gogen/form", data=FORM | {"words": "jig", "play": 1}).location.endswith("/play")


def test_the_page_and_its_preview_hold_nothing_of_the_solution(client, link_to, monkeypatch):
    link = link_to(GOGEN)
    page = client.get(f"{link}/play").text
    assert "".join(re.findall(r'name="cell" value="(\w?)"', page)) == "WVXCTRJYP"
    assert f'og:image" content="http://localhost{link}/preview.png?show=puzzle"' in page

    def another_solution(id, puzzle):
        outcome = work_out(puzzle)
        return replace(outcome, verdict=replace(outcome.verdict, solutions=(GOGEN_SOLUTION[::-1],)))

    monkeypatch.setattr("app.web.gogen.play.outcome_of", another_solution)
    assert client.get(f"{link}/play").text == page


def test_a_mistyped_puzzle_offers_its_fix_without_the_answer(client, link_to):
    page = client.get(link_to(MISTYPED) + "/play").text
    assert "SAINTY → SANITY" in page
    assert 'name="play" value="1"' in page


def test_a_finished_board_is_acknowledged(client, link_to):
    def is_acknowledged(board):
        return not re.search(
            r'id="finished"[^>]*hidden', client.get(f"{link_to(GOGEN)}/play?board={board}").text
        )

    assert is_acknowledged(GOGEN_SOLUTION)
    assert not is_acknowledged(GOGEN_SOLUTION.replace("MVQ", "QVM"))


def test_a_puzzle_with_no_solution_has_no_hints(client, link_to):
    assert "No solution was found" in client.get(link_to(MISTYPED) + "/play?hint=1", headers=PARTIAL).text


@pytest.mark.parametrize(
    "query",
    ["board=WMV", "board=" + "." * 25, "board=" + GOGEN_SOLUTION.replace("M", "Q"), "marks=z", "hint=4"],
)
def test_a_bad_query_value_is_named(client, link_to, query):
    reply = client.get(f"{link_to(GOGEN)}/play?{query}")
    assert (reply.status_code, f"is not a valid {query.split('=')[0]}" in reply.text) == (400, True)


def test_a_letter_typed_twice_is_named_and_kept(client, link_to):
    reply = client.get(
        link_to(GOGEN) + "/play", query_string={"cell": list(GOGEN_SOLUTION.replace("M", "q"))}
    )
    assert (reply.status_code, "Q is in both row 1, column 2 and row 1, column 4" in reply.text) == (
        422,
        True,
    )
    assert reply.text.count('value="Q"') == 2


def test_a_new_puzzles_link_names_the_puzzle(client, link_to):
    link = client.post("/gogen/new", data={"level": "medium"}).location.removesuffix("/play")
    assert link == link_to(client.get(f"{link}.txt").text)
    assert client.get(f"{link}.json").json["level"] == "medium"
    assert [client.post("/gogen/new", data=data).status_code for data in ({}, {"level": "evil"})] == [
        400,
        400,
    ]


def test_todays_puzzle_follows_the_date(client, monkeypatch):
    def link_on(day):
        monkeypatch.setattr("app.web.gogen.days.today", lambda: datetime.date(2027, 1, day))
        return client.get("/gogen/today").location

    assert link_on(4) == link_on(4) != link_on(5)


@pytest.mark.subprocess
def test_a_days_puzzle_is_the_same_in_another_process(client):
    script = (
        "from datetime import date; from app.gogen.setting.daily import puzzle_on;"
        "print(puzzle_on(date(2026, 3, 2)).text, end='')"
    )
    link = client.get("/gogen/day?date=2026-03-02").location.partition("/play")[0]
    assert client.get(f"{link}.txt").text == subprocess.check_output(
        [sys.executable, "-c", script], text=True
    )


def test_a_past_day_has_the_puzzle_that_it_had_and_a_future_one_has_none(client, monkeypatch):
    monkeypatch.setattr("app.web.gogen.days.today", lambda: datetime.date(2027, 1, 4))
    then = client.get("/gogen/today").location
    assert "Gogen for 4 January 2027" in client.get(then).text
    assert client.get("/gogen/day?date=2027-01-05").status_code == 404
    assert "date=2027-01-05" not in client.get("/gogen/days?month=2027-02-01").text

    monkeypatch.setattr("app.web.gogen.days.today", lambda: datetime.date(2027, 1, 5))
    assert client.get("/gogen/day?date=2027-01-04").location == f"{then}?day=2027-01-04"
    assert "Gogen for 4 January 2027" in client.get(f"{then}?day=2027-01-04").text
    assert "Gogen for" not in client.get(f"{then}?day=2027-01-05").text


def test_several_solutions_are_warned_of_and_never_called_solved(client, link_to):
    link = link_to(THREE_SOLUTIONS)
    solution = "".join(client.get(f"{link}.json").json["solutions"][0])
    assert "This puzzle has 3 solutions" in client.get(f"{link}/play").text
    assert "Solved!" not in client.get(f"{link}/play?board={solution}").text
    checked = client.get(f"{link}/play?board={solution}&check=1", headers=PARTIAL).text
    assert "could differ" in checked


def test_over_a_hundred_solutions_have_no_level(client, link_to):
    assert client.get(link_to(WIDE_OPEN) + ".json").json["level"] is None
    assert 'id="level"' not in client.get(link_to(WIDE_OPEN)).text


def test_a_doubted_answer_is_not_called_proved(client, link_to):
    for page in (client.get(link_to(SLIPPED) + path).text for path in ("", "/play")):
        assert ("not in our dictionary" in page, 'id="fixes"' in page, "Proved" in page) == (
            True,
            True,
            False,
        )


@pytest.mark.parametrize(("zone", "minutes"), [("840", 840), ("-720", -720), ("999", 0), ("x", 0), ("²", 0)])
def test_today_follows_the_zone_that_the_browser_names(client, monkeypatch, zone, minutes):
    monkeypatch.setattr("app.web.gogen.jobs.puzzle_on", lambda day, style: random_gogen(day.toordinal()))
    client.set_cookie("zone", zone)
    today = (datetime.datetime.now(datetime.UTC) + datetime.timedelta(minutes=minutes)).date()
    days = client.get("/gogen/week.json").json["days"]
    assert [entry["day"] for entry in days] == [str(today + datetime.timedelta(ahead)) for ahead in range(7)]
    assert client.get("/gogen/today").location == f"/gogen/{days[0]['id']}/play"
    assert client.get("/gogen/day", query_string={"date": days[1]["day"]}).status_code == 404


def test_the_manifests_icons_are_the_size_that_it_says(client):
    icons = client.get("/manifest.webmanifest").json["icons"]
    sizes = ["{}x{}".format(*Image.open(io.BytesIO(client.get(icon["src"]).data)).size) for icon in icons]
    assert sizes == [icon["sizes"] for icon in icons] == ["192x192", "192x192", "512x512", "512x512"]


def test_the_players_letters_give_way_to_a_given_that_a_fix_has_changed(client, link_to):
    page = client.get(link_to(GOGEN) + "/play?mine=KMVW").text
    assert re.findall(r'name="cell" value="(\w?)"', page)[:5] == ["W", "M", "V", "", "X"]


def link_named(page, label):
    """Return the address of a link, or of a field that is shared."""
    found = re.search(rf'href="([^"]*)"[^>]*>{label}<|{label} <input [^>]*value="([^"]*)"', page)
    return html.unescape(found[1] or found[2])


@pytest.mark.parametrize(
    ("start", "name", "handed_on"),
    [
        ("/gogen/today?style=uber", "Uber Gogen for 4 January 2027", "day=2027-01-04&style=uber"),
        ("/gogen/today?style=ultra", "Ultra Gogen for 4 January 2027", "day=2027-01-04&style=ultra"),
        ("/gogen/day?date=2026-03-02", "Gogen for 2 March 2026", "day=2026-03-02"),
        ("{link}/play?title=For+Gran", "For Gran", "title=For+Gran"),
    ],
)
def test_a_puzzle_keeps_its_name_through_the_answer_page(
    client, link_to, monkeypatch, start, name, handed_on
):
    monkeypatch.setattr("app.web.gogen.days.today", lambda: datetime.date(2027, 1, 4))
    page = client.get(start.format(link=link_to(GOGEN)), follow_redirects=True).text
    for label in ("Show the answer", "How it is solved", "Answer"):
        page = client.get(link_named(page, label)).text
        assert f"<h1>{name} " in page
    assert handed_on in unquote(link_named(page, "Edit"))
    for label in ("Play it without the answer", "Share the blank puzzle", "Share the answer"):
        assert link_named(page, label).endswith(f"?{handed_on}")


def test_the_answer_page_hands_on_no_false_claim(client, link_to):
    page = client.get(link_to(GOGEN) + "?day=2026-03-02&style=ultra").text
    assert link_named(page, "Play it without the answer") == link_to(GOGEN) + "/play"


@pytest.mark.parametrize("query", ["check=0", "check=", "part=", "hint="])
def test_a_value_that_is_off_or_empty_asks_for_no_help(client, link_to, query):
    assert client.get(f"{link_to(GOGEN)}/play?{query}").text == client.get(f"{link_to(GOGEN)}/play").text


def test_a_title_outlasts_the_form_whether_it_is_cancelled_or_sent(client, link_to):
    link = link_to(GOGEN) + "/play?title=For+Gran"
    assert link_named(client.get(link_named(client.get(link).text, "Edit")).text, "Cancel") == link
    sent = FORM | {"words": "jig", "play": 1, "back": "/play?title=For+Gran"}
    assert client.post("/gogen/form", data=sent).location.endswith("/play?title=For+Gran")
