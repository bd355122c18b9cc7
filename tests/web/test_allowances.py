"""One address cannot use up the store or the processor, and a class behind one address does not notice."""

import html

import pytest

from app.cli import main
from app.mirrors.grid import random_grid
from tests.samples import DAY_16, FULL_SIZE, GOGEN

MEGABYTE = 2**20


def post(client, text, address="192.0.2.1"):
    return client.post("/puzzles", data={"text": text}, environ_base={"REMOTE_ADDR": address})


def large(seed):
    return random_grid(300, 300, 0.1, seed).text


def real_input(seed):
    return random_grid(110, 110, 0.1, seed).text


def test_an_address_may_fill_a_twentieth_of_the_store_a_day(make_app):
    client = make_app(max_store_bytes=10 * MEGABYTE).test_client()
    replies = [post(client, large(seed)) for seed in range(6)]
    assert [reply.status_code for reply in replies] == [303] * 5 + [429]
    assert "Try again in 24 hours. Old links still work, and smaller puzzles may fit." in replies[-1].text
    assert f"{large(5)}</textarea>" in html.unescape(replies[-1].text)
    assert 86_000 < int(replies[-1].headers["Retry-After"]) <= 86_400
    # What is stored already, a real input and another address are all unaffected.
    others = [post(client, large(0)), post(client, FULL_SIZE), post(client, large(5), "192.0.2.2")]
    assert [reply.status_code for reply in others] == [303] * 3


def test_small_texts_are_charged_too_and_our_own_are_not(make_app):
    client = make_app(max_store_bytes=MEGABYTE).test_client()
    assert [post(client, real_input(seed)).status_code for seed in range(5)] == [303] * 4 + [429]
    assert [client.get(path).status_code for path in ("/examples/full-size", "/gogen/today")] == [303] * 2


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/mirrors/new", {"rows": 9, "columns": 9}),
        ("{}/tiles", {"row": 1, "column": 1}),
        ("{}/check", {"output": "#########.\n" * 10}),
        ("/mirrors/program/grid", {"grid": "./ .."}),
        ("/mirrors/test-grid", {"grid": "./\n..", "output": "2"}),
        ("/gogen/new", {"level": "easy"}),
        ("/puzzles", {"text": GOGEN}),
    ],
)
def test_every_way_to_store_is_charged(make_app, path, form):
    client = make_app(max_store_bytes=4000).test_client()
    link = client.post("/puzzles", data={"text": DAY_16}).location
    assert client.post(path.format(link), data=form).status_code == 429


def test_a_class_of_thirty_does_not_notice(make_app):
    client = make_app(rate_limit="600/minute").test_client()
    for pupil in range(30):
        link = post(client, real_input(pupil)).location
        for column in range(1, 6):
            edit = {"row": 1, "column": column, "symbol": "pipe"}
            assert client.post(f"{link}/tiles", data=edit, environ_base={"REMOTE_ADDR": "192.0.2.1"}).location


def test_the_last_tenth_of_the_store_is_for_real_inputs(make_app):
    client = make_app(max_store_bytes=1_000_000, daily_store_percent=200).test_client()
    replies = [post(client, large(seed)) for seed in range(10)]
    assert [reply.status_code for reply in replies] == [303] * 9 + [503]
    assert "too full to take a text this large" in replies[-1].text
    assert client.get("/healthz").json == {"status": "ok"}
    assert {post(client, real_input(seed)).status_code for seed in range(12)} == {303}
    health = client.get("/healthz")
    assert (health.status_code, health.json) == (200, {"status": "nearly full", "percent_used": 97})
    assert main(["remove", replies[0].location, replies[1].location]) == 0
    assert client.get("/healthz").json == {"status": "ok"}


def test_a_link_that_makes_a_days_puzzle_counts_against_the_rate_limit(make_app, monkeypatch):
    monkeypatch.setattr("app.web.gogen.jobs.is_made", lambda day, style: day.month != 3)
    client = make_app(rate_limit="1/hour").test_client()
    link = client.post("/puzzles", data={"text": GOGEN}).location
    assert client.get(f"{link}/play").status_code == 200
    # The puzzle's level has to be that day's, or else it cannot be that day's puzzle.
    statuses = {client.get(f"{link}/play?day=2026-03-0{day}").status_code for day in range(2, 9)}
    assert statuses == {200, 429}


def test_a_check_counts_only_when_it_has_to_be_worked_out(make_app, link_to):
    link, client = link_to(DAY_16), make_app(rate_limit="1/hour").test_client()
    statuses = [client.get(f"{link}?part=2&answer={answer}").status_code for answer in (47, 47, 44)]
    assert statuses == [200, 200, 429]
