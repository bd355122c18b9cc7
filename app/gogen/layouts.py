"""Finding a Gogen's grid among its lines. Each layout gives the cells and the lines that it used, or None."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from app.gogen.dictionary import is_word
from app.gogen.puzzle import BLANK, CELLS, SIDE, USUAL_GIVENS
from app.gogen.rows import BLANK_MARKS, EMPTY_FIELD, RULE, Cell, Row, read_row
from app.reading.notes import Notes
from app.text import Line, counted, span

DIVIDER_MARKS = {"#", "-", "*", "_"}


class Found(NamedTuple):
    cells: dict[int, Cell]
    first: int  # indexes into the lines
    last: int


class Page:
    """The lines, each read as a row. Rules and blank lines part them into blocks."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.rows = [read_row(line) for line in lines]
        marked = [row for row in self.rows if row.is_marked and len(row.cells) == SIDE]
        in_use = {mark for row in marked if row.letters for mark in row.blanks}
        if not in_use:
            in_use = {mark for mark in DIVIDER_MARKS if sum(mark in row.blanks for row in marked) >= SIDE - 1}
        self.content = [at for at, row in enumerate(self.rows) if _is_content(lines[at], row, in_use)]

    def block_of(self, at: int) -> list[int]:
        return next(block for block in _consecutive(self.content) if at in block)

    def windows(self, size: int) -> Iterator[list[int]]:
        return (self.content[at : at + size] for at in range(len(self.content) - size + 1))


def _is_content(line: Line, row: Row, blank_marks: set[str]) -> bool:
    if row.delimiter and len(row.cells) >= SIDE:
        return True
    if RULE.fullmatch(line.text.strip()):
        return row.is_marked and set(row.blanks) <= blank_marks and len(row.cells) == len(row.blanks)
    return bool(line)


def _consecutive(numbers: list[int]) -> list[list[int]]:
    runs = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    return [[number for _, number in run] for _, run in runs]


def find_grid(lines: list[Line], notes: Notes) -> Found | None:
    page = Page(lines)
    for layout in (_spaces_for_blanks, _three_by_three, _five_rows, _filled_in, _one_line):
        if found := layout(page, notes):
            return found
    return None


def _five_rows(page: Page, notes: Notes) -> Found | None:
    chosen = _marked_rows(page)
    if not chosen:
        return None
    chosen = _with_full_rows(page, _without_spare_rows(page, chosen))
    rows = _without_spare_columns([page.rows[at] for at in chosen])
    for row in rows:
        if len(row.cells) != SIDE:
            at = row.cells[SIDE].line.cut(row.cells[SIDE].at) if len(row.cells) > SIDE else None
            message = f"this row has {counted(len(row.cells), 'cell')}, but a Gogen's rows have 5."
            raise at.error(message) if at is not None else row.line.error(message, len(row.line.text))
    if len(rows) != SIDE:
        where = span([row.line for row in rows])
        message = f"the grid on {where} has {counted(len(rows), 'row')}, but a Gogen has 5."
        raise rows[min(SIDE, len(rows) - 1)].line.error(message)
    if marks := sorted({mark for row in rows for mark in row.blanks} - {BLANK}):
        notes.add(f"Read {' and '.join(mark or 'empty fields' for mark in marks)} in the grid as blanks.")
    return _found(rows, chosen, notes)


def _marked_rows(page: Page) -> list[int]:
    """The longest stretch of rows that begins and ends with one that has blanks."""

    def could_be_row(at: int) -> bool:
        return page.rows[at].is_marked or page.rows[at].is_all_letters(SIDE)

    def marked(indexes: list[int]) -> list[int]:
        return [at for at in indexes if page.rows[at].is_marked]

    stretches = [list(run) for is_row, run in groupby(page.content, could_be_row) if is_row]
    stretch = max(stretches, key=lambda each: len(marked(each)), default=[])
    # A word such as "HERB." further down is not a sixth row.
    for block in _consecutive(stretch):
        if (
            len(marked(stretch)) != SIDE
            and len(block) >= SIDE - 1
            and marked(block)
            and len(marked(stretch)) - len(marked(block)) < 2
        ):
            stretch = block
            break
    ends = marked(stretch)
    if len(ends) < SIDE - 2 and not any(page.rows[at].letters for at in ends):
        return []
    return [at for at in stretch if ends[0] <= at <= ends[-1]]


