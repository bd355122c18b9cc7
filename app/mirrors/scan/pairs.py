"""Tiles by the pair of start sets on their two runs. Tiles with the same pair are lit by the same starts."""

import numpy as np
from numpy.typing import NDArray

from app.mirrors.grid import Ints
from app.mirrors.scan.bitsets import Indexes
from app.mirrors.scan.runs import Runs


class Pairs:
    """The distinct pairs, as the numbers of a `first` and a `second` set, and how many `tiles` have each."""

    def __init__(self, runs: Runs, set_of_run: NDArray[np.integer], sets: int) -> None:
        # A pair is one number. Narrow numbers sort faster, so they are widened only when it would not fit.
        if sets >= 1 << 15:
            set_of_run = set_of_run.astype(np.int64)
        self._of_tile = (set_of_run * sets).take(runs.of_tile[0]) + set_of_run.take(runs.of_tile[1])
        self._distinct, self.tiles = _count_alike(self._of_tile)
        first = self._distinct // sets
        self.first: Indexes = first.astype(np.intp)
        self.second: Indexes = (self._distinct - first * sets).astype(np.intp)

    def spread(self, values: Ints) -> Ints:
        """From a value for each pair to one for each tile."""
        spread: Ints = values[self._distinct.searchsorted(self._of_tile)]
        return spread


def _count_alike(values: NDArray[np.integer]) -> tuple[NDArray[np.integer], Indexes]:
    """As np.unique does, less its other copies, which take as long as the sort."""
    values = np.sort(values)
    lasts = np.append(np.flatnonzero(values[1:] != values[:-1]), len(values) - 1)
    counts = lasts + 1
    counts[1:] = lasts[1:] - lasts[:-1]
    return values.take(lasts), counts
