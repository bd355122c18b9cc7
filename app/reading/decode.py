"""Bytes to text with plain line ends."""

import codecs
import re

from app.reading.notes import Notes
from app.text import PuzzleError

# UTF-32's marks come first, because one of them begins with UTF-16's.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
SIGNATURES = {
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive or an office document",
    b"{\\rtf": "rich text",
}
CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
LINE_ENDS = re.compile(r"\r\r\n|\r\n?|[\v\f\x85\u2028\u2029]")


def decode(data: bytes, notes: Notes) -> str:
    for signature, what in SIGNATURES.items():
        if data.startswith(signature):
            raise PuzzleError(f"This file is {what}, not plain text. Paste or type the puzzle as text.")
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
        notes.add("Read the file as Windows-1252, because it is not UTF-8.")
    text = text.rstrip("\0")
    if len(CONTROLS.findall(text[:2000])) > 1:
        raise PuzzleError("This file is not plain text. Paste or type the puzzle as text.")
    return LINE_ENDS.sub("\n", text)


def _encoding(data: bytes) -> str:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero in every other byte.
    head = data[:400]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 > min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"
