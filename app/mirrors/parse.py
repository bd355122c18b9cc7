"""Read a mirror grid from lines: find its rows, undo the changes made to them in copying, and check them."""

import re
from collections import Counter
from itertools import pairwise

from app.mirrors.grid import SYMBOLS, Grid
from app.reading.classify import Classified, Sort, classify
from app.settings import Settings
from app.text import NO_GRID, Line, NoGridError, Notes, counted, describe

LOOK_ALIKES = dict(zip("·•¦│╱⁄╲¥∖−‐‑─", "..||//\\\\\\----", strict=True))
BEAM_MARKS = "<>^v234"
TILE_LIKE = SYMBOLS + "".join(LOOK_ALIKES) + "…–—<>^#"
LONGEST_TITLE_WORD = 20
MOST_MARKS_PER_TILE, SPARE_MARKS = 8, 100  # These allow for a table's lines, quotes and padding.
FEWEST_BEAM_MARKS = 3  # One or two are more likely to be typing mistakes.
DASH_READINGS = (("-", "-"), ("-", "--"), ("--", "--"), ("--", "---"))  # what – and — may stand for
ROWS_THAT_MAKE_A_PATTERN = 4
REAL_SIDE = 110  # the size of Advent of Code's inputs

_DROP_TILES = str.maketrans("", "", TILE_LIKE)
_DROP_SEPARATORS = str.maketrans("", "", ' \t,;"+:[]“”')
TABLE_RULE = re.compile(r"\|?(?: ?:?-{3,}+:? ?\|)+(?: ?:?-{3,}+:?)?")
TABLE_ROW = re.compile(r"\|(?: ++\S ++\|){2,}|\S(?: ++\| ++\S){2,}")
FRAME = re.compile(r"\+-++\+")
SPACED = re.compile(r"(?:\\\\|\S)(?: ++(?:\\\\|\S))+")
NOT_A_TILE = re.compile(r"[^./\\|-]")
ONLY_IN_MIRRORS = re.compile(r"[/\\<^]|>[^ .]|[.-]\||\|[.-]|[.-]{7}")


def claim(lines: list[Line]) -> float:
    """Score how much the lines look like a mirror grid. A few dots or dashes could belong to any text."""
    rows = [line for line in classify(lines) if _is_row(line)]
    solid = [row for row in rows if row.sort is not Sort.RULE]
    if not solid:
        return 0.5 if rows else 0
    return 1 + sum(1 for row in solid if ONLY_IN_MIRRORS.search(row.text))


def parse(lines: list[Line], notes: Notes, settings: Settings) -> Grid:
    rows = find_rows(lines, notes, settings.max_side)
    for repair in (_undo_autocorrect, _without_beam_marks, _undo_doubled_backslashes):
        rows = repair(rows, notes)
    _check_tiles(rows, settings.max_side)
    check_rectangle(rows)
    _note_doubts([row.text for row in rows], notes)
    return Grid("".join(f"{row.text}\n" for row in rows))


def find_rows(lines: list[Line], notes: Notes, most: int) -> list[Line]:
    """Return the grid's rows with one character for each tile. `most` is the longest side allowed."""
    rows = _without_surroundings(classify(lines), notes)
    # Refuse a row that is far too long before spending any time on it.
    for row in rows:
        if len(row.text) - row.text.count(" ") > MOST_MARKS_PER_TILE * most + SPARE_MARKS:
            raise row.error(f"this row is too long: the limit is {most:,} tiles a side.")
    for step in (_without_frame, _without_separators):
        rows = step(rows, notes)
        if len(rows) > most:
            message = f"the grid has {len(rows):,} rows, and the limit is {most:,} tiles a side."
            raise rows[most].error(message)
        for row in rows:
            if not row:
                raise row.error("this row has no tiles.")
    return rows


def _is_row(line: Classified) -> bool:
    """Return whether a line is mostly tiles. A row with a stray character counts, so that it is reported."""
    marks = line.text.translate(_DROP_SEPARATORS)
    others = marks.translate(_DROP_TILES)
    if len(others) == len(marks) or (line.label and len(marks) < 3):
        return False
    return not others.strip(BEAM_MARKS) or (
        line.sort in (Sort.ROW, Sort.RULE) and 2 * len(others) <= len(marks)
    )


def _usual_width(rows: list[Line]) -> int:
    return Counter(len(row.text) for row in rows).most_common(1)[0][0]


def _misfits(rows: list[Line]) -> list[Line]:
    width = _usual_width(rows)
    return [row for row in rows if len(row.text) != width]


