"""The numbers in a program's output, each under a label by which it can be found in the next output.

In "Day 16, part 2: best 51 (3 ms)", 51 has the label (part 2, "best"). The other three are not counts.
"""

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
TOKENS = r"""
    (?P<one>{one}) | (?P<two>{two})
  | (?P<time>\d[\d.,]*+\ ?(?:[nuµμm]?s|[nuµμm]?secs?|(?:nano|micro|milli)?seconds?|millis|micros|nanos
        |min|[kmg]i?b|%)(?![a-z]) | \d++(?::\d\d){{2}}[\d.,]*+ | \d{{4}}(?:[-/]\d\d){{1,2}}(?!\d)
        | \d\d?[./]\d\d?[./]\d{{4}}(?!\d) | \b(?:In|Out)\ ?\[\d++\])
  | (?P<path>(?:[^\W\d]\w*+:?|~)[\\/][\w.\\/-]*+)
  | (?P<word>[^\W\d]\w*+)
  | (?P<number>(?:(?<![^\s:=(\[])-)?(?:{grouped}(?!0\d)\d++))(?:\.0|[nl]|ul)?(?![^\W_]|\.\d)
  | \d[\w.]*+ | (?P<open>[(\[]) | (?P<close>[)\]])"""
# Any word, in any language, may number the parts, as in "Teil 1:". One that numbers other things does not.
NUMBERED = re.compile(r"(?<![^\W\d])([^\W\d_]{1,20}+)[ _#.-]{0,2}+(\d{1,4}+)(?= ?[:=])")
NOISE = re.compile(r"day|aoc|year|code|statu|line|row|col|column|top|bottom|left|right")
DAY = re.compile(r"(?i)\bday[ _]?(\d\d?)\b")
NEXT_WORD = re.compile(r" ([^\W\d]++)(?![\w:=])")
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


# Thousands as most programs set them apart, not at all, or by a space. "3,120" may be two answers.
SPELLINGS = tuple(map(_tokens, (",._'’\u00a0\u202f", "", " ")))


class Printed(NamedTuple):
    out: str
    err: str = ""

    def spelling(self, right: tuple[int, int]) -> re.Pattern[str]:
        """The way to read thousands that brings some numbers nearest to the right answers."""

        def fit(spelling: re.Pattern[str]) -> float:
            return nearness([each.value for each in in_order(numbers_in(self, spelling))], right)

        return max(SPELLINGS, key=fit) if re.search(r"\d\D\d{3}", self.out + self.err) else SPELLINGS[0]


class NumberLabel(NamedTuple):
    is_stderr: bool
    part: int | None  # that its line, or the heading above, speaks of
    word: str  # the last before the number
    is_aside: bool  # it is in a list, or in brackets beside a number that is not


class Number(NamedTuple):
    value: int
    line: str
    row: int  # of its line, from 0
    column: int
    next_word: str
    label: NumberLabel


Numbers = dict[NumberLabel, list[Number]]


def in_order(numbers: Numbers) -> list[Number]:
    return sorted(chain(*numbers.values()), key=lambda each: (each.label.is_stderr, each.row, each.column))


def closeness(value: int, right: int) -> float:
    return max(min(value, right), 0) / max(value, right)


def nearness(values: list[int], right: tuple[int, int]) -> float:
    """From 0, if no value is like either right answer, to 2 if both are among them."""
    return sum(max((closeness(value, each) for value in values), default=0) for each in right)


def plain(text: str) -> str:
    """Without colours, or anything else that would act on a terminal."""
    text = ESCAPES.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)


def parts_named(line: str) -> set[int]:
    return {1 if each["one"] else 2 for each in SPELLINGS[0].finditer(line) if each["one"] or each["two"]}


def value_of(token: re.Match[str]) -> int | None:
    digits = re.sub(r"[^\d-]", "", token["number"] or "")
    return int(digits) if 0 < len(digits) <= MOST_DIGITS else None


def numbers_in(printed: Printed, spelling: re.Pattern[str] = SPELLINGS[0]) -> Numbers:
    """Of a flood, only the two ends are read."""
    found: Numbers = defaultdict(list)
    for is_stderr, text in enumerate(printed):
        lines = [(row, line[-LONGEST_LINE:]) for row, line in enumerate(plain(text).split("\n"))]
        del lines[MOST_LINES // 2 : -MOST_LINES // 2]
        heading, named = None, _words_for_parts("\n".join(line for _, line in lines))
        for row, line in _of_day_16(lines):
            text = NUMBERED.sub(lambda it: f"part {it[2]}" if it[1] in named else it[0], line)  # noqa: B023
            heading, on_line = _on_line(list(spelling.finditer(text)), heading, bool(is_stderr), line, row)
            for number in on_line:
                found[number.label].append(number)
    return dict(found)


def _of_day_16(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A runner for all days prints a heading for each. The others' lines are not ours."""
    days, day = [], None
    for _, line in lines:
        day = int(heading[1]) if (heading := DAY.search(line)) else day
        days.append(day)
    return [each for each, day in zip(lines, days, strict=True) if day in (None, 16) or 16 not in days]


def _words_for_parts(text: str) -> set[str]:
    numbered = defaultdict(set)
    for word, number in NUMBERED.findall(text):
        numbered[word].add(int(number))
    return {
        word for word, all in numbered.items() if all <= {1, 2} and not NUMBERS_OTHER_THINGS.fullmatch(word)
    }


def _on_line(
    tokens: list[re.Match[str]], heading: int | None, is_stderr: bool, line: str, row: int
) -> tuple[int | None, list[Number]]:
    """The part that the line is a heading for, and its numbers. A label may follow, as in "46 (part 1)"."""
    parts = [1 if each["one"] else 2 if each["two"] else None for each in tokens]
    part, words, found = next(filter(None, parts), heading), [""], []
    for at, token in enumerate(tokens):
        if parts[at]:
            part, words[-1] = parts[at], ""
        elif token["open"]:
            words.append(words[-1])
        elif token["close"]:
            words = words[:-1] or words
        elif token["word"]:
            words[-1] = token["word"].lower().removesuffix("s")  # "1 tile" and "2 tiles" are one label
        elif (value := value_of(token)) is not None and words[-1] != "expected":
            # As in "Energized from the left: 46", and Haskell's "Right (46,51)".
            is_value = token.string[: token.start()].rstrip().endswith(":") or (
                len(words) > 1 and words[-1] == words[-2] != ""
            )
            if NOISE.fullmatch(words[-1]) and not is_value:
                words[-1] = ""
                continue
            after = NEXT_WORD.match(token.string, token.end())
            label = NumberLabel(is_stderr, part, words[-1], is_aside=len(words) > 1)
            found.append(Number(value, line, row, token.start(), after[1].lower() if after else "", label))
    unbracketed = {each.label.part for each in found if not each.label.is_aside}
    for at, each in enumerate(found):
        is_aside = len(found) > LIST_LENGTH or (each.label.is_aside and each.label.part in unbracketed)
        found[at] = each._replace(label=each.label._replace(is_aside=is_aside))
    # A line that names both parts, as a table's head does, does not say whose the next number is.
    return None if found or {1, 2} <= set(parts) else part, found
