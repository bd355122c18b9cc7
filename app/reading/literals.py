"""Source code and JSON, in which only the string literals count.

A *statement* is the strings that follow one `name =` or `"name":`. The names help to choose among them.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, islice

from app.reading.classify import Sort, sort_of
from app.reading.escapes import unescaped
from app.reading.limits import most_lines, too_many_lines
from app.reading.notes import Notes
from app.settings import Settings
from app.text import Line, PuzzleError

MOST_CELLS = 20_000  # in one list; matching takes memory for each
CELL = r"""(?:["'](?:\\[\\/]|\\u\w{4}|[^"']?)["']|None|null|0)"""
# No puzzle holds a quote, so one after a backslash ends its string, unless it is plainly within talk.
TOKEN = re.compile(
    rf"""(?=[-"'`/#<(\[{{])(?:
      (?P<comment> (?://|\#[ !]|--[ ])[^\n]*+ | /\*.*?(?:\*/|\Z) )
    | [(\[{{] (?P<cells> (?:\s*+{CELL}\s*+,?){{2,{MOST_CELLS}}}+ ) \s*+[)\]}}]
    | (?<!\d)<<[-~]?[ ]?['"]?(?P<end>[A-Z]{{1,20}}+)[^\n<]{{0,80}}+\n (?P<here>.*?) (?:\n[ \t]*+(?P=end)\b|\Z)
    | (?P<quote>\"\"\"|'''|`) (?P<long>[^"'`]*+) (?P=quote)
    | (?:(?<![\w"'])|(?<=\b[rRbfuL])|(?<=\b[rbf][rbf]))
      (?: "(?P<double>(?:[^"]++|(?<=\w\\)"(?![,\]])|(?<=\\)"(?=\w))*+)" | '(?P<single>[^"']*+)' )
      (?P<key>[ ]?(?::|=>))?
    )""",
    re.S | re.X,
)
RAW = re.compile(r"(?:\b[bf]?[rR][bf]?#*|@|raw|~S)\Z")
ASSIGNMENT = re.compile(r"(?s).*(?<![:=!<>])[=:](?![:=])")
GRID_NAME = re.compile(r"(?i)\b(grid|board|rows|givens|letters|tiles|map|lines|puzzle|input|text|data)\b")
WORDS_NAME = re.compile(r"(?i)word|clue")
CODE_SIGN = re.compile(r"[=(){}\[\]]")
QUOTED = "Read the text between the quotes, and ignored the code round it."


@dataclass(eq=False)
class Piece:
    """A string, or a line that stands outside the strings."""

    line: Line
    statement: tuple[int, str]  # where it begins, and its name
    lead: str | None  # the code before a string
    raw: bool = True
    sorts: set[Sort] = field(init=False)
    width: int = field(init=False)  # of its widest row

    def classify(self, most: int) -> None:
        sorts = {text: sort_of(text) for text in self.line.text.split("\n", most)}
        self.sorts = set(sorts.values())
        self.width = max((len(text.strip()) for text, sort in sorts.items() if sort is Sort.ROW), default=0)


def from_literals(document: Line, notes: Notes, settings: Settings) -> list[Line] | None:
    """None if the text is not code. Strings and lines are counted before they are built."""
    text, most = document.text.strip(), most_lines(settings)
    if text.count("\\n") > 2 * most:
        raise too_many_lines(settings)
    if text.startswith(("[", "{")):
        _check_brackets(document, settings)
    if not any(mark in text for mark in ('"', "'", "`", "<<")):
        # A debugger prints a string's contents on one line, without the quotes.
        return unescaped([document], notes) if "\n" not in text and text.count("\\n") > 1 else None
    tokens = list(islice(TOKEN.finditer(document.text), 2 * most + 1))
    pieces = list(_pieces(document, tokens, most)) if len(tokens) <= 2 * most else []
    strings, said = [piece for piece in pieces if piece.lead is not None], Notes()
    cooked = [piece for piece in strings if not piece.raw]
    for piece, line in zip(cooked, unescaped([each.line for each in cooked], said, text), strict=True):
        piece.line = line
    for piece in pieces:
        piece.classify(most)
    if not _is_code(pieces, strings):
        return None
    notes.extend([QUOTED, *said])
    kept = _chosen(pieces, strings)
    notes.ignore([piece.line for piece in strings if piece not in kept])
    lines, statement = [], None
    for piece in filter(kept.__contains__, pieces):
        # A new statement begins a new block, as a list of words does after its grid.
        lines += [piece.line.blanked()] * (piece.statement != statement)
        lines.append(piece.line.cut(0, len(piece.line.text.removesuffix("\n"))))
        statement = piece.statement
    return lines


def _pieces(document: Line, tokens: list[re.Match[str]], most: int) -> Iterator[Piece]:
    statement, end, few_lines = (0, ""), 0, document.text.count("\n") < most
    strings = sum(not token["comment"] for token in tokens)
    for token in [*tokens, None]:
        code = document.cut(end, token.start() if token else None)
        if assignment := ASSIGNMENT.match(code.text):
            statement = (end + assignment.end(), assignment[0].rpartition("\n")[2][-80:])
        if few_lines:
            yield from (Piece(line, statement, None) for line in code.split() if line.text.strip(" \t,;+"))
        if not token:
            return
        end = token.end()
        if token["key"]:
            statement = (end, token[0][:80])
        elif not token["comment"]:
            line, raw = _value(document, token, alone=strings == 1 and "[" not in code.text[-8:])
            yield Piece(line, statement, code.text[-80:], raw or bool(RAW.search(code.text[-8:])))


def _value(document: Line, token: re.Match[str], alone: bool) -> tuple[Line, bool]:
    """What the token holds, and whether its backslashes surely stand for themselves."""
    group = next(name for name in ("cells", "here", "long", "double", "single") if token[name] is not None)
    body = document.cut(*token.span(group))
    if group == "cells":
        end = "\n" * (alone and "\n" in body.text)  # then they are the rows of a single column
        cells = body.strip().replace(rf"{CELL}[\s,]*+", lambda code: _cell(code) + end)
        return Line(cells.text, cells.document, lambda index: cells.origin(index) + 1), True  # past the quote
    if re.match(r"\s*\.(trim|strip)Margin", document.text[token.end() : token.end() + 80]):
        return body.replace(r"(?m)^[ \t]*+\|", ""), True  # Kotlin and Scala
    if document.text.endswith('R"(', 0, token.start() + 2) and body.text.endswith(")"):
        return body.cut(1, len(body.text) - 1), True  # C++
    return body, group == "here" and bool(re.match("<<[-~ ]*['\"]", token[0]))


def _cell(code: str) -> str:
    literal = code.rstrip(", \t\n")
    mark = literal[1:-1].strip() if literal[0] in "\"'" else ""
    return chr(int(mark[2:], 16)) if re.fullmatch(r"\\u[0-9a-cA-C][0-9a-fA-F]{3}", mark) else mark[-1:] or "."


def _is_code(pieces: list[Piece], strings: list[Piece]) -> bool:
    """Not if the quotes are those of a title, of a list of words, or of a spreadsheet's cells."""
    fields = sum(len(piece.line.text) <= 1 and piece.lead in (",", ", ", ";", "\t") for piece in strings)
    if 2 * fields >= len(strings):
        return False
    inside = sum(len(piece.line.text) for piece in strings if piece.width)
    outside = sum(piece.width for piece in pieces if piece.lead is None and _is_bare(piece))
    if inside or outside > 2:
        return inside > outside
    is_all_quoted = (
        len(strings) > sum(Sort.WORDS in piece.sorts for piece in pieces if piece.lead is None) + 3
    )
    return is_all_quoted or any("\n" in piece.line.text or piece.statement[0] for piece in strings)


def _is_bare(piece: Piece) -> bool:
    return not CODE_SIGN.search(piece.line.text)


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
    wanted = grids | listing if listing or (rows and hold_words(grids)) else grids | (lettered - rows)
    # Outside the quotes, only a row that has lost them counts, or words when the strings hold none.
    bare = {piece for piece in pieces if piece.lead is None and _is_bare(piece)}
    lost = {piece for piece in bare if piece.width >= max(widest - 1, 3)}
    words = (
        set() if hold_words(wanted) else {piece for piece in bare if re.search("[A-Za-z]", piece.line.text)}
    )
    return {piece for piece in strings if piece.statement in wanted} | lost | words


def _check_brackets(document: Line, settings: Settings) -> None:
    brackets = document.text.encode().translate(None, bytes(set(range(256)) - set(b"[]{}")))
    steps = memoryview(brackets.translate(bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff"))).cast("b")
    if max(accumulate(steps)) > settings.max_json_depth:
        raise PuzzleError(f"The JSON is nested too deeply: the limit is {settings.max_json_depth} levels.")
    if sum(steps) > 0 and re.match(r'\s*+\{\s*+"', document.text):
        raise document.error("this is not valid JSON: it ends too soon.", len(document.text))
