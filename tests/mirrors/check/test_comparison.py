"""What Check says of a wrong program's map, held against what that program really does."""

import html
import random
import re
from itertools import combinations, product
from typing import NamedTuple

import pytest

from app.mirrors.grid import random_grid
from tests.examples import sample
from tests.mirrors import plain
from tests.samples import DAY_16, FULL_SIZE

MOVES = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}
NAMES = {move: name for name, move in MOVES.items()}
MOST_STARTS_TRIED = 40
MIDDLING = random_grid(30, 30, 0.2, 7).text
BLAME = re.compile(r"enters the [^.]*? at row (\d+), column (\d+) heading (\w+)\.([^<]*)")
KIND_BLAMED = re.compile(r"draw your map gets the (\S+) \w+ wrong")


def rightly(symbol, heading):
    return {NAMES[move] for move in plain.onward(symbol, *MOVES[heading])}


class Program(NamedTuple):
    """A plain search with a bug."""

    typos: tuple = ()  # each is a symbol, a heading, and the headings with which the beam leaves
    visits_tiles_once: bool = False
    ignores_first_tile: bool = False
    last_step: int = -1

    def onward(self, symbol, heading):
        wrong = [set(onward) for *entry, onward in self.typos if entry == [symbol, heading]]
        return wrong[0] if wrong else rightly(symbol, heading)

    def energized(self, rows, first):
        table = {entry: sorted(self.onward(*entry)) for entry in product("./\\|-", MOVES)}
        beams, seen, step = [(*first[:2], NAMES[first[2:]])], set(), 0
        while beams and step != self.last_step:
            entering, beams, step = beams, [], step + 1
            for row, column, heading in entering:
                key = (row, column) if self.visits_tiles_once else (row, column, heading)
                if 0 <= row < len(rows) and 0 <= column < len(rows[0]) and key not in seen:
                    seen.add(key)
                    symbol = "." if self.ignores_first_tile and step == 1 else rows[row][column]
                    beams += [
                        (row + MOVES[to][0], column + MOVES[to][1], to) for to in table[symbol, heading]
                    ]
        return {key[:2] for key in seen}

    def map(self, rows, part):
        """For part 2 on a large grid it tries only some starts, to save time."""
        starts = list(plain.starts(rows).values()) if part == "2" else [(0, 0, 0, 1)]
        starts = random.Random(0).sample(starts, min(len(starts), MOST_STARTS_TRIED))
        lit = max((self.energized(rows, first) for first in starts), key=len)
        return "".join(
            "".join(".#"[(row, column) in lit] for column in range(len(rows[0]))) + "\n"
            for row in range(len(rows))
        )


def with_typo(symbol, heading, *onward):
    return Program(typos=((symbol, heading, onward),))


TYPOS = [
    with_typo(symbol, heading, *onward)
    for symbol, heading, size in product("./\\|-", MOVES, range(5))
    for onward in combinations(MOVES, size)
    if set(onward) != rightly(symbol, heading)
]
OTHER_BUGS = [
    Program(visits_tiles_once=True),
    Program(ignores_first_tile=True),
    *(Program(last_step=step) for step in (1, 2, 3, 5, 8, 9, 13, 17, 21, 30, 100)),
]


def checked(client, link, drawn, part):
    reply = client.post(f"{link}/check", data={"output": drawn, "part": part}, follow_redirects=True)
    assert reply.status_code == 200
    return html.unescape(reply.text)


def falsehood(page, program, rows):
    """The blame on the page, if the program does not deserve it."""
    for kind in KIND_BLAMED.finditer(page):
        if kind[1].replace("empty", ".") not in [symbol for symbol, _, _ in program.typos]:
            return kind[0]
    if not (blame := BLAME.search(page)):
        return None
    symbol, heading = rows[int(blame[1]) - 1][int(blame[2]) - 1], blame[3]
    goes = program.onward(symbol, heading)
    yours = blame[4].partition("Yours")[2]
    stated = set(re.findall("|".join(MOVES), yours))
    if "does not" in yours:
        is_true = not stated & goes
    else:
        is_true = stated <= goes if re.search("^$|perhaps|something else", yours) else stated == goes
    return None if is_true and goes != rightly(symbol, heading) else blame[0]


