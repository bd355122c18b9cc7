"""Text and legends, set one under another."""

from functools import cache

from app.drawing.font import font
from app.drawing.marks import Circles, Label, Mark, Shapes, box
from app.drawing.palette import INK, MUTED
from app.mirrors.layers import Key, Shading

SMALL, LEADING = 20, 1.4
SWATCH, SPACE = 16, 22


class Column:
    """Sizes are given for a scale of 1."""

    def __init__(self, corner: complex, width: float, scale: float) -> None:
        self.corner, self.width, self.scale = corner, width, scale
        self.height = 0.0
        self.marks: list[Mark] = []
        self._font = cache(font)

    def skip(self, height: float) -> None:
        self.height += height * self.scale

    def write(
        self, text: str, size: int = SMALL, weight: int = 400, colour: str = MUTED, align: float = 0
    ) -> None:
        """Wraps between words. `align` is 0 for the left and 1 for the right."""
        lines: list[str] = []
        for word in text.split(" "):
            if lines and self._measure(f"{lines[-1]} {word}", size, weight) <= self.width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        for line in lines:
            self._put(line, align * (self.width - self._measure(line, size, weight)), size, weight, colour)
            self.skip(size + SMALL * (LEADING - 1))

    def keys(self, keys: list[Key], dotted: Key | None = None) -> None:
        """A swatch and a label for each, in as many rows as it takes."""
        x, swatch = 0.0, SWATCH * self.scale
        for key in [*keys, dotted] if dotted else keys:
            width = 1.5 * swatch + self._measure(key.label)
            if x and x + width > self.width:
                x = 0
                self.skip(SMALL * LEADING)
            corner = self._at(x) + 4.5j * self.scale
            self.marks.append(
                Circles([corner + swatch * (0.5 + 0.5j)], swatch * 0.35, key.colour)
                if key is dotted
                else Shapes([box(corner, swatch, swatch)], key.colour)
            )
            self._put(key.label, x + 1.5 * swatch)
            x += width + SPACE * self.scale
        self.skip(SMALL * LEADING)

    def ramp(self, shading: Shading) -> None:
        """The whole scale, with each key's number under its colour."""
        colours = shading.palette[1:]
        each = self.width / len(colours)
        self.skip(5)
        for index, colour in enumerate(colours):
            # Each runs on under the next, so that no seam shows.
            width = each * min(2, len(colours) - index)
            self.marks.append(Shapes([box(self._at(index * each), width, 14 * self.scale)], colour))
        self.skip(18)
        for key in shading.keys:
            width, middle = self._measure(key.label), (colours.index(key.colour) + 0.5) * each
            self._put(key.label, min(max(middle - width / 2, 0), self.width - width))
        self.skip(SMALL * LEADING)

    def _at(self, x: float) -> complex:
        return self.corner + complex(x, self.height)

    def _measure(self, text: str, size: int = SMALL, weight: int = 400) -> float:
        return self._font(round(size * self.scale), weight).getlength(text)

    def _put(self, text: str, x: float, size: int = SMALL, weight: int = 400, colour: str = INK) -> None:
        pixels, width = round(size * self.scale), self._measure(text, size, weight)
        self.marks.append(Label(text, self._at(x) + pixels * 1j, width, pixels, weight, colour))
