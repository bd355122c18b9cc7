"""Find a Gogen's grid among the lines, by trying each shape that people write it in.

If no shape fits, the error points to the line that keeps the nearest shape from fitting.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from app.gogen.dictionary import is_word
from app.gogen.parse.rows import EMPTY_FIELD, Page, Row, evenly_spaced, read_rows
from app.gogen.puzzle import BLANK, CELLS, SIDE, USUAL_GIVENS
from app.reading.classify import Classified, Sort
from app.text import NO_GRID, Line, NoGridError, Notes, PuzzleError, counted, span

CLEAN = re.compile(r"(?P<grid>([A-Y.]{5}\n){5})\n(?P<words>([A-Y]++\n)+)")
AS_GIVENS = "Read {} as the nine usual given letters."


class Found(NamedTuple):
    """What the grid's cells hold, by cell number, and the indexes of its first and last lines."""

    cells: dict[int, Line]
    first: int
    last: int


def is_clean(lines: list[Classified]) -> bool:
    """Return whether the lines are laid out exactly as a link's text is, so that nothing need be guessed."""
    text = "".join(f"{line.whole.text}\n" for line in lines)
    if not (clean := CLEAN.fullmatch(text)):
        return False
    letters, words = re.findall("[A-Y]", clean["grid"]), clean["words"].split()
    return len(set(letters)) == len(letters) and words == sorted(set(words))


def find_grid(lines: list[Classified], notes: Notes) -> Found:
    if is_clean(lines):
        return _found(CELLS, read_rows(lines[:SIDE]), notes)
    page = Page(lines)
    for shape in (_spaces_for_blanks, _three_rows, _five_rows, _filled_in, _one_line, _near_misses):
        if found := shape(page, notes):
            return found
    raise NoGridError(NO_GRID)


def _five_rows(page: Page, notes: Notes) -> Found | None:
    """Find five rows with marks for their blanks, which is the usual shape."""
    marked = [row for row in page.rows if row.is_marked]
    if len(marked) < SIDE - 2 and not any(row.letters and len(row) == SIDE for row in marked):
        return None

    def is_spare(row: Row) -> bool:
        """Return whether a row of blanks could be just a divider or an empty spreadsheet row."""
        return page.lines[row.at].sort in (Sort.BLANK, Sort.RULE)

    def likeness(rows: list[Row]) -> tuple[int, bool, int]:
        """Rank rows by their blanks, then by their spacing, and then by their widths."""
        marked_score = width_score = 0
        for row in rows:
            if row.is_marked:
                marked_score += 2 if is_spare(row) else 3
                if len(row) != SIDE and not row.delimiter:
                    marked_score -= 1
            if len(row) == SIDE:
                width_score += 1 if row.is_word else 2
        return marked_score, evenly_spaced(rows), width_score

    windows = page.windows(SIDE) or [page.rows]
    rows = max(windows, key=likeness)
    rivals = [window for window in windows if window is not rows and likeness(window) == likeness(rows)]
    if rows[0] is not page.rows[0] and any(is_spare(rival[-1]) for rival in rivals):
        raise rows[0].line.error(
            "with empty rows round it, it is not clear where the grid begins. Use . for a blank."
        )
    if not page.stands_alone(rows) or rows[-1].at - rows[0].at != SIDE - 1:
        rows = _without_end_words(rows)
    rows = _without_spare_columns(rows)
    for row in rows:
        _check_length(row, SIDE, "cell", "a Gogen's rows have 5")
    others = [row for row in marked if len(row.blanks) > 1 and len(row) == SIDE and not is_spare(row)]
    extra = [row for row in others if not rows[0].at <= row.at <= rows[-1].at]
    touching = [row for row in extra if row.at in (rows[0].at - 1, rows[-1].at + 1)]
    if len(rows) < SIDE or (touching and len(extra) < SIDE - 2):
        raise _wrong_height(sorted(rows + touching, key=lambda row: row.at), "a Gogen has 5")
    if second := [row for row in extra if row.letters and not row.delimiter]:
        raise second[0].line.error("this looks like a row of a second grid. Paste one puzzle at a time.")
    if marks := sorted({mark for row in rows for mark in row.blanks} - {BLANK}):
        names = [mark.strip() or "empty fields" for mark in marks]
        notes.add(f"Read {' and '.join(names)} in the grid as blanks.")
    return _found(CELLS, rows, notes)


