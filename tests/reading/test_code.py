"""In source code only the string literals count."""

import json

import pytest

from app.text import PuzzleError
from tests.reading.forms import GRID, MIRRORS, ROWS, WORDS, each
from tests.reading.test_forms import reading
from tests.samples import GOGEN, GOGEN_GRID, GOGEN_SOLUTION

ZIG = each("    \\\\{}", ROWS)
STRINGS = [json.dumps(row) for row in ROWS]
C_GRID = "board b = { " + ", ".join(map(json.dumps, GRID)) + " };\n"
SOLVED = [GOGEN_SOLUTION[at : at + 5] for at in range(0, 25, 5)]


@pytest.mark.parametrize(
    "text",
    [
        ZIG,
        ZIG.lstrip(),
        f"{ZIG}    \\\\\n",
        f"    const n = try count(\n{ZIG}    );",
        f"(def room {json.dumps(MIRRORS)})",
        "const room = [\n" + each('  {}.split(""),', STRINGS) + "];",
        "let rows = vec![\n" + each("    String::from({}), // a row", STRINGS) + "];",
        each("grid.add({});", STRINGS),
        f'room = r"""\n{MIRRORS}"""\nif tile in "|-":\n    print("It\'s split", tile == "/")\n',
        f"// The \"example\", which isn't large\nconst room = String.raw`{MIRRORS}`.split('\\n');",
        json.dumps({"energized": ["#" * 12] * 6, "grid": ROWS, "sizes": [0] * 40}),
        json.dumps(ROWS).replace("/", "\\/"),
    ],
)
def test_a_mirror_grid_in_code(text):
    assert reading(text).puzzle.text == MIRRORS


@pytest.mark.parametrize(
    "text",
    [
        C_GRID + "char *clues[12] = {\n" + each('  "{}",', WORDS) + "  NULL\n};",
        C_GRID + "char *list[] = { " + ", ".join(map(json.dumps, WORDS)) + ", NULL };",
        f"def test_one():\n    g = {GRID}\n    clues = {WORDS}\n    want = {SOLVED}\n",
        f"g = {GRID}\nw = {WORDS}\nwant = {SOLVED}\n",
        f"def puzzle\n  grid = {GRID}\n  words = {WORDS}\nend\n",
        f'board = """{GOGEN_GRID}"""\nwords = "{" ".join(WORDS)}".split()\nprint("done")',
        f'grid = {GRID}\nwords = {WORDS}\nassert solve(grid, words).status == "unique"',
        f"grid = {GRID}\nwords = {WORDS[:3]}\nextra = {WORDS[3:]}",
        f"grid = {GRID}\n" + each("{}", WORDS),
        json.dumps({"author": "Fable", "input": GOGEN.replace("FABLE", "FABLE\nHERB")}),
    ],
)
def test_a_gogen_in_code(text):
    assert reading(text).puzzle.text == GOGEN


def test_rows_that_only_begin_as_zig_does_are_tiles_with_a_note():
    text = each("\\\\{}", ROWS)
    found = reading(text)
    assert (found.puzzle.text, "that begins every row as tiles" in found.notes[0]) == (text, True)


def test_a_string_that_is_left_out_is_quoted():
    notes = reading(json.dumps({"title": "Monday", "input": GOGEN}, indent=1)).notes
    assert "Ignored 'Monday' on line 2." in notes


@pytest.mark.parametrize("lost", range(len(ROWS)))
@pytest.mark.parametrize("damage", [slice(1, None), slice(0, -1), slice(1, -1)])
def test_a_row_that_has_lost_a_quote_is_never_dropped(lost, damage):
    rows = [string[damage] if at == lost else string for at, string in enumerate(STRINGS)]
    text = "rows = [\n" + each("    {},", rows) + "]"
    try:
        outcome = reading(text).puzzle.text
    except PuzzleError as error:
        outcome = error.place.line
    assert outcome in (MIRRORS, lost + 2)


@pytest.mark.parametrize("damaged", ['"HERB', 'HERB"'])
def test_a_word_that_has_lost_a_quote_is_reported(damaged):
    with pytest.raises(PuzzleError, match=r"Line 4, .* a quote is missing"):
        reading(f"grid = {GRID}\nwords = [\n" + each('  "{}",', WORDS).replace('"HERB"', damaged) + "]")


def test_a_row_that_was_commented_out_is_quoted():
    notes = reading("rows = [\n" + each("    {},", STRINGS) + '    # "......--....",\n]').notes
    assert "Ignored '# \"......--....\",' on line 8." in notes
