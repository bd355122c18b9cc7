from itertools import combinations

import pytest

from app.gogen.puzzle import Gogen
from app.gogen.repair import diagnose
from app.gogen.solve import solve
from tests.gogen import plain
from tests.gogen.puzzles import random_gogen
from tests.samples import GOGEN, MISTYPED


@pytest.mark.parametrize(
    ("text", "before", "after", "within"),
    [
        (MISTYPED, "SAINTY", "SANITY", 1),
        (GOGEN.replace("LATEX", "LAETX"), "LAETX", "LATEX", 1),
        (GOGEN.replace("QUOTA", "QUOTH"), "QUOTH", "QUOTA", 3),
        (GOGEN.replace("MOULDING", "MOULDIMG"), "MOULDIMG", "MOULDING", 1),
        (GOGEN.replace("OVERLAYING", "OVRLAYING"), "OVRLAYING", "OVERLAYING", 1),
        (GOGEN.replace("C.T.R", "C.F.R"), "F", "T", 1),
        (GOGEN.replace("W.V.X", "X.V.W"), "X", "W", 1),
        (GOGEN + "PYJAMAS", "PYJAMAS", "", 1),
    ],
)
def test_the_slip_is_found_and_every_fix_leaves_one_solution(text, before, after, within):
    fixes = diagnose(Gogen.from_text(text)).fixes
    assert (before, after) in [(fix.before, fix.after) for fix in fixes[:within]]
    assert all(len(plain.backtrack(fix.puzzle.givens, fix.puzzle.words, 2)) == 1 for fix in fixes)


def test_the_conflict_is_a_smallest_one():
    def solvable(puzzle, words):
        return solve(Gogen(puzzle.givens, tuple(words))).solutions

    puzzles = [random_gogen(seed, clues=8, spoiled=True) for seed in range(14)]
    sizes = set()
    for puzzle in [puzzle for puzzle in puzzles if not solvable(puzzle, puzzle.words)]:
        diagnosis = diagnose(puzzle)
        sizes.add(len(diagnosis.conflict))
        assert diagnosis.smallest
        assert not solvable(puzzle, diagnosis.conflict)
        assert all(
            solvable(puzzle, fewer) for fewer in combinations(puzzle.words, len(diagnosis.conflict) - 1)
        )
    assert max(sizes) >= 3


def test_two_slips_give_a_conflict_and_no_false_fix():
    diagnosis = diagnose(Gogen.from_text(GOGEN + "WX\nJP"))
    assert len(diagnosis.conflict) == 1
    assert diagnosis.fixes == ()
