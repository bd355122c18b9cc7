"""The ring round a grid: a control for each start, and a bar for its count. Units are tiles."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.mirrors.grid import Grid, Start
from app.mirrors.scan import Scan

ROTATIONS = {"left": 0, "top": 90, "right": 180, "bottom": 270}


@dataclass(frozen=True)
class Ring:
    grid: Grid

    @property
    def width(self) -> float:
        return round(max(0.8, 0.05 * max(self.grid.rows, self.grid.columns)), 2)

    @property
    def extent(self) -> tuple[float, float]:
        return self.grid.columns + 2 * self.width, self.grid.rows + 2 * self.width

    @property
    def view_box(self) -> str:
        return "{0:g} {0:g} {1:g} {2:g}".format(-self.width, *self.extent)

    def point(self, side: str, along: float, outward: float) -> str:
        if side in ("top", "bottom"):
            return f"{along:g} {-outward if side == 'top' else self.grid.rows + outward:g}"
        return f"{-outward if side == 'left' else self.grid.columns + outward:g} {along:g}"

    def transform(self, start: Start) -> str:
        """Puts the origin where the start's beam enters, with x along the beam."""
        return f"translate({self.point(start.side, start.number - 0.5, 0)}) rotate({ROTATIONS[start.side]})"

    def controls(self) -> Iterator[tuple[str, str]]:
        """Each start's name and outline: its lane of the ring, and its share of the edge tile."""
        depth, width = (1 if min(self.grid.rows, self.grid.columns) > 1 else 0.5), self.width
        for start in self.grid.starts:
            side, number = start
            # A corner tile is split along its diagonal.
            near = number - 1 + depth * (number == 1)
            far = number - depth * (number == self.grid.side_length(side))
            lane = [(number - 1, 0), (number - 1, width), (number, width), (number, 0)]
            corners = [*lane, (far, -depth), (near, -depth)]
            yield str(start), " ".join([self.point(side, *corner) for corner in corners])

    def markers(self) -> str:
        return self._lanes(dict.fromkeys(self.grid.starts, 0.1))

    def bars(self, scan: Scan, starts: list[Start]) -> str:
        """Half of a bar's length is its count and half its rank, which tells the leaders apart."""
        ranks = {count: rank for rank, count in enumerate(sorted(set(scan.counts)), 1)}
        length = {
            count: 0.1 + 0.3 * (count / scan.part2 + rank / len(ranks)) for count, rank in ranks.items()
        }
        return self._lanes({start: length[scan.by_start[start]] for start in starts})

    def crowns(self, starts: list[Start]) -> str:
        """A dot beyond the bar of each of these starts."""
        return "".join(f"M{self.point(side, number - 0.5, self.width * 0.9)}h0" for side, number in starts)

    def _lanes(self, lengths: dict[Start, float]) -> str:
        width = self.width
        return "".join(
            f"M{self.point(side, number - 0.5, width * 0.08)} "
            + self.point(side, number - 0.5, round(width * (0.08 + length), 2))
            for (side, number), length in lengths.items()
        )
