"""Harder styles and a setter's own words, checked with the plain solver."""

import random
from datetime import date
from itertools import combinations

import pytest

from app.gogen.dictionary import cheerless_words, puzzle_words
from app.gogen.explain import level, walk_through
from app.gogen.explain.logic import Technique
from app.gogen.puzzle import STYLES, Gogen
from app.gogen.setting import of_style, with_theme, with_word_swapped
from app.gogen.setting.daily import level_on, puzzle_on
from app.gogen.setting.drafts import words_to_add
from app.gogen.setting.generate import LEVELS
from app.gogen.setting.theme import Theme, most_that_fit, read_theme, why_left_out
from app.gogen.solve import solve
from app.store import id_of
from app.text import PuzzleError
from tests.examples import examples, sample
from tests.gogen import plain
from tests.samples import GOGEN, GOGEN_SOLUTION

pytestmark = pytest.mark.xdist_group("past_days")

CROWDING = ("BACAD", "EAFAG", "HAIAJ")  # together, A would touch nine letters
# The ids of an easy, a medium and a hard day's puzzles in each style.
PAST_DAYS = {
    ("classic", date(2026, 3, 2)): "cb06251a4107d449b9a8",
    ("classic", date(2026, 3, 4)): "62cb4981a5d05fb7a38a",
    ("classic", date(2026, 3, 7)): "b8d03d88024bc201a407",
    ("uber", date(2026, 3, 2)): "dfcafd2a019c4707a749",
    ("uber", date(2026, 3, 4)): "19b64392c4795ae74507",
    ("uber", date(2026, 1, 25)): "d67827d301737d7641ea",
    ("ultra", date(2026, 3, 2)): "3e45bcefca77bdb48a69",
    ("ultra", date(2026, 3, 4)): "2f2a441d325351406c85",
    ("ultra", date(2026, 3, 21)): "f0abee88cc7a4b5ce1f5",
}


def level_without_trials(puzzle):
    (solution,) = plain.backtrack(puzzle.givens, puzzle.words, 2)
    steps = walk_through(puzzle, solve(puzzle), solution)
    assert all(step.technique < Technique.TRIAL for step in steps)
    return level(steps)


@pytest.mark.parametrize(
    ("style", "day"), sample((style, day) for style, day in PAST_DAYS if style != "classic")
)
def test_a_harder_style_has_its_shape_its_level_and_one_solution(style, day):
    puzzle, wanted = puzzle_on(day, style), level_on(day)
    unused = 25 - len(set("".join(puzzle.words)))
    given = "".join("." if letter == "." else "G" for letter in puzzle.givens)
    assert level_without_trials(puzzle) == wanted
    if style == "uber":
        assert (given, 1 <= unused <= 7) == ("G.G.G.....G.G.G.....G.G.G", True)
    else:
        assert (2 <= given.count("G") <= {"easy": 7, "medium": 5, "hard": 4}[wanted], unused) == (True, 0)


@pytest.mark.parametrize("seed", range(examples(1)))
@pytest.mark.parametrize(("style", "wanted"), sample(zip(STYLES, LEVELS[::-1], strict=True)))
def test_a_themed_puzzle_has_the_words_that_fit_and_one_solution(style, wanted, seed):
    theme = Theme(("OSWIN", *random.Random(seed).sample(puzzle_words(), 4)))
    puzzle = with_theme(theme, style, wanted, seed)
    assert set(most_that_fit(theme)) <= set(puzzle.words) <= {*theme.words, *puzzle_words()}
    assert LEVELS.index(level_without_trials(puzzle)) <= LEVELS.index(wanted)


def test_words_that_alone_leave_letters_free_to_swap_still_get_one_solution():
    assert level_without_trials(with_theme(Theme(("QXJVKW", "AA")), "classic", "easy", 0)) == "easy"


