"""The edits that are tried on Python, on programs in many styles."""

import io
import tokenize
import warnings
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.mirrors.tester.mend.edit import Edit, Place, Splice, applied, hunks, original_line
from app.mirrors.tester.mend.python.edits import MAKERS
from app.mirrors.tester.mend.python.scopes import Module
from tests.mirrors.programs import FOLDER

ODD = '''\
"""Façade."""; import sys
def f(x, *rest, é="→", **more): return x if (x  # why
    ) < 1 else f(x - 1) + len(f"{x!r:>{x}} {'a' if x else é}")
class C: n = 0; m = [[0] * 2] * 2
for _ in (): pass
\x0c
assert f(1) == 46
while (y := f(2)) and not y: y = [*rest] = ()
print(f(3))'''


def edits_of(text):
    module = Module("main.py", text, range(1000), {})
    return [edit for maker in MAKERS for edit in maker(module)]


def rows_of(text, edits):
    """Return the rows of the edits' hunks, with each change within a line between angle brackets."""
    return [
        (sign, number, "".join(f"<{piece}>" if at % 2 else piece for at, piece in enumerate(pieces)))
        for hunk in hunks({"main.py": text}, edits)
        for sign, number, pieces in hunk["rows"]
    ]


def comments_in(text):
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    return sorted(token.string for token in tokens if token.type == tokenize.COMMENT)


def compiles(text):
    with warnings.catch_warnings(action="ignore"):
        try:
            return bool(compile(text, "main.py", "exec"))
        except SyntaxError:
            return False


@pytest.mark.parametrize("path", sorted(FOLDER.glob("[!_]*.py")), ids=lambda path: path.stem)
def test_nearly_every_edit_is_sound_python_and_says_what_it_does(path):
    text = Path(path).read_text()
    sample = edits_of(text)[::25]
    copies = [applied({"main.py": text}, [edit])["main.py"] for edit in sample]
    assert sum(map(compiles, copies)) >= 0.85 * len(copies) > 0
    assert all(edit.says.count("`") % 2 == 0 and "\n" not in edit.says for edit in sample)


def test_an_odd_layout_keeps_its_comments_its_docstring_and_its_asserts():
    copies = [applied({"main.py": ODD}, [edit])["main.py"] for edit in edits_of(ODD)]
    sound = list(filter(compiles, copies))
    assert len(sound) > 50
    assert all(copy.startswith('"""Façade."""') and "assert f(1) == 46" in copy for copy in sound)
    assert all(comments_in(copy) == ["# why"] for copy in sound if "<" in copy.partition("# why")[2][:12])
    assert any(") <= 1 else" in copy for copy in sound)


@given(st.dictionaries(st.integers(0, 9), st.tuples(st.booleans(), st.integers(0, 3)), max_size=4))
def test_a_line_of_an_edited_file_is_traced_to_its_original(changes):
    text = "".join(f"{number}\n" for number in range(10))
    splices = [Splice(2 * at, 2 * at + 2 * drops, "new\n" * adds) for at, (drops, adds) in changes.items()]
    edits = [Edit(Place("main.py", 1), (splice,), 1, "") for splice in splices]
    edited = applied({"main.py": text}, edits).get("main.py", text).split()
    for number, line in enumerate(edited, 1):
        if line != "new":
            assert original_line("main.py", text, edits, number) == int(line) + 1
    rows = rows_of(text, edits)
    assert [line for sign, _, line in rows if sign == "-"] == [
        line for line in text.split() if line not in edited
    ]


def test_only_the_changed_part_of_a_line_stands_out():
    edit = Edit(Place("main.py", 1), (Splice(1, 5, ""), Splice(7, 7, "-")), 1, "")
    assert rows_of("x - 1, x\r\n", [edit]) == [("-", 1, "x< - 1>, <>x"), ("+", None, "x<>, <->x")]


def test_a_new_if_is_not_shown_between_an_old_if_and_its_continue():
    old = "if gone:\n  continue\n"
    edit = Edit(Place("main.py", 3), (Splice(len(old), len(old), "if seen:\n  continue\n"),), 1, "")
    rows = rows_of(f"{old}a\nb\nc\n", [edit])
    assert rows == [(" ", 2, "  continue"), ("+", None, "if seen:"), ("+", None, "  continue"), (" ", 3, "a")]
