import pytest
from hypothesis import given, settings

from app.gogen.answer import Outcome
from app.gogen.puzzle import Gogen
from app.gogen.solve import solve
from tests.examples import examples
from tests.gogen import plain
from tests.gogen.puzzles import gogens, random_gogen
from tests.samples import GOGEN, GOGEN_SOLUTION, THREE_SOLUTIONS, WIDE_OPEN


@settings(max_examples=examples(150))
@given(gogens)
def test_the_search_agrees_with_a_plain_backtracker(puzzle):
    verdict, expected = solve(puzzle), plain.backtrack(puzzle.givens, puzzle.words)
    assert all(plain.is_solution(solution, puzzle.givens, puzzle.words) for solution in verdict.solutions)
    assert len(set(verdict.solutions)) == min(len(expected), 100)
    assert (verdict.exact, verdict.more) == (len(expected) <= 100, len(expected) > 100)
    if verdict.exact:
        assert list(verdict.solutions) == expected
    assert all(len({solution[cell] for solution in expected}) <= 1 for cell in verdict.certain)
    assert not verdict.certain & verdict.differing


@pytest.mark.parametrize("seed", range(5))
def test_with_no_givens_the_eight_turns_and_flips_are_all_found(seed):
    puzzle = random_gogen(seed, clues=60, givens=0)
    verdict = solve(puzzle)
    assert verdict.exact
    assert len(verdict.solutions) in (8, 16, 32)
    assert all(plain.is_solution(solution, puzzle.givens, puzzle.words) for solution in verdict.solutions)


def test_a_doubled_letter_stays_on_its_cell():
    assert solve(Gogen.from_text(GOGEN + "HEEL")).solutions == (GOGEN_SOLUTION,)


def test_the_cells_that_differ_are_known():
    assert solve(Gogen.from_text(THREE_SOLUTIONS)).differing == {1, 5, 11}


def test_a_cell_is_not_certain_just_because_the_first_hundred_solutions_agree():
    verdict = solve(Gogen.from_text(WIDE_OPEN))
    assert len({solution[1] for solution in verdict.solutions}) == 1
    assert verdict.certain == {0}


def test_running_out_of_work_is_never_taken_for_a_proof():
    puzzle = Gogen.from_text(THREE_SOLUTIONS)
    verdicts = [solve(puzzle, work) for work in range(600)]
    headlines = {Outcome(puzzle, verdict, None, None).headline for verdict in verdicts}
    assert headlines == {"Undecided", "At least 2 solutions", "3 solutions"}
    assert verdicts[-1].exact
    assert any(verdict.status == "undecided" and verdict.solutions for verdict in verdicts)
