"""Lines to a mirror grid: find the rows, undo what changed them on the way, and check what is left."""

import re

from app.mirrors.grid import Grid
from app.mirrors.parse.repairs import repaired
from app.mirrors.parse.rows import find_rows, is_row, misfits, usual_width
from app.reading.classify import Sort, classify
from app.reading.notes import Notes
from app.settings import Settings
from app.text import Line, counted, describe

NOT_A_TILE = re.compile(r"[^./\\|-]")
TELLING = re.compile(r"[/\\<^]|>[^ .]|[.-]\||\|[.-]|[.-]{7}")
ROWS_THAT_MAKE_A_PATTERN = 4
REAL_SIDE = 110


def claim(lines: list[Line]) -> float:
    """Dots and dashes could be anything's blanks and rules. Each row with more than those tells."""
    rows = [line for line in classify(lines) if is_row(line)]
    solid = [row for row in rows if row.sort is not Sort.RULE]
    return 1 + sum(bool(TELLING.search(row.text)) for row in solid) if solid else 0.5 * bool(rows)


def parse(lines: list[Line], notes: Notes, settings: Settings) -> Grid:
    rows = repaired(find_rows(lines, notes, settings.max_side), notes)
    _check_tiles(rows, settings.max_side)
    check_rectangle(rows)
    _note_doubts([row.text for row in rows], notes)
    return Grid("".join(f"{row.text}\n" for row in rows))


def _check_tiles(rows: list[Line], most: int) -> None:
    for row in rows:
        if (width := len(row.text)) > most:
            raise row.error(f"this row has {width:,} tiles, and the limit is {most:,} tiles a side.", most)
        if not (stray := NOT_A_TILE.search(row.text)):
            continue
        if stray[0] == "#" and sum(each.text.count("#") for each in rows) > 1:
            raise row.error(
                "this looks like a map of energized tiles, and not a grid. Paste the grid of . / \\ | and -; "
                "then Check compares your map with it.",
                stray.start(),
            )
        raise row.error(f"{describe(stray[0])} is not a tile. Tiles are . / \\ | and -.", stray.start())


def check_rectangle(rows: list[Line]) -> None:
    width, odd = usual_width(rows), misfits(rows)
    if not odd:
        return
    row, hint = odd[0], ""
    if row is rows[-1] and len(row.text) < width:
        hint = " The text may have been cut off."
    elif len(row.text) == 2 * width:
        hint = " Two rows may have run together."
    elif len(odd) > 1 and not any("\\" in each.text for each in rows):
        hint = " The text has no \\ at all: chat and string literals often swallow them."
    others = "most" if len(odd) > 1 else "the other"
    message = f"this row has {counted(len(row.text), 'tile')}, but {others} rows have {width:,}."
    raise row.error(message + hint, min(width, len(row.text)))


def _note_doubts(rows: list[str], notes: Notes) -> None:
    """These are valid grids, so they are read as they stand, but they are more often accidents."""
    height, width = len(rows), len(rows[0])
    for marker in ("//", "|", "\\\\"):
        if height >= ROWS_THAT_MAKE_A_PATTERN and all(row.startswith(marker) and "." in row for row in rows):
            notes.add(f"Read the {marker} that begins every row as tiles. If it belongs to code, remove it.")
    for copies, times in ((3, "three times"), (2, "twice")):
        part = rows[: height // copies]
        if rows == part * copies and 2 * len(set(part)) > len(part) > 2:
            notes.add(f"The grid repeats its first {len(part):,} rows. It may have been pasted {times}.")
    if max(height, width) == REAL_SIDE and 0 < abs(height - width) <= 2:
        lost = counted(abs(height - width), "row" if height < width else "column")
        notes.add(f"The grid is {lost} short of a real input's 110 × 110. Check that all of it was copied.")
