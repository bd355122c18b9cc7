"""Remove line prefixes: the markers of quotes, comments and lists, line numbers, diff signs and margins."""

import re
from collections import defaultdict

from app.reading.classify import Sort, sort_of
from app.text import Line, Notes, span

DEEPEST_PREFIXES = 3
FEWEST_MARGIN_LINES = 3
ZIG_MARGIN, KOTLIN_MARGIN = "\\\\", "|"  # These begin each line of a multi-line string.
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
    return _without_diff_signs(lines, notes) or without_margin(ZIG_MARGIN, lines, notes)


def _without_one_prefix(lines: list[Line], notes: Notes) -> list[Line] | None:
    by_marker: dict[str, dict[Line, re.Match[str]]] = defaultdict(dict)
    for line in lines:
        if match := PREFIX.match(line.text):
            by_marker[match["marker"] or NUMBER][line] = match
    for marker, marked in by_marker.items():
        if _is_prefix(marker, marked, [line for line in lines if line and line not in marked]):
            notes.add(f"Ignored the {marker} that begins {span(list(marked))}.")
            return [line.cut(marked[line].end()) if line in marked else line for line in lines]
    return None


def _is_prefix(marker: str, marked: dict[Line, re.Match[str]], others: list[Line]) -> bool:
    """A marker is a prefix if it begins every row or, where there are only letters, most lines."""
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
    """Classify a text without its other prefixes, which make a row such as "Row 1: ..|." look like prose."""
    for _ in range(DEEPEST_PREFIXES):
        if (sort := sort_of(text)) is not Sort.OTHER or not (match := PREFIX.match(text)):
            break
        text = text[match.end() :]
    return sort


def _could_be_cells(marker: str, texts: list[str]) -> bool:
    """Return whether the marker may be part of each row, as it is in "| . /", "//.|" and ">>v."."""
    block = "\n".join(texts)
    if set(texts) == {marker} or (marker == "|" and all(text.endswith(" |") for text in texts)):
        return True
    if marker == ">":
        return " " not in block and bool(re.search(r"[<^]|[^>\n]>", block))
    if marker == "//":
        return not any(text[2:3].isalpha() or " " in text for text in texts)
    # A code fence inside a comment leaves a first and a last line that hold only the prefix.
    first = texts[0]
    was_fenced = first == texts[-1] and len(set(texts)) > 1 and all(text.startswith(first) for text in texts)
    return not re.search(r"\S\S", block) and not was_fenced


def _without_diff_signs(lines: list[Line], notes: Notes) -> list[Line] | None:
    hunk = next((at for at, line in enumerate(lines) if line.text.startswith("@@ -")), None)
    if hunk is None:
        return None
    body = [line for line in lines[hunk + 1 :] if line.text.startswith(("+", "-", " ")) and line]
    if len({line.text[0] for line in body}) != 1:
        raise lines[hunk].error("this is a diff between two texts. Paste one of them.")
    notes.add(f"Ignored the diff's heading, and the sign that begins {span(body)}.")
    return [line.cut(1) for line in body]


def without_margin(margin: str, lines: list[Line], notes: Notes) -> list[Line]:
    """Remove a string's margin. Only an indent, or the code round a Zig string, shows it is not cells."""
    body = [line for line in lines if line.text.lstrip().startswith(margin)]
    texts = [line.text.strip() for line in body]
    is_table = margin == KOTLIN_MARGIN and all(re.fullmatch(r"\|[\s,;].*|.*\|", text) for text in texts)
    if not body or is_table:
        return lines
    others = [line.text.strip() for line in lines if line and not line.text.lstrip().startswith(margin)]
    in_code = margin == ZIG_MARGIN and any(text.endswith(("=", "(", ";")) for text in others)
    height = len(body)
    # A first row on the string's opening line needs no margin.
    if next(filter(None, lines)) is not body[0] and len(others[0] + margin) == len(texts[0]):
        height, others = height + 1, others[1:]
    has_closing_line = texts[-1] == margin and texts[0] != margin
    is_set_off = height >= FEWEST_MARGIN_LINES and (has_closing_line or body[-1].text[0].isspace())
    if not (is_set_off or in_code) or any(sort_of(text) in (Sort.ROW, Sort.RULE) for text in others):
        return lines
    notes.add(f"Read the {margin} that begins {span(body)} as a string's margin, and not as cells.")
    cut = {line: line.cut(line.text.index(margin) + len(margin)) for line in body}
    return [cut.get(line, line) for line in (body if in_code else lines)]
