"""Taking off what chat, documents and source files put round a puzzle. Each step keeps the lines' origins."""

import html
import re
import unicodedata
from itertools import pairwise

from app.reading.json_text import from_json, refuse_broken_json
from app.reading.literals import from_literals, is_puzzle_line
from app.reading.notes import Notes
from app.settings import Settings
from app.text import Line, PuzzleError, joined, span, whole

LINES_A_ROW = 4  # room for double spacing, titles and the like
FEWEST_LINES_ALLOWED = 1000
DEEPEST_PREFIXES = 3

INVISIBLE = r"[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0f\ufeff\x1a]+|\x1b\[[0-9;]*m"
ODD_SPACES = r"[\u00a0\u2000-\u200a\u202f\u205f\u3000]"
FULL_WIDTH = r"[\uff01-\uff5e]+"
HTML_TAG = r"(?i)</?(pre|code|em|b|span|p|div|br)( [^<>\n]{0,200})?/?>"
COMMENT_BRACKET = r"(?m)^[ \t]*+(/\*\*?|\*/)[ \t]*+$"
FENCE = re.compile(r"\s*(`{3,}|~{3,})[\w+-]*\s*")
PREFIX = re.compile(r"[ \t]*+(>|(?://[/!]?|#+|--|;+|[%*|+•-])(?= |$)|//(?=[A-Za-z.]))")
ROW_NUMBER = re.compile(r"[ \t]*+(?i:row |line )?(\d{1,4})(?:[.):] |[):,;\t]| \| | )")
SINGLE_MARKS = re.compile(r"\S(\s++\S)*+")


def unwrap(text: str, notes: Notes, settings: Settings) -> list[Line]:
    document = _without_markup(_plain_characters(whole(text), notes), notes)
    most = _most_lines(settings)
    lines = from_json(document, notes, settings, most)
    if lines is None:
        lines = _split(document, settings)
        for step in (without_prefixes, _inside_fences, _from_diff, _from_zig, without_prefixes):
            lines = step(lines, notes)
        lines = from_json(joined(lines), notes, settings, most) or from_literals(lines, notes, most)
        refuse_broken_json(lines, settings)
    if len(lines) > most:
        raise _too_many_lines(settings)
    if not any(lines):
        raise PuzzleError("The text is empty. Paste a puzzle, or choose a file.")
    return lines


def _most_lines(settings: Settings) -> int:
    return max(LINES_A_ROW * max(settings.max_side, settings.max_words), FEWEST_LINES_ALLOWED)


def _too_many_lines(settings: Settings) -> PuzzleError:
    return PuzzleError(
        f"The text has too many lines. The limits are {settings.max_side:,} rows for a mirror grid, "
        f"and {settings.max_words:,} words for a Gogen."
    )


def _split(document: Line, settings: Settings) -> list[Line]:
    # Spaces on the last line may be blanks, so only empty lines go.
    document = document.strip("\n")
    if document.text.count("\n") > _most_lines(settings):
        raise _too_many_lines(settings)
    return document.split()


def _plain_characters(document: Line, notes: Notes) -> Line:
    if (visible := document.replace(INVISIBLE, "")) is not document:
        notes.add("Ignored invisible characters.")
    if (
        narrow := visible.replace(FULL_WIDTH, lambda wide: unicodedata.normalize("NFKC", wide))
    ) is not visible:
        notes.add("Read full-width characters as ordinary ones.")
    return narrow.replace(ODD_SPACES, " ")


def _without_markup(document: Line, notes: Notes) -> Line:
    bare = (
        document.replace(r"(?i)<br ?/?>\n?", "\n")
        .replace(HTML_TAG, "")
        .replace(r"&#?\w{2,8};", html.unescape)
    )
    if bare is not document:
        notes.add("Ignored the HTML markup.")
    if (uncommented := bare.replace(COMMENT_BRACKET, "")) is not bare:
        notes.add("Ignored the /* and */ round the text.")
    # Chat lets a fence share its line with the text.
    return uncommented.replace(r"(?m)^```(?![`\w+-]*+[ \t]*+$)", "```\n").replace(
        r"(?m)(?<=[^\s`>])```$", "\n```"
    )


def _inside_fences(lines: list[Line], notes: Notes) -> list[Line]:
    fences = [at for at, line in enumerate(lines) if FENCE.fullmatch(line.text)]
    if not fences:
        return lines
    notes.add("Ignored the code fence.")
    inside = {
        at
        for opening, closing in zip(fences[::2], fences[1::2], strict=False)
        for at in range(opening, closing)
    }
    outside = [line for at, line in enumerate(lines) if line and at not in inside and at not in fences]
    # A Gogen's words may follow its fenced grid, so only talk goes.
    enough = len(inside) > 6 or not any(re.search("[A-Za-z]", lines[at].text) for at in inside - {*fences})
    talk = set(outside) if inside and enough and not any(map(is_puzzle_line, outside)) else set()
    if talk:
        notes.add("Ignored the text outside the code fence.")
    return [line.blanked() if line in talk or FENCE.fullmatch(line.text) else line for line in lines]


def _from_diff(lines: list[Line], notes: Notes) -> list[Line]:
    hunk = next((at for at, line in enumerate(lines) if line.text.startswith("@@ -")), None)
    if hunk is None:
        return lines
    body = [line for line in lines[hunk + 1 :] if line and not line.text.startswith("\\ No newline")]
    if {line.text[0] for line in body} not in ({"+"}, {"-"}):
        raise lines[hunk].error("this is a diff between two texts. Paste one of them.")
    notes.add("Ignored the diff's heading, and the sign that begins each line.")
    return [line.cut(1) for line in body]


def _from_zig(lines: list[Line], notes: Notes) -> list[Line]:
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
