"""Mistakes in the turn table: each single wrong entry, and the usual ways to get several wrong together."""

from collections.abc import Iterable, Iterator
from itertools import product

from app.mirrors.grid import (
    BACKSLASH,
    DASH,
    EAST,
    HEADING_NAMES,
    NORTH,
    PIPE,
    SLASH,
    SOUTH,
    SYMBOLS,
    TURNS,
    WEST,
    Turns,
)
from app.mirrors.mistakes import Mistake, Variation
from app.text import listed

NAMES = {SLASH: "slash", BACKSLASH: "backslash", PIPE: "pipe", DASH: "dash"}
ALONG = {PIPE: (NORTH, SOUTH), DASH: (EAST, WEST)}
ACROSS = {PIPE: ALONG[DASH], DASH: ALONG[PIPE]}
LOST_BRANCH = (
    "A split makes two beams. Look for a return or break after the first, an 'or' that stops early, or one "
    "object that both beams share."
)

Entries = dict[tuple[int, int], tuple[int, ...]]  # a tile and a heading, and the headings that follow


def table_with(entries: Entries) -> Turns:
    """Return the right turn table, with these entries replaced."""
    return tuple(
        tuple(entries.get((tile, heading), onward) for heading, onward in enumerate(row))
        for tile, row in enumerate(TURNS)
    )


def _with(entries: Entries) -> Variation:
    return Variation(turns=table_with(entries))


def name_headings(headings: Iterable[int], conjunction: str = "and") -> str:
    return listed([HEADING_NAMES[heading] for heading in sorted(headings)], conjunction)


def _one_branch(splitter: int, branch: int) -> Entries:
    return {(splitter, heading): (branch,) for heading in ACROSS[splitter]}


def _wrong_headings(tile: int, heading: int) -> list[tuple[int, ...]]:
    right = TURNS[tile][heading]
    if tile not in ALONG:
        return [(other,) for other in range(4) if (other,) != right]
    if heading in ALONG[tile]:
        return [ACROSS[tile], ((heading + 2) % 4,)]
    return [(right[0],), (right[1],), (heading,)]


def single_entries() -> Iterator[Mistake]:
    for tile, heading in product(NAMES, range(4)):
        symbol, came, right = SYMBOLS[tile], HEADING_NAMES[heading], TURNS[tile][heading]
        look = f"Look at the case for {symbol} and a beam heading {came}."
        for onward in _wrong_headings(tile, heading):
            sent, ways = name_headings(onward), [_with({(tile, heading): onward})]
            if len(right) > 1 and onward != (heading,):
                sent = f"only {sent}"
            elif heading in ALONG.get(tile, ()) and len(onward) == 1:
                # Sent back along a splitter, a beam mostly retraces its path, which is much like losing it.
                sent += " or nowhere"
                ways.append(_with({(tile, heading): ()}))
            yield Mistake(
                "-".join([NAMES[tile], came, *(HEADING_NAMES[went] for went in onward)]),
                f"Sending a beam {sent} when it meets {symbol} heading {came}",
                f"{look} It should leave heading {name_headings(right)}.",
                *ways,
            )


def whole_pieces() -> Iterator[Mistake]:
    for upright, level in product(ALONG[PIPE], ALONG[DASH]):
        at_pipe, at_dash = HEADING_NAMES[upright], HEADING_NAMES[level]
        said = f"Following only one branch of a split: {at_pipe} at |, and {at_dash} at -"
        way = _with(_one_branch(PIPE, upright) | _one_branch(DASH, level))
        yield Mistake(f"only-{at_pipe}-and-{at_dash}", said, LOST_BRANCH, way)
    for side, turn in (("left", -1), ("right", 1)):
        said = f"Following only one branch of a split: the one that turns {side}"
        way = _with({(tile, came): ((came + turn) % 4,) for tile in ALONG for came in ACROSS[tile]})
        yield Mistake(f"only-turning-{side}", said, LOST_BRANCH, way)
    for tile, branches in ALONG.items():
        for branch in branches:
            went, way = HEADING_NAMES[branch], _with(_one_branch(tile, branch))
            said = f"Following only the {went} branch at {SYMBOLS[tile]}"
            yield Mistake(f"{NAMES[tile]}-only-{went}", said, LOST_BRANCH, way)
    for tile, other in ((SLASH, BACKSLASH), (BACKSLASH, SLASH)):
        yield Mistake(
            f"{NAMES[tile]}-as-{NAMES[other]}",
            f"Treating {SYMBOLS[tile]} as {SYMBOLS[other]}",
            "The two mirrors' cases are alike. / takes (dr, dc) to (-dc, -dr), and \\ takes it to (dc, dr).",
            _with({(tile, heading): TURNS[other][heading] for heading in range(4)}),
        )
    for tile, name in NAMES.items():
        yield Mistake(
            f"{name}-ignored",
            f"Treating {SYMBOLS[tile]} as an empty tile",
            f"The case for {SYMBOLS[tile]} is never taken. Check how the character is written, and escaped.",
            _with({(tile, heading): (heading,) for heading in range(4)}),
        )
    yield Mistake(
        "always-splits",
        "Splitting a beam that meets a splitter's pointy end",
        "A beam that runs along a splitter just passes. Look for the missing test of its heading.",
        _with({(tile, heading): ACROSS[tile] for tile in ALONG for heading in ALONG[tile]}),
    )
