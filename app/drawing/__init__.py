"""The kit that both puzzles draw with. A picture is drawn once, as SVG, and resvg turns that into pixels.

A point is the complex number x + y * 1j.
"""

import json
import subprocess
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from io import BytesIO
from typing import Any

import resvg_py
from markupsafe import Markup, escape
from PIL import Image, ImageFont

from app.files import STATIC

# The pages use the same typeface as a WOFF2, which resvg and some builds of Pillow cannot read.
FONT = STATIC / "vendor" / "inter.ttf"
MEASURING_SIZE = 1000
OPTICAL_SIZE = 14  # the font's default, which the pages have too
RESVG = "import json, sys, resvg_py; sys.stdout.buffer.write(resvg_py.svg_to_bytes(**json.load(sys.stdin)))"


def element(tag: str, /, *children: str, **attributes: str | float | None) -> Markup:
    """Return an SVG element with its text escaped. `stroke_width=1` is written as `stroke-width="1"`."""
    written = [tag]
    for name, value in attributes.items():
        if value is not None:
            shown = escape(value) if isinstance(value, str) else f"{round(value, 3):.7g}"
            written.append(f'{name.rstrip("_").replace("_", "-")}="{shown}"')
    ending = f">{Markup().join(children)}</{tag}>" if children else "/>"
    return Markup(f"<{' '.join(written)}{ending}")


def document(width: int, height: int, *children: str, corner: complex = 0) -> str:
    """Return an SVG file whose units are pixels, and whose top left is the point `corner`."""
    return element(
        "svg",
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"{corner.real:g} {corner.imag:g} {width} {height}",
        width=width,
        height=height,
        font_family="Inter Variable, Inter, Helvetica, Arial, sans-serif",
        font_optical_sizing="none",  # Large text would be narrower than it was measured.
    )


def rectangle(corner: complex, width: float, height: float, **style: str | float | None) -> Markup:
    return element("rect", x=corner.real, y=corner.imag, width=width, height=height, **style)


def circle(centre: complex, radius: float, **style: str | float | None) -> Markup:
    return element("circle", cx=centre.real, cy=centre.imag, r=radius, **style)


def path_through(lines: Iterable[Sequence[complex]]) -> str:
    """Return path data that joins the points of each line."""
    return "".join("M" + " ".join(f"{point.real:.2f} {point.imag:.2f}" for point in line) for line in lines)


def label(text: str, at: complex, size: int, weight: int, colour: str) -> Markup:
    """Return one line of text whose baseline begins at `at`."""
    return element(
        "text",
        text,
        x=at.real,
        y=at.imag,
        font_size=size,
        font_weight=weight,
        fill=colour,
        # A viewer that lacks Inter fits its own typeface to this width, so that the layout holds.
        textLength=text_width(text, size, weight),
        lengthAdjust="spacingAndGlyphs",
    )


def text_width(text: str, size: float, weight: int = 400) -> float:
    return _font(weight).getlength(text) * size / MEASURING_SIZE


def is_in_font(character: str) -> bool:
    """Return whether Inter has the character. Any that it lacks gets the same box as U+FFFF."""
    return character.isprintable() and _font(400).getbbox(character) != _font(400).getbbox("\uffff")


@cache
def _font(weight: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(FONT, MEASURING_SIZE)
    font.set_variation_by_axes([OPTICAL_SIZE, weight])
    return font


def png(svg: str) -> bytes:
    """Render an SVG file in another process, because resvg stops all Python threads while it works."""
    job = json.dumps(_options(svg)).encode()
    return subprocess.run(
        [sys.executable, "-P", "-c", RESVG], input=job, stdout=subprocess.PIPE, check=True
    ).stdout


def sprite(svg: str) -> Image.Image:
    """Render an SVG file that is small enough to take only a few milliseconds."""
    return Image.open(BytesIO(resvg_py.svg_to_bytes(**_options(svg))))


def _options(svg: str) -> dict[str, Any]:
    return {"svg_string": svg, "font_files": [str(FONT)], "skip_system_fonts": True}
