"""Choosing among the readings of a grid and its words, with the solver as a checksum.

An *item* is one given or one word, as its candidates with the cheapest first. A candidate with no text leaves
the item out. The cheapest reading of all the items that has a solution wins. Where it differs from what was
seen, the transcript notes a correction. Where a rival that also solves differs from it, there is a doubt.
"""

import heapq
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment

from app.gogen.dictionary import is_word
from app.gogen.photo import Transcript, note
from app.gogen.photo.words import LABELS, MOST_CANDIDATES, Block, Candidate, Word, before_gaps, is_at_an_end
from app.gogen.puzzle import BLANK, CELLS, LETTERS, NO_GIVENS, SIDE, Gogen, put
from app.gogen.repair import diagnose
from app.gogen.solve import WORK_PER_SECOND, Budget, OutOfWorkError, first_solutions, solve
from app.picture_reader.pages import Floats

Letters = dict[int, Floats]  # the costs of A to Y in each cell that has ink
Item = Sequence[Candidate]

ALL_WORK, ONE_LIST_WORK, ONE_READING_WORK = 2 * WORK_PER_SECOND, WORK_PER_SECOND // 2, WORK_PER_SECOND // 20
SET_UP_WORK = 150  # for each reading
FEWEST_WORDS = 3
WORD_WORTH = 4.0  # each word earns this, so that a longer list wins even if it needs a correction
LEFT_OUT_COST, LABEL_COST, NO_INK_COST = 12.0, 0.5, 12.0
SEVERAL_COST = 6.0  # of having several solutions, since a printed puzzle has one
RIVAL_MARGIN = 4.0  # a reading this near in cost to the best is its rival
MOST_READING_COST = 32.0  # above the cheapest candidates
CLEAR_COST = 1.0  # a letter or word that costs more is unclear
SMUDGE_COST = 2.0  # faint ink that costs more is not a letter
BOLD_COST = 7.5  # a correction that costs more is doubtful, even though the puzzle solves with it


@dataclass
class Choice:
    texts: list[str]  # one for each item
    cost: float  # above the cheapest candidates
    solutions: int  # 0, 1, or 2 for more
    contested: set[int] = field(default_factory=set)  # the items that a rival reads differently


@dataclass(frozen=True)
class Attempt:
    transcript: Transcript
    block: Block  # the words that were taken for the list
    solutions: int
    is_another_game: bool = False

    def changed(self, *codes: str, **fields: Any) -> "Attempt":
        """Return a copy whose transcript has these notes added and these fields replaced."""
        transcript = replace(self.transcript, codes=[*self.transcript.codes, *codes], **fields)
        return replace(self, transcript=transcript)

    def with_own(self, letters: Letters) -> "Attempt":
        """Add the player's own letters. The solver cannot check them, since the player may be wrong."""
        letters = {cell: costs for cell, costs in letters.items() if costs.min() < SMUDGE_COST}
        if not letters:
            return self
        own = NO_GIVENS
        for cell in sorted(letters, key=lambda cell: letters[cell].min()):
            taken = f"{self.transcript.givens}{own}"
            free = [LETTERS[at] for at in letters[cell].argsort() if LETTERS[at] not in taken]
            own = put(own, cell, free[0])
        unclear = [cell for cell, costs in letters.items() if costs[LETTERS.index(own[cell])] > CLEAR_COST]
        doubtful = sorted([*self.transcript.doubtful_cells, *unclear])
        return self.changed(note("own", *(own[cell] for cell in letters)), own=own, doubtful_cells=doubtful)


def judge(letters: Letters, lists: list[Block]) -> Attempt:
    """Return the best reading that solves, of all the lists. If none solves, take the letters as seen."""
    cells, budget = list(letters), Budget(ALL_WORK)
    likeliest = [sorted(map(Candidate, costs.tolist(), LETTERS)) for costs in letters.values()]
    givens = [sorted([*ranked[:MOST_CANDIDATES], Candidate(NO_INK_COST, "")]) for ranked in likeliest]
    lists = [block for block in lists if len(block) >= FEWEST_WORDS]
    best_score, best_block, best = -np.inf, [], None
    # The first pass tries only cheap readings, so that the second has a score to beat and can stop early.
    for most_cost in (RIVAL_MARGIN, MOST_READING_COST):
        for block in lists:
            items = [*givens, *(_item_for(word, block) for word in block)]
            worth = sum(WORD_WORTH - min(word.candidates[0].cost, 2 * WORD_WORTH) / 1.5 for word in block)
            allowed = min(ONE_LIST_WORK, budget.left)
            share = Budget(allowed)
            choice = _choose(cells, items, share, min(most_cost, worth - best_score))
            budget.left -= allowed - share.left
            if choice and worth - choice.cost > best_score:
                best_score, best_block, best = worth - choice.cost, block, choice
    if best and (best.solutions == 1 or 2 * len(best_block) > len(_wordiest(lists))):
        return Attempt(_transcript_of(letters, best_block, best), best_block, best.solutions)
    return as_seen(letters, lists)


def as_seen(letters: Letters, lists: list[Block]) -> Attempt:
    """Take the likeliest letters and words without the solver's help, and doubt all that are unclear."""
    block = _wordiest(lists)
    costs = np.array(list(letters.values())).reshape(len(letters), len(LETTERS))
    texts = [LETTERS[at] for at in linear_sum_assignment(costs)[1]]
    texts += ["" if word.seen in LABELS else _item_for(word, block)[0].text for word in block]
    attempt = Attempt(_transcript_of(letters, block, Choice(texts, 0, 0)), block, 0)
    puzzle = _puzzle_of(list(letters), texts)
    if not (letters and puzzle.words) or solve(puzzle, ONE_LIST_WORK).status != "none":
        return attempt
    doubtful = {*attempt.transcript.doubtful_words, *diagnose(puzzle).conflict}
    return attempt.changed(doubtful_words=sorted(doubtful))


