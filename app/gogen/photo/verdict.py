"""From the options for each given and word to one reading, with its corrections and its doubts."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment

from app.gogen.dictionary import is_word
from app.gogen.photo import options
from app.gogen.photo.checksum import RIVAL_MARGIN, Choice, Slot, choose, puzzle_of
from app.gogen.photo.lines import LABELS, Word
from app.gogen.photo.lists import Block, before_gaps, is_at_an_end
from app.gogen.photo.options import Option
from app.gogen.photo.sighting import Sighting
from app.gogen.puzzle import BLANK, CELLS, LETTERS, cell_name, put
from app.gogen.repair import diagnose
from app.gogen.solve import WORK_PER_SECOND, Budget, solve
from app.pictures.printed import Floats
from app.text import listed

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
class Verdict:
    sighting: Sighting
    block: Block
    solutions: int

    def changed(self, **fields: Any) -> "Verdict":
        return replace(self, sighting=replace(self.sighting, **fields))

    def with_own(self, letters: Letters) -> "Verdict":
        """No checksum vouches for pencilled letters, since a player may be wrong."""
        own = BLANK * len(CELLS)
        if not (letters := {cell: costs for cell, costs in letters.items() if costs.min() < SMUDGE}):
            return self
        for cell, costs in sorted(letters.items(), key=lambda each: each[1].min()):
            taken = f"{self.sighting.givens}{own}"
            own = put(own, cell, next(LETTERS[at] for at in costs.argsort() if LETTERS[at] not in taken))
        unclear = [cell for cell, costs in letters.items() if costs[LETTERS.index(own[cell])] > SURE]
        note = f"Took {listed([own[cell] for cell in letters])} for your own, and not for givens."
        doubtful, notes = sorted([*self.sighting.doubtful_cells, *unclear]), [*self.sighting.notes, note]
        return self.changed(own=own, doubtful_cells=doubtful, notes=notes)

    def doubting_givens(self, cells: list[int]) -> "Verdict":
        note = "More than the usual nine letters are in the grid. Are they printed, your own, or a solution?"
        return self.changed(doubtful_cells=cells, notes=[*self.sighting.notes, note])


def judge(letters: Letters, lists: list[Block]) -> Verdict:
    cells, budget = list(letters), Budget(ALL_WORK)
    givens = [sorted([*options.for_letter(costs), Option(NO_INK_COST, "")]) for costs in letters.values()]
    best: tuple[float, Block, Choice] | None = None
    # A first pass takes each list as it stands, so that the second has something to beat.
    for dearest in (RIVAL_MARGIN, np.inf):
        for block in (each for each in lists if len(each) >= FEWEST_WORDS):
            slots = [*givens, *(_slot(word, block) for word in block)]
            worth = sum(WORD_WORTH - min(word.options[0].cost, 2 * WORD_WORTH) / 1.5 for word in block)
            own = Budget(allowed := min(ONE_LIST_WORK, budget.left))
            choice = choose(cells, slots, own, min(dearest, worth - best[0] if best else np.inf))
            budget.left -= allowed - own.left
            if choice and (not best or worth - choice.cost > best[0]):
                best = worth - choice.cost, block, choice
    if best and (best[2].solutions == 1 or 2 * len(best[1]) > len(_wordiest(lists))):
        return Verdict(_described(letters, *best[1:]), best[1], best[2].solutions)
    return as_it_stands(letters, lists)


def as_it_stands(letters: Letters, lists: list[Block]) -> Verdict:
    """With no checksum, everything that is not plain to see is doubtful."""
    block = _wordiest(lists)
    costs = np.array(list(letters.values())).reshape(len(letters), len(LETTERS))
    texts = [LETTERS[at] for at in linear_sum_assignment(costs)[1]]
    texts += ["" if word.seen in LABELS else _slot(word, block)[0].text for word in block]
    verdict = Verdict(_described(letters, block, Choice(texts, 0, 0)), block, 0)
    puzzle = puzzle_of(list(letters), texts)
    if not (letters and puzzle.words) or solve(puzzle, ONE_LIST_WORK).status != "none":
        return verdict
    return verdict.changed(
        doubtful_words=sorted({*verdict.sighting.doubtful_words, *diagnose(puzzle).conflict})
    )


def _wordiest(lists: list[Block]) -> Block:
    def worth(block: Block) -> int:
        return sum(2 if len(word.seen) > 2 and is_word(word.seen) else -1 for word in block)

    return max([[], *(block for block in lists if len(block) >= FEWEST_WORDS)], key=worth)


def _slot(word: Word, block: Block) -> Slot:
    if not is_at_an_end(word, block):
        return word.options
    if len(word.seen) < 3:
        return [Option(0, "")]
    leaving = word.options[0].cost + LABEL_COST if word.seen in LABELS else LEFT_OUT_COST
    return sorted([*word.options, Option(leaving, "")])


def _described(letters: Letters, block: Block, choice: Choice) -> Sighting:
    puzzle, is_checked = puzzle_of(list(letters), choice.texts), choice.solutions == 1
    notes, cells, words = [], [], []
    for at, (cell, costs) in enumerate(letters.items()):
        text, seen = choice.texts[at], LETTERS[costs.argmin()]
        cost = costs[LETTERS.index(text)] if text else NO_INK_COST
        if text != seen:
            notes.append(f"Read {cell_name(cell)} as {text or 'empty'}, and not as {seen}.")
        if at in choice.contested or cost > (BOLD if is_checked else SURE):
            cells.append(cell)
    left_out = []
    for at, word in enumerate(block, len(letters)):
        if not (text := choice.texts[at]):
            left_out += [word.seen] * (word.seen not in LABELS and len(word.seen) > 2)
            continue
        if text != word.seen:
            notes.append(f"Read {word.seen} as {text}.")
        if at in choice.contested or _is_doubtful(word, text, is_checked):
            words.append(text)
    for word in before_gaps(block):
        words.append(text := choice.texts[len(letters) + block.index(word)] or word.seen)
        notes.append(f"The list has a gap after {text}, where a word may be hidden.")
    if left_out:
        notes.append(f"Left out {listed(left_out)}, as not part of the word list.")
    return Sighting(
        puzzle.givens, list(puzzle.words), BLANK * len(CELLS), cells, sorted({*words, *left_out}), notes
    )


def _is_doubtful(word: Word, text: str, is_checked: bool) -> bool:
    is_unclear = options.likeliest(word.costs).cost > SURE
    if not is_word(text) or text == word.seen:
        return not is_word(text) or (is_unclear and not is_checked)
    # A short word is too easily traced for the solver to vouch for it.
    is_bold = any(each.text == text and each.cost > BOLD for each in word.options)
    return is_bold or not is_checked or (is_unclear and len(text) <= 3)
