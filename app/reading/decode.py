"""Bytes to text with plain line ends."""

import re

from bs4 import UnicodeDammit

from app.reading.notes import Notes
from app.text import PuzzleError

AS_TEXT = "not plain text. Paste or type the puzzle as text."
AS_CSV = "not plain text. Save a spreadsheet as CSV, or copy its cells and paste them."
NOT_TEXT = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): f"a picture, {AS_TEXT}",
    (b"%PDF",): f"a PDF, {AS_TEXT}",
    (b"{\\rtf",): f"rich text, {AS_TEXT}",
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): f"a spreadsheet, a document or an archive, {AS_CSV}",
}
CONTROLS = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")


def decode(data: bytes, notes: Notes) -> str:
    for signatures, what in NOT_TEXT.items():
        if data.startswith(signatures):
            raise PuzzleError(f"This file is {what}")
    # Latin-1 takes any bytes, so no detector that happens to be installed is ever asked.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])
    text = decoded.unicode_markup or ""
    if len(CONTROLS.findall(text[:2000])) > 1:
        raise PuzzleError(f"This file is {AS_TEXT}")
    if text and not (encoding := decoded.original_encoding or "").startswith("utf"):
        notes.add(f"Read the file as {encoding.title()}, because it is not UTF-8.")
    return with_plain_line_ends(text)


def with_plain_line_ends(text: str) -> str:
    """NULs go first: they are all that sets unmarked UTF-16 apart, and they would part a CR from its LF."""
    text = text.replace("\0", "")
    for end in ("\r\r\n", "\r\n", *"\r\v\f\x85\u2028\u2029"):
        text = text.replace(end, "\n")
    return text
