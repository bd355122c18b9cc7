import re

import pytest
from wordfreq import zipf_frequency

from app.gogen.dictionary import WITHDRAWN, puzzle_words
from app.gogen.explain import level, walk_through
from app.gogen.explain.logic import Technique
from app.gogen.setting.generate import LEVELS, generate
from app.gogen.solve import solve
from tests.examples import examples
from tests.gogen import plain
from tests.gogen.puzzles import generated

pytestmark = pytest.mark.xdist_group("generated")


def is_in_use(word):
    """Say whether a word occurs once in ten million words, by counts that owe nothing to our word lists."""
    return zipf_frequency(word, "en") >= 2


@pytest.mark.parametrize("seed", range(examples(4)))
@pytest.mark.parametrize("wanted", LEVELS)
def test_a_new_puzzle_has_one_solution_and_the_level_asked_for(wanted, seed):
    puzzle = generated(wanted, seed)
    (solution,) = plain.backtrack(puzzle.givens, puzzle.words, 2)
    steps = walk_through(puzzle, solve(puzzle), solution)
    assert level(steps) == wanted
    assert all(step.technique < Technique.TRIAL for step in steps)
    assert 8 <= len(puzzle.words) <= 14
    assert all(is_in_use(word) and not re.search(r"(.)\1", word) for word in puzzle.words)
    assert wanted == "hard" or re.sub("[A-Y]", "G", puzzle.givens) == "G.G.G.....G.G.G.....G.G.G"


def test_nearly_all_the_words_to_pick_from_are_in_use():
    rare = [word for word in puzzle_words() if not is_in_use(word)]
    assert len(rare) < 0.015 * len(puzzle_words())
    assert not any(map(is_in_use, ["QUOLT", "FABEL", "XYST"]))


def test_the_words_are_british_and_printable():
    words = set(puzzle_words())
    assert {"COLOUR", "CENTRE", "QUILT", "JINX"} <= words
    assert not words & {"COLOR", "CENTER", "FAUCET", "ARSE", "RAPED", "SEXIST", "MURDERS", "UGLIER", "IDIOTS"}


def test_a_withdrawn_word_is_never_drawn(monkeypatch):
    word = generated("easy", 0).words[0]
    monkeypatch.setattr("app.gogen.setting.generate.WITHDRAWN", {word})
    assert word not in generate("easy", 0).words
    assert "BLACKS" in WITHDRAWN
