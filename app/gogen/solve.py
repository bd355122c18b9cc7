"""A complete search for a Gogen's solutions.

Each letter's possible cells are a mask. Three rules narrow them: a letter lies next to where its
partners can be; a placed letter's cell is closed to the others; and a letter that is the only one left
for a cell goes there. When they stall, the search branches.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from app.gogen.puzzle import ALL_CELLS, BLANK, CELLS, LETTERS, NEIGHBOURS, Gogen, around, cells_in

MOST_LISTED = 100
# Work is counted and not timed, so that a link gives the same verdict on a busy machine.
WORK_PER_SECOND = 1_100_000
SEARCH_WORK = 2 * WORK_PER_SECOND
PROOF_WORK = WORK_PER_SECOND // 4
SWEEP_WORK, SET_UP_WORK = 8, 40  # in units of one letter's narrowing of its partners

_NUMBER = {letter: number for number, letter in enumerate(LETTERS)}
_ROOM_FOR = [sum(1 << cell for cell in CELLS if NEIGHBOURS[cell].bit_count() >= bonds) for bonds in CELLS]


class OutOfWorkError(Exception):
    pass


@dataclass
class Budget:
    left: int

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise OutOfWorkError


@dataclass(frozen=True)
class Verdict:
    solutions: tuple[str, ...]
    exact: bool  # the search ran to its end, so these are all of them
    more: bool  # there are more than are listed
    certain: frozenset[int]  # cells proved to hold the same letter in every solution
    differing: frozenset[int]  # cells seen to hold different letters

    @property
    def status(self) -> str:
        if len(self.solutions) > 1:
            return "multiple"
        if not self.exact:
            return "undecided"
        return "unique" if self.solutions else "none"


class Search:
    def __init__(self, puzzle: Gogen, budget: Budget) -> None:
        self.budget = budget
        self.partners = [[_NUMBER[partner] for partner in puzzle.partners[letter]] for letter in LETTERS]
        self.opening = [_ROOM_FOR[len(partners)] for partners in self.partners]
        for cell, letter in enumerate(puzzle.givens):
            if letter != BLANK:
                self.opening[_NUMBER[letter]] &= 1 << cell
        # Letters that have led to dead ends are tried sooner, and letters with no bonds last.
        self.urgency = [len(partners) + 0.01 for partners in self.partners]

    def solutions(self, without: tuple[str, int] | None = None) -> Iterator[str]:
        """Yield every solution, or only those in which a letter is not on a cell."""
        self.budget.spend(SET_UP_WORK)
        cells = self.opening.copy()
        if without:
            cells[_NUMBER[without[0]]] &= ~(1 << without[1])
        return self._explore(cells, {letter for letter, mask in enumerate(cells) if mask != ALL_CELLS})

    def _explore(self, cells: list[int], changed: set[int]) -> Iterator[str]:
        if not self._narrow(cells, changed):
            return
        unsettled = [letter for letter, mask in enumerate(cells) if mask & (mask - 1)]
        if not unsettled:
            yield "".join(letter for _, letter in sorted(zip(cells, LETTERS, strict=True)))
            return
        chosen = min(unsettled, key=lambda letter: cells[letter].bit_count() / self.urgency[letter])
        for cell in cells_in(cells[chosen]):
            trial = cells.copy()
            trial[chosen] = 1 << cell
            yield from self._explore(trial, {chosen})

    def _narrow(self, cells: list[int], changed: set[int]) -> bool:
        """Apply the three rules until nothing changes. False means a contradiction."""
        while True:
            if not (self._keep_partners_close(cells, changed) and _share_out_cells(cells, changed)):
                return False
            if not changed:
                return True

    def _keep_partners_close(self, cells: list[int], changed: set[int]) -> bool:
        work, possible = SWEEP_WORK, True
        while changed and possible:
            work += 1
            letter = changed.pop()
            near = around(cells[letter])
            for partner in self.partners[letter]:
                if (narrowed := cells[partner] & near) != cells[partner]:
                    cells[partner] = narrowed
                    changed.add(partner)
                    if not narrowed:
                        self.urgency[letter] += 1
                        self.urgency[partner] += 1
                        possible = False
        self.budget.spend(work)
        return possible


def _share_out_cells(cells: list[int], changed: set[int]) -> bool:
    once = twice = taken = 0
    for mask in cells:
        twice |= once & mask
        once |= mask
        if not mask & (mask - 1):
            if taken & mask or not mask:
                return False
            taken |= mask
    for letter, mask in enumerate(cells):
        if mask & (mask - 1):
            own = mask & ~twice
            if own & (own - 1):
                return False
            if (narrowed := own or mask & ~taken) != mask:
                cells[letter] = narrowed
                changed.add(letter)
    return once == ALL_CELLS


def first_solutions(puzzle: Gogen, most: int, budget: Budget) -> list[str]:
    return list(islice(Search(puzzle, budget).solutions(), most))


def solve(puzzle: Gogen, work: int = SEARCH_WORK) -> Verdict:
    search, found = Search(puzzle, Budget(work)), []
    try:
        for solution in islice(search.solutions(), MOST_LISTED + 1):
            found.append(solution)
        exact = len(found) <= MOST_LISTED
    except OutOfWorkError:
        exact = False

    differing = {cell for cell, letters in enumerate(zip(*found, strict=True)) if len(set(letters)) > 1}
    certain = {cell for cell in CELLS if puzzle.givens[cell] != BLANK or (exact and cell not in differing)}
    if len(found) > MOST_LISTED:
        search.budget.left = min(search.budget.left, PROOF_WORK)
        _settle_agreeing_cells(search, found[0], certain, differing)
    listed = tuple(sorted(found[:MOST_LISTED]))
    return Verdict(listed, exact, len(found) > MOST_LISTED, frozenset(certain), frozenset(differing))


def _settle_agreeing_cells(search: Search, solution: str, certain: set[int], differing: set[int]) -> None:
    """The listed solutions agree on some cells. Look for one that does not, while the work lasts."""
    for cell in CELLS:
        if cell in certain or cell in differing:
            continue
        try:
            other = next(search.solutions(without=(solution[cell], cell)), None)
        except OutOfWorkError:
            return
        if other:
            differing.update(cell for cell in CELLS if other[cell] != solution[cell])
        else:
            certain.add(cell)
