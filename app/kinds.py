"""The kinds of puzzle. Each offers the same few functions, and the rest of the app uses only those."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from app.gogen import answer as gogen_answer
from app.gogen import parse as gogen_parse
from app.gogen.puzzle import Gogen
from app.mirrors import answer as mirrors_answer
from app.mirrors import parse as mirrors_parse
from app.mirrors.grid import Grid
from app.reading.notes import Notes
from app.settings import Settings
from app.text import Line, PuzzleError, whole


class Puzzle(Protocol):
    @property
    def text(self) -> str:
        """The clean text: the same however the puzzle was pasted."""


P = TypeVar("P", bound=Puzzle)


@dataclass(frozen=True)
class Kind(Generic[P]):
    name: str
    label: str
    parse: Callable[[list[Line], Notes, Settings], P]  # from a user's lines
    load: Callable[[str], P]  # from its own clean text, whatever today's limits are
    answer: Callable[[P], dict[str, Any]]
    as_text: Callable[[dict[str, Any]], str]


MIRRORS = Kind(
    "mirrors", "Mirror grid", mirrors_parse.parse, Grid, mirrors_answer.answer, mirrors_answer.as_text
)
GOGEN = Kind("gogen", "Gogen", gogen_parse.parse, Gogen.from_text, gogen_answer.answer, gogen_answer.as_text)
KINDS: dict[str, Kind[Any]] = {"mirrors": MIRRORS, "gogen": GOGEN}


@dataclass(frozen=True)
class Reading:
    kind: Kind[Any]
    puzzle: Puzzle
    notes: Notes

    def answer(self) -> dict[str, Any]:
        answer = self.kind.answer(self.puzzle)
        return answer | {"notes": [*self.notes, *answer["notes"]]}


def read(text: str, settings: Settings, notes: Notes, kind: Kind[Any] | None = None) -> Reading:
    lines = whole(text).split()
    if not any(lines):
        raise PuzzleError("The text is empty. Paste a puzzle, or choose a file.")
    kind = kind or (GOGEN if sum(bool(re.search("[A-Za-z]{2}", line.text)) for line in lines) else MIRRORS)
    return Reading(kind, kind.parse(lines, notes, settings), notes)
