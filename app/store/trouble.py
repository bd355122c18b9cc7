"""What can go wrong with the store, in words that say whether waiting will help."""

from sqlalchemy.exc import DBAPIError, SQLAlchemyError

RETRY = "Try again in a moment."
CLOSED = "so it takes no new puzzles. Old links work."
FULL = f"This server's store is full, {CLOSED}"
TOO_FULL = "This server's store is too full to take a text this large. Old links work."
DAMAGED = "The puzzle store is damaged. Whoever runs this server has to restore it from a backup."
GONE = "The puzzle store's file is gone. Whoever runs this server has to put it back, and restart."
SILENT = f"The puzzle store is not answering. {RETRY}"

# By the beginning of SQLite's name for the error, or of PostgreSQL's SQLSTATE.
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
