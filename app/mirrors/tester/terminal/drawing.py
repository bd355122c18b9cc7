"""A beam, drawn in characters."""

import numpy as np

from app.mirrors.beam import NEVER, trace
from app.mirrors.grid import EAST, EMPTY, NORTH, SOUTH, SYMBOLS, WEST, Grid, Start

ARROWS: dict[tuple[int, ...], str] = {
    **{(NORTH,): "↑", (EAST,): "→", (SOUTH,): "↓", (WEST,): "←"},
    **{(NORTH, SOUTH): "↕", (EAST, WEST): "↔", (): "·"},
}
CROSSING = "+"
LIT_STYLE, DARK_STYLE, PLAIN_STYLE = "\x1b[1;33m", "\x1b[2m", "\x1b[0m"
WINDOW = 10  # tiles a side


def window_of(grid: Grid, start: Start) -> tuple[range, range]:
    """The rows and columns of a large grid that hold its pieces, or the first that the beam meets."""
    pieces, arrival = np.argwhere(grid.tiles), trace(grid, start).arrival
    if not len(pieces):
        middle = np.array(grid.entry(start))
    elif np.ptp(pieces, axis=0).max() < WINDOW:
        middle = (pieces.min(axis=0) + pieces.max(axis=0) + 1) // 2
    else:
        middle = pieces[arrival[*pieces.T].argmin()]
    row, column = np.maximum(np.minimum(middle - WINDOW // 2, np.array(grid.tiles.shape) - WINDOW), 0)
    return range(grid.rows)[row : row + WINDOW], range(grid.columns)[column : column + WINDOW]


def beam_lines(
    grid: Grid, start: Start, rows: range, columns: range, counts: dict[Start, int], in_colour: bool
) -> list[str]:
    """With an arrow outside where the beam enters, and outside that the counts, if there are any."""
    entered, width = trace(grid, start).steps != NEVER, len(str(max(counts.values(), default=0)))
    cells: dict[tuple[int, int], str] = {}
    for row in rows:
        for column in columns:
            headings, tile = tuple(np.flatnonzero(entered[:, row, column]).tolist()), grid.tiles[row, column]
            symbol = (ARROWS.get(headings, CROSSING) if tile == EMPTY else SYMBOLS[tile]).rjust(width)
            style = LIT_STYLE if headings else DARK_STYLE
            cells[row, column] = f"{style}{symbol}{PLAIN_STYLE}" if in_colour else symbol
    if grid.entry(start) in cells:
        cells[grid.outside(start, 1)] = ARROWS[start.heading,]
    cells |= {grid.outside(each, 2): str(count) for each, count in counts.items()}
    down, across = (sorted(set(along)) for along in zip(*cells, strict=True))
    if counts:
        across = list(range(across[0], across[-1] + 1))
    return [" ".join(cells.get((row, column), "").rjust(width) for column in across).rstrip() for row in down]
