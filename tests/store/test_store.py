import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import HTTPException
from pathlib import Path

import pytest
import sqlalchemy

from app.cli import main
from app.mirrors.grid import random_grid
from app.store import Store
from app.store.database import NewerFormatError
from app.web.services import services
from tests.samples import DAY_16, FULL_SIZE, GOGEN
from tests.servers import GRIDLIGHT, fetch, post_puzzle, serving

pytestmark = pytest.mark.xdist_group("store")  # One worker takes them all, so PostgreSQL starts once.


def post(client, text):
    return client.post("/puzzles", data={"text": text})


def assert_refused_with_text_kept(client, text, said):
    reply = post(client, text)
    assert reply.status_code == 503
    assert said in reply.text
    assert f"{text}</textarea>" in reply.text


def test_a_text_is_stored_once_however_many_save_it_together(url, database):
    with closing(Store(url, 10_000)) as store, ThreadPoolExecutor(8) as pool:
        (id,) = set(pool.map(lambda _: store.save("mirrors", DAY_16), range(16)))
        assert (store.load("mirrors", id), store.load("gogen", id)) == (DAY_16, None)
    assert database.exec_driver_sql("SELECT used_bytes FROM gridlight_store").scalar() == len(DAY_16) + 100


def test_a_full_store_takes_no_new_puzzles_until_one_is_removed(url, make_app, monkeypatch):
    client = make_app(database_url=url, max_store_bytes=300, daily_store_percent=200).test_client()
    link = post(client, DAY_16).location
    assert_refused_with_text_kept(client, GOGEN, "store is full")
    assert client.get(link).status_code == 200
    assert post(client, DAY_16).location == link

    monkeypatch.setenv("GRIDLIGHT_DATABASE_URL", url)
    assert [main(["remove", f"http://example.org{link}?start=top-4"]) for _ in range(2)] == [0, 1]
    assert client.get(link).status_code == 404
    assert post(client, GOGEN).status_code == 303


def test_list_gives_ids_by_size_and_remove_leaves_nothing(url, database, make_app, monkeypatch, capsys):
    monkeypatch.setenv("GRIDLIGHT_DATABASE_URL", url)
    monkeypatch.setattr("app.store.ROWS_A_LISTING", 2)
    client = make_app(database_url=url).test_client()
    texts = [FULL_SIZE, DAY_16, "./\n..\n"]
    links = [post(client, text).location for text in texts]
    daily = client.get("/gogen/today").location.split("/")[2]
    assert main(["list"]) == 0
    rows = [line.split("\t") for line in capsys.readouterr().out.splitlines()]
    assert [row for row in rows if row[0] != daily] == [
        [link.split("/")[2], "mirrors", str(len(text))] for link, text in zip(links, texts, strict=True)
    ]
    assert main(["remove", "0" * 20, *(row[0] for row in rows)]) == 1
    assert capsys.readouterr() == ("Removed the others.\n", f"The store holds no puzzle for {'0' * 20}.\n")
    assert database.exec_driver_sql("SELECT count(*) FROM puzzles").scalar() == 0
    assert database.exec_driver_sql("SELECT used_bytes FROM gridlight_store").scalar() == 0


def test_links_from_format_1_open(url, database, make_app):
    """Never edit this test or its SQL: they stand for stores that people have."""
    for statement in Path(__file__).with_name("format-1.sql").read_text().split(";")[:-1]:
        database.exec_driver_sql(statement)
    client = make_app(database_url=url).test_client()
    assert 'id="energized">51<' in client.get("/mirrors/8e6c65262d278724d8bb?start=top-4&layer=starts").text
    assert client.get("/mirrors/8e6c65262d278724d8bb.json").json["part1"] == 46
    assert client.get("/gogen/280a9f55904d1e5b855d.json").json["solutions"][0][0] == "WMVQX"
    assert "Step 3 of 16" in client.get("/gogen/280a9f55904d1e5b855d?step=3").text
    assert post(client, DAY_16).location == "/mirrors/8e6c65262d278724d8bb"
    assert post(client, FULL_SIZE).status_code == 303


