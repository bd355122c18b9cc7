"""Finding a grid that a program gets wrong, and making it small. This knows of no process, clock or request.

A search has two halves. `_Climb` runs grids until one shows a fault, and `_Explanation` then shrinks that
fault and has it named. If other line ends suit the program better, there is a second search with those.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from itertools import chain, islice

import numpy as np

from app.mirrors.beam import trace
from app.mirrors.grid import EMPTY, Grid
from app.mirrors.shrink import shrink, shrunk
from app.mirrors.tester import grids
from app.mirrors.tester.finding import Finding
from app.mirrors.tester.grids import PROBE_SIZE, REAL_SIZE, complexity, empty, lively, size_of
from app.mirrors.tester.naming import Naming, find_patterns
from app.mirrors.tester.probe import check_reading, find_answers, find_line_ends
from app.mirrors.tester.runs import ProgramRuns, RunOutcome, RunVerdict
from app.mirrors.tester.wording import Obstacle, UntestableError, doubt_of

RUNGS_BEFORE_OWN = 12
BY_EYE, TINY = 5, 2  # tiles a side
MORE_GRIDS, MORE_SECONDS = 200, 3  # for a program that is quick
GROWN = (0.25, 0.4, 0.55, 0.75, 1)  # shares of the side of the user's own grid


def diagnose(runs: ProgramRuns, part: int | None = None, suspect: Grid | None = None) -> Finding:
    """Search a program that has passed `check_reading`. `suspect` is a grid to try first."""
    runs.asked_part = part
    first = _Climb(runs, suspect)
    ends = find_line_ends(runs, first.fault) if first.fault or first.refusal else None
    if not ends:
        return first.finding()
    again = runs.afresh(ends.better)
    check_reading(again)
    second = _Climb(again, suspect)
    if second.refusal:
        return first.finding()
    if not ends.is_fault:
        return replace(second.finding(), line_ends=ends)
    if first.refusal:
        # The better line ends have shown where the answers are, so the usual ones can be judged after all.
        runs.use(again.selectors)
        if (failure := runs.attempt(ends.failure.grid)).is_fault:
            first.fault, first.refusal, ends = failure, None, ends._replace(failure=failure)
            first.run_own(failure)
    if first.fault and second.fault:
        # The user's own answers are reported with the line ends that their file has.
        ends = ends._replace(hides_a_fault=True)
        return replace(second.finding(), line_ends=ends, own=runs.on_own, broken_assert=first.broken_assert)
    if first.fault:
        return replace(first.finding(), line_ends=ends, patterns=None)
    return second.finding() if second.fault else first.finding()


class _Climb:
    """Runs grids until it has a fault, a reason why the program cannot be tested, or no more grids."""

    def __init__(self, runs: ProgramRuns, suspect: Grid | None) -> None:
        self.runs = runs
        self.fault: RunOutcome | None = None
        self.refusal: UntestableError | None = None
        self.broken_assert: RunOutcome | None = None
        self.is_thorough = False
        try:
            find_answers(runs)
            self.fault = self._first_fault(suspect) if runs.selectors else self._fault_without_answers()
        except UntestableError as error:
            self.refusal = error

    def finding(self) -> Finding:
        if self.refusal:
            raise self.refusal
        runs = self.runs
        if self.fault:
            finding = _Explanation(runs, self.fault).finding()
        elif self.broken_assert:
            finding = Finding(runs, RunVerdict.CRASHES, fault=self.broken_assert)
        else:
            finding = Finding(
                runs, RunVerdict.RIGHT, oblong=self._oblong_fault(), is_thorough=self.is_thorough
            )
        finding = replace(finding, own=runs.on_own, broken_assert=self.broken_assert)
        if not finding.fault and (doubt := doubt_of(finding)):
            return replace(finding, verdict=RunVerdict.UNKNOWN, doubt=doubt)
        return finding

    def _fault_without_answers(self) -> RunOutcome:
        """Return the simplest crash or hang among the first runs, none of which showed an answer."""
        runs = self.runs
        fault = _simplest(runs, runs.faults)
        fault = fault and runs.confirmed(fault)
        if not (fault and fault.is_fault):
            raise UntestableError(Obstacle.NO_ANSWER, next(iter(runs.outcomes.values())).run)
        self.run_own(fault)
        return fault

    def _first_fault(self, suspect: Grid | None) -> RunOutcome | None:
        """Return a fault. If the user's own grid fails, return one that is like that failure."""
        runs, fault = self.runs, None
        rungs = grids.ladder_at(runs.size) if runs.size else grids.ladder()
        suspects = [suspect] if suspect and runs.size in (None, suspect.tiles.shape) else []
        with runs.stage("Searching", 1 / 3):
            known = sorted(runs.outcomes, key=complexity)
            fault = _fault_among(runs, chain(suspects, known, islice(rungs, RUNGS_BEFORE_OWN)))
        own = self.run_own(fault)
        if own and own.verdict is RunVerdict.UNKNOWN and own.run.status is None and not fault:
            fault = self._tell_slow_from_stuck(own)
            own = runs.on_own
        if own and own.is_fault and not (fault and fault.fails_like(own)):
            with runs.stage("Searching", 1 / 3):
                return _fault_among(runs, chain(list(runs.outcomes), rungs), like=own) or own
            return own
        if fault:
            return fault
        with runs.stage("Searching", 3 / 4):
            real = [] if runs.own or runs.size else [lively(REAL_SIZE, 0)]
            fault = _fault_among(runs, chain(rungs, real))
            self.is_thorough = True
        with runs.stage("Searching", 1 / 2, MORE_SECONDS):
            fault = fault or _fault_among(runs, islice(grids.crowded(runs.size), MORE_GRIDS))
        # A grid that was run only to test a quirk may have shown a fault of another kind.
        with runs.stage("Searching"):
            return fault or _fault_among(runs, [outcome.grid for outcome in runs.faults])
        return None

    def run_own(self, fault: RunOutcome | None) -> RunOutcome | None:
        """Run the user's own grid. It gets less of the time if a fault has already been found."""
        runs, share = self.runs, 0.6
        if fault:
            # A program that hangs on a small grid will hardly finish a real one.
            share = 0.03 if fault.verdict is RunVerdict.HANGS else 0.35
        with runs.stage("Running your grid", share):
            own = runs.confirmed(runs.judge(runs.own)) if runs.own else None
            if own and runs.spares_asserts and own.run.fails_assertion:
                # No other grid can fail in just this way, and its answers without asserts may show why.
                self.broken_assert = own
                own = runs.outcomes[own.grid] = runs.aside(own.grid)
            return own
        return None

    def _tell_slow_from_stuck(self, own: RunOutcome) -> RunOutcome | None:
        """Time ever larger grids, to judge whether the user's grid had long enough. Return any fault met."""
        runs, fault = self.runs, None
        runs.is_paced = True
        sides = [max(round(share * own.grid.rows), 1) for share in GROWN]
        with runs.stage("Telling slow from stuck", 3 / 4):
            for size in [runs.size] if runs.size else [(side, side) for side in sides]:
                fault = _fault_among(runs, [lively(size, 0)])
                if fault or runs.fair_seconds(own) <= own.run.seconds:
                    break
        runs.outcomes[own.grid] = replace(own, had_fair_time=runs.fair_seconds(own) <= own.run.seconds)
        return fault

    def _oblong_fault(self) -> RunOutcome | None:
        """Try grids that are not square. Real inputs are square, so a failure is worth only a remark."""
        runs = self.runs
        if runs.size or runs.least_side > TINY + 1:
            return None
        outcomes = (runs.aside(grid) for grid in grids.oblongs() if not runs.is_late)
        return next((outcome for outcome in outcomes if outcome.is_fault), None)


