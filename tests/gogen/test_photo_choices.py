"""Choosing among the readings of a picture, with no models."""

from string import ascii_uppercase

import numpy as np
import pytest

from app.gogen.puzzle import Gogen
from tests.samples import GOGEN

pytest.importorskip("cv2")

from app.gogen.photo.choosing import judge
from app.gogen.photo.deskew import Box
from app.gogen.photo.words import Word, costs_of

PUZZLE = Gogen.from_text(GOGEN)


def seen(text):
    chances = np.array([[letter == other for other in ascii_uppercase] for letter in text], float)
    return costs_of(chances)


def judged(givens, words):
    letters = {cell: seen(letter)[0] for cell, letter in enumerate(givens) if letter != "."}
    block = [Word(Box(4, at, 6, at + 0.9), word, seen(word)) for at, word in enumerate(words) if word]
    return judge(letters, [block]).transcript


def test_the_solver_and_the_dictionary_choose_between_lookalikes_and_say_so():
    words = [word.replace("M", "H").replace("W", "H") for word in PUZZLE.words]
    transcript = judged(PUZZLE.givens.replace("T", "I"), words)
    assert Gogen(transcript.givens, tuple(transcript.words)) == PUZZLE
    assert transcript.notes == [
        "Read row 3, column 3 as T, and not as I.",
        "Read HOULDING as MOULDING.",
        "Read HOKS as WOKS.",
    ]


def test_a_given_that_two_letters_would_fit_is_doubtful():
    assert judged(PUZZLE.givens.replace("W", "H"), PUZZLE.words).doubtful_cells == [0]


def test_a_misprint_is_marked_or_its_correction_noted():
    transcript = judged(PUZZLE.givens, [word.replace("LATEX", "LAETX") for word in PUZZLE.words])
    assert "LAETX" in transcript.doubtful_words or any("LAETX" in note for note in transcript.notes)
    assert transcript.doubt


def test_what_may_be_hidden_is_doubtful():
    cut_short = [word.replace("MOULDING", "MOULDI") for word in PUZZLE.words]
    assert judged(PUZZLE.givens, cut_short).doubtful_words == ["MOULDI"]
    with_a_gap = judged(PUZZLE.givens, [*PUZZLE.words[:5], "", *PUZZLE.words[5:]])
    assert (with_a_gap.doubtful_words, "gap after MOULDING" in with_a_gap.notes[0]) == (["MOULDING"], True)
