"""Small grids that show one mistake, or that tell several apart.

When the catalogue grows, improve test-grid.txt in so many tries:
python -m app.mirrors.mistakes.telling 2000
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path

from app.mirrors.grid import SYMBOLS, Grid, random_grid
from app.mirrors.mistakes.catalogue import MISTAKES
from app.mirrors.mistakes.mistake import Mistake
from app.mirrors.mistakes.naming import Answers, Suspects, answers_of
from app.mirrors.mistakes.shrinking import shrink
from app.mirrors.mistakes.trying import Trial, affects_one_beam
from app.mirrors.mistakes.variation import RIGHT

FILE = Path(__file__).with_name("test-grid.txt")
WAYS_TRIED = 1200  # in all, for one choice: about a second
GRIDS_A_SIZE = {3: 400, 4: 150, 5: 60, 6: 40, 8: 30, 12: 30, 13: 30, 16: 30}


@cache
def stock_grid() -> Grid:
    return Grid(FILE.read_text())


def stock_suspects() -> Suspects:
    """All but the mistakes that miss some starts: a grid shows only those that miss its best one."""
    wanted = [each for each in MISTAKES if not (each.ways[0].skips or each.ways[0].wrong_way)]
    return {each: list(each.ways[:: len(each.ways) // 8 + 1]) for each in wanted}


def told_apart(grid: Grid, suspects: Suspects) -> float:
    """How many suspects have answers of their own, counting each by the share of its ways that do.

    One that gives the right answers counts against the grid, since it would pass for no mistake at all.
    """
    trial = Trial(grid)
    right = answers_of(RIGHT, trial)
    answers = [[answers_of(way, trial) for way in ways] for ways in suspects.values()]
    owners = Counter(pair for pairs in answers for pair in set(pairs))
    return sum(
        sum(-1 if pair == right else owners[pair] == 1 for pair in pairs) / len(pairs) for pairs in answers
    )


def telling_grid(suspects: Suspects) -> Grid:
    """The stock grid if it will do. Otherwise the best of some small ones, improved."""
    if (stock := told_apart(stock_grid(), suspects)) == len(suspects):
        return stock_grid()
    tries = WAYS_TRIED // sum(map(len, suspects.values()))
    small = (random_grid(5, 5, 0.4, seed) for seed in range(tries // 4 + 1))
    first = max(small, key=lambda grid: told_apart(grid, suspects))
    *_, best = first, *improve(first, suspects, tries - tries // 4)
    return best if told_apart(best, suspects) > stock else stock_grid()


def smallest_showing(mistake: Mistake) -> tuple[Grid, Answers]:
    """A grid on which it gives a wrong answer, and that answer: for part 1, if it can show there."""
    way, parts = mistake.ways[0], (1,) if affects_one_beam(mistake) else (1, 2)

    def shows(grid: Grid) -> bool:
        trial = Trial(grid)
        return answers_of(way, trial, parts) != answers_of(RIGHT, trial, parts)

    first = next(filter(shows, _small_grids()))
    *_, smallest = first, *shrink(first, shows)
    return smallest, answers_of(way, Trial(smallest), parts)


def _small_grids() -> Iterator[Grid]:
    """All up to 2×2, and then a sample of each size."""
    yield from (Grid(f"{symbol}\n") for symbol in SYMBOLS)
    yield from (Grid("{}{}\n{}{}\n".format(*tiles)) for tiles in product(SYMBOLS, repeat=4))
    for side, many in GRIDS_A_SIZE.items():
        yield from (random_grid(side, side, 0.6 if side < 6 else 0.3, seed) for seed in range(many))


def improve(grid: Grid, suspects: Suspects, tries: int) -> Iterator[Grid]:
    """Change a few tiles at a time, and keep what tells no fewer mistakes apart."""
    chance, most = random.Random(grid.text), told_apart(grid, suspects)
    for _ in range(tries):
        if most == len(suspects):
            return
        changed = grid
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(grid.rows), chance.randrange(grid.columns)
            changed = changed.with_tile(*at, chance.choice(SYMBOLS + "..."))
        if (told := told_apart(changed, suspects)) >= most:
            grid, most = changed, told
            yield grid


if __name__ == "__main__":
    for better in improve(stock_grid(), stock_suspects(), int(sys.argv[1])):
        FILE.write_text(better.text)
