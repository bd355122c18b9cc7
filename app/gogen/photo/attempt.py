"""An attempt at one grid: from the candidates to a transcript, with its corrections and its doubts."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment

from app.gogen.dictionary import is_word
from app.gogen.photo import candidates
from app.gogen.photo.candidates import Candidate
from app.gogen.photo.lines import LABELS, Word
from app.gogen.photo.lists import Block, before_gaps, is_at_an_end
from app.gogen.photo.search import RIVAL_MARGIN, Choice, Item, choose, puzzle_of
from app.gogen.photo.transcript import Transcript, note
from app.gogen.puzzle import BLANK, CELLS, LETTERS, SIDE, put
from app.gogen.repair import diagnose
from app.gogen.solve import WORK_PER_SECOND, Budget, solve
from app.picture_reader.printed import Floats

Letters = dict[int, Floats]  # each inked cell's costs of A to Y

ALL_WORK, ONE_LIST_WORK = 2 * WORK_PER_SECOND, WORK_PER_SECOND // 2
FEWEST_WORDS = 3
WORD_WORTH = 4.0  # so that a longer list wins, even with a correction
LEFT_OUT_COST, LABEL_COST = 12.0, 0.5
NO_INK_COST = 12.0
SURE = 1.0  # the cost of a clear reading
SMUDGE = 2.0  # faint ink that costs more than this is no letter
BOLD = 7.5  # a correction that costs more is not sure, though the puzzle solves with it


@dataclass(frozen=True)
class Attempt:
    transcript: Transcript
    block: Block
    solutions: int
    is_another_game: bool = False

    def changed(self, *codes: str, **fields: Any) -> "Attempt":
        return replace(
            self, transcript=replace(self.transcript, codes=[*self.transcript.codes, *codes], **fields)
        )

    def with_own(self, letters: Letters) -> "Attempt":
        """No checksum vouches for pencilled letters, since a player may be wrong."""
        own = BLANK * len(CELLS)
        if not (letters := {cell: costs for cell, costs in letters.items() if costs.min() < SMUDGE}):
            return self
        for cell, costs in sorted(letters.items(), key=lambda each: each[1].min()):
            taken = f"{self.transcript.givens}{own}"
            own = put(own, cell, next(LETTERS[at] for at in costs.argsort() if LETTERS[at] not in taken))
        unclear = [cell for cell, costs in letters.items() if costs[LETTERS.index(own[cell])] > SURE]
        doubtful = sorted([*self.transcript.doubtful_cells, *unclear])
        return self.changed(note("own", *(own[cell] for cell in letters)), own=own, doubtful_cells=doubtful)


def judge(letters: Letters, lists: list[Block]) -> Attempt:
    cells, budget = list(letters), Budget(ALL_WORK)
    givens = [
        sorted([*candidates.for_letter(costs), Candidate(NO_INK_COST, "")]) for costs in letters.values()
    ]
    best: tuple[float, Block, Choice] | None = None
    # A first pass takes each list as it stands, so that the second has something to beat.
    for dearest in (RIVAL_MARGIN, np.inf):
        for block in (each for each in lists if len(each) >= FEWEST_WORDS):
            items = [*givens, *(_item(word, block) for word in block)]
            worth = sum(WORD_WORTH - min(word.candidates[0].cost, 2 * WORD_WORTH) / 1.5 for word in block)
            own = Budget(allowed := min(ONE_LIST_WORK, budget.left))
            choice = choose(cells, items, own, min(dearest, worth - best[0] if best else np.inf))
            budget.left -= allowed - own.left
            if choice and (not best or worth - choice.cost > best[0]):
                best = worth - choice.cost, block, choice
    if best and (best[2].solutions == 1 or 2 * len(best[1]) > len(_wordiest(lists))):
        return Attempt(_described(letters, *best[1:]), best[1], best[2].solutions)
    return as_it_stands(letters, lists)


def as_it_stands(letters: Letters, lists: list[Block]) -> Attempt:
    """With no checksum, everything that is not plain to see is doubtful."""
    block = _wordiest(lists)
    costs = np.array(list(letters.values())).reshape(len(letters), len(LETTERS))
    texts = [LETTERS[at] for at in linear_sum_assignment(costs)[1]]
    texts += ["" if word.seen in LABELS else _item(word, block)[0].text for word in block]
    attempt = Attempt(_described(letters, block, Choice(texts, 0, 0)), block, 0)
    puzzle = puzzle_of(list(letters), texts)
    if not (letters and puzzle.words) or solve(puzzle, ONE_LIST_WORK).status != "none":
        return attempt
    return attempt.changed(
        doubtful_words=sorted({*attempt.transcript.doubtful_words, *diagnose(puzzle).conflict})
    )


def _wordiest(lists: list[Block]) -> Block:
    def worth(block: Block) -> int:
        return sum(2 if len(word.seen) > 2 and is_word(word.seen) else -1 for word in block)

    return max([[], *(block for block in lists if len(block) >= FEWEST_WORDS)], key=worth)


def _item(word: Word, block: Block) -> Item:
    if not is_at_an_end(word, block):
        return word.candidates
    if len(word.seen) < 3:
        return [Candidate(0, "")]
    leaving = word.candidates[0].cost + LABEL_COST if word.seen in LABELS else LEFT_OUT_COST
    return sorted([*word.candidates, Candidate(leaving, "")])


def _described(letters: Letters, block: Block, choice: Choice) -> Transcript:
    puzzle, is_checked = puzzle_of(list(letters), choice.texts), choice.solutions == 1
    notes, cells, words = [], [], []
    for at, (cell, costs) in enumerate(letters.items()):
        text, seen = choice.texts[at], LETTERS[costs.argmin()]
        cost = costs[LETTERS.index(text)] if text else NO_INK_COST
        if text != seen:
            notes.append(note("cell" if text else "empty", cell // SIDE + 1, cell % SIDE + 1, *text, seen))
        if at in choice.contested or cost > (BOLD if is_checked else SURE):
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
        words.append(text := choice.texts[len(letters) + block.index(word)] or word.seen)
        notes.append(note("gap", text))
    if left_out:
        notes.append(note("left-out", *left_out))
    return Transcript(
        puzzle.givens, list(puzzle.words), BLANK * len(CELLS), cells, sorted({*words, *left_out}), notes
    )


def _is_doubtful(word: Word, text: str, is_checked: bool) -> bool:
    is_unclear = candidates.likeliest(word.costs).cost > SURE
    if not is_word(text) or text == word.seen:
        return not is_word(text) or (is_unclear and not is_checked)
    # A short word is too easily traced for the solver to vouch for it.
    is_bold = any(each.text == text and each.cost > BOLD for each in word.candidates)
    return is_bold or not is_checked or (is_unclear and len(text) <= 3)
