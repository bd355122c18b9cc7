"""Read one text that was pasted into Check, whatever its form, and refuse it if it is a program's source.

static/js/source.js looks for source code before anything is posted, with the patterns given here. So they use
only what JavaScript has too, apart from possessive repeats and verbose layout, which are taken out for it.
"""

import json
import re
from functools import cache
from itertools import islice
from typing import NamedTuple

from app.mirrors.check.answers import certain_answers, line_without_answer
from app.mirrors.check.maps import WANTED, parse_map, split_map
from app.mirrors.check.numbers import Printed
from app.mirrors.check.positions import PAIR, Counts, is_about_answers, read_coordinates, read_counts
from app.mirrors.grid import Flags, Grid
from app.mirrors.scan import Scan
from app.reading import plain_characters, unwrap
from app.settings import Settings
from app.text import LONGEST_QUOTE, Notes, Offer, PuzzleError, shorten, whole

LAST_CHARACTERS = 20_000  # answers come at the end
SOURCE_CODE = "This looks like a program, and not like what it prints."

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
MOST_CHARACTERS = 20_000  # read at each end of a text
ENOUGH_STATEMENTS = 3
# The page adds this space to the end of a text once the user has said that it is not a program.
VOUCHED = "\u2003"


class Pasted(NamedTuple):
    answers: dict[int | None, int] | None  # by part, as `certain_answers` gives them
    text: str  # the text in which the answers were sought
    map: str | None = None  # the map's clean text
    counts: Counts | None = None


def read_pasted(
    output: str, scanned: Scan, right: tuple[int, int], beam: Flags, notes: Notes, settings: Settings
) -> Pasted:
    """`right` is each part's answer, and `beam` has the tiles that a list of coordinates should name."""
    if is_source_code(output):
        raise PuzzleError(SOURCE_CODE, offer=TO_TEST)
    grid, drawn, counts, trouble = scanned.grid, None, None, PuzzleError(WANTED)
    # Many programs print the grid before their map of it.
    text = plain_characters(output, notes).text.replace(grid.text, "\n" * grid.rows, 1)
    if parts := split_map(text, grid):
        map_lines, text = parts
        map_notes = Notes()  # shown only if the map can be read
        try:
            drawn = parse_map(unwrap(map_lines, map_notes, settings), map_notes, grid)
            notes.extend(map_notes)
        except PuzzleError as error:
            trouble = error
    elif counts := read_counts(text, notes, scanned):
        text = "\n".join(filter(is_about_answers, text[-LAST_CHARACTERS:].split("\n")))
    elif drawn := read_coordinates(text, notes, grid, beam):
        text = "\n".join(line for line in text[-LAST_CHARACTERS:].split("\n") if not PAIR.search(line))
    text = text[-LAST_CHARACTERS:]
    found = certain_answers(Printed(text), right)
    if not (drawn or counts):
        if found == {}:
            raise trouble
        if parts:
            notes.add(f"The map was not checked. {trouble}")
    if found is None:
        return Pasted(None, text, drawn, counts)
    answers = {part: number.value for part, number in found.items() if number.value >= 0}
    if found and not answers:
        negative = str(next(iter(found.values())).value)
        raise whole(output).error("a count cannot be negative.", max(output.rfind(negative), 0))
    if len(answers) == 1:
        (part,) = answers
        other = 1 if part == 2 else 2
        if line := line_without_answer(Printed(text), found[part], other):
            notes.add(f"Found no count for part {other} in '{shorten(line.strip(), LONGEST_QUOTE)}'.")
    return Pasted(answers, text, drawn, counts)


def is_source_code(text: str) -> bool:
    """Three statements make a program. Fewer do, if half of the lines are statements or expressions."""
    if text.endswith(VOUCHED):
        return False
    if len(text) >= 2 * MOST_CHARACTERS:
        text = text[:MOST_CHARACTERS] + text[-MOST_CHARACTERS:]
    lines = [line for line in TRACEBACK.sub("", text).split("\n") if line.strip()]
    statements = sum(bool(STATEMENT.match(line)) for line in lines)
    code = sum(bool(STATEMENT.match(line) or EXPRESSION.search(line)) for line in lines)
    return statements >= ENOUGH_STATEMENTS or (statements > 0 and 2 * code >= len(lines))


@cache
def rules_for_the_page() -> str:
    patterns = {"statement": STATEMENT, "expression": EXPRESSION, "traceback": TRACEBACK, "loop": LOOP}
    rules = {"mostCharacters": MOST_CHARACTERS, "enough": ENOUGH_STATEMENTS, "vouched": VOUCHED}
    return json.dumps(rules | {name: _for_javascript(pattern) for name, pattern in patterns.items()})


def _for_javascript(pattern: re.Pattern[str]) -> str:
    """Drop flags, layout and the + of possessive repeats. Escapes and character sets are kept whole."""
    layout = r"|\s" if pattern.flags & re.VERBOSE else ""
    piece = r"(\\.|\[(?:\\.|[^\]])+\])|([*+?}])\+|^\(\?\w+\)" + layout
    return re.sub(piece, lambda found: found[1] or found[2] or "", pattern.pattern)


def refuse_if_program(text: str, puzzle: object) -> None:
    """Refuse a program that holds no grid. Its / and | may have been read as a grid of one row or column."""
    is_one_line = isinstance(puzzle, Grid) and min(puzzle.tiles.shape) == 1
    if (puzzle is not None and not is_one_line) or not (is_source_code(text) and LOOP.search(text)):
        return
    if sum("." in row[0] for row in islice(ROW.finditer(text), 1000)) < 3:
        raise PuzzleError("This looks like a program, and holds no grid.", offer=TO_TEST)
