"""Decide which lines hold a Gogen's words, and which are talk.

The *list* runs from the first to the last line in the usual letter case. A line beyond its ends is
*doubtful*, and the puzzle itself settles the doubt: clues can be traced in it, and talk hardly ever can.
"""

import re
from collections import Counter
from itertools import pairwise
from statistics import median_low

from propcache.api import cached_property

from app.gogen.dictionary import is_word
from app.gogen.parse.entries import Entry, entries_in, words_of
from app.gogen.puzzle import LETTERS, Gogen
from app.gogen.solve import WORK_PER_SECOND, Budget, OutOfWorkError, first_solutions
from app.reading.classify import Classified
from app.text import Line, Notes

HEADING = re.compile(
    r"(THE )?(GRID|BOARD|PUZZLE|GIVENS?|(GIVEN )?LETTERS|WORDS?|WORD ?LIST|CLUES|GOGEN|END|EOF)"
)
STYLE_WEIGHTS = {"upper": 2, "lower": 1, "title": 1, "talk": 0.3}
LONGEST_SIGN_OFF = 2  # lines
JUDGING_WORK = WORK_PER_SECOND // 20
# A line that stands apart needs this many letters, because "Sam" or "ta" can often be traced by chance.
FEWEST_LETTERS_APART = {"title": 5, "upper": 3, "lower": 3}


def find_clues(above: list[Classified], below: list[Classified], givens: str, notes: Notes) -> list[Line]:
    """Return the puzzle's words from the lines above or below its grid."""
    before, after = entries_in(above, givens, notes), entries_in(below, givens, notes)
    is_above = not after or (_weight(before) > 2 * _weight(after) and _usual_style(after) != "upper")
    entries, other_side = (before, after) if is_above else (after, before)
    if not entries or (is_above and all(map(_reads_as_heading, entries))):
        return []
    if is_above:
        notes.add("Read the words above the grid.")
    style = _usual_style(entries)
    touching = _touching(entries)
    talk = [entry for at, entry in enumerate(entries) if _is_heading(entries, at, touching)]
    entries = [entry for entry in entries if entry not in talk] or entries
    first, last = _ends_of_list(entries, style, touching)
    listed, doubtful = entries[first : last + 1], entries[:first] + entries[last + 1 :]
    judge = Judge(givens, listed, style)
    _refuse_second_list(other_side, judge)
    mostly_doubtful = len(doubtful) > len(listed) + LONGEST_SIGN_OFF
    judged = []
    for entry in doubtful:
        near = entry.at in touching
        if not re.fullmatch("[A-Z]+", "".join(entry.words)):
            looks_listed = near and (entry.style == style or len(entry.tokens) == 1 or mostly_doubtful)
            if looks_listed or entry.style == style == "upper":
                listed.append(entry)  # Keep a damaged word, so that it is reported.
            else:
                talk.append(entry)
        elif judge.holds_clues(entry, near, may_be_title=entry.at < entries[first].at):
            tokens = [token.strip("!?:.") for token in entry.tokens]
            judged.append(entry._replace(tokens=[token for token in tokens if token]))
        else:
            talk.append(entry)
    notes.ignore(entry.line for entry in talk + other_side)
    notes.quote("Read {} as part of the list of words.", [entry.line for entry in judged])
    return words_of(sorted(listed + judged, key=lambda entry: entry.at), notes)


def _weight(entries: list[Entry]) -> float:
    return sum(len(entry.tokens) * min(STYLE_WEIGHTS[entry.style], 1) for entry in entries if entry.is_plain)


def _usual_style(entries: list[Entry]) -> str:
    words = Counter[str]()
    for entry in entries:
        if entry.is_plain:
            words[entry.style] += len(entry.tokens)
    return max(STYLE_WEIGHTS, key=lambda style: words[style] * STYLE_WEIGHTS[style]) if words else ""


def _touching(entries: list[Entry]) -> set[int]:
    """Return the indexes of the lines that no unusual gap sets apart, alone or in a short block."""
    places = sorted({entry.at for entry in entries})
    usual_gap = median_low(later - earlier for earlier, later in pairwise(places)) if len(places) > 3 else 1
    blocks = [places[:1]]
    for at in places[1:]:
        if at - blocks[-1][-1] > usual_gap:
            blocks.append([])
        blocks[-1].append(at)
    shortest = LONGEST_SIGN_OFF if max(map(len, blocks)) > LONGEST_SIGN_OFF + 1 else 1
    return {at for block in blocks if len(block) > shortest for at in block}


def _reads_as_heading(entry: Entry) -> bool:
    return bool(HEADING.fullmatch(" ".join(entry.words)))


