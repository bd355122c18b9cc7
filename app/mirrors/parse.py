"""Lines to a mirror grid."""

import re

from app.mirrors.grid import Grid
from app.mirrors.rows import BEAM_MARKS, DASHES, LOOK_ALIKES, find_rows, looks_like_row, usual_width
from app.reading.notes import Notes
from app.settings import Settings
from app.text import Line, counted, describe

NOT_A_TILE = re.compile(r"[^./\\|-]")
FEWEST_BEAM_MARKS = 3  # fewer are more likely slips
ROWS_THAT_MAKE_A_PATTERN = 4


def parse(lines: list[Line], notes: Notes, settings: Settings) -> Grid:
    rows = find_rows(lines, notes)
    for step in (_undo_autocorrect, _without_beam_marks, _undo_doubled_backslashes):
        rows = step(rows, notes)
    _check_size(rows, settings.max_side)
    _check_tiles(rows)
    check_rectangle(rows)
    for marker in ("//", "|"):
        if len(rows) >= ROWS_THAT_MAKE_A_PATTERN and all(
            re.match(rf"{re.escape(marker)}.*\.", row.text) for row in rows
        ):
            notes.add(f"Read the {marker} that begins every row as part of the grid.")
    return Grid("".join(f"{row.text}\n" for row in rows))


def _undo_autocorrect(rows: list[Line], notes: Notes) -> list[Line]:
    """Editors turn ... into one character, and one, two or three hyphens into a dash."""
    if all(row.text.isascii() for row in rows):
        return rows
    plain = rows
    for odd, meant in LOOK_ALIKES.items():
        plain = [row.replace(odd, meant) if odd in row.text else row for row in plain]
    readings = {}
    for en_dash, em_dash in (("-", "-"), ("-", "--"), ("--", "--"), ("--", "---")):
        reading = [
            row.replace("–", en_dash).replace("—", em_dash).replace(f"[{DASHES}]", "-") for row in plain
        ]
        readings[tuple(row.text for row in reading)] = reading
    fitting = [reading for reading in readings.values() if not _misfits(reading)]
    if len(fitting) > 1:
        row, dash = next((row, dash) for row in rows if (dash := re.search("[–—]", row.text)))
        raise row.error(f"{describe(dash[0])} could stand for one - or for more. Type hyphens.", dash.start())
    chosen = fitting[0] if fitting else next(iter(readings.values()))
    if any(new is not old for new, old in zip(chosen, rows, strict=True)):
        notes.add("Read look-alikes such as … and – as the tiles that autocorrect made them from.")
    return chosen


def _without_beam_marks(rows: list[Line], notes: Notes) -> list[Line]:
    """The puzzle's own diagram draws the beam on empty tiles, as arrows and counts."""
    text = "".join(row.text for row in rows)
    if sum(map(text.count, BEAM_MARKS)) < FEWEST_BEAM_MARKS or not re.search("[<>^]|vv", text):
        return rows
    notes.add("Read the beam's arrows and counts as empty tiles.")
    return [row.replace(f"[{BEAM_MARKS}]", ".") for row in rows]


def _undo_doubled_backslashes(rows: list[Line], notes: Notes) -> list[Line]:
    """Two backslashes are two mirrors, unless only halving them all makes the rows line up."""
    if not any("\\" in row.text for row in rows) or any("\\" in row.text.replace("\\\\", "") for row in rows):
        return rows
    halved = [row.replace(r"\\\\", "\\") for row in rows]
    if not _misfits(rows):
        if not _misfits(halved):
            notes.add("Read each \\\\ as two mirrors. If they are escapes, make them single.")
        return rows
    if len(_misfits(halved)) >= len(_misfits(rows)):
        return rows
    notes.add("Read doubled backslashes as single.")
    return halved


def _misfits(rows: list[Line]) -> list[Line]:
    width = usual_width(rows)
    return [row for row in rows if len(row.text) != width]


def _check_size(rows: list[Line], most: int) -> None:
    if len(rows) > most:
        raise rows[most].error(f"the grid has {len(rows):,} rows, and the limit is {most:,} tiles a side.")
    for row in rows:
        if len(row.text) > most:
            raise row.error(
                f"this row has {len(row.text):,} tiles, and the limit is {most:,} tiles a side.", most
            )


def _check_tiles(rows: list[Line]) -> None:
    for row in rows:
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
    width, odd = usual_width(rows), _misfits(rows)
    if not odd:
        return
    row, hint = odd[0], ""
    if row is rows[-1] and len(row.text) < width:
        hint = " The text may have been cut off."
    elif len(odd) > 1 and not any("\\" in each.text for each in rows):
        hint = " The text has no \\ at all: chat and string literals often swallow them."
    others = "most" if len(odd) > 1 else "the other"
    message = f"this row has {counted(len(row.text), 'tile')}, but {others} rows have {width:,}."
    raise row.error(message + hint, min(width, len(row.text)))


def claim(lines: list[Line]) -> float:
    return 0.5 if any(map(looks_like_row, lines)) else 0
