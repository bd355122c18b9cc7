"""Whether this Gridlight has the `pictures` extra, and if not, whether this machine can have it."""

import platform
import sys
from functools import cache
from importlib.metadata import requires
from importlib.util import find_spec

from packaging.requirements import Requirement
from packaging.tags import platform_tags

MODULES = ("cv2", "onnxruntime", "pi_heif", "pypdfium2", "rapidocr")
# The oldest systems that ONNX Runtime and OpenCV have wheels for. The extra's markers cannot see these.
SYSTEMS = ("manylinux_2_27_", "macosx_14_0_", "win_amd64") + (
    ("macosx_13_0_arm64",) if sys.version_info < (3, 14) else ()
)


@cache
def can_read_pictures() -> bool:
    return all(map(find_spec, MODULES))


@cache
def why_only_text() -> str:
    """For a Gridlight that cannot read pictures. It may end with a command, so nothing may follow it."""
    if _can_be_installed():
        return 'To read pictures and PDFs too, run this in Gridlight\'s folder: pip install -e ".[pictures]"'
    python = f"Python {sys.version_info.major}.{sys.version_info.minor}"
    return (
        "The libraries that read pictures and PDFs are not made for the machine that it runs on "
        f"({python}, {platform.system().replace('Darwin', 'macOS')}, {platform.machine()})."
    )


def _can_be_installed() -> bool:
    markers = [each.marker for each in map(Requirement, requires("gridlight") or ()) if each.marker]
    is_offered = any(it.evaluate({"extra": "pictures"}) and not it.evaluate({"extra": ""}) for it in markers)
    return is_offered and any(tag.startswith(SYSTEMS) for tag in platform_tags())
