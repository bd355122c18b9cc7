"""The scan's batches and bands, with their thresholds lowered until small grids reach them."""

from collections import Counter
from itertools import chain

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components

from app.mirrors.beam import Tracer
from app.mirrors.grid import random_grid
from app.mirrors.scan import scan, scan_with_starts_per_tile
from tests.examples import examples, sample
from tests.mirrors import plain
from tests.mirrors.grids import LATTICES, grids, long_lattices, sheared


def assert_exact(grid, batch, edges=5, band=1):
    """Check the scan against a plain search, first with whole start sets and then with banded ones."""
    rows = grid.text.split()
    energized = [plain.energized(rows, first) for first in plain.starts(rows).values()]
    starts_per_tile = Counter(chain.from_iterable(energized))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("app.mirrors.scan.start_sets.WORDS_AT_ONCE", batch)
        patch.setattr("app.mirrors.scan.banded.EDGES_AT_ONCE", edges)
        patch.setattr("app.mirrors.scan.banded.WORDS_IN_A_BAND", band)
        for most_bits in (1 << 60, 0):
            patch.setattr("app.mirrors.scan.counting.MOST_BITS_HELD_WHOLE", most_bits)
            scanned, per_tile = scan_with_starts_per_tile(grid)
            assert scanned.counts == [len(tiles) for tiles in energized]
            assert {tile: starts for tile, starts in np.ndenumerate(per_tile) if starts} == starts_per_tile
        # Banded sets skip some of their work when the starts per tile are not wanted.
        assert scan(grid).counts == scanned.counts


@settings(max_examples=examples(120))
@given(
    grid=grids | long_lattices,
    batch=st.sampled_from([0, 3, 16, 1000]),
    edges=st.sampled_from([1, 7, 1000]),
    band=st.sampled_from([1, 1000, 10**6]),
)
def test_any_thresholds_give_the_plain_counts(grid, batch, edges, band):
    assert_exact(grid, batch, edges, band)


@pytest.mark.parametrize(("pattern", "shear"), LATTICES.items())
def test_a_lattice_of_several_bands_gives_the_plain_counts(pattern, shear):
    assert_exact(sheared(pattern, shear, 31, 40), batch=8)


@pytest.mark.parametrize("density", [0.03, 0.1, 0.6])
def test_a_random_grid_of_several_bands_gives_the_plain_counts(density):
    assert_exact(random_grid(33, 47, density, seed=7), batch=16)


@given(grids)
def test_the_scan_does_not_depend_on_how_scipy_numbers_the_components(grid):
    def shuffled(*arguments, **options):
        count, labels = connected_components(*arguments, **options)
        return count, np.random.default_rng(0).permutation(count).astype(np.int32)[labels]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("app.mirrors.scan.runs.connected_components", shuffled)
        assert_exact(grid, batch=3)


@pytest.mark.parametrize(("pattern", "shear"), sample(LATTICES.items()))
def test_a_lattice_whose_pairs_need_64_bits_agrees_with_single_beams(pattern, shear):
    grid = sheared(pattern, shear, 330, 330)
    tracer = Tracer(grid)
    assert scan(grid).counts[::263] == [tracer.trace(start).energized for start in grid.starts[::263]]
