"""Taking off what chat, documents and source files put round a puzzle. Each step keeps the lines' origins."""

import html
import re
import unicodedata
from functools import partial

from app.reading.json_text import from_json, refuse_broken_json
from app.reading.literals import from_literals, is_puzzle_line
from app.reading.notes import Notes
from app.reading.prefixes import from_diff, from_zig, without_prefixes
from app.settings import Settings
from app.text import Line, PuzzleError, joined, whole

LINES_A_ROW = 4  # room for double spacing, titles and the like
FEWEST_LINES_ALLOWED = 1000

INVISIBLE = r"[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0f\ufeff\x1a]+|\x1b\[[0-9;]*m"
ODD_SPACES = r"[\u00a0\u2000-\u200a\u202f\u205f\u3000]"
FULL_WIDTH = r"[\uff01-\uff5e]+"
HTML_TAG = r"(?i)</?(pre|code|em|b|span|p|div|br)( [^<>\n]{0,200})?/?>"
COMMENT_BRACKET = r"(?m)^[ \t]*+(/\*\*?|\*/)[ \t]*+$"
FENCE = re.compile(r"\s*(`{3,}|~{3,})[\w+-]*\s*")


def unwrap(text: str, notes: Notes, settings: Settings) -> list[Line]:
    document = _without_markup(_plain_characters(whole(text), notes), notes)
    most = _most_lines(settings)
    lines = from_json(document, notes, settings, most)
    if lines is None:
        lines = _split(document, settings)
        for step in (without_prefixes, _inside_fences, from_diff, from_zig, without_prefixes):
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
    document = notes.rewrite(document, INVISIBLE, "", "Ignored invisible characters.")
    narrow = partial(unicodedata.normalize, "NFKC")
    document = notes.rewrite(document, FULL_WIDTH, narrow, "Read full-width characters as ordinary ones.")
    return document.replace(ODD_SPACES, " ")


def _without_markup(document: Line, notes: Notes) -> Line:
    said = "Ignored the HTML markup."
    document = notes.rewrite(document, r"(?i)<br ?/?>\n?", "\n", said)
    document = notes.rewrite(document, HTML_TAG, "", said)
    document = notes.rewrite(document, r"&#?\w{2,8};", html.unescape, said)
    document = notes.rewrite(document, COMMENT_BRACKET, "", "Ignored the /* and */ round the text.")
    # Chat lets a fence share its line with the text.
    document = document.replace(r"(?m)^```(?![`\w+-]*+[ \t]*+$)", "```\n")
    return document.replace(r"(?m)(?<=[^\s`>])```$", "\n```")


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