@pytest.mark.subprocess
def test_a_newer_format_is_refused_and_not_touched(url, database, make_app, monkeypatch):
    database.exec_driver_sql("CREATE TABLE gridlight_store (format INTEGER)")
    database.exec_driver_sql("INSERT INTO gridlight_store VALUES (2)")
    assert_refused_with_text_kept(make_app(database_url=url).test_client(), DAY_16, "has format 2")
    monkeypatch.setenv("GRIDLIGHT_DATABASE_URL", url)
    started = subprocess.run([*GRIDLIGHT, "--port", "0"], capture_output=True, text=True, timeout=60)
    assert (started.returncode, "has format 2" in started.stderr) == (1, True)
    assert sqlalchemy.inspect(database).get_table_names() == ["gridlight_store"]


def test_no_write_lands_in_a_store_that_was_upgraded_meanwhile(url, database):
    with closing(Store(url, 10_000)) as store:
        store.check()
        database.exec_driver_sql("UPDATE gridlight_store SET format = 2")
        with pytest.raises(NewerFormatError):
            store.save("mirrors", DAY_16)
    assert database.exec_driver_sql("SELECT count(*) FROM puzzles").scalar() == 0


def test_a_locked_store_gives_503_and_recovers(url, database, make_app, monkeypatch):
    monkeypatch.setattr("app.store.database.LOCK_SECONDS", 0.1)
    client = make_app(database_url=url).test_client()
    assert client.get("/healthz").json == {"status": "ok"}
    for statement in ["BEGIN EXCLUSIVE"] if url.startswith("sqlite") else ["BEGIN", "LOCK TABLE puzzles"]:
        database.exec_driver_sql(statement)
    assert_refused_with_text_kept(client, DAY_16, "is locked")
    database.exec_driver_sql("ROLLBACK")
    assert post(client, DAY_16).status_code == 303


def test_a_full_disk_gives_503(make_app):
    app = make_app()
    # SQLite reports reaching this cap exactly as it reports a full disk.
    sqlalchemy.event.listen(
        services(app).store.engine,
        "connect",
        lambda connection, _: connection.execute("PRAGMA max_page_count = 5"),
    )
    client = app.test_client()
    link = post(client, DAY_16).location
    assert_refused_with_text_kept(client, FULL_SIZE, "out of disk space")
    assert client.get(link).status_code == 200


@pytest.mark.parametrize("pattern", ["sqlite:///{}/missing/store.db", "postgresql:///none?host={}"])
def test_an_unreachable_store_gives_503_and_solving_goes_on(make_app, tmp_path, pattern):
    client = make_app(database_url=pattern.format(tmp_path)).test_client()
    assert_refused_with_text_kept(client, DAY_16, "cannot be reached")
    assert client.get("/healthz").status_code == 503
    assert client.get("/").status_code == 200
    assert client.post("/api/solve", data=DAY_16).json["part1"] == 46


@pytest.mark.subprocess
def test_two_processes_start_on_an_empty_database_together_and_serve_each_others_links(url):
    with ExitStack() as stack, ThreadPoolExecutor(2) as pool:
        addresses = list(pool.map(lambda _: stack.enter_context(serving(url))[0], range(2)))
        links = list(pool.map(post_puzzle, addresses, [DAY_16, GOGEN]))
        assert fetch(f"{addresses[1]}{links[0]}.txt").decode() == DAY_16
        assert fetch(f"{addresses[0]}{links[1]}.txt").decode() == GOGEN


def test_many_stores_can_set_up_one_database_at_once(url):
    together = threading.Barrier(6)

    def set_up(_):
        with closing(Store(url, 10_000)) as store:
            together.wait()
            return store.save("mirrors", DAY_16)

    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(set_up, range(6)))) == 1


@pytest.mark.subprocess
def test_links_survive_a_kill_in_the_middle_of_writes(url, make_app):
    handed_out = {}
    with serving(url) as (address, process), ThreadPoolExecutor(6) as pool:

        def write(seed):
            text = random_grid(20, 20, 0.3, seed).text
            with suppress(OSError, HTTPException):
                handed_out[post_puzzle(address, text)] = text
            if len(handed_out) >= 30:
                process.kill()

        list(pool.map(write, range(120)))
    assert 30 <= len(handed_out) < 120
    client = make_app(database_url=url).test_client()
    assert {link: client.get(f"{link}.txt").text for link in handed_out} == handed_out
