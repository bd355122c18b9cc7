import random
import re
from functools import cache

import pytest

from app.gogen import play
from app.gogen.explain import next_steps
from app.gogen.explain.logic import Technique
from app.gogen.play import is_finished, word_state
from app.gogen.puzzle import CELLS, Gogen, cell_name, cells_in, put
from app.gogen.solve import solve
from tests.examples import examples
from tests.gogen import plain
from tests.gogen.puzzles import generated, random_gogen
from tests.samples import GOGEN, STALLS, THREE_SOLUTIONS, WIDE_OPEN

pytestmark = pytest.mark.xdist_group("generated")

PUZZLES = {
    "easy": lambda: Gogen.from_text(GOGEN),
    "stalls": lambda: Gogen.from_text(STALLS),
    "three solutions": lambda: Gogen.from_text(THREE_SOLUTIONS),
    "wide open": lambda: Gogen.from_text(WIDE_OPEN),
    "new": lambda: generated("hard", 1),
    "sparse": lambda: random_gogen(1, clues=20, givens=3),
}
verdict_on = cache(solve)
books_of = cache(play.hint_books)


def hint(puzzle, board, press):
    verdict = verdict_on(puzzle)
    solution = play.nearest_solution(puzzle, verdict, board)
    return play.hint(puzzle, verdict, board, solution, books_of(puzzle, verdict).get(solution, []), press)


def check(puzzle, board):
    verdict = verdict_on(puzzle)
    return play.check(puzzle, verdict, board, play.nearest_solution(puzzle, verdict, board))


def follow_hints(puzzle, board):
    taken_out = 0
    for _ in range(30):
        if is_finished(puzzle, board):
            break
        which, why, where = (hint(puzzle, board, press) for press in (1, 2, 3))
        if which.wrong:
            board, taken_out = put(board, which.wrong[0], "."), taken_out + 1
            continue
        assert which.letter == why.letter == where.letter
        assert (which.cell, why.cell, which.sentence, which.inferences) == (None, None, "", ())
        assert why.inferences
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
    assert hint(puzzle, board, 1).wrong == (cell,)
    assert follow_hints(puzzle, board) == 1


@pytest.mark.parametrize("name", PUZZLES)
def test_a_hint_is_true_of_the_players_own_board(name):
    puzzle, chance = PUZZLES[name](), random.Random(name)
    verdict, boards, overlooking = verdict_on(puzzle), examples(60), 0
    blanks = [cell for cell in CELLS if puzzle.givens[cell] == "."]
    for _ in range(boards):
        solution, left = (
            chance.choice(verdict.solutions),
            chance.sample(blanks, chance.randint(1, len(blanks))),
        )
        board = "".join("." if cell in left else solution[cell] for cell in CELLS)
        why, where = hint(puzzle, board, 2), hint(puzzle, board, 3)
        assert where.cell in left
        assert where.letter not in board
        assert not check(puzzle, put(board, where.cell, where.letter)).wrong
        if why.sentence == play.OVERLOOKS:
            overlooking += 1
        else:
            for inference in (*why.inferences, *where.inferences):
                assert set(inference.anchors) <= set(board + inference.supposed)
                assert not {*inference.letters, *inference.pencilled} & set(board)
                for mask in (inference.marked, inference.crossed, *inference.pencilled.values()):
                    assert set(cells_in(mask)) <= set(left)
        if next_steps(puzzle, board, verdict, solution)[-1].technique is Technique.TOUCH:
            assert (len(why.inferences), why.sentence) == (1, "")
    assert overlooking <= (boards / 5 if name == "sparse" else 0)


def test_the_second_press_does_not_name_the_cell():
    puzzle = Gogen.from_text(STALLS)
    why, where = (hint(puzzle, puzzle.givens, press) for press in (2, 3))
    assert cell_name(where.cell) not in " ".join(inference.text for inference in why.inferences).lower()


def test_check_marks_wrong_letters_and_names_no_others():
    puzzle = Gogen.from_text(GOGEN)
    advice = check(puzzle, "WMVAXE...." + puzzle.givens[10:])
    assert advice.wrong == (3, 5)
    assert re.findall(r"\b[A-Y]\b", advice.sentence) == ["A", "E"]


def test_any_solution_counts():
    puzzle = Gogen.from_text(THREE_SOLUTIONS)
    for solution in plain.backtrack(puzzle.givens, puzzle.words):
        assert is_finished(puzzle, solution)
        assert not check(puzzle, solution).wrong
    wide_open = Gogen.from_text(WIDE_OPEN)
    assert not check(wide_open, put(wide_open.givens, 24, "B")).wrong


@pytest.mark.parametrize(
    ("word", "state"), [("AB", "traced"), ("ABBA", "traced"), ("ABX", "open"), ("XAC", "broken")]
)
def test_a_words_state(word, state):
    assert word_state("AB.C" + "." * 21, word) == state
