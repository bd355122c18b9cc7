"""The examples on the home page."""

from typing import Any, NamedTuple

from app.files import PACKAGE
from app.kinds import GOGEN, MIRRORS, Kind


class Example(NamedTuple):
    kind: Kind[Any]
    name: str
    title: str
    caption: str

    @property
    def text(self) -> str:
        return (PACKAGE / "examples" / f"{self.name}.txt").read_text()


EXAMPLES = {
    example.name: example
    for example in (
        Example(MIRRORS, "day-16", "The day 16 example", "10 × 10, from Advent of Code"),
        Example(MIRRORS, "spiral", "Spiral", "21 × 21, one long way in"),
        Example(MIRRORS, "full-size", "Full size", "110 × 110, like a real input"),
        Example(GOGEN, "newspaper", "Newspaper style", "Nine letters given"),
        Example(GOGEN, "typo", "With a typo", "No solution, and why"),
    )
}
