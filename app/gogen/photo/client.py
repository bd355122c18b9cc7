"""The server's side: it sends a picture to the worker, and gets a transcript."""

from app.gogen.parse import from_form
from app.gogen.photo.transcript import Transcript
from app.gogen.puzzle import Gogen, unplaced
from app.picture_reader.worker import WORKER
from app.settings import Settings
from app.text import Notes, PuzzleError

READER = "app.gogen.photo.reader"
NO_GRID = (
    "No 5×5 grid was found in the picture. Take it from straight above, in even light and in focus, "
    "with the whole grid and its word list filling most of the frame."
)
# With no grid, a list is known by using nearly all the alphabet, which a scrap of prose does not.
MOST_UNUSED = 2


def get_ready() -> None:
    WORKER.get_ready(READER)


def look_at(picture: bytes, settings: Settings, *, may_be_part: bool = False) -> Transcript:
    """It has a grid, or words, or both. A few words will do if there is something to join them to."""
    transcript = Transcript(**WORKER.read(READER, picture, settings))
    is_list = transcript.words and (may_be_part or len(unplaced("".join(transcript.words))) <= MOST_UNUSED)
    if not (transcript.givens or is_list):
        raise PuzzleError(NO_GRID)
    return transcript


def puzzle_in(picture: bytes, notes: Notes, settings: Settings) -> Gogen:
    """For those who have no form to finish it in."""
    transcript = look_at(picture, settings)
    if not transcript.givens:
        raise PuzzleError(NO_GRID)
    if not transcript.words:
        raise PuzzleError(
            "The grid was read, but no words were found. Take the picture with the word list in it."
        )
    notes.extend(filter(None, ["Read the puzzle from a picture.", *transcript.notes, transcript.doubt]))
    return from_form(list(transcript.givens), " ".join(transcript.words), Notes(), settings)
