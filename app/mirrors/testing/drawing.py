"""A beam, drawn in characters."""

from app.mirrors.beam import NEVER, trace
from app.mirrors.grid import EAST, EMPTY, NORTH, SOUTH, SYMBOLS, WEST, Grid, Start

ARROWS = {NORTH: "↑", EAST: "→", SOUTH: "↓", WEST: "←"}
BOTH_WAYS = {(NORTH, SOUTH): "↕", (EAST, WEST): "↔"}
CROSSING, DARK = "+", "·"
LIT_STYLE, DARK_STYLE, PLAIN_STYLE = "\x1b[1;33m", "\x1b[2m", "\x1b[0m"


def beam_lines(grid: Grid, start: Start, most: int, in_colour: bool) -> list[str]:
    """With an arrow outside where the beam enters. Of a large grid, `most` rows and columns near there."""
    entered = trace(grid, start).steps != NEVER
    (row, column), styles = grid.entry(start), (DARK_STYLE, LIT_STYLE)

    def cell(at: tuple[int, int]) -> str:
        headings = tuple(heading for heading in ARROWS if entered[heading][at])
        if grid.tiles[at] != EMPTY:
            symbol = SYMBOLS[grid.tiles[at]]
        elif len(headings) > 1:
            symbol = BOTH_WAYS.get((headings[0], headings[-1]), CROSSING) if len(headings) == 2 else CROSSING
        else:
            symbol = ARROWS[headings[0]] if headings else DARK
        return f"{styles[bool(headings)]}{symbol}{PLAIN_STYLE}" if in_colour else symbol

    rows, columns = _window(row, grid.rows, most), _window(column, grid.columns, most)
    arrow = ARROWS[start.heading]
    lines = [
        " ".join(
            [
                arrow if (start.side, each) == ("left", row) else " ",
                *(cell((each, other)) for other in columns),
                *[arrow] * ((start.side, each) == ("right", row)),
            ]
        )
        for each in rows
    ]
    outside = "  " * (columns.index(column) + 1) + arrow
    return [*[outside] * (start.side == "top"), *lines, *[outside] * (start.side == "bottom")]


def _window(around: int, length: int, most: int) -> range:
    first = max(0, min(around - most // 2, length - most))
    return range(first, min(length, first + most))