def said(client, link_to, program, part="1", grid=DAY_16):
    return checked(client, link_to(grid), program.map(grid.split(), part), part)


@pytest.mark.parametrize(
    ("grid", "part", "typos"),
    [(DAY_16, "1", 60), (DAY_16, "2", 25), (MIDDLING, "1", 25), (MIDDLING, "2", 10)],
    ids=["example-1", "example-2", "middling-1", "middling-2"],
)
def test_no_blame_is_false_and_most_typos_are_found(client, link_to, grid, part, typos):
    rows, link = grid.split(), link_to(grid)
    programs = sample(random.Random(1).sample(TYPOS, typos) + OTHER_BUGS)
    pages = {program: checked(client, link, program.map(rows, part), part) for program in programs}
    assert {program: it for program, page in pages.items() if (it := falsehood(page, program, rows))} == {}
    wrong = [page for program, page in pages.items() if program.typos and "Your map is right" not in page]
    assert sum(bool(BLAME.search(page)) for page in wrong) >= len(wrong) / 2 > 0


@pytest.mark.parametrize("part", ["1", "2"])
def test_a_typo_that_is_no_usual_mistake_is_found_on_a_real_input(client, link_to, part):
    page = said(client, link_to, with_typo("|", "north", "west"), part, FULL_SIZE)
    assert re.search(
        r"the \| splitter at [^.]* heading north. It should carry on north. Yours goes west", page
    )


def test_a_fault_in_two_entries_is_found_with_its_start(client, link_to):
    page = said(client, link_to, Program(typos=(("|", "east", ("south",)), ("|", "west", ("south",)))), "2")
    assert "9 missing and 0 extra, from bottom-6" in page
    assert "| splitter at row 9, column 8 heading east. It should split north and south. Yours" in page


def test_a_usual_mistake_is_named_even_if_its_map_is_too_full_to_try_every_typo(client, link_to):
    typos = [("|", heading, ("east", "west")) for heading in ("north", "south")]
    typos += [("-", heading, ("north", "south")) for heading in ("east", "west")]
    page = said(client, link_to, Program(tuple(typos)), "2", FULL_SIZE)
    assert "Splitting a beam that meets a splitter's pointy end" in page


def test_a_beam_that_may_also_go_back_is_not_said_to_go_only_one_way(client, link_to):
    page = checked(client, link_to(".\\..\n..\\.\n"), "####\n....\n", "1")
    assert "It should turn south. Yours goes east, and perhaps another way too." in page


def test_a_beam_that_may_have_been_stopped_by_a_cap_gets_only_facts(client, link_to):
    page = said(client, link_to, Program(last_step=2))
    assert "passes on its way there is the | splitter at row 1, column 2." in page
    assert not re.search("should|Yours", page.partition("The earliest tile")[2].partition("<button")[0])


def test_nothing_is_blamed_from_a_start_that_does_not_draw_the_map(client, link_to):
    drawn = with_typo("/", "east", "south").map(DAY_16.split(), "2")
    reply = client.post(f"{link_to(DAY_16)}/check", data={"output": drawn, "part": "2"})
    elsewhere = re.sub(r"start=[\w-]+", "start=right-10", reply.location)
    assert [bool(BLAME.search(client.get(link).text)) for link in (reply.location, elsewhere)] == [
        True,
        False,
    ]


def test_nothing_is_blamed_when_some_mistakes_were_not_tried(client, link_to):
    page = said(client, link_to, with_typo("/", "east", "south"), grid=random_grid(150, 150, 0.1, 2).text)
    assert ("too large to try" in page, BLAME.search(page)) == (True, None)


def test_only_the_kind_of_piece_is_blamed_when_two_of_its_entries_draw_the_map(client, link_to):
    page = said(client, link_to, with_typo("/", "east", "east"), "2")
    assert (KIND_BLAMED.findall(page), BLAME.search(page)) == (["/"], None)
