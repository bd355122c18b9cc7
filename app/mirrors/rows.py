"""Finding a mirror grid's rows among a text's lines, and taking off what is not tiles."""

import re
from collections import Counter
from itertools import pairwise

from app.mirrors.grid import SYMBOLS
from app.reading.notes import Notes
from app.reading.prefixes import without_prefixes
from app.text import Line, PuzzleError, span

LOOK_ALIKES = {
    "…": "...",
    "·": ".",
    "•": ".",
    "¦": "|",
    "│": "|",
    "╱": "/",
    "⁄": "/",
    "╲": "\\",
    "¥": "\\",
    "∖": "\\",
}
DASHES = "–—−‐‑─"
BEAM_MARKS = "<>^v234"

_TILE_LIKE = SYMBOLS + DASHES + "".join(LOOK_ALIKES) + "<>^#"
_DROP_TILE_LIKE = str.maketrans("", "", _TILE_LIKE)
_DROP_SEPARATORS = str.maketrans("", "", ' \t,;"+:')
_DROP_BEAM_MARKS = str.maketrans("", "", BEAM_MARKS)
LABEL = re.compile(r"\s*+[A-Za-z][\w ]{0,30}[:=] *+(?=\S)")
TABLE_RULE = re.compile(r"\|?(?: ?:?-{3,}+:? ?\|)++(?: ?:?-{3,}+:?)?")
TABLE_ROW = re.compile(r"\|(?: ++\S ++\|){2,}+")
BARRED_ROW = re.compile(r"\S(?: ++\| ++\S){2,}+")
DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}")
FRAME = re.compile(r"\+-++\+")
SPACED = re.compile(r"(?:\\\\|\S)(?: ++(?:\\\\|\S))++")
LONGEST_TITLE_WORD = 20
DELIMITERS = ",;\t"


def looks_like_row(line: Line) -> bool:
    """Mostly tiles. A row with a stray character is still a row, and gets reported as damaged."""
    marks = line.text.translate(_DROP_SEPARATORS)
    others = marks.translate(_DROP_TILE_LIKE)
    if len(others) == len(marks) or DATE.fullmatch(marks):
        return False
    others = others.translate(_DROP_BEAM_MARKS)
    is_talk = re.search("[A-Za-z]{3}", line.text) and (
        " " in line.text.strip() or 4 * len(others) > len(marks)
    )
    return 2 * len(others) <= len(marks) and not is_talk


def find_rows(lines: list[Line], notes: Notes) -> list[Line]:
    rows = _without_surroundings([_without_label(line, notes) for line in lines], notes)
    for step in (without_prefixes, _without_brackets, _without_frame, _without_separators):
        rows = step(rows, notes)
        for row in rows:
            if not row:
                raise row.error("this row has no tiles.")
    return rows


def usual_width(rows: list[Line]) -> int:
    return Counter(len(row.text) for row in rows).most_common(1)[0][0]


def _without_label(line: Line, notes: Notes) -> Line:
    label = LABEL.match(line.text)
    if label and len(rest := line.cut(label.end()).text) > 2 and not rest.strip().strip(SYMBOLS):
        notes.add(f"Ignored the label on line {line.number}.")
        return line.cut(label.end())
    return line


def _without_surroundings(lines: list[Line], notes: Notes) -> list[Line]:
    places = [at for at, line in enumerate(lines) if looks_like_row(line)]
    if not places:
        raise PuzzleError("No grid was found in the text. A mirror grid is rows of . / \\ | and -.")
    width = usual_width([lines[at].strip() for at in places])
    for end, outward in ((0, -1), (-1, 1)):
        while len(places) > 1 and _is_rule(lines, places[end], outward, width):
            places.pop(end)
    first, last = places[0], places[-1]
    while first and _is_damaged_row(lines[first - 1], lines[places[0]]):
        first -= 1
    while last + 1 < len(lines) and _is_damaged_row(lines[last + 1], lines[places[-1]]):
        last += 1
    for what, dropped in (("title", lines[:first]), ("text", lines[last + 1 :])):
        if filled := [line for line in dropped if line]:
            notes.add(f"Ignored the {what} on {span(filled)}.")

    if first and lines[first - 1] and not lines[first].text.strip("- "):
        notes.add(
            f"Read the dashes on line {lines[first].number} as a row of splitters, and not an underline."
        )

    body = [at for at in range(first, last + 1) if lines[at].text.strip(" \t,;")]
    gaps = [later - earlier for earlier, later in pairwise(body)]
    if len(set(gaps)) > 1:
        raise lines[body[gaps.index(max(gaps)) + 1]].error(
            "a blank line comes before this one, in the middle of the grid. Paste one grid, with no gaps."
        )
    return [lines[at].strip(" ") for at in body]


