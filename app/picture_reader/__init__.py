"""Telling pictures and PDFs from text, and whether this Gridlight can read them.

The server imports only this module and `worker`. `pages` and `printed` need the `pictures` extra, and are
imported only in the worker process.
"""

import os
import platform
import re
import sys
from functools import cache
from importlib.metadata import requires
from importlib.util import find_spec

from packaging.requirements import Requirement
from packaging.tags import platform_tags

from app.text import PuzzleError

# ONNX Runtime sends telemetry to its makers unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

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
MODULES = ("cv2", "onnxruntime", "pi_heif", "pypdfium2", "rapidocr")
# The oldest systems that ONNX Runtime and OpenCV have wheels for. The extra's markers cannot test for these.
SYSTEMS: tuple[str, ...] = ("manylinux_2_27_", "macosx_14_0_", "win_amd64")
if sys.version_info < (3, 14):
    SYSTEMS += ("macosx_13_0_arm64",)


class TooLargeError(PuzzleError):
    """A file is over its size limit."""


class UnavailableError(PuzzleError):
    """The reader has failed, through no fault of the file."""


def format_of(data: bytes) -> str | None:
    """Return the name of the file's picture format, or None if the file may be text."""
    return next((name for name, start in SIGNATURES.items() if re.match(start, data, re.S)), None)


@cache
def can_read_pictures() -> bool:
    return all(map(find_spec, MODULES))


@cache
def why_only_text() -> str:
    """Explain why pictures cannot be read. Show nothing after this text, since it may end with a command."""
    if _can_install_extra():
        return 'To read pictures and PDFs too, run this in Gridlight\'s folder: pip install -e ".[pictures]"'
    python = f"Python {sys.version_info.major}.{sys.version_info.minor}"
    return (
        "The libraries that read pictures and PDFs are not made for the machine that it runs on "
        f"({python}, {platform.system().replace('Darwin', 'macOS')}, {platform.machine()})."
    )


def _can_install_extra() -> bool:
    markers = [Requirement(line).marker for line in requires("gridlight") or ()]
    is_offered = any(
        marker and marker.evaluate({"extra": "pictures"}) and not marker.evaluate({"extra": ""})
        for marker in markers
    )
    return is_offered and any(tag.startswith(SYSTEMS) for tag in platform_tags())
