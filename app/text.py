"""Lines that remember their place in the user's text, and the errors and notes that point to that place."""

import re
import unicodedata
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from propcache.api import cached_property

EXCERPT_REACH = 30
LONGEST_QUOTE = 40
MOST_LINES_QUOTED = 4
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
    """Nothing in the text comes close to the shape of the puzzle's grid."""


@dataclass(frozen=True, eq=False)
class Line:
    """A piece of the user's text, which is `document`. A line that holds only white space is false.

    However the line is cut or changed, `origin` maps an index in `text` to an index in `document`.
    """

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

    def split(self) -> list["Line"]:
        lines, start = [], 0
        for text in self.text.split("\n"):
            lines.append(self.cut(start, start + len(text)))
            start += len(text) + 1
        return lines

    def replace(self, pattern: str | re.Pattern[str], new: str | Callable[[str], str]) -> "Line":
        """Replace each match with the literal `new`, or with what that function makes of the matched text."""
        compiled = re.compile(pattern)
        if not compiled.search(self.text):
            return self
        replacement = cache((lambda _: new) if isinstance(new, str) else new)
        template = new.replace("\\", "\\\\") if isinstance(new, str) else lambda match: replacement(match[0])
        text = compiled.sub(template, self.text)

        # The text alternates between unchanged parts and matches. These arrays hold where each part starts,
        # before and after the change. Few places are ever asked for, so the arrays are filled on demand.
        old_starts, new_starts = array("q", [0]), array("q", [0])
        matches = compiled.finditer(self.text)

        def origin(index: int) -> int:
            while new_starts[-1] <= index and (match := next(matches, None)):
                start = new_starts[-1] + match.start() - old_starts[-1]
                old_starts.extend(match.span())
                new_starts.extend((start, start + len(replacement(match[0]))))
            part = bisect_right(new_starts, index) - 1
            is_match = part % 2 == 1
            return self.origin(old_starts[part] + (0 if is_match else index - new_starts[part]))

        return self if text == self.text else Line(text, self.document, origin)

    def error(self, message: str, index: int = 0) -> PuzzleError:
        """Return an error that points to the character at `index`, where the user wrote it."""
        at = min(self.origin(index), len(self.document))
        start = self.document.rfind("\n", 0, at) + 1
        end = self.document.find("\n", at)
        if end < 0:
            end = len(self.document)
        left, right = max(start, at - EXCERPT_REACH), min(end, at + EXCERPT_REACH)
        place = Place(
            line=self.document.count("\n", 0, at) + 1,
            column=at - start + 1,
            before=("…" if left > start else "") + self.document[left:at],
            marked=self.document[at : min(end, at + 1)] or " ",
            after=self.document[at + 1 : right] + ("…" if right < end else ""),
        )
        return PuzzleError(f"Line {place.line}, column {place.column}: {message}", place)


def whole(document: str) -> Line:
    """Return a whole document as one Line."""
    return Line(document, document, lambda index: index)


def joined(lines: Sequence[Line]) -> Line:
    starts = [0, *accumulate(len(line.text) + 1 for line in lines[:-1])]

    def origin(index: int) -> int:
        which = bisect_right(starts, index) - 1
        return lines[which].origin(index - starts[which])

    return Line("\n".join(line.text for line in lines), lines[0].document, origin)


class Notes(list[str]):
    """Sentences that tell the user what was dropped or changed while their text was read."""

    _ignored: tuple[Line, ...] = ()
    _ignored_note = ""

    def add(self, note: str) -> None:
        if note not in self:
            self.append(note)

    def quote(self, wording: str, lines: Iterable[Line]) -> None:
        """Add one note that quotes all these lines in place of the {} in `wording`."""
        if filled := [line for line in lines if line]:
            self.add(wording.format(_quoted(filled)))

    def ignore(self, lines: Iterable[Line]) -> None:
        """Add these lines to the one note that lists all the ignored text."""
        if filled := [line for line in lines if line]:
            self._ignored = tuple(sorted([*self._ignored, *filled], key=lambda line: line.origin(0)))
            self[:] = [note for note in self if note != self._ignored_note]
            self._ignored_note = f"Ignored {_quoted(self._ignored)}."
            self.add(self._ignored_note)

    def rewrite(
        self, line: Line, pattern: str | re.Pattern[str], new: str | Callable[[str], str], note: str
    ) -> Line:
        """Replace each match in the line, and add the note if that changed it."""
        if (changed := line.replace(pattern, new)) is not line:
            self.add(note)
        return changed


def _quoted(lines: Sequence[Line]) -> str:
    """Return a phrase such as "'Thanks' on line 16 and 'Tim' on line 17"."""
    quotes = []
    for line in lines[:MOST_LINES_QUOTED]:
        shown = " ".join(shorten(line.text.strip(), LONGEST_QUOTE).split())
        # Control characters are left out, because a terminal would act on them.
        quotes.append(f"'{''.join(filter(str.isprintable, shown))}' on line {line.number}")
    if rest := lines[MOST_LINES_QUOTED:]:
        quotes.append(f"{counted(len(rest), 'other')} up to line {rest[-1].number}")
    return listed(quotes)


def describe(character: str) -> str:
    """Show a character in a message, by its name if it is invisible or could be mistaken for another."""
    if character.isascii() and character.isprintable():
        return "a space" if character == " " else f"'{character}'"
    name = "a tab" if character == "\t" else unicodedata.name(character, f"U+{ord(character):04X}").lower()
    return f"'{character}' ({name})" if character.isprintable() else name


def shorten(text: str, most: int = 24) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def span(lines: Sequence[Line]) -> str:
    first, last = lines[0].number, lines[-1].number
    return f"line {first}" if first == last else f"lines {first} to {last}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)
