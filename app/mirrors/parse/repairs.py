"""Undoing what editors, diagrams and escapes do to tiles. Where there is a choice, the rows must line up."""

import re

from app.mirrors.parse.rows import BEAM_MARKS, LOOK_ALIKES, misfits
from app.reading.notes import Notes
from app.text import Line, describe

FEWEST_BEAM_MARKS = 3  # fewer are more likely slips
DASH_READINGS = (("-", "-"), ("-", "--"), ("--", "--"), ("--", "---"))  # for – and for —


def repaired(rows: list[Line], notes: Notes) -> list[Line]:
    for step in (_undo_autocorrect, _without_beam_marks, _undo_doubled_backslashes):
        rows = step(rows, notes)
    return rows


def _undo_autocorrect(rows: list[Line], notes: Notes) -> list[Line]:
    """Editors turn ... into one character, and one, two or three hyphens into a dash."""
    texts = [row.text.replace("…", "...") for row in rows]
    by_widths = {
        tuple(len(text.replace("–", en).replace("—", em)) for text in texts): (en, em)
        for en, em in DASH_READINGS
    }
    fitting = [reading for widths, reading in by_widths.items() if len(set(widths)) == 1]
    if len(fitting) > 1:
        row, dash = next((row, dash) for row in rows if (dash := re.search("[–—]", row.text)))
        raise row.error(f"{describe(dash[0])} could stand for one - or for more. Type hyphens.", dash.start())
    en, em = fitting[0] if fitting else DASH_READINGS[0]
    note = "Read look-alikes such as … and – as the tiles that autocorrect made them from."
    for odd, meant in (LOOK_ALIKES | {"…": "...", "–": en, "—": em}).items():
        rows = [notes.rewrite(row, odd, meant, note) if odd in row.text else row for row in rows]
    return rows


def _without_beam_marks(rows: list[Line], notes: Notes) -> list[Line]:
    """The puzzle's own diagram draws the beam on empty tiles, as arrows and counts."""
    text = "".join(row.text for row in rows)
    if not re.search("[<>^]|vv", text) or sum(map(text.count, BEAM_MARKS)) < FEWEST_BEAM_MARKS:
        return rows
    notes.add("Read the beam's arrows and counts as empty tiles.")
    return [row.replace(f"[{BEAM_MARKS}]", ".") for row in rows]


def _undo_doubled_backslashes(rows: list[Line], notes: Notes) -> list[Line]:
    """Two backslashes are two mirrors, unless only halving them all makes the rows line up."""
    if not any("\\" in row.text for row in rows) or any("\\" in row.text.replace("\\\\", "") for row in rows):
        return rows
    halved = [row.replace(r"\\\\", "\\") for row in rows]
    if len(misfits(halved)) < len(misfits(rows)):
        notes.add("Read doubled backslashes as single.")
        return halved
    if not misfits(halved):
        notes.add("Read each \\\\ as two mirrors. If they are escapes, make them single.")
    return rows
