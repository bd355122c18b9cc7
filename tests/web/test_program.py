"""The server's half of testing a pasted program, and what it hands out."""

import io
import json
import re
from zipfile import ZipFile

import pytest

from app.mirrors.beam import trace
from app.mirrors.grid import PART_ONE, Grid
from app.mirrors.tester import replay
from tests.mirrors.programs import FOLDER, WRONG
from tests.mirrors.tester.test_search import found, with_starts
from tests.samples import DAY_16

SEARCH = "/mirrors/program/search"
RECORD = {"out": "", "err": "", "status": 0, "seconds": 0.02}
WITHOUT_THE_TOP = with_starts(lambda side, last, *first: [] if side == "top" else [first])


def search(clients, prints=lambda grid: "{}\n{}".format(*WITHOUT_THE_TOP(grid)), url=SEARCH, suspect=""):
    """Send each round to the next client. Return the last reply, and the grids in the order asked."""
    records, asked = {}, []
    for turn in range(500):
        client = clients[turn % len(clients)]
        reply = client.post(url, data={"runs": json.dumps(records), "suspect": suspect}).json
        if "finding" in reply:
            return reply, asked
        for wanted in reply["wanted"]:
            asked.append(text := wanted["text"])
            out = prints(Grid("\n".join([*text.split(), ""]))) if text else ""
            records[wanted["key"]] = RECORD | {"out": out}
    raise AssertionError("it never ended")


@pytest.mark.parametrize("seconds", [0, 0.1], ids=["a grid a round", "batches"])
def test_records_lead_any_process_to_the_searchs_own_finding(client, make_app, monkeypatch, seconds):
    monkeypatch.setattr(replay, "GUESSING_SECONDS", seconds)
    reply, expected = search([client, make_app().test_client()])[0], found(WITHOUT_THE_TOP)
    page = reply["finding"]
    assert reply["is_explained"]
    assert f'data-verdict="wrong" data-grid="{" ".join(expected.fault.grid.text.split())}"' in page
    assert re.findall(r"<strong>(.*?)\.</strong>", page) == [named.said for named in expected.mistakes] != []


def test_a_fault_that_only_their_own_grid_shows_keeps_its_hidden_answers(client, link_to):
    def prints(grid):
        return f"Part 1: {7 if grid.text == DAY_16 else trace(grid, PART_ONE).energized}"

    reply, _ = search([client], prints, f"{SEARCH}?hide=answers&grid={link_to(DAY_16).rpartition('/')[2]}")
    assert not reply["is_explained"]
    shown, folded = re.fullmatch(r"(?s)(.*?)<details>(.*)</details>.*", reply["finding"]).groups()
    assert ("too low" in shown, "46" in shown, "the answer is 46" in folded) == (True, False, True)


def test_the_last_failing_grid_is_tried_first(client):
    asked = [text for text in search([client], suspect="... ... .-.")[1] if text and text.count("\n") != 8]
    assert asked[0] == "...\n...\n.-.\n"


@pytest.mark.parametrize(
    "runs",
    [
        "[",
        "[]",
        "[" * 100_000,
        '{"a": 1}',
        *(
            json.dumps({"a": RECORD | odd})
            for odd in (
                {"out": 1},
                {"out": ["a"]},
                {"out": "x" * 9000},
                {"seconds": float("nan")},
                {"seconds": 10**400},
                {"status": "x"},
                {"status": float("inf")},
                {"more": 1},
            )
        ),
    ],
    ids=lambda runs: runs[-24:],
)
def test_odd_records_are_refused(client, runs):
    assert client.post(SEARCH, data={"runs": runs}).status_code == 400


def test_a_round_is_bounded(client, monkeypatch):
    assert client.post(SEARCH, data={"runs": " " * 2**20}).status_code == 413
    monkeypatch.setattr(replay, "ROUND_SECONDS", -1)
    assert client.post(SEARCH).json["wanted"] == []


def test_only_the_frame_may_run_anything_and_it_can_fetch_nothing(client):
    home, page, frame = (
        client.get(path).headers["Content-Security-Policy"]
        for path in ("/", "/mirrors/program", "/mirrors/program/frame")
    )
    assert (page, "frame-src" in home) == (f"{home}; frame-src 'self'", False)
    assert frame.startswith("sandbox allow-scripts; default-src 'none';")
    assert ("connect-src" in frame, frame.count("'self'")) == (False, 1)


@pytest.mark.parametrize("program", WRONG, ids=lambda program: program.name)
def test_a_program_in_the_home_pages_box_is_offered_a_test(client, program):
    source = (FOLDER / program.name).read_text()
    reply, has_grid = client.post("/puzzles", data={"text": source}), DAY_16.split()[0] in source
    assert ('href="/mirrors/program" data-carry' in reply.text) == (not has_grid)


def test_the_failing_grid_opens_at_its_start(client):
    reply = client.post("/mirrors/program/grid", data={"grid": ".. .-", "start": "top-2"})
    assert reply.location.endswith("?start=top-2&step=1")
    assert client.get(reply.location.partition("?")[0] + ".txt").text == "..\n.-\n"


def test_the_pages_wheel_and_manual_are_there(client):
    page = client.get("/mirrors/program").text
    names = ZipFile(io.BytesIO(client.get(re.search(r"pipx install (\S+)", page)[1]).data)).namelist()
    assert {"app/cli.py", "app/templates/base.html", "app/static/vendor/htmx.min.js"} <= set(names)
    manual = client.get(re.search(r'href="(/manual/[^"]+)', page)[1]).text
    assert ('<h2 id="your-files">' in manual, 'href="../' in manual) == (True, False)
