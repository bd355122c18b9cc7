"""What part 1's beam meets on the grids that every program gets, by the plain tracer."""

from itertools import product

import pytest

from app.mirrors.tester import grids
from tests.mirrors import plain

PIECES = "/\\|-"
NORTH, EAST, SOUTH, WEST = HEADINGS = (-1, 0), (0, 1), (1, 0), (0, -1)
ROUNDS = [(EAST, SOUTH, WEST, NORTH), (SOUTH, EAST, NORTH, WEST)]


@pytest.fixture(scope="module", params=[None, (110, 110)], ids=["any size", "one size"])
def beams(request):
    ladder = grids.ladder_at(request.param) if request.param else grids.ladder()
    return [(rows := grid.text.split(), plain.search(rows, (0, 0, 0, 1))) for grid in ladder]


def walks(beams, tiles):
    """Yield each stretch of that many tiles of a beam, as (piece, heading) pairs, and whether it loops."""
    for rows, states in beams:
        paths = [[state] for state in states if rows[state[0]][state[1]] != "."]
        for _ in range(tiles - 1):
            paths = [[*path, state] for path in paths for state in after(rows, path[-1]) if state in states]
        for path in paths:
            yield (
                tuple((rows[state[0]][state[1]], state[2:]) for state in path),
                path[0] in after(rows, path[-1]),
            )


def after(rows, state):
    row, column, *heading = state
    return [
        (row + down, column + right, down, right) for down, right in plain.onward(rows[row][column], *heading)
    ]


def test_every_piece_is_entered_from_every_side_and_left_for_every_piece(beams):
    wanted = {
        ((piece, came), (beside, went))
        for piece, came, beside in product(PIECES, HEADINGS, PIECES)
        for went in plain.onward(piece, *came)
    }
    assert len(wanted) == 80
    assert wanted <= {walk for walk, _ in walks(beams, 2)}


def test_every_loop_of_four_tiles_that_a_beam_can_enter_is_run(beams):
    wanted = {
        tuple(zip(pieces, headings, strict=True))
        for headings, pieces in product(ROUNDS, product(PIECES, repeat=4))
        if all(headings[(at + 1) % 4] in plain.onward(pieces[at], *headings[at]) for at in range(4))
        and {"|", "-"} & set(pieces)
    }
    assert len(wanted) == 30
    assert wanted <= {walk for walk, is_loop in walks(beams, 4) if is_loop}


@pytest.mark.parametrize("splitter", "|-")
def test_the_shortest_loop_of_mirrors_through_a_splitter_is_run(beams, splitter):
    loops = ([piece for piece, _ in walk if piece in "|-"] for walk, is_loop in walks(beams, 6) if is_loop)
    assert [splitter] in loops
