"""A huge list or word is refused before any close reading, and what is let through is read in linear time."""

import json
import time
from contextlib import suppress

import pytest

from app.text import PuzzleError
from tests.reading.forms import GRID, with_words
from tests.reading.test_forms import reading

MARKS = "\u0301\u0316" * 50_000  # normalising these would take quadratic time
FORMS = {
    "lines": lambda words: with_words("\n".join(words)),
    "one line": lambda words: with_words(" ".join(words)),
    "json": lambda words: json.dumps({"grid": GRID, "words": words}),
    "code": lambda words: f'grid = {GRID}\nwords = "{" ".join(words)}".split()',
}
MOST_SECONDS = 2  # of CPU, which is about ten times what is needed


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("words", [["ab"] * 1_000_000, ["a" + MARKS]], ids=["many", "marks"])
def test_too_much_is_refused_at_once(form, words):
    text, start = FORMS[form](words), time.process_time()
    with pytest.raises(PuzzleError, match="200 words"):
        reading(text)
    assert time.process_time() - start < MOST_SECONDS


@pytest.mark.parametrize(
    "text",
    [FORMS["one line"](["ab"] * 13_000), FORMS["one line"](["AB", "CD", "ef"] * 4000), f"..|\n.{MARKS}\n./."],
    ids=["repeats", "mixed case", "marks in a row"],
)
def test_the_longest_lines_take_little_time(text):
    start = time.process_time()
    with suppress(PuzzleError):
        reading(text)
    assert time.process_time() - start < MOST_SECONDS
