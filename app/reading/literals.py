"""Read a puzzle from source code in any language, or from JSON. Only the string literals count.

The text is split into *pieces*: the strings, and the lines between them. A *statement* is the group of
strings that follow one `name =` or `"name":`, or that one call holds. The statements' names and contents show
which of them hold the grid and the words.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from app.reading.classify import Sort, sort_of
from app.text import Line, Notes

MOST_CELLS = 20_000  # This bounds one list, because matching takes memory for each cell.
CELL = r"""(?:["'](?:\\[\\/]|\\u\w{4}|[^"']?)["']|None|null|0)"""
# A token is a comment, a list of cells, a here-document or a string, which may be a key.
# No puzzle holds a quote, so a quote after a backslash ends its string, unless it is in the middle of prose.
TOKEN = re.compile(
    rf"""(?=[-"'`/#<(\[{{]|\b[bfrsuLRS]|[@$~][@$sS]?["'])(?:
      (?P<comment> (?<![./\\|-])(?://(?![.\\|-])|\#[ !]|--[ ])[^\n]*+ | /\*.*?(?:\*/|\Z) )
    | [(\[{{] (?P<cells> (?>(?:\s*+{CELL}\s*+,?){{2,{MOST_CELLS}}}) ) \s*+[)\]}}]
    | (?<!\d)<<[-~]?[ ]?['"]?(?P<end>[A-Z]{{1,20}}+)[^\n<]{{0,80}}+\n (?P<here>.*?) (?:\n[ \t]*+(?P=end)\b|\Z)
    | (?P<prefix> \b(?:(?:String\.)?raw|u8R?|[bfrsuLR]{{1,2}}) | ~[sS] | [@$]{{1,2}} )? (?P<fence>\#{{1,8}}+)?
      (?: (?P<quote>\"\"\"|'''|`) (?P<long>[^"'`]*+) (?P=quote)
        | (?(prefix)|(?<![\w"'&<]))
          (?: "(?P<double>(?>(?:[^"]++|(?<=\w\\)"(?![,\]])|(?<=\\)"(?=\w))*))" | '(?P<single>[^"']*+)' )
          (?P<key>[ ]?(?::|=>))?
      ) (?P=fence)?
    )""",
    re.S | re.X,
)
RAW = re.compile(r"""\$?[bfuL8]*+[rR@#]|~S|String|<<[-~ ]*+['"]""")  # how a raw string begins
TRIMMING = re.compile(r"""\s*+\.(?:trim|strip)Margin(?:\([\w =]*+["']([^"'\n]{1,4}+)["']\))?""")
CODE_SIGN = re.compile(r"[=(){}\[\]]|^\.[a-z_]{3}")
ASSIGNMENT = re.compile(r"(?s).*(?<![:=!<>])[=:](?![:=])")
CALL = re.compile(r"\s*+([A-Za-z_]\w*+).*\(")
GRID_NAME = re.compile(r"(?i)\b(grid|board|rows|givens|letters|tiles|map|lines|puzzle|input|text|data)\b")
WORDS_NAME = re.compile(r"(?i)word|clue")
HALF_QUOTED = re.compile(r'\s*+("[^\s"]++|[^\s"]++",?)\s*+')

LINE_END = r"\A\\\n|\\n"
ESCAPE = r"(?:\\\\){1,8}+|\\(?:u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[\nnrt\"'])"
JSON_ESCAPE = rf"{ESCAPE}|\\/"
MEANINGS = {"n": "\n", "r": "", "t": "\t", "\n": ""}
ROW = re.compile(r"(?<!\S)[^\sA-Za-z]{2,}+(?!\S)")
# Languages differ in which quotes allow escapes: backticks do in JavaScript, for example, but not in Go.
# Each style is a pattern of escapes, and the quotes that allow them.
ALL_QUOTES = ('"', "'", '"""', "'''", "`", "<<")
ESCAPE_STYLES = [(ESCAPE, ('"', "'")), (ESCAPE, ALL_QUOTES), (ESCAPE, ('"',)), (ESCAPE, ())]


class Statement(NamedTuple):
    start: int
    name: str


@dataclass(eq=False)
class Piece:
    """A string, or a line that stands outside the strings."""

    line: Line
    statement: Statement
    lead: str | None  # the code before a string, or None if this is not a string
    quote: str = ""  # empty for a raw string
    is_comment: bool = False  # a string that was commented out
    sorts: set[Sort] = field(init=False)
    width: int = field(init=False)  # the length of its widest row

    @property
    def is_bare(self) -> bool:
        """Whether the piece is outside the strings, but does not look like code."""
        return self.lead is None and not (self.is_comment or CODE_SIGN.search(self.line.text))

    def classify(self, most: int) -> None:
        sorts = {text: sort_of(text) for text in self.line.text.split("\n", most)}
        self.sorts = set(sorts.values())
        self.width = max((len(text.strip()) for text, sort in sorts.items() if sort is Sort.ROW), default=0)


def from_literals(document: Line, notes: Notes, most_lines: int) -> list[Line] | None:
    """Return the strings that hold the puzzle, or None if the text is not code."""
    text = document.text.strip()
    if not any(mark in text for mark in ('"', "'", "`", "<<")):
        # A debugger prints a string's contents on one line, without the quotes.
        is_one_string = "\n" not in text and text.count("\\n") > 1
        return _unescaped({document: '"'}, notes) if is_one_string else None
    pieces = list(_pieces(document, most_lines))
    strings = [piece for piece in pieces if piece.lead is not None]
    escape_notes = Notes()  # These apply only if the text turns out to be code.
    values = _unescaped({piece.line: piece.quote for piece in strings}, escape_notes, text)
    for piece, value in zip(strings, values, strict=True):
        piece.line = value
    for piece in pieces:
        piece.classify(most_lines)
    if not _is_code(pieces, strings):
        return None
    _check_quotes(pieces)
    notes.extend(["Read the text between the quotes, and ignored the code round it.", *escape_notes])
    kept = _puzzle_pieces(pieces, strings)
    lines, ignored, statement = [], [], None
    for piece in pieces:
        if piece in kept:
            # A blank line parts the statements, just as one parts a grid from its words.
            if piece.statement != statement:
                lines.append(piece.line.blanked())
            lines.append(piece.line.cut(0, len(piece.line.text.removesuffix("\n"))))
            statement = piece.statement
        elif piece.lead is not None or piece.is_comment:
            ignored.append(piece.line)
    notes.ignore(ignored)
    return lines


def _pieces(document: Line, most_lines: int) -> Iterator[Piece]:
    """Yield the pieces in order, or nothing if there are more strings than a puzzle could need."""
    tokens = list(islice(TOKEN.finditer(document.text), 2 * most_lines + 1))
    if len(tokens) > 2 * most_lines:
        return
    has_one_string = sum(not token["comment"] for token in tokens) == 1
    has_few_lines = document.text.count("\n") < most_lines
    statement, depth, end = Statement(0, ""), 0, 0
    for token in [*tokens, None]:
        code = document.cut(end, token.start() if token else None)
        earlier_lines, newline, last_line = code.text.rpartition("\n")
        if assignment := ASSIGNMENT.match(code.text):
            statement = Statement(end + assignment.end(), assignment[0].rpartition("\n")[2][-80:])
            depth = -_open_brackets(assignment[0])
        at_top_level = (newline or not end) and depth + _open_brackets(earlier_lines) <= 0
        if at_top_level and "=" not in last_line.replace("==", "") and (call := CALL.match(last_line)):
            statement = Statement(end + len(earlier_lines), call[1])
            depth = -_open_brackets(earlier_lines)
        depth += _open_brackets(code.text)
        if has_few_lines:
            for line in code.split():
                if line.text.strip(" \t,;+"):
                    yield Piece(line.strip(" \t,"), statement, None)
        if not token:
            return
        end = token.end()
        if token["key"]:
            statement = Statement(end, token[0][:80])
        elif not token["comment"]:
            line, quote = _contents(document, token, code.text[-8:], has_one_string)
            yield Piece(line, statement, code.text[-80:], "" if RAW.match(token[0]) else quote)
        elif token["comment"].rstrip().endswith(('",', "',")):
            yield Piece(document.cut(*token.span()), statement, None, is_comment=True)


def _open_brackets(code: str) -> int:
    return sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))


def _contents(document: Line, token: re.Match[str], lead: str, is_only_string: bool) -> tuple[Line, str]:
    """Return what a literal holds, and its quote if that may allow escapes. `lead` is the code before it."""
    group = next(name for name in ("cells", "here", "long", "double", "single") if token[name] is not None)
    body = document.cut(*token.span(group))
    if group == "cells":
        is_column = is_only_string and "[" not in lead and "\n" in body.text
        end = "\n" if is_column else ""
        cells = body.strip().replace(rf"{CELL}[\s,]*+", lambda code: _cell(code) + end)
        # An error should point to the cell, which is one character after its opening quote.
        return Line(cells.text, cells.document, lambda index: cells.origin(index) + 1), ""
    if trimming := TRIMMING.match(document.text, token.end()):  # Kotlin and Scala
        margin = re.escape(trimming[1] or "|")
        # A margin with a space after it has already been removed as a prefix.
        is_removed = re.search(rf"\n[ \t]*+(?!{margin})\S", body.text)
        return body if is_removed else body.replace(rf"(?m)^[ \t]*+{margin}", ""), ""
    if re.search("dedent|Indent", lead + document.text[token.end() : token.end() + 20]):
        body = body.replace(r"(?m)^[ \t]++(?=\|)", "")  # The code removes only the indent, so | is a tile.
    if RAW.match(token[0]) and (inner := re.fullmatch(r"(?s)(\w{0,16}+)\((.*)\)\1", body.text)):  # C++ and R
        return body.cut(*inner.span(2)), ""
    return body, token["quote"] or {"here": "<<", "double": '"', "single": "'"}[group]


def _cell(code: str) -> str:
    """Return the character that one item in a list of cells stands for. An empty item is a dot."""
    literal = code.rstrip(", \t\n")
    mark = literal[1:-1].strip() if literal[0] in "\"'" else ""
    if re.fullmatch(r"\\u[0-9a-cA-C][0-9a-fA-F]{3}", mark):
        return chr(int(mark[2:], 16))
    return mark[-1] if mark else "."


def _unescaped(strings: dict[Line, str], notes: Notes, code: str = "") -> list[Line]:
    """Read the escapes in strings, each of which maps to its quote, or to "" if it is raw.

    A backslash may be an escape, or a mirror that nobody doubled. The style that best lines up the rows wins.
    """
    styles = list(ESCAPE_STYLES)
    text = "\0".join(string.text for string, quote in strings.items() if quote)
    if "\\" not in re.sub(JSON_ESCAPE, "", text):
        # Every backslash begins an escape, so all are probably meant. But \/ is seldom one outside JSON.
        is_likely = code.startswith(("[", "{")) or "\\/" not in text.replace("\\\\", "")
        styles.insert(0 if is_likely else len(styles), (JSON_ESCAPE, ALL_QUOTES))
    by_width_count: dict[int, list[Line]] = {}
    for escape, quotes in styles:
        values = [
            string.replace(escape if quote in quotes else LINE_END, _meaning) if quote else string
            for string, quote in strings.items()
        ]
        widths = {len(row) for value in values for row in ROW.findall(value.text)}
        by_width_count.setdefault(len(widths), values)
        if len(widths) <= 1:
            break
    best = by_width_count[min(by_width_count)]
    if best != list(strings):
        notes.add("Read escapes such as \\\\ and \\n as the characters that they stand for.")
    return best


def _meaning(escape: str) -> str:
    if escape[1] not in "ux":
        return MEANINGS.get(escape[1], escape[1::2])
    # Half of a surrogate pair is replaced, because no page could be encoded with it.
    return chr(int(escape[2:], 16)).encode(errors="replace").decode()


def _is_code(pieces: list[Piece], strings: list[Piece]) -> bool:
    """Tell code from other text with quotes, such as a title, a list of words or a spreadsheet's cells."""
    fields = sum(len(piece.line.text) <= 1 and piece.lead in (",", ", ", ";", "\t") for piece in strings)
    if 2 * fields >= len(strings):
        return False
    cells_inside = sum(len(piece.line.text) for piece in strings if piece.width)
    cells_outside = sum(piece.width for piece in pieces if piece.is_bare)
    if cells_inside or cells_outside > 2:
        return cells_inside > cells_outside
    unquoted_words = sum(Sort.WORDS in piece.sorts for piece in pieces if piece.lead is None)
    if len(strings) > unquoted_words + 3:
        return True
    return any("\n" in piece.line.text or piece.statement.start for piece in strings)


def _check_quotes(pieces: list[Piece]) -> None:
    """Refuse code that has lost a quote, since all the later strings would be read as code."""
    for piece in pieces:
        is_half_quoted = piece.is_bare and HALF_QUOTED.fullmatch(piece.line.text)
        if is_half_quoted or (piece.lead is not None and re.fullmatch(r"[^\n,]*+,\n *+", piece.line.text)):
            raise piece.line.strip().error("a quote is missing on this line.")


def _puzzle_pieces(pieces: list[Piece], strings: list[Piece]) -> set[Piece]:
    """Return the pieces that hold the grid and the words. Names such as `grid` settle it where they can."""
    named = [piece.width for piece in strings if piece.width and GRID_NAME.search(piece.statement.name)]
    widest = max(named or [piece.width for piece in strings])
    # A short row in a call, as in split("|"), is part of the program.
    strings = [
        piece
        for piece in strings
        if not (0 < 2 * piece.width < widest and re.search(r"\w", piece.lead or ""))
    ]
    word_lists = {piece.statement for piece in strings if WORDS_NAME.search(piece.statement.name)}
    with_rows = {piece.statement for piece in strings if 2 * piece.width >= widest > 0}
    candidates = with_rows or {piece.statement for piece in strings} - word_lists
    grids = {statement for statement in candidates if GRID_NAME.search(statement.name)} or candidates
    with_words = {piece.statement for piece in strings if Sort.WORDS in piece.sorts}
    if word_lists or (with_rows and grids & with_words):
        # The words are found, but a list of several words with another name may hold more of them.
        sizes = Counter(piece.statement for piece in strings if piece.sorts == {Sort.WORDS})
        others = {statement for statement, size in sizes.items() if size > 2 and statement.name.endswith("=")}
    else:
        others = {piece.statement for piece in strings if re.search("[A-Za-z]", piece.line.text)}
    wanted = grids | word_lists | (others - with_rows)
    # Text outside the quotes counts if it is a row that has lost them, or if the strings hold no words.
    unquoted = {piece for piece in pieces if piece.is_bare and piece.width >= max(widest - 1, 3)}
    if not wanted & with_words:
        unquoted |= {piece for piece in pieces if piece.is_bare and re.search("[A-Za-z]", piece.line.text)}
    return {piece for piece in strings if piece.statement in wanted} | unquoted
