"""Finding a grid that a program gets wrong, and making it small. It knows of no process, clock or request.

Its minute is the sum of what the runs took, so the same runs always lead to the same finding.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import numpy as np

from app.mirrors.beam import trace
from app.mirrors.check.answers import Selectors
from app.mirrors.check.verdict import Answer
from app.mirrors.grid import EMPTY, PART_ONE, Grid
from app.mirrors.shrink import shrink
from app.mirrors.tester.finding import Finding
from app.mirrors.tester.grids import (
    PROBE_SIZE,
    REAL_SIZE,
    complexity,
    empty,
    enlarged,
    ladder,
    ladder_at,
    lively,
    more,
    oblongs,
)
from app.mirrors.tester.line_ends import find_line_ends
from app.mirrors.tester.naming import Naming, fitting, gives
from app.mirrors.tester.patterns import find_patterns
from app.mirrors.tester.probe import check_reading, find_answers
from app.mirrors.tester.runs import ProgramRuns, RunOutcome, RunVerdict
from app.mirrors.tester.wording import Cause, UntestableError, doubt_of

RUNGS_BEFORE_OWN = 12
BY_EYE, TINY = 5, 2  # tiles a side
MORE_GRIDS, MORE_SECONDS = 200, 3  # for a program that is quick
GROWN = (0.25, 0.4, 0.55, 0.75, 1)  # shares of their own grid's side


def diagnose(runs: ProgramRuns, part: int | None = None, suspect: Grid | None = None) -> Finding:
    """Call probe.check_reading before this. `suspect` is a grid to try first."""
    search = _Search(runs, part, suspect)
    ends = find_line_ends(runs, search.fault) if search.fault or search.refusal else None
    if not ends:
        return search.finding()
    check_reading(again := runs.afresh(ends.better))
    second = _Search(again, part, suspect)
    if second.refusal:
        return search.finding()
    if not ends.is_fault:
        return replace(second.finding(), line_ends=ends)
    if search.refusal:
        search.go_on_with(again.selectors, ends.failure.grid)
        ends = ends._replace(failure=search.fault or ends.failure)
    if not search.fault:
        return second.finding() if second.fault else search.finding()
    if second.fault:
        # Their own file has the line ends that it has, so that is how their own answers are given.
        return replace(second.finding(), line_ends=ends._replace(hides_a_fault=True), **search.on_own())
    return replace(search.finding(), line_ends=ends, patterns=None)


class _Search:
    best: RunOutcome  # the simplest fault so far

    def __init__(self, runs: ProgramRuns, part: int | None, suspect: Grid | None) -> None:
        """It searches as far as a first fault."""
        self.runs, self.part = runs, part
        self.least_side = 1  # below this, a failure is a quirk of tiny grids
        self.is_thorough = False
        self.fault: RunOutcome | None = None
        self.refusal: UntestableError | None = None
        self.broken_assert: RunOutcome | None = None
        try:
            find_answers(runs, part)
            self.fault = self._first_fault(suspect)
        except UntestableError as error:
            self.refusal = error

    def go_on_with(self, selectors: Selectors, grid: Grid) -> None:
        """Other line ends have shown where its answers are, so a grid can be judged after all."""
        self.runs.use(selectors)
        if (outcome := self.runs.attempt(grid)).is_fault:
            self.fault, self.refusal = outcome, None
            self._own(outcome)

    def finding(self) -> Finding:
        if self.refusal:
            raise self.refusal
        runs = self.runs
        if self.fault:
            finding = self._explain(self.fault)
        elif self.broken_assert:
            finding = Finding(RunVerdict.CRASHES, fault=self.broken_assert)
        else:
            finding = Finding(oblong=self._oblong_fault(), is_thorough=self.is_thorough)
        finding = replace(
            finding,
            parts=tuple(runs.selectors),
            asked_part=self.part,
            answered=runs.answered,
            size=runs.size,
            ends=runs.ends,
            least_side=self.least_side,
            lingers=runs.lingers,
            refused=tuple(runs.refused),
            spares_asserts=runs.spares_asserts,
            **self.on_own(),
        )
        doubt = "" if finding.fault else doubt_of(finding)
        return replace(finding, verdict=RunVerdict.UNKNOWN, doubt=doubt) if doubt else finding

    def on_own(self) -> dict[str, Any]:
        """The fields of a finding that are about their own grid."""
        own = self.runs.outcomes.get(self.runs.own) if self.runs.own else None
        answers = [
            Answer(PART_ONE if part == 1 else None, own.got(part), own.right[part - 1], own.right[2 - part])
            for part in self.runs.selectors
            if own and own.verdict in (RunVerdict.RIGHT, RunVerdict.WRONG)
        ]
        has_own = self.runs.own is not None
        return {"answers": answers, "has_own": has_own, "own": own, "broken_assert": self.broken_assert}

    def _first_fault(self, suspect: Grid | None) -> RunOutcome | None:
        """One like the fault on their own grid, if there is one there."""
        runs, fault = self.runs, None
        if not runs.selectors:
            fault = self._simplest(each for each in runs.outcomes.values() if each.is_fault)
            if not (fault and (fault := runs.confirmed(fault)).is_fault):
                raise UntestableError(Cause.NO_ANSWER, next(iter(runs.outcomes.values())).run)
            self._own(fault)
            return fault
        rungs = ladder_at(runs.size) if runs.size else ladder()
        with runs.stage("Searching", 1 / 3):
            first = [suspect] if suspect and runs.size in (None, suspect.tiles.shape) else []
            fault = self._climb(
                chain(first, sorted(runs.outcomes, key=complexity), islice(rungs, RUNGS_BEFORE_OWN))
            )
        own = self._own(fault)
        if own and own.verdict is RunVerdict.UNKNOWN and own.run.status is None and not fault:
            own, fault = self._grow(own)
        if own and own.is_fault and not (fault and fault.fails_like(own)):
            fault = own
            with runs.stage("Searching", 1 / 3):
                fault = self._climb(chain(list(runs.outcomes), rungs), like=own) or own
        elif fault is None:
            with runs.stage("Searching", 3 / 4):
                fault = self._climb(chain(rungs, [] if runs.own or runs.size else [lively(REAL_SIZE, 0)]))
                self.is_thorough = True
            with runs.stage("Searching", 1 / 2, MORE_SECONDS):
                fault = fault or self._climb(islice(more(runs.size), MORE_GRIDS))
            # A grid that was run only to test a quirk may have shown a fault of another kind.
            with runs.stage("Searching"):
                fault = fault or self._climb([grid for grid, each in runs.outcomes.items() if each.is_fault])
        return fault

    def _oblong_fault(self) -> RunOutcome | None:
        """Real inputs are square, so this is worth only a remark."""
        for grid in () if self.runs.size or self.least_side > TINY + 1 else oblongs():
            if not self.runs.is_late and (outcome := self.runs.aside(grid)).is_fault:
                return outcome
        return None

    def _explain(self, fault: RunOutcome) -> Finding:
        runs, self.best = self.runs, fault
        with runs.stage("Searching"):
            for side in range(self.least_side, TINY + 1) if runs.selectors and not runs.size else ():
                if not ((outcome := runs.judge(empty((side, side)))).is_fault and self._is_quirk(outcome)):
                    break
        naming = Naming(runs, self.least_side)
        can_be_named = fault.verdict is RunVerdict.WRONG and fault.has_answered
        is_named = can_be_named and self._name(naming, fault)
        fault = self.best
        # A mistake that has foretold every answer has shrunk a larger grid as well as the program would.
        is_settled = is_named and fault.grid.rows > BY_EYE and fault.grid in naming.shrunk
        is_shrunk = is_settled or self._shrink(fault, is_named)
        mistakes = naming.named() if can_be_named else []
        patterns = find_patterns(runs, self.best, self.least_side) if can_be_named and not mistakes else None
        if not (best := runs.confirmed(self.best)).fails_like(fault):
            best, is_shrunk = fault, False
        return Finding(
            best.verdict,
            mistakes=mistakes,
            fault=best,
            patterns=patterns,
            has_candidates=can_be_named and not mistakes and bool(naming.candidates),
            is_shrunk=is_shrunk,
        )

    def _own(self, fault: RunOutcome | None) -> RunOutcome | None:
        runs = self.runs
        # What hangs on a small grid will hardly finish theirs.
        share = 0.6 if fault is None else 0.05 if fault.verdict is RunVerdict.HANGS else 0.35
        with runs.stage("Running your grid", share):
            own = runs.confirmed(runs.judge(runs.own)) if runs.own else None
            if own and runs.spares_asserts and own.run.fails_assertion:
                # Its answers may show why, and no other grid can fail in just this way.
                self.broken_assert = own
                own = runs.outcomes[own.grid] = runs.aside(own.grid)
            return own
        return None

    def _grow(self, own: RunOutcome) -> tuple[RunOutcome, RunOutcome | None]:
        """Their grid gave no answer. It is stuck if larger and larger grids show that it had time enough."""
        runs, fault = self.runs, None
        runs.is_paced = True
        with runs.stage("Telling slow from stuck", 3 / 4):
            for side in (round(share * own.grid.rows) for share in ([1] if runs.size else GROWN)):
                if fault := self._climb([lively(runs.size or (max(side, 1),) * 2, 0)]):
                    break
                if runs.fair_seconds(own) <= own.run.seconds:
                    break
        runs.outcomes[own.grid] = own = replace(own, had_fair_time=runs.fair_seconds(own) <= own.run.seconds)
        return own, fault

    def _climb(self, grids: Iterable[Grid], like: RunOutcome | None = None) -> RunOutcome | None:
        for grid in grids:
            if grid.rows < self.least_side or (like and grid == like.grid):
                continue
            outcome = self.runs.judge(grid)
            if outcome.fails_like(like) if like else outcome.is_fault:
                outcome = self.runs.confirmed(outcome)
                if outcome.is_fault and not self._is_quirk(outcome):
                    return outcome
        return None

    def _is_quirk(self, outcome: RunOutcome) -> bool:
        """It fails for its size alone, where no real input is."""
        runs, side = self.runs, outcome.grid.rows
        if runs.size or side >= PROBE_SIZE[0] or outcome.grid == runs.own:
            return False
        if side <= TINY:
            if any(runs.judge(grid).fails_like(outcome) for grid in enlarged(outcome.grid)):
                return False
        elif outcome.verdict is RunVerdict.WRONG or not runs.judge(empty((side, side))).fails_like(outcome):
            return False
        if runs.judge(empty(PROBE_SIZE)).fails_like(outcome):
            return False
        self.least_side = max(self.least_side, side + 1)
        return True

    def _name(self, naming: Naming, fault: RunOutcome) -> bool:
        """A suspect, even an unproved one, also says which small grid to try."""
        runs = self.runs
        with runs.stage("Looking for a known mistake", 2 / 3):
            self.best = self._as_suspected(naming, fault, fault.part)
            naming.question()
        if not naming.named():
            return False
        # The named mistake is behind both parts. One beam is easier to follow, unless its grid is large.
        faults = []
        for part in runs.selectors:
            if simplest := self._simplest(each for each in runs.answered if part in each.wrong_parts):
                with runs.stage("Shrinking", 1 / 2):
                    simplest = self._as_suspected(naming, simplest, part)
                faults.append(simplest)
                if simplest.grid.rows <= BY_EYE or runs.size:
                    break
        self.best = min(faults, key=lambda each: each.grid.rows, default=self.best)
        return True

    def _as_suspected(self, naming: Naming, fault: RunOutcome, part: int) -> RunOutcome:
        guess = naming.smallest(fault, part)
        if guess and complexity(guess) < _complexity(fault):
            outcome = self.runs.judge(guess)
            if outcome.has_answered and part in outcome.wrong_parts:
                return outcome
        return fault

    def _simplest(self, outcomes: Iterable[RunOutcome]) -> RunOutcome | None:
        return min(
            (each for each in outcomes if each.grid.rows >= self.least_side), key=_complexity, default=None
        )

    def _shrink(self, fault: RunOutcome, is_named: bool) -> bool:
        """False if the time ran out."""
        runs = self.runs
        own = runs.outcomes.get(runs.own) if runs.own else None
        with runs.stage("Shrinking"):
            if fault.verdict is not RunVerdict.HANGS:
                alike = (each for each in runs.outcomes.values() if each.fails_like(fault))
                self.best = self._simplest([fault, *alike]) or fault
            self._descend(fault)
            if own and own.fails_like(fault) and not is_named and (is_other := self._other_bug(own)):
                self.best = own
                self._descend(own, is_other)
            elif self.best.grid.rows > BY_EYE and not runs.size:
                # Shrinking is greedy, so a small grid may fail where this one could not get to.
                small = (grid for grid in ladder() if grid.rows <= BY_EYE)
                if other := self._climb(small, like=fault):
                    self.best = other
                    self._descend(fault)
            return True
        return False

    def _descend(self, fault: RunOutcome, is_other: Callable[[RunOutcome], bool] = lambda _: False) -> None:
        runs = self.runs

        def fails(grid: Grid) -> bool:
            if min(grid.tiles.shape) < min(self.least_side, fault.grid.rows):
                return False
            return (outcome := runs.judge(grid)).fails_like(fault) and not is_other(outcome)

        lit = trace(self.best.grid, self.best.start).lit
        if fails(bare := Grid.from_tiles(np.where(lit, self.best.grid.tiles, EMPTY).astype(np.uint8))):
            self.best = runs.outcomes[bare]
        for grid in shrink(self.best.grid, fails, keep_size=bool(runs.size)):
            self.best = runs.outcomes[grid]

    def _other_bug(self, own: RunOutcome) -> Callable[[RunOutcome], bool] | None:
        """If the small fault is a known mistake that their grid does not show: a test for that mistake."""
        if own.verdict is not RunVerdict.WRONG or not own.has_answered or self.best is own:
            return None
        part, tiny = own.part, [each for each in self.runs.answered if each.grid.rows <= 2]
        harmless = [
            way
            for ways in fitting(self.runs, [self.best, *tiny]).values()
            for way in ways
            if not way.depends_on_order and gives(self.runs, way, own.grid, part) == own.right[part - 1]
        ]
        if not harmless:
            return None
        return lambda outcome: any(
            gives(self.runs, way, outcome.grid, part) == outcome.got(part) for way in harmless
        )


def _complexity(outcome: RunOutcome) -> tuple[int, int]:
    return complexity(outcome.grid)
