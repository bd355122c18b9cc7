"""A third puzzle, as small as one can be: a sum such as 2 + 3."""

import re
from pathlib import Path
from typing import NamedTuple

from app.drawing import document, element
from app.kind import Example, Kind


class Sum(NamedTuple):
    terms: tuple[int, ...]

    @property
    def text(self):
        return " + ".join(map(str, self.terms)) + "\n"


def load(text):
    return Sum(tuple(map(int, text.split("+"))))


def is_sum(line):
    return bool(re.fullmatch(r"\d+(\+\d+)+", line.text.replace(" ", "")))


def parse(lines, notes, settings):
    if not is_sum(lines[0]):
        raise lines[0].error("this is not a sum.")
    return load(lines[0].text)


SUMS = Kind(
    name="sums",
    label="Sum",
    noun="sum",
    about="which wants adding up",
    shape="A sum is numbers with + between them.",
    claim=lambda lines: 10 * all(map(is_sum, lines)),
    parse=parse,
    load=load,
    is_heavy=lambda puzzle: False,
    answer=lambda puzzle: {"kind": "sums", "total": sum(puzzle.terms), "notes": []},
    as_text=lambda answer: f"Total: {answer['total']}",
    examples=(Example(Path(__file__).with_name("small-sum.txt"), "A small sum", "Two terms"),),
    thumbnail=lambda puzzle: document(60, 60, element("text", puzzle.text, y=35)),
    web_module="tests.toy.pages",
    play_suffix="",
)
