"""Each form of a puzzle reads as its clean text, and each refusal names its cause."""

import json
from pathlib import Path

import pytest

from app.kinds import KINDS, read
from app.reading import decode
from app.settings import Settings
from app.text import Notes, PuzzleError
from tests.reading import forms
from tests.reading.forms import MIRRORS, ROWS, cells, per_line, with_grid, with_words
from tests.samples import GOGEN, GOGEN_GRID, GOGEN_WORDS

NOTES = json.loads(Path(__file__).with_name("notes.json").read_bytes())


def reading(text, kind=None):
    notes = Notes()
    return read(decode(text if isinstance(text, bytes) else text.encode(), notes), Settings(), notes, kind)


def cases(clean, named):
    return [
        pytest.param(clean, text, id=f"{'gogen' if clean is GOGEN else 'mirrors'}: {name}")
        for name, text in named.items()
    ]


@pytest.mark.parametrize(
    ("clean", "text"),
    cases(GOGEN, forms.white_space_forms(GOGEN))
    + cases(
        MIRRORS, forms.white_space_forms(MIRRORS) | {"spaced": cells(" ", ROWS), "tabs": cells("\t", ROWS)}
    ),
)
def test_white_space_changes_nothing(clean, text):
    found = reading(text)
    assert (found.puzzle.text, found.notes) == (clean, [])


@pytest.mark.parametrize(
    ("clean", "text"), cases(MIRRORS, forms.MIRROR_FORMS) + cases(GOGEN, forms.GOGEN_FORMS)
)
def test_an_ordinary_form_gives_the_same_puzzle_and_says_how(clean, text, request):
    found = reading(text)
    assert found.puzzle.text == clean
    assert found.notes == NOTES[request.node.callspec.id.encode().decode("unicode_escape")] != []


@pytest.mark.parametrize(
    "text",
    [
        ".\\\\.\n.\\\\.\n..-.\n",
        "\\\\..\n..\\\\\n",
        "-----\n.\\...\n-----\n",
        "---\n",
        "//.|\n//..\n//-.\n//..\n",
        "|..|\n|/.|\n|--|\n",
        "|\n|\n-\n",
        ".....\n" * 5,
        "-----\n" * 5,
        ".....\n" * 5 + "\nCAT\n",
        "FJHPV\n.....\nT.D.G\n.....\nCKNQB\n\nBUGS\nINK\nJOY\nMIX\n",
        "FJHPV\nYOLER\nTWDSG\nXIMAU\nCKNQB\n\nFABLE\nLATEX\nMIGHT\nQUOTA\nWORDS\n",
        with_words("BOARD\nCLUES\nGRID\nLETTERS\nWORDS\n"),
        with_words("BOW\nFIG\nJUT\n"),
        with_words("EOF\nGOGEN\n"),
        with_words("A\nAB\nBLACKOUTS\n"),
    ],
)
def test_what_only_looks_like_a_wrapper_is_kept(text):
    assert reading(text).puzzle.text == text


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("| . /\n| - .\n| . .", "|./\n|-.\n|..\n"),
        ("Hmm...\n..|.\n./..", "..|.\n./..\n"),
        ("[16/12/2023, 10:02] Al: ..|.\n./..", "..|.\n./..\n"),
        ("Example\n-----\n.\\...", "-----\n.\\...\n"),
        ('".\\\\."\n".\\\\."\n"..-."', ".\\\\.\n.\\\\.\n..-.\n"),
        ('"\\\\.."\n"..\\\\"', "\\..\n..\\\n"),
        ("W V X\n  U  \nC T R\n     \nJ Y P\n\nCAT", "W.V.X\n..U..\nC.T.R\n.....\nJ.Y.P\n\nCAT\n"),
        ("     \n M U \n     \n     \n    P\n\nCAT", ".....\n.M.U.\n.....\n.....\n....P\n\nCAT\n"),
        (",,,,\n,M,,,\n,,,,\n,,,,\n,,,,\n,,,,\nCAT,,,,", ".....\n.M...\n.....\n.....\n.....\n\nCAT\n"),
        (">2v..\n>2v..\n...-.\n>2v..\n>2v./", ".....\n.....\n...-.\n.....\n..../\n"),
        (
            ";E;;X;;M\n;;;;;\n;B;;H;;A\n;;;;;\n;I;;K;;G\n;;;;;\n;KUC;;;;\n;LNO;;;;\n;LOE;;;;",
            "E.X.M\n.....\nB.H.A\n.....\nI.K.G\n\nKUC\nLNO\nLOE\n",
        ),
        ("HJW\nYQK\nGPB\nLET\nTOY\nFIX", "H.J.W\n.....\nY.Q.K\n.....\nG.P.B\n\nFIX\nLET\nTOY\n"),
        ("FLY\nCTR\nJVP\n\nBOW\nFIG\nJUT", "F.L.Y\n.....\nC.T.R\n.....\nJ.V.P\n\nBOW\nFIG\nJUT\n"),
    ],
)
def test_a_text_that_is_easy_to_misread(text, clean):
    assert reading(text).puzzle.text == clean


