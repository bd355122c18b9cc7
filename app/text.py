"""Lines that remember where they came from, and the one error type for bad puzzles."""

import re
import unicodedata
from array import array
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from propcache.api import cached_property

EXCERPT_REACH = 30
LONGEST_QUOTE = 40
NO_GRID = "No grid was found in the text."


class Place(NamedTuple):
    """A spot in the text as the user gave it, with the part of its line around it."""

    line: int
    column: int
    before: str
    marked: str
    after: str


class Offer(NamedTuple):
    """A link to a page that has a use for a refused text."""

    label: str
    path: str


class PuzzleError(Exception):
    """The text is not a puzzle that we can read. The message is written for the user."""

    def __init__(self, message: str, place: Place | None = None, offer: Offer | None = None) -> None:
        super().__init__(message)
        self.place, self.offer = place, offer

    def as_json(self) -> dict[str, str | int]:
        where = {"line": self.place.line, "column": self.place.column} if self.place else {}
        return {"error": str(self), **where}


class NoGridError(PuzzleError):
    """Nothing in the text is even near to the puzzle's shape."""


@dataclass(frozen=True, eq=False)
class Line:
    """A piece of a document. However it is cut or changed, `origin` maps its indexes back to the document."""

    text: str
    document: str
    origin: Callable[[int], int]

    def __bool__(self) -> bool:
        return bool(self.text) and not self.text.isspace()

    @cached_property
    def number(self) -> int:
        return self.document.count("\n", 0, self.origin(0)) + 1

    def cut(self, start: int, stop: int | None = None) -> "Line":
        return Line(self.text[start:stop], self.document, lambda index: self.origin(start + index))

    def blanked(self) -> "Line":
        return self.cut(0, 0)

    def strip(self, characters: str | None = None) -> "Line":
        if self.text.strip(characters) == self.text:
            return self
        start = len(self.text) - len(self.text.lstrip(characters))
        return self.cut(start, max(start, len(self.text.rstrip(characters))))

    def split(self, separator: str = "\n", most: int = 0) -> list["Line"]:
        pieces, start = [], 0
        for piece in self.text.split(separator, most - 1):
            pieces.append(self.cut(start, start + len(piece)))
            start += len(piece) + len(separator)
        return pieces

    def replace(self, pattern: str | re.Pattern[str], new: str | Callable[[str], str]) -> "Line":
        """Replace each match with the literal `new`, or with what that function makes of the matched text."""
        compiled = re.compile(pattern)
        if not compiled.search(self.text):
            return self
        make = cache((lambda _: new) if isinstance(new, str) else new)
        by = new.replace("\\", "\\\\") if isinstance(new, str) else lambda match: make(match[0])
        text = compiled.sub(by, self.text)

        # Where each match, and the text after it, begins. Places are rare, so this grows only on demand.
        matches, old, begins = compiled.finditer(self.text), array("q", [0]), array("q", [0])

        def origin(index: int) -> int:
            while begins[-1] <= index and (match := next(matches, None)):
                start = begins[-1] + match.start() - old[-1]
                old.extend(match.span())
                begins.extend((start, start + len(make(match[0]))))
            which = bisect_right(begins, index) - 1
            return self.origin(old[which] + (0 if which % 2 else index - begins[which]))

        return self if text == self.text else Line(text, self.document, origin)

    def place(self, index: int = 0) -> Place:
        at = min(self.origin(index), len(self.document))
        start = self.document.rfind("\n", 0, at) + 1
        end = found if (found := self.document.find("\n", at)) >= 0 else len(self.document)
        left, right = max(start, at - EXCERPT_REACH), min(end, at + EXCERPT_REACH)
        return Place(
            line=self.document.count("\n", 0, at) + 1,
            column=at - start + 1,
            before=("…" if left > start else "") + self.document[left:at],
            marked=self.document[at : min(end, at + 1)] or " ",
            after=self.document[at + 1 : right] + ("…" if right < end else ""),
        )

    def error(self, message: str, index: int = 0) -> PuzzleError:
        place = self.place(index)
        return PuzzleError(f"Line {place.line}, column {place.column}: {message}", place)


def whole(document: str) -> Line:
    return Line(document, document, lambda index: index)


def joined(lines: Sequence[Line]) -> Line:
    starts = [0, *accumulate(len(line.text) + 1 for line in lines[:-1])]

    def origin(index: int) -> int:
        which = bisect_right(starts, index) - 1
        return lines[which].origin(index - starts[which])

    return Line("\n".join(line.text for line in lines), lines[0].document, origin)


def describe(character: str) -> str:
    """A character as a message should show it: by name if it is invisible or could pass for another."""
    if character.isascii() and character.isprintable():
        return "a space" if character == " " else f"'{character}'"
    name = "a tab" if character == "\t" else unicodedata.name(character, f"U+{ord(character):04X}").lower()
    return f"'{character}' ({name})" if character.isprintable() else name


def shorten(text: str, most: int = 24) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(line: Line) -> str:
    """Such as "'Thanks' on line 16". What cannot be printed is left out, for the sake of terminals."""
    shown = " ".join(shorten(line.text.strip(), LONGEST_QUOTE).split())
    return f"'{''.join(filter(str.isprintable, shown))}' on line {line.number}"


def span(lines: Sequence[Line]) -> str:
    first, last = lines[0].number, lines[-1].number
    return f"line {first}" if first == last else f"lines {first} to {last}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)
