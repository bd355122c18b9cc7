"""Steps 3 and 4 of the scan when the start sets are too many to hold whole.

A lattice at the size limit has over half a million, of 600 bytes each. So the pass downstream keeps only the
two *parts* that each set is the union of. The sets are then built, and counted, a *band* of starts at a time.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from app.mirrors.grid import Ints
from app.mirrors.scan.runs import Components
from app.mirrors.scan.start_sets import (
    Bitsets,
    Pairs,
    batch_size,
    batches,
    either,
    one_start_each,
    sizes,
    tally,
)

EDGES_AT_ONCE = 1 << 12
WORDS_IN_A_BAND = 12 << 20  # 96 MB


class BandedSets:
    """Set 0 is empty, the next hold one start each, and each of the rest is a *level* above its parts."""

    def __init__(self, components: Components) -> None:
        of_component, parts, levels, members = (
            np.fromiter(each, np.int32, len(each)) for each in _flow(components)
        )
        # Renumber the sets by level, so that a level is built in one step. A union is larger than both of its
        # parts, so there are no more levels than starts.
        order = levels.argsort(kind="stable")
        number = np.empty(len(order), np.int32)
        number[order] = np.arange(len(order))
        self.of_component: Ints = number.take(of_component)
        self._parts = number.take(parts.reshape(-1, 2).take(order, axis=0).T).astype(np.intp)
        self._level_ends: list[int] = np.bincount(levels).cumsum().tolist()
        self._sizes: Ints = members.take(order)
        self._starts = len(components.entered)

    def __len__(self) -> int:
        return self._level_ends[-1]

    def sizes(self) -> Ints:
        return self._sizes

    def count(self, pairs: Pairs, starts_per_pair: Ints | None) -> Ints:
        """Each start's count of tiles. Adds to `starts_per_pair`, if that is wanted too."""
        # A pair with 5 tiles is counted once with weight 1, and once with weight 4.
        weights = [1 << bit for bit in range(int(pairs.tiles.max()).bit_length())]
        weighed = {weight: np.flatnonzero(pairs.tiles & weight) for weight in weights}
        counts, in_band = [], np.empty(len(pairs.tiles), np.int32)
        for band in self._bands():
            adder = _Adder(band)
            for weight, chosen in weighed.items():
                for batch in batches(len(chosen), band):
                    some = chosen[batch]
                    lighting = either(band, pairs.first.take(some), pairs.second.take(some))
                    if starts_per_pair is not None:
                        in_band[some] = sizes(lighting)
                    adder.add(lighting, weight)
            counts.append(adder.total())
            if starts_per_pair is not None:
                starts_per_pair += in_band
        return np.concatenate(counts)

    def _bands(self) -> Iterator[Bitsets]:
        """Every set, a few of its words at a time. Each band overwrites the last."""
        words = -(-self._starts // 64)
        bands = -(-words // max(WORDS_IN_A_BAND // len(self), 1))
        band = np.empty((len(self), -(-words // bands)), np.uint64)
        width = band.shape[1] * 64
        for first in range(0, self._starts, width):
            bits = np.arange(min(width, self._starts - first))
            band[: self._level_ends[0]] = 0
            band[1 + first + bits, bits >> 6] = np.uint64(1) << (bits & 63).astype(np.uint64)
            for begin, end in pairwise(self._level_ends):
                one, other = band.take(self._parts[:, begin:end], axis=0)
                np.bitwise_or(one, other, out=band[begin:end])
            yield band


def _flow(components: Components) -> tuple[list[int], list[int], list[int], list[int]]:
    """The number of each component's set, and each set's two parts, its level and its size."""
    count, starts = components.count, len(components.entered)
    # Each start flows in from a component of its own. `sets` is only there to tell which unions are new.
    sources = np.concatenate([np.arange(count, count + starts, dtype=np.int32), components.sources])
    targets = np.concatenate([components.entered, components.targets])
    sets, numbers = [0] * count + one_start_each(starts), [0] * count + list(range(1, starts + 1))
    parts, levels, members = [0, 0] * (starts + 1), [0] * (starts + 1), [0] + [1] * starts
    for at in range(0, len(sources), EDGES_AT_ONCE):
        if at >= starts:
            del sets[sources[at] + 1 :]  # these have flowed on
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
                levels.append(1 + (levels[one] if levels[one] > levels[other] else levels[other]))
    return numbers, parts, levels, members


class _Adder:
    """Tallies batches of sets by adding them in binary, 64 starts to a word, so that few are unpacked."""

    def __init__(self, band: Bitsets) -> None:
        self._rows = batch_size(band)
        self._waiting: dict[int, list[Bitsets]] = defaultdict(list)  # by weight
        self._total = np.zeros(band.shape[1] * 64, np.int32)

    def add(self, batch: Bitsets, weight: int) -> None:
        if len(batch) < self._rows:
            self._total += tally(batch, np.full(len(batch), weight))
        elif len(waiting := self._waiting[weight]) < 2:
            waiting.append(batch)
        else:
            # A full adder: three batches of one weight become one of that weight, and one of twice it.
            one, other = waiting[0], waiting.pop()
            carry = one & other
            one ^= other
            carry |= np.bitwise_and(one, batch, out=other)
            one ^= batch
            self.add(carry, 2 * weight)

    def total(self) -> Ints:
        left = ((batch, weight) for weight, waiting in self._waiting.items() for batch in waiting)
        return sum((tally(batch, np.full(self._rows, weight)) for batch, weight in left), self._total)
