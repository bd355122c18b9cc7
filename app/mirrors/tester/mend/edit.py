"""Edits of a program's text, in any language.

Every edit counts its positions in the original text, so any that do not overlap can be applied together.
"""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
LINES_AROUND, SHORT_TEXT = 1, 24
CUT = "\0"  # No program's text holds this.


class Place(NamedTuple):
    file: str
    line: int


class Splice(NamedTuple):
    start: int
    end: int
    text: str


class Edit(NamedTuple):
    place: Place  # the first line of the statement that a run must reach for the edit to matter
    splices: tuple[Splice, ...]
    cost: float  # from 1 for the commonest slips, to about 6
    says: str  # what was wrong, as a clause with `code` in it

    @property
    def size(self) -> int:
        """One for each place that it changes, and one more for each new line or long addition."""
        added = (
            max(text.count("\n"), (len(text) - end + start) // SHORT_TEXT)
            for start, end, text in self.splices
        )
        return len(self.splices) + sum(added)

    @property
    def kind(self) -> str:
        """Its sentence without the code, which is the same for all edits that mend one sort of slip."""
        return "".join(self.says.split("`")[::2])

    def overlaps(self, other: Edit) -> bool:
        return self.place.file == other.place.file and any(
            (one.start < two.end and two.start < one.end) or one == two
            for one in self.splices
            for two in other.splices
        )


Edits = tuple[Edit, ...]


def lines_of(text: str) -> list[str]:
    """Split a text where a compiler does. `str.splitlines` would split at a form feed too."""
    return LINE.findall(text)


def _splices_in(file: str, edits: Iterable[Edit]) -> list[Splice]:
    splices = (splice for edit in edits if edit.place.file == file for splice in edit.splices)
    return sorted(splices, key=lambda splice: (splice.start, splice.end))


def spliced(text: str, splices: Sequence[Splice], offset: int = 0) -> str:
    """Apply splices that are in order. `offset` is where the text begins in the file."""
    for start, end, new in reversed(splices):
        text = text[: start - offset] + new + text[end - offset :]
    return text


def applied(sources: Mapping[str, str], edits: Sequence[Edit]) -> dict[str, str]:
    """Return the new text of each file that the edits change."""
    files = dict.fromkeys(edit.place.file for edit in edits)
    return {file: spliced(sources[file], _splices_in(file, edits)) for file in files}


def original_line(file: str, text: str, edits: Sequence[Edit], line: int) -> int:
    """Map a line of an edited file back to the original. A line that was added counts as the one after it."""
    shift = 0
    for start, end, new in _splices_in(file, edits):
        first, removed, added = text.count("\n", 0, start) + 1, text.count("\n", start, end), new.count("\n")
        if line - shift < first + added:
            return min(line - shift, first)
        shift += added - removed
    return line - shift


class LineMatcher(difflib.SequenceMatcher):  # type: ignore[type-arg]
    """Puts added or dropped lines as far down as they can go, as git does.

    Otherwise a new `if` and its `continue` may be shown between an old `if` and its `continue`.
    """

    def __init__(self, old: Sequence[object], new: Sequence[object]) -> None:
        super().__init__(None, old, new, autojunk=False)
        self._old, self._new = old, new

    def get_matching_blocks(self) -> list[difflib.Match]:
        first, *others = super().get_matching_blocks()
        blocks = [first]
        for a, b, size in others:
            above = blocks.pop()
            while size > 1 and self._old[above.a + above.size] == self._new[above.b + above.size]:
                above, a, b, size = above._replace(size=above.size + 1), a + 1, b + 1, size - 1
            blocks += [above, difflib.Match(a, b, size)]
        return blocks


def hunks(sources: Mapping[str, str], edits: Sequence[Edit]) -> Iterator[dict[str, Any]]:
    """Yield each changed stretch of a file.

    Its rows are a sign, the original's line number, and a line in pieces. Every second piece is a change.
    """
    for file in dict.fromkeys(edit.place.file for edit in edits):
        old, new = _in_pieces(sources[file], _splices_in(file, edits))
        matcher = LineMatcher(["".join(line) for line in old], ["".join(line) for line in new])
        for group in matcher.get_grouped_opcodes(LINES_AROUND):
            rows: list[tuple[str, int | None, list[str]]] = []
            blamed: list[int] = []
            for kind, first, last, start, end in group:
                rows += [(" " if kind == "equal" else "-", at + 1, old[at]) for at in range(first, last)]
                if kind != "equal":
                    rows += [("+", None, line) for line in new[start:end]]
                    blamed += range(first + 1, last + 1) or [_beside_gap(old, first)]
            yield {"file": file, "lines": blamed, "rows": rows}


def _in_pieces(text: str, splices: Sequence[Splice]) -> Iterator[list[list[str]]]:
    """Yield the lines before the splices, and then after them, each cut at the splices that are within it."""
    before, after = [], []
    for start, end, new in splices:
        old = text[start:end]
        cut = "" if re.search("[\r\n]", old + new) else CUT
        before.append(Splice(start, end, cut + old + cut))
        after.append(Splice(start, end, cut + new + cut))
    for marked in before, after:
        yield [line.rstrip("\r\n").split(CUT) for line in lines_of(spliced(text, marked))]


def _beside_gap(lines: list[list[str]], before: int) -> int:
    """Return the number of the line to blame where one is missing: the last above it that is not blank."""
    return next((number for number in range(before, 0, -1) if "".join(lines[number - 1]).strip()), 1)
