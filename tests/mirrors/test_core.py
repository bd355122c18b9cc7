"""The core, and the layers and the summary that explain a scan by it."""

import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.mirrors.answer import summary
from app.mirrors.beam import Tracer, trace
from app.mirrors.grid import Grid, Start, random_grid
from app.mirrors.layers import joining_tile, shade_core, shade_pair
from app.mirrors.picture import Picture
from app.mirrors.scan import core, survey
from app.mirrors.scan.counting import count_tiles
from app.mirrors.scan.runs import cut_into_runs, find_components
from tests.examples import examples
from tests.mirrors import plain
from tests.mirrors.grids import grids
from tests.samples import DAY_16


def tiled(seed, cell, copies):
    """Repeat a small pattern, which gives many loops and many ties."""
    return Grid.from_tiles(np.tile(random_grid(cell, cell, 0.8, seed).tiles, (copies, copies)))


with_many_loops = st.builds(tiled, st.integers(0, 2**32), st.integers(2, 4), st.integers(2, 3))


def tiles_of(flags):
    return set(zip(*np.nonzero(flags), strict=True))


def cores_by_each_method(grid):
    """Find the core by single searches, then in batches of loops, and then in batches counted in bands."""
    found = [survey(grid).core]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(core, "SINGLE_SEARCHES", 0)
        patch.setattr(core, "LOOPS_AT_ONCE", 1)
        found.append(survey(grid).core)
        patch.setattr("app.mirrors.scan.counting.MOST_BITS_HELD_WHOLE", 0)
        return [*found, survey(grid).core]


@settings(max_examples=examples(120))
@given(grids | with_many_loops)
def test_the_core_is_what_a_plain_search_for_loops_finds(grid):
    loops = plain.cores(grid.text.split())
    for found in cores_by_each_method(grid):
        assert (found is None) == (not loops)
        if found:
            assert (tiles_of(found.energized(grid)), set(map(str, found.starts))) in loops
            best = max((len(tiles) * len(starts), len(tiles)) for tiles, starts in loops)
            assert (found.tiles * len(found.starts), found.tiles) == best


@given(grids | with_many_loops)
def test_just_the_starts_that_reach_the_core_join_it_and_what_they_add_glows(grid):
    scanned, tracer = survey(grid), Tracer(grid)
    if not scanned.core:
        return
    for start in grid.starts[::3]:
        beam, adds = tracer.trace(start), scanned.adds(start)
        assert (joining_tile(grid, beam, scanned.core) is None) == (adds is None)
        shading, glowing = shade_core(grid, beam, scanned.core), beam.energized if adds is None else adds
        assert (shading.shades == 2).sum() == int(shading.keys[-1].label.split()[0]) == glowing


def test_playback_hides_the_join_until_it_is_reached_and_ends_with_the_whole_picture():
    grid, start = Grid(DAY_16), Start("top", 1)
    beam = trace(grid, start)
    picture = Picture(grid, start, beam, shade_core(grid, beam, survey(grid).core), marked=(5, 0))
    assert [picture.until(step).marked for step in (5, 6)] == [None, (5, 0)]
    assert np.array_equal(picture.until(beam.last_step).shading.shades, picture.shading.shades)


def test_the_examples_best_start_joins_at_the_splitter_below_it():
    grid = Grid(DAY_16)
    assert joining_tile(grid, trace(grid, Start("top", 4)), survey(grid).core) == (7, 3)


@given(grids, st.data())
def test_two_starts_are_counted_as_two_plain_searches_are(grid, data):
    rows, pair = grid.text.split(), [data.draw(st.sampled_from(grid.starts)) for _ in range(2)]
    one, other = (plain.energized(rows, plain.starts(rows)[str(start)]) for start in pair)
    keys = shade_pair(pair[0], trace(grid, pair[0]), pair[1], trace(grid, pair[1])).keys
    assert [int(key.label.split()[0]) for key in keys] == [
        len(one - other),
        len(one & other),
        len(other - one),
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            DAY_16,
            "From 18 of its 40 starts .* 45 tiles. "
            "top-4 is best .* energizes 6 tiles that the loop does not.",
        ),
        ("./\n..\n", "The beam can start at 8 places on the edge, and from each it leaves the grid again."),
        ("-|\n|-\n", "From all 8 starts .* energizing 4 tiles. No start energizes more."),
        (
            "/-\\......\n\\./......\n" + ".........\n" * 2,
            "From 2 of its 26 starts .* 6 tiles. "
            r"But bottom-3 is best: it misses that loop, and energizes \d+.",
        ),
    ],
)
def test_the_summary_is_true_of_the_grid(text, said):
    assert re.fullmatch(said, summary(survey(Grid(text))))


@given(with_many_loops)
def test_no_bound_is_below_what_a_component_energizes(grid):
    runs = cut_into_runs(grid)
    components = find_components(runs)
    everywhere = replace(components, entered=np.arange(components.count, dtype=np.int32))
    tiles = count_tiles(runs, everywhere).tiles_per_start
    assert (core._bounds_from_downstream(runs, components, grid.tiles.size) >= tiles).all()
