"""In source code only the string literals count."""

import json
import re

import pytest

from app.text import PuzzleError
from tests.reading.forms import GRID, MIRRORS, ROWS, WORDS, per_line
from tests.reading.test_forms import reading
from tests.samples import GOGEN, GOGEN_GRID, GOGEN_SOLUTION

ZIG = per_line("    \\\\{}", ROWS)
AWKWARD = ".\\..|.\n|.-..\\\n/..\\/.\n.|.\\\\.\n\\\\\\./.\n"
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
        "const room = [\n" + per_line('  {}.split(""),', STRINGS) + "];",
        "let rows = vec![\n" + per_line("    String::from({}), // a row", STRINGS) + "];",
        per_line("grid.add({});", STRINGS),
        f'room = r"""\n{MIRRORS}"""\nif tile in "|-":\n    print("It\'s split", tile == "/")\n',
        f"// The \"example\", which isn't large\nconst room = String.raw`{MIRRORS}`.split('\\n');",
        json.dumps({"energized": ["#" * 12] * 6, "grid": ROWS, "sizes": [0] * 40}),
        json.dumps(ROWS).replace("/", "\\/"),
        "const room = " + json.dumps(ROWS).replace("/", "\\/"),
    ],
)
def test_a_mirror_grid_in_code(text):
    assert reading(text).puzzle.text == MIRRORS


@pytest.mark.parametrize(
    "text",
    [
        C_GRID + "char *clues[12] = {\n" + per_line('  "{}",', WORDS) + "  NULL\n};",
        C_GRID + "char *list[] = { " + ", ".join(map(json.dumps, WORDS)) + ", NULL };",
        f"def test_one():\n    g = {GRID}\n    clues = {WORDS}\n    want = {SOLVED}\n",
        f"g = {GRID}\nw = {WORDS}\nwant = {SOLVED}\n",
        f"def puzzle\n  grid = {GRID}\n  words = {WORDS}\nend\n",
        f'board = """{GOGEN_GRID}"""\nwords = "{" ".join(WORDS)}".split()\nprint("done")',
        f'grid = {GRID}\nwords = {WORDS}\nassert solve(grid, words).status == "unique"',
        f"grid = {GRID}\nwords = {WORDS[:3]}\nextra = {WORDS[3:]}",
        f"grid = {GRID}\n" + per_line("{}", WORDS),
        json.dumps({"author": "Fable", "input": GOGEN.replace("FABLE", "FABLE\nHERB")}),
    ],
)
def test_a_gogen_in_code(text):
    assert reading(text).puzzle.text == GOGEN


def doubled_where_needed(text):
    return re.sub(r"\\(?=\\|$)", r"\\\\", text, flags=re.M)


@pytest.mark.parametrize("start", ["grid = [\n", "[\n"])
@pytest.mark.parametrize("quote", "\"'")
def test_a_backslash_need_only_be_doubled_where_it_would_be_an_escape(start, quote):
    rows = per_line(f"    {quote}{{}}{quote},", map(doubled_where_needed, AWKWARD.split()))
    assert reading(f"{start}{rows}]").puzzle.text == AWKWARD


def test_a_long_string_may_be_doubled_only_where_needed():
    assert reading(f'grid = """\\\n{doubled_where_needed(AWKWARD)}"""').puzzle.text == AWKWARD


@pytest.mark.parametrize(
    "raw",
    [
        *(
            'r"{}"',
            "R'{}'",
            'rb"{}"',
            'r"""{}"""',
            'r#"{}"#',
            '#"{}"#',
            '@"{}"',
            '$@"{}"',
            'raw"{}"',
            '~S"{}"',
        ),
        *('R"({})"', 'u8R"x({})x"', "String.raw`{}`", "`{}`", '"""{}"""', "'{}'", 'r"{}".chars'),
    ],
)
@pytest.mark.parametrize("plain", [0, 1])
def test_raw_and_plain_rows_may_be_mixed(raw, plain):
    rows = [json.dumps(row) if at % 2 == plain else raw.format(row) for at, row in enumerate(AWKWARD.split())]
    found = reading("rows = [\n" + per_line("    {},", rows) + "]")
    assert found.puzzle.text == AWKWARD
    assert not any("Ignored" in note for note in found.notes)


