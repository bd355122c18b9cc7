"""The lines round a Gogen's grid, less what is plainly no clue: markers, comments, the remaining letters."""

import re
from itertools import groupby
from typing import NamedTuple

from app.gogen.dictionary import is_word
from app.gogen.puzzle import CELLS, LETTERS, SIDE, Gogen, unplaced
from app.gogen.solve import WORK_PER_SECOND, solve
from app.reading.classify import Classified, Sort, classify
from app.reading.notes import Notes
from app.text import Line

TOKEN = re.compile(r"[^\s,;|/\"“”\[\]{}]++")
COMMENT = re.compile(r"^\s*+(#|//)|(?<=\s)(#|//) |https?://")
MARKERS = re.compile(
    r"(?<!\S)(\(?\d{1,3}[.):]|\(?[a-z]\)|\[[ xX]?\]|[-*+•·–☐✓✔](?!\S))"  # anywhere in the line
    r"|^\s*+(\d{1,3}(?=[\s,;]++[A-Za-z])|[-*•](?!\*)|(?i:(the )?words are ))"  # only at its start
    r"|\(\d{1,2}\)|\*\*|(?<=[A-Za-z]{2})\.(?!\S)|(?<=[A-Za-z,] )(and|&)(?= [A-Za-z]++\.?\s*+$)"
)
COUNT = re.compile(r"(?i)[\s,;]*+\d++ words:?[\s,;]*+")
BANK_LABEL = re.compile(
    r"(?i)\W*+((remaining|unused|available|missing|other)( letters)?"
    r"|letters (left|remaining|to \w++))[^A-Za-z]*+"
)
LISTED = re.compile(r"(?:^|\s\s|\t)(?:[\s,;]*+[A-Za-z]{3,}+)+[\s,;]*+$")  # a line, or what is beside a grid
SHORTEST_BANK, LIST_WORK = 8, WORK_PER_SECOND // 20
FEWEST_LETTERS = 18  # different ones, in a whole list of words
MOST_DRAWN_LINES = 40  # of a grid, however it is drawn, and the talk round it


class Entry(NamedTuple):
    at: int  # among the lines
    line: Line
    tokens: list[Line]
    is_aside: bool  # it has a label that does not speak of words

    @property
    def is_plain(self) -> bool:
        return all(token.text.isalpha() for token in self.tokens)

    @property
    def style(self) -> str:
        text = " ".join(token.text for token in self.tokens)
        if self.is_aside:
            return "talk"
        if text.islower() or (text[1:].islower() and self.line.text.count(",") > 1):
            return "lower"
        return "upper" if text.isupper() else "title" if text.istitle() else "talk"

    @property
    def words(self) -> list[str]:
        """Without the punctuation that talk has."""
        return [token.text.rstrip("!?:.").replace("'", "").replace("’", "").upper() for token in self.tokens]


def entries_in(lines: list[Classified], givens: str, notes: Notes) -> list[Entry]:
    entries, ignored, bank, bank_follows = [], [], [], False
    for at, line in enumerate(lines):
        bank_named = BANK_LABEL.fullmatch(line.label.text) or (
            " " in line.text.strip() and BANK_LABEL.fullmatch(line.text)
        )
        if line.sort is Sort.BLANK:
            continue
        if bank_named or bank_follows:
            bank.append(line.whole)
            bank_follows = bool(bank_named) and not (line.label and line)
            continue
        comment = COMMENT.search(line.text)
        rest = line.cut(0, comment.start() if comment else None)
        if not re.search("[A-Za-z]", rest.text) or COUNT.fullmatch(rest.text):
            ignored.append(line.whole)
            continue
        is_aside = bool(line.label) and not re.search(r"(?i)word|clue|\d letters", line.label.text)
        ignored += [line.cut(len(rest.text))] + ([] if is_aside else [line.label])
        bare = rest.replace(MARKERS, " ")
        tokens = [
            word for found in TOKEN.finditer(bare.text) if (word := bare.cut(*found.span()).strip("'`‘’"))
        ]
        parts = _parts(line.whole if is_aside else rest, tokens)
        entries += [Entry(at, *part, is_aside) for part in parts if part[1]]
    notes.ignore(ignored)
    notes.quote("Ignored the remaining letters, {}.", bank)
    return _without_letter_lists(entries, givens, notes)


