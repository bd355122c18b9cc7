"""Texts within the limits that a careless reader would go over again and again."""

from tests.samples import GOGEN_GRID

API, FORM, PASTE, CHECK = "/api/solve", "/gogen/form", "/puzzles", "/check"
ROOM = 3_900_000
STRINGS = ('"ab"' + ',""' * 4999 + "\n") * 259
LONG_LIST = GOGEN_GRID + "\n" + ("AB " * 50 + "\n") * 100


def filling(piece):
    return piece * (ROOM // len(piece.encode()))


# For each kind: its route, and its text.
TEXTS = {
    "spaces in a row": (API, ".,." + " " * ROOM + "."),
    "unclosed here-documents": (API, ("<<" + "A" * 20 + "\n") * 4 + "." * ROOM),
    "many here-documents": (API, filling("<<A ")),
    "many strings": (API, STRINGS),
    "many strings, to Check": (CHECK, STRINGS),
    "many strings, to the form": (FORM, STRINGS),
    "blank lines in the form": (FORM, "AB" + "\n" * ROOM + "CD"),
    "notes after odd spaces": (API, "\xa0" * 12_000 + "\n" + "a: ./|\\-......\n" * 600),
    "a label on each line": (PASTE, "a: ./|\\-......\n" * 1200),
    "talk after words": (API, LONG_LIST + "\n" + "hello there\n" * 300),
    "talk before words": (API, "hello\n" * 120 + "\n" + LONG_LIST),
    "talk round a loose puzzle": (
        API,
        ".....\n" * 5 + "\nAB\nCD\nEF\n" + "abcdefghijklmnopqrstuvwxya\n" * 400,
    ),
    "damaged rows": (API, "abc def ../.\n" * 1600 + "…" + "," * 80_000),
    "long JSON": (API, '{"x":[' + filling("0,") + '0],"grid":["a: ./|......."]}'),
    "brackets": (API, filling("[]")),
    "unclosed comments": (API, '"' + filling("/* ")),
    "escapes": (API, '"' + filling("\\\\") + 'x"'),
    "escaped line ends": (API, '"' + filling("\\n.") + '"'),
    "invisible characters": (API, filling(".\u200b") + "x"),
    "HTML entities": (API, filling("&lt;") + "x"),
    "unclosed tags": (API, filling("<p ")),
    "fences": (API, filling("```a.")),
    "autocorrect": (API, filling("…–")),
    "nested prefixes": (API, ("> " * 400 + "..\n") * 4700),
    "a table's cells": (API, filling("| . ")),
}