def _without_spare_rows(page: Page, chosen: list[int]) -> list[int]:
    """An empty spreadsheet row or a divider looks like a row of blanks. Drop it where that is no guess."""
    spare = {
        at
        for at in chosen
        if not page.rows[at].letters and {*page.rows[at].blanks} <= {*DIVIDER_MARKS, EMPTY_FIELD}
    }
    solid = [place for place, at in enumerate(chosen) if at not in spare]
    if len(chosen) > SIDE and solid and solid[-1] - solid[0] == SIDE - 1:
        return chosen[solid[0] : solid[-1] + 1]
    if chosen[0] == page.content[0] and set(chosen[SIDE:]) <= spare:
        return chosen[:SIDE]
    return chosen


def _with_full_rows(page: Page, chosen: list[int]) -> list[int]:
    """A first or last row with all its letters given looks like a word."""
    if len(chosen) >= SIDE:
        return chosen
    block = page.block_of(chosen[0])
    for step, end in ((-1, 0), (1, -1)):
        while (
            len(chosen) < SIDE and (at := chosen[end] + step) in block and page.rows[at].is_all_letters(SIDE)
        ):
            if len(block) != SIDE and is_word(page.rows[at].letters):
                break
            chosen = sorted([*chosen, at])
    return chosen


def _without_spare_columns(rows: list[Row]) -> list[Row]:
    """Spreadsheets pad rows with empty fields, and editors trim the tabs that end one."""
    if not all(row.delimiter for row in rows):
        return rows
    used = [at for row in rows for at, cell in enumerate(row.cells) if cell.mark]
    if not used or max(used) - min(used) >= SIDE:
        return rows
    first = min(used) if max(used) - min(used) == SIDE - 1 else 0
    if max(used) >= first + SIDE:
        return rows
    return [Row(row.line, row.cells[first : first + SIDE], row.delimiter) for row in rows]


def _filled_in(page: Page, notes: Notes) -> Found | None:
    for window in page.windows(SIDE):
        rows = [page.rows[at] for at in window]
        if all(row.is_all_letters(SIDE) for row in rows):
            distinct = len({letter for row in rows for letter in row.letters})
            alone = window == page.block_of(window[0]) and sum(is_word(row.letters) for row in rows) <= 1
            if distinct == len(CELLS) or (alone and distinct >= len(CELLS) - 2):
                return _found(rows, window, notes)
    return None


def _three_by_three(page: Page, notes: Notes) -> Found | None:
    def is_triple(row: Row) -> bool:
        spread = (
            len(row.cells) == SIDE and len(row.blanks) == 2 and all(cell.is_letter for cell in row.cells[::2])
        )
        return spread or row.is_all_letters(3)

    lettered = [at for at in page.content if page.rows[at].letters and page.rows[at].is_marked]
    if sum(row.is_marked and EMPTY_FIELD not in row.blanks for row in page.rows) > 3:
        return None
    windows = [
        window
        for window in page.windows(3)
        if all(is_triple(page.rows[at]) for at in window) and set(lettered) <= set(window)
    ]

    def words_in(window: list[int]) -> int:
        return sum(is_word(page.rows[at].line.text.strip()) for at in window)

    def stands_alone(window: list[int]) -> bool:
        return all(set(page.block_of(at)) <= set(window) for at in window)

    alone = [window for window in windows if stands_alone(window) and words_in(window) < 3]
    at_an_end = [window for window in windows if page.content[0] in window or page.content[-1] in window]
    likely = alone or [window for window in windows if words_in(window) <= (window in at_an_end)]
    if not likely:
        return None
    likely.sort(key=words_in)
    if len(likely) > 1 and words_in(likely[0]) == words_in(likely[1]):
        raise page.lines[likely[1][0]].error(
            "more than one set of three lines could be the nine given letters. "
            "Write the grid as five rows, with . for a blank."
        )
    window = likely[0]
    notes.add(f"Read {span([page.lines[at] for at in window])} as the nine usual given letters.")
    cells = [cell for at in window for cell in page.rows[at].cells if cell.is_letter]
    return Found(dict(zip(USUAL_GIVENS, cells, strict=True)), window[0], window[-1])


