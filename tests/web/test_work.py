"""Which requests wait for which lane, and which are answered at once from what is remembered."""

import html
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from threading import Event

import pytest

from app.gogen.setting import daily
from app.mirrors.grid import Grid, random_grid
from app.store import id_of
from app.web.services import services
from app.web.serving import work
from tests.gogen.puzzles import random_gogen
from tests.mirrors.grids import sheared
from tests.samples import DAY_16, FULL_SIZE, GOGEN, GOGEN_WORDS, PARTIAL, WIDE_OPEN
from tests.web.test_gogen import FORM

HUGE = random_grid(301, 301, 0.1, 1).text
LATTICE = sheared("/|-", 1, 300, 300).text
FEW_GIVENS = random_gogen(1, clues=20, givens=3).text  # Its level is hard, so it needs no trial.
HEAVY, SLOW, PICTURES = "other large puzzles", "other people's puzzles", "other people's pictures"
PADDING = " " * work.HEAVY_CHARACTERS
EXPORTS = "other people's exports"
MAP = "#########.\n" * 10


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr("app.web.serving.lane.PATIENCE_SECONDS", 0)


@contextmanager
def lanes_taken(app):
    shared = services(app)
    with ExitStack() as turns:
        for lane in shared.lanes:
            turns.enter_context(lane.turn())
        yield


@pytest.mark.parametrize(
    ("text", "path", "form", "lane"),
    [
        (DAY_16, "{}/scan?answer=1000", None, None),
        (FULL_SIZE, "{}?answer=47", None, SLOW),
        (LATTICE, "{}?answer=47", None, HEAVY),
        (DAY_16, "{}?answer=51&part=2", None, None),
        (DAY_16, "{}?answer=47&part=2", None, SLOW),
        (DAY_16, "{}.gif", None, EXPORTS),
        (DAY_16, "/mirrors/mistakes/no-top", None, SLOW),
        (DAY_16, "{}/check", {"output": MAP}, None),
        (DAY_16, "{}/check", {"output": MAP + PADDING}, HEAVY),
        (DAY_16, "/puzzles", {"text": DAY_16 + PADDING}, HEAVY),
        *(
            (HUGE, path, None, HEAVY)
            for path in ("{}", "{}/scan", "{}.json", "{}.png", "{}.gif", "{}/beam.bin")
        ),
        (HUGE, "/api/solve", HUGE, HEAVY),
        *((LATTICE, path, None, HEAVY) for path in ("{}/scan", "{}.json", "{}?layer=starts")),
        (LATTICE, "/api/solve", LATTICE, HEAVY),
        (LATTICE, "{}?start=top-2&layer=directions", None, None),
        (random_grid(300, 300, 0.1, 1).text, "{}/scan?layer=starts", None, None),
        (GOGEN, "{}/play?hint=1", None, None),
        (GOGEN, "{}?step=1", None, None),
        (GOGEN, "/gogen/form", FORM | {"words": GOGEN_WORDS}, None),
        (GOGEN, "/gogen/new", {"level": "easy"}, SLOW),
        (GOGEN, "/gogen/sheet", {"count": 1}, EXPORTS),
        (GOGEN, "/gogen/day?date=2026-01-05", None, SLOW),
        (GOGEN, "/api/solve", b"\x89PNG", PICTURES),
        (WIDE_OPEN, "{}", None, SLOW),
        (WIDE_OPEN, "{}/play?hint=1", None, HEAVY),
        (WIDE_OPEN, "{}?step=1", None, SLOW),
        (FEW_GIVENS, "{}?step=1", None, SLOW),
    ],
    ids=lambda value: str(value)[:24],
)
def test_costly_work_needs_its_own_lane_and_other_work_none(client, link_to, text, path, form, lane):
    url = path.format(link_to(text))
    daily.puzzle_on(datetime.now(UTC).date())  # the play page asks whether it is today's
    if text in (WIDE_OPEN, FEW_GIVENS) and "?" in path:
        client.get(link_to(text))  # so that its verdict is remembered
    with lanes_taken(client.application):
        reply = client.post(url, data=form) if form else client.get(url)
    assert reply.status_code in ({503} if lane else {200, 303})
    named = [name for name in (HEAVY, SLOW, EXPORTS, PICTURES) if name in html.unescape(reply.text)]
    assert named == ([lane] if lane else [])


def test_a_day_that_has_been_made_needs_no_turn(client):
    assert client.get("/gogen/today").status_code == 303
    with lanes_taken(client.application):
        assert client.get("/gogen/today.svg").status_code == 200


