"""Which lines are a Gogen's words, and which are talk.

The *list* runs from the first to the last line in the usual style. A line beyond its ends is *doubtful*.
"""

import re
from collections import Counter
from itertools import chain, pairwise
from statistics import median_low

from app.gogen.parse.entries import Entry, entries_in, words_of
from app.gogen.parse.judge import Judge
from app.reading.classify import Classified
from app.reading.notes import Notes
from app.text import Line

HEADING = re.compile(
    r"(THE )?(GRID|BOARD|PUZZLE|GIVENS?|(GIVEN )?LETTERS|WORDS?|WORD ?LIST|CLUES|GOGEN|END|EOF)"
)
STYLE_WEIGHTS = {"upper": 2, "lower": 1, "title": 1, "talk": 0.3}
LONGEST_SIGN_OFF = 2  # lines


def find_clues(above: list[Classified], below: list[Classified], givens: str, notes: Notes) -> list[Line]:
    """Each word, as the piece of its line that it is."""
    before, after = entries_in(above, givens, notes), entries_in(below, givens, notes)
    is_above = not after or (_weight(before) > 2 * _weight(after) and _usual_style(after) != "upper")
    entries, other_side = (before, after) if is_above else (after, before)
    if not entries or (is_above and all(HEADING.fullmatch(" ".join(entry.words)) for entry in entries)):
        return []
    if is_above:
        notes.add("Read the words above the grid.")
    style = _usual_style(entries)
    touching = _touching(entries)
    talk = [entry for at, entry in enumerate(entries) if _is_heading(entries, at, touching)]
    entries = [entry for entry in entries if entry not in talk] or entries
    first, last = _ends_of_list(entries, style, touching)
    listed, doubtful, judged = entries[first : last + 1], entries[:first] + entries[last + 1 :], []
    judge = Judge(givens, listed, style)
    _refuse_second_list(other_side, judge)
    mostly_doubtful = len(doubtful) > len(listed) + LONGEST_SIGN_OFF
    for entry in doubtful:
        near = entry.at in touching
        if not re.fullmatch("[A-Z]+", "".join(entry.words)):
            # A damaged word stays, to be reported.
            is_word = near and (entry.style == style or len(entry.tokens) == 1 or mostly_doubtful)
            (listed if is_word or entry.style == style == "upper" else talk).append(entry)
        elif judge.holds_clues(entry, near, may_be_title=entry.at < entries[first].at):
            tokens = [word for token in entry.tokens if (word := token.strip("!?:."))]
            judged.append(entry._replace(tokens=tokens))
        else:
            talk.append(entry)
    notes.ignore(entry.line for entry in talk + other_side)
    notes.quote("Read {} as part of the list of words.", [entry.line for entry in judged])
    return words_of(sorted(listed + judged, key=lambda entry: entry.at), notes)


def _weight(entries: list[Entry]) -> float:
    return sum(len(entry.tokens) * min(STYLE_WEIGHTS[entry.style], 1) for entry in entries if entry.is_plain)


def _usual_style(entries: list[Entry]) -> str:
    words = Counter(chain(*([entry.style] * len(entry.tokens) for entry in entries if entry.is_plain)))
    return max(STYLE_WEIGHTS, key=lambda style: words[style] * STYLE_WEIGHTS[style]) if words else ""


def _touching(entries: list[Entry]) -> set[int]:
    """The lines that are not set apart, alone or as a short block. In a double-spaced list, none is."""
    places = sorted({entry.at for entry in entries})
    usual_gap = median_low(later - earlier for earlier, later in pairwise(places)) if len(places) > 3 else 1
    blocks = [places[:1]]
    for at in places[1:]:
        if at - blocks[-1][-1] > usual_gap:
            blocks.append([])
        blocks[-1].append(at)
    shortest = LONGEST_SIGN_OFF if max(map(len, blocks)) > LONGEST_SIGN_OFF + 1 else 1
    return {at for block in blocks if len(block) > shortest for at in block}


def _is_heading(entries: list[Entry], at: int, touching: set[int]) -> bool:
    """BOARD or END may be a clue. It is not when it stands apart, or heads a list that it is unlike."""
    entry = entries[at]
    if not HEADING.fullmatch(" ".join(entry.words)) or len(entries) < 2:
        return False
    if entry.at not in touching:
        return True
    out_of_order = entry.words[0] in ("WORDS", "GOGEN") and entry.words > entries[1].words
    return at == 0 and (out_of_order or entry.style != entries[1].style)


def _ends_of_list(entries: list[Entry], style: str, touching: set[int]) -> tuple[int, int]:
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
    if first == 1 and style == "lower" and opening.style == "title" and opening.at + 1 == entries[1].at:
        first -= len(opening.tokens) == 1 and opening.is_plain
    return first, sure[-1]


def _refuse_second_list(other_side: list[Entry], judge: Judge) -> None:
    alike = [entry for entry in other_side if entry.is_plain and entry.style == judge.style]
    alike = [entry for entry in alike if not HEADING.fullmatch(" ".join(entry.words))]
    words = [word for entry in alike for word in entry.words]
    is_long = len(words) > 3 and (judge.style == "upper" or judge.holds_clues(alike[0], False, True))
    if is_long or len(words) == len(alike) > 1:
        raise alike[0].line.error("there are words both before and after the grid. Put them all on one side.")
