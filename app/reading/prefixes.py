"""What begins every line and is no part of the puzzle: quote and comment markers, numbers, a diff's signs."""

import re
from itertools import pairwise

from app.reading.literals import is_puzzle_line
from app.reading.notes import Notes
from app.text import Line, span

DEEPEST_PREFIXES = 3
PREFIX = re.compile(r"[ \t]*+(>|(?://[/!]?|#+|--|;+|[%*|+•-])(?= |$)|//(?=[A-Za-z.]))")
ROW_NUMBER = re.compile(r"[ \t]*+(?i:row |line )?(\d{1,4})(?:[.):] |[):,;\t]| \| | )")
SINGLE_MARKS = re.compile(r"\S(\s++\S)*+")


def from_diff(lines: list[Line], notes: Notes) -> list[Line]:
    hunk = next((at for at, line in enumerate(lines) if line.text.startswith("@@ -")), None)
    if hunk is None:
        return lines
    body = [line for line in lines[hunk + 1 :] if line and not line.text.startswith("\\ No newline")]
    if {line.text[0] for line in body} not in ({"+"}, {"-"}):
        raise lines[hunk].error("this is a diff between two texts. Paste one of them.")
    notes.add("Ignored the diff's heading, and the sign that begins each line.")
    return [line.cut(1) for line in body]


def from_zig(lines: list[Line], notes: Notes) -> list[Line]:
    """Zig begins each line of a long string with two backslashes, which would otherwise be mirrors."""
    body = [line.strip() for line in lines if line]
    if len(body) < 3 or not body[0].text.endswith("=") or body[-1].text != ";":
        return lines
    if not all(line.text.startswith("\\\\") for line in body[1:-1]):
        return lines
    notes.add("Ignored the code round the text, and the \\\\ that begins each line.")
    return [line.cut(2) for line in body[1:-1]]


def without_prefixes(lines: list[Line], notes: Notes) -> list[Line]:
    for _ in range(DEEPEST_PREFIXES):
        if (bare := _without_marker(_without_row_numbers(lines, notes), notes)) is lines:
            break
        lines = bare
    return lines


def _without_row_numbers(lines: list[Line], notes: Notes) -> list[Line]:
    found = {line: ROW_NUMBER.match(line.text + " ") for line in lines if line}
    numbers = [int(match[1]) for match in found.values() if match]
    if len(found) < 2 or len(numbers) < len(found) or not all(0 < b - a <= 2 for a, b in pairwise(numbers)):
        return lines
    notes.add("Ignored the line numbers.")
    return [line.cut(match.end()) if (match := found.get(line)) else line for line in lines]


def _without_marker(lines: list[Line], notes: Notes) -> list[Line]:
    """A quote, comment or list marker that begins every line, but for a little talk before and after."""
    filled = [line for line in lines if line]
    middle = PREFIX.match(filled[len(filled) // 2].text) if filled else None
    if not middle:
        return lines
    marker = middle[1]
    marked = {line: match for line in filled if (match := PREFIX.match(line.text)) and match[1] == marker}
    places = [at for at, line in enumerate(filled) if line in marked]
    others = [line for line in filled if line not in marked]
    if (
        places[-1] - places[0] >= len(places)
        or len(others) >= len(marked)
        or any(map(is_puzzle_line, others))
    ):
        return lines
    if _could_be_tiles(marker, [line.text.strip() for line in marked]):
        return lines
    notes.add(f"Ignored the {marker} that begins {span(list(marked))}.")
    return [line.cut(marked[line].end()).replace("^ ", "") if line in marked else line for line in lines]


def _could_be_tiles(marker: str, texts: list[str]) -> bool:
    """In "| . /", "//.|" and ">>v.", what looks like a marker is part of the row."""
    if all(text == marker for text in texts):
        return True
    if marker == ">":
        return not any(" " in text for text in texts) and any(
            re.search(r"[<^]|[^>]>", text) for text in texts
        )
    if marker == "//":
        return not any(re.match(r"//( \S|[A-Za-z])", text) for text in texts)
    return len(marker) == 1 and all(map(SINGLE_MARKS.fullmatch, texts))