def _without_surroundings(lines: list[Classified], notes: Notes) -> list[Line]:
    """Drop the titles and other text above and below the grid."""
    places = [at for at, line in enumerate(lines) if _is_row(line)]
    if not places:
        raise NoGridError(NO_GRID)
    width = _usual_width([lines[at].strip() for at in places])
    for end, outward in ((0, -1), (-1, 1)):
        while len(places) > 1 and _is_rule(lines, places[end], outward, width):
            places.pop(end)
    first, last = places[0], places[-1]
    tiles = len(lines[first].text.translate(_DROP_SEPARATORS))
    while first and _is_damaged_row(lines[first - 1], width, tiles):
        first -= 1
    while last + 1 < len(lines) and _is_damaged_row(lines[last + 1], width, tiles):
        last += 1
    around = [line.whole for line in lines[:first] + lines[last + 1 :] if line.sort is not Sort.BLANK]
    notes.ignore(around + [line.label for line in lines[first : last + 1]])
    if first and lines[first - 1] and not lines[first].text.strip("- "):
        notes.quote("Read {} as a row of splitters, and not an underline.", [lines[first]])

    body = [at for at in range(first, last + 1) if lines[at].text.strip(" \t,;")]
    gaps = [later - earlier for earlier, later in pairwise(body)]
    if len(set(gaps)) > 1:
        raise lines[body[gaps.index(max(gaps)) + 1]].error(
            "a blank line comes before this one, in the middle of the grid. Paste one grid, with no gaps."
        )
    return [lines[at].strip(" ") for at in body]


def _is_rule(lines: list[Classified], at: int, outward: int, width: int) -> bool:
    """Return whether a line at the top (`outward` is -1) or bottom (1) is an underline or a divider."""
    text = lines[at].text.strip()
    if not re.fullmatch(r"-{2,}+|#{3,}+", text):
        return False
    inner, outer = (
        lines[at + step].whole.text.strip() if 0 <= at + step < len(lines) else ""
        for step in (-outward, outward)
    )
    if len(text) != width:
        return not inner or bool(re.search("[A-Za-z]", outer))
    if outward < 0 and text[0] == "-" and len(outer) == width and re.search("[A-Za-z]{2}", outer):
        raise lines[at].error(
            "these dashes could underline the title, or be the grid's first row. Remove the title."
        )
    return False


def _is_damaged_row(line: Line, width: int, tiles_per_row: int) -> bool:
    """A line beside the grid is a damaged row if it has a row's width and is not prose, or has half a row."""
    text = line.text.strip()
    strays = text.translate(_DROP_TILES)
    tiles = len(text) - len(strays)
    is_garbled = " " not in text and (width > LONGEST_TITLE_WORD or (tiles > 0 and len(set(strays)) <= 2))
    if len(text) == width and (3 * tiles >= width or width == 1 or is_garbled):
        return True
    stretches = re.findall(r"[./\\|-]{2,}+(?:.[./\\|-]{2,}+)?", text.translate(_DROP_SEPARATORS))
    return any(len(stretch) > max(tiles_per_row / 2, 3) and stretch.strip("-") for stretch in stretches)


def _without_frame(rows: list[Line], notes: Notes) -> list[Line]:
    """Remove brackets, a box or a Markdown table's lines, whose bars would otherwise be read as splitters."""
    if all(re.fullmatch(r"\[[^\[\]]++\],?|“[^“”]++”,?", row.text) for row in rows):
        notes.add("Ignored the brackets or quotes round each row.")
        return [row.strip("[]“”,") for row in rows]
    boxed = len(rows) > 2 and FRAME.fullmatch(rows[0].text) and FRAME.fullmatch(rows[-1].text)
    if boxed and all(row.text[0] == row.text[-1] == "|" for row in rows[1:-1]):
        notes.add("Ignored the frame round the grid.")
        return [row.cut(1, len(row.text) - 1).strip() for row in rows[1:-1]]
    cells = [row for row in rows if not TABLE_RULE.fullmatch(row.text) and row.text.strip("| ")]
    if not cells or not all(TABLE_ROW.fullmatch(row.text) for row in cells):
        return rows
    if not any(TABLE_RULE.fullmatch(row.text) for row in rows):
        raise rows[0].error(
            "every other mark is a |, which could be a table's line or a splitter. "
            "Remove the spaces, or the table."
        )
    notes.add("Ignored the table's lines.")
    framed = all(row.text[0] == row.text[-1] == "|" for row in cells)
    return [(row.cut(1).strip() if framed else row).replace(r" ++\| *+", "") for row in cells]


