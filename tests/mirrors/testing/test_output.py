"""Finding the answers in what a program prints."""

import pytest

from app.mirrors.testing.output import numbers_in
from app.mirrors.testing.process import Run
from app.mirrors.testing.slots import Sample, choose, read

RIGHT = [(9, 21), (14, 30), (6, 17), (12, 26)]


def printed(form, one, two, noise=0):
    return Run(form.format(one=one, two=two, noise=noise, lines="beam 3 4\n" * noise), "", 0, 0)


def answers_read(form, change=lambda one, two: (one, two), right=(6361, 6701), only=None):
    runs = [printed(form, *change(*each), noise) for each, noise in zip(RIGHT, (40, 3, 55, 8), strict=True)]
    samples = [Sample(numbers_in(run), each, 64) for run, each in zip(runs, RIGHT, strict=True)]
    numbers = read(choose(samples, only), printed(form, *change(*right), 5), right)
    return {part: number.value for part, number in numbers.items()}


BOTH = [
    "{one}\n{two}",
    "{one} {two}",
    "({one}, {two})",
    "{one},{two}",
    "Day 16\nPart One: {one}\nPart Two: {two}\ntook {noise} ms",
    "Part 1: 46\nPart 2: 51\nPart 1: {one}\nPart 2: {two}",
    "46\n{one}\n51\n{two}",
    "--- Part 1 ---\n{one}\n--- Part 2 ---\n{two}",
    "Part 2: {two}\nPart 1: {one}",
    "p1={one:,} [{noise}.5µs] p2={two:_} [1.{noise}s]",
    "{lines}Energized: {one}\n{lines}Best: {two}\n{lines}",
    "12:30:{noise:02} INFO \x1b[32m{one}\x1b[0m (part 1)\n12:31:00 INFO {two} (part 2)",
    "Answer 1: {one}.0\r\nAnswer 2: {two}.0\r\n",
    '{{"part1":{one},"part2":{two},"ms":{noise}}}',
]


@pytest.mark.parametrize("form", BOTH)
@pytest.mark.parametrize(
    "change",
    [
        lambda a, b: (a, b),
        lambda a, b: (a + 1, b + 1),
        lambda a, b: (a // 2, b // 2),
        lambda a, b: (a, b - 2),
    ],
    ids=["right", "one more", "half", "part 2 wrong"],
)
def test_both_answers_are_found_right_or_wrong(form, change):
    assert answers_read(form, change) == dict(enumerate(change(6361, 6701), 1))


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("{one}", {1: 6361}),
        ("{two}", {2: 6701}),
        ("{noise}\n{one}", {1: 6361}),
        ("{one} tiles\nmax queue: {noise}", {1: 6361}),
        ("Example part 2: 51\nPart 1: {one}\nsteps: {noise}", {1: 6361}),
        ("{lines}Day 16, 2023: {two} in {noise} ms", {2: 6701}),
    ],
)
def test_one_part_is_not_taken_for_two(form, expected):
    assert answers_read(form) == expected


@pytest.mark.parametrize("debugging", ["last row is 7", "beams: {noise}"])
def test_a_debug_line_is_not_paired_with_a_wrong_answer(debugging):
    assert answers_read(debugging + "\nPart 1: {one}", lambda one, two: (one - 1, two)) == {1: 6360}


@pytest.mark.parametrize("separator", [",", ".", "'", " ", "\u202f"])
def test_thousands_may_be_set_apart(separator):
    slots = choose([Sample(numbers_in(printed("Part 1: {one}", *each)), each, 64) for each in RIGHT])
    assert read(slots, printed("Part 1: {one}", f"6{separator}361", 0), (6361, 6701))[1].value == 6361


def test_two_short_answers_are_not_one_long_one():
    assert answers_read("{one},{two}", right=(3, 120)) == {1: 3, 2: 120}


def test_one_part_can_be_asked_for():
    assert answers_read("{one} {two}", only=2) == {2: 6701}
    assert answers_read("Part 1: {one}", only=2) == {}
