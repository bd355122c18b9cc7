"""The one list of the kinds of puzzle, and reading a text as whichever of them claims it."""

from dataclasses import dataclass
from typing import Any

from app.gogen.kind import GOGEN
from app.kind import Kind, P, Puzzle
from app.mirrors.kind import MIRRORS
from app.reading.notes import Notes
from app.reading.unwrap import unwrap
from app.settings import Settings
from app.text import Line, PuzzleError

__all__ = ["GOGEN", "KINDS", "MIRRORS", "Kind", "P", "Puzzle", "Reading", "detect", "read"]

KINDS: dict[str, Kind[Any]] = {MIRRORS.name: MIRRORS, GOGEN.name: GOGEN}


@dataclass(frozen=True)
class Reading:
    kind: Kind[Any]
    puzzle: Puzzle
    notes: Notes

    def answer(self) -> dict[str, Any]:
        answer = self.kind.answer(self.puzzle)
        return answer | {"notes": [*self.notes, *answer["notes"]]}


def read(text: str, settings: Settings, notes: Notes, kind: Kind[Any] | None = None) -> Reading:
    lines = unwrap(text, notes, settings)
    kind = kind or detect(lines)
    return Reading(kind, kind.parse(lines, notes, settings), notes)


def detect(lines: list[Line]) -> Kind[Any]:
    """The kind with the strongest claim. A tie goes to the earlier in the list."""
    strength, kind = max(((kind.claim(lines), kind) for kind in KINDS.values()), key=lambda claim: claim[0])
    if strength <= 0:
        shapes = [each.shape for each in KINDS.values() if each.shape]
        raise PuzzleError(" ".join(["No grid was found in the text.", *shapes]))
    return kind
