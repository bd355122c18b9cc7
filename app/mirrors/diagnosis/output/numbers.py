"""The numbers in a program's output, each under a label by which it can be found in the next output.

In "Day 16, part 2: best 51 (3 ms)", 51 has the label (part 2, "best"). The other three are not counts.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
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
CELL_BORDER = re.compile(r"[|│,;\t]")
PART_ALONE = re.compile(r"(?i)(?:part|p)[ _]?(?:[12]|one|two)")
NEXT_WORD = re.compile(r" ([^\W\d]++)(?![\w:=])")
NUMBERS_OTHER_THINGS = re.compile(
    rf"(?i){NOISE.pattern}|example|sample|test|case|benchmark|step|start|beam|run|input"
)


def _tokens(separators: str) -> re.Pattern[str]:
    return re.compile(
        TOKENS.format(
            one=PART.format(digit=1, word="one", letter="a", roman="i", nth="first", metal="silver"),
            two=PART.format(digit=2, word="two", letter="b", roman="ii", nth="second", metal="gold"),
            grouped=rf"[1-9]\d{{0,2}}(?:[{separators}]\d{{3}}){{1,3}}(?!\d)|" if separators else "",
        ),
        re.VERBOSE | re.IGNORECASE,
    )


# Thousands as most programs set them apart, not at all, or by a space. "3,120" may be two answers.
SPELLINGS = tuple(map(_tokens, (",._'’\u00a0\u202f", "", " ")))


class Printed(NamedTuple):
    out: str
    err: str = ""

    @property
    def spellings(self) -> tuple[re.Pattern[str], ...]:
        return SPELLINGS if re.search(r"\d\D\d{3}", self.out + self.err) else SPELLINGS[:1]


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


Numbers = dict[NumberLabel, list[Number]]


def plain(text: str) -> str:
    """Without colours, or anything else that would act on a terminal."""
    text = ESCAPES.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)


def is_about_answers(line: str) -> bool:
    """So it is no entry in a list."""
    has_part = any(each["one"] or each["two"] for each in SPELLINGS[0].finditer(line))
    return has_part or bool(re.search(r"(?i)answer|result|took|time|\bday|total|best|max", line))


def numbers_in(printed: Printed, spelling: re.Pattern[str] = SPELLINGS[0]) -> Numbers:
    """Of a flood, only the two ends are read."""
    found: Numbers = defaultdict(list)
    for is_stderr, text in enumerate(printed):
        lines = [(row, line[-LONGEST_LINE:]) for row, line in enumerate(plain(text).split("\n"))]
        del lines[MOST_LINES // 2 : -MOST_LINES // 2]
        lines = list(_without_tables(_of_day_16(lines)))
        heading, named = None, _words_for_parts("\n".join(line for _, line in lines))
        for row, line in lines:
            text = NUMBERED.sub(lambda it: f"part {it[2]}" if it[1] in named else it[0], line)  # noqa: B023
            part, on_line = _on_line(list(spelling.finditer(text)), heading)
            heading = None if on_line else part
            is_list, has_open = len(on_line) > LIST_LENGTH, {each.part for each in on_line if not each.depth}
            for each in on_line:
                label = NumberLabel(
                    bool(is_stderr),
                    each.part,
                    each.word,
                    is_list or bool(each.depth and each.part in has_open),
                )
                found[label].append(Number(each.value, line, row, each.column, each.next_word))
    return dict(found)


def _of_day_16(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A runner for all days prints a heading for each. The others' lines are not ours."""
    days, day = [], None
    for _, line in lines:
        day = int(heading[1]) if (heading := DAY.search(line)) else day
        days.append(day)
    return [each for each, day in zip(lines, days, strict=True) if day in (None, 16) or 16 not in days]


def _without_tables(lines: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Each cell gets its column's heading, where two of those are the parts."""
    headings: list[str] = []
    for row, line in lines:
        cells = [each.strip() for each in CELL_BORDER.split(line.strip(" |│"))]
        if sum(bool(PART_ALONE.fullmatch(each)) for each in cells) == 2:
            headings = cells
        elif len(cells) == len(headings):
            yield (
                row,
                ", ".join(
                    f"{name}: {it}"
                    for name, it in zip(headings, cells, strict=True)
                    if PART_ALONE.fullmatch(name)
                ),
            )
        else:
            yield row, line


class _Token(NamedTuple):
    value: int
    column: int
    part: int | None
    word: str
    next_word: str
    depth: int  # in brackets


def _words_for_parts(text: str) -> set[str]:
    numbered = defaultdict(set)
    for word, number in NUMBERED.findall(text):
        numbered[word].add(int(number))
    return {
        word for word, all in numbered.items() if all <= {1, 2} and not NUMBERS_OTHER_THINGS.fullmatch(word)
    }


def _on_line(tokens: list[re.Match[str]], heading: int | None) -> tuple[int | None, list[_Token]]:
    """The part that the line ends on, and its numbers. A label may follow its number, as in "46 (part 1)"."""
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
            words[-1] = _stem(token["word"])
        elif token["number"] and len(digits := re.sub(r"[^\d-]", "", token["number"])) <= MOST_DIGITS:
            # As in "Energized from the left: 46", and Haskell's "Right (46,51)".
            is_value = token.string[: token.start()].rstrip().endswith(":") or (
                len(words) > 1 and words[-1] == words[-2] != ""
            )
            if words[-1] == "expected" or (NOISE.fullmatch(words[-1]) and not is_value):
                words[-1] = ""
                continue
            after = NEXT_WORD.match(token.string, token.end())
            found.append(
                _Token(
                    int(digits),
                    token.start(),
                    part,
                    words[-1],
                    _stem(after[1]) if after else "",
                    len(words) - 1,
                )
            )
    return part, found


def _stem(word: str) -> str:
    """Without its plural, since "1 tile" and "2 tiles" are one label."""
    return word.lower().removesuffix("s")
