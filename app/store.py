"""Texts by id, in SQLite or PostgreSQL."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sql
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.schema import CreateTable

from app.settings import SettingError, Settings

FORMAT = 1
ID_LENGTH = 20  # hexadecimal digits: 80 bits
ID_PATTERN = f"[0-9a-f]{{{ID_LENGTH}}}"
ROW_OVERHEAD = 100  # bytes for a row's id and index entry, so that tiny puzzles count towards the cap
PATIENCE_SECONDS = 3
SET_UP_LOCK = 0x67726964  # any number that all processes agree on

metadata = sql.MetaData()
info = sql.Table(
    "gridlight_store",
    metadata,
    sql.Column("id", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("format", sql.Integer, nullable=False),
    sql.Column("used_bytes", sql.BigInteger, nullable=False),
)
puzzles = sql.Table(
    "puzzles",
    metadata,
    sql.Column("kind", sql.Text, primary_key=True),
    sql.Column("id", sql.Text, primary_key=True),
    sql.Column("text", sql.Text, nullable=False),
)


class StoreError(Exception):
    """The store cannot do what was asked. The message is written for the user."""


class StoreFullError(StoreError):
    pass


class NewerFormatError(StoreError):
    pass


def id_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:ID_LENGTH]


def id_in(link: str) -> str:
    return found[0] if (found := re.search(ID_PATTERN, link)) else link


def open_store(settings: Settings) -> "Store":
    try:
        return Store(settings.store_url(), settings.max_store_bytes)
    except (SQLAlchemyError, ValueError, OSError) as error:
        raise SettingError(f"GRIDLIGHT_DATABASE_URL cannot be used: {error}") from error
    except ImportError as error:
        raise SettingError(
            "PostgreSQL needs the postgres extra: uv run --extra postgres gridlight"
        ) from error


class Store:
    """Connects on first use, so that the app starts, and recovers, while its database is away."""

    def __init__(self, url: str, max_bytes: int) -> None:
        self.engine = _engine(sql.make_url(url))
        self.max_bytes = max_bytes
        self._set_up = False

    def save(self, kind: str, text: str) -> str:
        """Return the text's id, only after its commit."""
        key = id_of(text)
        if self.load(kind, key) is not None:
            return key
        with self._transaction() as connection:
            new = self._insert_if_absent(puzzles, kind=kind, id=key, text=text).returning(puzzles.c.id)
            if connection.execute(new).first() and self._count(connection, _size(text)) > self.max_bytes:
                raise StoreFullError(
                    "This server's store is full, so it takes no new puzzles. Old links work."
                )
        return key

    def load(self, kind: str, key: str) -> str | None:
        with self._transaction() as connection:
            text: str | None = connection.scalar(sql.select(puzzles.c.text).filter_by(kind=kind, id=key))
        return text

    def remove(self, key: str) -> bool:
        with self._transaction() as connection:
            texts = connection.scalars(sql.delete(puzzles).filter_by(id=key).returning(puzzles.c.text)).all()
            self._count(connection, -sum(map(_size, texts)))
        return bool(texts)

    def check(self) -> None:
        with self._transaction() as connection:
            _refuse_newer(connection.scalar(sql.select(info.c.format)))

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _transaction(self) -> Iterator[sql.Connection]:
        try:
            if not self._set_up:
                self._create_tables()
                self._set_up = True
            with self.engine.begin() as connection:
                yield connection
        except SQLAlchemyError as error:
            raise StoreError(f"The puzzle store {_cause(error)}. Try again in a moment.") from error

    def _create_tables(self) -> None:
        with self.engine.begin() as connection:
            if self.engine.name == "postgresql":
                connection.execute(sql.select(sql.func.pg_advisory_xact_lock(SET_UP_LOCK)))
            if sql.inspect(connection).has_table(info.name):
                found = connection.scalar(sql.select(info.c.format))
                _refuse_newer(found)
                if found:
                    return
            for table in metadata.sorted_tables:
                connection.execute(CreateTable(table, if_not_exists=True))
            connection.execute(self._insert_if_absent(info, id=1, format=FORMAT, used_bytes=0))

    def _insert_if_absent(self, table: sql.Table, **row: Any) -> sql.Insert:
        insert = postgresql.insert(table) if self.engine.name == "postgresql" else sqlite.insert(table)
        return insert.values(row).on_conflict_do_nothing()

    def _count(self, connection: sql.Connection, change: int) -> int:
        """Add to the bytes in use. Every write passes here, so none lands in a store upgraded meanwhile."""
        update = sql.update(info).values(used_bytes=info.c.used_bytes + change)
        found, used = connection.execute(update.returning(info.c.format, info.c.used_bytes)).one()
        _refuse_newer(found)
        return int(used)


def _engine(url: sql.URL) -> sql.Engine:
    # Errors are logged, and the logs should not hold people's puzzles.
    if url.get_backend_name() == "sqlite":
        shared = {} if url.database not in (None, "", ":memory:") else {"pool_size": 1, "max_overflow": 0}
        options = {"timeout": PATIENCE_SECONDS, "check_same_thread": False}
        return sql.create_engine(
            url, connect_args=options, poolclass=sql.QueuePool, hide_parameters=True, **shared
        )
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise sql.exc.ArgumentError("the store must be SQLite or PostgreSQL")
    return sql.create_engine(
        url.set(drivername="postgresql+psycopg"),
        connect_args={"connect_timeout": PATIENCE_SECONDS, "options": f"-c lock_timeout={PATIENCE_SECONDS}s"},
        pool_pre_ping=True,
        hide_parameters=True,
    )


def _size(text: str) -> int:
    return len(text) + ROW_OVERHEAD


def _refuse_newer(found: int | None) -> None:
    if found is not None and found > FORMAT:
        raise NewerFormatError(
            f"The puzzle store has format {found}, and this Gridlight reads up to format {FORMAT}. "
            "Upgrade Gridlight; the store was not touched."
        )


def _cause(error: SQLAlchemyError) -> str:
    said = str(getattr(error, "orig", "")).lower()
    if "disk is full" in said or "no space" in said:
        return "is out of disk space"
    return "is locked" if "locked" in said or "lock timeout" in said else "cannot be reached"
