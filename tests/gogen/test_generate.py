import re

import pytest

from app.gogen.dictionary import is_word, puzzle_words
from app.gogen.explain import level, walk_through
from app.gogen.explain.logic import Technique
from app.gogen.generate import LEVELS, generate
from app.gogen.solve import solve
from tests.gogen import plain


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("wanted", LEVELS)
def test_a_new_puzzle_has_one_solution_and_the_level_asked_for(wanted, seed):
    puzzle = generate(wanted, seed)
    (solution,) = plain.backtrack(puzzle.givens, puzzle.words, 2)
    steps = walk_through(puzzle, solve(puzzle), solution)
    assert level(steps) == wanted
    assert all(step.technique < Technique.TRIAL for step in steps)
    assert 8 <= len(puzzle.words) <= 14
    assert all(is_word(word) and not re.search(r"(.)\1", word) for word in puzzle.words)
    assert wanted == "hard" or re.sub("[A-Y]", "G", puzzle.givens) == "G.G.G.....G.G.G.....G.G.G"


def test_the_words_are_british_and_printable():
    words = set(puzzle_words())
    assert {"COLOUR", "CENTRE", "QUILT", "JINX"} <= words
    assert not words & {"COLOR", "CENTER", "FAUCET", "ARSE", "RAPED", "SEXIST", "MURDERS", "UGLIER", "IDIOTS"}
