"""What a person can deduce from a board, by the simplest technique that works.

This is a second, slower solver, which records its reasons. A letter's *options* are the cells where it can
still go, and a *narrowing* takes some away. A *deduction* places a letter, and keeps only the narrowings that
it rests on. Every deduction starts afresh from the board, so it can be checked on its own. A puzzle's *level*
is that of the hardest technique that it needs.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import combinations
from typing import NamedTuple

from app.gogen.puzzle import BLANK, CELLS, LETTERS, NEIGHBOURS, Gogen, around, cells_in, put, unplaced

Options = dict[str, int]


class Technique(IntEnum):
    """The rules of logic, simplest first.

    A new one goes just before TRIAL, since past days' puzzles rest on those up to PAIR. It needs a case in
    `_reasons` and in `narrowed`, a level below, a sentence in wording.py, and a row in docs/gogen.md.
    """

    TOUCH = 1  # a letter is next to its placed partners
    CHAIN = 2  # a letter is next to where an unplaced partner can be
    ONLY_LETTER = 3  # no other letter can reach the cell
    ROOM = 4  # a letter needs enough free neighbours for its unplaced partners
    PAIR = 5  # two letters use up two cells
    TRIAL = 6


LEVEL_OF_TECHNIQUE = {
    Technique.TOUCH: "easy",
    Technique.CHAIN: "medium",
    Technique.ONLY_LETTER: "hard",
    Technique.ROOM: "hard",
    Technique.PAIR: "hard",
    Technique.TRIAL: "fiendish",
}
# Past days' puzzles are made again by these limits, so a new technique must not move them.
HARDEST_TO_SET = {"easy": Technique.TOUCH, "medium": Technique.CHAIN, "hard": Technique.PAIR}
LOGICAL = [technique for technique in Technique if technique < Technique.TRIAL]
# TOUCH is applied once, at the start, and ONLY_LETTER places a letter without narrowing any.
IN_ROUNDS = [technique for technique in LOGICAL if technique not in (Technique.TOUCH, Technique.ONLY_LETTER)]


class Narrowing(NamedTuple):
    technique: Technique
    letter: str
    others: str  # the letters that it follows from


class Deduction(NamedTuple):
    """A letter goes in a cell. At a dead end, the letter has no cell or the cell has no letter."""

    technique: Technique
    letter: str  # empty if no letter is left for the cell
    cell: int | None
    by_cell: bool  # the cell ran out of other letters, rather than the letter out of other cells
    narrowings: tuple[Narrowing, ...] = ()

    @property
    def is_dead_end(self) -> bool:
        return not self.letter or self.cell is None


class Position:
    def __init__(self, puzzle: Gogen, board: str) -> None:
        self.puzzle, self.board = puzzle, board
        self.left = unplaced(board)
        self.free = sum(1 << cell for cell in CELLS if board[cell] == BLANK)
        self._opening = {
            letter: 1 << board.index(letter) if letter in board else self.free for letter in LETTERS
        }

    def narrowed(self, options: Options, narrowing: Narrowing) -> int:
        """Return the cells that the narrowing leaves to its letter."""
        technique, letter, others = narrowing
        cells = options[letter]
        if technique <= Technique.CHAIN:
            return cells & around(options[others])
        if technique == Technique.ROOM:
            room = {cell: (NEIGHBOURS[cell] & self.free).bit_count() for cell in cells_in(cells)}
            return sum(1 << cell for cell in room if room[cell] >= len(others))
        assert technique == Technique.PAIR
        shared = options[others[0]] | options[others[1]]
        return cells & ~shared if shared.bit_count() <= 2 else cells

    def after(self, narrowings: Iterable[Narrowing]) -> Options:
        options = self._opening.copy()
        for narrowing in narrowings:
            options[narrowing.letter] = self.narrowed(options, narrowing)
        return options

    def deduce(self) -> tuple[Deduction | None, list[Narrowing]]:
        """Return the deduction with the fewest reasons, if any, and all the narrowing done to find it."""
        found, done = self.simplest_deductions()
        justified = [self._justify(deduction, done) for deduction in found]
        return min(justified, key=lambda deduction: len(deduction.narrowings), default=None), done

    def simplest_deductions(
        self, hardest: Technique = LOGICAL[-1]
    ) -> tuple[list[Deduction], list[Narrowing]]:
        """Allow one more technique at a time, until something follows. The deductions lack their reasons."""
        done = self._candidates(Technique.TOUCH, self._opening)
        options = self.after(done)
        for technique in LOGICAL[:hardest]:
            while True:
                if found := self._deductions(options, technique):
                    return found, done
                if not (more := self._narrow_one_round(options, technique)):
                    break
                done += more
        return [], done

    def needed_for(self, letter: str, done: Sequence[Narrowing]) -> tuple[Narrowing, ...]:
        """Return the narrowings that are needed to leave a letter with the cells that `done` leaves it."""
        return self._prune(done, {letter: ~self.after(done)[letter]})

    def _narrow_one_round(self, options: Options, hardest: Technique) -> list[Narrowing]:
        """Apply the simplest technique that changes anything, and return its narrowings."""
        for technique in IN_ROUNDS:
            if technique > hardest:
                break
            # All are judged before any is applied, so that short chains are found before long ones.
            useful = [
                narrowing
                for narrowing in self._candidates(technique, options)
                if self.narrowed(options, narrowing) != options[narrowing.letter]
            ]
            for narrowing in useful:
                options[narrowing.letter] = self.narrowed(options, narrowing)
            if useful:
                return useful
        return []

    def _candidates(self, technique: Technique, options: Options) -> list[Narrowing]:
        return [
            Narrowing(technique, letter, others)
            for letter in self.left
            for others in self._reasons(technique, letter, options)
        ]

    def _reasons(self, technique: Technique, letter: str, options: Options) -> list[str]:
        """Return each group of letters from which the technique might narrow this letter."""
        partners = self.puzzle.partners[letter]
        if technique == Technique.TOUCH:
            return [partner for partner in partners if partner in self.board]
        if technique == Technique.PAIR:
            tight = [other for other in self.left if other != letter and options[other].bit_count() == 2]
            return [first + second for first, second in combinations(tight, 2)]
        waiting = [partner for partner in partners if partner not in self.board]
        return ["".join(waiting)] if technique == Technique.ROOM else waiting

    def _deductions(self, options: Options, technique: Technique) -> list[Deduction]:
        """Return the dead ends if there are any, and otherwise the letters that can be placed."""
        found = [
            Deduction(technique, letter, next(cells_in(options[letter]), None), by_cell=False)
            for letter in self.left
            if options[letter].bit_count() <= 1
        ]
        if technique >= Technique.ONLY_LETTER:
            for cell in cells_in(self.free):
                takers = [letter for letter in self.left if options[letter] >> cell & 1]
                if len(takers) <= 1:
                    found.append(Deduction(technique, "".join(takers), cell, by_cell=True))
        return [deduction for deduction in found if deduction.is_dead_end] or found

    def _justify(self, deduction: Deduction, done: Sequence[Narrowing]) -> Deduction:
        spot = 0 if deduction.cell is None else 1 << deduction.cell
        if deduction.by_cell:
            closed = {letter: spot for letter in self.left if letter != deduction.letter}
        else:
            closed = {deduction.letter: ~spot}
        return deduction._replace(narrowings=self._prune(done, closed))

    def _prune(self, done: Sequence[Narrowing], closed: dict[str, int]) -> tuple[Narrowing, ...]:
        """Drop every narrowing without which these cells are still closed to these letters."""
        kept: list[Narrowing] = []
        relevant = set(closed)
        for narrowing in reversed(done):
            if narrowing.letter in relevant:
                kept.insert(0, narrowing)
                relevant.update(narrowing.others)
        for at in reversed(range(len(kept))):
            fewer = kept[:at] + kept[at + 1 :]
            options = self.after(fewer)
            if not any(options[letter] & cells for letter, cells in closed.items()):
                kept = fewer
        return tuple(kept)


def placed_by_logic(puzzle: Gogen, at_most: str = "hard") -> tuple[str, str]:
    """Return the board as far as that level's logic fills it, and the level that this took.

    The puzzle must have a solution. Placing a letter then never spoils another deduction, so all that are
    found together are placed together, and none needs its reasons.
    """
    board, hardest = puzzle.givens, Technique.TOUCH
    while BLANK in board:
        found, _ = Position(puzzle, board).simplest_deductions(HARDEST_TO_SET[at_most])
        if not found or found[0].is_dead_end:
            break
        hardest = max(hardest, found[0].technique)
        for deduction in found:
            assert deduction.cell is not None
            board = put(board, deduction.cell, deduction.letter)
    return board, LEVEL_OF_TECHNIQUE[hardest]


def level_by_logic(puzzle: Gogen) -> str | None:
    """Return the level of a puzzle that has a solution, or None if logic alone does not finish it."""
    board, level = placed_by_logic(puzzle)
    return None if BLANK in board else level
