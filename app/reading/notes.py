"""What the readers dropped or changed, in words for the user."""

from collections.abc import Callable

from app.text import Line


class Notes(list[str]):
    def add(self, note: str) -> None:
        if note not in self:
            self.append(note)

    def rewrite(self, line: Line, pattern: str, new: str | Callable[[str], str], note: str) -> Line:
        """Replace each match in the line, and add the note if that changed it."""
        if (changed := line.replace(pattern, new)) is not line:
            self.add(note)
        return changed
