"""Finding the string literals in source code of any language.

A *statement* is the strings that follow one `name =` or `"name":`, or that one call holds.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from app.reading.classify import Sort, sort_of
from app.text import Line

MOST_CELLS = 20_000  # in one list; matching takes memory for each
CELL = r"""(?:["'](?:\\[\\/]|\\u\w{4}|[^"']?)["']|None|null|0)"""
# No puzzle holds a quote, so one after a backslash ends its string, unless it is plainly within talk.
TOKEN = re.compile(
    rf"""(?=[-"'`/#<(\[{{])(?:
      (?P<comment> (?<![./\\|-])(?://(?![.\\|-])|\#[ !]|--[ ])[^\n]*+ | /\*.*?(?:\*/|\Z) )
    | [(\[{{] (?P<cells> (?>(?:\s*+{CELL}\s*+,?){{2,{MOST_CELLS}}}) ) \s*+[)\]}}]
    | (?<!\d)<<[-~]?[ ]?['"]?(?P<end>[A-Z]{{1,20}}+)[^\n<]{{0,80}}+\n (?P<here>.*?) (?:\n[ \t]*+(?P=end)\b|\Z)
    | (?P<quote>\"\"\"|'''|`) (?P<long>[^"'`]*+) (?P=quote)
    | (?:(?<![\w"'&<])|(?<=\b[rRbfuL])|(?<=\b[rbf][rbf]))
      (?: "(?P<double>(?>(?:[^"]++|(?<=\w\\)"(?![,\]])|(?<=\\)"(?=\w))*))" | '(?P<single>[^"']*+)' )
      (?P<key>[ ]?(?::|=>))?
    )""",
    re.S | re.X,
)
RAW = re.compile(r"(?:\b[bf]?[rR][bf]?#*|@|raw|~S)\Z")
ASSIGNMENT = re.compile(r"(?s).*(?<![:=!<>])[=:](?![:=])")
CALL = re.compile(r"\s*+([A-Za-z_]\w*+).*\(")


@dataclass(eq=False)
class Piece:
    """A string, or a line that stands outside the strings."""

    line: Line
    statement: tuple[int, str]  # where it begins, and its name
    lead: str | None  # the code before a string
    raw: bool = True
    is_comment: bool = False  # a string that was commented out
    sorts: set[Sort] = field(init=False)
    width: int = field(init=False)  # of its widest row

    def classify(self, most: int) -> None:
        sorts = {text: sort_of(text) for text in self.line.text.split("\n", most)}
        self.sorts = set(sorts.values())
        self.width = max((len(text.strip()) for text, sort in sorts.items() if sort is Sort.ROW), default=0)


def pieces_of(document: Line, most: int) -> Iterator[Piece]:
    """Nothing if there are more strings than `most` lines could need."""
    tokens = list(islice(TOKEN.finditer(document.text), 2 * most + 1))
    strings, few_lines = sum(not token["comment"] for token in tokens), document.text.count("\n") < most
    statement, depth, end = (0, ""), 0, 0
    for token in [*tokens, None] if len(tokens) <= 2 * most else []:
        code = document.cut(end, token.start() if token else None)
        ended, newline, opening = code.text.rpartition("\n")
        if assignment := ASSIGNMENT.match(code.text):
            statement = (end + assignment.end(), assignment[0].rpartition("\n")[2][-80:])
            depth = -_balance(assignment[0])
        if (
            (newline or not end)
            and depth + _balance(ended) <= 0
            and "=" not in opening.replace("==", "")
            and (call := CALL.match(opening))
        ):
            statement, depth = (end + len(ended), call[1]), -_balance(ended)
        depth += _balance(code.text)
        if few_lines:
            yield from (
                Piece(line.strip(" \t,"), statement, None)
                for line in code.split()
                if line.text.strip(" \t,;+")
            )
        if not token:
            return
        end = token.end()
        if token["key"]:
            statement = (end, token[0][:80])
        elif not token["comment"]:
            line, raw = _value(document, token, alone=strings == 1 and "[" not in code.text[-8:])
            yield Piece(line, statement, code.text[-80:], raw or bool(RAW.search(code.text[-8:])))
        elif token["comment"].rstrip().endswith(('",', "',")):
            yield Piece(document.cut(*token.span()), statement, None, is_comment=True)


def _balance(code: str) -> int:
    return sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))


def _value(document: Line, token: re.Match[str], alone: bool) -> tuple[Line, bool]:
    """What the token holds, and whether its backslashes surely stand for themselves."""
    group = next(name for name in ("cells", "here", "long", "double", "single") if token[name] is not None)
    body = document.cut(*token.span(group))
    if group == "cells":
        end = "\n" if alone and "\n" in body.text else ""  # then they are the rows of a single column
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
