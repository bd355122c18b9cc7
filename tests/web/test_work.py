"""Views queue and compute, and templates only show."""

import html
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from threading import Event

import pytest
from flask import before_render_template, template_rendered

from app.gogen.setting import daily
from app.mirrors.grid import Grid, random_grid
from app.mirrors.scan.runs import cut_into_runs
from app.store import id_of
from app.web.services import services
from app.web.serving import work
from tests.mirrors.grids import sheared
from tests.samples import DAY_16, FULL_SIZE, GOGEN, GOGEN_WORDS, MISTYPED, PARTIAL, WIDE_OPEN
from tests.web.test_gogen import FORM

HUGE = random_grid(301, 301, 0.1, 1).text
LATTICE = sheared("/|-", 1, 300, 300).text
HEAVY, SLOW, PICTURES = "other large puzzles", "other people's puzzles", "other people's pictures"
PADDING = " " * work.HEAVY_CHARACTERS
EXPORTS = "other people's exports"
MAP = "#########.\n" * 10
# Templates may make addresses, format words, and read the fields and sizes of what they are given.
COSTLY = (
    "numpy",
    "scipy",
    "PIL",
    "app.store",
    "app.web.serving.work",
    "app.web.serving.lane",
    "app.web.query.refuse",
    "app.cache",
)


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
    ],
    ids=lambda value: str(value)[:24],
)
def test_costly_work_needs_its_own_lane_and_other_work_none(client, link_to, text, path, form, lane):
    url = path.format(link_to(text))
    daily.puzzle_on(datetime.now(UTC).date())  # the play page asks whether it is today's
    if text is WIDE_OPEN and "?" in path:
        client.get(link_to(text))  # so that its verdict is remembered
    with lanes_taken(client.application):
        reply = client.post(url, data=form) if form else client.get(url)
    assert reply.status_code in ({503} if lane else {200, 303})
    assert [each for each in (HEAVY, SLOW, EXPORTS, PICTURES) if each in html.unescape(reply.text)] == (
        [lane] if lane else []
    )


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
    link = link_to(DAY_16)
    sweep, beam = (client.get(f"{link}.gif?{query}").data for query in ("tool=sweep", "start=top-4"))
    with lanes_taken(client.application):
        assert client.get(f"{link}.gif?tool=sweep&start=top-2&layer=core&more=1").data == sweep
        assert client.get(f"{link}.gif?start=top-4&step=3").data == beam
        others = ("layer=directions", "against=left-1", "hide=answers", "tool=sweep&hide=answers")
        for query in ("start=top-5", *(f"start=top-4&{other}" for other in others)):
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


def test_the_starts_layer_is_worked_out_once_for_all_starts_and_the_scan(client, link_to, monkeypatch):
    link = link_to(LATTICE)
    assert client.get(f"{link}?layer=starts").status_code == 200
    monkeypatch.delattr("app.mirrors.scan.cut_into_runs")
    with lanes_taken(client.application):
        for ending in ("?layer=starts&start=top-2", ".svg?layer=starts", ".json"):
            assert client.get(link + ending).status_code == 200


def test_each_grid_has_its_own_starts_layer(client, link_to):
    pages = [client.get(f"{link_to(text)}?layer=starts").text for text in (DAY_16, "..\n..\n")]
    assert ["of the 40 starts" in page for page in pages] == [True, False]


@pytest.mark.parametrize(("text", "is_scanned"), [(DAY_16, True), (HUGE, False)], ids=["small", "large"])
def test_check_on_a_large_grid_does_not_scan_the_one_before_too(
    client, link_to, monkeypatch, text, is_scanned
):
    before, grids = Grid(text).with_tile(5, 5, "/").with_tile(5, 6, "|"), []
    link_to(before.text)
    monkeypatch.setattr(
        "app.mirrors.scan.cut_into_runs", lambda grid: grids.append(grid) or cut_into_runs(grid)
    )
    url = f"{link_to(text)}/scan?layer=starts&was={id_of(before.text)}&answer=1&part=2"
    assert client.get(url).status_code == 200
    assert (before in grids) == is_scanned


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


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        *(
            (DAY_16, f"?{query}")
            for query in ("answer=47&part=2", "step=3&start=top-2", f"map={id_of(MAP)}&part=2")
        ),
        (DAY_16, f"/scan?was={id_of(DAY_16)}&layer=starts"),
        (DAY_16, ".svg"),
        (GOGEN, "?step=2"),
        (GOGEN, "/play?hint=2"),
        (MISTYPED, ""),
    ],
    ids=lambda value: value[:24],
)
def test_templates_start_no_work(client, link_to, text, ending):
    client.post(link_to(DAY_16) + "/check", data={"output": MAP})
    url, called = link_to(text) + ending, set()

    def record(frame, event, argument):
        if event == "call":
            called.add(f"{frame.f_globals.get('__name__')}.{frame.f_code.co_name}")

    def watch(profile):
        return lambda *_, **__: sys.setprofile(profile)

    with before_render_template.connected_to(watch(record)), template_rendered.connected_to(watch(None)):
        assert [client.get(url, headers=headers).status_code for headers in ({}, PARTIAL)] == [200, 200]
    assert any(name.startswith("jinja2") for name in called)
    assert sorted(name for name in called if name.startswith(COSTLY)) == []


@pytest.mark.parametrize(("ending", "unneeded"), [("", "survey"), ("/scan", "trace")])
def test_a_fragment_computes_only_what_it_shows(client, link_to, monkeypatch, ending, unneeded):
    monkeypatch.delattr(f"app.web.mirrors.jobs.{unneeded}")
    assert client.get(link_to(DAY_16) + ending, headers=PARTIAL).status_code == 200
