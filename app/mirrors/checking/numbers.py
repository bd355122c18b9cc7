"""The answers in a program's output, among its labels and timings."""

import re

from app.reading.notes import Notes
from app.text import Line, PuzzleError

NUMBER = r"(?<![\w.])(\d{1,3}(?:[,_' ]\d{3}){1,4}(?![\d,])|\d{1,15})(?![\w]|\.\d)"
PART = re.compile(
    r"(?i)(?<![a-z])(?:(?:part|pt|p|star)[ _.#-]?([12ab]|one|two|ii?)|(first|second|silver|gold))(?![a-z\d])"
)
NOISE = re.compile(
    r"(?i)\bday[ _-]?16\b|\b2023\b(?=.*\w)"
    r"|(?<![\d.,])\d[\d.,]{0,20}+ ?(?:[nuµμm]?s|secs?|(?:milli|micro|nano)?seconds?)\b|\d++:\d\d:[\d.]++"
    r"|\b(?:top|bottom|left|right)-\d++|\(-?\d++, ?-?\d++[^()]{0,20}+\)"  # the best start
)
EXAMPLE = re.compile(r"(?i)example|sample|\btest|demo")
SECOND = ("2", "b", "two", "ii", "second", "gold")
MOST_LINES = 200
WANTED = (
    "Give a whole number, a map with # for each energized tile, their coordinates, or each start's count."
)


def is_answer_line(text: str) -> bool:
    return bool(PART.search(text) or re.search(r"(?i)answer|result|took|time|\bday|total|best|max", text))


def read_numbers(lines: list[Line], notes: Notes, chosen: str) -> dict[str, int]:
    """By part. One number with no label is for the chosen part, and two are for both."""
    filled = [line for line in lines if line]
    if len(filled) > MOST_LINES or any(len(line.text) > 500 for line in filled):
        raise PuzzleError(WANTED)
    real = [line for line in filled if not EXAMPLE.search(line.text)]
    labelled: dict[str, tuple[int, Line]] = {}
    bare: list[tuple[int, Line]] = []
    part = None
    for line in real if any(_numbers_in(PART.sub("", line.text)) for line in real) else filled:
        # A label holds until a number comes, which may be on the next line.
        for at, piece in enumerate(PART.split(NOISE.sub(" ", line.text))):
            if at % 3:
                part = ("2" if piece.lower() in SECOND else "1") if piece else part
            elif (found := _numbers_in(piece)) and part:
                labelled[part], part = (found[-1], line), None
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


def _numbers_in(text: str) -> list[int]:
    return [int(re.sub(r"\D", "", each)) for each in re.findall(NUMBER, NOISE.sub(" ", text), re.ASCII)]
