"""The colour of each tile, and the legend that explains the colours.

A *layer* is one way to colour a grid, such as by when the beam arrives. It gives a *shading*: a palette, each
tile's *shade* as an index into that palette, and a *key* for each colour in the legend. Shade 0 is dark.
"""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from app.drawing.palette import CROSSED, DARK_TILE, GLOW, QUIET, QUIETER, SECOND_GLOW
from app.mirrors.beam import NEVER, Beam
from app.mirrors.grid import PIPE, Bytes, Flags, Grid, Ints, Start
from app.mirrors.scan.core import Core

# The ramp gets lighter all the way, so its order survives any kind of colour blindness.
RAMP_STOPS = ("#4d3bb5", "#9138b3", "#d04a86", "#f37f4b", GLOW)
SHADES = 63
TICKS = 5
MISSED_LOOP = "Energized by the loop, which this beam does not reach"


def _ramp() -> tuple[str, ...]:
    stops = np.array([ImageColor.getrgb(stop) for stop in RAMP_STOPS])
    along = np.linspace(0, len(stops) - 1, SHADES)
    channels = [np.interp(along, range(len(stops)), channel).round().astype(int) for channel in stops.T]
    return tuple(f"#{red:02x}{green:02x}{blue:02x}" for red, green, blue in zip(*channels, strict=True))


PALETTE = (DARK_TILE, *_ramp())


class Layer(NamedTuple):
    label: str
    shows: str = "the coloured tiles are the ones that it energizes"  # This ends a sentence about the beam.


LAYERS = {
    "arrival": Layer("Arrival"),
    "directions": Layer("Directions"),
    "starts": Layer(
        "All starts",
        "it could enter at any edge tile, and the brighter a tile, the more of those starts energize it",
    ),
    "core": Layer(
        "Loop", "the colours show whether it falls into the loop, where light goes round and round"
    ),
}


class Key(NamedTuple):
    label: str
    colour: str


@dataclass(frozen=True)
class Shading:
    shades: Bytes
    caption: str
    keys: list[Key]
    continuous: bool = False  # The legend is a ramp with numbers under it, rather than swatches.
    palette: tuple[str, ...] = PALETTE
    elsewhere: str = ""  # What a tile's colour means if the beam that is shown does not energize the tile.
    is_of_all_starts: bool = False
    caption_without_counts: str = ""  # This is set only if the caption has counts in it.

    def without_counts(self) -> Self:
        """Hide the answers. A key that counts its tiles begins with the count, as in "45 both"."""
        keys = [Key(re.sub(r"^[\d,]+ ", "", label), colour) for label, colour in self.keys]
        return replace(self, caption=self.caption_without_counts or self.caption, keys=keys)

    def palette_bytes(self) -> bytes:
        return bytes.fromhex("".join(colour[1:] for colour in self.palette))


def _by_rank(values: NDArray[np.integer], caption: str, scale: NDArray[np.integer]) -> Shading:
    """Spread the ascending `scale` evenly along the ramp. Tiles whose value is 0 stay dark."""
    shade_of = np.zeros(scale[-1] + 1, np.uint8)
    shade_of[scale] = np.linspace(SHADES, 1, len(scale)).round()[::-1]
    ticks = scale[np.unique(np.linspace(0, len(scale) - 1, TICKS).round().astype(int))]
    keys = [Key(f"{tick:,}", PALETTE[shade_of[tick]]) for tick in ticks]
    return Shading(shade_of.take(values), caption, keys, continuous=len(scale) > TICKS)


def shade_arrival(beam: Beam) -> Shading:
    steps = beam.arrival * beam.is_energized
    return _by_rank(steps, "Steps until the beam first energizes the tile", np.arange(1, steps.max() + 1))


def shade_directions(beam: Beam) -> Shading:
    return _by_rank(beam.directions(), "Directions in which the beam enters the tile", np.arange(1, 5))


def shade_starts(grid: Grid, starts: Ints) -> Shading:
    """Shade each tile by how many starts energize it."""
    caption = f"How many of the {len(grid.starts):,} starts energize the tile"
    # The counts fall in clumps, so the scale holds only the counts that occur.
    shading = _by_rank(starts, caption, np.flatnonzero(np.bincount(starts[starts > 0])))
    return replace(shading, elsewhere="Energized from other starts", is_of_all_starts=True)


def shade_core(grid: Grid, beam: Beam, core: Core | None) -> Shading:
    """Shade the core quietly, and make what the beam adds glow. A beam that misses the core glows whole."""
    if not core:
        keys = [Key(f"{beam.energized:,} energized", GLOW)]
        return Shading(
            beam.is_energized.astype(np.uint8), "No beam reaches a loop", keys, palette=(DARK_TILE, GLOW)
        )
    in_core, by_loop = core.energized(grid), f"{core.tiles:,} by the loop"
    shades, joins_at = in_core.astype(np.uint8), _joining_steps(grid, beam, core).min()
    if joins_at == NEVER:
        shades[beam.is_energized] = 2
        keys = [Key(by_loop, QUIETER), Key(f"{beam.energized:,} energized from this start", GLOW)]
        caption = "This beam does not reach the loop"
        return Shading(shades, caption, keys, palette=(DARK_TILE, QUIETER, GLOW), elsewhere=MISSED_LOOP)
    shades[beam.is_energized & ~in_core] = 2
    # Mark the core's tiles that the beam crosses on its way in, or its path would be full of gaps.
    shades[in_core & (beam.arrival <= joins_at)] = 3
    added = f"{beam.energized - core.tiles:,} added"
    keys = [Key(by_loop, QUIET), Key("energized before joining", CROSSED), Key(added, GLOW)]
    caption = "The beam joins the loop in the white circle"
    return Shading(shades, caption, keys, palette=(DARK_TILE, QUIET, GLOW, CROSSED))


def joining_tile(grid: Grid, beam: Beam, core: Core) -> tuple[int, int] | None:
    """Return the row and column at which the beam joins the loop, or None if it never does."""
    steps = _joining_steps(grid, beam, core)
    return divmod(int(steps.argmin()), grid.columns) if steps.min() < NEVER else None


def _joining_steps(grid: Grid, beam: Beam, core: Core) -> Ints:
    """Return the step at which each of the loop's splitters splits the beam, and NEVER for other tiles."""
    north, east, south, west = beam.steps
    on_flat_side = np.where(grid.tiles == PIPE, np.minimum(east, west), np.minimum(north, south))
    return np.where(core.splitters(grid), on_flat_side, NEVER)


def pair_shades(one: Flags, other: Flags) -> Bytes:
    """Return 1 for the tiles that only one beam energizes, 2 for only the other, and 3 for both."""
    return (one.view(np.uint8) + 2 * other.view(np.uint8)).astype(np.uint8)


def shade_pair(start: Start, beam: Beam, other_start: Start, other: Beam) -> Shading:
    shades = pair_shades(beam.is_energized, other.is_energized)
    _, own, others, both = np.bincount(shades.reshape(-1), minlength=4).tolist()
    keys = [
        Key(f"{own:,} only {start}", GLOW),
        Key(f"{both:,} both", QUIET),
        Key(f"{others:,} only {other_start}", SECOND_GLOW),
    ]
    return Shading(
        shades,
        f"{start} energizes {beam.energized:,} and {other_start} energizes {other.energized:,}",
        keys,
        palette=(DARK_TILE, GLOW, SECOND_GLOW, QUIET),
        elsewhere=f"Energized only from {other_start}",
        caption_without_counts=f"The tiles that {start} and {other_start} energize",
    )
