"""What the readers dropped or changed, in words for the user."""

import re
from collections.abc import Callable, Iterable, Sequence

from app.text import Line, counted, listed, quoted

MOST_QUOTED = 4


class Notes(list[str]):
    _ignored: tuple[Line, ...] = ()
    _on_ignored = ""

    def add(self, note: str) -> None:
        if note not in self:
            self.append(note)

    def quote(self, wording: str, lines: Iterable[Line]) -> None:
        """One note for all these lines, which take the place of {} in the wording."""
        if filled := [line for line in lines if line]:
            self.add(wording.format(_quoted(filled)))

    def ignore(self, lines: Iterable[Line]) -> None:
        """All that is dropped as talk, by whichever step, shares one note."""
        if filled := [line for line in lines if line]:
            self._ignored = tuple(sorted([*self._ignored, *filled], key=lambda line: line.origin(0)))
            self[:] = [note for note in self if note != self._on_ignored]
            self._on_ignored = f"Ignored {_quoted(self._ignored)}."
            self.add(self._on_ignored)

    def rewrite(
        self, line: Line, pattern: str | re.Pattern[str], new: str | Callable[[str], str], note: str
    ) -> Line:
        """Replace each match in the line, and add the note if that changed it."""
        if (changed := line.replace(pattern, new)) is not line:
            self.add(note)
        return changed


def _quoted(lines: Sequence[Line]) -> str:
    more = lines[MOST_QUOTED:]
    rest = [f"{counted(len(more), 'other')} up to line {more[-1].number}"] if more else []
    return listed([*map(quoted, lines[:MOST_QUOTED]), *rest])
