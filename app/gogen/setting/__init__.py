"""Setting a Gogen of any style, with the setter's own words in it.

`theme` finds the most of those words that one board can hold. `boards` anneals such a board until common
words can be traced on it too. `drafts` picks the words and the givens, and `compose` keeps the best try.
`generate` makes classic puzzles with no theme, and `daily` makes each day's puzzles from its date.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple

from app.gogen.explain import level_by_logic
from app.gogen.puzzle import CLASSIC, UBER, ULTRA, USUAL_GIVENS, Gogen, count_givens, is_of_style, unplaced
from app.gogen.setting.boards import anneal, picks
from app.gogen.setting.drafts import Draft, words_to_add
from app.gogen.setting.generate import FEWEST_WORDS, LEVELS, generate
from app.gogen.setting.theme import Theme, board_for, most_that_fit

# The best of several drafts. Tries are counted and not timed, so a seed always gives the same puzzle.

DRAFTS_A_BOARD, DRAFTS_A_THEMED_BOARD = 9, 2
BOARDS_COMPARED = 3
ENOUGH_DRAFTS, MOST_DRAFTS = 6, 12  # the first if the style and the level are reached
FEWEST_UNUSED = 3  # in an Uber of our own
ULTRA_GIVENS = {"easy": 7, "medium": 5, "hard": 4}  # at most
SWAPS_TRIED = 12


class Flaws(NamedTuple):
    """The worst first."""

    misses_style: bool
    levels_short: int
    odd_givens: int
    unused: int


def _flaws(puzzle: Gogen, reached: str, level: str, style: str) -> Flaws:
    givens = count_givens(puzzle)
    return Flaws(
        not is_of_style(puzzle, style),
        LEVELS.index(level) - LEVELS.index(reached),
        max(givens - ULTRA_GIVENS[level], 0) if style == ULTRA else abs(givens - len(USUAL_GIVENS)),
        max(FEWEST_UNUSED - len(puzzle.unused), 0) if style == UBER else len(puzzle.unused),
    )


def _uncovered(board: str, words: tuple[str, ...]) -> int:
    return len(unplaced("".join([*words, *words_to_add(board)])))


def _drafts(
    words: tuple[str, ...], level: str, style: str, chance: random.Random
) -> Iterator[tuple[Flaws, Gogen]]:
    while True:
        boards = (anneal(chance, board_for(words, chance), words) for _ in range(BOARDS_COMPARED))
        board = min(boards, key=lambda each: _uncovered(each, words)) if words else anneal(chance)
        if not words and style != UBER and _uncovered(board, words):
            continue
        for _ in range(DRAFTS_A_THEMED_BOARD if words else DRAFTS_A_BOARD):
            puzzle, reached = Draft(board, level, words, chance).make(style)
            yield _flaws(puzzle, reached, level, style), puzzle


def of_style(style: str, level: str, seed: int | str | None = None) -> Gogen:
    """From common words alone, and always of that style and level."""
    if style == CLASSIC:
        return generate(level, seed)
    drafts = _drafts((), level, style, random.Random(seed))
    return next(puzzle for flaws, puzzle in drafts if not any(flaws) and len(puzzle.words) >= FEWEST_WORDS)


def with_theme(theme: Theme, style: str, level: str, seed: int | None = None) -> Gogen:
    """It has one solution, which logic alone finds. It may fall short of the style or the level."""
    tried = []
    for draft in _drafts(most_that_fit(theme), level, style, random.Random(seed)):
        tried.append(draft)
        flaws, puzzle = min(tried, key=lambda each: each[0])
        is_near = not (flaws.misses_style or flaws.levels_short)
        if not any(flaws) or len(tried) >= (ENOUGH_DRAFTS if is_near else MOST_DRAFTS):
            break
    return puzzle


def with_word_swapped(puzzle: Gogen, board: str, word: str) -> Gogen | None:
    """Another common word in its place: one that keeps the level and the letters, if any does."""
    others, level = sorted(set(puzzle.words) - {word}), level_by_logic(puzzle)
    pool = [each for each in words_to_add(board) if each not in puzzle.words]
    rivals = [next(picks(pool, random.Random(), others), None) for _ in range(SWAPS_TRIED)]

    def loss(swapped: Gogen) -> tuple[bool, bool, int]:
        reached = level_by_logic(swapped)
        return reached is None, reached != level, abs(len(swapped.unused) - len(puzzle.unused))

    swaps = [Gogen.of(puzzle.givens, [*others, rival]) for rival in dict.fromkeys(rivals) if rival]
    return min(swaps, key=loss, default=None)
