"""The search for a fix, in any language.

A *branch* is the program with some edits, and with its results on a few small cases. The *root* has no edits.
A branch tries one more edit at a time: the plainest first, in the statements that its failing runs reach.
Most edits fall on the first case. One that does better on the whole starts a new branch, and the branches
share the time by their promise. One that is right on every small case is proved on fresh ones, and then made
as plain as it can be. If a fresh case fails, it joins the small ones.
"""

from __future__ import annotations

import math
import time
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice

from app.mirrors.tester.mend import wording
from app.mirrors.tester.mend.bench import PATIENCE, Bench, TimeIsUpError
from app.mirrors.tester.mend.edit import Edit, Edits, Place
from app.mirrors.tester.mend.polish import Polisher
from app.mirrors.tester.mend.proof import Claim, Prover
from app.mirrors.tester.mend.trial import Ending, Result

MOST_EDITS, MOST_FOR_ONE_PART = 4, 2
MOST_ALIKE = 3  # branches with the same results
SCREENED = 3  # An edit must do better on this many failing cases together, or it is not run on the rest.
TRACED = 4  # of the first cases that fail, and that pass. The last two of each are traced too.
LEAST_GAIN = 0.1  # in grades, which run from 0 to 1 for each case
SHARES_KEPT_BACK = 0.7, 0.1, 0  # With so much of the time left, settle for one part, and then search on.
HEAD_START = 0.4  # Each branch is taken to have had this many seconds, so that a poor one waits its turn.
ROOT_SECONDS = 1.5
# These change an edit's cost, and so its place in the queue.
UNSUSPECTED, BROKE_THE_ROOT, AT_THE_ERROR, LIKE_THE_LAST = 4, 3, -1.5, -1.5


def mend(bench: Bench) -> None:
    """Search for a fix, and tell the host what came of it."""
    bench.tell(stage="Looking for a fix")
    prover, search = Prover(bench), None
    with suppress(TimeIsUpError):
        search = _Search(bench, prover)
        search.run()
    if not prover.outcome:
        shows_fault = not search or bool(prover.faults)
        bench.tell(
            outcome={"said": wording.on_no_fix(search.tried if search else 0, shows_fault, prover.is_busy)}
        )
    bench.tell(done=True)


class _Branch:
    def __init__(self, edits: Edits, results: Iterable[Result], promise: float, reached: set[Place]) -> None:
        self.edits, self.promise, self.seconds = edits, promise, 0.0
        self.results = {result.case: result for result in results}
        self.reached = set(reached)  # by its own runs, and by those of the branches that it grew from
        self.waiting: deque[Edit] | None = None  # the edits that it has yet to try, once they are ranked
        self.patience = 1
        self._put_in_order()

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.results.values() if not result.is_right]

    def hits(self, part: int) -> int:
        return sum(result.error(part) == 0 for result in self.results.values())

    @property
    def right_parts(self) -> list[int]:
        return [part for part in (1, 2) if self.hits(part) == len(self.results)]

    def _put_in_order(self) -> None:
        """Put a few cheap failures first. Those that look different may have different causes."""
        failures = sorted(self.failures, key=lambda result: result.case.work)
        by_look: dict[object, Result] = {}
        for result in failures:
            wrong_parts = tuple(part for part in result.got if result.error(part) != 0)
            by_look.setdefault((result.output.ending, wrong_parts), result)
        first = list(dict.fromkeys(result.case for result in [*by_look.values(), *failures]))[:SCREENED]
        self.results = {case: self.results[case] for case in [*first, *self.results]}


