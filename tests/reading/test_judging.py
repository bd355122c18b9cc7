"""Talk beside a Gogen's words: the puzzle tells which is which, and a note quotes what was dropped."""

import pytest

from app.gogen.puzzle import Gogen, rows_of
from app.text import PuzzleError
from tests.reading.forms import WORDS, per_line, with_words
from tests.reading.test_forms import reading
from tests.samples import GOGEN, GOGEN_GRID, GOGEN_SOLUTION, GOGEN_WORDS, MISTYPED, THREE_SOLUTIONS, WIDE_OPEN

MOST = per_line("{}", WORDS[:-2])
LOOSE = (
    "B.X.F\n.....\nR.O.S\n.....\nA.Q.D\n\n"
    "APANQTD\nCBJKRJK\nDWETWS\nFLFLY\nJCXYO\nKHMQTQ\nKHVED\nNOETDWD\nOYFLFL\nPNKPRIC\nPNOV\nQNA\n"
)


@pytest.mark.parametrize("clean", [GOGEN, MISTYPED])
@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    "talk", ["Thanks", "cheers", "Thanks!", "Any ideas?", "Sent from my phone", "Level: Hard"]
)
def test_a_sign_off_is_quoted_and_dropped(clean, gap, talk):
    found = reading(clean + gap + talk)
    assert found.puzzle.text == clean
    assert f"'{talk}' on line {(clean + gap).count(chr(10)) + 1}" in " ".join(found.notes)


@pytest.mark.parametrize(
    "words",
    [
        f"{MOST}\nSTINGY WOKS",
        f"{MOST}STINGY\n\nwoks",
        f"{MOST}Stingy\nwoks\n",
        f"{MOST}WOKS\n\nStingy\n\nThanks",
        f"{MOST}STINGY\nWOKS!",
        f"{MOST}STINGY\nWOKS !",
        "fable\n" + GOGEN_WORDS.removeprefix("FABLE\n"),
        GOGEN_WORDS.replace("JIG", "jig"),
        GOGEN_WORDS.capitalize(),
        f"try these ones {', '.join(WORDS)}",
        f"{GOGEN_WORDS}\nTHANKS",
        f"{GOGEN_WORDS}\nx",
        f"{GOGEN_WORDS}\nRegards,\nJo".title(),
        f"{MOST}STINGY\nWoks",
        per_line("{} ✓", WORDS) + "Thanks",
        f"{GOGEN_WORDS}thank you".lower(),
        f"{GOGEN_WORDS}\nSolution:\n" + per_line("{}", rows_of(GOGEN_SOLUTION)),
    ],
)
def test_a_doubtful_line_holds_clues_if_the_puzzle_can_trace_them(words):
    assert reading(with_words(words)).puzzle.text == GOGEN


@pytest.mark.parametrize(
    "words",
    [f"{MOST}STINGY\nWOSK", f"{MOST}STINGY\n\nWOSK", f"{MOST}\nSTINGY WOSK", f"Wosk\n{MOST.lower()}stingy"],
)
def test_a_slip_in_a_word_is_not_taken_for_talk(words):
    assert reading(with_words(words)).puzzle == Gogen.of("".join(GOGEN_GRID.split()), [*WORDS[:-1], "WOSK"])


def test_a_line_that_looks_like_the_rest_of_the_list_is_never_judged():
    assert "THANKS" in reading(f"{GOGEN}THANKS").puzzle.words


def test_a_list_that_cannot_be_read_is_refused_and_not_dropped_as_talk():
    with pytest.raises(PuzzleError, match="Line 8, column 7"):
        reading(with_words("Word,Length\n" + per_line("{},5", WORDS)))


def test_a_slip_in_the_list_does_not_cost_a_word_that_was_added_later():
    assert reading(MISTYPED.replace("WICK", "\nwick")).puzzle.text == MISTYPED


@pytest.mark.parametrize("talk", ["Sam", "Sent from my phone", "END"])
def test_a_loose_puzzle_does_not_take_talk_that_it_could_trace(talk):
    assert reading(f"{WIDE_OPEN}\n{talk}").puzzle.text == WIDE_OPEN


@pytest.mark.parametrize(
    ("clean", "case", "talk"),
    [
        (THREE_SOLUTIONS, str.title, "Cheers, Sam"),
        (LOOSE, str.lower, "see you soon"),
        (LOOSE, str.lower, "thank you"),
        (LOOSE, str.upper, "THANK YOU"),
    ],
)
def test_a_loose_puzzle_does_not_take_a_phrase_for_clues_with_a_slip(clean, case, talk):
    found = reading(f"{case(clean)}\n{talk}")
    assert found.puzzle.text == clean
    assert f"Ignored '{talk}'" in found.notes[0]


@pytest.mark.parametrize("more", ["\nTHANK", "THANK YOU", "\nYOU THNAK"])
def test_a_loose_puzzle_keeps_a_slip_that_is_laid_out_or_spelled_as_one(more):
    assert set(more.split()) <= set(reading(LOOSE + more).puzzle.words)


def test_a_line_that_was_judged_a_clue_is_noted_too():
    assert (
        "Read 'woks' on line 18 as part of the list of words."
        in reading(with_words(f"{MOST}STINGY\n\nwoks")).notes
    )


def test_a_word_that_was_read_as_the_givens_is_quoted():
    assert (
        reading("FLUXGATES\nHERB\nFABLE").notes[0]
        == "Read 'FLUXGATES' on line 1 as the nine usual given letters."
    )
