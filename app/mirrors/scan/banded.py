"""Steps 3 and 4 of the scan, for a grid whose start sets are too many to hold whole.

A lattice at the size limit has over half a million sets, of 600 bytes each. So the pass downstream records
only how to make each set: the two earlier sets, its *parts*, of which it is the union. The sets are then
built and counted for one *band* of starts at a time.

Set 0 is empty, and the next sets hold one start each. Those are *level* 0. Every other set is one level above
the higher of its parts, so a whole level can be built in one step from the levels below it.

This way gives the same counts on any grid, but it takes over twice as long on a real input.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from app.mirrors.grid import Ints
from app.mirrors.scan.runs import Components
from app.mirrors.scan.start_sets import Bitsets, Indexes, batch_size, batches, one_start_each, sizes, tally

EDGES_AT_ONCE = 1 << 12
WORDS_IN_A_BAND = 12 << 20  # This comes to 96 MB.


class BandedSets:
    def __init__(self, components: Components) -> None:
        of_component, parts, levels, members = (
            np.fromiter(values, np.int32, len(values)) for values in _flow(components)
        )
        # Renumber the sets in order of level, so that each level is one slice. A union is larger than both
        # of its parts, so there are no more levels than starts.
        order = levels.argsort(kind="stable")
        number = np.empty(len(order), np.int32)
        number[order] = np.arange(len(order))
        self.of_component: Ints = number.take(of_component[: components.count])
        self.sizes: Ints = members.take(order)
        self._parts = number.take(parts.reshape(-1, 2).take(order, axis=0).T).astype(np.intp)
        self._level_ends: list[int] = np.bincount(levels).cumsum().tolist()
        self._starts = len(components.entered)

    def count(self, first: Indexes, second: Indexes, tiles: Indexes, with_starts: bool) -> tuple[Ints, Ints]:
        """Return how many tiles each start energizes and, if asked, how many starts each pair has."""
        # The adder takes only powers of two, so a pair with 5 tiles is added with weight 1 and with weight 4.
        weights = [1 << bit for bit in range(int(tiles.max()).bit_length())]
        pairs_by_weight = {weight: np.flatnonzero(tiles & weight) for weight in weights}
        counts = []
        starts_per_pair, starts_in_band = np.zeros((2, len(tiles) if with_starts else 0), np.int32)
        for band in self._bands():
            adder = _Adder(band)
            for weight, pairs in pairs_by_weight.items():
                for batch in batches(len(pairs), band):
                    unions = band.take(first.take(pairs[batch]), axis=0)
                    unions |= band.take(second.take(pairs[batch]), axis=0)
                    if with_starts:
                        starts_in_band[pairs[batch]] = sizes(unions)
                    adder.add(unions, weight)
            counts.append(adder.total())
            starts_per_pair += starts_in_band
        return np.concatenate(counts), starts_per_pair

    def _bands(self) -> Iterator[Bitsets]:
        """Yield all the sets, cut down to one band of starts at a time. Each band overwrites the last."""
        words = math.ceil(self._starts / 64)
        bands = math.ceil(words / max(WORDS_IN_A_BAND // len(self.sizes), 1))
        band = np.empty((len(self.sizes), math.ceil(words / bands)), np.uint64)
        width = band.shape[1] * 64
        for first in range(0, self._starts, width):
            bits = np.arange(min(width, self._starts - first))
            band[: self._level_ends[0]] = 0
            band[1 + first + bits, bits // 64] = np.uint64(1) << (bits % 64).astype(np.uint64)
            for begin, end in pairwise(self._level_ends):
                one, other = band.take(self._parts[:, begin:end], axis=0)
                np.bitwise_or(one, other, out=band[begin:end])
            yield band


def _flow(components: Components) -> tuple[list[int], list[int], list[int], list[int]]:
    """Return the number of each component's set, and each set's two parts, its level and its size."""
    count, starts = components.count, len(components.entered)
    # Each start flows in from an extra component of its own, so that one loop serves starts and edges.
    sources = np.concatenate([np.arange(count, count + starts, dtype=np.int32), components.sources])
    targets = np.concatenate([components.entered, components.targets])
    # The sets themselves are kept only to tell which unions are new, and only until they have flowed on.
    sets = [0] * count + one_start_each(starts)
    numbers = [0] * count + list(range(1, starts + 1))
    parts, levels, members = [0, 0] * (starts + 1), [0] * (starts + 1), [0] + [1] * starts
    for at in range(0, len(sources), EDGES_AT_ONCE):
        if at >= starts:
            del sets[sources[at] + 1 :]
        batch = slice(at, at + EDGES_AT_ONCE)
        for source, target in zip(sources[batch].tolist(), targets[batch].tolist(), strict=True):
            flowing = sets[source]
            if not flowing or (held := sets[target]) is flowing:
                continue
            if not held or (union := held | flowing) == flowing:
                sets[target], numbers[target] = flowing, numbers[source]
            elif union != held:
                one, other = numbers[source], numbers[target]
                sets[target], numbers[target] = union, len(levels)
                parts += one, other
                members.append(union.bit_count())
                # A call to max() would be slower, in a loop that may take a million turns.
                levels.append(1 + (levels[one] if levels[one] > levels[other] else levels[other]))
    return numbers, parts, levels, members


class _Adder:
    """Tallies batches of sets by adding them in binary, 64 starts to a word, so that few need unpacking."""

    def __init__(self, band: Bitsets) -> None:
        self._rows = batch_size(band)
        self._waiting: dict[int, list[Bitsets]] = defaultdict(list)  # Up to two batches of each weight.
        self._total = np.zeros(band.shape[1] * 64, np.int32)

    def add(self, batch: Bitsets, weight: int) -> None:
        waiting = self._waiting[weight]
        if len(batch) < self._rows:
            self._total += tally(batch, np.full(len(batch), weight))
        elif len(waiting) < 2:
            waiting.append(batch)
        else:
            # This is a full adder: three batches become one of the same weight, and a carry of twice that.
            one, other = waiting[0], waiting.pop()
            carry = one & other
            one ^= other
            carry |= np.bitwise_and(one, batch, out=other)
            one ^= batch
            self.add(carry, 2 * weight)

    def total(self) -> Ints:
        left = ((batch, weight) for weight, waiting in self._waiting.items() for batch in waiting)
        return sum((tally(batch, np.full(self._rows, weight)) for batch, weight in left), self._total)
