"""One output that was pasted into Check, in whichever form it is."""

from collections import Counter
from typing import NamedTuple

from app.mirrors.diagnosis.output.answers import read
from app.mirrors.diagnosis.output.maps import WANTED, has_map, parse_map, with_dots_for_spaces
from app.mirrors.diagnosis.output.numbers import Printed, numbers_in
from app.mirrors.diagnosis.output.positions import Counts, read_coordinates, read_counts
from app.mirrors.diagnosis.output.source import TO_TEST, is_source_code
from app.mirrors.grid import Flags
from app.mirrors.scan import Scan
from app.reading.classify import classify
from app.reading.notes import Notes
from app.reading.unwrap import plain_characters, unwrap
from app.settings import Settings
from app.text import Line, PuzzleError, quoted

LAST_CHARACTERS = 20_000  # answers come at the end
SOURCE_CODE = "This looks like a program, and not like what it prints."


class Pasted(NamedTuple):
    answers: dict[int | None, int]  # by part; None for a lone number that does not say its part
    map: str | None = None  # its clean text
    counts: Counts | None = None


def read_pasted(
    output: str, scanned: Scan, right: tuple[int, int], lit: Flags, notes: Notes, settings: Settings
) -> Pasted:
    """`right` is each part's answer, and `lit` the tiles that a list of coordinates should be."""
    grid = scanned.grid
    if is_source_code(output):
        raise PuzzleError(SOURCE_CODE, offer=TO_TEST)
    output = with_dots_for_spaces(output, grid)
    document = plain_characters(output, notes)
    ending = document.cut(max(len(document.text) - LAST_CHARACTERS, 0))
    answers, labelled = _answers(ending, right, grid.tiles.size, on_answers := Notes())
    drawn: str | None
    if has_map(document.text, grid):
        lines = unwrap(output, notes, settings)
        said = {line.text.strip() for line in labelled.values()}
        rows = [line for line in classify(lines) if line.whole.text.strip() not in said]
        drawn, counts = parse_map([*rows], notes, grid), None
    else:
        counts = read_counts(document.text, notes, scanned)
        drawn = None if counts else read_coordinates(document.text, notes, grid, lit)
    if drawn or counts:
        return Pasted({part: answers[part] for part in labelled}, drawn, counts)
    if not answers:
        raise PuzzleError(WANTED)
    notes.extend(on_answers)
    return Pasted(answers)


def _answers(
    document: Line, right: tuple[int, int], tiles: int, notes: Notes
) -> tuple[dict[int | None, int], dict[int, Line]]:
    """The answers, and the lines of those that name their part."""
    printed, lines = Printed(document.text), document.split()
    found = {part: number for part, number in read(printed, right, tiles).items() if number}
    numbers = numbers_in(printed)
    named = {(label.part, each.row) for label, all in numbers.items() for each in all}
    labelled = {part: lines[number.row] for part, number in found.items() if (part, number.row) in named}
    others = sorted({row for _, row in named} - {number.row for number in found.values()})
    rows = Counter(each.row for all in numbers.values() for each in all)
    crowded = {row for row, many in rows.items() if many > len(found)}
    is_guess = len(labelled) < len(found) and sum(map(len, numbers.values())) > 1
    answers: dict[int | None, int] = {}
    for part, number in found.items():
        line, is_lone = lines[number.row], len(found) == 1 and not labelled
        if number.value < 0:
            raise line.error("a count cannot be negative.", max(line.text.find(str(number.value)), 0))
        answers[None if is_lone else part] = number.value
        if is_guess or number.row in crowded:
            notes.add(
                f"Read {number.value} as {'the answer' if is_lone else f'part {part}'}, from {quoted(line)}."
            )
    notes.ignore(lines[row] for row in others)
    return answers, labelled
