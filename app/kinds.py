"""The one list of the kinds of puzzle, and reading a text as whichever of them claims it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from app.gogen.kind import GOGEN as GOGEN
from app.kind import AnyPuzzle, Kind, Parts
from app.mirrors.kind import MIRRORS as MIRRORS
from app.reading import unwrap
from app.settings import Settings
from app.text import NO_GRID, Line, NoGridError, Notes, PuzzleError

KINDS: dict[str, Kind[Any]] = {MIRRORS.name: MIRRORS, GOGEN.name: GOGEN}
EXAMPLES = {example.name: example for kind in KINDS.values() for example in kind.examples}


@dataclass(frozen=True)
class Reading:
    kind: Kind[Any]
    puzzle: AnyPuzzle
    notes: Notes

    def answer(self) -> dict[str, Any]:
        answer = self.kind.answer(self.puzzle)
        return answer | {"notes": [*self.notes, *answer["notes"]]}


def read(text: str, settings: Settings, notes: Notes, kind: Kind[Any] | None = None) -> Reading:
    lines = unwrap(text, notes, settings)
    chosen = kind or detect(lines)
    with_clues = kind or next((other for other in KINDS.values() if other.has_clues(lines)), None)
    if with_clues and with_clues is not chosen and not _reads_as(lines, settings, but=with_clues):
        chosen = with_clues
    try:
        return Reading(chosen, chosen.parse(lines, notes, settings), notes)
    except PuzzleError as error:
        if kind and (other := _reads_as(lines, settings, but=kind)):
            raise PuzzleError(
                f"The text reads as a {other.in_sentence}, but the kind is set to {kind.in_sentence}. "
                f"Choose {other.label}, or let the kind be detected."
            ) from error
        if isinstance(error, NoGridError):
            raise _no_grid([with_clues] if with_clues else KINDS.values()) from error
        raise


def parts_in(text: str, settings: Settings, kind: Kind[Any] | None = None) -> Parts:
    """Return which parts of a puzzle the text holds. A text of no kind counts as whole: nothing joins it."""
    with suppress(PuzzleError):
        lines = unwrap(text, Notes(), settings)
        return (kind or detect(lines)).parts_in(lines, settings)
    return Parts.WHOLE


def read_picture(picture: bytes, settings: Settings, notes: Notes, kind: Kind[Any] | None = None) -> Reading:
    chosen = kind_for_pictures(kind)
    assert chosen.from_picture
    return Reading(chosen, chosen.from_picture(picture, notes, settings), notes)


def kind_for_pictures(chosen: Kind[Any] | None) -> Kind[Any]:
    if chosen and not chosen.from_picture:
        raise PuzzleError(
            f"This file is a picture or a PDF, but a {chosen.in_sentence} is read only from text. "
            "Paste its text, or let the kind be detected."
        )
    return chosen or next(kind for kind in KINDS.values() if kind.from_picture)


def detect(lines: list[Line]) -> Kind[Any]:
    """Return the kind with the strongest claim. A tie goes to the one that is listed first."""
    strength, kind = max(((kind.claim(lines), kind) for kind in KINDS.values()), key=lambda claim: claim[0])
    if strength <= 0:
        raise _no_grid(KINDS.values())
    return kind


def _reads_as(lines: list[Line], settings: Settings, but: Kind[Any]) -> Kind[Any] | None:
    """Return the kind, other than `but`, that claims the lines and reads them without an error."""
    with suppress(PuzzleError):
        if (kind := detect(lines)) is not but:
            kind.parse(lines, Notes(), settings)
            return kind
    return None


def _no_grid(kinds: Iterable[Kind[Any]]) -> NoGridError:
    return NoGridError(" ".join([NO_GRID, *(kind.shape for kind in kinds if kind.shape)]))
