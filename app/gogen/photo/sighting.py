"""What was read from a picture."""

from dataclasses import dataclass, field

from app.gogen.puzzle import BLANK, CELLS, cell_name, unplaced
from app.text import listed

NO_GRID = (
    "No 5×5 grid was found in the picture. Take it from straight above, in even light and in focus, "
    "with the whole grid and its word list filling most of the frame."
)


@dataclass(frozen=True)
class Sighting:
    givens: str | None = None  # None if there is no grid
    words: list[str] = field(default_factory=list)
    own: str = BLANK * len(CELLS)  # letters that seem to be pencilled in
    doubtful_cells: list[int] = field(default_factory=list)
    doubtful_words: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    picture: str = ""  # a data: URL of the part that was read, upright

    @property
    def doubt(self) -> str:
        things = [*(f"the letter in {cell_name(cell)}" for cell in self.doubtful_cells), *self.doubtful_words]
        said = [f"Not sure of {listed(things)}."] * bool(things)
        if self.words and (unused := unplaced("".join(self.words))):
            said.append(f"No word has {listed(unused, 'or')}, so one may be missing.")
        return " ".join([*said, "Check against the picture."]) if said else ""
