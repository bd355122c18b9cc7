"""The answers in a single output, where its labels or the right answers leave no doubt which they are."""

import re

from app.mirrors.check.numbers import Number, Printed, closeness, in_order, numbers_in

EXAMPLE_ANSWERS = (46, 51)
NEAR = 0.4  # of the larger of two numbers
SAYS_ANSWER = re.compile(r"(?i)answer|result|solution")
SAYS_ASIDE = re.compile(
    r"(?i)example|\bsamples?\b(?<!\d samples)(?<!\d sample)|\btest|demo|debug|trace|assert|^ *right:"
)
SAYS_WORK = re.compile(
    r"step|state|depth|queue|stack|iter|call|visit|seen|cache|time|took|elapsed|mirror|split|start|run"
)

Answers = dict[int | None, Number]  # by part; None for a lone number that does not say its part


def is_bare(number: Number) -> bool:
    return not (number.label.word or number.next_word)


def standing(number: Number) -> int:
    """How clearly its line calls it an answer, from 3 for "Part 1: 46" to -2 for an example's."""
    if number.label.is_aside or SAYS_ASIDE.search(number.line):
        return -2
    is_named = bool(SAYS_ANSWER.search(number.label.word))
    is_work = SAYS_WORK.search(f"{number.label.word} {number.next_word}") and not is_named
    if number.label.part:
        return 3 if is_bare(number) or is_named else 1 if is_work else 2
    return -1 if is_work else 1 if SAYS_ANSWER.search(number.line) else 0


def certain_answers(printed: Printed, right: tuple[int, int]) -> Answers | None:
    """None if they could be other numbers, and empty if there are no numbers."""
    numbers = in_order(numbers_in(printed, printed.spelling(right)))
    if len(numbers) < 2 and all(standing(each) >= 0 or each.value in right for each in numbers):
        return {each.label.part: each for each in numbers}
    if right != EXAMPLE_ANSWERS and {*EXAMPLE_ANSWERS} < {each.value for each in numbers}:
        numbers = [each for each in numbers if each.value in right or each.value not in EXAMPLE_ANSWERS]
    numbers = [each for each in numbers if standing(each) > -2]
    likely = [each for each in numbers if standing(each) >= 0]
    near = {it for it in numbers if any(closeness(it.value, each) >= NEAR for each in right)}

    found: Answers = {}
    for part in (1, 2):
        named = [it for it in likely if it.label.part == part and (standing(it) == 3 or it in near)]
        clearest = max(map(standing, named), default=0)
        for number in (each for each in named if standing(each) == clearest):
            if found.setdefault(part, number).value != number.value:
                return None
    if len(found) == 2:
        # Labelled numbers that are far off may be timings, if others are like answers.
        return found if near <= {*found.values()} or near >= {*found.values()} else None
    if (pair := _right_pair(likely, near, right)) and found.items() <= pair.items():
        return pair
    if len(likely) == 2 == len(numbers) and likely[0].label == likely[1].label and not likely[0].label.part:
        # Part 1's answer in second place may as well follow a stray number.
        return (
            {1: likely[0], 2: likely[1]}
            if likely[1].value != right[0] or likely[0].value == right[0]
            else None
        )
    if not found and likely:
        last = likely[-1]
        is_sure = last.value == right[0] or standing(last) > 0 or (len(likely) == 1 and last in near)
        found = {None: last} if is_sure else {}
    others = [each for each in numbers if each not in found.values()]
    has_rival = any(it in near or standing(it) > 0 or (None not in found and is_bare(it)) for it in others)
    return found if found and not has_rival else None


def _right_pair(likely: list[Number], near: set[Number], right: tuple[int, int]) -> Answers | None:
    """Both right answers, in order, unless a number after the first could be the program's last word."""
    places = {each.value: at for at, each in enumerate(likely)}
    one, two = (places.get(each, -1) for each in right)
    if not 0 <= one < two:
        return None
    others = [*likely[one + 1 : two], *likely[two + 1 :]]
    if any(each in near or standing(each) > 0 or each.line.strip().isdigit() for each in others):
        return None
    return {1: likely[one], 2: likely[two]}