def _without_end_words(rows: list[Row]) -> list[Row]:
    """Drop words from both ends. Five letters that are not in the dictionary stay, as a row of givens."""
    marked = [row.at for row in rows if row.is_marked]
    full = {row.at for row in rows if row.is_all_letters(SIDE) and not row.is_word}
    first, last = marked[0], marked[-1]
    while first - 1 in full:
        first -= 1
    while last + 1 in full:
        last += 1
    return [row for row in rows if first <= row.at <= last]


def _without_spare_columns(rows: list[Row]) -> list[Row]:
    """Drop the empty fields with which a spreadsheet pads its rows."""
    used = [at for row in rows for at, mark in enumerate(row.cells.text) if mark != EMPTY_FIELD] or [0]
    first = min(used) if max(used) - min(used) == SIDE - 1 else 0
    if not all(row.delimiter for row in rows) or max(used) >= first + SIDE:
        return rows
    return [replace(row, cells=row.cells.cut(first, first + SIDE)) for row in rows]


def _filled_in(page: Page, notes: Notes) -> Found | None:
    """Find five rows of five letters, with no blanks."""
    for rows in page.windows(SIDE):
        if all(row.is_all_letters(SIDE) for row in rows):
            lacking = len(CELLS) - len({letter for row in rows for letter in row.letters})
            if not lacking or (lacking <= 2 and page.stands_alone(rows) and _word_count(rows) <= 1):
                return _found(CELLS, rows, notes)
    return None


def _is_triple(row: Row) -> bool:
    return row.is_all_letters(3) or (
        len(row) == SIDE and row.cells.text[::2].upper() == row.letters and len(row.blanks) == 2
    )


def _three_rows(page: Page, notes: Notes) -> Found | None:
    """Find the nine usual givens. Three short words look the same, so the dictionary and gaps decide."""
    marked = [row for row in page.rows if row.is_marked and (row.letters or not row.delimiter)]
    five_wide = {row for row in marked if SIDE in (len(row), len(row.cells.text.strip(EMPTY_FIELD)))}
    windows = [rows for rows in page.windows(3) if all(map(_is_triple, rows)) and five_wide <= set(rows)]
    likely = [rows for rows in windows if page.stands_alone(rows) and _word_count(rows) < 3]
    if not likely:
        for rows in filter(evenly_spaced, windows):
            is_at_end = rows[0] is page.rows[0] or rows[-1] is page.rows[-1]
            if _word_count(rows) <= (1 if is_at_end else 0):
                likely.append(rows)
    likely.sort(key=_word_count)
    if len(likely) > 1 and _word_count(likely[0]) == _word_count(likely[1]):
        raise likely[1][0].line.error(
            "more than one set of three lines could be the nine given letters. "
            "Write the grid as five rows, with . for a blank."
        )
    if not likely:
        return None
    notes.quote(AS_GIVENS, [row.line for row in likely[0]])
    triples = [replace(row, cells=row.cells.replace("[^A-Za-z]", "")) for row in likely[0]]
    return _found(USUAL_GIVENS, triples, notes)


def _one_line(page: Page, notes: Notes) -> Found | None:
    """Find the nine givens, or all 25 cells, on one line."""
    for row in _one_liners(page):
        distinct = len(set(row.letters))
        if len(row) == distinct == len(USUAL_GIVENS):
            notes.quote(AS_GIVENS, [row.line])
            return _found(USUAL_GIVENS, [row], notes)
        if len(row) == len(CELLS) == distinct + len(row.blanks):
            notes.quote("Read {} as the whole grid, row by row.", [row.line])
            return _found(CELLS, [row], notes)
    return None


def _one_liners(page: Page) -> Iterable[Row]:
    """Yield those of the first three rows and the last whose parts are of one length and are not words."""
    for row in page.rows[:3] + page.rows[-1:]:
        parts = re.findall(r"[^\s,;/|]++", row.line.text[:200])
        if len(set(map(len, parts))) == 1 and not any(len(part) > 1 and is_word(part) for part in parts):
            yield replace(row, cells=row.line.cut(0, 200).replace(r"[\s,;/|]++", ""))