def _one_line(page: Page, notes: Notes) -> Found | None:
    """The nine givens, or all 25 cells, on one of the first lines or on the last."""
    for at in page.content[:3] + page.content[-1:]:
        line = page.lines[at]
        parts = re.split(r"[\s,;/|]+", line.text.strip(" \t,;"))
        if len({len(part) for part in parts}) > 1 or any(len(part) > 1 and is_word(part) for part in parts):
            continue
        cells = [Cell(found[0], line, found.start()) for found in re.finditer(r"[^\s,;/|]", line.text[:200])]
        letters = {cell.mark.upper() for cell in cells if cell.is_letter}
        if len(cells) == len(letters) == len(USUAL_GIVENS):
            notes.add(f"Read line {line.number} as the nine usual given letters.")
            return Found(dict(zip(USUAL_GIVENS, cells, strict=True)), at, at)
        if len(cells) == len(CELLS) == len(letters) + sum(cell.is_blank for cell in cells):
            notes.add(f"Read line {line.number} as the whole grid, row by row.")
            return Found(dict(enumerate(cells)), at, at)
    return None


def _spaces_for_blanks(page: Page, notes: Notes) -> Found | None:
    """Five lines in which a letter's place in its line is its column."""
    texts = [line.text for line in page.lines]
    indent = min((len(text) - len(text.lstrip(" ")) for text in texts if text.strip()), default=0)
    candidates = []
    for first in range(len(texts) - SIDE + 1):
        block = [text[indent:] for text in texts[first : first + SIDE]]
        widest = max(len(text.rstrip()) for text in block)
        stride = 1 if widest <= SIDE else 2
        shape = r"[A-Za-z ]{0,5} *" if stride == 1 else r"([A-Za-z ] ){0,4}[A-Za-z]? *"
        if not all(re.fullmatch(shape, text) for text in block) or not any(
            " " in text.rstrip() for text in block
        ):
            continue
        padded = all(len(text) >= SIDE for text in block)
        bounded = bool(block[0].strip() and block[-1].strip())
        runs = [text.rstrip() for text in block if re.fullmatch(r"[A-Za-z]{2,} *", text)]
        if (padded and not any(map(is_word, runs))) or (bounded and not runs):
            candidates.append((bounded, first, stride))
    candidates = [each for each in candidates if each[0]] or candidates
    if not candidates or any(
        mark in text for text in texts for mark in BLANK_MARKS[:3] if text.count(mark) > 1
    ):
        return None
    _, first, stride = candidates[0]
    if len(candidates) > 1:
        raise page.lines[first].error(
            "with spaces for blanks, it is not clear where the grid begins. Use . for a blank."
        )
    cells = {
        row * SIDE + (found.start() - indent) // stride: Cell(found[0], line, found.start())
        for row, line in enumerate(page.lines[first : first + SIDE])
        for found in re.finditer(r"\S", line.text)
    }
    notes.add("Read spaces in the grid as blanks.")
    return Found(cells, first, first + SIDE - 1)


def _found(rows: list[Row], indexes: list[int], notes: Notes) -> Found:
    if any(row.delimiter.strip() for row in rows):
        notes.add("Ignored the separators between the grid's cells.")
    return Found(dict(enumerate(cell for row in rows for cell in row.cells[:SIDE])), indexes[0], indexes[-1])