@pytest.mark.parametrize("inner", ["Row {number}: {}", "{number:>6}\t{}"])
@pytest.mark.parametrize(
    "clean",
    ["......-..../\n............\n...\\........\n", "HLMEG\nBCVYU\nPKAQX\nNOJRT\n.WFIS\n\nITQ\nVQA\n"],
)
def test_line_numbers_before_another_prefix(clean, inner):
    assert (
        reading(per_line("{number:>6}\t{}", per_line(inner, clean.splitlines()).splitlines())).puzzle.text
        == clean
    )


@pytest.mark.parametrize("prefix", ["# ", "# > "])
def test_a_fenced_column_in_a_comment_is_not_spaced_cells(prefix):
    column = "\\\n\\\n.\n.\n\\\n|\n"
    assert reading(per_line(prefix + "{}", f"```text\n{column}```".splitlines())).puzzle.text == column


@pytest.mark.parametrize("top", ["ESCID", "ESCI."])
def test_full_stops_after_unknown_words_are_not_blanks(top):
    grid, words = f"{top}\nPOTMG\nBH.R.\nJQNWF\n...UK\n\n", ["TOP", "TRAQJH", "UYQ", "VNVJ", "VNWK", "XJQVY"]
    assert reading(grid + per_line("{}.", words)).puzzle.text == grid + per_line("{}", words)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (b"", "empty"),
        ("".encode("utf-16"), "empty"),
        (" \n\n", "empty"),
        ("```\n```", "empty"),
        (b"\x89PNG\r\n\x1a\n", "a picture, not plain text"),
        (bytes(range(256)), "not plain text"),
        ("Hello, can you solve my puzzle?\nThanks!", "No grid"),
        ("\\..o..\n......\n......", "Line 1, column 4: 'o' is not a tile"),
        ("......\n......\n.....l", "Line 3, column 6"),
        ("x.\n..\n/.", "Line 1, column 1"),
        (".\n/\nx", "Line 3, column 1"),
        ("Input: \\..|.7..-...\n" + MIRRORS, "Line 1, column 1"),
        ('{"grid": [["W", "_"]], "words": ["CA', "not valid JSON"),
        ("W,,V,,X,note\n,,,,,note\n\nCAT", "Copy only the grid's columns"),
        ("W7V-X\n-----\nC-T-R\n-----\nJ-Y-P\n-----\nCAT", "Line 1, column 2"),
        (with_words("1) Fable\n2) Herb\n3) 7oks"), "Line 9, column 4"),
        (",".join(ROWS), "several rows"),
        (".,/,.\n.,..,|", "Line 2, column 3: this cell holds more than one tile"),
        (cells(" | ", ROWS), "table's line or a splitter"),
        (f"{GOGEN}\n{GOGEN}", "Line 19, column 1: this looks like a row of a second grid"),
        ("@@ -1,2 +1,2 @@\n-..\n+./\n ..", "a diff between two texts"),
        (with_words("1) Fable\n2) Herb\n3) W7ks"), "Line 9, column 5"),
        ("Title\n1. \n2. ", "No grid"),
        ("Title\n1. +--+\n2. \n3. +--+", "No grid"),
        ("..v...\n..|...", "Line 1, column 3"),
        ("\\..|.... <- start here\n........\n........", "Line 1, column 9"),
        ("Title\n\n```\n> ..|.\n> .x..\n> ....\n```", "Line 5, column 4"),
        ("\\\\…x\n.....\n..\\\\..", "Line 1, column 4"),
        (".,.,|\n.,x,.\n.,.,.", "Line 2, column 3"),
        (".,.,|\n.,,.\n.,.,.", "Line 2, column 3: a cell is empty"),
        ('[\n "\\\\...",\n "\\\\.x.",\n "...."\n]', "Line 3, column 6"),
        ('[[".", "/"], [".", "x"]]', "Line 1, column 21"),
        ('"....\\n.x..\\n...."', "Line 1, column 9"),
        ("..|.\n...\n....", "Line 2, column 4: this row has 3 tiles"),
        ("..|.\n....\n..", "cut off"),
        (MIRRORS.replace("\\", ""), "no \\ at all"),
        (f"{MIRRORS}\n{MIRRORS}", "Line 8, column 1: a blank line"),
        ("#...\n####\n....", "energized"),
        ("\\  | \n  /  \n-   |", "a space is not a tile"),
        ("| . | / |\n| - | . |", "table's line or a splitter"),
        ("Input\n-----\n..|..", "underline the title"),
        ("..—/", "one - or for more"),
        ("." * 1201, "1,200 tiles a side"),
        ("/\n" * 1201, "1,200 tiles a side"),
        ("/\n" * 9000, "1,200 rows"),
        ("[" * 9 + '"."' + "]" * 9, "nested too deeply"),
        ("[" * 100_000, "nested too deeply"),
        (GOGEN_GRID, "no words"),
        (GOGEN_WORDS, "No grid"),
        ("BOW\nFIG\nJUT\n" + GOGEN_WORDS, "No grid"),
        ("BLACKOUTS\n" + GOGEN_WORDS, "No grid"),
        ("W.V.X\n.....\nC.T.R\nJ.Y.P\n" + GOGEN_WORDS, "4 rows"),
        ("W.V.X\n.....\nC.T.R\n.....\n#####\n" + GOGEN_WORDS, "4 rows"),
        (with_grid(GOGEN_GRID + ".....\n"), "6 rows"),
        (GOGEN.replace("C.T.R", "C.T."), "Line 3, column 5: this row has 4 cells"),
        (GOGEN.replace("W.V.X", "W.V..X"), "Line 1, column 6: this row has 6 cells"),
        (GOGEN.replace("W.V.X", "W.7.X"), "Line 1, column 3: '7'"),
        (GOGEN.replace("J.Y.P", "J.Y.Z"), "Line 5, column 5: Z is given"),
        (GOGEN.replace("J.Y.P", "J.W.P"), "Line 5, column 3: W is given twice"),
        (with_grid("WVX\nCTR\nJWP\n"), "Line 3, column 2: W is given twice"),
        (GOGEN + "HAZE", "Line 18, column 3: HAZE has a Z"),
        (GOGEN.replace("WOKS", "W0KS"), "Line 17, column 2"),
        (GOGEN.replace("FABLE", "FABLÉ"), "Line 7, column 5"),
        (GOGEN.replace("HERB", "H E R B"), "Line 8, column 1: these single letters"),
        (f"CAT\nDOG\n\n{GOGEN}", "both before and after"),
        ("WVX\nCTR\nJYP\n\nABD\nEFG\nHIK", "more than one set of three lines"),
        (GOGEN + "A" * 51, "the limit is 50"),
        (
            with_words(per_line("{}", [a + b for a in "ABCDEFGHIJKLMNO" for b in "ABCDEFGHIJKLMNO"])),
            "limit is 200 words",
        ),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_refusal_names_the_cause_and_the_place(text, said):
    with pytest.raises(PuzzleError) as refusal:
        reading(text)
    assert said in str(refusal.value)


