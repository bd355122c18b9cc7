"""Texts by id, in SQLite or PostgreSQL."""

from app.store.texts import FORMAT, ID_PATTERN, Store, id_in, id_of, open_store
from app.store.trouble import NewerFormatError, StoreError, StoreFullError

__all__ = [
    "FORMAT",
    "ID_PATTERN",
    "NewerFormatError",
    "Store",
    "StoreError",
    "StoreFullError",
    "id_in",
    "id_of",
    "open_store",
]