def _is_rule(lines: list[Line], at: int, outward: int, width: int) -> bool:
    """Whether a line of dashes at one end underlines a title or parts the text, and is not a row."""

    def beside(step: int) -> str:
        return lines[at + step].text.strip() if 0 <= at + step < len(lines) else ""

    text = lines[at].text.strip()
    if not re.fullmatch(r"-{2,}|#{3,}", text):
        return False
    if len(text) != width:
        return not beside(-outward) or bool(re.search("[A-Za-z]", beside(outward)))
    if outward < 0 and text[0] == "-" and len(beside(-1)) == width and re.search("[A-Za-z]{2}", beside(-1)):
        raise lines[at].error(
            "these dashes could underline the title, or be the grid's first row. Remove the title."
        )
    return False


def _is_damaged_row(line: Line, row: Line) -> bool:
    text = line.text.strip()
    width, tiles_a_row = len(row.text.strip()), len(row.text.translate(_DROP_SEPARATORS))
    tiles = len(text) - len(text.translate(_DROP_TILE_LIKE))
    if len(text) == width and (
        3 * tiles >= width or width == 1 or (width > LONGEST_TITLE_WORD and " " not in text)
    ):
        return True
    stretches = re.findall(r"[./\\|-]{2,}+.?[./\\|-]{2,}+|[./\\|-]{4,}", text.translate(_DROP_SEPARATORS))
    return any(2 * len(stretch) > tiles_a_row and stretch.strip("-") for stretch in stretches)


def _without_brackets(rows: list[Line], notes: Notes) -> list[Line]:
    if not all(re.fullmatch(r"\[[^\[\]]++\],?|“[^“”]++”,?", row.text) for row in rows):
        return rows
    notes.add("Ignored the brackets or quotes round each row.")
    return [row.strip("[]“”,") for row in rows]


def _without_frame(rows: list[Line], notes: Notes) -> list[Line]:
    """A Markdown table, or a box drawn round the grid. Its bars would otherwise be splitters."""
    cells = [row for row in rows if not TABLE_RULE.fullmatch(row.text) and row.text.strip("| ")]
    if cells and any(all(shape.fullmatch(row.text) for row in cells) for shape in (TABLE_ROW, BARRED_ROW)):
        if not any(TABLE_RULE.fullmatch(row.text) for row in rows):
            raise rows[0].error(
                "every other mark is a |, which could be a table's line or a splitter. "
                "Remove the spaces, or the table."
            )
        notes.add("Ignored the table's lines.")
        return [row.replace(r"^\| ++(?=\S ++\|.*\|$)| ++\| *+", "") for row in cells]
    boxed = len(rows) > 2 and FRAME.fullmatch(rows[0].text) and FRAME.fullmatch(rows[-1].text)
    if boxed and all(row.text[0] == row.text[-1] == "|" for row in rows[1:-1]):
        notes.add("Ignored the frame round the grid.")
        return [row.cut(1, len(row.text) - 1).strip() for row in rows[1:-1]]
    return rows


def _without_separators(rows: list[Line], notes: Notes) -> list[Line]:
    has_dots = any("." in row.text for row in rows)
    delimiter = next(
        (each for each in DELIMITERS if 2 * sum(each in row.text for row in rows) > len(rows)), None
    )
    if len(rows) == 1 and re.fullmatch(r"[^,; \t]{3,}+(?:[,; \t]++[^,; \t]{3,}+)++", rows[0].text):
        raise rows[0].error("this line seems to hold several rows. Put each row on a line of its own.")
    if delimiter:
        if delimiter != "\t":
            notes.add("Ignored the separators between tiles.")
        rows = [_fields(row, delimiter, has_dots) for row in rows]
    rows = [row.strip() for row in rows]
    # Uneven gaps in a grid with no dots may be empty tiles, so they are left to be reported.
    even = has_dots or not any("  " in row.text for row in rows)
    if even and 2 * sum(bool(SPACED.fullmatch(row.text)) for row in rows) > len(rows):
        return [row.replace(" +", "") for row in rows]
    return rows


def _fields(row: Line, delimiter: str, has_dots: bool) -> Line:
    row = (
        row.replace(f'"| *{delimiter} *', lambda found: found.strip(' "'))
        if re.search('[ "]', row.text)
        else row
    )
    if has_dots:
        row = row.strip(delimiter)
        if (empty := row.text.find(delimiter * 2)) >= 0:
            raise row.error("a cell is empty here. Write . for an empty tile.", empty + 1)
    elif (
        delimiter * 2 in row.text
        or len(row.text.strip(delimiter)) < 3
        or re.search(f"^{delimiter}.*{delimiter}$", row.text)
    ):
        raise row.error("some cells are empty. Write . for an empty tile.")
    if delimiter in row.text and (crowded := re.search(rf"(?!\\\\)[^{delimiter}]{{2}}", row.text)):
        raise row.error("this cell holds more than one tile.", crowded.start())
    return row.replace(delimiter, "")
