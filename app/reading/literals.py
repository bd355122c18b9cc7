"""Puzzles copied from source code: a string of several lines, or a string for each row."""

import re
from itertools import islice, pairwise

from app.reading.notes import Notes
from app.text import Line, joined

# No puzzle holds a quote, so a literal ends at the next one even after a backslash.
OPENING = r"(?:(?<![\w\"'`])(?P<raw>[rR]#{0,3}|@|String\.raw)|(?<![\w\"'`])[bu]?)"
LONG_STRING = re.compile(OPENING + r"(?P<quote>\"\"\"|'''|[\"'`])(?P<body>[^\"'`]*+)(?P=quote)#*")
HERE_DOCUMENT = re.compile(
    r"<<[-~]? ?(?P<raw>['\"]?)(?P<end>[A-Z]{1,20})(?P=raw)[^\n]{0,80}\n(?P<body>.*?)\n[ \t]*+(?P=end)\b", re.S
)
ROW_OF_CELLS = r"[\[{(](?:\s*+(?:\"[^\"]?\"|'[^']?'|[\"']\\\\[\"']|None|null|0)\s*+,?){2,}+\s*+[\]})]"
LITERAL = re.compile(rf"(?P<cells>{ROW_OF_CELLS})|{OPENING}(?P<quote>[\"'`])(?P<body>[^\"'`]*+)(?P=quote)")
CELL = r"[\[{(\s,]*+(?:\"[^\"]*+\"|'[^']*+'|None|null|0)[\s,\]})]*+"
CODE_ONLY = re.compile(r"[\s\[\](){},;]*+(\.\w+\(.*)?|.*[=\[({]\s*+")
GLUE = re.compile(r"([\s,;:+#\[\](){}]|\w++\s*+[=:])*+")
TAIL = re.compile(r"[\s,;:+#\\\[\](){}]*+((?<=[#;)])|\.\w+\(|//|$).*")

ESCAPE = r"\\(?:u[0-9a-fA-F]{4}|\n[ \t]*|[\\nrt/\"'])"
_MEANINGS = {"n": "\n", "r": "", "t": "\t", "\n": ""}
MOST_STRINGS_A_LINE = 5000
MOST_QUOTES = 500  # round a long string; more means a string for each row or cell


def unescape(escape: str) -> str:
    if escape[1] != "u":
        return _MEANINGS.get(escape[1], escape[1])
    return chr(int(escape[2:], 16)).encode(errors="replace").decode()


def is_puzzle_line(line: Line) -> bool:
    """Rows and lists of words are never dropped as mere surroundings."""
    text = line.text.strip()
    return bool(
        re.fullmatch(
            r"[A-Z,;\s]{2,}|[a-z]{2,}|[./\\|\s,;_?-]*+([A-Za-z<>^#](?![A-Za-z])[./\\|\s,;_?-]*+)*+", text
        )
    )


def from_literals(lines: list[Line], notes: Notes, most_lines: int) -> list[Line]:
    document = joined(lines)
    if not re.search(r"[\"'`]|\\n|<<", document.text):
        return lines
    found = _long_string(document, notes) or _short_strings(lines, notes) or _escaped_line(lines, notes)
    # One line more than the limit is enough to be refused.
    return joined(found).split(most=most_lines + 1) if found else lines


def _long_string(document: Line, notes: Notes) -> list[Line] | None:
    here = HERE_DOCUMENT.search(document.text) if document.text.count("<<") < 5 else None
    few_quotes = sum(map(document.text.count, "\"'`")) < MOST_QUOTES
    strings = [here] if here else LONG_STRING.finditer(document.text) if few_quotes else []
    found = [match for match in strings if "\n" in match["body"]]
    if not found:
        return None
    edges = [0, *(edge for match in found for edge in match.span()), len(document.text)]
    outside = [line for at in range(0, len(edges), 2) for line in document.cut(*edges[at : at + 2]).split()]
    if not here and any(line.text.strip(" \t;,") and is_puzzle_line(line) for line in outside):
        return None
    notes.add("Read the text between the quotes, and ignored the code round it.")
    kept: list[Line] = []
    for match in found:
        body, raw = document.cut(*match.span("body")), bool(match["raw"])
        if raw:  # C++ has brackets inside the quotes
            body = body.cut(1, len(body.text) - 1) if body.text[0] + body.text[-1] == "()" else body
        if re.match(r"\s*\.(trim|strip)Margin", document.text[match.end() : match.end() + 80]):
            body, raw = body.replace(r"(?m)^[ \t]*+\|", ""), True  # Kotlin and Scala
        kept += _meant([body if raw else body.replace(r"\A\\\n", "")], raw, notes)
    # A Gogen's words may be a list of their own beside the grid's string.
    words = [word for line in outside if re.search("(?i)word|clue", line.text) for word in _strings_in(line)]
    return [*kept, document.blanked(), *words]


