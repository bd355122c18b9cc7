"""Making a fix the one that a person would make: the fewest changes, and the plainest."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from app.mirrors.tester.mend.edit import Edit, Edits
from app.mirrors.tester.mend.proof import Claim, Prover
from app.mirrors.tester.mend.trial import Case

RIVALS_TRIED = 250  # for each edit of the fix, in each sort of polishing
SHARE_OF_TIME = 1 / 8


class Polisher:
    def __init__(self, prover: Prover, cases: Sequence[Case]) -> None:
        """`cases` are the small ones, with a cheap one that the program fails first."""
        self._prover, self._bench, self._cases = prover, prover.bench, cases

    def proves(self, claim: Claim, untried: Iterable[Edit]) -> bool:
        """Prove a claim, or a plainer one in its place. Any `untried` edit may yet be a fix alone."""
        prover = self._prover
        if not prover.holds_on_fresh(claim):
            return False
        plainer = self._reworded(self._smallest(self.trimmed(claim), untried))
        return prover.holds_at_size(plainer) or (plainer is not claim and prover.holds_at_size(claim))

    def trimmed(self, claim: Claim) -> Claim:
        """Drop each edit that the others make needless."""
        for edit in claim.edits:
            if others := tuple(other for other in claim.edits if other is not edit):
                claim = self._in_place_of(claim, others) or claim
        return claim

    def _smallest(self, claim: Claim, untried: Iterable[Edit]) -> Claim:
        """Look for one edit that does the same, and changes less."""
        size = sum(edit.size for edit in claim.edits)
        for edit in self._for_a_while((edit for edit in untried if edit.size < size), len(claim.edits)):
            if self._may_hold((edit,)) and (smaller := self._in_place_of(claim, (edit,))):
                return smaller
        return claim

    def _reworded(self, claim: Claim) -> Claim:
        """Change each edit for another in its statement, if that is plainer or suits more awkward cases."""
        for edit in claim.edits:
            others = tuple(other for other in claim.edits if other is not edit)
            misses = self._awkward_misses(claim.edits)
            rivals = [
                rival
                for rival in self._bench.possible_edits()
                if rival.place == edit.place
                and rival.size <= edit.size
                and (misses or rival.cost < edit.cost)
            ]
            for rival in self._for_a_while(sorted(rivals, key=lambda rival: rival.cost), 1):
                edits = (*others, rival)
                if any(map(rival.overlaps, others)) or not self._may_hold(edits):
                    continue
                is_better = (self._awkward_misses(edits), rival.cost) < (misses, edit.cost)
                if is_better and (reworded := self._in_place_of(claim, edits)):
                    claim = reworded
                    break
        return claim

    def _for_a_while(self, edits: Iterable[Edit], times: int) -> Iterator[Edit]:
        deadline = time.monotonic() + SHARE_OF_TIME * self._bench.seconds_left
        for edit in islice(edits, times * RIVALS_TRIED):
            if time.monotonic() > deadline:
                return
            yield edit

    def _may_hold(self, edits: Edits) -> bool:
        first = self._bench.result(edits, self._cases[0], patience=1)
        return first.is_right and self._bench.is_right_on(edits, self._cases)

    def _awkward_misses(self, edits: Edits) -> int:
        return sum(not self._bench.result(edits, case).is_right for case in self._bench.job.awkward)

    def _in_place_of(self, claim: Claim, edits: Edits) -> Claim | None:
        other = replace(claim, edits=edits)
        return other if self._prover.holds_on_fresh(other) else None
