"""Classic Gogens: anneal a board until common words cover all its letters, then pick just enough of them.

Past days' puzzles are made again from their dates, so every draw from `chance` must stay as it is.
"""

import random
from collections.abc import Iterator

from app.gogen.dictionary import WITHDRAWN
from app.gogen.explain import level_by_logic
from app.gogen.puzzle import BLANK, LETTERS, USUAL_GIVENS, Gogen, put, usual_part
from app.gogen.setting.boards import anneal, common_words_on, picks
from app.gogen.solve import solve

LEVELS = ("easy", "medium", "hard")  # those that can be asked for; a fiendish puzzle needs a trial
FEWEST_WORDS, MOST_WORDS = 8, 14
FEWEST_GIVENS = 6
PICKS_A_BOARD = 25
CHECK_WORK = 5000


def generate(level: str, seed: int | str | None = None) -> Gogen:
    """A puzzle of that level, with one solution that logic alone finds. A seed always gives the same one."""
    chance = random.Random(seed)
    while True:
        words = common_words_on(board := anneal(chance))
        if set("".join(words)) != set(LETTERS):
            continue
        for _ in range(PICKS_A_BOARD):
            for puzzle in _drafts(board, words, level, chance):
                is_fit = FEWEST_WORDS <= len(puzzle.words) <= MOST_WORDS and WITHDRAWN.isdisjoint(
                    puzzle.words
                )
                if is_fit and level_by_logic(puzzle) == level:
                    return puzzle


def _drafts(board: str, words: list[str], level: str, chance: random.Random) -> Iterator[Gogen]:
    """Puzzles with one solution, each a step nearer to the level than the one before."""
    givens = usual_part(board)
    picked, chosen = picks(words, chance), list[str]()

    def is_sound(givens: str, words: list[str]) -> bool:
        covered = set("".join(words)) == set(LETTERS)
        return covered and solve(Gogen.of(givens, words), CHECK_WORK).status == "unique"

    for word in picked:
        chosen.append(word)
        if len(chosen) >= FEWEST_WORDS and is_sound(givens, chosen):
            break
    else:
        return
    for word in sorted(chosen, key=len):
        if len(chosen) > FEWEST_WORDS and is_sound(
            givens, fewer := [each for each in chosen if each != word]
        ):
            chosen = fewer
    yield Gogen.of(givens, chosen)

    if level == "easy":
        for word, _ in zip(picked, range(MOST_WORDS - len(chosen)), strict=False):
            chosen.append(word)
            yield Gogen.of(givens, chosen)
    elif level == "hard":
        for cell in chance.sample(USUAL_GIVENS, len(USUAL_GIVENS)):
            if len(set(givens) - {BLANK}) > FEWEST_GIVENS and is_sound(put(givens, cell, BLANK), chosen):
                givens = put(givens, cell, BLANK)
                yield Gogen.of(givens, chosen)
