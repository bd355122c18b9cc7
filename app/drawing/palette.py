"""The colours of every picture, and of the boards in the pages. A board is dark in both themes."""

from typing import NamedTuple

CAVE, INK, MUTED, WHITE = "#0a0d17", "#eceef5", "#a3abc7", "#ffffff"  # the cave is a board's background
GLOW, SECOND_GLOW = "#fcc436", "#35c4f0"
CELL, GIVEN = "#1b2138", "#dfe4f5"
BEAM, MIRROR, FINE_MIRROR = "#fff6dd", "#bfe6ff", "#e3f4ff"
DARK_TILE, QUIETER, QUIET, LOOP, CROSSED = "#151a2b", "#2a2f52", "#443f87", "#5a50b8", "#b5835a"

# The server puts this before static/css/base.css.
CSS = f""":root {{
  --cave: {CAVE}; --cave-ink: {INK}; --cave-muted: {MUTED}; --accent: {GLOW};
  --cell: {CELL}; --given: {GIVEN}; --mirror: {MIRROR}; --unlit: {DARK_TILE};
}}
"""


class Scheme(NamedTuple):
    """The colours of a picture of letters."""

    paper: str
    ink: str
    muted: str
    accent: str
    cell: str
    given: str
    given_ink: str
    outline: str | None


DARK = Scheme(CAVE, INK, MUTED, GLOW, CELL, GIVEN, CAVE, None)
LIGHT = Scheme(WHITE, "#000000", "#444444", "#8d4e00", WHITE, "#e6e6e6", "#000000", "#000000")  # for paper
