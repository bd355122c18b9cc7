"""Drawn pictures, read by the real models.

A picture takes about a second to read, so each preset style is read once, in one typeface.
The benchmark reads many more combinations.
"""

import io
from dataclasses import replace
from urllib.request import urlopen

import pytest
from PIL import Image, ImageDraw, ImageOps

from app.gogen.photo import look_at
from app.gogen.puzzle import Gogen
from app.settings import Settings
from app.text import PuzzleError
from tests.gogen.drawn import PIXEL, Style, encoded, page, photographed, picture, prose
from tests.gogen.drawn.tuning import PRESETS
from tests.marks import READS_PICTURES
from tests.samples import GOGEN, GOGEN_SOLUTION, STALLS

pytestmark = READS_PICTURES

PUZZLE, OTHER = Gogen.from_text(GOGEN), Gogen.from_text(STALLS)
FEW_WORDS = Gogen(PUZZLE.givens, PUZZLE.words[:4])  # for tests that are not about the words
PATIENT = Settings(picture_seconds=300)  # so that a busy machine fails no test
UNLINKED = Style(links=0)  # the quickest to read, since it has no gaps between links to rule out
BLANK_STRIP = Image.new("L", (4000, 3), "white")


def look(image, suffix=".png"):
    return look_at(image if isinstance(image, bytes) else encoded(image, suffix), PATIENT)


def read_as(transcript):
    return Gogen(transcript.givens, tuple(transcript.words))


def pdf(pages):
    """Return a PDF whose pages are the size of the images, since A4 pages take longer to search."""
    pages[0].save(file := io.BytesIO(), "PDF", save_all=True, append_images=pages[1:])
    return file.getvalue()


def side_by_side(left, right):
    sheet = Image.new("RGB", (left.width + right.width, max(left.height, right.height)), "white")
    sheet.paste(left, (0, 0))
    sheet.paste(right, (left.width, 0))
    return sheet


@pytest.mark.parametrize("seed", range(len(PRESETS)))
def test_each_preset_style_is_read_exactly(seed):
    assert read_as(look(picture(PUZZLE, seed).data)) == PUZZLE


@pytest.mark.parametrize("turn", [1, 2, 3])
def test_a_photo_is_read_exactly_in_any_quarter_turn(turn):
    transcript = look(photographed(page(OTHER, replace(UNLINKED, turn=turn)), turn), ".jpg")
    assert (read_as(transcript), transcript.doubt) == (OTHER, "")


def test_small_light_print_on_no_background():
    assert read_as(look(page(PUZZLE, replace(PIXEL, ink="white", side="right")))) == PUZZLE


def test_givens_in_any_cells_of_a_dark_screen():
    givens = "".join(letter if cell % 3 == 1 else "." for cell, letter in enumerate(GOGEN_SOLUTION))
    puzzle = Gogen(givens, FEW_WORDS.words)
    style = replace(UNLINKED, shape="rounded", cell=0.86, paper="#16181d", ink="#e6e6e6", givens="grey")
    assert read_as(look(page(puzzle, replace(style, columns=1)))) == puzzle


def test_pencilled_letters_are_the_players_own_even_if_wrong():
    style = replace(UNLINKED, shape="hexagon", cell=0.9, letter=0.38, side="above", columns=2, bold=True)
    transcript = look(page(FEW_WORDS, replace(style, pencilled=".A.Q" + "." * 21)))
    assert (read_as(transcript), transcript.own.rstrip(".")) == (FEW_WORDS, ".A.Q")


def test_a_pdf_gives_its_first_puzzle_with_its_own_words_and_says_that_there_are_more():
    transcript = look(pdf([BLANK_STRIP, side_by_side(page(OTHER, UNLINKED), page(FEW_WORDS, UNLINKED))]))
    assert read_as(transcript) == OTHER
    assert "page 2" in transcript.notes[0]
    assert "more than one" in transcript.notes[1]


