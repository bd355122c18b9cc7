"""Turn the bytes that people upload or paste into lines that either puzzle's parser can read.

`decode` turns bytes into text. `unwrap` removes what surrounds the puzzle: first markup, then line prefixes
(`prefixes.py`), then source code (`literals.py`). Last, `classify.py` says what each line looks like.

Reading must take linear time. So patterns are possessive or bounded, and lines, strings and cells are counted
before any objects are built for them. benchmarks/costly_texts.py holds the texts that are most likely to be
slow, and tests/reading/forms.py holds the forms of input that must keep their links.

Never repeat a group possessively, as in (?:a|b)++. Python before 3.11.5, as in Debian 12, matches it wrongly.
"""

import html
import re
from itertools import accumulate

from app.reading.classify import classify
from app.reading.literals import from_literals
from app.reading.prefixes import KOTLIN_MARGIN, without_margin, without_prefixes
from app.settings import Settings
from app.text import Line, Notes, PuzzleError, joined, whole

OLD_ENCODINGS = {"cp1252": "Windows-1252", "latin_1": "Latin-1"}
ENCODINGS = ["utf_8", "utf_16", "utf_32", *OLD_ENCODINGS]
AS_TEXT = "not plain text. Paste or type the puzzle as text."
AS_CSV = "not plain text. Save a spreadsheet as CSV, or copy its cells and paste them."
NOT_TEXT = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): f"a picture, {AS_TEXT}",
    (b"%PDF",): f"a PDF, {AS_TEXT}",
    (b"{\\rtf",): f"rich text, {AS_TEXT}",
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): f"a spreadsheet, a document or an archive, {AS_CSV}",
}
# If a file's bytes do not fit its byte order mark, it is read in an old encoding, and the mark becomes these.
MISREAD_MARK = re.compile(r"\A(?:ï»¿|ÿþ|þÿ)")
CONTROLS = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")

FULL_WIDTH = re.compile("[\uff01-\uff5e]")
TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys(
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

LINES_PER_ROW = 4  # This leaves room for double spacing, titles and the like.
FEWEST_LINES_ALLOWED = 1000


def decode(data: bytes, notes: Notes) -> str:
    """Return a file's text with plain line ends, or refuse a file that is not text."""
    import charset_normalizer  # Every command imports this module, but only some of them read a file.

    for signatures, what in NOT_TEXT.items():
        if data.startswith(signatures):
            raise PuzzleError(f"This file is {what}")
    # The library scores a sample as prose, and so misjudges grids of punctuation, even in valid UTF-8.
    # With an empty sample, it takes the first encoding that fits the bytes.
    match = charset_normalizer.from_bytes(
        data, cp_isolation=ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    assert match is not None  # Latin-1 fits any bytes.
    text = MISREAD_MARK.sub("", str(match))
    if len(CONTROLS.findall(text[:2000])) > 1:
        raise PuzzleError(f"This file is {AS_TEXT}")
    if match.encoding in OLD_ENCODINGS:
        notes.add(f"Read the file as {OLD_ENCODINGS[match.encoding]}, because it is not UTF-8.")
    return with_plain_line_ends(text)


def with_plain_line_ends(text: str) -> str:
    # UTF-16 with no byte order mark reads as ASCII with NULs. Remove those first, as they part CR from LF.
    text = text.replace("\0", "")
    for end in ("\r\r\n", "\r\n", *"\r\v\f\x85\u2028\u2029"):
        text = text.replace(end, "\n")
    return text


def unwrap(text: str, notes: Notes, settings: Settings) -> list[Line]:
    """Return the text's lines without the markup, prefixes and code round the puzzle."""
    document = plain_characters(text, notes)
    # Looking for a character is many times faster than trying a pattern at each place.
    if any(sign in document.text for sign in "<&`~*"):
        for pattern, new, note in MARKUP:
            document = notes.rewrite(document, pattern, new, note)
    # Spaces on the last line may be a Gogen's blanks, so only empty lines are stripped.
    document, most = document.strip("\n"), _most_lines(settings)
    # A text with too many lines can still be a puzzle, but only if it is code with one cell on each line.
    lines = without_prefixes(document.split(), notes) if document.text.count("\n") < most else [document]

    document = joined(lines)
    _check_line_count(document.text.count("\\n") // 2, settings)
    _check_json(document, settings)
    lines = from_literals(document, notes, most) or lines
    _check_line_count(sum(line.text.count("\n") + 1 for line in lines), settings)
    if not any(lines):
        raise PuzzleError("The text is empty. Paste a puzzle, or choose a file.")
    lines = [part for line in lines for part in (line.split() if "\n" in line.text else [line])]
    # Kotlin's margin comes last, because a call such as trimMargin may have removed it already.
    return [*classify(without_margin(KOTLIN_MARGIN, lines, notes))]


def plain_lines(text: str, notes: Notes, settings: Settings) -> list[Line]:
    """Return the lines of a form's field, which needs no unwrapping."""
    document = plain_characters(text, notes).strip()
    _check_line_count(document.text.count("\n") + 1, settings)
    return document.split()


def plain_characters(text: str, notes: Notes) -> Line:
    """Replace full-width characters and unusual spaces with ASCII, and remove invisible characters."""
    document = whole(text)
    if text.isascii() and "\x1a" not in text and "\x1b" not in text:
        return document
    if FULL_WIDTH.search(text):
        notes.add("Read full-width characters as ordinary ones.")
    if re.search(f"[{''.join(map(chr, TO_ASCII))}]", text):
        document = Line(text.translate(TO_ASCII), text, document.origin)
    return notes.rewrite(document, INVISIBLE, "", "Ignored invisible characters.")


def _most_lines(settings: Settings) -> int:
    return max(LINES_PER_ROW * max(settings.max_side, settings.max_words), FEWEST_LINES_ALLOWED)


def _check_line_count(count: int, settings: Settings) -> None:
    if count > _most_lines(settings):
        raise PuzzleError(
            f"The text has too many lines. The limits are {settings.max_side:,} rows for a grid, "
            f"and {settings.max_words:,} words for a list."
        )


def _check_json(document: Line, settings: Settings) -> None:
    """Refuse JSON that is nested too deeply or is cut off."""
    if not document.text.lstrip().startswith(("[", "{")):
        return
    # There may be millions of brackets, so each becomes a signed byte: 1 if it opens, and -1 if it closes.
    brackets = document.text.encode().translate(None, bytes(set(range(256)) - set(b"[]{}")))
    steps = memoryview(brackets.translate(bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff"))).cast("b")
    if max(accumulate(steps)) > settings.max_json_depth:
        raise PuzzleError(f"The JSON is nested too deeply: the limit is {settings.max_json_depth} levels.")
    if sum(steps) > 0 and re.match(r'\s*+\{\s*+"', document.text):
        raise document.error("this is not valid JSON: it ends too soon.", len(document.text))
