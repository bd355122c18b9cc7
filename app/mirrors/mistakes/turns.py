"""Mistakes in the turn table: each single wrong entry, and the usual ways to get several wrong together."""

from collections.abc import Iterator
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
from app.mirrors.mistakes import Mistake, Variation, mistake
from app.text import listed

NAMES = {SLASH: "slash", BACKSLASH: "backslash", PIPE: "pipe", DASH: "dash"}
ALONG = {PIPE: (NORTH, SOUTH), DASH: (EAST, WEST)}
ACROSS = {PIPE: ALONG[DASH], DASH: ALONG[PIPE]}
LOST_BRANCH = (
    "A split makes two beams. Look for a return or break after the first, an 'or' that stops early, or one "
    "object that both beams share."
)

Entries = dict[tuple[int, int], tuple[int, ...]]


def table_with(entries: Entries) -> Turns:
    return tuple(
        tuple(entries.get((tile, heading), onward) for heading, onward in enumerate(row))
        for tile, row in enumerate(TURNS)
    )


def _with(entries: Entries) -> Variation:
    return Variation(turns=table_with(entries))


def _named(headings: tuple[int, ...]) -> str:
    return listed([HEADING_NAMES[heading] for heading in headings])


def _one_branch(splitter: int, branch: int) -> Entries:
    return {(splitter, heading): (branch,) for heading in ACROSS[splitter]}


def single_entries() -> Iterator[Mistake]:
    for tile, heading in product(NAMES, range(4)):
        right = TURNS[tile][heading]
        wrong: list[tuple[int, ...]]
        if tile not in ALONG:
            wrong = [(other,) for other in range(4) if (other,) != right]
        elif heading in ALONG[tile]:
            wrong = [ACROSS[tile], ((heading + 2) % 4,)]
        else:
            wrong = [(right[0],), (right[1],), (heading,)]
        for onward in wrong:
            case = f"{SYMBOLS[tile]} and a beam heading {HEADING_NAMES[heading]}"
            # Sent back along a splitter, a beam mostly retraces its path, so that is much like losing it.
            is_lost = tile in ALONG and heading in ALONG[tile] and len(onward) == 1
            only = "only " if len(right) > 1 and onward != (heading,) else ""
            sent = f"{only}{_named(onward)}{' or nowhere' if is_lost else ''}"
            yield mistake(
                "-".join([NAMES[tile], *(HEADING_NAMES[each] for each in (heading, *onward))]),
                f"Sending a beam {sent} when it meets {SYMBOLS[tile]} heading {HEADING_NAMES[heading]}",
                f"Look at the case for {case}. It should leave heading {_named(right)}.",
                *(_with({(tile, heading): each}) for each in ([onward, ()] if is_lost else [onward])),
            )


def whole_pieces() -> Iterator[Mistake]:
    for upright, level in product(ALONG[PIPE], ALONG[DASH]):
        yield mistake(
            f"only-{HEADING_NAMES[upright]}-and-{HEADING_NAMES[level]}",
            f"Following only one branch of a split: {_named((upright,))} at |, and {_named((level,))} at -",
            LOST_BRANCH,
            _with(_one_branch(PIPE, upright) | _one_branch(DASH, level)),
        )
    for side, turn in (("left", -1), ("right", 1)):
        entries: Entries = {(tile, each): ((each + turn) % 4,) for tile in ALONG for each in ACROSS[tile]}
        said = f"Following only one branch of a split: the one that turns {side}"
        yield mistake(f"only-turning-{side}", said, LOST_BRANCH, _with(entries))
    for tile, branches in ALONG.items():
        for branch in branches:
            said = f"Following only the {HEADING_NAMES[branch]} branch at {SYMBOLS[tile]}"
            yield mistake(
                f"{NAMES[tile]}-only-{HEADING_NAMES[branch]}",
                said,
                LOST_BRANCH,
                _with(_one_branch(tile, branch)),
            )
    for tile, other in ((SLASH, BACKSLASH), (BACKSLASH, SLASH)):
        yield mistake(
            f"{NAMES[tile]}-as-{NAMES[other]}",
            f"Treating {SYMBOLS[tile]} as {SYMBOLS[other]}",
            "The two mirrors' cases are alike. / takes (dr, dc) to (-dc, -dr), and \\ takes it to (dc, dr).",
            _with({(tile, heading): TURNS[other][heading] for heading in range(4)}),
        )
    for tile, name in NAMES.items():
        yield mistake(
            f"{name}-ignored",
            f"Treating {SYMBOLS[tile]} as an empty tile",
            f"The case for {SYMBOLS[tile]} is never taken. Check how the character is written, and escaped.",
            _with({(tile, heading): (heading,) for heading in range(4)}),
        )
    yield mistake(
        "always-splits",
        "Splitting a beam that meets a splitter's pointy end",
        "A beam that runs along a splitter just passes. Look for the missing test of its heading.",
        _with({(tile, heading): ACROSS[tile] for tile in ALONG for heading in ALONG[tile]}),
    )
