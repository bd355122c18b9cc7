"""Reading values from a query or a form. A bad value is refused with a 400 that names it."""

import re
from collections.abc import Collection, Mapping
from datetime import date
from typing import Any, NoReturn, TypeVar
from urllib.parse import urlencode

from flask import abort, request

from app.store import ID_PATTERN
from app.text import listed, shorten

T = TypeVar("T")


def _sent(name: str) -> str:
    # The API's body is a puzzle, whatever its content type says.
    values = request.args if request.blueprint == "api" else request.values
    return values.get(name, "").strip()


def refuse(name: str, wanted: str, noun: str = "") -> NoReturn:
    abort(400, f"'{shorten(_sent(name))}' is not a valid {noun or name}. Use {wanted}.")


def choice(name: str, options: Collection[str], default: T) -> str | T:
    value = _sent(name)
    if value and value not in options:
        refuse(name, listed(list(options), "or"))
    return value or default


def is_on(name: str, fields: Mapping[str, str] | None = None) -> bool:
    """Read a checkbox or a button. A form leaves it out when it is off, and a link may say `play=0`."""
    value = (request.values if fields is None else fields).get(name, "")
    return value.strip().lower() not in ("", "0", "false", "no", "off")


def number(name: str, least: int, most: int) -> int | None:
    value = _sent(name)
    if not value:
        return None
    if not (value.isascii() and value.isdigit() and len(value) < 20 and least <= int(value) <= most):
        refuse(name, f"a whole number from {least:,} to {most:,}")
    return int(value)


def day(name: str) -> date | None:
    try:
        return date.fromisoformat(value) if (value := _sent(name)) else None
    except ValueError:
        refuse(name, "the form 2026-12-25")


def stored_id(name: str) -> str | None:
    value = _sent(name)
    if value and not re.fullmatch(ID_PATTERN, value):
        refuse(name, "the id from one of this server's links")
    return value or None


def required(name: str, value: T | None) -> T:
    if value is None:
        abort(400, f"The {name} is missing.")
    return value


def with_query(path: str, **values: Any) -> str:
    query = urlencode({name: str(value) for name, value in values.items() if value is not None})
    return f"{path}{'&' if '?' in path else '?'}{query}" if query else path
