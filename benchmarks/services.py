"""How long people wait while the store or the rate limit's counter is stuck."""

import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import sqlalchemy

from benchmarks.measure import report, seconds
from tests.postgres import processes_of, throwaway_postgres
from tests.programs import postgres_folder, redis_server
from tests.samples import DAY_16
from tests.servers import post_puzzle, serving, status_of
from tests.throwaway import frozen, throwaway_redis

PAGES = 32


def solving(address):
    return seconds(status_of, f"{address}/api/solve", DAY_16.encode())


def behind_pages(trouble, address, link):
    with ThreadPoolExecutor(PAGES) as pool:
        pages = [pool.submit(seconds, status_of, address + link) for _ in range(PAGES)]
        time.sleep(0.1)
        api, slowest = solving(address), max(page.result() for page in pages)
    result = f"API {api:.1f} s, pages {slowest:.1f} s"
    report(f"{trouble}, {PAGES} pages waiting", result, "1 s, 3.5 s", api < 1 and slowest < 3.5)


def run():
    with tempfile.TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/db"
        with serving(url) as (address, _), closing(sqlite3.connect(f"{folder}/db")) as other:
            link = post_puzzle(address, DAY_16)
            other.execute("BEGIN EXCLUSIVE")
            behind_pages("SQLite locked", address, link)
        if redis_server():
            with (
                throwaway_redis() as (storage, redis),
                serving(url, rate_limit="600/minute", rate_limit_storage=storage) as (address, _),
            ):
                solving(address)
                with frozen(redis):
                    slowest = max(solving(address) for _ in range(50))
            report("Redis frozen", f"slowest {slowest:.1f} s", "1.5 s", slowest < 1.5)
    if postgres_folder():
        with throwaway_postgres() as url_of, serving(url_of("postgres")) as (address, _):
            link = post_puzzle(address, DAY_16)
            with (
                sqlalchemy.create_engine(url_of("postgres")).connect() as database,
                frozen(*processes_of(database)),
            ):
                behind_pages("PostgreSQL frozen", address, link)