@pytest.mark.parametrize("seed", range(examples(3)))
def test_no_larger_choice_of_the_words_has_a_board(seed):
    words = random.Random(seed).sample([word for word in puzzle_words() if len(word) > 6], 5)
    kept = most_that_fit(Theme(tuple(words)))
    assert plain.is_solution(solve(Gogen.of("." * 25, kept)).solutions[0], "." * 25, kept)
    assert all(
        solve(Gogen.of("." * 25, more)).status == "none" for more in combinations(words, len(kept) + 1)
    )


def test_drafting_goes_on_rather_than_give_a_tenth_letter():
    # With this seed, the best of the first six drafts has twelve givens.
    assert with_theme(read_theme("Jose ONeil birthday"), "classic", "medium", 16).given_count == 9


def test_a_stroke_is_dropped_like_an_accent():
    assert read_theme("Søren Michał Đorđe Işık").words == ("SOREN", "MICHAL", "DORDE", "ISIK")


def test_a_star_beats_the_order_and_each_word_left_out_has_its_reason():
    assert most_that_fit(Theme(CROWDING)) == CROWDING[:2]
    theme = read_theme("bacad, eafag\n*haiaj; Zoe ABCDEACEBDA")
    assert why_left_out(theme, kept := most_that_fit(theme)) == {
        "EAFAG": "is out because A would have to touch nine letters",
        "ZOE": "has a Z, and a Gogen has only A to Y",
        "ABCDEACEBDA": "fits no board",
    }
    assert kept == ("BACAD", "HAIAJ")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("cake straße", "in STRAßE"),
        ("r2d2", "in R2D2"),
        ("x", "X does not"),
        ("zoo", "ZOO has a Z"),
        (" ".join(puzzle_words()[:11]), "word 11"),
    ],
)
def test_a_bad_list_names_the_word(typed, said):
    with pytest.raises(PuzzleError, match=said):
        most_that_fit(read_theme(typed))


def test_a_swap_changes_one_word_for_another_that_can_be_traced():
    puzzle = Gogen.from_text(GOGEN)
    swapped = with_word_swapped(puzzle, GOGEN_SOLUTION, "FABLE")
    assert (len(set(puzzle.words) ^ set(swapped.words)), "FABLE" in swapped.words) == (2, False)
    assert plain.is_solution(GOGEN_SOLUTION, swapped.givens, swapped.words)


@pytest.mark.parametrize(("style", "day"), sample(PAST_DAYS))
def test_a_past_day_keeps_its_puzzle_whatever_techniques_are_added(style, day):
    assert id_of(puzzle_on(day, style).text) == PAST_DAYS[style, day]


def test_names_are_spelt_as_in_a_crossword():
    assert read_theme("José* O\u2019Brien, Mary-Jane - d'Arcy.").text == "JOSE* OBRIEN MARYJANE DARCY"


def test_a_numbered_list_is_read_without_its_numbers():
    assert read_theme("1. cat\n2) dog\n • emu").text == "CAT DOG EMU"


@pytest.mark.parametrize(
    "typed",
    [
        "cake birthday *",
        "cake, birthday  * ,",
        "* cake\n* birthday *",
        "cake\n* birthday",
        "cake, * birthday",
    ],
)
def test_a_star_that_stands_alone_goes_to_its_word(typed):
    assert read_theme(typed).text == "CAKE BIRTHDAY*"


def test_added_words_suit_a_party():
    assert {"EXTREMIST", "EXTORT", "EXTORTING", "ENEMIES"} <= cheerless_words()
    board = "EXOMNSTRIABCDFGHJKLPQUVWY"
    assert "EXTORT" in set(words_to_add(board, is_daily=True)) - set(words_to_add(board))


@pytest.mark.parametrize("style", sample(STYLES))
def test_a_new_puzzle_leaves_out_the_cheerless_words(style, monkeypatch):
    drawn = frozenset(of_style(style, "easy", 1).words[:4])
    monkeypatch.setattr("app.gogen.setting.drafts.cheerless_words", lambda: drawn)
    assert drawn.isdisjoint(of_style(style, "easy", 1).words)
