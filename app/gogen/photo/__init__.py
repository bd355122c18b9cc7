"""Reading a Gogen from a picture: the server sends the file to the worker, and gets back a `Transcript`.

The server imports only this module. In the worker, `reader` runs these steps:

1. `lattice` finds outlines that stand in five rows and columns, and `deskew` undoes the page's tilt by them.
2. `grids` keeps the lattices that are printed grids, and reads the letters in their cells.
3. `lines` reads the print round a grid. `words` lists what each word may be, and which words stand together.
4. `choosing` takes the likeliest readings with which the puzzle solves, and notes corrections and doubts.

tests/gogen/drawn draws pictures to try the reader on. Tune on its `tuning` styles only, and leave `held_back`
to the benchmark.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from app.gogen.parse import from_form
from app.gogen.puzzle import BLANK, NO_GIVENS, Gogen, cell_name, unplaced
from app.picture_reader.worker import WORKER
from app.settings import Settings
from app.text import Notes, PuzzleError, listed

READER = "app.gogen.photo.reader"
NO_GRID = (
    "No 5×5 grid was found in the picture. Take it from straight above, in even light and in focus, "
    "with the whole grid and its word list filling most of the frame."
)
# Words with no grid count as a list only if they use nearly every letter, which a scrap of prose does not.
MOST_UNUSED_LETTERS = 2
# Notes travel in links, so they are kept as codes such as word:HOKS:WOKS.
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
    """Turn codes into sentences. Anyone can write a link, so unknown and malformed codes are ignored."""
    sentences = []
    for code in codes:
        if re.fullmatch(r"[a-z-]+(:[A-Z\d]{1,40})*", code):
            name, *values = code.split(":")
            with suppress(LookupError):
                sentences.append(NOTES[name].format(*values, all=listed(values or ["some"])))
    return sentences


@dataclass(frozen=True)
class Transcript:
    givens: str | None = None  # None if there is no grid
    words: list[str] = field(default_factory=list)
    own: str = NO_GIVENS  # letters that seem to be pencilled in
    doubtful_cells: list[int] = field(default_factory=list)
    doubtful_words: list[str] = field(default_factory=list)
    codes: list[str] = field(default_factory=list)
    picture: str = ""  # a data: URL of the part that was read, upright

    @property
    def board(self) -> str:
        pairs = zip(self.givens or "", self.own, strict=False)
        return "".join(own if given == BLANK else given for given, own in pairs)

    @property
    def notes(self) -> list[str]:
        return sentences_for(self.codes)

    @property
    def doubt(self) -> str:
        things = [*(f"the letter in {cell_name(cell)}" for cell in self.doubtful_cells), *self.doubtful_words]
        return f"Not sure of {listed(things)}. Check against the picture." if things else ""


def get_ready() -> None:
    WORKER.get_ready(READER)


def look_at(picture: bytes, settings: Settings, *, may_be_part: bool = False) -> Transcript:
    """Read a grid, a word list or both. With `may_be_part`, a few words are enough."""
    transcript = Transcript(**WORKER.read(READER, picture, settings))
    uses_most_letters = len(unplaced("".join(transcript.words))) <= MOST_UNUSED_LETTERS
    is_list = transcript.words and (may_be_part or uses_most_letters)
    if not (transcript.givens or is_list):
        raise PuzzleError(NO_GRID)
    return transcript


def puzzle_in(picture: bytes, notes: Notes, settings: Settings) -> Gogen:
    """Read a whole puzzle, for the API and the command, which have no form in which to complete one."""
    transcript = look_at(picture, settings)
    if not transcript.givens:
        raise PuzzleError(NO_GRID)
    if not transcript.words:
        raise PuzzleError(
            "The grid was read, but no words were found. Take the picture with the word list in it."
        )
    notes.extend(filter(None, ["Read the puzzle from a picture.", *transcript.notes, transcript.doubt]))
    return from_form(list(transcript.givens), " ".join(transcript.words), Notes(), settings)
