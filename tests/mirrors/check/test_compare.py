import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.mirrors.beam import trace
from app.mirrors.check.comparison import Comparison
from app.mirrors.check.maps import TheirMap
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
        ("###\n...\n", "passes on its way there is the \\ mirror at row 1, column 2."),
        ("##.\n.##\n", "passes on its way there is the - splitter at row 2, column 2."),
        ("#..\n...\n", "passes on its way there is the - splitter at row 1, column 1."),
        (
            "###\n###\n",
            "The first extra tile from the top is row 1, column 3. The true beam never reaches it.",
        ),
    ],
)
def test_without_a_proof_only_facts_are_given(theirs, said):
    grid = Grid("-\\.\n.-.\n")
    assert said in Comparison(grid, trace(grid, PART_ONE), TheirMap(theirs).lit(grid)).explanation()[-1]


@pytest.mark.parametrize(
    ("grid", "said"),
    [
        (
            ".-...\n",
            "The last piece that the true beam passes on its way there is the - splitter at row 1, column 2.",
        ),
        ("....|\n", "The true beam goes straight there from the edge."),
    ],
)
def test_empty_tiles_before_a_missing_one_are_passed_over(grid, said):
    comparison = Comparison(Grid(grid), trace(Grid(grid), PART_ONE), TheirMap("####.\n").lit(Grid(grid)))
    assert (comparison.marked, comparison.explanation()[-1]) == ((0, 4), said)
