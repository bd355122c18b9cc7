"""Finding the answers in what a program prints."""

import pytest

from app.mirrors.check.answers import Sample, certain_answers, choose, read
from app.mirrors.check.numbers import Printed, numbers_in
from app.mirrors.check.pasted import is_source_code
from tests.mirrors.programs import FOLDER, WRONG
from tests.mirrors.programs import RIGHT as RIGHT_PROGRAMS

RIGHT = [(9, 21), (14, 30), (6, 17), (12, 26)]


def printed(form, one, two, noise=0):
    return Printed(form.format(one=one, two=two, noise=noise, lines="beam 3 4\n" * noise))


def answers_read(form, change=lambda one, two: (one, two), right=(6361, 6701), only=None):
    runs = [printed(form, *change(*pair), noise) for pair, noise in zip(RIGHT, (40, 3, 55, 8), strict=True)]
    samples = [Sample(numbers_in(run), pair) for run, pair in zip(runs, RIGHT, strict=True)]
    numbers = read(printed(form, *change(*right), 5), right, choose(samples, only))
    return {part: number.value for part, number in numbers.items()}


def read_alone(text):
    """Return the answers in one output, or None if Check would ask which they are."""
    found = certain_answers(Printed(text), (6361, 6701))
    return found and {part: number.value for part, number in found.items()}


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
    "Part 1: {one}\nPart 2 (440 starts): {two}",
    "first star: {one}, second star: {two}",
    "first: {one} second: {two}",
    "Teil 1: {one}\nTeil 2: {two}",
    "Result 1: {one}\nResult 2: {two}",
    "Part 01: {one}\nPart 02: {two}",
    "Submitted: {one}\nSubmitted: {two}",
    "2023/12/16 06:12:44 Part 1: {one}\n2023/12/16 06:12:45 Part 2: {two}",
    "2023/12/16 06:12:44 {one}\n2023/12/16 06:12:45 {two}",
    "Compiling day16 v0.1.0\nPart 1: {one} (412.3µs @ 2311 samples)\nPart 2: {two} (61.2ms @ 16 samples)",
    "In [12]: part1(g)\nOut[12]: {one}\n\nIn [13]: part2(g)\nOut[13]: {two}",
    "Day 15\nPart 1: 5108\nDay 16\nPart 1: {one}\nPart 2: {two}\nDay 17\nPart 1: 1023\nPart 2: 1165",
    "| Day | Part 1 | Part 2 | Time |\n|---|---|---|---|\n| 16 | {one} | {two} | 1432 |",
    " part1 | part2 \n-------+-------\n  {one} |  {two}\n(1 row)",
    "{one}\n{two}\nBenchmark 1: ./day16\n  Range (min … max):    11.8 ms …  14.1 ms    212 runs",
    "Right ({one},{two})",
    "Part 1: visited 9000 states, answer {one}\nPart 2: visited 9921 states, answer {two}",
    "val part1 : int = {one}\nval part2 : int = {two}",
    "Part 1: {one}L\nPart 2: {two}L",
    "第一部分：{one}\n第二部分：{two}",
    "Q1: {one}\nQ2: {two}",
    "(46, 51)\n({one}, {two})",
    "p1: {one}\n{two}",
    "PS C:\\aoc\\2023> python .\\day16.py\n{one}\n{two}\nPS C:\\aoc\\2023>",
    "me@box:~/aoc/2023/16$ ./run\n{one}\n{two}\nme@box:~/aoc/2023/16$",
    "2023-16 (a) {one}\n2023-16 (b) {two}",
    "[22ms] 1) {one} 2) {two}",
    "Advent of Code 2023, day 16\n110 110\nAnswer 1: {one}\nAnswer 2: {two}",
    "Energized tiles: {one}\nMost energized: {two} from (0, 3)",
]
# With wrong answers, nothing in one such output says for certain which numbers they are.
SIGNS_OF_DOUBT = ("{lines}", "| Day |", "(1 row)", "Benchmark", "第一", "p1: ", "Most energized")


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
    answers = change(6361, 6701)
    expected = dict(enumerate(answers, 1))
    assert answers_read(form, change) == expected
    may_ask = any(sign in form for sign in SIGNS_OF_DOUBT) and answers != (6361, 6701)
    assert read_alone(printed(form, *answers, 5).out) in ([expected, None] if may_ask else [expected])


