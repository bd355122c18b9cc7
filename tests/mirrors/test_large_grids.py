"""The scan's batches and bands, with their thresholds lowered until small grids reach them."""

from collections import Counter
from contextlib import contextmanager

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components

from app.mirrors.grid import random_grid
from app.mirrors.scan import scan, scan_with_starts_per_tile
from tests.examples import examples, sample
from tests.mirrors import plain
from tests.mirrors.grids import LATTICES, grids, long_lattices, sheared

WHOLE, BANDED = 1 << 60, 0


@contextmanager
def thresholds(whole, batch, edges=5, band=1):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("app.mirrors.scan.MOST_BITS_HELD_WHOLE", whole)
        patch.setattr("app.mirrors.scan.start_sets.WORDS_AT_ONCE", batch)
        patch.setattr("app.mirrors.scan.banded.EDGES_AT_ONCE", edges)
        patch.setattr("app.mirrors.scan.banded.WORDS_IN_A_BAND", band)
        yield patch


def assert_exact(grid):
    rows, (scanned, per_tile) = grid.text.split(), scan_with_starts_per_tile(grid)
    lit = [plain.energized(rows, first) for first in plain.starts(rows).values()]
    assert scanned.counts == scan(grid).counts == [len(tiles) for tiles in lit]
    found = {tile: starts for tile, starts in np.ndenumerate(per_tile) if starts}
    assert found == Counter(tile for tiles in lit for tile in tiles)


@pytest.mark.parametrize("whole", [WHOLE, BANDED], ids=["whole", "banded"])
@settings(max_examples=examples(120))
@given(
    grid=grids | long_lattices,
    batch=st.sampled_from([0, 3, 16, 1000]),
    edges=st.sampled_from([1, 7, 1000]),
    band=st.sampled_from([1, 1000, 10**6]),
)
def test_any_thresholds_give_the_plain_counts(whole, grid, batch, edges, band):
    with thresholds(whole, batch, edges, band):
        assert_exact(grid)


@pytest.mark.parametrize(
    "grid",
    [*(sheared(*each, 31, 40) for each in LATTICES.items()), random_grid(33, 47, 0.1, 7)],
    ids=[*LATTICES, "random"],
)
def test_several_bands_give_the_plain_counts(grid):
    with thresholds(BANDED, batch=8):
        assert_exact(grid)


@given(grids)
def test_bands_do_not_depend_on_the_order_of_component_labels(grid):
    def shuffled(*arguments, **options):
        count, labels = connected_components(*arguments, **options)
        return count, np.random.default_rng(0).permutation(count).astype(np.int32)[labels]

    with thresholds(BANDED, batch=3) as patch:
        patch.setattr("app.mirrors.scan.runs.connected_components", shuffled)
        assert_exact(grid)


@pytest.mark.parametrize(("pattern", "shear"), sample(LATTICES.items()))
def test_a_lattice_whose_pairs_need_64_bits_agrees_with_a_plain_search(pattern, shear):
    grid = sheared(pattern, shear, 330, 330)
    rows, counts = grid.text.split(), scan(grid).counts
    firsts = list(plain.starts(rows).values())
    assert counts[::263] == [len(plain.energized(rows, first)) for first in firsts[::263]]
