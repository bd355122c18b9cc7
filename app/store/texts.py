"""The store's tables, and saving, loading and removing texts."""

import hashlib
import re
from collections.abc import Callable
from typing import Any, TypeVar

import sqlalchemy as sql
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.schema import CreateTable

from app.settings import SettingError, Settings
from app.store.engines import DEADLINE_SECONDS, engine_for
from app.store.gate import Gate
from app.store.trouble import CLOSED, DamagedStoreError, NewerFormatError, StoreFullError, explained

T = TypeVar("T")

FORMAT = 1
ID_LENGTH = 20  # hexadecimal digits: 80 bits
ID_PATTERN = f"[0-9a-f]{{{ID_LENGTH}}}"
ROW_OVERHEAD = 100  # bytes for a row's id and index entry, so that tiny puzzles count towards the cap
MOST_PAGES_CHECKED = 2000  # about 8 MB of SQLite, and 10 ms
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
        raise SettingError("PostgreSQL needs the postgres extra: pip install -e '.[postgres]'") from error


class Store:
    """Connects on first use, so that the app starts, and recovers, while its database is away."""

    def __init__(self, url: str, max_bytes: int) -> None:
        self.engine = engine_for(sql.make_url(url))
        self.max_bytes = max_bytes
        self._gate = Gate(DEADLINE_SECONDS if self.engine.name == "postgresql" else None)
        self._set_up = self._seen_damaged = False

    def save(self, kind: str, text: str, *, even_if_full: bool = False) -> str:
        """Return the text's id, only after its commit."""
        key = id_of(text)

        def insert(connection: sql.Connection) -> None:
            if connection.scalar(_text_of(kind, key)) is not None:
                return
            # Counts of rows take the place of RETURNING, which SQLite lacks before 3.35.
            new = self._insert_if_absent(puzzles, kind=kind, id=key, text=text)
            if connection.execute(new, execution_options={"preserve_rowcount": True}).rowcount:
                used = self._count(connection, _size(text))
                if used > self.max_bytes and not even_if_full:
                    raise StoreFullError(f"This server's store is full, {CLOSED}")

        self._transact(insert)
        return key

    def load(self, kind: str, key: str) -> str | None:
        def select(connection: sql.Connection) -> str | None:
            text: object = connection.scalar(_text_of(kind, key))
            if text is None or (isinstance(text, str) and id_of(text) == key):
                return text
            raise DamagedStoreError

        return self._transact(select)

    def remove(self, key: str) -> bool:
        def delete(connection: sql.Connection) -> bool:
            removed = False
            for kind, text in connection.execute(
                sql.select(puzzles.c.kind, puzzles.c.text).filter_by(id=key)
            ).all():
                if connection.execute(sql.delete(puzzles).filter_by(kind=kind, id=key)).rowcount:
                    self._count(connection, -_size(text))
                    removed = True
            return removed

        return self._transact(delete)

    def check(self) -> None:
        """Reads both tables. A SQLite file is checked whole if it is small, or was seen to be damaged."""

        def examine(connection: sql.Connection) -> None:
            _check_format(connection.scalar(sql.select(info.c.format)))
            connection.execute(sql.select(puzzles).limit(1)).all()
            if self.engine.name == "sqlite":
                pages = connection.exec_driver_sql("PRAGMA page_count").scalar_one()
                whole = pages <= MOST_PAGES_CHECKED or self._seen_damaged
                if whole and connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                    raise DamagedStoreError
                self._seen_damaged = False

        self._transact(examine)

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
        """Add to the bytes in use. Every write passes here, so none lands in a store upgraded meanwhile."""
        connection.execute(sql.update(info).values(used_bytes=info.c.used_bytes + change))
        found, used = connection.execute(sql.select(info.c.format, info.c.used_bytes)).first() or (None, 0)
        _check_format(found)
        return int(used)


def _text_of(kind: str, key: str) -> sql.Select[Any]:
    return sql.select(puzzles.c.text).filter_by(kind=kind, id=key)


def _size(text: str) -> int:
    return len(text) + ROW_OVERHEAD


def _check_format(found: object) -> None:
    if not isinstance(found, int):
        raise DamagedStoreError
    if found > FORMAT:
        raise NewerFormatError(
            f"The puzzle store has format {found}, and this Gridlight reads up to format {FORMAT}. "
            "Upgrade Gridlight; the store was not touched."
        )
