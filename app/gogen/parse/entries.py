"""Split the lines round a Gogen's grid into words, and drop what is plainly not a clue.

That includes list markers, comments, and what newspapers print with the puzzle: its solution, and the *bank*
of letters that remain to be placed.
"""

import re
from itertools import groupby
from typing import NamedTuple

from app.gogen.dictionary import is_word
from app.gogen.puzzle import CELLS, LETTERS, SIDE, Gogen, unplaced
from app.gogen.solve import WORK_PER_SECOND, solve
from app.reading.classify import Classified, Sort, classify
from app.text import Line, Notes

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
SHORTEST_BANK = 8
LIST_WORK = WORK_PER_SECOND // 20
FEWEST_LETTERS = 18  # A whole list of words uses at least this many different letters.
MOST_DRAWN_LINES = 40  # A grid, however it is drawn, and the talk round it fit in this many lines.


class Entry(NamedTuple):
    """A line, or part of one, that may hold clues."""

    at: int  # the line's index
    line: Line
    tokens: list[Line]
    is_aside: bool  # whether its label is about something other than words, as in "Level: Hard"

    @property
    def is_plain(self) -> bool:
        return all(token.text.isalpha() for token in self.tokens)

    @property
    def style(self) -> str:
        """The letter case: "upper", "lower" or "title". Any other mixture is "talk"."""
        text = " ".join(token.text for token in self.tokens)
        if self.is_aside:
            return "talk"
        if text.islower() or (text[1:].islower() and self.line.text.count(",") > 1):
            return "lower"
        if text.isupper():
            return "upper"
        return "title" if text.istitle() else "talk"

    @property
    def words(self) -> list[str]:
        """The tokens in capitals, without the punctuation of a sentence."""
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
        ignored.append(line.cut(len(rest.text)))
        if not is_aside:
            ignored.append(line.label)
        bare = rest.replace(MARKERS, " ")
        tokens = [bare.cut(*found.span()).strip("'`‘’") for found in TOKEN.finditer(bare.text)]
        if tokens := [token for token in tokens if token]:
            entries += _split_by_case(Entry(at, line.whole if is_aside else rest, tokens, is_aside))
    notes.ignore(ignored)
    notes.quote("Ignored the remaining letters, {}.", bank)
    return _without_letter_lists(entries, givens, notes)


def without_stray_lists(words: list[Line], givens: str, notes: Notes) -> list[Line]:
    """Drop a word that spells the remaining letters or the alphabet, if it makes the puzzle unsolvable."""
    texts = {word.text.upper(): word for word in words}
    lists = {}
    for text, word in texts.items():
        if note := _letter_list_note(text, [Entry(0, word, [word], False)], givens):
            lists[text] = note
    if not 0 < len(lists) < len(texts) or solve(Gogen.of(givens, texts), LIST_WORK).status != "none":
        return words
    for text, note in lists.items():
        notes.quote(note, [texts[text]])
    return [word for word in words if word.text.upper() not in lists]


def has_list(lines: list[Line]) -> bool:
    """Return whether the lines hold a list of words. Talk is seldom in capitals, and uses fewer letters."""
    sample = [line for line in classify(lines[:500]) if line]
    words = []
    for line in sample:
        if line.sort is not Sort.ROW and (listed := LISTED.search(MARKERS.sub(" ", line.text[:200]))):
            words += TOKEN.findall(listed[0])
    is_list = sum(map(str.isupper, words)) > 3 or len(set("".join(words).upper())) >= FEWEST_LETTERS
    return is_list and len(sample) - len(words) <= MOST_DRAWN_LINES


def words_of(entries: list[Entry], notes: Notes) -> list[Line]:
    if any(MARKERS.search(entry.line.text) for entry in entries):
        notes.add("Ignored the list's numbers, markers and punctuation.")
    notes.quote("Read {} as words, less the label.", [entry.line for entry in entries if entry.is_aside])
    return [token for entry in entries for token in entry.tokens]


def _split_by_case(entry: Entry) -> list[Entry]:
    """Separate talk from words in capitals on the same line, as in "try these FABLE HERB JIG"."""
    runs = [list(run) for _, run in groupby(entry.tokens, lambda token: token.text.isupper())]
    capitals = sum(token.text.isupper() and len(token.text) > 1 for token in entry.tokens)
    if len(runs) < 2 or capitals < 2 or 2 * capitals < len(entry.tokens):
        return [entry]
    lines = [Line(" ".join(word.text for word in run), entry.line.document, run[0].origin) for run in runs]
    return [entry._replace(line=line, tokens=run) for line, run in zip(lines, runs, strict=True)]


def _without_letter_lists(entries: list[Entry], givens: str, notes: Notes) -> list[Entry]:
    """Drop the remaining letters, the alphabet and the solution. Each may take up to five lines."""
    texts = ["".join(entry.words) for entry in entries]
    at, kept = 0, []
    while at < len(entries):
        for size in range(1, min(SIDE, len(entries) - at) + 1):
            run = entries[at : at + size]
            if note := _letter_list_note("".join(texts[at : at + size]), run, givens):
                notes.quote(note, [entry.line for entry in run])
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


def _letter_list_note(text: str, run: list[Entry], givens: str) -> str | None:
    """Return a note if `text`, the entries' letters, is the bank, the alphabet or the solution."""
    if len(text) > len(LETTERS) + 1 or len(set(text)) < len(text):
        return None
    left = "".join(unplaced(givens))
    spelled_out = all(map(_is_spelled_out, run))
    is_one_run = spelled_out or (len(run) == len(run[0].tokens) == 1 and not is_word(text))
    is_what_is_left = text == left or (is_one_run and set(text) == set(left))
    if is_what_is_left and (len(text) >= SHORTEST_BANK or spelled_out):
        return "Ignored the remaining letters, {}."
    if is_one_run and len(text) >= SHORTEST_BANK and list(text) == sorted(text):
        if text.startswith(LETTERS):
            return "Ignored the alphabet, {}."
        if len(set(text) ^ set(left)) <= 2 and (text[-1] >= left[-1:] or not spelled_out):
            return "Ignored the remaining letters, {}. They do not match the grid, so check its letters."
    is_board = len(run) == SIDE and len(text) == len(CELLS) and SIDE <= len(left) <= len(CELLS) - SIDE
    # The givens serve as a pattern, in which each blank is a dot and so matches any letter.
    return "Ignored the solution, {}." if is_board and re.fullmatch(givens, text) else None


def _is_spelled_out(entry: Entry) -> bool:
    return len(entry.tokens) > 1 and all(len(token.text) == 1 for token in entry.tokens)