def _without_separators(rows: list[Line], notes: Notes) -> list[Line]:
    if len(rows) == 1 and re.fullmatch(r"[^,; \t]{3,}+(?:[,; \t]++[^,; \t]{3,}+)+", rows[0].text):
        raise rows[0].error("this line seems to hold several rows. Put each row on a line of its own.")
    has_dots = any("." in row.text for row in rows)
    delimiters = [mark for mark in ",;\t" if 2 * sum(mark in row.text for row in rows) > len(rows)]
    if delimiters:
        delimiter = delimiters[0]
        if delimiter != "\t":
            notes.add(f"Ignored each '{delimiter}' between tiles.")
        rows = [_without_delimiter(row.replace('[ "]++', ""), delimiter, has_dots) for row in rows]
    rows = [row.strip() for row in rows]
    # Uneven gaps in a grid with no dots may be empty tiles, so they are left to be reported.
    even = has_dots or not any("  " in row.text for row in rows)
    if even and 2 * sum(bool(SPACED.fullmatch(row.text)) for row in rows) > len(rows):
        return [row.replace(" ++", "") for row in rows]
    return rows


def _without_delimiter(row: Line, delimiter: str, has_dots: bool) -> Line:
    """Join a spreadsheet row's cells. Empty cells at its ends are padding, unless they could be tiles."""
    bare = row.strip(delimiter)
    if (empty := bare.text.find(delimiter * 2)) >= 0:
        raise bare.error("a cell is empty here. Write . for an empty tile.", empty + 1)
    if not has_dots and bare is not row and (len(bare.text) < 3 or len(row.text) - len(bare.text) > 1):
        raise row.error("some cells are empty. Write . for an empty tile.")
    if delimiter in bare.text and (crowded := re.search(rf"(?!\\\\)[^{delimiter}]{{2}}", bare.text)):
        raise bare.error("this cell holds more than one tile.", crowded.start())
    return bare.replace(delimiter, "")


def _undo_autocorrect(rows: list[Line], notes: Notes) -> list[Line]:
    """Editors turn ... into …, and up to three hyphens into a dash. Take the reading that lines up rows."""
    texts = [row.text.replace("…", "...") for row in rows]
    by_widths = {
        tuple(len(text.replace("–", en).replace("—", em)) for text in texts): (en, em)
        for en, em in DASH_READINGS
    }
    fitting = [reading for widths, reading in by_widths.items() if len(set(widths)) == 1]
    if len(fitting) > 1:
        for row in rows:
            if dash := re.search("[–—]", row.text):
                message = f"{describe(dash[0])} could stand for one - or for more. Type hyphens."
                raise row.error(message, dash.start())
    en, em = fitting[0] if fitting else DASH_READINGS[0]
    note = "Read look-alikes such as … and – as the tiles that autocorrect made them from."
    for odd, meant in (LOOK_ALIKES | {"…": "...", "–": en, "—": em}).items():
        rows = [notes.rewrite(row, odd, meant, note) if odd in row.text else row for row in rows]
    return rows


def _without_beam_marks(rows: list[Line], notes: Notes) -> list[Line]:
    """Remove the arrows and counts with which Advent of Code's diagram draws the beam on empty tiles."""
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
    if len(_misfits(halved)) < len(_misfits(rows)):
        notes.add("Read doubled backslashes as single.")
        return halved
    if not _misfits(halved):
        notes.add("Read each \\\\ as two mirrors. If they are escapes, make them single.")
    return rows


def _check_tiles(rows: list[Line], most: int) -> None:
    for row in rows:
        if (width := len(row.text)) > most:
            raise row.error(f"this row has {width:,} tiles, and the limit is {most:,} tiles a side.", most)
        if not (stray := NOT_A_TILE.search(row.text)):
            continue
        if stray[0] == "#" and sum(other.text.count("#") for other in rows) > 1:
            raise row.error(
                "this looks like a map of energized tiles, and not a grid. Paste the grid of . / \\ | and -; "
                "then Check compares your map with it.",
                stray.start(),
            )
        raise row.error(f"{describe(stray[0])} is not a tile. Tiles are . / \\ | and -.", stray.start())


def check_rectangle(rows: list[Line]) -> None:
    width, odd = _usual_width(rows), _misfits(rows)
    if not odd:
        return
    row, hint = odd[0], ""
    if row is rows[-1] and len(row.text) < width:
        hint = " The text may have been cut off."
    elif len(row.text) == 2 * width:
        hint = " Two rows may have run together."
    elif len(odd) > 1 and not any("\\" in other.text for other in rows):
        hint = " The text has no \\ at all: chat and string literals often swallow them."
    others = "most" if len(odd) > 1 else "the other"
    message = f"this row has {counted(len(row.text), 'tile')}, but {others} rows have {width:,}."
    raise row.error(message + hint, min(width, len(row.text)))


def _note_doubts(rows: list[str], notes: Notes) -> None:
    """Add a note if the grid is valid but was probably copied wrongly."""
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