def _wordiest(lists: list[Block]) -> Block:
    def worth(block: Block) -> int:
        return sum(2 if len(word.seen) > 2 and is_word(word.seen) else -1 for word in block)

    return max([[], *(block for block in lists if len(block) >= FEWEST_WORDS)], key=worth)


def _item_for(word: Word, block: Block) -> Item:
    """Return a word's candidates. At the top or bottom of a column, one of them is to leave it out."""
    if not is_at_an_end(word, block):
        return word.candidates
    if len(word.seen) < 3:
        return [Candidate(0, "")]
    leaving = word.candidates[0].cost + LABEL_COST if word.seen in LABELS else LEFT_OUT_COST
    return sorted([*word.candidates, Candidate(leaving, "")])


def _puzzle_of(cells: Sequence[int], texts: Sequence[str]) -> Gogen:
    """Build the puzzle in which the first texts are the givens of these cells, and the rest are words."""
    letters = dict(zip(cells, texts, strict=False))
    return Gogen.of("".join(letters.get(cell) or BLANK for cell in CELLS), filter(None, texts[len(cells) :]))


def _choose(cells: Sequence[int], items: Sequence[Item], budget: Budget, most_cost: float) -> Choice | None:
    """Return the cheapest reading that solves, with the items that its rivals contest."""
    found: list[Choice] = []
    with suppress(OutOfWorkError):
        for cost, texts in _cheapest_first(items):
            if cost > min([most_cost, *(choice.cost + RIVAL_MARGIN for choice in found)]):
                break
            budget.spend(SET_UP_WORK)
            givens = list(filter(None, texts[: len(cells)]))
            if len(set(givens)) < len(givens):
                continue
            if count := _count_solutions(_puzzle_of(cells, texts), budget):
                found.append(Choice(texts, cost + SEVERAL_COST if count > 1 else cost, count))
    if not found:
        return None
    best = min(found, key=lambda choice: choice.cost)
    for rival in found:
        if rival.cost < best.cost + RIVAL_MARGIN:
            best.contested |= {at for at, text in enumerate(rival.texts) if text and text != best.texts[at]}
    return best


def _count_solutions(puzzle: Gogen, budget: Budget) -> int:
    share = Budget(ONE_READING_WORK)
    try:
        return len(first_solutions(puzzle, 2, share))
    except OutOfWorkError:
        return 0
    finally:
        budget.spend(ONE_READING_WORK - share.left)


def _cheapest_first(items: Sequence[Item]) -> Iterator[tuple[float, list[str]]]:
    """Yield every mixture of candidates. To avoid repeats, items before the last changed one stay fixed."""
    waiting = [(0.0, 0, (0,) * len(items))]
    while waiting:
        cost, first, picks = heapq.heappop(waiting)
        yield cost, [item[pick].text for item, pick in zip(items, picks, strict=True)]
        for at in range(first, len(items)):
            if (pick := picks[at]) + 1 < len(items[at]):
                extra = items[at][pick + 1].cost - items[at][pick].cost
                heapq.heappush(waiting, (cost + extra, at, (*picks[:at], pick + 1, *picks[at + 1 :])))


def _transcript_of(letters: Letters, block: Block, choice: Choice) -> Transcript:
    puzzle, is_checked = _puzzle_of(list(letters), choice.texts), choice.solutions == 1
    notes, cells, words = [], [], []
    for at, (cell, costs) in enumerate(letters.items()):
        text, seen = choice.texts[at], LETTERS[costs.argmin()]
        cost = costs[LETTERS.index(text)] if text else NO_INK_COST
        if text != seen:
            notes.append(note("cell" if text else "empty", cell // SIDE + 1, cell % SIDE + 1, *text, seen))
        if at in choice.contested or cost > (BOLD_COST if is_checked else CLEAR_COST):
            cells.append(cell)
    left_out = []
    for at, word in enumerate(block, len(letters)):
        if not (text := choice.texts[at]):
            if word.seen not in LABELS and len(word.seen) > 2:
                left_out.append(word.seen)
            continue
        if text != word.seen:
            notes.append(note("word", word.seen, text))
        if at in choice.contested or _is_doubtful(word, text, is_checked):
            words.append(text)
    for word in before_gaps(block):
        text = choice.texts[len(letters) + block.index(word)] or word.seen
        words.append(text)
        notes.append(note("gap", text))
    if left_out:
        notes.append(note("left-out", *left_out))
    doubtful_words = sorted({*words, *left_out})
    return Transcript(puzzle.givens, list(puzzle.words), NO_GIVENS, cells, doubtful_words, notes)


def _is_doubtful(word: Word, text: str, is_checked: bool) -> bool:
    is_unclear = word.seen_cost > CLEAR_COST
    if not is_word(text):
        return True
    if text == word.seen:
        return is_unclear and not is_checked
    is_bold = any(candidate.text == text and candidate.cost > BOLD_COST for candidate in word.candidates)
    # A short word is so easy to trace that a solution does not confirm it.
    return is_bold or not is_checked or (is_unclear and len(text) <= 3)
