"""The store: texts, kept in SQLite or PostgreSQL under an id that is made from their hash."""

import hashlib
import math
import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sql
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.schema import CreateTable

from app.settings import SettingError, Settings
from app.store.database import (
    DEADLINE_SECONDS,
    FULL,
    GONE,
    TOO_FULL,
    DamagedStoreError,
    Gate,
    NewerFormatError,
    StoreError,
    StoreFullError,
    engine_for,
    explained,
)

T = TypeVar("T")

FORMAT = 1
ID_LENGTH = 20  # These hexadecimal digits make 80 bits.
ID_PATTERN = f"[0-9a-f]{{{ID_LENGTH}}}"
ROW_OVERHEAD = 100  # Each row is charged for its id and index entry, so that tiny puzzles count too.
REAL_INPUT_BYTES = 25_000  # This holds a grid of 150×150, or any Gogen.
LARGE_TEXTS_SHARE = 0.9  # Larger texts may fill only this share, so that real inputs still fit.
ROWS_A_LISTING = 200  # A listing reads in batches, so that it does not lock a running server out.
MARK = "set"  # A row of this kind holds the id of a puzzle that was set here.
MOST_PAGES_CHECKED = 2000  # SQLite checks these 8 MB in about 10 ms.
SET_UP_LOCK = 0x67726964  # Any number will do, if all processes use the same one.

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


class Listing(NamedTuple):
    id: str
    kind: str
    size: int


def id_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:ID_LENGTH]


def id_in(link: str) -> str:
    return found[0] if (found := re.search(ID_PATTERN, link)) else link


def size_of(text: str) -> int:
    return len(text) + ROW_OVERHEAD


def share_for(text: str) -> float:
    """Return the share of the store, or of an allowance, that texts of this size may fill."""
    return 1 if len(text) <= REAL_INPUT_BYTES else LARGE_TEXTS_SHARE


def open_store(settings: Settings) -> "Store":
    try:
        return Store(settings.store_url(), settings.max_store_bytes)
    except (SQLAlchemyError, ValueError, OSError) as error:
        raise SettingError(f"GRIDLIGHT_DATABASE_URL cannot be used: {error}") from error
    except ImportError as error:
        raise SettingError("PostgreSQL needs the postgres extra: pip install -e '.[postgres]'") from error