@pytest.mark.parametrize("escape", ["\\x5c", "\\u005C"])
def test_a_backslash_may_be_given_by_its_number(escape):
    assert (
        reading("rows = [" + per_line('"{}",', AWKWARD.replace("\\", escape).split()) + "]").puzzle.text
        == AWKWARD
    )


@pytest.mark.parametrize("clean", [AWKWARD, GOGEN])
@pytest.mark.parametrize(
    ("before", "margin", "after"),
    [
        ("", "        |", ""),
        ("", "\t|", "\t|"),
        ("|", "  |", ""),
        ("Here it is:\n", "    |", "Thanks!"),
        ('val input = """\n', "    |", ""),
        ('val input = """\n', "    |", '"""'),
        ('val input = """|', "    |", '"""'),
        ('val input = """', "    |", '"""'),
        ('val input = """', "    |", '""".stripMargin.trim'),
        ('val input = """|', "|", '"""\n  .trimMargin()'),
        ('val input = """\n', "    | ", '""".trimMargin()'),
        ('val input = """\n', "    #", '""".trimMargin("#")'),
        ('val input = """\n', "    >", '""".trimMargin(marginPrefix = ">")'),
        ('val input = """', "    !", '""".stripMargin(\'!\')'),
    ],
)
def test_a_margin_is_dropped(clean, before, margin, after):
    rows = per_line(margin + "{}", clean.splitlines())
    if before and not before.endswith("\n"):
        rows = rows.removeprefix(margin)
    found = reading(before + rows + after)
    assert (found.puzzle.text, bool(found.notes)) == (clean, True)


@pytest.mark.parametrize(
    "text",
    [
        f'grid = r"""\n{per_line("|{}", ROWS)}"""',
        f'val grid = """\n{per_line("    |{}", ROWS)}""".trimIndent()',
        f'grid = dedent(r"""\n{per_line("    |{}", ROWS)}""")',
        f'val grid = """\n{per_line("    ||{}", ROWS)}""".trimMargin()',
        per_line('    r"|{}",', ROWS),
        per_line("    ||{}", ROWS),
        per_line("    | {}", map(" ".join, ROWS)),
        per_line("    |,{}", map(",".join, ROWS)),
    ],
)
def test_a_true_column_of_splitters_is_kept(text):
    assert reading(text).puzzle.text == per_line("|{}", ROWS)


@pytest.mark.parametrize("margin", ["\\\\", "|"])
def test_rows_that_only_begin_as_a_margin_does_are_tiles_with_a_note(margin):
    text = per_line(margin + "{}", ROWS)
    found = reading(text)
    assert (found.puzzle.text, "that begins every row as tiles" in found.notes[0]) == (text, True)


def test_a_string_that_is_left_out_is_quoted():
    notes = reading(json.dumps({"title": "Monday", "input": GOGEN}, indent=1)).notes
    assert "Ignored 'Monday' on line 2." in notes


@pytest.mark.parametrize("lost", range(len(ROWS)))
@pytest.mark.parametrize("damage", [slice(1, None), slice(0, -1), slice(1, -1)])
def test_a_row_that_has_lost_a_quote_is_never_dropped(lost, damage):
    rows = [string[damage] if at == lost else string for at, string in enumerate(STRINGS)]
    text = "rows = [\n" + per_line("    {},", rows) + "]"
    try:
        outcome = reading(text).puzzle.text
    except PuzzleError as error:
        outcome = error.place.line
    assert outcome in (MIRRORS, lost + 2)


@pytest.mark.parametrize("damaged", ['"HERB', 'HERB"'])
def test_a_word_that_has_lost_a_quote_is_reported(damaged):
    with pytest.raises(PuzzleError, match=r"Line 4, .* a quote is missing"):
        reading(f"grid = {GRID}\nwords = [\n" + per_line('  "{}",', WORDS).replace('"HERB"', damaged) + "]")


def test_a_row_that_was_commented_out_is_quoted():
    notes = reading("rows = [\n" + per_line("    {},", STRINGS) + '    # "......--....",\n]').notes
    assert "Ignored '# \"......--....\",' on line 8." in notes
