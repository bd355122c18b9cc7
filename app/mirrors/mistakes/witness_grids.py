"""Small grids that show one mistake, or that tell several apart.

When the catalogue grows, improve test-grid.txt with this command, which takes a number of tries:
python -m app.mirrors.mistakes.witness_grids 2000
"""

import random
import sys
from collections import Counter
from functools import cache, lru_cache
from itertools import product
from pathlib import Path

from app.mirrors.grid import SYMBOLS, Grid, random_grid
from app.mirrors.mistakes import RIGHT, Candidates, Mistake
from app.mirrors.mistakes.catalogue import MISTAKES
from app.mirrors.mistakes.oracle import Answers, Trial
from app.mirrors.shrink import shrunk

FILE = Path(__file__).with_name("test-grid.txt")
WAYS_TRIED = 1200  # to choose one grid, which takes about a second
GRIDS_A_SIZE = {3: 400, 4: 150, 5: 60, 6: 40, 8: 30, 12: 30, 13: 30, 16: 30}


@cache
def stock_grid() -> Grid:
    return Grid(FILE.read_text())


def stock_candidates() -> Candidates:
    """Return all mistakes but those that miss some starts, which show only if they miss the best one."""
    wanted = [mistake for mistake in MISTAKES if not (mistake.ways[0].skips or mistake.ways[0].wrong_way)]
    # Take at most eight ways of each, evenly spaced.
    return {mistake: list(mistake.ways[:: len(mistake.ways) // 8 + 1]) for mistake in wanted}


def told_apart(grid: Grid, candidates: Candidates) -> float:
    """Count the candidates that give answers of their own, each by the share of its ways that do.

    A way that gives the right answers counts against the grid, since it would pass for no mistake at all.
    """
    trial = Trial(grid)
    right = trial.answers(RIGHT)
    answers = [[trial.answers(way) for way in ways] for ways in candidates.values()]
    owners = Counter(pair for pairs in answers for pair in set(pairs))

    def score(pair: Answers) -> int:
        return -1 if pair == right else int(owners[pair] == 1)

    return sum(sum(map(score, pairs)) / len(pairs) for pairs in answers)


def telling_grid(candidates: Candidates) -> Grid:
    """Return the stock grid, unless a search among small grids finds one that tells more candidates apart."""
    if (stock := told_apart(stock_grid(), candidates)) == len(candidates):
        return stock_grid()
    tries = WAYS_TRIED // sum(map(len, candidates.values()))
    small = (random_grid(5, 5, 0.4, seed) for seed in range(tries // 4 + 1))
    first = max(small, key=lambda grid: told_apart(grid, candidates))
    best = improved(first, candidates, tries - tries // 4)
    return best if told_apart(best, candidates) > stock else stock_grid()


def smallest_showing(mistake: Mistake) -> tuple[Grid, Answers]:
    """Return a small grid that the mistake gets wrong, and its answers: part 1's alone, if that is wrong."""
    way, parts = mistake.ways[0], (1,) if mistake.affects_one_beam else (1, 2)

    def shows(grid: Grid) -> bool:
        right = _right_trial(grid)
        trial = Trial(grid, scanned=right.scanned if 2 in parts else None)
        return trial.answers(way, parts) != right.answers(RIGHT, parts)

    smallest = shrunk(next(filter(shows, _small_grids())), shows)
    return smallest, Trial(smallest).answers(way, parts)


# Every mistake is tried on the same small grids first, so remember their right answers.
_right_trial = lru_cache(maxsize=2048)(Trial)


@cache
def _small_grids() -> list[Grid]:
    """Return every grid of 1×1 and 2×2, and then a sample of each larger size."""
    grids = [Grid(f"{symbol}\n") for symbol in SYMBOLS]
    grids += [Grid("{}{}\n{}{}\n".format(*tiles)) for tiles in product(SYMBOLS, repeat=4)]
    for side, many in GRIDS_A_SIZE.items():
        grids += [random_grid(side, side, 0.6 if side < 6 else 0.3, seed) for seed in range(many)]
    return grids


def improved(grid: Grid, candidates: Candidates, tries: int) -> Grid:
    """Change a few tiles at a time, and keep each change that tells no fewer mistakes apart."""
    chance, most = random.Random(grid.text), told_apart(grid, candidates)
    for _ in range(tries):
        if most == len(candidates):
            break
        changed = grid
        for _ in range(chance.randint(1, 3)):
            row, column = chance.randrange(grid.rows), chance.randrange(grid.columns)
            changed = changed.with_tile(row, column, chance.choice(SYMBOLS + "..."))
        if (told := told_apart(changed, candidates)) >= most:
            grid, most = changed, told
    return grid


if __name__ == "__main__":
    FILE.write_text(improved(stock_grid(), stock_candidates(), int(sys.argv[1])).text)
