"""Lines to a mirror grid."""

import re
from collections import Counter

from app.mirrors.grid import Grid
from app.reading.notes import Notes
from app.settings import Settings
from app.text import Line, counted, describe

NOT_A_TILE = re.compile(r"[^./\\|-]")


def parse(lines: list[Line], notes: Notes, settings: Settings) -> Grid:
    rows = [line.strip() for line in lines if line]
    for row in rows:
        if stray := NOT_A_TILE.search(row.text):
            raise row.error(f"{describe(stray[0])} is not a tile. Tiles are . / \\ | and -.", stray.start())
    width = Counter(len(row.text) for row in rows).most_common(1)[0][0]
    for row in rows:
        if len(row.text) != width:
            message = f"this row has {counted(len(row.text), 'tile')}, but the others have {width:,}."
            raise row.error(message, min(width, len(row.text)))
    return Grid("".join(f"{row.text}\n" for row in rows))
