"""Graphs in which every node has two ways out, as SciPy wants them."""

import numpy as np
from scipy.sparse import csr_array

from app.mirrors.grid import Ints


def two_way_graph(exits: Ints) -> "csr_array[np.float64, tuple[int, int]]":
    """Node n leads to both of `exits[n]`; an unused exit points back at n. Nothing is sorted or copied."""
    nodes = exits.size // 2
    # The searches ignore weights, so one number stands for them all, in the type that SciPy would copy to.
    weights = np.broadcast_to(np.float64(1), exits.size)
    offsets = np.arange(0, exits.size + 1, 2, dtype=np.int32)
    return csr_array((weights, exits.reshape(-1), offsets), shape=(nodes, nodes))
