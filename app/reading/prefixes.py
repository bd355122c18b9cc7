"""What begins every row and is no part of the puzzle: quote, comment and list markers, numbers, signs."""

import re
from collections import defaultdict

from app.reading.classify import Sort, sort_of
from app.reading.notes import Notes
from app.text import Line, span

DEEPEST_PREFIXES = 3
FEWEST_MARGIN_LINES = 3
ZIG, KOTLIN = "\\\\", "|"  # the margins of their strings
NUMBER = "number"
PREFIX = re.compile(
    r"[ \t]*+(?:(?P<marker>>|(?://[/!]?|#{1,6}+|--|;{1,4}+|[%*|+•-])(?= |$)|//(?=[A-Za-z.])) ?"
    r"|(?i:row |line )?(?P<number>\d{1,4}+)(?:[.):] |[):,;\t]| \| | |[.]?$))"
)


def without_prefixes(lines: list[Line], notes: Notes) -> list[Line]:
    for _ in range(DEEPEST_PREFIXES):
        if not (bare := _without_one_prefix(lines, notes)):
            break
        lines = bare
    return _from_diff(lines, notes) or without_margin(ZIG, lines, notes)


def _without_one_prefix(lines: list[Line], notes: Notes) -> list[Line] | None:
    by_marker: dict[str, dict[Line, re.Match[str]]] = defaultdict(dict)
    for line in lines:
        if match := PREFIX.match(line.text):
            by_marker[match["marker"] or NUMBER][line] = match
    for marker, marked in by_marker.items():
        if _begins_the_puzzle(marker, marked, [line for line in lines if line and line not in marked]):
            notes.add(f"Ignored the {marker} that begins {span(list(marked))}.")
            return [line.cut(marked[line].end()) if line in marked else line for line in lines]
    return None


def _begins_the_puzzle(marker: str, marked: dict[Line, re.Match[str]], others: list[Line]) -> bool:
    """It must begin every row. If the puzzle has only letters, it must begin all but a little talk."""
    if any(sort_of(line.text) is Sort.ROW for line in others):
        return False
    rests = {match: _sort_under_prefixes(line.text[match.end() :]) for line, match in marked.items()}
    rows = [match for match, sort in rests.items() if sort is Sort.ROW]
    if marker == NUMBER:
        numbers = [int(match[NUMBER]) for match in rows or rests if rests[match] is not Sort.OTHER]
        return len(marked) > 1 and bool(numbers) and numbers == sorted(set(numbers))
    if not rows and (len(others) >= len(marked) or any(line.text.isupper() for line in others)):
        return False
    return not _could_be_cells(marker, [line.text.strip() for line in marked])


def _sort_under_prefixes(text: str) -> Sort:
    """A further prefix, as in "Row 1: ..|.", can make a row look like talk."""
    for _ in range(DEEPEST_PREFIXES):
        if (sort := sort_of(text)) is not Sort.OTHER or not (match := PREFIX.match(text)):
            break
        text = text[match.end() :]
    return sort


def _could_be_cells(marker: str, texts: list[str]) -> bool:
    """In "| . /", "//.|" and ">>v.", what looks like a marker is part of the row."""
    text = "\n".join(texts)
    if set(texts) == {marker} or (marker == "|" and all(each.endswith(" |") for each in texts)):
        return True
    if marker == ">":
        return " " not in text and bool(re.search(r"[<^]|[^>\n]>", text))
    if marker == "//":
        return not any(each[2:3].isalpha() or " " in each for each in texts)
    return not re.search(r"\S\S", text) and not _has_bare_ends(texts)


def _has_bare_ends(texts: list[str]) -> bool:
    """The first and last lines hold only what begins the longer ones, as where a fence was taken off."""
    return texts[0] == texts[-1] and len(set(texts)) > 1 and all(each.startswith(texts[0]) for each in texts)


def _from_diff(lines: list[Line], notes: Notes) -> list[Line] | None:
    hunk = next((at for at, line in enumerate(lines) if line.text.startswith("@@ -")), None)
    if hunk is None:
        return None
    body = [line for line in lines[hunk + 1 :] if line.text.startswith(("+", "-", " ")) and line]
    if len({line.text[0] for line in body}) != 1:
        raise lines[hunk].error("this is a diff between two texts. Paste one of them.")
    notes.add(f"Ignored the diff's heading, and the sign that begins {span(body)}.")
    return [line.cut(1) for line in body]


def without_margin(margin: str, lines: list[Line], notes: Notes) -> list[Line]:
    """Only an indent, or the code round a Zig string, tells a margin from a column of cells."""
    body = {line: text for line in lines if (text := line.text.strip()).startswith(margin)}
    texts, others = list(body.values()), [line.text.strip() for line in lines if line and line not in body]
    is_table = margin == KOTLIN and all(re.fullmatch(r"\|[\s,;].*|.*\|", text) for text in texts)
    if not body or is_table:
        return lines
    # A first row on the string's opening line needs no margin.
    opens = next(filter(None, lines)) not in body and len(others[0] + margin) == len(texts[0])
    closes = texts[-1] == margin != texts[0]
    is_set_off = len(body) + opens >= FEWEST_MARGIN_LINES and (closes or list(body)[-1].text[0].isspace())
    in_code = margin == ZIG and any(text.endswith(("=", "(", ";")) for text in others)
    if not (is_set_off or in_code) or any(sort_of(text) in (Sort.ROW, Sort.RULE) for text in others[opens:]):
        return lines
    notes.add(f"Read the {margin} that begins {span(list(body))} as a string's margin, and not as cells.")
    kept = body if in_code else lines
    return [line.cut(line.text.index(margin) + len(margin)) if line in body else line for line in kept]
