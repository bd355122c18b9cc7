"""Whatever the store does, solving goes on, and pages say truly what is wrong."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from itertools import islice
from threading import Event

import pytest
import sqlalchemy

from app.cli import main
from app.mirrors.grid import random_grid
from app.store import Store
from app.store.database import PLACES, Gate, StoreError
from tests.postgres import processes_of
from tests.samples import DAY_16, GOGEN
from tests.servers import fetch, post_puzzle, serving, status_of
from tests.store.test_store import assert_refused_with_text_kept, post
from tests.throwaway import eventually, frozen, throwaway_pgbouncer

pytestmark = pytest.mark.xdist_group("store")
only_postgres = pytest.mark.parametrize("url", ["postgresql"], indirect=True)
only_sqlite = pytest.mark.parametrize("url", ["sqlite"], indirect=True)


def test_a_stalled_store_holds_only_a_few_callers_and_lets_go():
    gate, thaw = Gate(None), Event()
    with ThreadPoolExecutor(20) as pool:
        calls = [pool.submit(gate.call, thaw.wait) for _ in range(20)]
        turned_away = [call.exception() for call in islice(as_completed(calls, 60), 20 - PLACES)]
        thaw.set()
    assert {type(error) for error in turned_away} == {StoreError}
    assert [call.result() for call in calls if not call.exception()] == [True] * PLACES
    assert gate.call(lambda: "again") == "again"


def test_a_busy_store_turns_nobody_away():
    gate = Gate(None)
    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(lambda _: gate.call(lambda: Event().wait(0.01)), range(400))) == [False] * 400


@only_postgres
def test_a_frozen_postgres_gives_503_while_solving_goes_on(url, database):
    with serving(url) as (address, _), ThreadPoolExecutor(32) as pool:
        link = address + post_puzzle(address, DAY_16)
        with frozen(*processes_of(database)):
            pages = [pool.submit(status_of, link) for _ in range(32)]
            assert b'"part1":46' in fetch(f"{address}/api/solve", DAY_16.encode())
            assert {page.result() for page in pages} == {503}
            assert status_of(f"{address}/healthz") == 503
        eventually(lambda: status_of(link) == 200)


@only_sqlite
@pytest.mark.subprocess
def test_pages_that_wait_for_a_locked_file_leave_threads_for_solving(url, database):
    with serving(url) as (address, _), ThreadPoolExecutor(32) as pool:
        link = address + post_puzzle(address, DAY_16)
        database.exec_driver_sql("BEGIN EXCLUSIVE")
        pages = [pool.submit(fetch, link) for _ in range(32)]
        said = [page.exception().read().decode() for page in pages]
        for page in pages:
            page.exception().close()
        database.exec_driver_sql("ROLLBACK")
        # Only the requests that waited for the lock are told that the store is locked.
        assert 0 < sum("is locked" in page for page in said) <= 2 * PLACES
        assert status_of(link) == 200


@only_postgres
def test_it_works_through_pgbouncer(url):
    with throwaway_pgbouncer(sqlalchemy.make_url(url)) as pooled, closing(Store(pooled, 10_000)) as store:
        ids = [store.save("mirrors", DAY_16) for _ in range(12)]
        assert [store.load("mirrors", id) for id in ids] == [DAY_16] * 12


@only_postgres
def test_the_urls_own_options_hold(url, database, make_app):
    database.exec_driver_sql("CREATE SCHEMA own")
    post(make_app(database_url=f"{url}&options=-csearch_path%3Down").test_client(), DAY_16)
    assert database.exec_driver_sql("SELECT count(*) FROM own.puzzles").scalar() == 1


@only_postgres
def test_a_database_with_no_encoding_works(url, database, make_app):
    database.exec_driver_sql("CREATE DATABASE plain_bytes ENCODING 'SQL_ASCII' TEMPLATE template0")
    url = sqlalchemy.make_url(url).set(database="plain_bytes").render_as_string()
    client = make_app(database_url=url).test_client()
    assert client.get(post(client, DAY_16).location + ".txt").text == DAY_16


def test_a_read_only_store_says_so_and_opens_old_links(url, make_app):
    link = post(make_app(database_url=url).test_client(), DAY_16).location
    if url.startswith("sqlite"):
        url = url.replace(":///", ":///file:") + "?mode=ro&uri=true"
    else:
        url += "&options=-cdefault_transaction_read_only%3Don"
    client = make_app(database_url=url).test_client()
    assert_refused_with_text_kept(client, GOGEN, "is read-only")
    assert "Try again" not in post(client, GOGEN).text
    assert (client.get(link).status_code, post(client, DAY_16).location) == (200, link)


@pytest.mark.parametrize("damaged", [slice(0, 4096), slice(8192, 12288), slice(-8192, None)], ids=str)
def test_a_corrupt_file_is_unhealthy(make_app, tmp_path, damaged):
    file = tmp_path / "damaged.db"
    with closing(Store(f"sqlite:///{file}", 10**6)) as store:
        for seed in range(30):
            store.save("mirrors", random_grid(30, 30, 0.1, seed).text)
    data = bytearray(file.read_bytes())
    data[damaged] = b"\xff" * len(data[damaged])
    file.write_bytes(data)
    reply = make_app(database_url=f"sqlite:///{file}").test_client().get("/healthz")
    assert (reply.status_code, "is damaged" in reply.json["error"]) == (503, True)
    assert "Try again" not in reply.json["error"]


@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_file_that_is_gone_is_unhealthy_until_it_is_back(make_app, tmp_path, is_replaced):
    file = tmp_path / "store.db"
    client = make_app(database_url=f"sqlite:///{file}").test_client()
    post(client, DAY_16)
    moved = file.rename(tmp_path / "moved.db")
    if is_replaced:
        file.write_bytes(moved.read_bytes())
    reply = client.get("/healthz")
    assert (reply.status_code, "file is gone" in reply.json["error"]) == (503, True)
    assert_refused_with_text_kept(client, GOGEN, "file is gone")
    moved.replace(file)
    assert (client.get("/healthz").status_code, post(client, GOGEN).status_code) == (200, 303)


@pytest.mark.parametrize("damage", ["DROP TABLE puzzles", "UPDATE puzzles SET text = 'x'"])
def test_a_link_into_a_damaged_store_says_so(url, database, make_app, damage):
    client = make_app(database_url=url).test_client()
    link = post(client, DAY_16).location
    database.exec_driver_sql(damage)
    reply = client.get(link)
    assert (reply.status_code, "is damaged" in reply.text) == (503, True)


@pytest.mark.parametrize("path", ["/examples/day-16", "/examples/newspaper", "/gogen/today"])
def test_a_full_store_still_opens_our_own_puzzles(make_app, path):
    assert make_app(max_store_bytes=1).test_client().get(path, follow_redirects=True).status_code == 200


@only_sqlite
def test_it_needs_nothing_that_sqlite_3_34_lacks(url):
    with closing(Store(url, 10_000)) as store:
        statements = []
        sqlalchemy.event.listen(
            store.engine,
            "connect",
            lambda opened, _: sqlite3.Connection.set_trace_callback(opened, statements.append),
        )
        assert store.remove(store.save("mirrors", DAY_16))
    assert any(statement.startswith("DELETE") for statement in statements)
    assert [statement for statement in statements if "RETURNING" in statement] == []


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        (DAY_16, ".png"),
        (DAY_16, ".svg"),
        (DAY_16, ".gif"),
        (DAY_16, "/beam.bin"),
        (GOGEN, ".png"),
        (GOGEN, ".svg"),
    ],
    ids=lambda value: value[:6],
)
def test_a_removed_puzzles_picture_is_gone_for_those_who_hold_it(client, link_to, text, ending):
    link = link_to(text)
    held = {"If-None-Match": client.get(link + ending).headers["ETag"]}
    assert main(["remove", link]) == 0
    assert client.get(link + ending, headers=held).status_code == 404
