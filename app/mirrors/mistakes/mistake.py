"""A mistake, as it is told to someone who may have made it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from app.mirrors.beam import Beam
from app.mirrors.mistakes.variation import Variation


@dataclass(frozen=True, eq=False)
class Mistake:
    name: str  # in URLs, so it never changes
    said: str
    look: str  # where to look in the code
    ways: tuple[Variation, ...]  # programs with this mistake differ in detail
    # For a mistake with a number in it, such as a cap: the ways that give this count for this right beam.
    family: Callable[[Beam, int], Iterable[Variation]] | None = None


Candidates = dict[Mistake, list[Variation]]  # each with the ways that are still possible


def mistake(name: str, said: str, look: str, *ways: Variation) -> Mistake:
    return Mistake(name, said, look, ways)
