"""The kinds of puzzle. Each offers the same few functions, and the rest of the app uses only those."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, Protocol, TypeVar

from app.gogen import answer as gogen_answer
from app.gogen import parse as gogen_parse
from app.gogen.detect import could_be_gogens, is_lettered_row
from app.gogen.puzzle import Gogen
from app.mirrors import answer as mirrors_answer
from app.mirrors import parse as mirrors_parse
from app.mirrors.grid import Grid
from app.mirrors.rows import looks_like_row
from app.reading.notes import Notes
from app.reading.unwrap import unwrap
from app.settings import Settings
from app.text import Line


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
    is_heavy: Callable[[P], bool]  # it takes much time or memory
    answer: Callable[[P], dict[str, Any]]
    as_text: Callable[[dict[str, Any]], str]
    play_suffix: str  # what the Play button adds to its link


MIRRORS = Kind(
    name="mirrors",
    label="Mirror grid",
    parse=mirrors_parse.parse,
    load=Grid,
    is_heavy=mirrors_answer.is_heavy,
    answer=mirrors_answer.answer,
    as_text=mirrors_answer.as_text,
    play_suffix="?step=0",
)
GOGEN = Kind(
    name="gogen",
    label="Gogen",
    parse=gogen_parse.parse,
    load=Gogen.from_text,
    is_heavy=gogen_answer.is_heavy,
    answer=gogen_answer.answer,
    as_text=gogen_answer.as_text,
    play_suffix="/play",
)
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
    lines = unwrap(text, notes, settings)
    kind = kind or detect(lines)
    return Reading(kind, kind.parse(lines, notes, settings), notes)


def detect(lines: list[Line]) -> Kind[Any]:
    """A Gogen has letters, and no rows of tiles but those that could be its blanks and dividers."""
    lettered = sum(map(is_lettered_row, lines))
    tiled = (line for line in lines if looks_like_row(line) and not could_be_gogens(line))
    if len(list(islice(tiled, max(lettered, 1)))) >= max(lettered, 1):
        return MIRRORS
    rows = [line for line in lines if looks_like_row(line)]
    worded = sum(bool(re.search("[A-Za-z]{2}", line.text)) for line in lines)
    if not rows or lettered > 1:
        return GOGEN
    # Five rows of dots are an empty grid of either kind, and only words make them a Gogen.
    last = next(line for line in reversed(lines) if line)
    return GOGEN if worded > 1 or (worded and (lettered or last not in rows)) else MIRRORS
