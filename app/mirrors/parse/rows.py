"""Finding a mirror grid's rows among a text's lines, and taking off what stands between the tiles."""

import re
from collections import Counter
from itertools import pairwise

from app.mirrors.grid import SYMBOLS
from app.reading.classify import Classified, Sort, classify
from app.reading.notes import Notes
from app.text import NO_GRID, Line, NoGridError

LOOK_ALIKES = dict(zip("·•¦│╱⁄╲¥∖−‐‑─", "..||//\\\\\\----", strict=True))
BEAM_MARKS = "<>^v234"
TILE_LIKE = SYMBOLS + "".join(LOOK_ALIKES) + "…–—<>^#"
LONGEST_TITLE_WORD = 20
MOST_MARKS_A_TILE, SPARE_MARKS = 8, 100  # with a table's lines, quotes and padding

_DROP_TILES = str.maketrans("", "", TILE_LIKE)
_DROP_SEPARATORS = str.maketrans("", "", ' \t,;"+:[]“”')
TABLE_RULE = re.compile(r"\|?(?: ?:?-{3,}+:? ?\|)+(?: ?:?-{3,}+:?)?")
TABLE_ROW = re.compile(r"\|(?: ++\S ++\|){2,}|\S(?: ++\| ++\S){2,}")
FRAME = re.compile(r"\+-++\+")
SPACED = re.compile(r"(?:\\\\|\S)(?: ++(?:\\\\|\S))+")


def is_row(line: Classified) -> bool:
    """Mostly tiles. A row with a stray character is still a row, and gets reported as damaged."""
    marks = line.text.translate(_DROP_SEPARATORS)
    others = marks.translate(_DROP_TILES)
    if len(others) == len(marks) or (line.label and len(marks) < 3):
        return False
    return not others.strip(BEAM_MARKS) or (
        line.sort in (Sort.ROW, Sort.RULE) and 2 * len(others) <= len(marks)
    )


def find_rows(lines: list[Line], notes: Notes, most: int) -> list[Line]:
    """`most` is the longest side that is wanted. A row far past it is refused before any close reading."""
    rows = _without_surroundings(classify(lines), notes)
    limit = f"and the limit is {most:,} tiles a side."
    for row in rows:
        if len(row.text) - row.text.count(" ") > MOST_MARKS_A_TILE * most + SPARE_MARKS:
            raise row.error(f"this row is too long: the limit is {most:,} tiles a side.")
    for step in (_without_frame, _without_separators):
        rows = step(rows, notes)
        if len(rows) > most:
            raise rows[most].error(f"the grid has {len(rows):,} rows, {limit}")
        if (empty := next((row for row in rows if not row), None)) is not None:
            raise empty.error("this row has no tiles.")
    return rows


def usual_width(rows: list[Line]) -> int:
    return Counter(len(row.text) for row in rows).most_common(1)[0][0]


def misfits(rows: list[Line]) -> list[Line]:
    width = usual_width(rows)
    return [row for row in rows if len(row.text) != width]


def _without_surroundings(lines: list[Classified], notes: Notes) -> list[Line]:
    places = [at for at, line in enumerate(lines) if is_row(line)]
    if not places:
        raise NoGridError(NO_GRID)
    width = usual_width([lines[at].strip() for at in places])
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
    """Whether a line of dashes at one end underlines a title or parts the text, and is not a row."""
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


def _is_damaged_row(line: Line, width: int, tiles_a_row: int) -> bool:
    """A line that touches the grid is a row if it has a row's width and is no phrase, or holds half a row."""
    text = line.text.strip()
    strays = text.translate(_DROP_TILES)
    tiles = len(text) - len(strays)
    is_garbled = " " not in text and (width > LONGEST_TITLE_WORD or (tiles > 0 and len(set(strays)) <= 2))
    if len(text) == width and (3 * tiles >= width or width == 1 or is_garbled):
        return True
    stretches = re.finditer(r"[./\\|-]{2,}+(?:.[./\\|-]{2,}+)?", text.translate(_DROP_SEPARATORS))
    return any(len(each[0]) > max(tiles_a_row / 2, 3) and each[0].strip("-") for each in stretches)


def _without_frame(rows: list[Line], notes: Notes) -> list[Line]:
    """Brackets, a Markdown table, or a box drawn round the grid, whose bars would otherwise be splitters."""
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
    if delimiter := next(
        (each for each in ",;\t" if 2 * sum(each in row.text for row in rows) > len(rows)), ""
    ):
        if delimiter != "\t":
            notes.add(f"Ignored each '{delimiter}' between tiles.")
        rows = [_fields(row.replace('[ "]++', ""), delimiter, has_dots) for row in rows]
    rows = [row.strip() for row in rows]
    # Uneven gaps in a grid with no dots may be empty tiles, so they are left to be reported.
    even = has_dots or not any("  " in row.text for row in rows)
    if even and 2 * sum(bool(SPACED.fullmatch(row.text)) for row in rows) > len(rows):
        return [row.replace(" ++", "") for row in rows]
    return rows


def _fields(row: Line, delimiter: str, has_dots: bool) -> Line:
    """Spreadsheets pad rows with empty fields. In a grid with no dots, those may be its empty tiles."""
    bare = row.strip(delimiter)
    if (empty := bare.text.find(delimiter * 2)) >= 0:
        raise bare.error("a cell is empty here. Write . for an empty tile.", empty + 1)
    if not has_dots and bare is not row and (len(bare.text) < 3 or len(row.text) - len(bare.text) > 1):
        raise row.error("some cells are empty. Write . for an empty tile.")
    if delimiter in bare.text and (crowded := re.search(rf"(?!\\\\)[^{delimiter}]{{2}}", bare.text)):
        raise bare.error("this cell holds more than one tile.", crowded.start())
    return bare.replace(delimiter, "")
