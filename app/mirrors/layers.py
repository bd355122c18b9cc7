"""What colour each tile gets, and the legend that explains it."""

import re
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from app.drawing.palette import CROSSED, GLOW, QUIET, QUIETER, SECOND_GLOW, UNLIT
from app.mirrors.beam import NEVER, Beam
from app.mirrors.grid import NORTH, PIPE, SOUTH, Bytes, Flags, Grid, Ints, Start
from app.mirrors.scan import Core

# Lightness rises all the way, so the order survives any kind of colour blindness.
RAMP_STOPS = ("#4d3bb5", "#9138b3", "#d04a86", "#f37f4b", GLOW)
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
    elsewhere: str = ""  # what a coloured tile means if the shown beam does not light it
    is_of_all_starts: bool = False
    caption_without_counts: str = ""  # set if the caption has any

    def without_counts(self) -> Self:
        """A key that counts its tiles begins with the count, as in "45 both"."""
        keys = [Key(re.sub(r"^[\d,]+ ", "", label), colour) for label, colour in self.keys]
        return replace(self, caption=self.caption_without_counts or self.caption, keys=keys)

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
    return _by_rank(arrival, "Steps until the beam first lights the tile", np.arange(1, arrival.max() + 1))


def by_directions(grid: Grid, beam: Beam) -> Shading:
    """By how many they are, and not which."""
    return _by_rank(beam.directions(), "Directions in which the beam enters the tile", np.arange(1, 5))


def shade_starts(grid: Grid, starts: Ints) -> Shading:
    """These counts fall in clumps, so the scale holds only those that occur."""
    caption = f"How many of the {len(grid.starts):,} starts light the tile"
    shading = _by_rank(starts, caption, np.flatnonzero(np.bincount(starts[starts > 0])))
    return replace(shading, elsewhere="Lit from other starts", is_of_all_starts=True)


def shade_core(grid: Grid, beam: Beam, core: Core | None) -> Shading:
    """The core is quiet, and what the start adds to it glows. A start that misses the core glows whole."""
    if not core:
        keys = [Key(f"{beam.energized:,} lit", GLOW)]
        return Shading(beam.lit.astype(np.uint8), "No beam reaches a loop", keys, palette=(UNLIT, GLOW))
    lit, joining = core.lit(grid), joining_tile(grid, beam, core)
    if not joining:
        keys = [
            Key(f"{core.tiles:,} by the loop", QUIETER),
            Key(f"{beam.energized:,} lit from this start", GLOW),
        ]
        shades, caption = (
            np.where(beam.lit, np.uint8(2), lit.view(np.uint8)),
            "This beam does not reach the loop",
        )
        return Shading(
            shades,
            caption,
            keys,
            palette=(UNLIT, QUIETER, GLOW),
            elsewhere="Lit by the loop, which this beam does not reach",
        )
    added = beam.lit & ~lit
    # Without the core's tiles that it crosses on the way, the beam would be a trail of scraps.
    crossed = lit & (
        beam.arrival <= beam.steps[:, *joining].min(where=_splits(grid, *joining), initial=NEVER)
    )
    shades = (lit.view(np.uint8) + 2 * added.view(np.uint8) + 2 * crossed.view(np.uint8)).astype(np.uint8)
    keys = [
        Key(f"{core.tiles:,} by the loop", QUIET),
        Key("lit before joining", CROSSED),
        Key(f"{np.count_nonzero(added):,} added", GLOW),
    ]
    return Shading(
        shades,
        "The beam joins the loop in the white circle",
        keys,
        palette=(UNLIT, QUIET, GLOW, CROSSED),
    )


def _splits(grid: Grid, rows: Any, columns: Any) -> Flags:
    """By heading: whether each of these splitters splits a beam that enters so."""
    return np.asarray(
        np.not_equal.outer(np.isin(range(4), (NORTH, SOUTH)), grid.tiles[rows, columns] == PIPE)
    )


def joining_tile(grid: Grid, beam: Beam, core: Core) -> tuple[int, int] | None:
    """The first of the loop's splitters that splits the beam."""
    rows, columns = np.nonzero(core.splitters(grid))
    split = beam.steps[:, rows, columns].min(axis=0, where=_splits(grid, rows, columns), initial=NEVER)
    first = int(split.argmin())
    return None if split[first] == NEVER else (int(rows[first]), int(columns[first]))


def pair_shades(lit: Flags, other: Flags) -> Bytes:
    return (lit.view(np.uint8) + 2 * other.view(np.uint8)).astype(np.uint8)


def shade_pair(start: Start, beam: Beam, other_start: Start, other: Beam) -> Shading:
    shades = pair_shades(beam.lit, other.lit)
    _, own, others, both = np.bincount(shades.reshape(-1), minlength=4).tolist()
    keys = [
        Key(f"{own:,} only {start}", GLOW),
        Key(f"{both:,} both", QUIET),
        Key(f"{others:,} only {other_start}", SECOND_GLOW),
    ]
    caption, palette = (
        f"{start} lights {beam.energized:,} and {other_start} lights {other.energized:,}",
        (UNLIT, GLOW, SECOND_GLOW, QUIET),
    )
    return Shading(
        shades,
        caption,
        keys,
        palette=palette,
        elsewhere=f"Lit only from {other_start}",
        caption_without_counts=f"The tiles that {start} and {other_start} light",
    )


class Layer(NamedTuple):
    label: str
    shows: str = "the coloured tiles are the ones that it lights"  # ends the sentence over the picture


LAYERS = {
    "arrival": Layer("When lit"),
    "directions": Layer("Directions"),
    "starts": Layer(
        "All starts",
        "it could enter at any edge tile, and the brighter a tile, the more of those starts light it",
    ),
    "core": Layer(
        "Loop", "the colours show whether it falls into the loop, where light goes round and round"
    ),
}
