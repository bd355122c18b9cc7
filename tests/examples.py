"""With --quick, a test that tries many cases of one kind tries a fifth of them."""

import os

STEP = 5 if os.environ.get("QUICK_TESTS") else 1


def examples(many):
    return len(range(0, many, STEP))


def sample(cases):
    return list(cases)[::STEP]
