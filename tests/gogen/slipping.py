"""Five kinds of slip in copying a puzzle, made at random."""

from app.gogen.answer import work_out
from app.gogen.puzzle import Gogen, put
from app.gogen.solve import solve
from tests.gogen.plain import ALPHABET, NEAR


def with_word(puzzle, old, new):
    return Gogen.of(puzzle.givens, [*(set(puzzle.words) - set(old)), new])


def letters_swapped(puzzle, chance):
    word = chance.choice(puzzle.words)
    at = chance.randrange(len(word) - 1)
    return with_word(puzzle, [word], word[:at] + word[at + 1] + word[at] + word[at + 2 :])


def letter_changed(puzzle, chance):
    word = chance.choice(puzzle.words)
    at = chance.randrange(len(word))
    return with_word(puzzle, [word], put(word, at, chance.choice(sorted(set(ALPHABET) - {word[at]}))))


def space_missed(puzzle, chance):
    at = chance.randrange(len(puzzle.words) - 1)
    return with_word(puzzle, puzzle.words[at : at + 2], "".join(puzzle.words[at : at + 2]))


def pick_given(puzzle, chance):
    return chance.choice([cell for cell, letter in enumerate(puzzle.givens) if letter != "."])


def wrong_given(puzzle, chance):
    letter = chance.choice(sorted(set(ALPHABET) - set(puzzle.givens)))
    return Gogen(put(puzzle.givens, pick_given(puzzle, chance), letter), puzzle.words)


def given_one_cell_off(puzzle, chance):
    cell = pick_given(puzzle, chance)
    to = chance.choice([other for other in sorted(NEAR[cell]) if puzzle.givens[other] == "."])
    return Gogen(put(put(puzzle.givens, to, puzzle.givens[cell]), cell, "."), puzzle.words)


SLIPS = {
    "letters swapped": letters_swapped,
    "a letter changed": letter_changed,
    "a space missed": space_missed,
    "a wrong given": wrong_given,
    "a given one cell off": given_one_cell_off,
}


def mended(puzzles, slip, chance, times=4):
    """For each slip that changes the answer, yield whether one of the first three fixes restores it."""
    for puzzle in puzzles:
        paper = solve(puzzle).solutions
        for _ in range(times):
            outcome = work_out(slip(puzzle, chance))
            if outcome.verdict.solutions != paper:
                yield any(solve(fix.puzzle).solutions == paper for fix in outcome.fixes[:3])
