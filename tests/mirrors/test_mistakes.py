"""Each mistake, against a wrong solver written the way that a person would write it."""

import pytest
from hypothesis import given, settings

from app.mirrors.grid import Grid
from app.mirrors.mistakes import StateBudget
from app.mirrors.mistakes.catalogue import MISTAKES
from app.mirrors.mistakes.oracle import PAGE_WORK, Trial
from app.mirrors.mistakes.tracer import WrongTracer
from app.mirrors.mistakes.witness_grids import smallest_showing, stock_candidates, stock_grid, told_apart
from tests.examples import examples, sample
from tests.mirrors import plain
from tests.mirrors.grids import grids


def inside(rows, row, column):
    return 0 <= row < len(rows) and 0 <= column < len(rows[0])


def moves_before_looking(rows, first):
    seen, beams = set(), [first]
    while beams:
        row, column, down, right = beam = beams.pop()
        if beam not in seen:
            seen.add(beam)
            row, column = row + down, column + right
            if inside(rows, row, column):
                beams += [(row, column, *way) for way in plain.onward(rows[row][column], down, right)]
    return len({beam[:2] for beam in seen})


def counts_states(rows, first):
    return len(plain.search(rows, first))


def swaps_mirrors(rows, first):
    return len(
        plain.energized([row.replace("/", "x").replace("\\", "/").replace("x", "\\") for row in rows], first)
    )


def marks_before_checking_bounds(rows, first, marked=()):
    marked, seen, beams = set(marked), set(), [first]
    while beams:
        row, column, down, right = beam = beams.pop()
        marked.add((row, column))
        if inside(rows, row, column) and beam not in seen:
            seen.add(beam)
            beams += [(row + d, column + r, d, r) for d, r in plain.onward(rows[row][column], down, right)]
    return len(marked)


def outside(first):
    return {(first[0] - first[2], first[1] - first[3])}


WRONG_SOLVERS = {
    "Ignoring the first tile": moves_before_looking,
    "Counting (tile, direction) pairs": counts_states,
    "Swapping what /": swaps_mirrors,
    "Counting the position outside": lambda rows, first: len(plain.energized(rows, first) | outside(first)),
    "Counting the positions outside": marks_before_checking_bounds,
    "Counting every position outside": lambda rows, first: marks_before_checking_bounds(
        rows, first, outside(first)
    ),
}


def way_of(opening):
    (way,) = [mistake.ways[0] for mistake in MISTAKES if mistake.said.startswith(opening)]
    return way


@settings(max_examples=examples(25))
@given(grids)
def test_each_variation_gives_what_its_wrong_solver_gives(grid):
    rows = grid.text.split()
    starts, trial = plain.starts(rows), Trial(grid)
    for opening, solver in WRONG_SOLVERS.items():
        counts = {name: solver(rows, first) for name, first in starts.items()}
        way = way_of(opening)
        assert {name: trial.count(way, grid.start_named(name)) for name in starts} == counts
        assert trial.answers(way) == (counts["left-1"], max(counts.values()))


@settings(max_examples=examples(25))
@given(grids)
def test_leaving_out_starts(grid):
    counts, trial = plain.scan(grid.text.split()), Trial(grid)

    def gives(opening):
        return trial.best(way_of(opening))

    def best(rows, columns, sides=("top", "bottom", "left", "right")):
        names = [
            f"{side}-{n + 1}" for side in sides for n in (columns if side in ("top", "bottom") else rows)
        ]
        return max((counts[name] for name in names), default=0)

    rows, columns = range(grid.rows), range(grid.columns)
    assert gives("Leaving out the starts on the right") == best(rows, columns, ("top", "bottom", "left"))
    assert gives("Leaving out the last row") == best(rows[:-1], columns)
    assert gives("Leaving out the last column") == best(rows, columns[:-1])
    assert gives("Leaving out the starts of both") == best(rows[:-1], columns[:-1])
    assert gives("Entering the corners only from the top") == best(rows[1:-1], columns)
    assert gives("Entering the corners only from the left") == best(rows, columns[1:-1])


@pytest.mark.parametrize(("work", "all_tried"), [(PAGE_WORK, True), (10, False)])
def test_a_huge_grid_says_what_was_not_tried(work, all_tried):
    trial = Trial(Grid("./\n..\n"), work)
    assert (None not in [trial.best(mistake.ways[0]) for mistake in MISTAKES]) == all_tried


@settings(max_examples=examples(8))
@given(grids)
def test_counting_from_every_start_at_once_agrees_with_one_at_a_time(grid):
    for way in (way for mistake in MISTAKES for way in mistake.ways if not way.depends_on_order):
        tracer = WrongTracer(grid, way, StateBudget())
        counts = Trial(grid).counts(way)
        assert counts == tracer.counts() == {start: tracer.count(start) for start in counts}


def test_every_mistake_shows_on_a_small_grid_and_is_told_in_its_own_words():
    sides = {mistake.name: smallest_showing(mistake)[0].rows for mistake in sample(MISTAKES)}
    need_two_digits = {"energized-collides", "visited-collides"}
    assert {name for name, side in sides.items() if side > 4} == need_two_digits & set(sides)
    assert len({mistake.said for mistake in MISTAKES}) == len(MISTAKES)
    assert len({mistake.name for mistake in MISTAKES}) == len(MISTAKES)


def test_the_stock_grid_gives_nearly_every_mistake_answers_of_its_own():
    assert told_apart(stock_grid(), stock_candidates()) >= len(stock_candidates()) - 1