def without_stray_lists(words: list[Line], givens: str, notes: Notes) -> list[Line]:
    """A word that spells the remaining letters, or the alphabet, stays only if the puzzle can hold it."""
    left, texts = "".join(unplaced(givens)), {word.text.upper(): word for word in words}
    alone = {text: [Entry(0, word, [word], False)] for text, word in texts.items()}
    lists = {text: said for text in texts if (said := _what_letters_are(text, alone[text], givens, left))}
    if not 0 < len(lists) < len(texts) or solve(Gogen.of(givens, texts), LIST_WORK).status != "none":
        return words
    for text, said in lists.items():
        notes.quote(said, [texts[text]])
    return [word for word in words if word.text.upper() not in lists]


def has_list(lines: list[Line]) -> bool:
    """Talk has short words and punctuation. The rest of it is seldom in capitals, or uses most letters."""
    sample = [line for line in classify(lines[:500]) if line]
    texts = [MARKERS.sub(" ", line.text[:200]) for line in sample if line.sort is not Sort.ROW]
    words = [word for text in texts if (end := LISTED.search(text)) for word in TOKEN.findall(end[0])]
    is_list = sum(map(str.isupper, words)) > 3 or len(set("".join(words).upper())) >= FEWEST_LETTERS
    return is_list and len(sample) - len(words) <= MOST_DRAWN_LINES


def words_of(entries: list[Entry], notes: Notes) -> list[Line]:
    if any(MARKERS.search(entry.line.text) for entry in entries):
        notes.add("Ignored the list's numbers, markers and punctuation.")
    notes.quote("Read {} as words, less the label.", [entry.line for entry in entries if entry.is_aside])
    return [token for entry in entries for token in entry.tokens]


def _parts(line: Line, tokens: list[Line]) -> list[tuple[Line, list[Line]]]:
    """Talk may share a line with words in capitals, as in "try these FABLE HERB JIG"."""
    runs = [list(run) for _, run in groupby(tokens, lambda token: token.text.isupper())]
    capitals = sum(token.text.isupper() and len(token.text) > 1 for token in tokens)
    if len(runs) < 2 or capitals < 2 or 2 * capitals < len(tokens):
        return [(line, tokens)]
    return [(Line(" ".join(word.text for word in run), line.document, run[0].origin), run) for run in runs]


def _without_letter_lists(entries: list[Entry], givens: str, notes: Notes) -> list[Entry]:
    """Newspapers print the letters that are left to place, and the solution. People copy those too."""
    left, texts, at, kept = "".join(unplaced(givens)), ["".join(entry.words) for entry in entries], 0, []
    while at < len(entries):
        for size in range(1, min(SIDE, len(entries) - at) + 1):
            run = entries[at : at + size]
            if wording := _what_letters_are("".join(texts[at : at + size]), run, givens, left):
                notes.quote(wording, [entry.line for entry in run])
                at += size
                break
        else:
            if _is_spelled_out(entries[at]):
                raise entries[at].line.error(
                    "these single letters are neither a word nor the letters that the grid lacks. "
                    "Remove the line, or write each word without spaces."
                )
            kept.append(entries[at])
            at += 1
    return kept


def _what_letters_are(text: str, run: list[Entry], givens: str, left: str) -> str | None:
    if len(text) > len(LETTERS) + 1 or len(set(text)) < len(text):
        return None
    spelled_out = all(map(_is_spelled_out, run))
    is_one_run = spelled_out or (len(run) == 1 == len(run[0].tokens) and not is_word(text))
    is_what_is_left = text == left or (is_one_run and set(text) == set(left))
    if is_what_is_left and (len(text) >= SHORTEST_BANK or spelled_out):
        return "Ignored the remaining letters, {}."
    if is_one_run and len(text) >= SHORTEST_BANK and list(text) == sorted(text):
        if text.startswith(LETTERS):
            return "Ignored the alphabet, {}."
        if len(set(text) ^ set(left)) <= 2 and (text[-1] >= left[-1:] or not spelled_out):
            return "Ignored the remaining letters, {}. They do not match the grid, so check its letters."
    is_board = len(run) == SIDE and len(text) == len(CELLS) and SIDE <= len(left) <= len(CELLS) - SIDE
    return "Ignored the solution, {}." if is_board and re.fullmatch(givens, text) else None  # . is any letter


def _is_spelled_out(entry: Entry) -> bool:
    return len(entry.tokens) > 1 and all(len(token.text) == 1 for token in entry.tokens)
