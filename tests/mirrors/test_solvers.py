"""The beam, the scan and the layers, checked against a plain search."""

import doctest
from collections import Counter
from importlib import import_module

import numpy as np
import pytest
from hypothesis import given, settings
from PIL import ImageColor

from app.mirrors.beam import NEVER, Tracer, trace
from app.mirrors.grid import MOVES, PART_ONE, Grid, Start
from app.mirrors.layers import PALETTE, shade_arrival, shade_directions, shade_starts
from app.mirrors.picture import beam_segments
from app.mirrors.scan import scan, scan_with_starts_per_tile
from tests.examples import examples
from tests.mirrors import plain
from tests.mirrors.grids import grids
from tests.samples import DAY_16


def test_the_published_example():
    scanned = scan(Grid(DAY_16))
    assert trace(Grid(DAY_16), PART_ONE).energized == 46
    assert (scanned.part2, scanned.best) == (51, [Start("top", 4)])


@pytest.mark.parametrize("module", ["grid", "beam", "scan", "scan.start_sets", "shrink"])
def test_the_worked_examples_are_true(module):
    failed, tried = doctest.testmod(import_module(f"app.mirrors.{module}"))
    assert tried
    assert not failed


@settings(max_examples=examples(300))
@given(grids)
def test_the_scan_agrees_with_a_plain_search_from_every_start(grid):
    by_name = {str(start): count for start, count in scan(grid).by_start.items()}
    assert by_name == plain.scan(grid.text.split())


def test_one_long_path_needs_no_recursion():
    rows = ["." * 299 + "\\"] + ["/" + "." * 298 + "/", "\\" + "." * 298 + "\\"] * 100
    grid = Grid("".join(f"{row}\n" for row in rows))
    assert trace(grid, PART_ONE).last_step == scan(grid).part2 == 201 * 300


def as_dict(array, blank=0):
    """Map the index of each element that is not blank to its value."""
    is_set = array != blank
    return dict(zip(map(tuple, np.argwhere(is_set).tolist()), array[is_set].tolist(), strict=True))


def assert_shaded_in_order(shading, values):
    shade_of = as_dict(shading.shades)
    assert shade_of.keys() == values.keys()
    scale = sorted({(value, shade_of[tile]) for tile, value in values.items()})
    shades = [shade for _, shade in scale]
    assert shades == sorted(shades)
    legend = dict(shading.keys)
    for value, shade in scale:
        assert legend.get(f"{value:,}") in (None, PALETTE[shade])


@given(grids)
def test_every_layer_from_every_start_agrees_with_a_plain_search(grid):
    rows, tracer, starts_per_tile = grid.text.split(), Tracer(grid), Counter()
    for name, first in plain.starts(rows).items():
        beam, steps = tracer.trace(grid.start_named(name)), plain.search(rows, first)
        traced = as_dict(beam.steps, NEVER).items()
        assert {(row, column, *MOVES[heading]): step for (heading, row, column), step in traced} == steps

        arrival = {state[:2]: step for state, step in reversed(steps.items())}
        directions = Counter(state[:2] for state in steps)
        assert as_dict(beam.arrival, NEVER) == arrival
        assert as_dict(beam.directions()) == directions
        assert_shaded_in_order(shade_arrival(beam), arrival)
        assert_shaded_in_order(shade_directions(beam), directions)
        starts_per_tile.update(arrival.keys())

    _, starts = scan_with_starts_per_tile(grid)
    assert as_dict(starts) == starts_per_tile
    assert_shaded_in_order(shade_starts(grid, starts), starts_per_tile)


def test_the_beam_is_drawn_to_a_mirror_and_on_from_it():
    grid = Grid(".\\\n..\n")
    assert beam_segments(grid, trace(grid, PART_ONE)).tolist() == [[0, 5, 15, 0], [15, 5, 0, 15]]


def test_the_ramp_only_gets_lighter_and_stands_out_from_dark_tiles():
    linear = (np.array([ImageColor.getrgb(colour) for colour in PALETTE]) / 255) ** 2.2
    dark, *ramp = linear @ [0.2126, 0.7152, 0.0722]
    assert ramp == sorted(ramp)
    assert (ramp[0] + 0.05) / (dark + 0.05) > 2
