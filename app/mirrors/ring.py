"""The ring round a grid: a control for each start, and a bar for its count. Units are tiles."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup, escape
from propcache.api import cached_property

from app.drawing.palette import GLOW
from app.mirrors.grid import SHAPES_REMEMBERED, Start, starts_round
from app.mirrors.scan import Scan

HREF = "{href}"
ROTATIONS = {"left": 0, "top": 90, "right": 180, "bottom": 270}
OUTWARD = {"left": "h-", "top": "v-", "right": "h", "bottom": "v"}
GAP, SHORTEST_BAR, LONGEST_BAR, CROWN = 0.08, 0.06, 0.7, 0.9  # as shares of the ring's width
REACHES_CORE, MISSES_CORE, BEST = "#8277e6", "#4fd0a5", GLOW


@dataclass(frozen=True)
class Ring:
    rows: int
    columns: int

    @cached_property
    def width(self) -> float:
        return round(max(0.8, 0.05 * max(self.rows, self.columns)), 2)

    @property
    def extent(self) -> tuple[float, float]:
        return self.columns + 2 * self.width, self.rows + 2 * self.width

    @property
    def view_box(self) -> str:
        return "{0:g} {0:g} {1:g} {2:g}".format(-self.width, *self.extent)

    def transform(self, start: Start) -> str:
        """Puts the origin where the start's beam enters, with x along the beam."""
        return f"translate({self._point(start.side, start.number - 0.5, 0)}) rotate({ROTATIONS[start.side]})"

    def links(self, href: str) -> Markup:
        """Return a link for each start, to this address with the start's name after it."""
        return Markup(self._links.replace(HREF, escape(href)))

    @cached_property
    def _links(self) -> str:
        """A template's loop over hundreds of starts would take as long as all the rest of the page."""
        return "".join(
            f'<a href="{HREF}{start}" data-start="{start}" tabindex="-1">'
            f'<polygon points="{self._outline(start)}"/></a>'
            for start in starts_round(self.rows, self.columns)
        )

    @cached_property
    def markers(self) -> str:
        return "".join(f"{foot}{self.width * SHORTEST_BAR:.3g}" for foot in self._feet.values())

    def bar_length(self, scan: Scan, start: Start) -> float:
        """In proportion to its count, but never too short to see."""
        return self.width * max(LONGEST_BAR * scan.by_start[start] / scan.part2, SHORTEST_BAR)

    def bars(self, scan: Scan, starts: Iterable[Start]) -> str:
        return "".join([f"{self._feet[start]}{self.bar_length(scan, start):.3g}" for start in starts])

    def crowns(self, starts: Iterable[Start]) -> str:
        """A dot beyond the bar of each of these starts."""
        return "".join(f"M{self._point(side, number - 0.5, self.width * CROWN)}h0" for side, number in starts)

    @cached_property
    def _feet(self) -> dict[Start, str]:
        """For each start, a bar's path that lacks only its length."""
        return {
            start: f"M{self._point(start.side, start.number - 0.5, self.width * GAP)}{OUTWARD[start.side]}"
            for start in starts_round(self.rows, self.columns)
        }

    def _outline(self, start: Start) -> str:
        """Return the corners of the start's lane of the ring, with its share of the edge tile."""
        side, number = start
        depth = 1 if min(self.rows, self.columns) > 1 else 0.5
        # A corner tile is split along its diagonal.
        near = number - 1 + depth * (number == 1)
        far = number - depth * (number == (self.columns if side in ("top", "bottom") else self.rows))
        corners = [
            (number - 1, self.width),
            (number, self.width),
            (number, 0),
            (far, -depth),
            (near, -depth),
            (number - 1, 0),
        ]
        return " ".join(self._point(side, *corner) for corner in corners)

    def _point(self, side: str, along: float, outward: float) -> str:
        if side in ("top", "bottom"):
            return f"{along:g} {-outward if side == 'top' else self.rows + outward:g}"
        return f"{-outward if side == 'left' else self.columns + outward:g} {along:g}"


def bar_colours(scan: Scan) -> dict[str, list[Start]]:
    """The starts that get each colour, in the order of painting."""
    reaching = scan.core.starts if scan.core else frozenset()
    return {
        MISSES_CORE: [start for start in scan.grid.starts if start not in reaching],
        REACHES_CORE: [start for start in scan.grid.starts if start in reaching],
    }


ring_round = lru_cache(maxsize=SHAPES_REMEMBERED)(Ring)
