"""Telling a picture from text, and what is refused before it is decoded."""

import re

from app.picture_reader.installing import can_read_pictures, why_only_text
from app.settings import Settings, size_in_words
from app.text import PuzzleError

SIGNATURE_BYTES = 1040  # a PDF may begin anywhere in its first kilobyte
SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "GIF": rb"GIF8[79]a",
    "WebP": rb"RIFF.{4}WEBP",
    "AVIF": rb".{4}ftypavi[fs]",
    "HEIC": rb".{4}ftyp(hei|hev|mif1|msf1)",
    "BMP": rb"BM.{4}\0{4}",
    "TIFF": rb"II\*\0|MM\0\*",
    "PDF": rb"%PDF|.{1,1024}?%PDF-\d\.\d[\r\n]",
}


class TooLargeError(PuzzleError):
    """A file is past its limit."""


class UnavailableError(PuzzleError):
    """The reader has failed, through no fault of the file."""


def format_of(data: bytes) -> str | None:
    """None for anything that may be text."""
    return next((name for name, start in SIGNATURES.items() if re.match(start, data, re.S)), None)


def check(data: bytes, settings: Settings) -> None:
    format = format_of(data)
    if not can_read_pictures():
        raise PuzzleError(
            f"This file is a {'PDF' if format == 'PDF' else 'picture'}, and this Gridlight reads only text, "
            f"so type the puzzle. {why_only_text()}"
        )
    if len(data) > settings.max_picture_bytes:
        limit = size_in_words(settings.max_picture_bytes)
        raise TooLargeError(f"That is too large: the limit is {limit} for a picture or a PDF.")
