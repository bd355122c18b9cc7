"""One inference: a sentence or two, and the facts that both they and their picture are made from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby

from app.gogen.puzzle import SIDE, cell_name, cells_in
from app.text import listed


@dataclass(frozen=True)
class Inference:
    text: str  # points at the picture, and names no cell
    board: str  # before it
    letters: str = ""  # the unplaced letters that it is about
    marked: int = 0  # the cells that are left to them
    crossed: int = 0  # those that they had, and now lose
    anchors: str = ""  # the placed letters that it rests on
    pencilled: Mapping[str, int] = field(default_factory=dict)  # the unplaced ones, each with its cells
    bonds: tuple[tuple[int, int], ...] = ()  # pairs of cells that touch
    asked: int | None = None  # the cell that a letter is sought for
    aside: tuple[str, str] | None = None  # a label, and letters that it names but has no cells for
    places: bool = False  # its letter goes in the one marked cell
    cited: frozenset[str] = frozenset()  # the words that it names
    supposed: str = ""  # letters on the board that belong to a trial

    @property
    def cells_in_words(self) -> str:
        """For those who cannot see the picture."""
        small = {f"Small {letter}": cells for letter, cells in self.pencilled.items()}
        named = {"Marked": self.marked, "Crossed out": self.crossed} | small
        said = [f"{name}: {cells_named(cells)}." for name, cells in named.items() if cells]
        if self.asked is not None:
            said.append(f"The question mark is in {cell_name(self.asked)}.")
        return " ".join(said)

    @property
    def sentence(self) -> str:
        return f"{self.text} {self.cells_in_words}".strip()


def cells_named(mask: int) -> str:
    """Such as 'row 2, column 2 and 3; row 3, column 2'."""
    return "; ".join(
        f"row {row + 1}, column {listed([str(cell % SIDE + 1) for cell in cells])}"
        for row, cells in groupby(cells_in(mask), lambda cell: cell // SIDE)
    )


def the_marked(mask: int) -> str:
    count = mask.bit_count()
    return {0: "no cell", 1: "only the marked cell"}.get(count, f"the {count} marked cells")
