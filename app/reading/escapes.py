"""Backslashes in string literals, which may be escapes or, where people forgot to double them, cells."""

import re

from app.reading.notes import Notes
from app.text import Line

ESCAPE = re.compile(r"(?:\\\\){1,8}+|\\(?:u[0-9a-fA-F]{4}|[\nnrt/\"'])")
MEANINGS = {"n": "\n", "r": "", "t": "\t", "\n": ""}


def unescaped(strings: list[Line], notes: Notes, code: str = "") -> list[Line]:
    """All the strings of one text are read the same way."""
    text = "\0".join(string.text for string in strings).replace("\\\\", "")
    # Only JSON escapes a slash.
    if "\\" in ESCAPE.sub("", text) or ("\\/" in text and not code.startswith(("[", "{"))):
        meant = [string.replace(r"\A\\\n", "").replace(r"\\n", "\n") for string in strings]
    else:
        meant = [string.replace(ESCAPE, _meaning) for string in strings]
    if meant == strings or ("\\n" not in text and _is_rectangle(strings) and not _is_rectangle(meant)):
        return strings
    notes.add("Read escapes such as \\\\ and \\n as the characters that they stand for.")
    return meant


def _meaning(escape: str) -> str:
    if escape[1] != "u":
        return MEANINGS.get(escape[1], escape[1::2])
    return chr(int(escape[2:], 16)).encode(errors="replace").decode()  # no page can carry half a pair


def _is_rectangle(strings: list[Line]) -> bool:
    rows = (
        row for string in strings if not re.search("[A-Za-z]", string.text) for row in string.text.split()
    )
    widths = set(map(len, rows))
    return len(widths - {1} or widths) == 1
