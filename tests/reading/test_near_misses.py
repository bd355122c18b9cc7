"""A text that is nearly right is blamed on the right line, and one that is right but odd gets a note."""

import re

import pytest

from app.kinds import KINDS
from app.text import PuzzleError
from tests.reading.forms import GRID, MIRRORS, WORDS, per_line, with_grid
from tests.reading.test_forms import reading
from tests.samples import FULL_SIZE, GOGEN, GOGEN_SOLUTION

TRIPLES = ["WVX", "CTR", "JYP"]
FILLED = [GOGEN_SOLUTION[at : at + 5] for at in range(0, 25, 5)]


def slips(rows):
    for row, text in enumerate(rows):
        for at in range(len(text)):
            for slipped in (
                text[:at] + text[at + 1 :],
                text[:at] + text[at] + text[at:],
                text[:at] + "5" + text[at + 1 :],
            ):
                yield row + 1, per_line("{}", [*rows[:row], slipped, *rows[row + 1 :]])


def refusal(text, kind=None):
    with pytest.raises(PuzzleError) as raised:
        reading(text, kind)
    return raised.value


@pytest.mark.parametrize("title", ["", "Daily puzzle\n\n"])
@pytest.mark.parametrize(
    "rows",
    [GRID, [" ".join(row) for row in GRID], TRIPLES, FILLED, ["".join(GRID)], ["".join(TRIPLES)]],
    ids=lambda rows: rows[0],
)
def test_any_slip_in_a_gogens_grid_is_blamed_on_its_own_line(rows, title):
    for line, grid in slips(rows):
        try:
            outcome = reading(title + with_grid(grid)).puzzle.text
        except PuzzleError as error:
            outcome = error.place and error.place.line
        assert outcome in (GOGEN, line + title.count("\n")), grid


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (with_grid("WVX\nCT\nJYP\n"), "Line 2, column 3: this row has 2 letters"),
        (with_grid("WVX\nC5R\nJYP\n"), "Line 2, column 2"),
        (with_grid("WVX\nJYP\n"), "the grid on lines 1 to 2 has 2 rows"),
        (GOGEN.replace("C.T.R", "CTR"), "Line 3, column 4: this row has 3 cells"),
        ("00|000\n..\\...\n.-../.", "Line 1, column 1: '0'"),
        ("room = f'''/../..\nL./...\nLL..-.'''", "Line 2, column 1: 'L'"),
        (MIRRORS.rstrip() + MIRRORS, "Two rows may have run together"),
        (b"PK\x03\x04xl/workbook.xml", "Save a spreadsheet as CSV, or copy its cells"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Save a spreadsheet as CSV, or copy its cells"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_near_miss_is_named(text, said):
    assert said in str(refusal(text))


@pytest.mark.parametrize(
    "words", [per_line("{}", WORDS), " ".join(WORDS).lower(), per_line("{number}. {}", WORDS[:4])]
)
@pytest.mark.parametrize(
    ("across", "down"),
    [
        ("-", "|X|X|X|X|"),
        ("-", "|\\|/|\\|/|"),
        ("---", "|\\ /|\\ /|\n|/ \\|/ \\|"),
        ("─", "│╳│╳│╳│╳│"),
        ("/", ""),
    ],
)
def test_a_grid_that_cannot_be_read_is_refused_as_a_gogen_if_words_come_with_it(across, down, words):
    said = str(refusal(f"\n{down}\n".join(map(across.join, GRID)) + f"\n\n{words}"))
    assert "Gogen" in said
    assert not re.search("tile|mirror", said)


@pytest.mark.parametrize(
    ("grid", "talk"),
    [
        (MIRRORS, "Thanks for any help\nSam"),
        (MIRRORS, "WHY IS MY ANSWER WRONG"),
        (FULL_SIZE, per_line("{}", WORDS)),
    ],
    ids=len,
)
def test_a_damaged_mirror_grid_is_still_blamed_for_its_tiles(grid, talk):
    assert "'x' is not a tile" in str(refusal(f"{grid.replace('.', 'x', 1)}\n{talk}"))


def test_a_sound_mirror_grid_is_read_whatever_words_come_with_it():
    assert reading(f"{MIRRORS}\n" + per_line("{}", WORDS)).puzzle.text == MIRRORS


@pytest.mark.parametrize(
    ("text", "kind", "said"),
    [
        (GOGEN, "mirrors", "reads as a Gogen, but the kind is set to mirror grid"),
        (MIRRORS, "gogen", "reads as a mirror grid, but the kind is set to Gogen"),
        (FULL_SIZE * 5, "gogen", "reads as a mirror grid"),
        ("..x\n...", "mirrors", "'x' is not a tile"),
    ],
    ids=lambda value: value[:12],
)
def test_a_chosen_kind_is_named_if_it_is_the_obstacle(text, kind, said):
    assert said in str(refusal(text, KINDS[kind]))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (MIRRORS * 2, "The grid repeats its first 6 rows. It may have been pasted twice."),
        (MIRRORS * 3, "pasted three times"),
        (FULL_SIZE[111:], "The grid is 1 row short of a real input's 110 × 110."),
        (FULL_SIZE[:-222], "2 rows short"),
        (per_line("{}", [row[1:] for row in FULL_SIZE.split()]), "1 column short"),
    ],
    ids=lambda value: value[:12],
)
def test_a_likely_accident_is_read_as_it_stands_with_a_note(text, said):
    found = reading(text)
    assert found.puzzle.text == text
    assert [said in note for note in found.notes] == [True]


@pytest.mark.parametrize("text", [FULL_SIZE, "....\n" * 8, "|-\n-|\n" * 4], ids=len)
def test_a_whole_or_plainly_regular_grid_gets_no_note(text):
    assert reading(text).notes == []
