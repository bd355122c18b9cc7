"""Puzzles given as JSON: a string, a list of rows, or an object that holds them."""

import json
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from app.reading.literals import ESCAPE, unescape
from app.reading.notes import Notes
from app.settings import Settings
from app.text import Line, PuzzleError, joined, listed, shorten

GRID_KEYS = {
    "grid",
    "board",
    "rows",
    "givens",
    "letters",
    "tiles",
    "map",
    "lines",
    "puzzle",
    "input",
    "text",
    "data",
}
WORD_KEYS = {"words", "wordlist", "word_list", "clues"}
STRING = r'"(?:[^"\\]|\\.)*+"'
SCALAR = re.compile(STRING + r"|[\w.+-]+")
MOST_KEYS_NAMED = 4


class Members(list[tuple[str, Any]]):
    """An object's keys and values, in the order of the text."""


def from_json(document: Line, notes: Notes, settings: Settings, most_lines: int) -> list[Line] | None:
    if not document.text.lstrip().startswith(("[", "{")):
        return None
    try:
        value = json.loads(document.text, object_pairs_hook=Members, strict=False)
    except RecursionError:
        raise _too_deep(settings) from None
    except ValueError:
        return None  # it may still be source code
    walk = _Walk(document, settings)
    lines = list(islice(walk.lines(value, depth=1, most=most_lines + 1), most_lines + 1))
    notes.add("Read the text as JSON.")
    if walk.ignored:
        named = [
            f'"{shorten(key)}"'.encode(errors="replace").decode() for key in walk.ignored[:MOST_KEYS_NAMED]
        ]
        notes.add(
            f"Ignored {listed(named + ['others'] * (len(walk.ignored) > MOST_KEYS_NAMED))} in the JSON."
        )
    return lines or [document.blanked()]


def refuse_broken_json(lines: list[Line], settings: Settings) -> None:
    """For a text that no step could read, and that begins as a JSON object does."""
    document = joined(lines)
    if re.search(r'\A(//[^\n]*+\n)?\s*+\{\s*+"\w+":', document.text):
        try:
            json.loads(document.text, parse_int=str)
        except json.JSONDecodeError as error:
            raise document.error(f"this is not valid JSON ({error.msg.lower()}).", error.pos) from None
        except RecursionError:
            raise _too_deep(settings) from None


def _too_deep(settings: Settings) -> PuzzleError:
    return PuzzleError(f"The JSON is nested too deeply: the limit is {settings.max_json_depth} levels.")


class _Walk:
    """Counts the scalars that it passes, so that a line can find its place in the text if it has to."""

    def __init__(self, document: Line, settings: Settings) -> None:
        self.document, self.settings = document, settings
        self.passed = 0
        self.ignored: list[str] = []
        self.scalar = cache(self._scalar)

    def lines(self, value: Any, depth: int, most: int) -> Iterator[Line]:
        if not isinstance(value, list):
            yield from self._text(value).strip("\n").split(most=most)
        elif depth > self.settings.max_json_depth:
            raise _too_deep(self.settings)
        elif isinstance(value, Members):
            yield from self._members(value, depth, most)
        elif len(value) > 1 and all(_is_cell(item) for item in value):
            yield self._row(value)
        else:
            for item in value:
                yield from self.lines(item, depth + 1, most)

    def _members(self, members: Members, depth: int, most: int) -> Iterator[Line]:
        known = any(
            key.lower() in GRID_KEYS | WORD_KEYS and isinstance(item, list | str) for key, item in members
        )
        for key, item in members:
            label = self._text(key)
            if not isinstance(item, list | str) or (known and key.lower() not in GRID_KEYS | WORD_KEYS):
                self.ignored.append(key)
                self._skip(item, depth + 1)
            else:
                yield label.blanked()
                yield from self.lines(item, depth + 1, most)

    def _skip(self, value: Any, depth: int) -> None:
        if not isinstance(value, list):
            self.passed += 1
        elif depth > self.settings.max_json_depth:
            raise _too_deep(self.settings)
        elif isinstance(value, Members):
            self.passed += len(value)
            self._skip([item for _, item in value], depth)
        else:
            for item in value:
                self._skip(item, depth + 1)

    def _text(self, value: Any) -> Line:
        number = self.passed
        self.passed += 1
        text = value.replace("\r", "") if isinstance(value, str) else json.dumps(value)
        return self._line(text, lambda index: self.scalar(number).origin(index))

    def _row(self, cells: list[Any]) -> Line:
        first, last = self.passed, self.passed + len(cells) - 1
        self.passed += len(cells)
        text = "".join([cell if cell and not cell.isspace() else "." for cell in cells])
        return self._line(text, lambda index: self.scalar(min(first + index, last)).origin(0))

    def _line(self, text: str, origin: Any) -> Line:
        # JSON can spell half a surrogate pair, which no page could carry.
        return Line(text.encode(errors="replace").decode(), self.document.document, origin)

    def _scalar(self, number: int) -> Line:
        match = next(islice(SCALAR.finditer(self.document.text), number, None))
        return self.document.cut(*match.span()).strip('"').replace(ESCAPE, unescape)


def _is_cell(item: Any) -> bool:
    return item is None or item == 0 or (isinstance(item, str) and len(item) <= 1)
