"""Which lines are a Gogen's words, and which are talk.

The *list* runs from the first to the last line in the usual style. A line beyond its ends is *doubtful*,
and the puzzle judges it: talk can hardly ever be traced, so it holds clues if a solution still exists.
"""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise
from statistics import median_low

from app.gogen.dictionary import is_word
from app.gogen.parse.entries import Entry, words_of
from app.gogen.puzzle import LETTERS, Gogen
from app.gogen.solve import WORK_PER_SECOND, Budget, OutOfWorkError, first_solutions
from app.reading.notes import Notes
from app.text import Line

JUDGING_WORK = WORK_PER_SECOND // 20
SHORTEST_TELLING = 5
HEADING = re.compile(
    r"(?i)(the )?(grid|board|puzzle|givens?|(given )?letters|words?|word ?list|clues|gogen|end|eof)"
)
STYLE_WEIGHTS = {"upper": 2, "lower": 1, "title": 1, "talk": 0.3}


class Judge:
    def __init__(self, givens: str, words: list[str]) -> None:
        self.givens, self.words, self.budget = givens, set(words), Budget(JUDGING_WORK)

    def solutions(self, words: set[str], most: int = 1) -> int:
        self.budget.spend(sum(map(len, words)))  # working out the bonds takes time too
        if not set("".join(words)) <= set(LETTERS):
            return 0
        return len(first_solutions(Gogen.of(self.givens, words), most, self.budget))

    @cached_property
    def sound_lists(self) -> list[set[str]]:
        """The list, or if it has a slip in it, what is left without the word that may hold the slip."""
        if self.solutions(self.words):
            return [self.words]
        return [self.words - {word} for word in sorted(self.words) if self.solutions(self.words - {word})]

    def fits(self, words: list[str]) -> bool:
        return any(self.solutions(sound | set(words)) for sound in self.sound_lists)

    def holds_clues(self, entry: Entry, style: str, touching: bool, may_be_title: bool) -> bool:
        own, words = _style(entry), entry.words
        try:
            if own == style:
                # A word that the dictionary lacks is more likely a clue with a slip in it than talk.
                sound = [word for word in words if may_be_title or len(word) < 4 or is_word(word)]
                return not self.sound_lists or self.fits(sound)
            # A name can often be traced by chance, and so can a sentence if the puzzle is loose.
            if own == "title" and len("".join(words)) < SHORTEST_TELLING:
                return False
            if own == "talk":
                return (
                    touching and _is_plain(entry) and self.fits(words) and self.solutions(self.words, 2) != 1
                )
            return self.fits(words)
        except OutOfWorkError:
            return own == style


def find_clues(before: list[Entry], after: list[Entry], givens: str, notes: Notes) -> list[Line]:
    """Each word, as the piece of its line that it is."""
    above, below = _weight(before), _weight(after)
    is_above = not after or (above > 2 * below and _usual_style(after) != "upper")
    entries, other_side = (before, after) if is_above else (after, before)
    if not entries:
        return []
    if is_above:
        notes.add("Read the words above the grid.")
    style = _usual_style(entries)
    touching = _touching(entries)
    talk = [entry for at, entry in enumerate(entries) if _is_heading(entries, at, touching)]
    entries = [entry for entry in entries if entry not in talk] or entries
    first, last = _ends_of_list(entries, style, touching)
    listed, judged = entries[first : last + 1], []
    judge = Judge(givens, [word for entry in listed for word in entry.words])
    _refuse_second_list(other_side, style, judge)
    for entry in entries[:first] + entries[last + 1 :]:
        alike, near = _style(entry) == style, entry.at in touching
        if not re.fullmatch("[A-Z]+", "".join(entry.words)):
            # A damaged word stays, to be reported.
            damaged = (alike and (near or style == "upper")) or (near and len(entry.tokens) == 1)
            (listed if damaged else talk).append(entry)
        elif judge.holds_clues(entry, style, near, may_be_title=entry.at < entries[first].at):
            judged.append(entry._replace(tokens=[token.strip("!?:.") for token in entry.tokens]))
        else:
            talk.append(entry)
    notes.ignore(entry.line for entry in talk + other_side)
    notes.quote("Read {} as part of the list of words.", [entry.line for entry in judged])
    return words_of(sorted(listed + judged, key=lambda entry: entry.at), notes)


def _is_plain(entry: Entry) -> bool:
    return all(token.text.isalpha() for token in entry.tokens)


def _style(entry: Entry) -> str:
    text = " ".join(token.text for token in entry.tokens)
    if entry.is_aside:
        return "talk"
    if text.isupper():
        return "upper"
    if text.islower() or (text[1:].islower() and entry.line.text.count(",") > 1):
        return "lower"
    return "title" if text.istitle() else "talk"


def _weight(entries: list[Entry]) -> float:
    return sum(
        len(entry.tokens) * min(STYLE_WEIGHTS[_style(entry)], 1) for entry in entries if _is_plain(entry)
    )


def _usual_style(entries: list[Entry]) -> str:
    words = Counter(_style(entry) for entry in entries if _is_plain(entry) for _ in entry.tokens)
    return max(STYLE_WEIGHTS, key=lambda style: words[style] * STYLE_WEIGHTS[style]) if words else ""


def _touching(entries: list[Entry]) -> set[int]:
    """The lines that are not set apart. In a double-spaced list, none is."""
    pairs = list(pairwise(sorted({entry.at for entry in entries})))
    gap = median_low(later - earlier for earlier, later in pairs) if len(pairs) > 2 else 1
    return {at for pair in pairs if pair[1] - pair[0] <= gap for at in pair}


def _is_heading(entries: list[Entry], at: int, touching: set[int]) -> bool:
    """BOARD or END may be a clue. It is not when it stands apart, or heads a list that it is unlike."""
    entry = entries[at]
    if not HEADING.fullmatch(" ".join(entry.words)) or len(entries) < 2:
        return False
    if entry.at not in touching:
        return True
    out_of_order = entry.words[0] in ("WORDS", "GOGEN") and entry.words > entries[1].words
    return at == 0 and (out_of_order or _style(entry) != _style(entries[1]))


def _ends_of_list(entries: list[Entry], style: str, touching: set[int]) -> tuple[int, int]:
    usual = [at for at, entry in enumerate(entries) if _is_plain(entry) and _style(entry) == style]
    singles = [at for at in usual if len(entries[at].tokens) == 1]
    if len(singles) > max(len(usual) - len(singles), 2):
        usual = singles
    longest = max(usual or range(len(entries)), key=lambda at: len(entries[at].tokens))
    sure = [at for at in usual if entries[at].at in touching] or [longest]
    if len(entries[longest].tokens) > sum(len(entries[at].tokens) for at in sure):
        sure = [longest]
    first, opening = sure[0], entries[0]
    # A phone gives the first word a capital.
    if first == 1 and style == "lower" and _style(opening) == "title" and opening.at + 1 == entries[1].at:
        first -= len(opening.tokens) == 1 and _is_plain(opening)
    return first, sure[-1]


def _refuse_second_list(other_side: list[Entry], style: str, judge: Judge) -> None:
    alike = [entry for entry in other_side if _is_plain(entry) and _style(entry) == style]
    words = [word for entry in alike for word in entry.words]
    is_long = len(words) > 3 and (style == "upper" or judge.holds_clues(alike[0], style, False, True))
    if is_long or len(words) == len(alike) > 1:
        raise alike[0].line.error("there are words both before and after the grid. Put them all on one side.")
