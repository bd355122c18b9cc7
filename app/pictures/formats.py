"""Telling a picture from text, and what is refused before it is decoded."""

import re
from functools import cache
from importlib.util import find_spec

from app.settings import Settings, size_in_words
from app.text import PuzzleError

SIGNATURE_BYTES = 16
SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "GIF": rb"GIF8[79]a",
    "WebP": rb"RIFF.{4}WEBP",
    "PDF": rb"%PDF",
    "AVIF": rb".{4}ftypavi[fs]",
    "HEIC": rb".{4}ftyp(hei|hev|mif1|msf1)",
    "BMP": rb"BM.{4}\0{4}",
    "TIFF": rb"II\*\0|MM\0\*",
}
READABLE = ("JPEG", "PNG", "GIF", "WebP", "PDF")
EXTRA = ("cv2", "onnxruntime", "pypdfium2", "rapidocr")
HOW_TO_ADD = 'pip install -e ".[pictures]"'


class TooLargeError(PuzzleError):
    """A file is past its limit."""


def format_of(data: bytes) -> str | None:
    """None for anything that may be text."""
    return next((name for name, start in SIGNATURES.items() if re.match(start, data, re.S)), None)


@cache
def can_read_pictures() -> bool:
    return all(map(find_spec, EXTRA))


def check(data: bytes, settings: Settings) -> None:
    format = format_of(data)
    if not can_read_pictures():
        raise PuzzleError(
            f"This file is a {'PDF' if format == 'PDF' else 'picture'}, and this Gridlight reads only text. "
            f"Type the puzzle, or add the pictures extra in Gridlight's folder: {HOW_TO_ADD}"
        )
    if len(data) > settings.max_picture_bytes:
        limit = size_in_words(settings.max_picture_bytes)
        raise TooLargeError(f"That is too large: the limit is {limit} for a picture or a PDF.")
    if format not in READABLE:
        raise PuzzleError(
            f"This picture is in the {format} format, which cannot be read. "
            "Save it as a JPEG or a PNG, or take a screenshot of it."
        )
