"""The mistakes that people report making: variations on the beam, and starts left out of part 2."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.mirrors.grid import SIDES, Start
from app.mirrors.scan import Scan


@dataclass(frozen=True)
class Variation:
    """One way to misuse the tracer."""

    said: str
    swaps_mirrors: bool = False
    skips_first_tile: bool = False
    counts_headings: bool = False
    counts_start: bool = False
    counts_exits: bool = False

    @property
    def needs_searches(self) -> bool:
        """Otherwise the scan gives its part 2."""
        return self.skips_first_tile or self.counts_headings or self.counts_exits


VARIATIONS = (
    Variation(
        "Ignoring the first tile's mirror or splitter, by moving before looking", skips_first_tile=True
    ),
    Variation("Counting (tile, direction) pairs in place of tiles", counts_headings=True),
    Variation("Swapping what / and \\ do", swaps_mirrors=True),
    Variation("Counting the position outside the grid that the beam starts from", counts_start=True),
    Variation("Counting the positions outside the grid where beams leave it", counts_exits=True),
    Variation(
        "Counting every position outside the grid, the start's too", counts_start=True, counts_exits=True
    ),
)


def omissions(scanned: Scan) -> Iterator[tuple[str, set[Start]]]:
    """Each way to miss some starts, with the starts that it misses."""
    grid = scanned.grid
    for side in SIDES:
        yield (
            f"Leaving out the starts on the {side} side",
            {start for start in grid.starts if start.side == side},
        )
    last_row = {Start("left", grid.rows), Start("right", grid.rows)}
    last_column = {Start("top", grid.columns), Start("bottom", grid.columns)}
    yield "Leaving out the last row's starts", last_row
    yield "Leaving out the last column's starts", last_column
    yield "Leaving out the starts of both the last row and the last column", last_row | last_column
    sideways = last_row | {Start("left", 1), Start("right", 1)}
    upright = last_column | {Start("top", 1), Start("bottom", 1)}
    yield "Entering the corners only from the top and the bottom", sideways
    yield "Entering the corners only from the left and the right", upright
    for start in sorted((sideways | upright) & set(scanned.best)):
        yield f"Leaving out {start}, a corner's second direction", {start}
