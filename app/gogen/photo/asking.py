"""Asking the worker to read a picture."""

from app.gogen.parse import from_form
from app.gogen.photo.sighting import NO_GRID, Sighting
from app.gogen.puzzle import Gogen
from app.pictures.worker import WORKER
from app.reading.notes import Notes
from app.settings import Settings
from app.text import PuzzleError


def look_at(picture: bytes, settings: Settings) -> Sighting:
    """It has a grid, or words, or both."""
    sighting = Sighting(**WORKER.read("app.gogen.photo.reader", picture, settings))
    if not (sighting.givens or sighting.words):
        raise PuzzleError(NO_GRID)
    return sighting


def puzzle_in(picture: bytes, notes: Notes, settings: Settings) -> Gogen:
    """For those who have no form to finish it in."""
    sighting = look_at(picture, settings)
    if not sighting.givens:
        raise PuzzleError(NO_GRID)
    if not sighting.words:
        raise PuzzleError(
            "The grid was read, but no words were found. Take the picture with the word list in it."
        )
    notes.extend(filter(None, ["Read the puzzle from a picture.", *sighting.notes, sighting.doubt]))
    return from_form(list(sighting.givens), " ".join(sighting.words), Notes(), settings)