class Store:
    """Connects on first use, so that the app starts, and recovers, while its database is away."""

    def __init__(self, url: str, max_bytes: int) -> None:
        self.engine = engine_for(sql.make_url(url))
        self.max_bytes = max_bytes
        self._gate = Gate(DEADLINE_SECONDS if self.engine.name == "postgresql" else None)
        self._set_up = self._seen_damaged = False
        self._file: tuple[Path, os.stat_result] | None = None  # SQLite's file, as it was first opened.

    def save(self, kind: str, text: str, *, even_if_full: bool = False) -> str:
        """Store the text, and return its id once the transaction has been committed."""
        key = id_of(text)

        def insert(connection: sql.Connection) -> None:
            if connection.scalar(_text_of(kind, key)) is not None:
                return
            # Use the row count rather than RETURNING, which SQLite lacks before 3.35.
            new = self._insert_if_absent(puzzles, kind=kind, id=key, text=text)
            if connection.execute(new, execution_options={"preserve_rowcount": True}).rowcount:
                used = self._count(connection, size_of(text))
                if used > self.max_bytes * share_for(text) and not even_if_full:
                    raise StoreFullError(FULL if share_for(text) == 1 else TOO_FULL)

        self._transact(insert)
        return key

    def has(self, kind: str, key: str) -> bool:
        found = sql.select(puzzles.c.id).filter_by(kind=kind, id=key)
        return self._transact(lambda connection: connection.scalar(found) is not None)

    def load(self, kind: str, key: str) -> str | None:
        def select(connection: sql.Connection) -> str | None:
            text: object = connection.scalar(_text_of(kind, key))
            if text is None or (isinstance(text, str) and id_of(text) == key):
                return text
            raise DamagedStoreError

        return self._transact(select)

    def largest_first(self) -> list[Listing]:
        # PostgreSQL knows a text's bytes without unpacking it, and all stored text is ASCII.
        length = sql.func.octet_length if self.engine.name == "postgresql" else sql.func.length
        key = sql.tuple_(puzzles.c.kind, puzzles.c.id)
        rows = sql.select(puzzles.c.id, puzzles.c.kind, length(puzzles.c.text)).order_by(*key.clauses)

        def listed_after(last: Listing, connection: sql.Connection) -> list[Listing]:
            batch = rows.where(key > (last.kind, last.id), puzzles.c.kind != MARK).limit(ROWS_A_LISTING)
            return [Listing(*row) for row in connection.execute(batch)]

        entries, last = list[Listing](), Listing("", "", 0)
        while batch := self._transact(partial(listed_after, last)):
            entries += batch
            last = batch[-1]
        return sorted(entries, key=lambda listing: -listing.size)

    def remove(self, key: str) -> bool:
        """Remove the text, and the mark that says it was set here."""

        def delete(connection: sql.Connection) -> bool:
            if self.engine.name == "sqlite":
                # Without this, the text would stay in the file's free pages.
                connection.exec_driver_sql("PRAGMA secure_delete = ON")
            removed = False
            rows = sql.select(puzzles).where(puzzles.c.id.in_([key, id_of(key)]))
            for kind, id, text in connection.execute(rows).all():
                if connection.execute(sql.delete(puzzles).filter_by(kind=kind, id=id)).rowcount:
                    self._count(connection, -size_of(text))
                    removed = True
            return removed

        return self._transact(delete)

    def check(self) -> int:
        """Read both tables, and return the percentage of the store that is used, rounded up.

        A SQLite file is checked whole if it is small, or was seen to be damaged.
        """

        def examine(connection: sql.Connection) -> int:
            _check_format(connection.scalar(sql.select(info.c.format)))
            connection.execute(sql.select(puzzles).limit(1)).all()
            if self.engine.name == "sqlite":
                pages = connection.exec_driver_sql("PRAGMA page_count").scalar_one()
                whole = pages <= MOST_PAGES_CHECKED or self._seen_damaged
                if whole and connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                    raise DamagedStoreError
                self._seen_damaged = False
            used: int = connection.execute(sql.select(info.c.used_bytes)).scalar_one()
            return math.ceil(100 * used / self.max_bytes)

        # An open connection goes on reading a file that has been deleted, but cannot write to it.
        if self._file and not _is_in_place(*self._file):
            raise StoreError(GONE)
        return self._transact(examine)

    def close(self) -> None:
        self.engine.dispose()

    def _transact(self, work: Callable[[sql.Connection], T]) -> T:
        def attempt() -> T:
            try:
                if not self._set_up:
                    self._create_tables()
                    self._set_up = True
                with self.engine.begin() as connection:
                    return work(connection)
            except SQLAlchemyError as error:
                trouble = explained(error)
                self._seen_damaged |= isinstance(trouble, DamagedStoreError)
                raise trouble from error

        return self._gate.call(attempt)

    def _create_tables(self) -> None:
        with self.engine.begin() as connection:
            if self.engine.name == "postgresql":
                connection.execute(sql.select(sql.func.pg_advisory_xact_lock(SET_UP_LOCK)))
            elif file := connection.exec_driver_sql("PRAGMA database_list").one().file:
                self._file = Path(file), Path(file).stat()
            if sql.inspect(connection).has_table(info.name):
                found = connection.scalar(sql.select(info.c.format))
                if found:
                    _check_format(found)
                    return
            for table in metadata.sorted_tables:
                connection.execute(CreateTable(table, if_not_exists=True))
            connection.execute(self._insert_if_absent(info, id=1, format=FORMAT, used_bytes=0))

    def _insert_if_absent(self, table: sql.Table, **row: Any) -> sql.Insert:
        insert = postgresql.insert(table) if self.engine.name == "postgresql" else sqlite.insert(table)
        return insert.values(row).on_conflict_do_nothing()

    def _count(self, connection: sql.Connection, change: int) -> int:
        """Add to the bytes in use, and return the total.

        Every write comes through here, so checking the format keeps it out of a store that was just upgraded.
        """
        connection.execute(sql.update(info).values(used_bytes=info.c.used_bytes + change))
        found, used = connection.execute(sql.select(info.c.format, info.c.used_bytes)).first() or (None, 0)
        _check_format(found)
        return int(used)


def _text_of(kind: str, key: str) -> sql.Select[Any]:
    return sql.select(puzzles.c.text).filter_by(kind=kind, id=key)


def _is_in_place(file: Path, opened: os.stat_result) -> bool:
    return file.exists() and os.path.samestat(file.stat(), opened)


def _check_format(found: object) -> None:
    if not isinstance(found, int):
        raise DamagedStoreError
    if found > FORMAT:
        raise NewerFormatError(
            f"The puzzle store has format {found}, and this Gridlight reads up to format {FORMAT}. "
            "Upgrade Gridlight; the store was not touched."
        )
