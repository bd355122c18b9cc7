"""Telling a program's source from what it prints.

static/js/source.js does the same before anything is posted, with these patterns. So they use only what
JavaScript has too, but for possessive repeats and the verbose layout, which `rules_for_the_page` takes out.
"""

import json
import re
from functools import cache
from itertools import islice

from app.mirrors.grid import Grid
from app.text import Offer, PuzzleError

STATEMENT = re.compile(
    r"""(?mx) ^[ \t]{0,40}+(?:
        (?:async\ |pub\ |export\ )?(?:def|fn|func|function|fun|class|struct|impl)\ \w++.{0,200}[(:{]
      | (?:import|using|use|package|require|module)\ [\w{*"'(] | from\ [\w.]++\ import
      | \#include | \(def\w*+\ [\w(]
      | (?:const|let|var|val|my|local)\ .{1,200}=(?!\ \d++$)
      | \w++\ ::\ [A-Z(\[] | main\ = | (?:public|private|static|int|void)\ .{1,200}[{;]$
      | (?:for|while|if|elif|with)[\ (].{1,200}[:{]$ | return\b
      | (?:puts|until|next\ unless|next\ if)\ [\w(] | .{0,200}(?:\bopen|[Rr]ead\w{0,12})\((?:["']|0\))
      | (?:print|println!?|printf|puts|console\.log|System\.out\.print\w*+|fmt\.Print\w*+)\ ?[("$]
    )"""
)
EXPRESSION = re.compile(r"(?m)^[ \t]{0,40}+[\w.,\[\] ]{1,60}? [-+|:]?= .{0,200}\w\(|[;{}][ \t]*+$")
TRACEBACK = re.compile(r'(?m)^ +File ".*\n.*')
ROW = re.compile(r"[./\\|-]{5,}+")
LOOP = re.compile(r"\b(?:for|while|loop|return)\b")
TO_TEST = Offer("Test it in your browser", "/mirrors/program")
MOST_CHARACTERS = 20_000  # of each end
ENOUGH_STATEMENTS = 3
# The page ends a text with this space once the user has said that it is no program.
VOUCHED = "\u2003"


def is_source_code(text: str) -> bool:
    """Three statements are enough, or fewer if they and their like make up half of the text."""
    if text.endswith(VOUCHED):
        return False
    text = TRACEBACK.sub(
        "", text if len(text) < 2 * MOST_CHARACTERS else text[:MOST_CHARACTERS] + text[-MOST_CHARACTERS:]
    )
    lines = [line for line in text.split("\n") if line.strip()]
    statements = sum(bool(STATEMENT.match(line)) for line in lines)
    code = sum(bool(STATEMENT.match(line) or EXPRESSION.search(line)) for line in lines)
    return statements >= ENOUGH_STATEMENTS or (statements > 0 and 2 * code >= len(lines))


@cache
def rules_for_the_page() -> str:
    patterns = {"statement": STATEMENT, "expression": EXPRESSION, "traceback": TRACEBACK, "loop": LOOP}
    rules = {"mostCharacters": MOST_CHARACTERS, "enough": ENOUGH_STATEMENTS, "vouched": VOUCHED}
    return json.dumps(rules | {name: _for_javascript(pattern) for name, pattern in patterns.items()})


def _for_javascript(pattern: re.Pattern[str]) -> str:
    """Escapes and sets of characters are stepped over, since nothing in them is layout or a repeat."""
    layout = r"|\s" if pattern.flags & re.VERBOSE else ""
    piece = r"(\\.|\[(?:\\.|[^\]])+\])|([*+?}])\+|^\(\?\w+\)" + layout
    return re.sub(piece, lambda found: found[1] or found[2] or "", pattern.pattern)


def refuse_if_program(text: str, puzzle: object) -> None:
    """One that holds no grid. Its symbols, such as '/' and '|', may have been read as a row or a column."""
    is_read = puzzle is not None and not (isinstance(puzzle, Grid) and min(puzzle.tiles.shape) == 1)
    if is_read or not (is_source_code(text) and LOOP.search(text)):
        return
    if sum("." in row[0] for row in islice(ROW.finditer(text), 1000)) < 3:
        raise PuzzleError("This looks like a program, and holds no grid.", offer=TO_TEST)
