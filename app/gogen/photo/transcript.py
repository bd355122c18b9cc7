"""What was read from a picture. Its notes travel in links, so they are codes such as word:HOKS:WOKS."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from app.gogen.puzzle import BLANK, CELLS, cell_name
from app.text import listed

NOTES = {
    "cell": "Read row {0}, column {1} as {2}, and not as {3}.",
    "empty": "Read row {0}, column {1} as empty, and not as {2}.",
    "word": "Read {0} as {1}.",
    "gap": "The list has a gap after {0}, where a word may be hidden.",
    "edge": "The picture's edge cuts through print beside the list, so a word may be missing or cut short.",
    "left-out": "Left out {all}, as not part of the word list.",
    "own": "Took {all} for your own, and not for givens.",
    "extra": "More than the usual nine letters are in the grid. Are they printed, your own, or a solution?",
    "page": "Read the puzzle on page {0}.",
    "several": "There is more than one puzzle here. For another, send a picture of it alone.",
    "kept-grid": "Joined to the grid that you had.",
    "kept-words": "Joined to the words that you had.",
    "new-grid": "The grid that you had is replaced.",
    "new-words": "The words that you had are replaced.",
    "no-grid": "The grid that you had is cleared.",
    "no-words": "The words that you had are cleared.",
    "no-text": "The text that was in the box is left out.",
}


def note(name: str, *values: object) -> str:
    return ":".join(map(str, [name, *values]))


def sentences_for(codes: list[str]) -> list[str]:
    """Anyone can write a link, so what is not a code of ours says nothing."""
    said = []
    for name, *values in (
        code.split(":") for code in codes if re.fullmatch(r"[a-z-]+(:[A-Z\d]{1,40})*", code)
    ):
        with suppress(LookupError):
            said.append(NOTES[name].format(*values, all=listed(values or ["some"])))
    return said


@dataclass(frozen=True)
class Transcript:
    givens: str | None = None  # None if there is no grid
    words: list[str] = field(default_factory=list)
    own: str = BLANK * len(CELLS)  # letters that seem to be pencilled in
    doubtful_cells: list[int] = field(default_factory=list)
    doubtful_words: list[str] = field(default_factory=list)
    codes: list[str] = field(default_factory=list)
    picture: str = ""  # a data: URL of the part that was read, upright

    @property
    def board(self) -> str:
        return "".join(
            own if given == BLANK else given for given, own in zip(self.givens or "", self.own, strict=False)
        )

    @property
    def notes(self) -> list[str]:
        return sentences_for(self.codes)

    @property
    def doubt(self) -> str:
        things = [*(f"the letter in {cell_name(cell)}" for cell in self.doubtful_cells), *self.doubtful_words]
        return f"Not sure of {listed(things)}. Check against the picture." if things else ""
