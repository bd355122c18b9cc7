"""What a poster is made of, apart from its tiles. A point is x + y * 1j."""

from typing import NamedTuple

CAVE, INK, MUTED, WHITE = "#0a0d17", "#eceef5", "#a3abc7", "#ffffff"

Outline = tuple[complex, ...]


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
        return "".join(
            "M" + " ".join(f"{at.real:.1f} {at.imag:.1f}" for at in outline) + "z"
            for outline in self.outlines
        )


class Circles(NamedTuple):
    centres: list[complex]
    radius: float
    colour: str
    stroke: float = 0  # with none, they are filled


Mark = Label | Shapes | Circles


def box(corner: complex, width: float, height: float) -> Outline:
    return corner, corner + width, corner + complex(width, height), corner + height * 1j
