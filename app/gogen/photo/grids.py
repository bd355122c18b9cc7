"""The grids that are really printed on a page, each with the ink in its cells."""

from dataclasses import dataclass, replace

import numpy as np

from app.gogen.photo import outlines
from app.gogen.photo.cells import Ink, inks_of
from app.gogen.photo.deskew import Deskewed
from app.gogen.photo.lattice import find_lattices
from app.gogen.puzzle import SIDE
from app.picture_reader.pages import Grey
from app.picture_reader.printed import Floats

MOST_GRIDS = 12
SOLUTION_LETTERS = 22  # a grid with this many is filled in
FAINTEST_GRID = 0.05
FAINT_GRID = 0.4  # beside a plainer one, it shows through from the other side


@dataclass(frozen=True)
class PrintedGrid:
    deskewed: Deskewed
    inks: dict[int, Ink]
    outlines: Floats  # each cell's depth

    @property
    def depth(self) -> float:
        return float(np.median(self.outlines))

    @property
    def is_drawn(self) -> bool:
        """A text's letters can stand in rows and columns too, but its spaces have no outline."""
        return self.depth > FAINTEST_GRID and bool(np.percentile(self.outlines, 16) > 0.35 * self.depth)

    @property
    def is_part_of_more(self) -> bool:
        """A corner of a sudoku makes a 5×5 grid too, and so does every other cell of it."""
        centres, steps = self.deskewed.centres, np.diag(self.deskewed.spacing)
        rows = centres.reshape(SIDE, SIDE, 2)
        beyond = (rows[:, 0] - steps[0], rows[:, -1] + steps[0], rows[0] - steps[1], rows[-1] + steps[1])
        has_room = (np.ptp(self.deskewed.shape, axis=0) < 0.53 * self.deskewed.spacing).all()
        is_interleaved = bool(has_room) and all(self._has_cells_at(centres + step / 2) for step in steps)
        return is_interleaved or sum(map(self._has_cells_at, beyond)) > 1

    def _has_cells_at(self, centres: Floats) -> bool:
        return bool(
            np.percentile(outlines.depths_of(replace(self.deskewed, centres=centres)), 30) > 0.6 * self.depth
        )

    @property
    def is_puzzle(self) -> bool:
        return 0 < len(self.inks) < SOLUTION_LETTERS


def grids_on(page: Grey) -> list[PrintedGrid]:
    """The large ones first, and then in the order of reading."""
    views = [outlines.fitted(Deskewed.of(page, lattice)) for lattice in find_lattices(page)[:MOST_GRIDS]]
    grids = [PrintedGrid(deskewed, inks_of(deskewed), outlines.depths_of(deskewed)) for deskewed in views]
    grids = [grid for grid in grids if grid.is_drawn and not grid.is_part_of_more]
    deepest = max((grid.depth for grid in grids), default=0)
    grids = [grid for grid in grids if grid.depth >= FAINT_GRID * deepest]
    largest = max((grid.deskewed.pitch for grid in grids), default=0)

    def place(grid: PrintedGrid) -> tuple[bool, int, float]:
        x, y = grid.deskewed.to_picture[:2, 2]
        return grid.deskewed.pitch < 0.8 * largest, round(y / (5 * largest)), x

    return sorted(grids, key=place)
