"""Drawn pictures, read by the real models."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from app.gogen.photo import options
from app.gogen.photo.asking import look_at
from app.gogen.photo.flat import Box
from app.gogen.photo.lines import Word
from app.gogen.photo.verdict import judge
from app.gogen.puzzle import Gogen
from app.settings import Settings
from app.text import PuzzleError
from tests.gogen.drawn import PIXEL, Style, encoded, page, pdf, photographed, picture, prose
from tests.gogen.drawn.tuning import PRESETS
from tests.samples import GOGEN, GOGEN_SOLUTION, STALLS

PUZZLE, OTHER = Gogen.from_text(GOGEN), Gogen.from_text(STALLS)


def look(image, suffix=".png"):
    return look_at(image if isinstance(image, bytes) else encoded(image, suffix), Settings())


def read_as(sighting):
    return Gogen(sighting.givens, tuple(sighting.words))


def side_by_side(*images):
    sheet = Image.new(
        "RGB", (sum(each.width for each in images), max(each.height for each in images)), "white"
    )
    for at, each in enumerate(images):
        sheet.paste(each, (sum(earlier.width for earlier in images[:at]), 0))
    return sheet


@pytest.mark.parametrize("seed", range(len(PRESETS)))
def test_each_style_is_read_exactly(seed):
    assert read_as(look(picture(PUZZLE, seed).data)) == PUZZLE


@pytest.mark.parametrize("turn", [1, 2, 3])
def test_any_quarter_turn(turn):
    sighting = look(photographed(page(OTHER, Style(turn=turn)), turn), ".jpg")
    assert (read_as(sighting), sighting.doubt) == (OTHER, "")


def test_light_print_on_no_background():
    assert read_as(look(page(PUZZLE, replace(PIXEL, ink="white", side="right")))) == PUZZLE


def test_givens_in_any_cells():
    puzzle = Gogen(
        "".join(each if cell % 3 == 1 else "." for cell, each in enumerate(GOGEN_SOLUTION)), PUZZLE.words
    )
    assert read_as(look(page(puzzle, Style(givens="dark")))) == puzzle


def test_pencilled_letters_are_the_players_own_even_if_wrong():
    sighting = look(page(PUZZLE, Style(pencilled=".A.Q" + "." * 21)))
    assert (read_as(sighting), sighting.own.rstrip(".")) == (PUZZLE, ".A.Q")


def test_a_pdf_gives_its_first_puzzle_and_says_that_there_are_more():
    sighting = look(pdf([prose(0), page(OTHER, Style()), page(PUZZLE, Style())]))
    assert read_as(sighting) == OTHER
    assert ["page 2" in sighting.notes[0], "more than one" in sighting.notes[1]] == [True, True]


def test_two_puzzles_on_a_page_keep_their_own_words():
    sighting = look(side_by_side(page(PUZZLE, Style()), page(OTHER, Style())))
    assert (read_as(sighting), "more than one" in sighting.notes[0]) == (PUZZLE, True)


def test_what_can_be_read_is_kept():
    grid, words = look(page(PUZZLE, Style(words=False, title="Gogen"))), look(page(PUZZLE, Style(grid=False)))
    assert (grid.givens, grid.words, words.givens, words.words) == (
        PUZZLE.givens,
        [],
        None,
        list(PUZZLE.words),
    )


def crossword():
    image = Image.new("L", (900, 900), "white")
    for at in range(45, 900, 90):
        ImageDraw.Draw(image).line([(at, 45), (at, 855)], width=3)
        ImageDraw.Draw(image).line([(45, at), (855, at)], width=3)
    return image


@pytest.mark.parametrize(
    "draw",
    [lambda: prose(1), crossword, lambda: Image.new("L", (1, 1)), lambda: Image.new("L", (4000, 3), "white")],
    ids=["prose", "nine by nine", "one pixel", "a strip"],
)
def test_a_picture_with_no_puzzle_gets_advice(draw):
    with pytest.raises(PuzzleError, match="straight above"):
        look(draw())


def test_a_misprint_is_marked_or_its_correction_noted():
    misprinted = Gogen.of(PUZZLE.givens, [word.replace("LATEX", "LAETX") for word in PUZZLE.words])
    sighting = look(page(misprinted, Style()))
    assert "LAETX" in sighting.doubtful_words or any("LAETX" in note for note in sighting.notes)
    assert sighting.doubt


def seen(text):
    chances = np.array([[letter == chr(65 + at) for at in range(26)] for letter in text], float)
    return options.costs_of(chances)


def judged(givens, words):
    letters = {cell: seen(letter)[0] for cell, letter in enumerate(givens) if letter != "."}
    block = [Word(Box(4, at, 6, at + 0.9), word, seen(word)) for at, word in enumerate(words) if word]
    return judge(letters, [block]).sighting


def test_the_solver_and_the_dictionary_choose_between_lookalikes_and_say_so():
    words = [word.replace("M", "H").replace("W", "H") for word in PUZZLE.words]
    sighting = judged(PUZZLE.givens.replace("T", "I"), words)
    assert read_as(sighting) == PUZZLE
    assert sighting.notes == [
        "Read row 3, column 3 as T, and not as I.",
        "Read HOULDING as MOULDING.",
        "Read HOKS as WOKS.",
    ]


def test_a_given_that_two_letters_would_fit_is_doubtful():
    assert judged(PUZZLE.givens.replace("W", "H"), PUZZLE.words).doubtful_cells == [0]


def test_what_may_be_hidden_is_doubtful():
    cut_short = [word.replace("MOULDING", "MOULDI") for word in PUZZLE.words]
    assert judged(PUZZLE.givens, cut_short).doubtful_words == ["MOULDI"]
    with_a_gap = judged(PUZZLE.givens, [*PUZZLE.words[:5], "", *PUZZLE.words[5:]])
    assert (with_a_gap.doubtful_words, "gap after MOULDING" in with_a_gap.notes[0]) == (["MOULDING"], True)
    assert "No word has F" in judged(PUZZLE.givens, PUZZLE.words[1:]).doubt


def test_a_filled_grid_is_not_taken_for_sure():
    assert len(look(page(Gogen(GOGEN_SOLUTION, PUZZLE.words), Style())).doubtful_cells) == 16


def test_a_larger_grid_beside_it_is_no_second_puzzle():
    sudoku = crossword()
    for at in range(0, 81, 4):
        ImageDraw.Draw(sudoku).text((75 + at % 9 * 90, 60 + at // 9 * 90), str(at % 9 + 1), font_size=50)
    sighting = look(side_by_side(sudoku, page(PUZZLE, Style())))
    assert (read_as(sighting), sighting.notes) == (PUZZLE, [])
