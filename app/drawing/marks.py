"""What a picture is made of. Units are pixels, and a point is x + y * 1j."""

from typing import NamedTuple

Outline = tuple[complex, ...]

CORNER_STEPS = 6


class Label(NamedTuple):
    text: str
    at: complex  # the left end of its baseline
    width: float  # so that a viewer without Inter can fit another face to it
    size: int
    weight: int
    colour: str


class Shapes(NamedTuple):
    outlines: list[Outline]
    colour: str

    @property
    def svg(self) -> str:
        return "".join(f"{_path(outline)}z" for outline in self.outlines)


class Circles(NamedTuple):
    centres: list[complex]
    radius: float
    colour: str
    stroke: float = 0  # with none, they are filled


class Lines(NamedTuple):
    strokes: list[Outline]
    colour: str
    width: float

    @property
    def svg(self) -> str:
        return "".join(map(_path, self.strokes))


Mark = Label | Shapes | Circles | Lines


def _path(points: Outline) -> str:
    return "M" + " ".join(f"{at.real:.1f} {at.imag:.1f}" for at in points)


def rounded_square(centre: complex, reach: float, radius: float) -> Outline:
    """`reach` is from its centre to a side."""
    arc = [
        (reach - radius) * (1 + 1j) + radius * 1j ** (step / CORNER_STEPS) for step in range(CORNER_STEPS + 1)
    ]
    return tuple(centre + at * 1j**quarter for quarter in range(4) for at in arc)


def box(corner: complex, width: float, height: float) -> Outline:
    return corner, corner + width, corner + complex(width, height), corner + height * 1j
