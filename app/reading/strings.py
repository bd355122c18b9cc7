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
RAW = re.compile(r"""\$?[bfuL8]*+[rR@#]|~S|String|<<[-~ ]*+['"]""")  # as such a token begins
TRIMMING = re.compile(r"""\s*+\.(?:trim|strip)Margin(?:\([\w =]*+["']([^"'\n]{1,4}+)["']\))?""")
CODE_SIGN = re.compile(r"[=(){}\[\]]|^\.[a-z_]{3}")
ASSIGNMENT = re.compile(r"(?s).*(?<![:=!<>])[=:](?![:=])")
CALL = re.compile(r"\s*+([A-Za-z_]\w*+).*\(")


@dataclass(eq=False)
class Piece:
    """A string, or a line that stands outside the strings."""

    line: Line
    statement: tuple[int, str]  # where it begins, and its name
    lead: str | None  # the code before a string
    quote: str = ""  # none if its backslashes surely stand for themselves
    is_comment: bool = False  # a string that was commented out
    sorts: set[Sort] = field(init=False)
    width: int = field(init=False)  # of its widest row

    @property
    def is_bare(self) -> bool:
        """It stands outside the strings, but is not plainly code."""
        return self.lead is None and not (self.is_comment or CODE_SIGN.search(self.line.text))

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
            line, quote = _value(document, token, code.text[-8:], is_only=strings == 1)
            yield Piece(line, statement, code.text[-80:], "" if RAW.match(token[0]) else quote)
        elif token["comment"].rstrip().endswith(('",', "',")):
            yield Piece(document.cut(*token.span()), statement, None, is_comment=True)


def _balance(code: str) -> int:
    return sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))


def _value(document: Line, token: re.Match[str], lead: str, is_only: bool) -> tuple[Line, str]:
    """What the token holds, and its quote if that may allow escapes."""
    group = next(name for name in ("cells", "here", "long", "double", "single") if token[name] is not None)
    body = document.cut(*token.span(group))
    if group == "cells":
        end = "\n" if is_only and "[" not in lead and "\n" in body.text else ""  # the rows of one column
        cells = body.strip().replace(rf"{CELL}[\s,]*+", lambda code: _cell(code) + end)
        return Line(cells.text, cells.document, lambda index: cells.origin(index) + 1), ""  # past the quote
    if trimming := TRIMMING.match(document.text, token.end()):  # Kotlin and Scala
        margin = re.escape(trimming[1] or "|")
        is_gone = re.search(rf"\n[ \t]*+(?!{margin})\S", body.text)  # with a space, it was taken for a prefix
        return body if is_gone else body.replace(rf"(?m)^[ \t]*+{margin}", ""), ""
    if re.search("dedent|Indent", lead + document.text[token.end() : token.end() + 20]):
        body = body.replace(r"(?m)^[ \t]++(?=\|)", "")  # the code takes off only the indent, so | is a tile
    if RAW.match(token[0]) and (inner := re.fullmatch(r"(?s)(\w{0,16}+)\((.*)\)\1", body.text)):  # C++ and R
        return body.cut(*inner.span(2)), ""
    return body, token["quote"] or {"here": "<<", "double": '"', "single": "'"}[group]


def _cell(code: str) -> str:
    literal = code.rstrip(", \t\n")
    mark = literal[1:-1].strip() if literal[0] in "\"'" else ""
    return chr(int(mark[2:], 16)) if re.fullmatch(r"\\u[0-9a-cA-C][0-9a-fA-F]{3}", mark) else mark[-1:] or "."
