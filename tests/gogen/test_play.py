import re

import pytest

from app.gogen.play import check, hint, is_finished, word_state
from app.gogen.puzzle import Gogen, cell_name, put
from app.gogen.setting.generate import generate
from app.gogen.solve import solve
from tests.gogen import plain
from tests.gogen.puzzles import random_gogen
from tests.samples import GOGEN, STALLS, THREE_SOLUTIONS, WIDE_OPEN

PUZZLES = {
    **{name: lambda text=text: Gogen.from_text(text) for name, text in
       {"easy": GOGEN, "stalls": STALLS, "three solutions": THREE_SOLUTIONS, "wide open": WIDE_OPEN}.items()},
    "new": lambda: generate("hard", 1),
    "sparse": lambda: random_gogen(1, clues=20, givens=3),
}  # fmt: skip


def follow_hints(puzzle, board):
    verdict, taken_out = solve(puzzle), 0
    for _ in range(30):
        if is_finished(puzzle, board):
            break
        which, why, where = (hint(puzzle, verdict, board, press) for press in (1, 2, 3))
        if which.wrong:
            board, taken_out = put(board, which.wrong[0], "."), taken_out + 1
            continue
        assert which.letter == why.letter == where.letter
        assert (which.cell, why.cell, which.sentences) == (None, None, [])
        assert why.sentences
        board = put(board, where.cell, where.letter)
    assert plain.is_solution(board, puzzle.givens, puzzle.words)
    return taken_out


@pytest.mark.parametrize("name", PUZZLES)
def test_hints_alone_finish_a_puzzle(name):
    puzzle = PUZZLES[name]()
    assert follow_hints(puzzle, puzzle.givens) == 0


@pytest.mark.parametrize(
    ("name", "cell", "letter"), [("easy", 1, "A"), ("stalls", 23, "E"), ("wide open", 24, "C")]
)
def test_a_wrong_letter_is_pointed_out_first(name, cell, letter):
    puzzle = PUZZLES[name]()
    board = put(puzzle.givens, cell, letter)
    assert hint(puzzle, solve(puzzle), board, 1).wrong == (cell,)
    assert follow_hints(puzzle, board) == 1


def test_the_second_press_does_not_name_the_cell():
    puzzle = Gogen.from_text(STALLS)
    why, where = (hint(puzzle, solve(puzzle), puzzle.givens, press) for press in (2, 3))
    assert cell_name(where.cell) not in " ".join(why.sentences).lower()


def test_check_marks_wrong_letters_and_names_no_others():
    puzzle = Gogen.from_text(GOGEN)
    advice = check(puzzle, solve(puzzle), "WMVAXE...." + puzzle.givens[10:])
    assert advice.wrong == (3, 5)
    assert re.findall(r"\b[A-Y]\b", " ".join(advice.sentences)) == ["A", "E"]


def test_any_solution_counts():
    puzzle = Gogen.from_text(THREE_SOLUTIONS)
    for solution in plain.backtrack(puzzle.givens, puzzle.words):
        assert is_finished(puzzle, solution)
        assert not check(puzzle, solve(puzzle), solution).wrong
    wide_open = Gogen.from_text(WIDE_OPEN)
    assert not check(wide_open, solve(wide_open), put(wide_open.givens, 24, "B")).wrong


@pytest.mark.parametrize(
    ("word", "state"), [("AB", "traced"), ("ABBA", "traced"), ("ABX", "open"), ("XAC", "broken")]
)
def test_a_words_state(word, state):
    assert word_state("AB.C" + "." * 21, word) == state
