import random
from itertools import combinations

import pytest

from app.gogen.answer import answer
from app.gogen.dictionary import is_word
from app.gogen.puzzle import Gogen
from app.gogen.repair import diagnose, find_conflict, questions
from app.gogen.solve import Budget, first_solutions
from tests.gogen import plain
from tests.gogen.puzzles import random_gogen
from tests.gogen.slipping import SLIPS, mended
from tests.samples import GOGEN, GOGEN_SOLUTION, MISTYPED, SLIPPED, STALLS, THREE_SOLUTIONS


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
        return first_solutions(Gogen(puzzle.givens, tuple(words)), 1, Budget(10**9))

    puzzles = [random_gogen(seed, clues=8, spoiled=True) for seed in range(14)]
    sizes = set()
    for puzzle in [puzzle for puzzle in puzzles if not solvable(puzzle, puzzle.words)]:
        conflict, is_smallest, _ = find_conflict(puzzle)
        sizes.add(len(conflict))
        assert is_smallest
        assert not solvable(puzzle, conflict)
        assert all(solvable(puzzle, fewer) for fewer in combinations(puzzle.words, len(conflict) - 1))
    assert max(sizes) >= 3


def test_two_slips_give_a_conflict_and_no_false_fix():
    diagnosis = diagnose(Gogen.from_text(GOGEN + "WX\nJP"))
    assert (len(diagnosis.conflict), diagnosis.smallest) == (1, True)
    assert diagnosis.fixes == ()


@pytest.mark.parametrize("kind", SLIPS)
def test_each_kind_of_slip_is_mended(kind):
    results = list(mended([Gogen.from_text(text) for text in (GOGEN, STALLS)], SLIPS[kind], random.Random(0)))
    assert len(results) >= 5
    assert results.count(False) <= 1


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        (GOGEN.replace("HERB\nJIG", "HERBJIG"), "HERBJIG", "HERB JIG"),
        (GOGEN.replace("W.V.X", "W..VX"), "V", "V"),
        (GOGEN.replace("W.V.X", "WAVQX"), "A Q", ""),
        (GOGEN.replace("STINGY", "STNIGY"), "STNIGY", "STINGY"),
        (GOGEN.replace("MOULDING", "MOULDNIG"), "MOULDNIG", "MOULDING"),
        (GOGEN.replace("QUOTA", "QUOAT"), "QUOAT", "QUOTA"),
    ],
)
def test_the_first_fix_carries_the_papers_text_whatever_the_status(text, before, after):
    fixes = answer(Gogen.from_text(text))["fixes"]
    assert (fixes[0]["from"], fixes[0]["to"], fixes[0]["text"]) == (before, after, GOGEN)
    assert all(is_word(word) for fix in fixes for word in fix["text"].split()[5:] if word not in text)


def test_a_slip_that_leaves_a_wrong_grid_is_doubted():
    found = answer(Gogen.from_text(SLIPPED))
    assert (found["status"], found["fixes"][0]["text"]) == ("unique", GOGEN)
    assert "".join(found["solutions"][0]) != GOGEN_SOLUTION
    assert "not in our dictionary" in found["notes"][-1]


def test_sound_puzzles_and_clues_that_are_not_words_are_left_in_peace():
    puzzles = [Gogen.from_text(GOGEN), Gogen.from_text(THREE_SOLUTIONS), *map(random_gogen, range(20))]
    assert [answer(puzzle)["fixes"] for puzzle in puzzles] == [[]] * len(puzzles)


def test_a_wrong_given_lists_every_letter_that_would_do():
    puzzle = Gogen.from_text(GOGEN.replace("W.V", "K.V"))
    would_do = [
        letter
        for letter in sorted(set(plain.ALPHABET) - set(puzzle.givens))
        if len(plain.backtrack(letter + puzzle.givens[1:], puzzle.words, 2)) == 1
    ]
    assert sorted(fix.after for fix in questions(diagnose(puzzle).fixes)[0]) == would_do == ["M", "W"]
