"""Finding a fault, and making it small."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from app.mirrors.beam import trace
from app.mirrors.grid import EMPTY, PART_ONE, Grid
from app.mirrors.mistakes.mistake import Mistake
from app.mirrors.mistakes.naming import answers_of, fitting
from app.mirrors.mistakes.shrinking import shrink
from app.mirrors.mistakes.trying import Trial
from app.mirrors.testing.bench import Bench
from app.mirrors.testing.grids import (
    PROBE_SIZE,
    REAL_SIZE,
    complexity,
    empty,
    ladder,
    ladder_at,
    lively,
    size_of,
)
from app.mirrors.testing.outcome import Outcome, Verdict
from app.mirrors.testing.suspects import Inquiry

RUNGS_BEFORE_OWN = 12
BY_EYE = 5  # tiles a side


@dataclass(frozen=True)
class Finding:
    fault: Outcome | None
    mistakes: list[Mistake]
    is_shrunk: bool = True  # or else the time ran out
    has_suspects: bool = False  # that were neither proved nor ruled out


class Search:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.least_side = 1  # below this, a failure is a quirk of tiny grids
        self.best: Outcome | None = None

    def find(self) -> Finding:
        bench = self.bench
        fault = self._first_fault()
        if fault is None:
            return Finding(None, [])
        self.best = fault
        self._allow_for_tiny_grids()
        inquiry = Inquiry(bench, self.least_side)
        can_be_named = fault.verdict is Verdict.WRONG and fault.has_answered
        is_named = can_be_named and self._name(inquiry, fault)
        fault = self.best
        # A mistake that has foretold every answer has shrunk a larger grid as well as the program would.
        is_settled = is_named and fault.grid.rows > BY_EYE and fault.grid in inquiry.shrunk
        is_shrunk = is_settled or self._shrink(fault, is_named)
        mistakes = inquiry.named() if can_be_named else []
        best = bench.confirmed(self.best)
        if not best.fails_like(fault):
            best, is_shrunk = fault, False
        if best.verdict is Verdict.CRASHES and bench.works_without_last_newline(best.grid):
            bench.notes.append("It does not crash without the grid's last newline. Strip the input.")
        return Finding(best, mistakes, is_shrunk, can_be_named and bool(inquiry.suspects) and not mistakes)

    def _name(self, inquiry: Inquiry, fault: Outcome) -> bool:
        """A suspect, even an unproved one, also says which small grid to try."""
        bench = self.bench
        with bench.stage("Looking for a known mistake", 2 / 3):
            self.best = self._smallest(inquiry, fault, fault.wrong_parts[0])
            inquiry.question()
        if not inquiry.named():
            return False
        # The named mistake is behind both parts. One beam is easier to follow, unless its grid is large.
        faults = []
        for part in bench.slots:
            if simplest := self._simplest_wrong_in(part):
                with bench.stage("Shrinking", 1 / 2):
                    simplest = self._smallest(inquiry, simplest, part)
                faults.append(simplest)
                if simplest.grid.rows <= BY_EYE or bench.size:
                    break
        self.best = min(faults, key=lambda each: each.grid.rows, default=self.best)
        return True

    def _smallest(self, inquiry: Inquiry, fault: Outcome, part: int) -> Outcome:
        guess = inquiry.smallest(fault, part)
        if guess and complexity(guess) < _complexity(fault):
            outcome = self.bench.judge(guess)
            if outcome.has_answered and part in outcome.wrong_parts:
                return outcome
        return fault

    def _first_fault(self) -> Outcome | None:
        """One like the fault on their own grid, if there is one there."""
        bench, fault = self.bench, None
        if not bench.slots:
            faults = [each for each in bench.outcomes.values() if each.is_fault]
            return bench.confirmed(min(faults, key=_complexity))
        rungs = iter(ladder_at(bench.size) if bench.size else ladder())
        with bench.stage("Searching", 1 / 3):
            fault = self._climb(
                chain(sorted(bench.outcomes, key=complexity), islice(rungs, RUNGS_BEFORE_OWN))
            )
        own = self._own(fault)
        if own and own.is_fault and not (fault and fault.fails_like(own)):
            fault = own
            with bench.stage("Searching", 1 / 3):
                fault = self._climb(chain(list(bench.outcomes), rungs), like=own) or own
        elif fault is None:
            with bench.stage("Searching", 3 / 4):
                real = [] if bench.own or bench.size else [lively(REAL_SIZE, 0)]
                fault = self._climb(chain(rungs, real))
        return fault

    def _own(self, fault: Outcome | None) -> Outcome | None:
        bench = self.bench
        if not bench.own:
            return None
        # What hangs on a small grid will hardly finish theirs.
        share = 0.6 if fault is None else 0.05 if fault.verdict is Verdict.HANGS else 0.35
        with bench.stage("Running your grid", share):
            return bench.confirmed(bench.judge(bench.own))
        return None

    def _climb(self, grids: Iterable[Grid], like: Outcome | None = None) -> Outcome | None:
        for grid in grids:
            if grid.rows < self.least_side or (like and grid == like.grid):
                continue
            outcome = self.bench.judge(grid)
            if not (outcome.fails_like(like) if like else outcome.is_fault):
                continue
            outcome = self.bench.confirmed(outcome)
            if outcome.is_fault and not self._is_quirk(outcome):
                return outcome
        return None

    def _is_quirk(self, outcome: Outcome) -> bool:
        """It fails for its size alone, where no real input is."""
        bench, side = self.bench, outcome.grid.rows
        if bench.size or side >= PROBE_SIZE[0] or (outcome.verdict is Verdict.WRONG and side > 2):
            return False
        if not bench.judge(empty((side, side))).fails_like(outcome):
            return False
        if bench.judge(empty(PROBE_SIZE)).fails_like(outcome):
            return False
        self.least_side = max(self.least_side, side + 1)
        return True

    def _allow_for_tiny_grids(self) -> None:
        bench = self.bench
        with bench.stage("Searching"):
            for side in () if bench.size or not bench.slots else range(self.least_side, 3):
                outcome = bench.judge(empty((side, side)))
                if not (outcome.is_fault and self._is_quirk(outcome)):
                    break

    def _simplest_wrong_in(self, part: int) -> Outcome | None:
        wrong = (
            each for each in self.bench.outcomes.values() if each.has_answered and part in each.wrong_parts
        )
        return min(
            (each for each in wrong if each.grid.rows >= self.least_side), key=_complexity, default=None
        )

    def _simplest_like(self, fault: Outcome) -> Outcome:
        alike = (each for each in self.bench.outcomes.values() if each.fails_like(fault))
        return min(
            (each for each in alike if each.grid.rows >= self.least_side), key=_complexity, default=fault
        )

    def _offer(self, outcome: Outcome, fault: Outcome) -> None:
        if outcome.fails_like(fault) and self.best and _complexity(outcome) < _complexity(self.best):
            self.best = outcome

    def _shrink(self, fault: Outcome, is_named: bool) -> bool:
        """False if the time ran out."""
        bench = self.bench
        own = bench.outcomes.get(bench.own) if bench.own else None
        with bench.stage("Shrinking"):
            if is_named or fault.verdict is not Verdict.HANGS:
                self._offer(self._simplest_like(fault), fault)
            self._descend(fault, lambda _: True)
            assert self.best
            if own and own.fails_like(fault) and not is_named and (is_other := self._other_bug(own)):
                self.best = own
                self._descend(own, lambda outcome: not is_other(outcome))
            elif self.best.grid.rows > BY_EYE and not bench.size:
                # Shrinking is greedy, so a small grid may fail where this one could not get to.
                small = (grid for grid in ladder() if grid.rows <= BY_EYE)
                if other := self._climb(small, like=fault):
                    self.best = other
                    self._descend(fault, lambda _: True)
            return True
        return False

    def _descend(self, fault: Outcome, counts: Callable[[Outcome], bool]) -> None:
        bench = self.bench

        def fails(grid: Grid) -> bool:
            if min(size_of(grid)) < min(self.least_side, fault.grid.rows):
                return False
            outcome = bench.judge(grid)
            return outcome.fails_like(fault) and counts(outcome)

        assert self.best
        if fails(bare := _only_lit_pieces(self.best)):
            self.best = bench.outcomes[bare]
        for grid in shrink(self.best.grid, fails, keep_size=bool(bench.size)):
            self.best = bench.outcomes[grid]

    def _other_bug(self, own: Outcome) -> Callable[[Outcome], bool] | None:
        """If the small fault is a known mistake that their grid does not show: a test for that mistake."""
        assert self.best
        if own.verdict is not Verdict.WRONG or not own.has_answered or self.best is own:
            return None
        part, trial = own.wrong_parts[0], Trial(own.grid, scanned=own.scanned)
        tiny = [each for each in self.bench.outcomes.values() if each.has_answered and each.grid.rows <= 2]
        suspects = fitting(each.observation for each in [self.best, *tiny])
        harmless = [
            way
            for ways in suspects.values()
            for way in ways
            if not way.depends_on_order and answers_of(way, trial, [part])[part - 1] == own.right[part - 1]
        ]
        if not harmless:
            return None
        return lambda outcome: any(
            answers_of(way, Trial(outcome.grid), [part])[part - 1] == outcome.got(part) for way in harmless
        )


def _complexity(outcome: Outcome) -> tuple[int, int]:
    return complexity(outcome.grid)


def _only_lit_pieces(outcome: Outcome) -> Grid:
    start = PART_ONE if outcome.wrong_parts[:1] != [2] else outcome.scanned.best[0]
    lit = trace(outcome.grid, start).lit
    return Grid.from_tiles(np.where(lit, outcome.grid.tiles, EMPTY).astype(np.uint8))