def _fault_among(
    runs: ProgramRuns, tried: Iterable[Grid], like: RunOutcome | None = None
) -> RunOutcome | None:
    """Return the first fault on these grids, or the first that fails like a given one."""
    for grid in tried:
        if grid.rows < runs.least_side or (like and grid == like.grid):
            continue
        outcome = runs.judge(grid)
        if outcome.fails_like(like) if like else outcome.is_fault:
            outcome = _smaller_hang(runs, outcome) or runs.confirmed(outcome)
            if outcome.is_fault and not _is_quirk(runs, outcome):
                return outcome
    return None


def _smaller_hang(runs: ProgramRuns, suspect: RunOutcome) -> RunOutcome | None:
    """Shrink a likely hang by brief runs, and give only the last grid a long one. Return it if it hangs."""
    if runs.size or suspect.grid.tiles.size > grids.SMALL_TILES or not runs.needs_confirming(suspect):
        return None
    seems_stuck = cache(runs.seems_stuck)

    def fails(grid: Grid) -> bool:
        if runs.is_late or grid.rows < runs.least_side or not seems_stuck(grid):
            return False
        return not seems_stuck(empty(size_of(grid)))  # Otherwise the size alone is to blame.

    smallest = shrunk(suspect.grid, fails)
    if smallest == suspect.grid:
        return None
    outcome = runs.at_length(smallest, suspect)
    return outcome if outcome.fails_like(suspect) else None


def _is_quirk(runs: ProgramRuns, fault: RunOutcome) -> bool:
    """Whether a grid fails only for being smaller than any real input. If so, raise `runs.least_side`."""
    side = fault.grid.rows
    if runs.size or side >= PROBE_SIZE[0] or fault.grid == runs.own:
        return False
    if side <= TINY:
        if any(runs.judge(grid).fails_like(fault) for grid in grids.enlarged(fault.grid)):
            return False
    elif fault.verdict is RunVerdict.WRONG or not runs.judge(empty((side, side))).fails_like(fault):
        return False
    if runs.judge(empty(PROBE_SIZE)).fails_like(fault):
        return False
    runs.least_side = max(runs.least_side, side + 1)
    return True


