"""Texts by id, in SQLite or PostgreSQL."""

from app.store.texts import (
    FORMAT,
    ID_PATTERN,
    LARGE_TEXTS_SHARE,
    MARK,
    Store,
    id_in,
    id_of,
    open_store,
    share_for,
    size_of,
)
from app.store.trouble import NewerFormatError, StoreError, StoreFullError

__all__ = [
    "FORMAT",
    "ID_PATTERN",
    "LARGE_TEXTS_SHARE",
    "MARK",
    "NewerFormatError",
    "Store",
    "StoreError",
    "StoreFullError",
    "id_in",
    "id_of",
    "open_store",
    "share_for",
    "size_of",
]
