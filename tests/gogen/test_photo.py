"""Drawn pictures, read by the real models."""

from dataclasses import replace
from urllib.request import urlopen

import pytest
from PIL import Image, ImageDraw, ImageOps

from app.gogen.photo.client import look_at
from app.gogen.puzzle import Gogen
from app.settings import Settings
from app.text import PuzzleError
from tests.gogen.drawn import PIXEL, Style, encoded, page, pdf, photographed, picture, prose
from tests.gogen.drawn.tuning import PRESETS
from tests.marks import READS_PICTURES
from tests.samples import GOGEN, GOGEN_SOLUTION, STALLS

pytestmark = READS_PICTURES

PUZZLE, OTHER = Gogen.from_text(GOGEN), Gogen.from_text(STALLS)
PATIENT = Settings(picture_seconds=300)  # so that a busy machine fails no test


def look(image, suffix=".png"):
    return look_at(image if isinstance(image, bytes) else encoded(image, suffix), PATIENT)


def read_as(transcript):
    return Gogen(transcript.givens, tuple(transcript.words))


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
    transcript = look(photographed(page(OTHER, Style(turn=turn)), turn), ".jpg")
    assert (read_as(transcript), transcript.doubt) == (OTHER, "")


def test_light_print_on_no_background():
    assert read_as(look(page(PUZZLE, replace(PIXEL, ink="white", side="right")))) == PUZZLE


def test_givens_in_any_cells():
    puzzle = Gogen(
        "".join(each if cell % 3 == 1 else "." for cell, each in enumerate(GOGEN_SOLUTION)), PUZZLE.words
    )
    assert read_as(look(page(puzzle, Style(givens="dark")))) == puzzle


def test_pencilled_letters_are_the_players_own_even_if_wrong():
    transcript = look(page(PUZZLE, Style(pencilled=".A.Q" + "." * 21)))
    assert (read_as(transcript), transcript.own.rstrip(".")) == (PUZZLE, ".A.Q")


def test_a_pdf_gives_its_first_puzzle_and_says_that_there_are_more():
    transcript = look(pdf([prose(0), page(OTHER, Style()), page(PUZZLE, Style())]))
    assert read_as(transcript) == OTHER
    assert ["page 2" in transcript.notes[0], "more than one" in transcript.notes[1]] == [True, True]


def test_two_puzzles_on_a_page_keep_their_own_words():
    transcript = look(side_by_side(page(PUZZLE, Style()), page(OTHER, Style())))
    assert (read_as(transcript), "more than one" in transcript.notes[0]) == (PUZZLE, True)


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
    transcript = look(page(misprinted, Style()))
    assert "LAETX" in transcript.doubtful_words or any("LAETX" in note for note in transcript.notes)
    assert transcript.doubt


def test_a_filled_grid_is_not_taken_for_sure():
    assert len(look(page(Gogen(GOGEN_SOLUTION, PUZZLE.words), Style())).doubtful_cells) == 16


def test_a_larger_grid_beside_it_is_no_second_puzzle():
    sudoku = crossword()
    for at in range(0, 81, 4):
        ImageDraw.Draw(sudoku).text((75 + at % 9 * 90, 60 + at // 9 * 90), str(at % 9 + 1), font_size=50)
    transcript = look(side_by_side(sudoku, page(PUZZLE, Style())))
    assert (read_as(transcript), transcript.notes) == (PUZZLE, [])


@pytest.mark.parametrize("side", ["below", "right"])
def test_a_list_that_the_edge_cuts_is_noted(side):
    image = page(PUZZLE, Style(side=side, columns=2))
    *_, right, bottom = ImageOps.invert(image).getbbox()
    cut = image.crop(
        (0, 0, right - 45, image.height) if side == "right" else (0, 0, image.width, bottom - 12)
    )
    assert ["edge" in look(each).codes for each in (image, cut)] == [False, True]


@pytest.mark.parametrize(
    "letters", ["CRANESLOTH" + "." * 15, "TEASERNIOTSLEARDINTOEPASC"], ids=["guesses", "full"]
)
def test_another_games_grid_is_refused(letters):
    with pytest.raises(PuzzleError, match="another game"):
        look(page(Gogen(letters, ()), Style(shape="square", links=0, cell=0.9)))


def test_the_preview_leaves_out_a_solution_in_the_corner_between_the_grid_and_the_list():
    grid, words = page(PUZZLE, Style(words=False)), page(PUZZLE, Style(grid=False, columns=6))
    sheet = Image.new("RGB", (max(words.width, 2 * grid.width), grid.height + words.height), "white")
    sheet.paste(grid, (0, 0))
    sheet.paste(page(Gogen(GOGEN_SOLUTION, ()), Style(pitch=60)), (grid.width, 0))
    sheet.paste(words, (0, grid.height))
    preview = Image.open(urlopen(look(sheet).picture))
    beside = preview.crop((int(preview.width * 0.7), 0, preview.width, preview.height // 2))
    assert (preview.getextrema()[0] < 60, beside.getextrema()[0] > 200) == (True, True)


def test_a_long_pdf_says_how_much_of_it_was_read():
    with pytest.raises(PuzzleError, match="first 5 of this PDF's 7 pages"):
        look(pdf([Image.new("L", (9, 9), "white")] * 7))
