"""Read lists of positions: energized tiles, or starts with their counts.

Programs count from 0 or 1, and put the row or the column first. The reading that fits best wins, with a note.
"""

import re
from itertools import islice, product

import numpy as np

from app.mirrors.check.maps import map_text
from app.mirrors.check.numbers import parts_named
from app.mirrors.grid import EAST, HEADING_FROM, MOVES, NORTH, SOUTH, WEST, Flags, Grid, Start
from app.mirrors.mistakes import LOOPS, starts_in_order
from app.mirrors.scan import Scan
from app.text import Notes, PuzzleError, counted

INTEGER = re.compile(r"-?\d{1,9}+", re.ASCII)
COORDINATE = r"(?:\w{1,6}+ ?[:=] ?)?(-?\d{1,5}+)"
PAIR = re.compile(
    rf"""(?m)(?:^|(?<=[(\[{{"';]))[ \t]{{0,20}}+{COORDINATE}[, \t]++{COORDINATE}(?![\d.])""", re.A
)
BY_SIDE = re.compile(
    r"(?i)\W{0,9}+(?:from |start\W{1,3})?(top|bottom|left|right)\D{1,12}+(\d{1,5}+)"
    r"(?:,\1,\2)?\D{1,30}+(\d{1,9}+)\D{0,30}+",  # our own CSV names the side and the number again
    re.ASCII,
)
HEADING_WORDS = {
    NORTH: "north up n u ^",
    EAST: "east right e r >",
    SOUTH: "south down s d v",
    WEST: "west left w l <",
}
HEADING_OF = {word: heading for heading, words in HEADING_WORDS.items() for word in words.split()}
# The r of "r=3" is no heading, and nor is the > of an arrow.
HEADING_WORD = re.compile(rf"(?i)(?<![a-z])(?<![=-](?=>))({'|'.join(map(re.escape, HEADING_OF))})(?![a-z=])")
SIDE_OF = {heading: side for side, heading in HEADING_FROM.items()}
READINGS = tuple(product((False, True), (0, 1)))  # whether the column comes first, and the first number
FEWEST_ENTRIES = 3
ABOUT_ANSWERS = re.compile(r"(?i)answer|result|took|time|\bday|total|best|max")

Counts = dict[Start, int]
# Two coordinates, a heading or a move, and a count. A move has its axes in the order of the coordinates.
PlacedCount = tuple[int, int, int | tuple[int, int], int]


def is_about_answers(line: str) -> bool:
    """Return whether the line speaks of answers or timings, and so is no entry in a list of counts."""
    return bool(parts_named(line) or ABOUT_ANSWERS.search(line))


def _describe_reading(column_first: bool, base: int) -> str:
    return f"as {'(x, y)' if column_first else '(row, column)'}, counted from {base}"


def read_coordinates(text: str, notes: Notes, grid: Grid, right: Flags) -> str | None:
    """Return the clean text of the map that the coordinates make. Those outside the grid go on a border."""
    most = 16 * grid.tiles.size + 100  # a tile may be listed for each heading
    found = [match.groups() for match in islice(PAIR.finditer(text), most + 1)]
    if len(found) < FEWEST_ENTRIES:
        return None
    if len(found) > most:
        raise PuzzleError(f"The list has more than {most:,} positions, which is too many for this grid.")
    pairs, limits = np.array(found, np.int32), np.array([grid.rows + 1, grid.columns + 1])
    if 2 * np.count_nonzero(pairs.max(axis=1) <= limits.max()) <= len(pairs):
        return None  # most of the pairs are too large to be coordinates

    def drawn(column_first: bool, base: int) -> Flags:
        bordered = np.zeros(limits + 1, bool)
        positions = pairs[:, ::-1] if column_first else pairs
        rows, columns = (positions + 1 - base).clip(0, limits).T
        bordered[rows, columns] = True
        return bordered

    reading = max(READINGS, key=lambda reading: int((drawn(*reading)[1:-1, 1:-1] & right).sum()))
    notes.add(f"Read {counted(len(found), 'position')} {_describe_reading(*reading)}, which fits best.")
    bordered = drawn(*reading)
    return map_text(bordered if bordered.sum() > bordered[1:-1, 1:-1].sum() else bordered[1:-1, 1:-1])


