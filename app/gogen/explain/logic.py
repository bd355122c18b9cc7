"""What a person can deduce from a board, by the simplest technique that works.

A *narrowing* takes cells away from a letter. A *deduction* is a placement, with only the narrowings
that it rests on. Every deduction starts afresh from the board, so it can be checked on its own.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import combinations
from typing import NamedTuple

from app.gogen.puzzle import BLANK, CELLS, LETTERS, NEIGHBOURS, Gogen, around, cells_in, unplaced

Open = dict[str, int]  # each letter's possible cells


class Technique(IntEnum):
    """Simplest first. A new one goes just before TRIAL, since past days' puzzles rest on those up to PAIR.

    It needs its `_candidates` and a case in `narrowed`, a sentence in wording.py, a level in levels.py, and a
    row in docs/gogen.md.
    """

    TOUCH = 1  # next to placed letters
    CHAIN = 2  # next to where an unplaced letter can be
    ONLY_LETTER = 3  # no other letter can reach the cell
    ROOM = 4  # enough free neighbours for its unplaced partners
    PAIR = 5  # two letters use up two cells
    TRIAL = 6


# Touching is done once, at the start, and the others place a letter without narrowing any.
IN_ROUNDS = sorted({*Technique} - {Technique.TOUCH, Technique.ONLY_LETTER, Technique.TRIAL})


class Narrowing(NamedTuple):
    technique: Technique
    letter: str
    others: str  # the letters that it follows from


def leaned_on(narrowings: Iterable[Narrowing]) -> set[str]:
    """The letters that these narrowings follow from."""
    return {other for narrowing in narrowings for other in narrowing.others}


class Placement(NamedTuple):
    """A letter goes in a cell. With either one missing it is a dead end: the other has no match."""

    letter: str | None
    cell: int | None
    by_cell: bool  # it was the cell that ran out of letters, not the letter out of cells


@dataclass(frozen=True)
class Deduction:
    placement: Placement
    narrowings: tuple[Narrowing, ...]

    @property
    def technique(self) -> Technique:
        least = Technique.ONLY_LETTER if self.placement.by_cell else Technique.TOUCH
        return max([least, *(narrowing.technique for narrowing in self.narrowings)])


class Position:
    def __init__(self, puzzle: Gogen, board: str) -> None:
        self.puzzle, self.board = puzzle, board
        self.left = unplaced(board)
        self.free = sum(1 << cell for cell in CELLS if board[cell] == BLANK)
        self._fresh = {
            letter: 1 << board.index(letter) if letter in board else self.free for letter in LETTERS
        }

    def narrowed(self, open: Open, narrowing: Narrowing) -> int:
        technique, letter, others = narrowing
        if technique <= Technique.CHAIN:
            return open[letter] & around(open[others])
        if technique == Technique.ROOM:
            cells = cells_in(open[letter])
            return sum(
                1 << cell for cell in cells if (NEIGHBOURS[cell] & self.free).bit_count() >= len(others)
            )
        assert technique == Technique.PAIR
        shared = open[others[0]] | open[others[1]]
        return open[letter] & ~shared if shared.bit_count() <= 2 else open[letter]

    def after(self, narrowings: Iterable[Narrowing]) -> Open:
        open = self._fresh.copy()
        for narrowing in narrowings:
            open[narrowing.letter] = self.narrowed(open, narrowing)
        return open

    def touching(self) -> list[Narrowing]:
        return list(self._candidates(Technique.TOUCH, self._fresh))

    def deduce(self) -> tuple[Deduction | None, list[Narrowing]]:
        """The simplest deduction, if there is one, and all the narrowing done in looking for it."""
        done = self.touching()
        open = self.after(done)
        for hardest in list(Technique)[:-1]:
            while True:
                if placements := self._placements(open, by_cell=hardest >= Technique.ONLY_LETTER):
                    return min(
                        (self._justify(placement, done) for placement in placements), key=_effort
                    ), done
                if not (more := self._narrow_further(open, hardest)):
                    break
                done += more
        return None, done

    def needed_for(self, letter: str, done: Sequence[Narrowing]) -> tuple[Narrowing, ...]:
        """The narrowings that bring a letter down to the cells that it has after all of them."""
        return self._prune(done, {letter: ~self.after(done)[letter]})

    def _narrow_further(self, open: Open, hardest: Technique) -> list[Narrowing]:
        """One round of the simplest technique that changes anything."""
        for technique in IN_ROUNDS:
            if technique > hardest:
                break
            # Judged on the round's opening state, so that short chains are found before long ones.
            candidates = self._candidates(technique, open)
            if useful := [each for each in candidates if self.narrowed(open, each) != open[each.letter]]:
                for narrowing in useful:
                    open[narrowing.letter] = self.narrowed(open, narrowing)
                return useful
        return []

    def _candidates(self, technique: Technique, open: Open) -> Iterator[Narrowing]:
        tight = [letter for letter in self.left if open[letter].bit_count() == 2]
        for letter in self.left:
            partners = self.puzzle.partners[letter]
            waiting = [partner for partner in partners if partner not in self.board]
            reasons = {
                Technique.TOUCH: [partner for partner in partners if partner in self.board],
                Technique.CHAIN: waiting,
                Technique.ROOM: ["".join(waiting)],
                Technique.PAIR: (a + b for a, b in combinations(tight, 2) if letter not in (a, b)),
            }
            yield from (Narrowing(technique, letter, others) for others in reasons[technique])

    def _placements(self, open: Open, by_cell: bool) -> list[Placement]:
        """Dead ends if there are any, else placements."""
        placements = [
            Placement(letter, next(cells_in(open[letter]), None), False)
            for letter in self.left
            if open[letter].bit_count() <= 1
        ]
        for cell in cells_in(self.free if by_cell else 0):
            takers = [letter for letter in self.left if open[letter] >> cell & 1]
            if len(takers) <= 1:
                placements.append(Placement(takers[0] if takers else None, cell, True))
        return [placement for placement in placements if None in placement] or placements

    def _justify(self, placement: Placement, done: Sequence[Narrowing]) -> Deduction:
        spot = 0 if placement.cell is None else 1 << placement.cell
        if placement.by_cell:
            closed = {letter: spot for letter in self.left if letter != placement.letter}
        else:
            closed = {placement.letter or "": ~spot}
        return Deduction(placement, self._prune(done, closed))

    def _prune(self, done: Sequence[Narrowing], closed: Open) -> tuple[Narrowing, ...]:
        """Drop every narrowing without which these cells are still closed to these letters."""
        kept: list[Narrowing] = []
        relevant = set(closed)
        for narrowing in reversed(done):
            if narrowing.letter in relevant:
                kept.insert(0, narrowing)
                relevant.update(narrowing.others)
        for at in reversed(range(len(kept))):
            open = self.after(fewer := kept[:at] + kept[at + 1 :])
            if not any(open[letter] & cells for letter, cells in closed.items()):
                kept = fewer
        return tuple(kept)


def _effort(deduction: Deduction) -> tuple[Technique, int]:
    return deduction.technique, len(deduction.narrowings)