def test_a_long_pdf_says_how_much_of_it_was_read():
    with pytest.raises(PuzzleError, match="first 5 of this PDF's 7 pages"):
        look(pdf([BLANK_STRIP] * 7))


def test_a_grid_alone_is_kept():
    transcript = look(page(PUZZLE, replace(UNLINKED, words=False, title="Gogen")))
    assert (transcript.givens, transcript.words) == (PUZZLE.givens, [])


def test_a_word_list_alone_is_kept():
    transcript = look(page(PUZZLE, Style(grid=False)))
    assert (transcript.givens, transcript.words) == (None, list(PUZZLE.words))


@pytest.mark.parametrize(
    "draw",
    [lambda: prose(1).crop((0, 0, 430, 330)), lambda: Image.new("L", (1, 1)), lambda: BLANK_STRIP],
    ids=["prose", "one pixel", "a strip"],
)
def test_a_picture_with_no_puzzle_gets_advice(draw):
    with pytest.raises(PuzzleError, match="straight above"):
        look(draw())


def test_a_larger_grid_beside_it_is_no_second_puzzle():
    sudoku = Image.new("L", (600, 600), "white")
    pen = ImageDraw.Draw(sudoku)
    for at in range(30, 600, 60):
        pen.line([(at, 30), (at, 570)], width=2)
        pen.line([(30, at), (570, at)], width=2)
    for cell in range(0, 81, 4):
        pen.text((50 + cell % 9 * 60, 40 + cell // 9 * 60), str(cell % 9 + 1), font_size=33)
    transcript = look(side_by_side(sudoku, page(FEW_WORDS, Style(shape="table", case="lower", columns=2))))
    assert (read_as(transcript), transcript.notes) == (FEW_WORDS, [])


def test_a_filled_grid_is_doubtful_and_a_list_cut_by_the_bottom_edge_is_noted():
    image = page(Gogen(GOGEN_SOLUTION, FEW_WORDS.words), replace(UNLINKED, columns=1))
    *_, bottom = ImageOps.invert(image).getbbox()
    transcript = look(image.crop((0, 0, image.width, bottom - 12)))
    assert len(transcript.doubtful_cells) == 16
    assert "edge" in transcript.codes


def test_a_list_cut_by_the_right_edge_is_noted():
    style = replace(UNLINKED, shape="octagon", cell=0.74, letter=0.4, givens="dark", side="right", columns=2)
    image = page(FEW_WORDS, style)
    _, _, right, _ = ImageOps.invert(image).getbbox()
    transcript = look(image.crop((0, 0, right - 45, image.height)))
    assert transcript.givens == PUZZLE.givens
    assert "edge" in transcript.codes


@pytest.mark.parametrize(
    "letters", ["CRANESLOTH" + "." * 15, "TEASERNIOTSLEARDINTOEPASC"], ids=["guesses", "full"]
)
def test_another_games_grid_is_refused(letters):
    with pytest.raises(PuzzleError, match="another game"):
        look(page(Gogen(letters, ()), Style(shape="square", links=0, cell=0.9)))


def test_a_solution_beside_the_grid_is_neither_read_nor_shown_in_the_preview():
    grid, words = page(PUZZLE, replace(UNLINKED, words=False)), page(PUZZLE, Style(grid=False, columns=6))
    grids = side_by_side(grid, page(Gogen(GOGEN_SOLUTION, ()), UNLINKED))
    sheet = Image.new("RGB", (max(words.width, grids.width), grids.height + words.height), "white")
    sheet.paste(grids, (0, 0))
    sheet.paste(words, (0, grids.height))
    transcript = look(sheet)
    assert (read_as(transcript), transcript.notes) == (PUZZLE, [])
    preview = Image.open(urlopen(transcript.picture))
    beside = preview.crop((int(preview.width * 0.7), 0, preview.width, preview.height // 2))
    assert preview.getextrema()[0] < 60
    assert beside.getextrema()[0] > 200