def read_counts(text: str, notes: Notes, scanned: Scan) -> Counts | None:
    grid = scanned.grid
    lines = text.split("\n", 4 * len(grid.starts))
    lines = [line for line in lines if len(line) < 200 and not is_about_answers(line)]
    fewest = min(FEWEST_ENTRIES, max(sum(bool(line.strip()) for line in lines), 1))
    options, entries = _ways_to_read(text, lines, grid, fewest)
    if not options:
        return None

    def fit(how: str) -> tuple[int, int]:
        valid = [(start, count) for start, count in options[how].items() if start in scanned.by_start]
        return len(valid), sum(scanned.by_start[start] == count for start, count in valid)

    how = max(options, key=fit)
    if (known := fit(how)[0]) < fewest:
        return None
    notes.add(f"Read {counted(known, 'start')} {how}{', which fits best' if len(options) > 1 else ''}.")
    if strays := max(entries, len(options[how])) - known:
        notes.add(
            f"Left out {counted(strays, 'line')} that repeat a start, or name none that heads into the grid."
        )
    return {start: options[how][start] for start in grid.starts if start in options[how]}


def _ways_to_read(text: str, lines: list[str], grid: Grid, fewest: int) -> tuple[dict[str, Counts], int]:
    """Return the counts under a description of each way to read them, and how many lines name a start."""
    named = [match.groups() for line in lines if (match := BY_SIDE.fullmatch(line.strip()))]
    if len(named) >= fewest:
        first = 0 if any(int(number) == 0 for _, number, _ in named) else 1
        counts = {Start(side.lower(), int(at) + 1 - first): int(count) for side, at, count in named}
        return {f"by side, counted from {first}": counts}, len(named)
    placed = [entry for line in lines if (entry := _placed(line))]
    entries = len(named) or len(placed)
    if len(placed) >= fewest:
        return {_describe_reading(*how): _by_start(placed, grid, *how) for how in READINGS}, entries
    # What is left to try is a bare list with one count for every start.
    listed = text if text.count("\n") < 2 else "\n".join(lines)
    numbers = [int(match[0]) for match in islice(INTEGER.finditer(listed), len(grid.starts) + 1)]
    if len(numbers) != len(grid.starts) or re.search(r"\(|^\d++[, ]++\d++$", text, re.M):
        return {}, 0
    orders = {f"in the order {', then '.join(loops)}": starts_in_order(grid, loops) for loops in LOOPS}
    return {how: dict(zip(order, numbers, strict=True)) for how, order in orders.items()}, entries


def _placed(line: str) -> PlacedCount | None:
    numbers = list(map(int, INTEGER.findall(line)))
    if len(numbers) == 5 and abs(numbers[2]) + abs(numbers[3]) == 1:
        return numbers[0], numbers[1], (numbers[2], numbers[3]), numbers[4]
    if len(numbers) == 3 and (words := HEADING_WORD.findall(line)):
        return numbers[0], numbers[1], HEADING_OF[words[-1].lower()], numbers[2]
    return None


def _by_start(placed: list[PlacedCount], grid: Grid, column_first: bool, base: int) -> Counts:
    def row_first(one: int, other: int) -> tuple[int, int]:
        return (other, one) if column_first else (one, other)

    counts = {}
    for one, other, direction, count in placed:
        row, column = row_first(one - base, other - base)
        heading = direction if isinstance(direction, int) else MOVES.index(row_first(*direction))
        start = Start(SIDE_OF[heading], (column if heading in (NORTH, SOUTH) else row) + 1)
        # Some programs start on the edge tile, and some one step outside it.
        if (row, column) in (grid.entry(start), grid.outside(start, 1)):
            counts[start] = count
    return counts


def counts_text(counts: Counts) -> str:
    return "".join(f"{start},{count}\n" for start, count in counts.items())


def load_counts(text: str) -> Counts:
    return {Start(side, int(at)): int(count) for side, at, count in re.findall(r"(\w+)-(\d+),(-?\d+)", text)}
