"""Backslashes in string literals, which may be escapes or, where people did not double them, cells."""

import re

from app.reading.notes import Notes
from app.text import Line

LINE_END = r"\A\\\n|\\n"
ESCAPE = r"(?:\\\\){1,8}+|\\(?:u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[\nnrt\"'])"
JSON_ESCAPE = rf"{ESCAPE}|\\/"
MEANINGS = {"n": "\n", "r": "", "t": "\t", "\n": ""}
ROW = re.compile(r"(?<!\S)[^\sA-Za-z]{2,}+(?!\S)")
# Languages differ in which quotes allow escapes: ` does in JavaScript but not in Go, and ' not in a shell.
SHORT, ANY = ('"', "'"), ('"', "'", '"""', "'''", "`", "<<")
WAYS = [(ESCAPE, SHORT), (ESCAPE, ANY), (ESCAPE, ('"',)), (ESCAPE, ())]


def unescaped(strings: dict[Line, str], notes: Notes, code: str = "") -> list[Line]:
    """Each string comes with its quote, or "" if it is raw. The first way that lines the rows up wins."""
    cooked = "\0".join(string.text for string, quote in strings.items() if quote)
    # If every backslash begins an escape, they are most likely all meant. But \/ is seldom one outside JSON.
    is_likeliest = code.startswith(("[", "{")) or "\\/" not in cooked.replace("\\\\", "")
    strict = [] if "\\" in re.sub(JSON_ESCAPE, "", cooked) else [(JSON_ESCAPE, ANY)]
    by_widths: dict[int, list[Line]] = {}
    for escape, quotes in [*strict, *WAYS] if is_likeliest else [*WAYS, *strict]:
        meant = [
            string.replace(escape if quote in quotes else LINE_END, _meaning) if quote else string
            for string, quote in strings.items()
        ]
        widths = {len(row) for string in meant for row in ROW.findall(string.text)}
        by_widths.setdefault(len(widths), meant)
        if len(widths) <= 1:
            break
    if (best := by_widths[min(by_widths)]) != list(strings):
        notes.add("Read escapes such as \\\\ and \\n as the characters that they stand for.")
    return best


def _meaning(escape: str) -> str:
    if escape[1] not in "ux":
        return MEANINGS.get(escape[1], escape[1::2])
    return chr(int(escape[2:], 16)).encode(errors="replace").decode()  # no page can carry half a pair
