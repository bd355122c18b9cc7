"""What Check says about a wrong map, compared with what the program that drew it really does."""

import html
import random
import re
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.mirrors.beam import trace
from app.mirrors.check.comparison import Comparison
from app.mirrors.check.maps import TheirMap
from app.mirrors.grid import PART_ONE, Grid, random_grid
from app.mirrors.mistakes.oracle import Trial
from tests.examples import sample
from tests.mirrors import plain
from tests.mirrors.grids import grids
from tests.samples import DAY_16, FULL_SIZE

MOVES = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}
NAMES = {move: name for name, move in MOVES.items()}
MOST_STARTS_TRIED = 40
MIDDLING = random_grid(30, 30, 0.2, 7).text
BLAME = re.compile(r"enters the [^.]*? at row (\d+), column (\d+) heading (\w+)\.([^<]*)")
KIND_BLAMED = re.compile(r"draw your map gets the (\S+) \w+ wrong")


@given(grids, st.integers(0, 2**32))
def test_missing_extra_and_earliest_agree_with_a_plain_search(grid, seed):
    theirs = np.random.default_rng(seed).random(grid.tiles.shape) < 0.8
    claimed, steps = set(zip(*np.nonzero(theirs), strict=True)), plain.search(grid.text.split(), (0, 0, 0, 1))
    energized = {state[:2] for state in steps}
    comparison = Comparison(grid, trace(grid, PART_ONE), theirs)
    assert comparison.counts == (len(energized - claimed), len(claimed - energized))
    lacking = [(step, state[:2]) for state, step in steps.items() if state[:2] not in claimed]
    assert comparison.first_missing == (min(lacking)[1] if lacking else None)
    assert bool(comparison.explanation()) == (energized != claimed)


@pytest.mark.parametrize(
    ("theirs", "said"),
    [
        ("...\n...\n", "It is the first tile"),
        ("###\n...\n", "passes on its way there is the \\ mirror at row 1, column 2."),
        ("##.\n.##\n", "passes on its way there is the - splitter at row 2, column 2."),
        ("#..\n...\n", "passes on its way there is the - splitter at row 1, column 1."),
        (
            "###\n###\n",
            "The first extra tile from the top is row 1, column 3. The true beam never reaches it.",
        ),
    ],
)
def test_without_a_proof_only_facts_are_given(theirs, said):
    grid = Grid("-\\.\n.-.\n")
    assert said in Comparison(grid, trace(grid, PART_ONE), TheirMap(theirs).energized(grid)).explanation()[-1]


@pytest.mark.parametrize(
    ("grid", "said"),
    [
        (
            ".-...\n",
            "The last piece that the true beam passes on its way there is the - splitter at row 1, column 2.",
        ),
        ("....|\n", "The true beam goes straight there from the edge."),
    ],
)
def test_empty_tiles_before_a_missing_one_are_passed_over(grid, said):
    comparison = Comparison(
        Grid(grid), trace(Grid(grid), PART_ONE), TheirMap("####.\n").energized(Grid(grid))
    )
    assert (comparison.marked, comparison.explanation()[-1]) == ((0, 4), said)


def right_headings(symbol, heading):
    return {NAMES[move] for move in plain.onward(symbol, *MOVES[heading])}


class Program(NamedTuple):
    """A plain search with a bug."""

    typos: tuple = ()  # each is a symbol, a heading, and the headings with which the beam leaves
    visits_tiles_once: bool = False
    ignores_first_tile: bool = False
    last_step: int = -1

    def onward(self, symbol, heading):
        wrong = [set(onward) for *entry, onward in self.typos if entry == [symbol, heading]]
        return wrong[0] if wrong else right_headings(symbol, heading)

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

    def map(self, rows, part, best_start=None):
        """Return the map that the program prints. To save time, part 2 tries some starts or a given one."""
        starts = list(plain.starts(rows).values()) if part == "2" else [(0, 0, 0, 1)]
        if best_start:
            starts = [plain.starts(rows)[best_start]]
        starts = random.Random(0).sample(starts, min(len(starts), MOST_STARTS_TRIED))
        best = max((self.energized(rows, first) for first in starts), key=len)
        return "".join(
            "".join("#" if (row, column) in best else "." for column in range(len(rows[0]))) + "\n"
            for row in range(len(rows))
        )


def with_typo(symbol, heading, *onward):
    return Program(typos=((symbol, heading, onward),))


TYPOS = [
    with_typo(symbol, heading, *onward)
    for symbol, heading, size in product("./\\|-", MOVES, range(5))
    for onward in combinations(MOVES, size)
    if set(onward) != right_headings(symbol, heading)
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
    """Return the blame on the page, if the program does not deserve it."""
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
    return None if is_true and goes != right_headings(symbol, heading) else blame[0]


def said(client, link_to, program, part="1", grid=DAY_16, best_start=None):
    return checked(client, link_to(grid), program.map(grid.split(), part, best_start), part)


@pytest.fixture
def mistakes_traced_once(monkeypatch):
    """Reuse each mistake's map and counts, which depend on the grid and not on the map that is pasted.

    Reuse spends none of the work limit, so this suits only grids that are too small to reach that limit.
    """
    known = {}

    def remembering(method):
        def remembered(trial, *arguments):
            key = (method, trial.grid, *arguments)
            if key not in known:
                known[key] = method(trial, *arguments)
            return known[key]

        return remembered

    monkeypatch.setattr(Trial, "energized", remembering(Trial.energized))
    monkeypatch.setattr(Trial, "counts", remembering(Trial.counts))


@pytest.mark.usefixtures("mistakes_traced_once")
@pytest.mark.parametrize(
    ("grid", "part", "typos"),
    [(DAY_16, "1", 60), (DAY_16, "2", 25), (MIDDLING, "1", 25), (MIDDLING, "2", 10)],
    ids=["example-1", "example-2", "middling-1", "middling-2"],
)
def test_no_blame_is_false_and_most_typos_are_found(client, link_to, grid, part, typos):
    rows, link = grid.split(), link_to(grid)
    programs = sample(random.Random(1).sample(TYPOS, typos) + OTHER_BUGS)
    pages = {program: checked(client, link, program.map(rows, part), part) for program in programs}
    for program, page in pages.items():
        assert falsehood(page, program, rows) is None, program
    wrong = [page for program, page in pages.items() if program.typos and "Your map is right" not in page]
    assert sum(bool(BLAME.search(page)) for page in wrong) >= len(wrong) / 2 > 0


@pytest.mark.parametrize(("part", "start"), [("1", "left-1"), ("2", "bottom-98")])
def test_a_typo_that_is_no_usual_mistake_is_found_on_a_real_input(client, link_to, part, start):
    page = said(client, link_to, with_typo("|", "north", "west"), part, FULL_SIZE, start)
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
    page = said(client, link_to, Program(tuple(typos)), "2", FULL_SIZE, "left-25")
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
    assert BLAME.search(client.get(reply.location).text)
    assert not BLAME.search(client.get(elsewhere).text)


def test_nothing_is_blamed_when_some_mistakes_were_not_tried(client, link_to):
    page = said(client, link_to, with_typo("/", "east", "south"), grid=random_grid(150, 150, 0.1, 2).text)
    assert ("too large to try" in page, BLAME.search(page)) == (True, None)


def test_only_the_kind_of_piece_is_blamed_when_two_of_its_entries_draw_the_map(client, link_to):
    page = said(client, link_to, with_typo("/", "east", "east"), "2")
    assert (KIND_BLAMED.findall(page), BLAME.search(page)) == (["/"], None)
