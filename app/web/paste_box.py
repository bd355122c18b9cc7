"""What a file does to the paste box.

Two cases are certain: a whole puzzle replaces the text, and a grid and a list of words are joined.
In any other case, the user is asked.
"""

from typing import NamedTuple

from flask import request

from app.kind import Parts
from app.kinds import KINDS, parts_in
from app.reading import with_plain_line_ends
from app.text import Notes, PuzzleError, listed, shorten
from app.web.intake import (
    Question,
    Take,
    answer,
    joined_parts,
    read_in_turn,
    sent_fields,
    sent_files,
    typed_text,
    uploaded_text,
)
from app.web.services import services
from app.web.serving.work import run_reader

# A grid that has words under it is looked for only this far into the box.
GRID_LINES, GRID_CHARACTERS = 20, 2000


class Change(NamedTuple):
    text: str
    said: str
    earlier: list[str]  # The texts that the box held before, the latest last.
    is_joined: bool = False


def change_by_form(notes: Notes, kind: str | None) -> Change | None:
    """Return the change that the form asks for when the page has no JavaScript.

    Return None if there is only one text to read, or if the request did not come from our page.
    """
    if change := answered(kind):
        return change
    if "shown" not in request.form or (uploaded := uploaded_text(notes)) is None:
        return None
    return None if typed_text().strip() in ("", uploaded.strip()) else with_file(uploaded, kind)


def with_file(uploaded: str, kind: str | None) -> Change:
    """Return the change that the file makes, or raise a Question if that is not certain."""
    typed, name = typed_text(), shorten(listed([file.filename or "" for file in sent_files()]), 60)
    if not uploaded.strip():
        raise PuzzleError("The file is empty.")
    # The page does not send a program's source, so its box may hold more than `typed`.
    is_withheld = "withheld" in request.form
    if typed.strip() in ("", uploaded.strip()) and not is_withheld:
        return Change(uploaded, f"Read {name}.", [])
    old, new = Parts(0) if is_withheld else _parts_in(typed, kind), _parts_in(uploaded, kind)
    if {old, new} == {Parts.GRID, Parts.CLUES}:
        return _taken(Take.MORE, uploaded, name, kind)
    if not (doubt := _doubt_of(uploaded, old, new, kind)):
        return _taken(Take.ALL, uploaded, name, kind)
    choices = {}
    if not is_withheld and not (new is Parts.GRID and Parts.GRID in old):
        choices[Take.MORE] = "Add it to the text"
    if new is Parts.CLUES and not is_withheld and _grid_in(typed, kind):
        choices[Take.PART] = "Replace only the words"
    choices[Take.ALL] = "Replace the text"
    message = f"The box is as it was, because {name} {doubt}"
    raise Question(message, choices, {"file_text": uploaded, "file_name": name})


def answered(kind: str | None) -> Change | None:
    """Return the change that Undo or a question's button asks for, if one of them was pressed."""
    if not (take := answer()):
        return None
    typed, earlier = typed_text(), earlier_texts()
    if take is Take.UNDO and earlier:
        # Keep the displaced text as the oldest entry, so that Undo loses nothing either.
        displaced = [typed] if typed.strip() else []
        return Change(earlier[-1], "What was here before is back.", displaced + earlier[:-1])
    if take in (Take.ALL, Take.PART, Take.MORE) and "file_text" in request.form:
        return _taken(take, typed_text("file_text"), shorten(request.form.get("file_name", ""), 60), kind)
    return Change(typed, "", earlier)


def earlier_texts() -> list[str]:
    """Return the texts that Undo can put back. Without JavaScript, the form carries them in hidden fields."""
    return [with_plain_line_ends(text) for text in sent_fields().getlist("earlier")]


def _taken(take: Take, uploaded: str, name: str, kind: str | None) -> Change:
    typed = typed_text()
    earlier = [*earlier_texts(), typed]
    if take is Take.ALL:
        return Change(uploaded, f"Put {name} in place of the text.", earlier)
    if take is Take.PART and (grid := _grid_in(typed, kind)):
        return Change(joined_parts([grid, uploaded]), f"Put {name} in place of the words.", earlier, True)
    # The grid goes first, so that a title above it is not read as more words.
    is_first = _parts_in(typed, kind) is Parts.CLUES and _parts_in(uploaded, kind) is not Parts.CLUES
    texts = [uploaded, typed] if is_first else [typed, uploaded]
    return Change(joined_parts(texts), f"Added {name} to the text.", earlier, True)


def _parts_in(text: str, kind: str | None) -> Parts:
    return run_reader(lambda: parts_in(text, services().settings, KINDS.get(kind or "")), text)


def _grid_in(text: str, kind: str | None) -> str | None:
    """Return the longest beginning of the text that is a grid with no words."""
    lines = text[:GRID_CHARACTERS].split("\n")[:GRID_LINES]
    beginnings = ("\n".join(lines[:end]) for end in range(len(lines), 0, -1))
    return next((beginning for beginning in beginnings if _parts_in(beginning, kind) is Parts.GRID), None)


def _doubt_of(text: str, old: Parts, new: Parts, kind: str | None) -> str | None:
    """Return why the file should not simply replace the box's text, or None if it is a whole puzzle."""
    if new in (Parts.GRID, Parts.CLUES):
        return "has a grid and no words." if new is Parts.GRID else "has words and no grid."
    try:
        puzzle = read_in_turn(text, Notes(), kind).puzzle
        for other in KINDS.values():
            other.refuse(text, puzzle)
    except PuzzleError as fault:
        return f"does not read as a puzzle. {fault}"
    if "\n" not in puzzle.text.strip():  # A '...' in any prose reads as one row of tiles.
        return "holds only one row of a grid."
    if old is Parts.CLUES and new is not Parts.WHOLE:
        return "has so few words that those in the box may be the rest."
    return None