def test_a_refusal_marks_the_place_in_the_line_as_given():
    with pytest.raises(PuzzleError) as refusal:
        reading('    "\\\\...",\n    "\\\\.x.",\n    "....",')
    assert refusal.value.place == (2, 9, '    "\\\\.', "x", '.",')


def test_notes_say_what_was_done():
    assert reading(f"Day 16\n{forms.DOUBLED}").notes == [
        "Ignored 'Day 16' on line 1.",
        "Read doubled backslashes as single.",
    ]


def test_the_user_can_overrule_detection():
    text = "CAT\n" + ".....\n" * 5
    assert reading(text).kind.name == "mirrors"
    assert reading(text, KINDS["gogen"]).puzzle.words == ("CAT",)


@pytest.mark.parametrize(
    "title", ["Journée très ensoleillée".encode("mac-roman"), "十六日目".encode("shift-jis")]
)
def test_a_title_in_another_encoding_does_not_spoil_the_grid(title):
    found = reading(b"Day 16: " + title + b"\n\n" + MIRRORS.encode())
    assert found.puzzle.text == MIRRORS
    assert found.notes[0] == "Read the file as Latin-1, because it is not UTF-8."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("appended", [b"\n", "\nMerci à vous.\n".encode("cp1252")])
def test_a_marked_file_that_another_program_has_added_to_is_read(encoding, appended):
    assert reading(f"\ufeff{MIRRORS}".encode(encoding) + appended).puzzle.text == MIRRORS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["·", "…", "//..—.\n.....\\.\n", "..¦\n¥..\n", "# coding: mac-roman\n….\n"])
def test_short_punctuation_is_decoded_exactly(text, encoding):
    """Guessing an encoding by how much the result looks like prose goes wrong on texts like these."""
    notes = Notes()
    assert decode(text.encode(encoding), notes) == text
    assert notes == (
        ["Read the file as Windows-1252, because it is not UTF-8."] if encoding == "cp1252" else []
    )
