"""The answers in a program's output, among its labels and timings."""

import re
from contextlib import suppress

from app.reading.classify import classify
from app.reading.notes import Notes
from app.text import Line, PuzzleError, whole

NUMBER = re.compile(
    r"(?<![\w.])(\d{1,3}(?:[,_' ]\d{3}){1,4}(?![\d,])|\d{1,15})(?:\.0|n)?(?!\w|\.\d)", re.ASCII
)
PART = re.compile(
    r"(?i)(?<![a-z])(?:(?:(?:part|pt|p|star|solution|task|puzzle)[ _.#-]?|^(?=[12][:)] ))([12ab]|one|two|ii?)"
    r"|(first|second|silver|gold))(?![a-z\d])"
)
NOISE = re.compile(
    r"(?i)\bday[ _-]?16\b|\b2023\b(?=.*\w)|\b(?:exit code|status|row|col|column) -?\d++|\d++:\d\d:[\d.]++"
    r"|(?<![\d.,])\d[\d.,]{0,20}+ ?(?:%|(?:[nuµμm]?s|secs?|(?:milli|micro|nano)?seconds?|steps|[kM]B)\b)"
    r"|\b(?:top|bottom|left|right)-\d++|(?<=\S )\(-?\d++, ?-?\d++[^()]{0,20}+\)"  # the best start
)
EXAMPLE = re.compile(r"(?i)example|sample|\btest|demo")
SECOND = ("2", "b", "two", "ii", "second", "gold")
MOST_LINES = 200
WANTED = (
    "Give a whole number, a map with # for each energized tile, their coordinates, or each start's count."
)


def is_answer_line(text: str) -> bool:
    return bool(PART.search(text) or re.search(r"(?i)answer|result|took|time|\bday|total|best|max", text))


def read_numbers(lines: list[Line], notes: Notes, chosen: str, tiles: int) -> dict[str, int]:
    """By part. One number with no label is for the chosen part, and two are for both."""
    filled = [line for line in lines if line]
    if len(filled) > MOST_LINES or any(len(line.text) > 500 for line in filled):
        raise PuzzleError(WANTED)
    if negative := next(
        (
            line
            for line in filled
            if re.fullmatch(r"\D*?(?<![\w-])-\d++\s*+", line.text) and not NOISE.search(line.text)
        ),
        None,
    ):
        raise negative.error("a count cannot be negative.")
    real = [line for line in filled if not EXAMPLE.search(line.text)]
    labelled: dict[str, tuple[int, Line]] = {}
    bare: list[tuple[int, Line]] = []
    part = None
    for line in real if any(_numbers_in(PART.sub("", line.text)) for line in real) else filled:
        # A label holds until a number comes, which may be on the next line.
        for at, piece in enumerate(PART.split(NOISE.sub(" ", line.text))):
            if at % 3:
                part = ("2" if piece.lower() in SECOND else "1") if piece else part
            elif (found := _numbers_in(piece, tiles)) and part:
                labelled[part], part = (found[0], line), None
            else:
                bare += [(number, line) for number in found]
    if not labelled:
        bare = [each for each in bare if re.search("(?i)answer|result", each[1].text)] or bare
        if not bare:
            raise PuzzleError(WANTED)
        if len(bare) > 2:
            raise bare[2][1].error("this is a third number. Label the answers, as in Part 1: 46.")
        labelled = dict(zip(("1", "2") if len(bare) == 2 else (chosen,), bare, strict=True))
        if len(bare) == 2:
            notes.add(f"Read {bare[0][0]} as part 1, and {bare[1][0]} as part 2.")
    used = {line for _, line in labelled.values()}
    notes.ignore(line for line in filled if line not in used and _numbers_in(PART.sub("", line.text)))
    return {part: number for part, (number, _) in labelled.items()}


def is_labelled(line: Line) -> bool:
    text = classify([line])[0].whole.text
    return bool(PART.search(text) and re.search("[A-Za-z]", text))


def labelled_numbers(text: str, tiles: int) -> dict[str, int]:
    """The answers that follow a map or a list."""
    last_lines = text.rstrip()[-1000:].split("\n")[-6:]
    lines = list(filter(is_labelled, map(whole, last_lines)))
    with suppress(PuzzleError):
        return {part: number for part, number in read_numbers(lines, Notes(), "", tiles).items() if part}
    return {}


def _numbers_in(text: str, tiles: float = float("inf")) -> list[int]:
    numbers: list[int] = []
    for found in NUMBER.findall(NOISE.sub(" ", text)):
        groups = re.split(r"\D", found)
        # "130 154" is two answers where 130,154 would be more than any count of this grid's.
        are_two = len(groups) == 2 and not groups[1].startswith("0") and int("".join(groups)) > 4 * tiles
        numbers += map(int, groups) if are_two else [int("".join(groups))]
    return numbers
