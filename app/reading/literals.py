"""Source code and JSON, in which only the string literals count. Their names help to choose among them."""

import re
from collections import Counter
from itertools import accumulate

from app.reading.classify import Sort
from app.reading.escapes import unescaped
from app.reading.limits import check_lines, most_lines
from app.reading.notes import Notes
from app.reading.strings import Piece, pieces_of
from app.settings import Settings
from app.text import Line, PuzzleError

GRID_NAME = re.compile(r"(?i)\b(grid|board|rows|givens|letters|tiles|map|lines|puzzle|input|text|data)\b")
WORDS_NAME = re.compile(r"(?i)word|clue")
HALF_QUOTED = re.compile(r'\s*+("[^\s"]++|[^\s"]++",?)\s*+')
QUOTED = "Read the text between the quotes, and ignored the code round it."


def from_literals(document: Line, notes: Notes, settings: Settings) -> list[Line] | None:
    """None if the text is not code. Strings and lines are counted before they are built."""
    text, most = document.text.strip(), most_lines(settings)
    check_lines(text.count("\\n") // 2, settings)
    if text.startswith(("[", "{")):
        _check_brackets(document, settings)
    if not any(mark in text for mark in ('"', "'", "`", "<<")):
        # A debugger prints a string's contents on one line, without the quotes.
        return unescaped({document: '"'}, notes) if "\n" not in text and text.count("\\n") > 1 else None
    pieces = list(pieces_of(document, most))
    strings, said = [piece for piece in pieces if piece.lead is not None], Notes()
    meant = unescaped({piece.line: piece.quote for piece in strings}, said, text)
    for piece, line in zip(strings, meant, strict=True):
        piece.line = line
    for piece in pieces:
        piece.classify(most)
    if not _is_code(pieces, strings):
        return None
    _check_quotes(pieces)
    notes.extend([QUOTED, *said])
    kept = _chosen(pieces, strings)
    notes.ignore(
        piece.line for piece in pieces if piece not in kept and (piece.lead is not None or piece.is_comment)
    )
    lines, statement = [], None
    for piece in filter(kept.__contains__, pieces):
        # A new statement begins a new block, as a list of words does after its grid.
        if piece.statement != statement:
            lines.append(piece.line.blanked())
        lines.append(piece.line.cut(0, len(piece.line.text.removesuffix("\n"))))
        statement = piece.statement
    return lines


def _is_code(pieces: list[Piece], strings: list[Piece]) -> bool:
    """Not if the quotes are those of a title, of a list of words, or of a spreadsheet's cells."""
    fields = sum(len(piece.line.text) <= 1 and piece.lead in (",", ", ", ";", "\t") for piece in strings)
    if 2 * fields >= len(strings):
        return False
    inside = sum(len(piece.line.text) for piece in strings if piece.width)
    outside = sum(piece.width for piece in pieces if piece.is_bare)
    if inside or outside > 2:
        return inside > outside
    is_all_quoted = (
        len(strings) > sum(Sort.WORDS in piece.sorts for piece in pieces if piece.lead is None) + 3
    )
    return is_all_quoted or any("\n" in piece.line.text or piece.statement[0] for piece in strings)


def _check_quotes(pieces: list[Piece]) -> None:
    """One lost quote turns all that follows inside out."""
    for piece in pieces:
        lone = piece.is_bare and HALF_QUOTED.fullmatch(piece.line.text)
        if lone or (piece.lead is not None and re.fullmatch(r"[^\n,]*+,\n *+", piece.line.text)):
            raise piece.line.strip().error("a quote is missing on this line.")


def _chosen(pieces: list[Piece], strings: list[Piece]) -> set[Piece]:
    """The statements that hold the grid and those that hold the words. Names settle it if they can."""
    named = [piece.width for piece in strings if piece.width and GRID_NAME.search(piece.statement[1])]
    widest = max(named or [piece.width for piece in strings])
    # A short row among calls, as in split("|"), is part of the program.
    strings = [
        each for each in strings if not (0 < 2 * each.width < widest and re.search(r"\w", each.lead or ""))
    ]
    listing = {piece.statement for piece in strings if WORDS_NAME.search(piece.statement[1])}
    others = {piece.statement for piece in strings} - listing
    rows = {piece.statement for piece in strings if 2 * piece.width >= widest > 0}
    grids = {each for each in rows or others if GRID_NAME.search(each[1])} or rows or others

    def hold_words(statements: set[tuple[int, str]]) -> bool:
        return any(Sort.WORDS in piece.sorts for piece in strings if piece.statement in statements)

    lettered = {piece.statement for piece in strings if re.search("[A-Za-z]", piece.line.text)}
    if listing or (rows and hold_words(grids)):
        # A list of several words with no telling name may hold the rest of them.
        sizes = Counter(piece.statement for piece in strings if piece.sorts == {Sort.WORDS})
        lettered = {each for each, size in sizes.items() if size > 2 and each[1].endswith("=")}
    wanted = grids | listing | (lettered - rows)
    # Outside the quotes, only a row that has lost them counts, or words when the strings hold none.
    lost = {piece for piece in pieces if piece.is_bare and piece.width >= max(widest - 1, 3)}
    if not hold_words(wanted):
        lost |= {piece for piece in pieces if piece.is_bare and re.search("[A-Za-z]", piece.line.text)}
    return {piece for piece in strings if piece.statement in wanted} | lost


def _check_brackets(document: Line, settings: Settings) -> None:
    brackets = document.text.encode().translate(None, bytes(set(range(256)) - set(b"[]{}")))
    steps = memoryview(brackets.translate(bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff"))).cast("b")
    if max(accumulate(steps)) > settings.max_json_depth:
        raise PuzzleError(f"The JSON is nested too deeply: the limit is {settings.max_json_depth} levels.")
    if sum(steps) > 0 and re.match(r'\s*+\{\s*+"', document.text):
        raise document.error("this is not valid JSON: it ends too soon.", len(document.text))
