"""Finding a Gogen's grid among its lines, by a table of shapes. A near match gives the message."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from app.gogen.dictionary import is_word
from app.gogen.parse.rows import BLANK_MARKS, EMPTY_FIELD, Row, read_rows
from app.gogen.puzzle import BLANK, CELLS, SIDE, USUAL_GIVENS
from app.reading.classify import Classified, Sort
from app.reading.notes import Notes
from app.text import NO_GRID, Line, NoGridError, PuzzleError, counted, span

CLEAN = re.compile(r"(?P<grid>([A-Y.]{5}\n){5})\n(?P<words>([A-Y]++\n)+)")
AS_GIVENS = "Read {} as the nine usual given letters."


class Found(NamedTuple):
    cells: dict[int, Line]
    first: int  # among the lines
    last: int


class Page:
    def __init__(self, lines: list[Classified]) -> None:
        self.lines = lines
        rows = read_rows(lines)
        marked = [row for row in rows if row.is_marked and len(row) == SIDE]
        in_use = {mark for row in marked if row.letters for mark in row.blanks} or {
            mark for mark in BLANK_MARKS if sum(mark in row.blanks for row in marked) >= SIDE - 1
        }

        def is_content(row: Row) -> bool:
            """A rule is a row if it is made of the blanks that the other rows use."""
            if lines[row.at].sort not in (Sort.BLANK, Sort.RULE, Sort.LABEL):
                return True
            return len(row) >= SIDE - bool(row.cells) and set(row.cells.text) <= {*in_use, EMPTY_FIELD}

        self.rows = [row for row in rows if is_content(row)]
        self._filled = {row.at for row in self.rows}

    def windows(self, size: int) -> list[list[Row]]:
        return [self.rows[at : at + size] for at in range(len(self.rows) - size + 1)]

    def stands_alone(self, rows: list[Row]) -> bool:
        return _is_even(rows) and not {rows[0].at - 1, rows[-1].at + 1} & self._filled


def is_clean(lines: list[Classified]) -> bool:
    """Whether they are laid out just as a link's text is. Nothing in that is left to a guess."""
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
    marked = [row for row in page.rows if row.is_marked]
    if len(marked) < SIDE - 2 and not any(row.letters and len(row) == SIDE for row in marked):
        return None

    def is_spare(row: Row) -> bool:
        """A divider or an empty spreadsheet row looks like a row of blanks."""
        return page.lines[row.at].sort in (Sort.BLANK, Sort.RULE)

    def likeness(rows: list[Row]) -> tuple[int, bool, int]:
        blanks = sum(
            3 - is_spare(row) - (len(row) != SIDE and not row.delimiter) for row in rows if row.is_marked
        )
        return blanks, _is_even(rows), sum(2 - row.is_word for row in rows if len(row) == SIDE)

    windows = page.windows(SIDE) or [page.rows]
    rows = max(windows, key=likeness)
    rivals = [each for each in windows if each is not rows and likeness(each) == likeness(rows)]
    if rows[0] is not page.rows[0] and any(is_spare(each[-1]) for each in rivals):
        raise rows[0].line.error(
            "with empty rows round it, it is not clear where the grid begins. Use . for a blank."
        )
    if not page.stands_alone(rows) or rows[-1].at - rows[0].at != SIDE - 1:
        rows = _trimmed(rows)
    for row in (rows := _without_spare_columns(rows)):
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


def _trimmed(rows: list[Row]) -> list[Row]:
    """Without the ends that are words. A row with all its letters given looks like one, but is no word."""
    marked = [row.at for row in rows if row.is_marked]
    full = {row.at for row in rows if row.is_all_letters(SIDE) and not row.is_word}
    first, last = marked[0], marked[-1]
    while first - 1 in full:
        first -= 1
    while last + 1 in full:
        last += 1
    return [row for row in rows if first <= row.at <= last]


def _without_spare_columns(rows: list[Row]) -> list[Row]:
    """Spreadsheets pad rows with empty fields."""
    used = [at for row in rows for at, mark in enumerate(row.cells.text) if mark != EMPTY_FIELD] or [0]
    first = min(used) if max(used) - min(used) == SIDE - 1 else 0
    if not all(row.delimiter for row in rows) or max(used) >= first + SIDE:
        return rows
    return [replace(row, cells=row.cells.cut(first, first + SIDE)) for row in rows]


def _filled_in(page: Page, notes: Notes) -> Found | None:
    for rows in page.windows(SIDE):
        if all(row.is_all_letters(SIDE) for row in rows):
            lacking = len(CELLS) - len({letter for row in rows for letter in row.letters})
            if not lacking or (lacking <= 2 and page.stands_alone(rows) and _words_in(rows) <= 1):
                return _found(CELLS, rows, notes)
    return None


