"""The numbers in a program's output, each in a slot that can be found again in its next output.

In "Day 16, part 2: best 51 (3 ms)", 51 has the label (part 2, "best"), and 16 has (part 2, "day"). The 2
and the 3 are not numbers. A slot is a label, and which of its numbers is meant, from the start or the end.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from app.mirrors.testing.process import Run

ESCAPES = re.compile(r"\x1b\[[0-9;?]*[ -/]*[@-~]")
LONGEST_LINE = 2_000
# Thousands as most programs set them apart, not at all, or by a space. "3,120" may be two answers.
SEPARATORS = (",._'’\u00a0\u202f", "", " ")
PART = r"""
    (?<![a-z0-9])(?:
        (?:part|pt|puzzle|star|task|problem|level|solve)[\ _.\#-]{{0,2}}(?:0?{digit}|{word}|{letter}|{roman})
      | p{digit} | {nth}(?=\ ?(?:star|part|answer|half|solution|:)) | {metal}
      | 16[.-]?{letter} | 16[./-]{digit}(?=:)
      | (?:answer|ans|solution|result|sol|res)[\ _\#]{{0,2}}(?:{digit}|{word}|{letter})(?=\ ?[:=-]|\ is)
      | (?<=\(){letter}(?=\)) | (?<![^\s]){digit}(?=\)\ +\d) | ^[{digit}{letter}](?=[:.]\ +\d+\s*$)
    )(?![a-z0-9])"""
TOKENS = r"""
    (?P<one>{one}) | (?P<two>{two})
  | (?P<time>\d[\d.,]*+\ ?(?:[nuµμm]?s|[nuµμm]?secs?|(?:nano|micro|milli)?seconds?|millis|micros|nanos
        |min|[kmg]i?b|%)(?![a-z]) | \d++(?::\d\d){{2}}[\d.,]*+)
  | (?P<word>[^\W\d]\w*+)
  | (?P<number>(?:(?<![^\s:=(\[])-)?(?:{grouped}\d++))(?:\.0)?(?![^\W_]|\.\d)
  | \d[\w.]*+"""


def _tokens(separators: str) -> re.Pattern[str]:
    return re.compile(
        TOKENS.format(
            one=PART.format(digit=1, word="one", letter="a", roman="i", nth="first", metal="silver"),
            two=PART.format(digit=2, word="two", letter="b", roman="ii", nth="second", metal="gold"),
            grouped=rf"[1-9]\d{{0,2}}(?:[{separators}]\d{{3}}){{1,3}}(?!\d)|" if separators else "",
        ),
        re.VERBOSE | re.IGNORECASE,
    )


PATTERNS = tuple(_tokens(separators) for separators in SEPARATORS)
MOST_DIGITS = 15


class Label(NamedTuple):
    is_stderr: bool
    part: int | None  # that its line, or the heading above, speaks of
    word: str  # the last before the number


class Slot(NamedTuple):
    label: Label
    at: int  # an index into the label's numbers


class Number(NamedTuple):
    value: int
    line: str
    place: tuple[int, int]  # its line's number, and its column


Numbers = dict[Label, list[Number]]


def plain(text: str) -> str:
    """Without colours, or anything else that would act on a terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", ESCAPES.sub("", text).replace("\r", "\n"))


def numbers_in(run: Run, pattern: re.Pattern[str] = PATTERNS[0]) -> Numbers:
    found: Numbers = defaultdict(list)
    for is_stderr, text in ((False, run.out), (True, run.err)):
        heading = None
        for row, line in enumerate(plain(text).split("\n")):
            tokens = list(pattern.finditer(line[-LONGEST_LINE:]))
            parts = [_part(token) for token in tokens if _part(token)]
            part, word, has_number = parts[0] if parts else heading, "", False
            for token in tokens:
                if _part(token):
                    part, word = _part(token), ""
                elif token["word"]:
                    # Without its plural, since "1 tile" and "2 tiles" are one label.
                    word = token["word"].lower().removesuffix("s")
                elif token["number"] and len(digits := re.sub(r"[^\d-]", "", token["number"])) < MOST_DIGITS:
                    has_number = True
                    number = Number(int(digits), line, (row, token.start()))
                    found[Label(is_stderr, part, word)].append(number)
            heading = None if has_number else part
    return dict(found)


def number_at(slot: Slot, numbers: Numbers) -> Number | None:
    labelled = numbers.get(slot.label, [])
    return labelled[slot.at] if -len(labelled) <= slot.at < len(labelled) else None


def _part(token: re.Match[str]) -> int | None:
    return 1 if token["one"] else 2 if token["two"] else None