@pytest.mark.parametrize(
    ("waiting", "other", "query", "lane"),
    [(HUGE, DAY_16, "", "lane"), (WIDE_OPEN, GOGEN, "?step=1", "slow_lane")],
    ids=["mirrors", "gogen"],
)
def test_a_page_that_waits_for_a_lane_holds_up_no_other(
    client, link_to, monkeypatch, waiting, other, query, lane
):
    links, app, is_waiting = [link_to(waiting), link_to(other)], client.application, Event()
    client.get(f"{links[0]}.json")  # so that the wait is for the beam, or the steps
    monkeypatch.setattr("app.web.serving.lane.PATIENCE_SECONDS", 60)
    taken = getattr(services(app), lane)
    with ThreadPoolExecutor(2) as pool:
        with taken.turn():
            monkeypatch.setattr(taken, "spare_thread", lambda: is_waiting.set() or ExitStack())
            first = pool.submit(app.test_client().get, links[0] + query)
            assert is_waiting.wait(20)
            assert pool.submit(app.test_client().get, links[1] + query).result(20).status_code == 200
        assert first.result().status_code == 200


def test_a_gif_is_drawn_once_for_all_views_that_give_the_same_one(client, link_to):
    link = link_to("./\n")
    sweep, beam = (client.get(f"{link}.gif?{query}").data for query in ("tool=sweep", "start=top-1"))
    with lanes_taken(client.application):
        assert client.get(f"{link}.gif?tool=sweep&start=top-2&layer=core&more=1").data == sweep
        assert client.get(f"{link}.gif?start=top-1&step=3").data == beam
        others = ("layer=directions", "against=left-1", "hide=answers", "tool=sweep&hide=answers")
        for query in ("start=top-2", *(f"start=top-1&{other}" for other in others)):
            assert client.get(f"{link}.gif?{query}").status_code == 503


def test_no_export_holds_up_a_daily(client, monkeypatch):
    monkeypatch.setattr("app.web.gogen.jobs.is_made", lambda day, style: False)
    shared = services(client.application)
    with shared.export_lane.turn(), shared.lane.turn():
        assert client.get("/gogen/today?style=ultra", follow_redirects=True).status_code == 200


def test_a_remembered_result_needs_no_turn(client, link_to):
    urls = [link_to(DAY_16) + "?answer=47&part=2", link_to(HUGE) + ".json"]
    first = [client.get(url).text for url in urls]
    with lanes_taken(client.application):
        assert [client.get(url).text for url in urls] == first
        # The scan's fragment shows no beam, which on this grid would need a turn.
        assert client.get(link_to(HUGE) + "/scan", headers=PARTIAL).status_code == 200


def test_the_starts_layer_is_worked_out_once_for_all_starts_and_the_scan(client, link_to):
    link = link_to(LATTICE)
    assert client.get(f"{link}?layer=starts").status_code == 200
    with lanes_taken(client.application):
        for ending in ("?layer=starts&start=top-2", ".svg?layer=starts", ".json"):
            assert client.get(link + ending).status_code == 200


def test_each_grid_has_its_own_starts_layer(client, link_to):
    pages = [client.get(f"{link_to(text)}?layer=starts").text for text in (DAY_16, "..\n..\n")]
    assert ["of the 40 starts" in page for page in pages] == [True, False]


@pytest.mark.parametrize(("text", "is_compared"), [(DAY_16, True), (HUGE, False)], ids=["small", "large"])
def test_check_on_a_large_grid_ignores_the_grid_before(client, link_to, text, is_compared):
    before = Grid(text).with_tile(5, 5, "/").with_tile(5, 6, "|").text
    link_to(before)
    reply = client.get(f"{link_to(text)}/scan?was={id_of(before)}&tool=check")
    assert (reply.status_code, 'class="change"' in reply.text) == (200, is_compared)


@pytest.mark.parametrize("is_remembered", [True, False])
def test_a_large_grid_shows_part_2s_change_only_if_that_needs_no_second_scan(client, link_to, is_remembered):
    before = Grid(HUGE).with_tile(5, 5, "/").with_tile(5, 6, "|").text
    client.get(link_to(before) + (".json" if is_remembered else ".txt"))
    page = client.get(f"{link_to(HUGE)}/scan?was={id_of(before)}").text
    assert ('Part 2 <span class="change"' in page) == is_remembered


def test_a_job_that_was_done_while_it_waited_is_not_done_again(client, monkeypatch):
    shared = services(client.application)
    monkeypatch.setattr(shared.lane, "enter", lambda: shared.cache.get("job", lambda: "by the one ahead"))
    with client.application.test_request_context():
        assert work.run(lambda: "again", is_heavy=work.always, key="job") == "by the one ahead"


def test_a_swap_of_the_view_starts_no_scan(client, link_to, cache):
    assert client.get(f"{link_to(DAY_16)}?layer=directions", headers=PARTIAL).status_code == 200
    assert cache.used_bytes == 0
