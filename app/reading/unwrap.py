"""Taking off what chat, documents and source files put round a puzzle: markup, then prefixes, then code."""

import html
import re

from app.reading.classify import classify
from app.reading.limits import check_lines, most_lines
from app.reading.literals import from_literals
from app.reading.notes import Notes
from app.reading.prefixes import KOTLIN, without_margin, without_prefixes
from app.settings import Settings
from app.text import Line, PuzzleError, joined, whole

FULL_WIDTH = re.compile("[\uff01-\uff5e]")
PLAIN_TWINS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys(
    [0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], ord(" ")
)
INVISIBLE = r"[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0f\ufeff\x1a]++|\x1b\[[0-9;]{0,40}+m"
HTML = "Ignored the HTML markup."
MARKUP = (
    (r"(?i)<br ?/?>\n?", "\n", HTML),
    (r"(?i)</?(?:pre|code|em|b|span|p|div)(?: [^<>\n]{0,200}+)?/?>", "", HTML),
    (r"&#?\w{2,8}+;", html.unescape, HTML),
    (r"(?m)(?:```++|~~~++)(?:[A-Za-z][\w+-]*+[ \t]*+$)?", "\n", "Ignored the code fence."),
    (r"(?m)^[ \t]*+(?:/\*\*?|\*/)[ \t]*+$", "", "Ignored the /* and */ round the text."),
)


def unwrap(text: str, notes: Notes, settings: Settings) -> list[Line]:
    document = plain_characters(text, notes)
    # Looking for a character is many times faster than trying a pattern at each place.
    for pattern, new, note in MARKUP if any(sign in document.text for sign in "<&`~*") else ():
        document = notes.rewrite(document, pattern, new, note)
    # Spaces on the last line may be blanks, so only empty lines go.
    document, most = document.strip("\n"), most_lines(settings)
    # Past the limit, only code with a cell on each line can still be a puzzle.
    lines = without_prefixes(document.split(), notes) if document.text.count("\n") < most else [document]
    lines = from_literals(joined(lines), notes, settings) or lines
    check_lines(sum(line.text.count("\n") + 1 for line in lines), settings)
    if not any(lines):
        raise PuzzleError("The text is empty. Paste a puzzle, or choose a file.")
    lines = [part for line in lines for part in (line.split() if "\n" in line.text else [line])]
    # This margin comes last, because a string's own code may have dealt with it.
    return [*classify(without_margin(KOTLIN, lines, notes))]


def plain_lines(text: str, notes: Notes, settings: Settings) -> list[Line]:
    """For a form's field, which has nothing round it."""
    document = plain_characters(text, notes).strip()
    check_lines(document.text.count("\n") + 1, settings)
    return document.split()


def plain_characters(text: str, notes: Notes) -> Line:
    document = whole(text)
    if text.isascii() and "\x1a" not in text and "\x1b" not in text:
        return document
    if FULL_WIDTH.search(text):
        notes.add("Read full-width characters as ordinary ones.")
    if re.search(f"[{''.join(map(chr, PLAIN_TWINS))}]", text):
        document = Line(text.translate(PLAIN_TWINS), text, document.origin)
    return notes.rewrite(document, INVISIBLE, "", "Ignored invisible characters.")
