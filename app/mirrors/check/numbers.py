"""Find the numbers in a program's output, and label each so that it can be found in the next output.

In "Day 16, part 2: best 51 (3 ms)", 51 has the label (part 2, "best"). 16, 2 and 3 are not counts.
"""

from __future__ import annotations

import re
from collections import defaultdict
from itertools import chain
from typing import NamedTuple

ESCAPES = re.compile(r"\x1b\[[0-9;?]*[ -/]*[@-~]")
LONGEST_LINE, MOST_LINES, MOST_DIGITS = 2_000, 2_000, 15
LIST_LENGTH = 6  # more numbers than this, on one line or under one label, are a list
PART = r"""
    (?<![a-z0-9])(?:
        (?:part|pt|puzzle|star|task|problem|level|solve)[\ _.\#-]{{0,2}}(?:0?{digit}|{word}|{letter}|{roman})
      | p{digit} | {nth}(?=\ ?(?:star|part|answer|half|solution|:)) | {metal}
      | 16[.-]?{letter} | 16[./-]{digit}(?=:)
      | (?:answer|ans|solution|result|sol|res)[\ _\#]{{0,2}}(?:0?{digit}|{word}|{letter})
        (?=\ ?[:=-]|\ is|\ +\d+\s*$)
      | (?<=\(){letter}(?=\)) | (?<![^\s]){digit}(?=\)\ +\d) | ^[{digit}{letter}](?=[:.]\ +\d)
    )(?![a-z0-9])"""
# `digits` stands in for a possessive `*+`, which Python 3.9 lacks. Backtracking there makes long lists slow.
TOKENS = r"""
    (?P<one>{one}) | (?P<two>{two})
  | (?P<time>\d(?=(?P<digits>[\d.,]*))(?P=digits)(?<!,)\ ?(?!{two})
        (?:[nuµμm]?s|[nuµμm]?secs?|(?:nano|micro|milli)?seconds?|millis|micros|nanos|min|[kmg]i?b|%)(?![a-z])
        | \d+(?::\d\d){{2}}[\d.,]* | \d{{4}}(?:[-/]\d\d){{1,2}}(?!\d)
        | \d\d?[./]\d\d?[./]\d{{4}}(?!\d) | \b(?:In|Out)\ ?\[\d+\])
  | (?P<path>(?:[^\W\d]\w*:?|~)[\\/][\w.\\/-]*)
  | (?P<word>[^\W\d]\w*)
  | (?P<number>(?:(?<![^\s:=(\[])-)?(?:{grouped}(?!0\d)\d+))(?:\.0|[nl]|ul)?(?![^\W_]|\.\d)
  | \d[\w.]* | (?P<open>[(\[]) | (?P<close>[)\]])"""
# A word in any language may number the parts, as in "Teil 1:", unless it is known to number other things.
NUMBERED = re.compile(r"(?<![^\W\d])([^\W\d_]{1,20})[ _#.-]{0,2}(\d{1,4})(?= ?[:=])")
NOISE = re.compile(r"day|aoc|year|code|statu|line|row|col|column|top|bottom|left|right")
DAY = re.compile(r"(?i)\bday[ _]?(\d\d?)\b")
NEXT_WORD = re.compile(r" ([^\W\d]+)(?![\w:=])")
NUMBERS_OTHER_THINGS = re.compile(
    rf"(?i){NOISE.pattern}|example|sample|test|case|benchmark|step|start|beam|run|input"
)


def _tokens(separators: str) -> re.Pattern[str]:
    return re.compile(
        TOKENS.format(
            one=PART.format(digit=1, word="one", letter="a", roman="i", nth="first", metal="silver"),
            two=PART.format(digit=2, word="two", letter="b", roman="ii", nth="second", metal="gold"),
            grouped=rf"[1-9]\d{{0,2}}(?:[{separators}]\d{{3}}){{1,3}}(?!\d|,\d{{4}})|" if separators else "",
        ),
        re.VERBOSE | re.IGNORECASE,
    )


# Thousands may be set apart by punctuation, not at all, or by a space. "3,120" may also be two answers.
SPELLINGS = tuple(map(_tokens, (",._'’\u00a0\u202f", "", " ")))


class Printed(NamedTuple):
    out: str
    err: str = ""

    def spelling(self, right: tuple[int, int]) -> re.Pattern[str]:
        """Return the way to read thousands that brings some numbers nearest to the right answers."""

        def fit(spelling: re.Pattern[str]) -> float:
            return nearness([number.value for number in in_order(numbers_in(self, spelling))], right)

        return max(SPELLINGS, key=fit) if re.search(r"\d\D\d{3}", self.out + self.err) else SPELLINGS[0]


class NumberLabel(NamedTuple):
    is_stderr: bool
    part: int | None  # the part that the number's line names, or else the heading above it
    word: str  # the last word before the number
    is_aside: bool  # the number is in a list, or in brackets beside a number that is outside them