def _is_triple(row: Row) -> bool:
    return row.is_all_letters(3) or (
        len(row) == SIDE and row.cells.text[::2].upper() == row.letters and len(row.blanks) == 2
    )


def _three_rows(page: Page, notes: Notes) -> Found | None:
    """The nine usual givens. Three short words look the same, so the dictionary and the gaps decide."""
    marked = [row for row in page.rows if row.is_marked and (row.letters or not row.delimiter)]
    five_wide = {row for row in marked if SIDE in (len(row), len(row.cells.text.strip(EMPTY_FIELD)))}
    windows = [rows for rows in page.windows(3) if all(map(_is_triple, rows)) and five_wide <= set(rows)]
    ends = {*page.rows[:1], *page.rows[-1:]}
    likely = [rows for rows in windows if page.stands_alone(rows) and _words_in(rows) < 3] or [
        rows for rows in windows if _words_in(rows) <= bool(ends & set(rows)) and _is_even(rows)
    ]
    likely.sort(key=_words_in)
    if len(likely) > 1 and _words_in(likely[0]) == _words_in(likely[1]):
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
    """The nine givens, or all 25 cells."""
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
    """The first lines and the last, if they hold no word and are parted evenly or not at all."""
    for row in page.rows[:3] + page.rows[-1:]:
        parts = re.findall(r"[^\s,;/|]++", row.line.text[:200])
        if len(set(map(len, parts))) == 1 and not any(len(part) > 1 and is_word(part) for part in parts):
            yield replace(row, cells=row.line.cut(0, 200).replace(r"[\s,;/|]++", ""))


def _spaces_for_blanks(page: Page, notes: Notes) -> Found | None:
    """Five lines in which a letter's place in its line is its column."""
    if any(row.is_marked and len(row.blanks.strip()) > 1 for row in page.rows if row.letters):
        return None
    indent = min((len(line.text) - len(line.text.lstrip(" ")) for line in page.lines if line), default=0)
    texts = [line.text[indent:] for line in page.lines]
    padded, bounded = [], []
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
    """No shape fits, so blame the line that keeps one from fitting."""
    for size, what in ((3, "the nine given letters make rows of 3"), (SIDE, "a Gogen's rows have 5")):
        for rows in sorted(page.windows(size), key=lambda rows: not page.stands_alone(rows)):
            sound, is_alone = [row for row in rows if row.is_all_letters(size)], page.stands_alone(rows)
            if len(sound) == size - 1 and _words_in(sound) <= is_alone:
                (odd,) = set(rows) - set(sound)
                if not is_alone and (odd.is_word or not _is_even(rows)) and odd in (rows[0], rows[-1]):
                    raise _wrong_height(sound, f"it needs {size}")
                _check_length(odd, size, "letter", what)
                stray = len(re.split("[^A-Za-z]", odd.cells.text)[0])
                raise odd.cells.error(f"this is not a letter, and {what} letters.", stray)
    for row in _one_liners(page):
        nearly_nine = len(set(row.letters)) >= 8 and page.stands_alone([row]) and not row.line.text.istitle()
        for numbers, is_near in ((CELLS, len(row.blanks) > SIDE), (USUAL_GIVENS, nearly_nine)):
            if is_near and abs(len(row) - len(numbers)) <= 2:
                _check_length(row, len(numbers), "cell", "on one line, a Gogen has 9 givens or 25 cells")
                return _found(numbers, [row], notes)  # its stray or its repeated letter gets reported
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


def _is_even(rows: list[Row]) -> bool:
    return len({later.at - earlier.at for earlier, later in pairwise(rows)}) <= 1


def _words_in(rows: list[Row]) -> int:
    return sum(row.is_word for row in rows)


def _found(numbers: Iterable[int], rows: list[Row], notes: Notes) -> Found:
    if delimiter := rows[0].delimiter.strip():
        notes.add(f"Ignored each '{delimiter}' between the grid's cells.")
    if any("…" in row.line.text for row in rows):
        notes.add("Read … as three dots.")
    if any("[" in row.line.text for row in rows):
        notes.add("Ignored the brackets round the grid's cells.")
    width = len(numbers := list(numbers)) // len(rows)
    cells = [row.cells.cut(at, at + 1) for row in rows for at in range(width)]
    return Found(dict(zip(numbers, cells, strict=True)), rows[0].at, rows[-1].at)
