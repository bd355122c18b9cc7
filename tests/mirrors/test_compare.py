import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.mirrors.beam import trace
from app.mirrors.compare import Comparison
from app.mirrors.diagnosis.output.maps import TheirMap
from app.mirrors.grid import PART_ONE, Grid
from tests.mirrors import plain
from tests.mirrors.grids import grids


@given(grids, st.integers(0, 2**32))
def test_missing_extra_and_earliest_agree_with_a_plain_search(grid, seed):
    theirs = np.random.default_rng(seed).random(grid.tiles.shape) < 0.8
    claimed, steps = set(zip(*np.nonzero(theirs), strict=True)), plain.search(grid.text.split(), (0, 0, 0, 1))
    lit = {state[:2] for state in steps}
    comparison = Comparison(grid, trace(grid, PART_ONE), theirs)
    assert comparison.counts == (len(lit - claimed), len(claimed - lit))
    lacking = [(step, state[:2]) for state, step in steps.items() if state[:2] not in claimed]
    assert comparison.first_missing == (min(lacking)[1] if lacking else None)
    assert bool(comparison.explanation()) == (lit != claimed)


@pytest.mark.parametrize(
    ("theirs", "said"),
    [
        ("...\n...\n", "It is the first tile"),
        ("###\n...\n", "enters the \\ mirror at row 1, column 2 heading east. It should turn south."),
        (
            "##.\n.##\n",
            "enters the - splitter at row 2, column 2 heading south. It should split east and west.",
        ),
        ("#..\n...\n", "enters the - splitter at row 1, column 1 heading east. It should carry on east."),
        ("###\n###\n", "It should turn south. Yours goes east."),
    ],
)
def test_what_the_beam_should_have_done(theirs, said):
    grid = Grid("-\\.\n.-.\n")
    assert said in Comparison(grid, trace(grid, PART_ONE), TheirMap(theirs).lit(grid)).explanation()[-1]


def test_an_extra_tile_comes_first_if_their_beam_reaches_it_first():
    grid = Grid(".|..\n.\\..\n....\n")
    comparison = Comparison(grid, trace(grid, PART_ONE), TheirMap("####\n.##.\n....\n").lit(grid))
    assert (comparison.first_missing, comparison.marked) == ((1, 3), (0, 2))
    assert comparison.explanation()[0] == "The first extra tile along your beam is row 1, column 3."
