"""Reaching the SQLite or PostgreSQL database, and saying what went wrong when that fails."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import BoundedSemaphore, Thread
from typing import TypeVar

import sqlalchemy as sql
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

T = TypeVar("T")

DEADLINE_SECONDS = 3
LOCK_SECONDS = 2.5  # This is shorter than the deadline, so that a lock is reported as a lock.
PLACES = 4  # At most this many threads use the store at once.
STALL_SECONDS = 0.5  # A healthy store answers in milliseconds.
POLL_SECONDS = 0.05
# Keepalives end a call to a host that has vanished, which would otherwise hold its place for hours.
POSTGRES_DEFAULTS = {
    "connect_timeout": str(DEADLINE_SECONDS),
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "tcp_user_timeout": "20000",
}

# Each message says whether waiting will help.
RETRY = "Try again in a moment."
CLOSED = "so it takes no new puzzles. Old links work."
FULL = f"This server's store is full, {CLOSED}"
TOO_FULL = "This server's store is too full to take a text this large. Old links work."
DAMAGED = "The puzzle store is damaged. Whoever runs this server has to restore it from a backup."
GONE = "The puzzle store's file is gone. Whoever runs this server has to put it back, and restart."
SILENT = f"The puzzle store is not answering. {RETRY}"

# The keys are prefixes of SQLite's error names and of PostgreSQL's SQLSTATE codes.
MESSAGES = {
    ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03"): f"The puzzle store is locked. {RETRY}",
    ("SQLITE_FULL", "53100"): f"The puzzle store is out of disk space, {CLOSED}",
    ("SQLITE_READONLY_DBMOVED",): GONE,
    ("SQLITE_READONLY", "25006", "42501"): "The puzzle store is read-only, so it takes no new puzzles.",
    ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "XX00", "42P01", "42703", "58P01"): DAMAGED,
}


class StoreError(Exception):
    """The store cannot do what was asked. The message is written for the user."""


class StoreFullError(StoreError):
    pass


class NewerFormatError(StoreError):
    pass


class DamagedStoreError(StoreError):
    def __init__(self) -> None:
        super().__init__(DAMAGED)


def explained(error: SQLAlchemyError) -> StoreError:
    cause = error.orig if isinstance(error, DBAPIError) else None
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    message = next((message for codes, message in MESSAGES.items() if code.startswith(codes)), None)
    if message == DAMAGED:
        return DamagedStoreError()
    return StoreError(message or f"The puzzle store cannot be reached. {RETRY}")


def engine_for(url: sql.URL) -> sql.Engine:
    # Parameters are hidden because errors are logged, and the logs should not hold people's puzzles.
    if url.get_backend_name() == "sqlite":
        shared = {} if url.database not in (None, "", ":memory:") else {"pool_size": 1, "max_overflow": 0}
        options = {"timeout": LOCK_SECONDS, "check_same_thread": False}
        return sql.create_engine(
            url, connect_args=options, poolclass=sql.QueuePool, hide_parameters=True, **shared
        )
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise sql.exc.ArgumentError("the store must be SQLite or PostgreSQL")
    engine = sql.create_engine(
        url.set(drivername="postgresql+psycopg", query=POSTGRES_DEFAULTS | dict(url.query)),
        # Prepare no statements, because a pooler may give each transaction a different session.
        # In a SQL_ASCII database, psycopg would return bytes unless the client names an encoding.
        connect_args={"prepare_threshold": None, "client_encoding": "utf8"},
        pool_pre_ping=True,
        hide_parameters=True,
    )
    sql.event.listen(engine, "begin", _limit_waits)
    return engine


def _limit_waits(connection: sql.Connection) -> None:
    connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{LOCK_SECONDS}s'")


class Gate:
    """Lets only a few threads into the store, so that the others go on solving if it is locked or frozen."""

    def __init__(self, deadline: float | None) -> None:
        """With a deadline, calls run in threads of their own, since a frozen server cannot be interrupted."""
        self._deadline = deadline
        self._places = BoundedSemaphore(PLACES)
        self._successes = 0
        self._is_stalled = False

    def call(self, work: Callable[[], T]) -> T:
        self._enter()
        outcome: Future[T] = Future()
        if self._deadline is None:
            self._run(work, outcome)
        else:
            Thread(target=self._run, args=(work, outcome), daemon=True).start()
        try:
            return outcome.result(self._deadline)
        except TimeoutError:
            raise StoreError(SILENT) from None

    def _enter(self) -> None:
        """Wait for a place while the calls ahead keep succeeding. Once they have stalled, nobody waits."""
        # Count polls rather than seconds, so that a thread that hogs the interpreter is not seen as a stall.
        polls, seen = 0, self._successes
        while not self._places.acquire(timeout=0 if self._is_stalled else POLL_SECONDS):
            if self._is_stalled:
                raise StoreError(SILENT)
            polls = polls + 1 if self._successes == seen else 0
            seen = self._successes
            self._is_stalled |= polls * POLL_SECONDS >= STALL_SECONDS

    def _run(self, work: Callable[[], T], outcome: Future[T]) -> None:
        try:
            result = work()
        except Exception as error:
            outcome.set_exception(error)
        else:
            self._successes += 1
            self._is_stalled = False
            outcome.set_result(result)
        finally:
            self._places.release()
