"""The straight lines of a picture: mirrors, splitters and the beam's path.

A segment is (x, y, dx, dy) in tenths of a tile, so that SVG paths hold short whole numbers.
"""

import numpy as np
from numpy.typing import NDArray

from app.mirrors.beam import NEVER, Beam
from app.mirrors.grid import EAST, EMPTY, NORTH, SOUTH, TURNS, WEST, Bytes, Flags, Grid

Segments = NDArray[np.intp]

UNITS = 10
GLYPHS = np.array([(0, 0, 0, 0), (2, 8, 6, -6), (2, 2, 6, 6), (5, 1, 0, 8), (1, 5, 8, 0)])

# ARMS[heading, tile] has a bit for each edge of the tile that such a beam crosses, coming or going.
ARMS = np.array(
    [
        [sum(1 << edge for edge in {(heading + 2) % 4, *turns[heading]}) for turns in TURNS]
        for heading in range(4)
    ],
    np.uint8,
)


def glyph_segments(grid: Grid) -> Segments:
    rows, columns = np.nonzero(grid.tiles != EMPTY)
    segments: Segments = GLYPHS[grid.tiles[rows, columns]]
    segments[:, 0] += columns * UNITS
    segments[:, 1] += rows * UNITS
    return segments


def beam_arms(grid: Grid, beam: Beam) -> Bytes:
    """For each tile, a bit for each of its edges that the beam crosses."""
    arms: Bytes = np.bitwise_or.reduce(ARMS.take(grid.tiles, axis=1) * (beam.steps != NEVER), axis=0)
    return arms


def beam_segments(grid: Grid, beam: Beam) -> Segments:
    arms = beam_arms(grid, beam)
    west, east, north, south = (arms & (1 << edge) > 0 for edge in (WEST, EAST, NORTH, SOUTH))
    return np.concatenate([_join(west, east), _join(north.T, south.T)[:, [1, 0, 3, 2]]])


def _join(first_halves: Flags, second_halves: Flags) -> Segments:
    """Merge the lit half tiles along each row into as few segments as can be."""
    halves = np.zeros((len(first_halves), first_halves.shape[1] * 2 + 2), bool)
    halves[:, 1:-1:2], halves[:, 2:-1:2] = first_halves, second_halves
    rows, changes = np.nonzero(halves[:, 1:] != halves[:, :-1])
    begins, ends = changes[::2], changes[1::2]
    return np.stack([begins, rows[::2] * 2 + 1, ends - begins, np.zeros_like(ends)], axis=1) * (UNITS // 2)


def svg_path(segments: Segments) -> str:
    """Moves are relative, because small numbers that repeat compress well."""
    relative = segments.copy()
    relative[1:, :2] -= segments[:-1, :2] + segments[:-1, 2:]
    return "m%d %dl%d %d" * len(segments) % tuple(relative.reshape(-1).tolist())
