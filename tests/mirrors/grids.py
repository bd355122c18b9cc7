from hypothesis import strategies as st

from app.mirrors.grid import random_grid

grids = st.builds(
    random_grid,
    rows=st.integers(1, 14),
    columns=st.integers(1, 14),
    density=st.sampled_from([0, 0.05, 0.1, 0.25, 0.5, 0.8, 1]),
    seed=st.integers(0, 2**32),
)