def _spaces_for_blanks(page: Page, notes: Notes) -> Found | None:
    """Find five lines with spaces for blanks, where a letter's position in its line gives its column."""
    if any(row.is_marked and len(row.blanks.strip()) > 1 for row in page.rows if row.letters):
        return None
    indent = min((len(line.text) - len(line.text.lstrip(" ")) for line in page.lines if line), default=0)
    texts = [line.text[indent:] for line in page.lines]
    # A block with letters on its first and last lines is preferred to one that is only padded with spaces.
    bounded, padded = [], []
    for first in range(len(texts) - SIDE + 1):
        block = [text.rstrip(" ") for text in texts[first : first + SIDE]]
        stride = 1 if max(map(len, block)) <= SIDE else 2
        shape = r"[A-Za-z ]{0,5}" if stride == 1 else r"([A-Za-z ] ){0,4}[A-Za-z]?"
        if all(re.fullmatch(shape, text) for text in block) and any(" " in text for text in block):
            runs = [text for text in block if len(text) > 1 and text.isalpha()]
            full_width = min(map(len, texts[first : first + SIDE])) >= SIDE and not any(map(is_word, runs))
            if block[0] and block[-1] and (full_width or not runs):
                bounded.append((first, stride))
            elif full_width:
                padded.append((first, stride))
    if not (starts := bounded or padded):
        return None
    first, stride = starts[0]
    if len(starts) > 1:
        raise page.lines[first].error(
            "with spaces for blanks, it is not clear where the grid begins. Use . for a blank."
        )
    notes.add("Read spaces in the grid as blanks.")
    cells = {
        row * SIDE + (letter.start() - indent) // stride: line.cut(*letter.span())
        for row, line in enumerate(page.lines[first : first + SIDE])
        for letter in re.finditer(r"\S", line.text)
    }
    return Found(cells, first, first + SIDE - 1)


def _near_misses(page: Page, notes: Notes) -> Found | None:
    """Raise an error at the line that keeps a shape from fitting, if there is such a line."""
    for size, what in ((3, "the nine given letters make rows of 3"), (SIDE, "a Gogen's rows have 5")):
        for rows in sorted(page.windows(size), key=lambda rows: not page.stands_alone(rows)):
            sound, is_alone = [row for row in rows if row.is_all_letters(size)], page.stands_alone(rows)
            if len(sound) == size - 1 and _word_count(sound) <= (1 if is_alone else 0):
                (odd,) = set(rows) - set(sound)
                if not is_alone and (odd.is_word or not evenly_spaced(rows)) and odd in (rows[0], rows[-1]):
                    raise _wrong_height(sound, f"it needs {size}")
                _check_length(odd, size, "letter", what)
                stray = len(re.split("[^A-Za-z]", odd.cells.text)[0])
                raise odd.cells.error(f"this is not a letter, and {what} letters.", stray)
    for row in _one_liners(page):
        nearly_nine = len(set(row.letters)) >= 8 and page.stands_alone([row]) and not row.line.text.istitle()
        for numbers, is_near in ((CELLS, len(row.blanks) > SIDE), (USUAL_GIVENS, nearly_nine)):
            if is_near and abs(len(row) - len(numbers)) <= 2:
                _check_length(row, len(numbers), "cell", "on one line, a Gogen has 9 givens or 25 cells")
                return _found(numbers, [row], notes)  # The caller reports its stray or repeated letter.
    for line in page.lines:
        if re.search(r"([,;\t][^,;\t]?(?=[,;\t])){3}", line.text):
            raise line.error(
                "this spreadsheet row holds more than a grid's cells. Copy only the grid's columns."
            )
    return None


def _check_length(row: Row, length: int, noun: str, rule: str) -> None:
    if not len(row):
        raise row.line.error(f"this line is in the grid, but is not a row: {rule}.")
    if len(row) != length:
        raise row.cells.error(f"this row has {counted(len(row), noun)}, but {rule}.", min(len(row), length))


def _wrong_height(rows: list[Row], rule: str) -> PuzzleError:
    where = span([row.line for row in rows])
    return rows[-1].line.error(f"the grid on {where} has {counted(len(rows), 'row')}, but {rule}.")


def _word_count(rows: list[Row]) -> int:
    return sum(row.is_word for row in rows)


def _found(numbers: Sequence[int], rows: list[Row], notes: Notes) -> Found:
    """Pair the rows' cells with these cell numbers, and note how the rows were written."""
    if delimiter := rows[0].delimiter.strip():
        notes.add(f"Ignored each '{delimiter}' between the grid's cells.")
    if any("…" in row.line.text for row in rows):
        notes.add("Read … as three dots.")
    if any("[" in row.line.text for row in rows):
        notes.add("Ignored the brackets round the grid's cells.")
    width = len(numbers) // len(rows)
    cells = [row.cells.cut(at, at + 1) for row in rows for at in range(width)]
    return Found(dict(zip(numbers, cells, strict=True)), rows[0].at, rows[-1].at)
