"""What colour each tile gets, and the legend that explains it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from app.mirrors.beam import Beam
from app.mirrors.grid import Bytes, Grid, Ints
from app.mirrors.scan import starts_per_tile

UNLIT = "#151a2b"
# Lightness rises all the way, so the order survives any kind of colour blindness.
RAMP_STOPS = ("#4d3bb5", "#9138b3", "#d04a86", "#f37f4b", "#fcc436")
SHADES = 63
TICKS = 5


def _ramp() -> tuple[str, ...]:
    stops = np.array([ImageColor.getrgb(stop) for stop in RAMP_STOPS])
    along = np.linspace(0, len(stops) - 1, SHADES)
    channels = [np.interp(along, range(len(stops)), channel).round().astype(int) for channel in stops.T]
    return tuple(f"#{red:02x}{green:02x}{blue:02x}" for red, green, blue in zip(*channels, strict=True))


PALETTE = (UNLIT, *_ramp())


class Key(NamedTuple):
    label: str
    colour: str


@dataclass(frozen=True)
class Shading:
    shades: Bytes  # for each tile, an index into the palette; 0 is unlit
    caption: str
    keys: list[Key]
    continuous: bool = False
    palette: tuple[str, ...] = PALETTE

    def palette_bytes(self) -> bytes:
        return bytes.fromhex("".join(colour[1:] for colour in self.palette))


def _by_rank(values: NDArray[np.integer], caption: str, scale: NDArray[np.integer]) -> Shading:
    """Spread the ascending `scale` evenly along the ramp. Tiles whose value is 0 stay unlit."""
    shade_of = np.zeros(scale[-1] + 1, np.uint8)
    shade_of[scale] = np.linspace(SHADES, 1, len(scale)).round()[::-1]
    ticks = scale[np.unique(np.linspace(0, len(scale) - 1, TICKS).round().astype(int))]
    keys = [Key(f"{tick:,}", PALETTE[shade_of[tick]]) for tick in ticks]
    return Shading(shade_of.take(values), caption, keys, continuous=len(scale) > TICKS)


def by_arrival(grid: Grid, beam: Beam) -> Shading:
    arrival = beam.arrival * beam.lit
    return _by_rank(arrival, "Step at which the beam first arrives", np.arange(1, arrival.max() + 1))


def by_directions(grid: Grid, beam: Beam) -> Shading:
    return _by_rank(beam.directions(), "Directions in which the beam enters the tile", np.arange(1, 5))


def by_starts(grid: Grid, beam: Beam) -> Shading:
    return shade_starts(grid, starts_per_tile(grid))


def shade_starts(grid: Grid, starts: Ints) -> Shading:
    """These counts fall in clumps, so the scale holds only those that occur."""
    caption = f"How many of the {len(grid.starts):,} starts light the tile"
    return _by_rank(starts, caption, np.flatnonzero(np.bincount(starts[starts > 0])))


class Layer(NamedTuple):
    label: str
    shade: Callable[[Grid, Beam], Shading]


LAYERS = {
    "arrival": Layer("Arrival", by_arrival),
    "directions": Layer("Directions", by_directions),
    "starts": Layer("All starts", by_starts),
}
