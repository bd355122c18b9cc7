"""Views queue and compute, and templates only show."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from flask import before_render_template, template_rendered

from app.mirrors.grid import Grid, random_grid
from app.mirrors.scan import counting
from app.mirrors.scan.runs import cut_into_runs
from app.store import id_of
from app.web import work
from app.web.services import services
from tests.mirrors.grids import sheared
from tests.samples import DAY_16, FULL_SIZE, GOGEN, GOGEN_WORDS, MISTYPED, PARTIAL, WIDE_OPEN
from tests.web.test_gogen import FORM

HUGE = random_grid(301, 301, 0.1, 1).text
LATTICE = sheared("/|-", 1, 300, 300).text
PADDING = " " * work.HEAVY_CHARACTERS
MAP = "#########.\n" * 10
# Templates may make addresses, format words, and read the fields and sizes of what they are given.
COSTLY = (
    "numpy",
    "scipy",
    "PIL",
    "app.store",
    "app.web.work",
    "app.web.lane",
    "app.web.query.refuse",
    "app.cache",
)


@pytest.fixture
def client(make_app):
    return make_app(heavy_queue=0).test_client()


@contextmanager
def lane_taken(app):
    """By a request on another thread, which shares no context with the test's."""
    context = app.test_request_context()
    with ThreadPoolExecutor(1) as other:
        other.submit(context.push).result()
        other.submit(services(app).lane.enter).result()
        try:
            yield
        finally:
            other.submit(context.pop).result()


@pytest.mark.parametrize(
    ("text", "path", "form", "heavy"),
    [
        (DAY_16, "{}/scan?answer=1000", None, False),
        (FULL_SIZE, "{}?answer=47", None, True),
        (DAY_16, "{}?answer=51&part=2", None, False),
        (DAY_16, "{}?answer=47&part=2", None, True),
        (DAY_16, "{}.gif", None, True),
        (DAY_16, "{}/check", {"output": MAP}, False),
        (DAY_16, "{}/check", {"output": MAP + PADDING}, True),
        (DAY_16, "/puzzles", {"text": DAY_16 + PADDING}, True),
        *((HUGE, path, None, True) for path in ("{}", "{}/scan", "{}.json", "{}.png", "{}/beam.bin")),
        (HUGE, "/api/solve", HUGE, True),
        *((LATTICE, path, None, True) for path in ("{}/scan", "{}.json", "{}?layer=starts")),
        (LATTICE, "/api/solve", LATTICE, True),
        (LATTICE, "{}?start=top-2&layer=directions", None, False),
        (random_grid(300, 300, 0.1, 1).text, "{}/scan?layer=starts", None, False),
        (GOGEN, "{}/play?hint=1", None, False),
        (GOGEN, "/gogen/form", FORM | {"words": GOGEN_WORDS}, False),
        (GOGEN, "/gogen/form", FORM | {"words": GOGEN_WORDS + PADDING}, True),
        (WIDE_OPEN, "{}/play?hint=1", None, True),
    ],
    ids=lambda value: str(value)[:24],
)
def test_just_the_heavy_work_needs_the_lane(client, link_to, text, path, form, heavy):
    url = path.format(link_to(text))
    with lane_taken(client.application):
        reply = client.post(url, data=form) if form else client.get(url)
    assert reply.status_code in ({503} if heavy else {200, 303})


def test_a_remembered_result_needs_no_turn(client, link_to):
    urls = [link_to(DAY_16) + "?answer=47&part=2", link_to(HUGE) + ".json"]
    first = [client.get(url).text for url in urls]
    with lane_taken(client.application):
        assert [client.get(url).text for url in urls] == first


def test_the_starts_layer_is_worked_out_once_for_all_starts_and_the_scan(client, link_to, monkeypatch):
    link = link_to(LATTICE)
    assert client.get(f"{link}?layer=starts").status_code == 200
    monkeypatch.delattr("app.mirrors.scan.counting.cut_into_runs")
    with lane_taken(client.application):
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
    monkeypatch.setattr(counting, "cut_into_runs", lambda grid: grids.append(grid) or cut_into_runs(grid))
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


@pytest.mark.parametrize("headers", [{}, PARTIAL])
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
def test_templates_start_no_work(client, link_to, text, ending, headers):
    client.post(link_to(DAY_16) + "/check", data={"output": MAP})
    url, called = link_to(text) + ending, set()

    def record(frame, event, argument):
        called.add(f"{frame.f_globals.get('__name__')}.{frame.f_code.co_name}")

    def watch(profile):
        return lambda *_, **__: sys.setprofile(profile)

    with before_render_template.connected_to(watch(record)), template_rendered.connected_to(watch(None)):
        assert client.get(url, headers=headers).status_code == 200
    assert any(name.startswith("jinja2") for name in called)
    assert sorted(name for name in called if name.startswith(COSTLY)) == []


@pytest.mark.parametrize(("ending", "unneeded"), [("", "survey"), ("/scan", "trace")])
def test_a_fragment_computes_only_what_it_shows(client, link_to, monkeypatch, ending, unneeded):
    monkeypatch.delattr(f"app.web.mirrors.jobs.{unneeded}")
    assert client.get(link_to(DAY_16) + ending, headers=PARTIAL).status_code == 200