@pytest.mark.parametrize("separator", ",.'’_ \u202f")
@pytest.mark.parametrize("form", ["Teil 1: {one}\nTeil 2: {two}", "{one}\n{two}"])
@pytest.mark.parametrize("answers", [(6361, 6701), (6360, 7010), (1059, 6701)])
def test_one_output_may_spell_its_numbers_in_any_way(separator, form, answers):
    one, two = (f"{answer:,}".replace(",", separator) for answer in answers)
    assert read_alone(form.format(one=one, two=two)) == dict(enumerate(answers, 1))


@pytest.mark.parametrize("wrong", [6360, 59, 25000])
@pytest.mark.parametrize(
    "form",
    [
        "visited 6361\nAnswer: {}",
        "tiles so far: 6361\nPart 1: {}",
        "Part 1: {} (expected 6361)",
        "Part 1: {}, expected: 6361",
        "Part 1: 6361\nPart 1: {}",
        "[debug] tiles=6361\n{}",
        "6361\n{}",
        "count 6361\n{}",
        "assertion `left == right` failed\n  left: {}\n right: 6361",
        "start 0: 6361\nstart 1: 12\nstart 2: 6701\n{}",
        "new best 6361\nnew best 6701\nPart 2: {}",
        "[6361, 12, 40, 6701, 7, 7, 9]\n{}",
        "6361\n" + "12\n" * 9 + "6701\n{}",
    ],
)
def test_a_right_count_elsewhere_does_not_let_a_wrong_answer_pass(form, wrong):
    assert (found := read_alone(form.format(wrong))) is None or wrong in found.values()


def test_the_best_so_far_is_not_the_answer():
    assert read_alone("6361\nnew best 6650\nnew best 6701\n6750") is None
    form = "{one}\nnew best {noise}\nnew best {two}\n"
    runs = [(printed(form + str(two + 1), one, two, 2), (one, two)) for one, two in RIGHT]
    chosen = choose([Sample(numbers_in(run), right) for run, right in runs])
    assert [number.value for number in read(*runs[0], chosen).values()] == [9, 22]


def test_a_clear_label_wins_over_a_debug_line_that_is_always_right():
    samples = [Sample(numbers_in(Printed(f"lit {one}\nAnswer: {one - 1}")), (one, two)) for one, two in RIGHT]
    assert [selector.label.word for selector in choose(samples).values()] == ["answer"]


@pytest.mark.parametrize("program", [*WRONG, *RIGHT_PROGRAMS], ids=lambda program: program.name)
def test_source_code_is_known(program):
    assert is_source_code((FOLDER / program.name).read_text())


def test_output_is_not_taken_for_source_code():
    traceback = (
        "Part 1: 46\nTraceback (most recent call last):\n" + '  File "a.py", line 3\n    return f(x)\n' * 4
    )
    assert [
        text
        for text in (*BOTH, traceback, "part1 = 46\npart2 = 51")
        if is_source_code(text.format(one=46, two=51, noise=1, lines=""))
    ] == []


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
    labels = choose([Sample(numbers_in(printed("Part 1: {one}", *pair)), pair) for pair in RIGHT])
    assert read(printed("Part 1: {one}", f"6{separator}361", 0), (6361, 6701), labels)[1].value == 6361


def test_two_short_answers_are_not_one_long_one():
    assert answers_read("{one},{two}", right=(3, 120)) == {1: 3, 2: 120}


def test_one_part_can_be_asked_for():
    assert answers_read("{one} {two}", only=2) == {2: 6701}
    assert answers_read("Part 1: {one}", only=2) == {}
