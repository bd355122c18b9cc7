"""Random Gogens, whose clues are walks on a hidden board."""

import random
from functools import cache

from hypothesis import strategies as st

from app.gogen.puzzle import USUAL_GIVENS, Gogen
from app.gogen.setting.generate import generate
from tests.gogen.plain import ALPHABET, NEAR

generated = cache(generate)


def random_gogen(seed, clues=14, givens=None, spoiled=False):
    chance = random.Random(seed)
    board = chance.sample(ALPHABET, 25)
    words = []
    for _ in range(clues):
        cells = [chance.randrange(25)]
        for _ in range(chance.randint(2, 6)):
            cells.append(chance.choice(sorted(NEAR[cells[-1]])))
        words.append("".join(board[cell] for cell in cells))
    if spoiled:
        words.append("".join(chance.sample(ALPHABET, 2)))
    shown = USUAL_GIVENS if givens is None else chance.sample(range(25), givens)
    return Gogen.of("".join(letter if cell in shown else "." for cell, letter in enumerate(board)), words)


gogens = st.builds(
    random_gogen,
    seed=st.integers(0, 2**32),
    clues=st.integers(9, 22),
    givens=st.none() | st.integers(7, 25),
    spoiled=st.booleans(),
)