class Number(NamedTuple):
    value: int
    line: str
    row: int  # the index of its line
    column: int
    next_word: str
    label: NumberLabel

    @property
    def place(self) -> tuple[int, int]:
        return self.row, self.column


Numbers = dict[NumberLabel, list[Number]]


def in_order(numbers: Numbers) -> list[Number]:
    return sorted(chain(*numbers.values()), key=lambda number: (number.label.is_stderr, number.place))


def closeness(value: int, right: int) -> float:
    return max(min(value, right), 0) / max(value, right)


def nearness(values: list[int], right: tuple[int, int]) -> float:
    """Return a score from 0, if no value is like either right answer, to 2, if both answers are there."""
    return sum(max((closeness(value, answer) for value in values), default=0) for answer in right)


def plain(text: str) -> str:
    """Remove colours, and anything else that would act on a terminal."""
    text = ESCAPES.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)


def _part_of(token: re.Match[str]) -> int | None:
    return {"one": 1, "two": 2}.get(token.lastgroup or "")


def parts_named(line: str) -> set[int]:
    return set(filter(None, map(_part_of, SPELLINGS[0].finditer(line))))


def value_of(token: re.Match[str]) -> int | None:
    digits = re.sub(r"[^\d-]", "", token["number"] or "")
    return int(digits) if 0 < len(digits) <= MOST_DIGITS else None


def numbers_in(printed: Printed, spelling: re.Pattern[str] = SPELLINGS[0]) -> Numbers:
    """Return the numbers by label. Only the two ends of a very long output are read."""
    found: Numbers = defaultdict(list)
    for is_stderr, text in ((False, printed.out), (True, printed.err)):
        lines = [(row, line[-LONGEST_LINE:]) for row, line in enumerate(plain(text).split("\n"))]
        del lines[MOST_LINES // 2 : -MOST_LINES // 2]
        heading, part_words = None, _words_for_parts("\n".join(line for _, line in lines))
        for row, line in _of_day_16(lines):
            tokens = list(spelling.finditer(_with_parts_in_english(line, part_words)))
            heading, on_line = _on_line(tokens, heading, is_stderr, line, row)
            for number in on_line:
                found[number.label].append(number)
    return dict(found)


def _of_day_16(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Drop the lines under other days' headings, which a runner for all days prints."""
    days, day = [], None
    for _, line in lines:
        if heading := DAY.search(line):
            day = int(heading[1])
        days.append(day)
    if 16 not in days:
        return lines
    return [line for line, day in zip(lines, days) if day in (None, 16)]


def _words_for_parts(text: str) -> set[str]:
    """Return the words that are numbered 1 or 2 and never higher, such as "Teil"."""
    numbered = NUMBERED.findall(text)
    words = {word for word, _ in numbered} - {word for word, number in numbered if int(number) not in (1, 2)}
    return {word for word in words if not NUMBERS_OTHER_THINGS.fullmatch(word)}


def _with_parts_in_english(line: str, part_words: set[str]) -> str:
    return NUMBERED.sub(lambda match: f"part {match[2]}" if match[1] in part_words else match[0], line)


def _on_line(
    tokens: list[re.Match[str]], heading: int | None, is_stderr: bool, line: str, row: int
) -> tuple[int | None, list[Number]]:
    """Return the part that the line is a heading for, if it is one, and the line's numbers."""
    parts = list(map(_part_of, tokens))
    part = next(filter(None, parts), heading)  # a label may follow its number, as in "46 (part 1)"
    words, found = [""], []  # `words` has the last word at each depth of brackets
    for token, named in zip(tokens, parts):
        if named:
            part, words[-1] = named, ""
        elif token["open"]:
            words.append(words[-1])
        elif token["close"]:
            words = words[:-1] or words
        elif token["word"]:
            words[-1] = token["word"].lower().removesuffix("s")  # "1 tile" and "2 tiles" are one label
        elif (value := value_of(token)) is not None and words[-1] != "expected":
            # A number after a word such as "left" is no count, except as in "Energized from the left: 46"
            # and Haskell's "Right (46,51)".
            follows_colon = token.string[: token.start()].rstrip().endswith(":")
            is_argument = len(words) > 1 and words[-1] == words[-2]
            if NOISE.fullmatch(words[-1]) and not (follows_colon or is_argument):
                words[-1] = ""
                continue
            after = NEXT_WORD.match(token.string, token.end())
            label = NumberLabel(is_stderr, part, words[-1], is_aside=len(words) > 1)
            found.append(Number(value, line, row, token.start(), after[1].lower() if after else "", label))
    unbracketed = {number.label.part for number in found if not number.label.is_aside}
    for index, number in enumerate(found):
        is_aside = len(found) > LIST_LENGTH or (number.label.is_aside and number.label.part in unbracketed)
        found[index] = number._replace(label=number.label._replace(is_aside=is_aside))
    # A line that names both parts, as a table's head does, does not say which part the next number is for.
    is_heading = not found and not {1, 2} <= set(parts)
    return part if is_heading else None, found
