"""Reading a Gogen's words from the lines before and after its grid."""

import re
from itertools import groupby

from app.gogen.dictionary import is_word
from app.gogen.puzzle import LETTERS, unplaced
from app.gogen.rows import RULE, is_whole_row
from app.reading.notes import Notes
from app.text import Line, describe, shorten, span

TOKEN = re.compile(r"[^\s,;|/\"“”]+")
WORD = re.compile(r"[A-Za-z]+")
LIST_MARKER = (
    r"(?<!\S)(\(?\d{1,3}[.):]|\(?[a-z]\)|\[[ xX]?\]|[-*+•·–☐✓](?=\s))"  # anywhere in the line
    r"|^\s*(\d{1,3}(?=[\s,;]+[A-Za-z])|[-*•](?!\*))"  # only at its start
    r"|\(\d{1,2}\)"  # a word's length
)
COMMENT = r"^\s*+(#(?!#)|#+ |//).*|(?<=\s)(#|//) .*|https?://\S+"
COUNT = re.compile(r"\d+( words:?)?", re.I)
PUNCTUATION = r"\*\*|(?<=[A-Za-z]{2})\.(?!\S)|(?<=[A-Za-z,]) (and|&) (?=[A-Za-z]+\.?\s*+$)"
SHORTEST_LETTER_BANK = 8


def find_words(before: list[Line], after: list[Line], givens: str, notes: Notes) -> list[Line]:
    """Each word, as the piece of its line that it is."""
    if second := next((line for line in after if is_whole_row(line)), None):
        raise second.error("this looks like a row of a second grid. Paste one puzzle at a time.")
    sides = [_tidy(side, givens, notes) for side in (before, after)]
    if len(_words_in(sides[0])) > len(_words_in(sides[1])) and _style_of(sides[1]) != "upper":
        other, chosen = sides[::-1]
    else:
        other, chosen = sides if any(sides[1]) else sides[::-1]
    if chosen is sides[0] and any(chosen):
        notes.add("Read the words above the grid.")
    _ignore_other_side(other, chosen, "title" if other is sides[0] else "text", notes)
    return _only_letters(_without_prose(chosen, notes))


def split_words(lines: list[Line], givens: str, notes: Notes) -> list[Line]:
    """The words of lines that are known to hold nothing else."""
    return _only_letters(_tidy(lines, givens, notes))


def _only_letters(lines: list[Line]) -> list[Line]:
    words = [token for line in lines for token in _tokens(line) if token]
    for word in words:
        if stray := re.search(r"[^A-Za-z]", word.text):
            message = f"{describe(stray[0])} in {shorten(word.text)} is not a letter. Words use A to Y."
            raise word.error(message, stray.start())
    return words


def _tokens(line: Line) -> list[Line]:
    return [line.cut(*found.span()).strip("'`‘’") for found in TOKEN.finditer(line.text)]


def _tidy(lines: list[Line], givens: str, notes: Notes) -> list[Line]:
    """Blank out what stands among the words but is not one."""
    return _without_letter_bank([_tidy_line(line, notes) for line in lines], givens, notes)


def _tidy_line(line: Line, notes: Notes) -> Line:
    for what, pattern in (("divider", RULE), ("number", COUNT)):
        if pattern.fullmatch(line.text.strip(" \t,;")):
            notes.add(f"Ignored the {what} on line {line.number}.")
            return line.blanked()
    if (bare := line.replace(COMMENT, "")) is not line:
        notes.add(f"Ignored the comment on line {line.number}.")
    unlisted = bare.replace(LIST_MARKER, " ")
    unpunctuated = unlisted.replace(PUNCTUATION, " ")
    if _is_list(unpunctuated):
        if unlisted is not bare:
            notes.add("Ignored the list's numbers and markers.")
        if unpunctuated is not unlisted or re.search(r"[,;|/\"“]", bare.text):
            notes.add("Ignored the punctuation round the words.")
        bare = unpunctuated
    return bare if TOKEN.search(bare.text) else bare.blanked()


def _without_letter_bank(lines: list[Line], givens: str, notes: Notes) -> list[Line]:
    """Newspapers print the letters that are left to place, and people copy them too."""
    left = "".join(unplaced(givens))

    def letters(*some: Line) -> str:
        return "".join(token for line in some for token in TOKEN.findall(line.text)).upper()

    def is_bank(text: str) -> bool:
        # One with a slip in it still shows by its alphabetical order.
        in_order = list(text) == sorted(set(text)) and (
            len(set(text) ^ set(left)) <= 2 or text.startswith(LETTERS)
        )
        return (
            len(text) >= SHORTEST_LETTER_BANK
            and (in_order or "".join(sorted(text)) == left)
            and not is_word(text)
        )

    spelled_out = [line for line in lines if re.fullmatch(r"\W*[A-Za-z](\W+[A-Za-z])+\W*", line.text[:200])]
    if spelled_out and "".join(sorted(letters(*spelled_out))) != left and not is_bank(letters(*spelled_out)):
        raise spelled_out[0].error(
            "these single letters are neither a word nor the letters that the grid lacks. "
            "Remove the line, or write each word without spaces."
        )
    bank = spelled_out + [
        line for line in lines if len(TOKEN.findall(line.text)) == 1 and is_bank(letters(line))
    ]
    bank += _wrapped_bank(lines, left) if not bank else []
    if bank:
        slip = (
            ""
            if set(letters(*bank)) in (set(left), set(LETTERS))
            else " They do not match the grid, so check its letters."
        )
        notes.add(f"Ignored the remaining letters on {span(bank)}.{slip}")
    return [line.blanked() if line in bank else line for line in lines]


