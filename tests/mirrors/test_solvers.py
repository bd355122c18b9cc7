import doctest
from collections import Counter
from importlib import import_module

import numpy as np
import pytest
from hypothesis import given, settings
from PIL import ImageColor
from scipy.sparse.csgraph import connected_components

from app.mirrors.beam import NEVER, Tracer, trace
from app.mirrors.grid import MOVES, PART_ONE, Grid, Start, random_grid
from app.mirrors.layers import PALETTE, by_arrival, by_directions, shade_starts
from app.mirrors.picture import beam_segments
from app.mirrors.scan import scan, scan_with_starts_per_tile
from tests.examples import examples
from tests.mirrors import plain
from tests.mirrors.grids import grids
from tests.samples import DAY_16


def by_name(scanned):
    return {str(start): count for start, count in scanned.by_start.items()}


def test_the_published_example():
    scanned = scan(Grid(DAY_16))
    assert trace(Grid(DAY_16), PART_ONE).energized == 46
    assert (scanned.part2, scanned.best) == (51, [Start("top", 4)])


@pytest.mark.parametrize("module", ["app.mirrors.scan", "app.mirrors.beam"])
def test_the_worked_examples_are_true(module):
    failed, tried = doctest.testmod(import_module(module))
    assert tried
    assert not failed


@settings(max_examples=examples(300))
@given(grids)
def test_the_scan_agrees_with_a_plain_search_from_every_start(grid):
    assert by_name(scan(grid)) == plain.scan(grid.text.split())


@pytest.mark.parametrize("density", [0.03, 0.1, 0.6])
def test_the_scan_agrees_when_it_takes_many_batches(density, monkeypatch):
    monkeypatch.setattr("app.mirrors.scan.start_sets.WORDS_AT_ONCE", 16)
    grid = random_grid(33, 47, density, seed=7)
    assert by_name(scan(grid)) == plain.scan(grid.text.split())


@given(grid=grids)
def test_the_scan_does_not_depend_on_the_order_of_component_labels(grid):
    def shuffled(*arguments, **options):
        count, labels = connected_components(*arguments, **options)
        return count, np.random.default_rng(0).permutation(count).astype(np.int32)[labels]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("app.mirrors.scan.runs.connected_components", shuffled)
        assert by_name(scan(grid)) == plain.scan(grid.text.split())


def test_one_long_path_needs_no_recursion():
    rows = ["." * 299 + "\\"] + ["/" + "." * 298 + "/", "\\" + "." * 298 + "\\"] * 100
    grid = Grid("".join(f"{row}\n" for row in rows))
    assert trace(grid, PART_ONE).last_step == scan(grid).part2 == 201 * 300


def assert_shaded_in_order(shading, values):
    assert set(zip(*np.nonzero(shading.shades), strict=True)) == set(values)
    shades = [shading.shades[tile] for tile in sorted(values, key=values.get)]
    assert shades == sorted(shades)
    for key in shading.keys:
        colours = {PALETTE[shading.shades[tile]] for tile in values if f"{values[tile]:,}" == key.label}
        assert colours <= {key.colour}


@given(grids)
def test_every_layer_from_every_start_agrees_with_a_plain_search(grid):
    rows, tracer, lighting = grid.text.split(), Tracer(grid), Counter()
    for name, first in plain.starts(rows).items():
        beam, steps = tracer.trace(grid.start_named(name)), plain.search(rows, first)
        reached = zip(*np.nonzero(beam.steps != NEVER), strict=True)
        assert {(r, c, *MOVES[h]): beam.steps[h, r, c] for h, r, c in reached} == steps

        arrival = {state[:2]: step for state, step in reversed(steps.items())}
        directions = Counter(state[:2] for state in steps)
        assert {tile: beam.arrival[tile] for tile in arrival} == arrival
        assert {tile: beam.directions()[tile] for tile in arrival} == directions
        assert_shaded_in_order(by_arrival(grid, beam), arrival)
        assert_shaded_in_order(by_directions(grid, beam), directions)
        lighting.update(arrival.keys())

    _, starts = scan_with_starts_per_tile(grid)
    assert {tile: count for tile, count in np.ndenumerate(starts) if count} == lighting
    assert_shaded_in_order(shade_starts(grid, starts), lighting)


def test_the_beam_is_drawn_to_a_mirror_and_on_from_it():
    grid = Grid(".\\\n..\n")
    assert beam_segments(grid, trace(grid, PART_ONE)).tolist() == [[0, 5, 15, 0], [15, 5, 0, 15]]


def test_the_ramp_only_gets_lighter_and_stands_out_from_unlit_tiles():
    linear = (np.array([ImageColor.getrgb(colour) for colour in PALETTE]) / 255) ** 2.2
    unlit, *ramp = linear @ [0.2126, 0.7152, 0.0722]
    assert ramp == sorted(ramp)
    assert (ramp[0] + 0.05) / (unlit + 0.05) > 2