def _simplest(runs: ProgramRuns, outcomes: Iterable[RunOutcome]) -> RunOutcome | None:
    large_enough = (outcome for outcome in outcomes if outcome.grid.rows >= runs.least_side)
    return min(large_enough, key=lambda outcome: complexity(outcome.grid), default=None)


class _Explanation:
    """Shrinks a fault and has it named. `best` is the simplest fault so far, whenever the time runs out."""

    def __init__(self, runs: ProgramRuns, fault: RunOutcome) -> None:
        self.runs, self.best, self.naming = runs, fault, Naming(runs)

    def finding(self) -> Finding:
        runs, naming = self.runs, self.naming
        # The fault must not be shrunk to a size at which the program fails whatever the grid holds.
        with runs.stage("Searching"):
            tiny_sides = range(runs.least_side, TINY + 1) if runs.selectors and not runs.size else []
            for side in tiny_sides:
                outcome = runs.judge(empty((side, side)))
                if not (outcome.is_fault and _is_quirk(runs, outcome)):
                    break
        can_be_named = self.best.has_answered
        is_named = can_be_named and self._name()
        fault = self.best
        # A mistake that has predicted every answer has shrunk a larger grid as well as the program would.
        is_settled = is_named and fault.grid.rows > BY_EYE and fault.grid in naming.shrunk
        is_shrunk = is_settled or self._shrink(fault, is_named)
        mistakes = naming.named() if can_be_named else []
        is_nameless = can_be_named and not mistakes
        patterns = find_patterns(runs, self.best) if is_nameless else None
        best = runs.confirmed(self.best)
        if not best.fails_like(fault):
            best, is_shrunk = fault, False
        return Finding(
            runs,
            best.verdict,
            fault=best,
            is_shrunk=is_shrunk,
            mistakes=mistakes,
            has_candidates=is_nameless and naming.is_unsettled,
            patterns=patterns,
        )

    def _name(self) -> bool:
        """Return whether a known mistake fits. Even an unproved candidate says which small grid to try."""
        runs, naming = self.runs, self.naming
        with runs.stage("Looking for a known mistake", 2 / 3):
            self.best = naming.shrink(self.best, self.best.part)
            naming.question()
        if not naming.named():
            return False
        # The named mistake is behind both parts. One beam is easier to follow, unless its grid is large.
        faults = []
        for part in runs.selectors:
            wrong = (outcome for outcome in runs.answered if part in outcome.wrong_parts)
            if fault := _simplest(runs, wrong):
                with runs.stage("Shrinking", 1 / 2):
                    fault = naming.shrink(fault, part)
                faults.append(fault)
                if fault.grid.rows <= BY_EYE or runs.size:
                    break
        self.best = min(faults, key=lambda fault: fault.grid.rows, default=self.best)
        return True

    def _shrink(self, fault: RunOutcome, is_named: bool) -> bool:
        """Shrink the fault by running the program. Return False if the time ran out."""
        runs, own = self.runs, self.runs.on_own
        with runs.stage("Shrinking"):
            if fault.verdict is not RunVerdict.HANGS:
                alike = (outcome for outcome in runs.outcomes.values() if outcome.fails_like(fault))
                self.best = _simplest(runs, [fault, *alike]) or fault
            self._descend(fault)
            is_like_own = own and own.fails_like(fault) and not is_named
            if own and is_like_own and (is_other := self.naming.other_bug(self.best, own)):
                # The small grid shows a second bug, which is not the one that spoils the user's answer.
                self.best = own
                self._descend(own, is_other)
            elif self.best.grid.rows > BY_EYE and not runs.size:
                # Shrinking is greedy, so a small grid may fail that it could not reach from this one.
                small = (grid for grid in grids.ladder() if grid.rows <= BY_EYE)
                if other := _fault_among(runs, small, like=fault):
                    self.best = other
                    self._descend(fault)
            return True
        return False

    def _descend(
        self, fault: RunOutcome, is_other_bug: Callable[[RunOutcome], bool] = lambda _: False
    ) -> None:
        """Make `best` ever simpler, through grids that fail like `fault`."""
        runs = self.runs

        def fails(grid: Grid) -> bool:
            if min(grid.tiles.shape) < min(runs.least_side, fault.grid.rows):
                return False
            outcome = runs.judge(grid)
            return outcome.fails_like(fault) and not is_other_bug(outcome)

        # First try dropping every piece that the right beam never meets.
        energized = trace(self.best.grid, self.best.start).is_energized
        bare = Grid.from_tiles(np.where(energized, self.best.grid.tiles, EMPTY).astype(np.uint8))
        if fails(bare):
            self.best = runs.outcomes[bare]
        for grid in shrink(self.best.grid, fails, keep_size=bool(runs.size)):
            self.best = runs.outcomes[grid]
