"""Small grids that show one mistake, or that tell several apart.

When the catalogue grows, improve test-grid.txt in so many tries:
python -m app.mirrors.mistakes.witness_grids 2000
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from pathlib import Path

from app.mirrors.grid import SYMBOLS, Grid, random_grid
from app.mirrors.mistakes import RIGHT, Candidates, Mistake
from app.mirrors.mistakes.catalogue import MISTAKES
from app.mirrors.mistakes.oracle import Answers, Trial, affects_one_beam
from app.mirrors.shrink import shrunk

FILE = Path(__file__).with_name("test-grid.txt")
WAYS_TRIED = 1200  # in all, for one choice: about a second
GRIDS_A_SIZE = {3: 400, 4: 150, 5: 60, 6: 40, 8: 30, 12: 30, 13: 30, 16: 30}


@cache
def stock_grid() -> Grid:
    return Grid(FILE.read_text())


def stock_candidates() -> Candidates:
    """All but the mistakes that miss some starts: a grid shows only those that miss its best one."""
    wanted = [each for each in MISTAKES if not (each.ways[0].skips or each.ways[0].wrong_way)]
    return {each: list(each.ways[:: len(each.ways) // 8 + 1]) for each in wanted}


def told_apart(grid: Grid, candidates: Candidates) -> float:
    """How many candidates have answers of their own, counting each by the share of its ways that do.

    One that gives the right answers counts against the grid, since it would pass for no mistake at all.
    """
    trial = Trial(grid)
    right = trial.answers(RIGHT)
    answers = [[trial.answers(way) for way in ways] for ways in candidates.values()]
    owners = Counter(pair for pairs in answers for pair in set(pairs))
    return sum(
        sum(-1 if pair == right else owners[pair] == 1 for pair in pairs) / len(pairs) for pairs in answers
    )


def telling_grid(candidates: Candidates) -> Grid:
    """The stock grid if it will do. Otherwise the best of some small ones, improved."""
    if (stock := told_apart(stock_grid(), candidates)) == len(candidates):
        return stock_grid()
    tries = WAYS_TRIED // sum(map(len, candidates.values()))
    small = (random_grid(5, 5, 0.4, seed) for seed in range(tries // 4 + 1))
    first = max(small, key=lambda grid: told_apart(grid, candidates))
    *_, best = first, *improve(first, candidates, tries - tries // 4)
    return best if told_apart(best, candidates) > stock else stock_grid()


def smallest_showing(mistake: Mistake) -> tuple[Grid, Answers]:
    """A grid on which it gives a wrong answer, and that answer: for part 1, if it can show there."""
    way, parts = mistake.ways[0], (1,) if affects_one_beam(mistake) else (1, 2)

    def shows(grid: Grid) -> bool:
        right = _right_trial(grid)
        trial = Trial(grid, scanned=right.scanned if 2 in parts else None)
        return trial.answers(way, parts) != right.answers(RIGHT, parts)

    first = next(filter(shows, _small_grids()))
    smallest = shrunk(first, shows)
    return smallest, Trial(smallest).answers(way, parts)


# Every mistake is tried on the same small grids first.
_right_trial = lru_cache(maxsize=2048)(Trial)


@cache
def _small_grids() -> list[Grid]:
    """All up to 2×2, and then a sample of each size."""
    grids = [Grid(f"{symbol}\n") for symbol in SYMBOLS]
    grids += [Grid("{}{}\n{}{}\n".format(*tiles)) for tiles in product(SYMBOLS, repeat=4)]
    for side, many in GRIDS_A_SIZE.items():
        grids += [random_grid(side, side, 0.6 if side < 6 else 0.3, seed) for seed in range(many)]
    return grids


def improve(grid: Grid, candidates: Candidates, tries: int) -> Iterator[Grid]:
    """Change a few tiles at a time, and keep what tells no fewer mistakes apart."""
    chance, most = random.Random(grid.text), told_apart(grid, candidates)
    for _ in range(tries):
        if most == len(candidates):
            return
        changed = grid
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(grid.rows), chance.randrange(grid.columns)
            changed = changed.with_tile(*at, chance.choice(SYMBOLS + "..."))
        if (told := told_apart(changed, candidates)) >= most:
            grid, most = changed, told
            yield grid


if __name__ == "__main__":
    for better in improve(stock_grid(), stock_candidates(), int(sys.argv[1])):
        FILE.write_text(better.text)
