"""Grids for tests, and Hypothesis strategies that make them."""

import numpy as np
from hypothesis import strategies as st

from app.mirrors.grid import SYMBOLS, Grid, random_grid

# Of all short periodic patterns, these give the most start sets, the most pairs and the most edges.
# Each pattern is listed with its shear.
LATTICES = {"/|-": 1, ".|/-.": 2, ".|/": 1}


def sheared(pattern, shear, rows, columns):
    """Return a grid whose rows repeat the pattern, each `shear` tiles further right than the row above."""
    row, column = np.ogrid[:rows, :columns]
    return Grid.from_tiles(Grid(f"{pattern}\n").tiles[0][(column - shear * row) % len(pattern)])


grids = st.builds(
    random_grid,
    rows=st.integers(1, 14),
    columns=st.integers(1, 14),
    density=st.sampled_from([0, 0.05, 0.1, 0.25, 0.5, 0.8, 1]),
    seed=st.integers(0, 2**32),
)

# Many of these grids have more than 64 starts, so that a start set takes several words.
_shapes = st.tuples(st.integers(1, 9), st.integers(24, 70)).flatmap(st.permutations)
_patterns = st.sampled_from(list(LATTICES.items())) | st.tuples(
    st.text(SYMBOLS, min_size=1, max_size=6), st.integers(0, 5)
)
long_lattices = st.builds(lambda pattern, shape: sheared(*pattern, *shape), _patterns, _shapes)