def _wrapped_bank(lines: list[Line], left: str) -> list[Line]:
    """The remaining letters in alphabetical order, over several lines."""
    texts = [line.text.strip().upper() for line in lines]
    for first in (at for at, text in enumerate(texts) if len(text) > 1 and left.startswith(text)):
        for end in range(first + 2, first + 6):
            if "".join(texts[first:end]) == left and len(left) >= SHORTEST_LETTER_BANK:
                return lines[first:end]
    return []


def _style(word: str) -> str:
    return "upper" if word.isupper() else "lower" if word.islower() else "mixed"


def _is_list(line: Line) -> bool:
    """Words only, and not a sentence."""
    tokens = [token.text for token in _tokens(line)]
    is_sentence = len({_style(token) for token in tokens}) > 1 and not re.search("[,;]", line.text)
    return bool(tokens) and all(WORD.fullmatch(token) for token in tokens) and not is_sentence


def _words_in(lines: list[Line]) -> list[str]:
    return [token.text for line in lines if _is_list(line) for token in _tokens(line)]


def _style_of(lines: list[Line]) -> str | None:
    styles = [_style(word) for word in _words_in(lines)]
    return max(sorted(set(styles)), key=styles.count, default=None)


def _ignore_other_side(other: list[Line], chosen: list[Line], what: str, notes: Notes) -> None:
    lines = [line for line in other if line]
    alike = [line for line in lines if _is_list(line) and _style_of([line]) == _style_of(chosen)]
    capitals = [
        word for line in lines for word in WORD.findall(line.text) if word.isupper() and len(word) > 2
    ]
    if len(alike) > 1 or len(_words_in(alike)) > 3 or len(capitals) > 3:
        raise (alike or lines)[0].error(
            "there are words both before and after the grid. Put them all on one side."
        )
    if lines:
        notes.add(f"Ignored the {what} on {span(lines)}.")


def _without_prose(lines: list[Line], notes: Notes) -> list[Line]:
    """Drop a heading or a sign-off. Anything that might be a damaged word stays, to be reported."""
    blocks = [list(block) for filled, block in groupby(lines, bool) if filled]
    if not (style := _style_of(lines)):
        return lines
    for end, what in ((0, "title"), (-1, "text")):
        while sum(map(len, blocks)) > 1 and _is_prose(blocks[end][end], blocks[end], blocks, style):
            notes.add(f"Ignored the {what} on line {blocks[end].pop(end).number}.")
            blocks = [block for block in blocks if block]
    kept = [line for block in blocks for line in block]
    for line in kept if style == "upper" else []:
        small = [token for token in _tokens(line) if token.text.islower() and is_word(token.text)]
        if len(small) > 1 and any(token.text.isupper() for token in _tokens(line)):
            raise small[0].error(f"'{small[0].text}' may be talk and not a word. Remove it, or use capitals.")
    return kept


def _is_prose(line: Line, block: list[Line], blocks: list[list[Line]], style: str) -> bool:
    tokens = [token.text for token in _tokens(line)]
    foreign = [word for word in WORD.findall(line.text) if _style(word) != style]
    sound = sum(bool(WORD.fullmatch(token)) and _style(token) == style for token in tokens)
    lists = [other for other in blocks if other is not block and len(_words_in(other)) > len(block) + 1]
    apart = bool(lists) and (len(block) == 1 or (len(block) == 2 and _style_of(block) != style))
    opens_the_text = line.origin(0) <= len(line.document) - len(line.document.lstrip())
    # Within the list, these are clues like any other.
    if (apart or opens_the_text) and line.text.strip().upper() == "GOGEN":
        return True
    if apart and line.text.strip().upper() in ("END", "EOF"):
        return True
    if not _is_list(line):
        talk = [token for token in tokens if token.strip(".!?:") in foreign and is_word(token.strip(".!?:"))]
        return len(talk) > max(2 * sound, 1) or (apart and bool(foreign or not sound))
    if not apart:
        return opens_the_text and style == "upper" and not sound
    # Set apart, a line must look just like the list to be part of it.
    one_a_line = all(len(_tokens(each)) == 1 for other in lists for each in other)
    return bool(foreign) or (opens_the_text and len(tokens) == 1) or (one_a_line and len(tokens) > 1)
