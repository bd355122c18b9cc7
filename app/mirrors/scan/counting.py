"""The scan's steps, in order."""

from app.mirrors.grid import Grid, Ints
from app.mirrors.scan.banded import BandedSets
from app.mirrors.scan.components import find_components
from app.mirrors.scan.pairs import Pairs
from app.mirrors.scan.result import Scan
from app.mirrors.scan.runs import cut_into_runs
from app.mirrors.scan.whole import WholeSets

MOST_BITS_HELD_WHOLE = 1 << 26  # components times starts: 8 MB


class Lighting:
    """Which starts light which tiles. That is most of the work, so one of these gives both counts."""

    def __init__(self, grid: Grid) -> None:
        runs = cut_into_runs(grid)
        components = find_components(runs)
        is_small = components.count * len(components.entered) <= MOST_BITS_HELD_WHOLE
        self._grid = grid
        self._sets = WholeSets(components) if is_small else BandedSets(components)
        self._pairs = Pairs(runs, self._sets.of_component.take(components.of_run), len(self._sets))

    def scan(self) -> Scan:
        # The sets are padded to whole words.
        counts = self._sets.tiles_per_start(self._pairs)[: len(self._grid.starts)]
        return Scan(self._grid, counts.tolist())

    def starts_per_tile(self) -> Ints:
        return self._pairs.spread(self._sets.starts_per_pair(self._pairs)).reshape(self._grid.tiles.shape)


def scan(grid: Grid) -> Scan:
    return Lighting(grid).scan()


def starts_per_tile(grid: Grid) -> Ints:
    """How many of all the starts light each tile."""
    return Lighting(grid).starts_per_tile()
