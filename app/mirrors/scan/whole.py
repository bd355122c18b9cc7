"""Steps 3 and 4 of the scan when the start sets are few enough to hold whole, as a real input's are."""

import numpy as np

from app.mirrors.grid import Ints
from app.mirrors.scan.bitsets import Bitsets, batches, both, one_start_each, sizes, tally
from app.mirrors.scan.components import Components
from app.mirrors.scan.pairs import Pairs


class WholeSets:
    """The distinct start sets. Set 0 is empty."""

    def __init__(self, components: Components) -> None:
        width = -(-len(components.entered) // 64) * 8  # in bytes, rounded up to whole words
        # Bytes make the keys: integers hash modulo 2**61 - 1, so a lattice's sets would collide.
        rows = {bytes(width): 0}
        numbers = [
            each and rows.setdefault(each.to_bytes(width, "little"), len(rows)) for each in _flow(components)
        ]
        self.of_component: Ints = np.array(numbers, np.int32)
        self.rows: Bitsets = np.frombuffer(b"".join(rows), np.uint64).reshape(len(rows), -1)

    def __len__(self) -> int:
        return len(self.rows)

    def sizes(self) -> Ints:
        return sizes(self.rows)

    def count(self, pairs: Pairs, starts_per_pair: Ints | None) -> Ints:
        """Each start's count of tiles. Adds to `starts_per_pair`, if that is wanted too."""
        sets, first, second, tiles = self.rows, pairs.first, pairs.second, pairs.tiles
        size, shared = sizes(sets), np.empty(len(tiles), np.int32)
        for batch in batches(len(tiles), sets):
            shared[batch] = sizes(both(sets, first[batch], second[batch]))
        if starts_per_pair is not None:
            starts_per_pair += size.take(first) + size.take(second) - shared

        # Unpacking bits is the slow part, so a pair adds its tiles to the weights of its two sets, and each
        # set is unpacked once. Where one set holds the other, only the outer one counts.
        first_counts = shared != size.take(first)
        second_counts = (shared != size.take(second)) | ~first_counts
        weights = np.bincount(first, tiles * first_counts, len(sets))
        weights += np.bincount(second, tiles * second_counts, len(sets))
        counts = np.asarray(sum(tally(sets[batch], weights[batch]) for batch in batches(len(sets), sets)))

        # Starts that are in both of two overlapping sets were counted twice. Such pairs are few.
        twice = np.flatnonzero(first_counts & second_counts & (shared > 0))
        for batch in batches(len(twice), sets):
            some = twice[batch]
            counts -= tally(both(sets, first[some], second[some]), tiles[some])
        return counts


def _flow(components: Components) -> list[int]:
    """Each component's start set. One pass downstream completes them all."""
    sets, entered = [0] * components.count, components.entered.tolist()
    for target, start in zip(entered, one_start_each(len(entered)), strict=True):
        sets[target] = held | start if (held := sets[target]) else start
    for source, target in zip(components.sources.data, components.targets.data, strict=True):
        if flowing := sets[source]:
            # Sharing one number where nothing is added saves a copy for every component.
            sets[target] = held | flowing if (held := sets[target]) else flowing
    return sets
