"""What a poster says: its heading, facts and legends, set one under another in a column."""

import numpy as np
from markupsafe import Markup

from app.drawing import circle, label, rectangle, text_width
from app.drawing.palette import INK, MUTED
from app.mirrors.answer import summary
from app.mirrors.beam import NEVER
from app.mirrors.grid import PART_ONE
from app.mirrors.layers import Key, Shading
from app.mirrors.picture import Picture
from app.mirrors.ring import BEST, MISSES_CORE, REACHES_CORE, bar_colours
from app.mirrors.scan import Scan
from app.text import counted

# These sizes are in pixels, at a scale of 1.
SMALL, LINE_GAP, SWATCH, KEY_GAP = 20, 8, 16, 22
MOST_BEST_NAMED = 2


class Column:
    """Each method adds to `svg` below what is there. Sizes are given for a scale of 1."""

    def __init__(self, corner: complex, width: float, scale: float) -> None:
        self.corner, self.width, self.scale = corner, width, scale
        self.height = 0.0
        self.svg = Markup()

    def skip(self, height: float) -> None:
        self.height += height * self.scale

    def write(
        self, text: str, size: int = SMALL, weight: int = 400, colour: str = MUTED, flush_right: bool = False
    ) -> None:
        lines: list[str] = []
        for word in text.split(" "):
            if lines and self._measure(f"{lines[-1]} {word}", size, weight) <= self.width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        for line in lines:
            x = self.width - self._measure(line, size, weight) if flush_right else 0
            self._put(line, x, size, weight, colour)
            self.skip(size + LINE_GAP)

    def keys(self, keys: list[Key], dotted: Key | None = None) -> None:
        """Add a swatch and a label for each key, in as many rows as it takes. `dotted` comes last."""
        x, swatch = 0.0, SWATCH * self.scale
        for key in [*keys, dotted] if dotted else keys:
            width = 1.5 * swatch + self._measure(key.label)
            if x and x + width > self.width:
                x = 0
                self.skip(SMALL + LINE_GAP)
            corner = self._at(x) + 4.5j * self.scale
            if key is dotted:
                self.svg += circle(corner + swatch * (0.5 + 0.5j), swatch * 0.35, fill=key.colour)
            else:
                self.svg += rectangle(corner, swatch, swatch, fill=key.colour)
            self._put(key.label, x + 1.5 * swatch)
            x += width + KEY_GAP * self.scale
        self.skip(SMALL + LINE_GAP)

    def ramp(self, shading: Shading) -> None:
        """Add a whole colour scale, with each key's number under its colour."""
        colours = shading.palette[1:]
        pitch = self.width / len(colours)
        self.skip(5)
        for index, colour in enumerate(colours):
            # Each band runs on under the next, so that no seam shows.
            width = pitch * min(2, len(colours) - index)
            self.svg += rectangle(self._at(index * pitch), width, 14 * self.scale, fill=colour)
        self.skip(18)
        for key in shading.keys:
            width, middle = self._measure(key.label), (colours.index(key.colour) + 0.5) * pitch
            self._put(key.label, min(max(middle - width / 2, 0), self.width - width))
        self.skip(SMALL + LINE_GAP)

    def _at(self, x: float) -> complex:
        return self.corner + complex(x, self.height)

    def _measure(self, text: str, size: int = SMALL, weight: int = 400) -> float:
        return text_width(text, round(size * self.scale), weight)

    def _put(self, text: str, x: float, size: int = SMALL, weight: int = 400, colour: str = INK) -> None:
        pixels = round(size * self.scale)
        self.svg += label(text, self._at(x) + pixels * 1j, pixels, weight, colour)


def headline(picture: Picture, step: int = NEVER - 1) -> tuple[str, str]:
    """Return the heading's two lines, which count the tiles that are energized by that step."""
    counts = [int(np.count_nonzero(beam.arrival <= step)) for beam in (picture.beam, picture.second) if beam]
    starts = f"{picture.start} and {picture.against}" if picture.second else picture.start
    if picture.shading.is_of_all_starts:
        return counted(len(picture.grid.starts), "start"), "and the tiles that they energize"
    if picture.hides_answers:
        return "Tiles energized", f"from {starts}"
    if picture.second:
        return f"{counts[0]:,} and {counts[1]:,}", f"tiles from {starts}"
    return counted(counts[0], "tile"), f"energized from {starts}"


def heading(column: Column, picture: Picture, progress: str | None, step: int = NEVER - 1) -> None:
    first, second = headline(picture, step)
    is_long = picture.second or (picture.hides_answers and not picture.shading.is_of_all_starts)
    column.write(first, 44 if is_long else 56, 700, INK)
    column.write(second, 26, 400, INK)
    if progress:
        column.write(progress, 26, 600, BEST)


def facts(
    column: Column, picture: Picture, scan: Scan | None, is_stretched: bool, flush_right: bool = False
) -> None:
    size = f"{picture.grid.rows:,} × {picture.grid.columns:,} mirror grid"
    column.write(f"{size}, stretched to be seen" if is_stretched else size, flush_right=flush_right)
    if scan and not picture.hides_answers:
        answers = f"Part 1 is {scan.by_start[PART_ONE]:,} and part 2 is {scan.part2:,}"
        column.write(answers, flush_right=flush_right)


def tile_legend(column: Column, picture: Picture) -> None:
    # A legend counts the tiles of the whole beam, which would contradict a heading that counts up to a step.
    shading = picture.shading if picture.step is None else picture.shading.without_counts()
    column.write(shading.caption)
    if shading.continuous:
        column.ramp(shading)
    else:
        column.keys(shading.keys)


def bar_legend(column: Column, picture: Picture, scan: Scan) -> None:
    most = "" if picture.hides_answers else f", up to {scan.part2:,}"
    column.write(f"Bars: tiles energized from each start{most}")
    if picture.sweep:
        crown = f"Best so far: {picture.sweep.leader}"
    elif len(scan.best) <= MOST_BEST_NAMED:
        crown = f"Best: {' and '.join(map(str, scan.best))}"
    else:
        crown = f"Best: {len(scan.best):,} starts"
    labels = {REACHES_CORE: "Reaches the loop", MISSES_CORE: "Misses it" if scan.core else "A start"}
    starts = bar_colours(scan)
    column.keys([Key(text, colour) for colour, text in labels.items() if starts[colour]], Key(crown, BEST))


def conclusion(column: Column, picture: Picture, scan: Scan) -> None:
    column.write("The answers are hidden." if picture.hides_answers else summary(scan), colour=INK)
