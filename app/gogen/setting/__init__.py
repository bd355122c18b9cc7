"""Setting a Gogen of any style, from common words or with the setter's own words in it.

`theme` finds the most of the setter's words that one board can hold. `generate` anneals a board until common
words can be traced on it too, and makes classic puzzles that have no theme. For the rest, `drafts` picks the
words and the givens, and this module keeps the best draft. `daily` seeds each day's puzzles with its date.
Drafts are counted and not timed, so a seed always gives the same puzzle.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple

from app.gogen.explain.logic import level_by_logic, placed_by_logic
from app.gogen.puzzle import CLASSIC, UBER, ULTRA, USUAL_GIVENS, Gogen, is_of_style, unplaced
from app.gogen.setting.drafts import Drafter, barred_words, words_to_add
from app.gogen.setting.generate import FEWEST_WORDS, LEVELS, anneal, pick_words
from app.gogen.setting.generate import generate as generate_classic
from app.gogen.setting.theme import Theme, most_that_fit, random_board_for

DRAFTS_A_BOARD, DRAFTS_A_THEMED_BOARD = 9, 2
BOARDS_COMPARED = 3
ENOUGH_DRAFTS, MOST_DRAFTS = 6, 12  # fewer are enough once the style, the givens and the level are right
FEWEST_UNUSED = 3  # in an Uber that is set here
MOST_ULTRA_GIVENS = {"easy": 7, "medium": 5, "hard": 4}
SWAPS_TRIED = 12


class Flaws(NamedTuple):
    """How a draft falls short. The worst flaw comes first, so that a better draft compares as less."""

    misses_style: bool
    extra_givens: int  # beyond the usual nine
    levels_short: int
    odd_givens: int
    odd_letters: int


def of_style(style: str, level: str, seed: int | str | None = None, *, is_daily: bool = False) -> Gogen:
    """Make a puzzle from common words alone. It always has the style and the level."""
    if style == CLASSIC:
        return generate_classic(level, seed, barred_words(is_daily=is_daily))
    drafts = _drafts((), style, level, random.Random(seed), is_daily=is_daily)
    return next(puzzle for puzzle, flaws in drafts if not any(flaws) and len(puzzle.words) >= FEWEST_WORDS)


def with_theme(theme: Theme, style: str, level: str, seed: int | None = None) -> Gogen:
    """Make a puzzle with one solution, which logic alone finds. It may fall short of the style or level."""
    drafts = _drafts(most_that_fit(theme), style, level, random.Random(seed))
    best, fewest = next(drafts)
    for made in range(1, MOST_DRAFTS):
        is_near = not (fewest.misses_style or fewest.extra_givens or fewest.levels_short)
        if not any(fewest) or (is_near and made >= ENOUGH_DRAFTS):
            break
        puzzle, flaws = next(drafts)
        if flaws < fewest:
            best, fewest = puzzle, flaws
    return best


def _drafts(
    theme: tuple[str, ...], style: str, level: str, chance: random.Random, *, is_daily: bool = False
) -> Iterator[tuple[Gogen, Flaws]]:
    def count_uncovered(board: str) -> int:
        return len(unplaced("".join([*theme, *words_to_add(board, is_daily=is_daily)])))

    while True:
        if theme:
            boards = [anneal(chance, random_board_for(theme, chance), theme) for _ in range(BOARDS_COMPARED)]
            board = min(boards, key=count_uncovered)
        else:
            board = anneal(chance)
            if style != UBER and count_uncovered(board):
                continue
        pool = words_to_add(board, is_daily=is_daily)
        for _ in range(DRAFTS_A_THEMED_BOARD if theme else DRAFTS_A_BOARD):
            puzzle = Drafter(board, level, theme, chance, pool).draft(style)
            yield puzzle, _flaws(puzzle, style, level)


def _flaws(puzzle: Gogen, style: str, level: str) -> Flaws:
    givens, unused = puzzle.given_count, len(puzzle.unused)
    _, reached = placed_by_logic(puzzle)
    return Flaws(
        not is_of_style(puzzle, style),
        max(givens - len(USUAL_GIVENS), 0),
        LEVELS.index(level) - LEVELS.index(reached),
        max(givens - MOST_ULTRA_GIVENS[level], 0) if style == ULTRA else abs(givens - len(USUAL_GIVENS)),
        max(FEWEST_UNUSED - unused, 0) if style == UBER else unused,
    )


def with_word_swapped(puzzle: Gogen, board: str, word: str) -> Gogen | None:
    """Swap a word for another common one, keeping the level and the letters in use if that can be done."""
    others, level = sorted(set(puzzle.words) - {word}), level_by_logic(puzzle)
    pool = [common for common in words_to_add(board) if common not in puzzle.words]
    rivals = [next(pick_words(pool, random.Random(), others), None) for _ in range(SWAPS_TRIED)]

    def loss(swapped: Gogen) -> tuple[bool, bool, int]:
        reached = level_by_logic(swapped)
        return reached is None, reached != level, abs(len(swapped.unused) - len(puzzle.unused))

    swaps = [puzzle.with_word_replaced(word, rival) for rival in dict.fromkeys(rivals) if rival]
    return min(swaps, key=loss, default=None)