def _short_strings(lines: list[Line], notes: Notes) -> list[Line] | None:
    quoted = {line: strings for line in lines if (strings := _strings_in(line))}
    if not quoted:
        return None
    notes.add("Read the text between the quotes, and ignored the code round it.")
    raw = all(re.search(r"(?<!\w)([rR]#*|@)[\"']|`", line.text) for line in quoted)
    meant = iter(_meant([string for strings in quoted.values() for string in strings], raw, notes))
    kept: list[Line] = []
    for line in lines:
        if line in quoted:
            # A new statement begins a new block, as a Gogen's words do after its grid.
            kept += [line.blanked()] * bool(re.match(r"[^\"']*=", line.text))
            kept += [next(meant).replace(r"\n\Z", "") for _ in quoted[line]]
        else:
            kept.append(line.blanked() if len(line.text) < 200 and CODE_ONLY.fullmatch(line.text) else line)
    return kept


def _strings_in(line: Line) -> list[Line]:
    """The rows or words that a line of code holds. Nothing, unless all else on it is plainly code."""
    matches = list(islice(LITERAL.finditer(line.text), MOST_STRINGS_A_LINE + 1))
    # Quoted cells with no brackets round them are a spreadsheet's row, which the parsers read.
    are_fields = len(matches) > 1 and all(not match["cells"] and len(match["body"]) <= 1 for match in matches)
    if not matches or are_fields or len(matches) > MOST_STRINGS_A_LINE:
        return []
    before, after = line.text[: matches[0].start()].strip(), line.text[matches[-1].end() :]
    between = [line.text[left.end() : right.start()] for left, right in pairwise(matches)]
    if before[-1:] not in "=[({:+," or not all(map(GLUE.fullmatch, between)) or not TAIL.fullmatch(after):
        return []
    return [_value(line, match) for match in matches]


def _value(line: Line, literal: re.Match[str]) -> Line:
    if literal["cells"]:
        return line.cut(*literal.span()).replace(CELL, _cell)
    is_key = line.text.startswith(":", literal.end())
    return line.blanked() if is_key else line.cut(*literal.span("body"))


def _cell(code: str) -> str:
    literal = code.strip("[]{}(), \t")
    return (literal[1:-1].strip() if literal[0] in "\"'" else "") or "."


def _escaped_line(lines: list[Line], notes: Notes) -> list[Line] | None:
    """A string's contents without its quotes, as a debugger prints them."""
    filled = [line for line in lines if line]
    return _meant(filled, False, notes) if len(filled) == 1 and filled[0].text.count("\\n") > 1 else None


def _meant(strings: list[Line], raw: bool, notes: Notes) -> list[Line]:
    """Undo escapes, unless the backslashes are plainly mirrors: people forget to double them."""
    text = "\0".join(string.text for string in strings)
    if raw or "\\" not in text:
        return strings
    if "\\" in re.sub(ESCAPE.replace("/", ""), "", text):
        meant = [string.replace(r"\\n", "\n") for string in strings]
    else:
        meant = [string.replace(ESCAPE, unescape) for string in strings]
    if "\\n" not in text and _is_rectangle(strings) and not _is_rectangle(meant):
        return strings
    if any(new is not old for new, old in zip(meant, strings, strict=True)):
        notes.add("Read escapes such as \\\\ and \\n as the characters that they stand for.")
    return meant


def _is_rectangle(strings: list[Line]) -> bool:
    return len({len(row) for string in strings for row in string.text.split()}) == 1
