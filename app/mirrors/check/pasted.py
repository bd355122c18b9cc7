"""One output that was pasted into Check, in whichever form it is."""

from typing import NamedTuple

from app.mirrors.check.answers import line_without_answer
from app.mirrors.check.certain import certain_answers
from app.mirrors.check.maps import WANTED, parse_map, split_map
from app.mirrors.check.numbers import Printed
from app.mirrors.check.positions import PAIR, Counts, is_about_answers, read_coordinates, read_counts
from app.mirrors.check.source import TO_TEST, is_source_code
from app.mirrors.grid import Flags
from app.mirrors.scan import Scan
from app.reading import plain_characters, unwrap
from app.settings import Settings
from app.text import LONGEST_QUOTE, Notes, PuzzleError, shorten, whole

LAST_CHARACTERS = 20_000  # answers come at the end
SOURCE_CODE = "This looks like a program, and not like what it prints."


class Pasted(NamedTuple):
    answers: dict[int | None, int] | None  # by part, as `certain_answers` gives them
    text: str  # in which the answers were sought
    map: str | None = None  # its clean text
    counts: Counts | None = None


def read_pasted(
    output: str, scanned: Scan, right: tuple[int, int], lit: Flags, notes: Notes, settings: Settings
) -> Pasted:
    """`right` is each part's answer, and `lit` the tiles that a list of coordinates should be."""
    if is_source_code(output):
        raise PuzzleError(SOURCE_CODE, offer=TO_TEST)
    grid, drawn, counts, trouble = scanned.grid, None, None, PuzzleError(WANTED)
    # Many programs print the grid before their map of it.
    text = plain_characters(output, notes).text.replace(grid.text, "\n" * grid.rows, 1)
    if parts := split_map(text, grid):
        try:
            drawn = parse_map(unwrap(parts[0], on_map := Notes(), settings), on_map, grid)
            notes.extend(on_map)
        except PuzzleError as error:
            trouble = error
        text = parts[1]
    elif counts := read_counts(text, notes, scanned):
        text = "\n".join(filter(is_about_answers, text[-LAST_CHARACTERS:].split("\n")))
    elif drawn := read_coordinates(text, notes, grid, lit):
        text = "\n".join(line for line in text[-LAST_CHARACTERS:].split("\n") if not PAIR.search(line))
    found = certain_answers(Printed(text := text[-LAST_CHARACTERS:]), right)
    if not (drawn or counts):
        if found == {}:
            raise trouble
        if parts:
            notes.add(f"The map was not checked. {trouble}")
    answers = None if found is None else {part: it.value for part, it in found.items() if it.value >= 0}
    for part, number in (found or {}).items():
        if not answers:
            raise whole(output).error("a count cannot be negative.", max(output.rfind(str(number.value)), 0))
        other = 1 if part == 2 else 2
        if [*answers] == [part] and (line := line_without_answer(Printed(text), number, other)):
            notes.add(f"Found no count for part {other} in '{shorten(line.strip(), LONGEST_QUOTE)}'.")
    return Pasted(answers, text, drawn, counts)
