"""Making sure of a fix: on fresh grids, at a real input's size, and on the user's own input."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Any

from app.mirrors.check.answers import Selectors
from app.mirrors.tester.mend import wording
from app.mirrors.tester.mend.bench import PATIENCE, TIMES_USUAL, Bench
from app.mirrors.tester.mend.edit import Edits, Place, applied, hunks
from app.mirrors.tester.mend.trial import Case, Ending, Job, Result

FEWEST_FRESH = 200
LEAST_SECONDS, LEAST_LARGE_SECONDS = 0.2, 0.5  # for a run, so that a busy machine does not refute a fix
WORTH_TELLING = 50  # Most claims are refuted within this many cases.
MORE_STEPS = 1.3


@dataclass
class Claim:
    """That some edits mend the program, or one part of it."""

    edits: Edits
    reached_before: set[Place]  # by the program as it is, and with fewer of the edits
    only_part: int | None = None
    selectors: Selectors = field(default_factory=dict)
    grids: list[Case] = field(default_factory=list)  # the fresh cases on which it has been seen to hold
    refutation: Result | None = None


class Prover:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.faults: list[Result] = []  # of the program as it is
        self.outcome: dict[str, Any] | None = None  # the best that has been proved so far
        self.is_busy = False  # If the time runs out now, a claim is neither proved nor refuted.
        self._spent: dict[Case, None] = {}  # These have refuted a claim, and so are fresh no longer.

    @property
    def job(self) -> Job:
        return self.bench.job

    def holds_on_fresh(self, claim: Claim) -> bool:
        if not self._find_answers(claim):
            return False
        fresh = [case for case in self.job.fresh if case not in self._spent]
        for number, case in enumerate([*self.job.small, *self._spent, *fresh]):
            if number == WORTH_TELLING:
                self.is_busy = True
                self.bench.tell(stage="Proving a fix")
            if not self._holds(claim, case, LEAST_SECONDS + PATIENCE * self.bench.limit(case)):
                return False
        claim.grids = fresh
        self.is_busy = len(fresh) >= FEWEST_FRESH
        return self.is_busy

    def holds_at_size(self, claim: Claim) -> bool:
        """Go on to the large cases and the user's own. The host hears of the fix before that long run."""
        self.is_busy = True
        slowest, last = 0.0, None
        for case in self.job.large:
            # Time grows as a side's fourth power if the visited set is a list. Any slower, and it never ends.
            growth = max(case.side / last.side, 1) ** 4 if last else 0
            seconds = TIMES_USUAL * slowest * growth if last else PATIENCE * self.bench.limit(case)
            result = self._holds(claim, case, LEAST_LARGE_SECONDS + seconds)
            if not result:
                return False
            if result.output.ending is Ending.UNKNOWN:
                break
            if case not in self._spent:
                claim.grids.append(case)
            slowest, last = max(slowest, result.output.seconds), case
        before = self.outcome
        self._offer(claim, wording.OWN_NOT_RUN if self.job.own else "")
        if self.job.own:
            self.bench.tell(stage="Proving the fix on your input")
            result = self._holds(claim, self.job.own, math.inf)
            if not result:
                self.outcome = before
                self.bench.tell(outcome=before)
                return False
            if result.output.ending is not Ending.UNKNOWN:
                self._offer(claim, wording.OWN_RIGHT)
        return True

    def _holds(self, claim: Claim, case: Case, seconds: float) -> Result | None:
        """Run a case, and return its result unless that refutes the claim."""
        result = self.bench.judge.result(case, self.bench.output(claim.edits, case, seconds), claim.selectors)
        is_right = result.error(claim.only_part) == 0 if claim.only_part else result.is_right
        is_excused = result.output.ending is Ending.UNKNOWN and case in (*self.job.large, self.job.own)
        if is_right or is_excused:
            return result
        claim.refutation, self.is_busy = result, False
        self._spent[case] = None
        return None

    def _find_answers(self, claim: Claim) -> bool:
        """Find the answers in the edited program's output. Return False if it may have lost one."""
        bench, judge = self.bench, self.bench.judge
        claim.selectors = judge.selectors
        if not judge.is_sure:
            outputs = [bench.result(claim.edits, case).output for case in self.job.probes]
            claim.selectors = judge.selectors_in(outputs)
        if claim.only_part:
            return claim.only_part in claim.selectors
        if len(claim.selectors) != 1 or self.job.asked_part:
            return bool(claim.selectors)
        if not judge.selectors:
            return not self._may_skip_a_part(claim)
        is_plain_part_1 = 1 in claim.selectors and not claim.selectors[1].label.part
        return not (is_plain_part_1 and self._tries_other_starts())

    def _may_skip_a_part(self, claim: Claim) -> bool:
        """If no run has got to the end, edits can leave one right answer by skipping a part that crashed."""
        reached = {place for case in self.job.small for place in self.bench.reached(claim.edits, case)}
        return len(claim.reached_before - reached) > 1

    def _tries_other_starts(self) -> bool:
        """Whether pieces that part 1's beam never meets matter to the program as it is.

        Its lone answer is then meant for part 2, and edits that make it part 1's have only spoilt it.
        """
        empty, other = (self.bench.result((), case) for case in self.job.alike_in_part_1)
        if not (empty.has_ended_well and other.has_ended_well):
            return False
        fewer, more = sorted(sum(self.bench.reached((), case).values()) for case in self.job.alike_in_part_1)
        return [*empty.got.values()] != [*other.got.values()] or more > MORE_STEPS * fewer

    def _offer(self, claim: Claim, on_own: str) -> None:
        sources = self.bench.subject.sources
        parts = [claim.only_part] if claim.only_part else list(claim.selectors)
        edits = sorted(claim.edits, key=lambda edit: (edit.place, edit.splices))
        self.outcome = {
            "only_part": claim.only_part,
            "files": applied(sources, claim.edits),
            "hunks": list(hunks(sources, claim.edits)),
            "causes": wording.on_edits(edits, self.job, self.faults, parts),
            "said": wording.on_proof(parts, bool(claim.only_part), claim.grids, on_own),
        }
        self.bench.tell(outcome=self.outcome)