class _Search:
    def __init__(self, bench: Bench, prover: Prover) -> None:
        self.bench, self.prover, self.tried = bench, prover, 0
        self.root = _Branch((), bench.first_results(), 1, set())
        self.branches = [self.root]
        self.polisher = Polisher(prover, list(self.root.results))
        self.breaking: set[Edit] = set()  # Each of these alone makes the program crash or hang.
        self.too_slow: list[Edit] = []  # The root tries these again at the end, with more patience.
        self.behaviours = Counter[object]()
        prover.faults = self.root.failures

    def run(self) -> None:
        for share in SHARES_KEPT_BACK if self.prover.faults else ():
            if self._finds_fix(share * self.bench.job.seconds):
                return
            if not (self.prover.outcome or self.root.right_parts):
                self._mend_one_part()

    def _finds_fix(self, seconds_kept_back: float) -> bool:
        while self.bench.seconds_left > seconds_kept_back and (branch := self._next_branch()):
            began = time.monotonic()
            if (edit := self._next_edit(branch)) and self._try(branch, edit):
                return True
            branch.seconds += time.monotonic() - began
        return False

    def _mend_one_part(self) -> None:
        """Prove the fewest edits that make one part right, and do the other no harm."""
        prover = self.prover
        short = (branch for branch in self.branches if len(branch.edits) <= MOST_FOR_ONE_PART)
        for branch in sorted(short, key=lambda branch: len(branch.edits)):
            for part in branch.right_parts:
                if branch.hits(3 - part) < self.root.hits(3 - part):
                    continue
                claim = Claim(branch.edits, branch.reached, only_part=part)
                if prover.holds_on_fresh(claim) and prover.holds_at_size(self.polisher.trimmed(claim)):
                    return

    # Choosing what to try.

    def _next_branch(self) -> _Branch | None:
        root, others = self.root, self.branches[1:]
        # One edit is the likeliest fix and the best, so the root comes first, and then gets half of the time.
        if root.promise == 1 and root.seconds < ROOT_SECONDS + sum(branch.seconds for branch in others):
            return root
        living = (branch for branch in self.branches if branch.promise)
        return min(living, key=lambda branch: (branch.seconds + HEAD_START) / branch.promise, default=None)

    def _next_edit(self, branch: _Branch) -> Edit | None:
        if branch.waiting is None:
            branch.waiting = deque(self._ranked(branch))
        if not branch.waiting and branch is self.root and branch.patience == 1:
            branch.waiting.extend(self.too_slow)
            branch.patience, branch.promise = PATIENCE, 0.25
        if not branch.waiting:
            branch.promise = 0
            return None
        return branch.waiting.popleft()

    def _ranked(self, branch: _Branch) -> list[Edit]:
        suspicion = self._suspicion(branch)
        most = max(suspicion.values(), default=1)
        errors = {result.output.place for result in branch.failures}
        kinds = {edit.kind for edit in branch.edits}

        def cost(edit: Edit) -> float:
            cost = edit.cost + UNSUSPECTED * (1 - suspicion[edit.place] / most)
            if edit.place in errors:
                cost += AT_THE_ERROR
            if edit.kind in kinds:  # People repeat a slip.
                return cost + LIKE_THE_LAST
            return cost + BROKE_THE_ROOT if edit in self.breaking else cost

        edits = (edit for edit in self.bench.possible_edits() if edit.place in suspicion)
        return sorted((edit for edit in edits if not any(map(edit.overlaps, branch.edits))), key=cost)

    def _suspicion(self, branch: _Branch) -> dict[Place, float]:
        """Rate each statement that a failing run reaches by Ochiai's measure: high if few passing runs do."""
        passes = [result for result in branch.results.values() if result.is_right]
        failing, passing = Counter[Place](), Counter[Place]()
        for counts, results in (failing, branch.failures), (passing, passes):
            for result in dict.fromkeys(results[:TRACED] + results[-2:]):
                # Tracing is slow, but a run that never ends has soon been everywhere that it will go.
                patience = 1 if result.output.ending is Ending.STOPPED else PATIENCE
                counts.update(self.bench.reached(branch.edits, result.case, patience).keys())
        branch.reached |= {*failing, *passing}
        return {place: count / math.sqrt(count + passing[place]) for place, count in failing.items()}

    # Trying it.

    def _try(self, branch: _Branch, edit: Edit) -> bool:
        """Add the edit to the branch, and follow up what comes of it. Return whether that is a fix."""
        bench, edits = self.bench, (*branch.edits, edit)
        if branch.patience == 1:
            self.tried += 1
            if bench.was_useless(edits):
                return False
            if self.tried % 20 == 0:
                bench.tell(stage="Looking for a fix", tried=self.tried)
        if not (results := self._better_results(branch, edit)):
            return False
        bench.keep(edits)
        if all(result.is_right for result in results):
            claim = Claim(edits, branch.reached)
            if self.polisher.proves(claim, self.root.waiting or ()):
                return True
            if not claim.refutation:
                return False
            # The proof may have shown that the answers are elsewhere, or that there are more of them.
            for other in self.branches:
                other.results = {case: bench.judge.again(result) for case, result in other.results.items()}
            results = [*map(bench.judge.again, results), claim.refutation]
            if (case := claim.refutation.case) in bench.job.fresh:
                branch.results[case] = bench.result(branch.edits, case)
        self._grow(branch, edits, results)
        return False

    def _better_results(self, branch: _Branch, edit: Edit) -> list[Result]:
        """Return the edit's results on all the branch's cases, or [] once it is seen to be no better."""
        before: list[Result] = []
        after: list[Result] = []
        screened = sum(not result.is_right for result in islice(branch.results.values(), SCREENED))
        for case, old in branch.results.items():
            new = self.bench.result(
                (*branch.edits, edit), case, branch.patience if len(after) < screened else PATIENCE
            )
            before.append(old)
            after.append(new)
            if len(after) <= screened and _is_broken(old, new):
                if branch is self.root and new.output.ending is Ending.STOPPED:
                    self.too_slow.append(edit)
                if branch is self.root and old.has_ended_well:
                    self.breaking.add(edit)
                if len(after) == 1 or _gain(before, after) < LEAST_GAIN:
                    return []
            if len(after) >= screened and _gain(before, after) < LEAST_GAIN:
                return []
        return after

    def _grow(self, parent: _Branch, edits: Edits, results: list[Result]) -> None:
        before = [parent.results.get(result.case, result) for result in results]
        gain, room = _gain(before, results), sum(1 - result.grade for result in before)
        behaviour = frozenset((result.case, *result.got.items(), result.output.place) for result in results)
        # Edits with the same results are mostly one edit in different words, but the first may be a fluke.
        if self.behaviours[behaviour] == MOST_ALIKE or gain < LEAST_GAIN:
            return
        self.behaviours[behaviour] += 1
        pairs = zip(before, _evened(results))
        is_harmless = all(new.grade >= old.grade for old, new in pairs if old.grade > 0.5)
        promise = min(parent.promise, 1.5) * gain / room * (8 if is_harmless else 3) / (1 + edits[-1].cost)
        promise /= self.behaviours[behaviour] ** 2
        self.branches.append(
            _Branch(edits, results, promise if len(edits) < MOST_EDITS else 0, parent.reached)
        )


def _is_broken(old: Result, new: Result) -> bool:
    """Whether the run fails where it did not, or never ends. After a hang, more cases would cost too much."""
    if new.has_ended_well or new.grade > old.grade:
        return False
    return old.has_ended_well or new.output.ending is Ending.STOPPED or new.output.place != old.output.place


def _gain(before: Sequence[Result], after: Sequence[Result]) -> float:
    """Return how much better the results are. To spoil a right one counts double."""

    def difference(before: Sequence[Result], after: Sequence[Result]) -> float:
        return sum((new.grade - old.grade) * (2 if old.is_right else 1) for old, new in zip(before, after))

    return max(difference(before, after), 0.9 * difference(_evened(before), _evened(after)))


def _evened(results: Sequence[Result]) -> Sequence[Result]:
    """Correct a part that is always one too high, or always one too low. That is one edit from right."""
    for part in (1, 2) if len(results) > 1 else ():
        if {result.error(part) for result in results} in ({1}, {-1}):
            results = [result.with_right(part) for result in results]
    return results