def _is_heading(entries: list[Entry], at: int, touching: set[int]) -> bool:
    """A word such as BOARD or END is a heading if it stands apart, or comes first and is unlike the rest."""
    entry = entries[at]
    if not _reads_as_heading(entry) or len(entries) < 2:
        return False
    if entry.at not in touching:
        return True
    out_of_order = entry.words[0] in ("WORDS", "GOGEN") and entry.words > entries[1].words
    return at == 0 and (out_of_order or entry.style != entries[1].style)


def _ends_of_list(entries: list[Entry], style: str, touching: set[int]) -> tuple[int, int]:
    """Return the indexes of the first and last entries that are surely clues."""
    usual = [at for at, entry in enumerate(entries) if entry.is_plain and entry.style == style]
    singles = [at for at in usual if len(entries[at].tokens) == 1]
    if len(singles) > max(len(usual) - len(singles), 2):
        usual = singles
    longest = max(usual or range(len(entries)), key=lambda at: len(entries[at].tokens))
    sure = [at for at in usual if entries[at].at in touching] or [longest]
    if len(entries[longest].tokens) > sum(len(entries[at].tokens) for at in sure):
        sure = [longest]
    first, opening = sure[0], entries[0]
    # A phone gives the first word a capital.
    is_capitalised = style == "lower" and opening.style == "title" and len(opening.tokens) == 1
    if first == 1 and is_capitalised and opening.is_plain and opening.at + 1 == entries[1].at:
        first = 0
    return first, sure[-1]


class Judge:
    """Decides whether a doubtful line holds clues, by solving the puzzle with the line's words added."""

    def __init__(self, givens: str, listed: list[Entry], style: str) -> None:
        self.givens, self.style = givens, style
        self.words = {word for entry in listed for word in entry.words}
        self.is_one_per_line = all(len(entry.tokens) == 1 for entry in listed)
        self.budget = Budget(JUDGING_WORK)

    def holds_clues(self, entry: Entry, touching: bool, may_be_title: bool) -> bool:
        try:
            if entry.style == self.style:
                return self._fits(entry.words) or self._has_a_slip(entry.words, touching, may_be_title)
            if entry.style == "talk":
                return touching and entry.is_plain and self._lacks_words and self._fits(entry.words)
            is_enough = touching or len("".join(entry.words)) >= FEWEST_LETTERS_APART[entry.style]
            return is_enough and self._fits(entry.words)
        except OutOfWorkError:
            return entry.style == self.style

    def _has_a_slip(self, words: list[str], touching: bool, may_be_title: bool) -> bool:
        """Return whether the words are clues of which one is mistyped, rather than talk."""
        misfits = [word for word in words if not self._fits([word])]
        if len(misfits) != 1 or (may_be_title and len(words) == 1):
            return not self._solvable_lists
        # The misfit is a clue if the puzzle needs more words, or if the dictionary lacks it. A puzzle that
        # needs more words can trace most of a phrase by chance, so the line must also be laid out as a clue.
        is_phrase = self.is_one_per_line and len(words) > 1 and not touching
        return (not is_phrase and self._lacks_words) or (len(misfits[0]) > 3 and not is_word(misfits[0]))

    def _fits(self, words: list[str]) -> bool:
        return any(self._count_solutions(solvable | set(words)) for solvable in self._solvable_lists)

    @cached_property
    def _lacks_words(self) -> bool:
        return self._count_solutions(self.words, most=2) > 1

    @cached_property
    def _solvable_lists(self) -> list[set[str]]:
        """The list if it can be solved, or else each list that can be solved with one word left out."""
        if self._count_solutions(self.words):
            return [self.words]
        shorter = (self.words - {word} for word in sorted(self.words))
        return [words for words in shorter if self._count_solutions(words)]

    def _count_solutions(self, words: set[str], most: int = 1) -> int:
        self.budget.spend(sum(map(len, words)))  # Working out which letters must touch takes time too.
        if not set("".join(words)) <= set(LETTERS):
            return 0
        return len(first_solutions(Gogen.of(self.givens, words), most, self.budget))


def _refuse_second_list(other_side: list[Entry], judge: Judge) -> None:
    """Refuse a text that also has a list of words on the other side of its grid."""
    alike = [entry for entry in other_side if entry.is_plain and entry.style == judge.style]
    alike = [entry for entry in alike if not _reads_as_heading(entry)]
    words = [word for entry in alike for word in entry.words]
    is_long = len(words) > 3 and (
        judge.style == "upper" or judge.holds_clues(alike[0], touching=False, may_be_title=True)
    )
    if is_long or len(words) == len(alike) > 1:
        raise alike[0].line.error("there are words both before and after the grid. Put them all on one side.")
