"""The solver as a checksum: of all the ways to read a puzzle, the cheapest that has a solution.

An *item* is one given or one word, as its candidates with the cheapest first. An empty text leaves it out.
"""

import heapq
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from app.gogen.photo.candidates import Candidate
from app.gogen.puzzle import BLANK, CELLS, Gogen
from app.gogen.solve import WORK_PER_SECOND, Budget, OutOfWorkError, first_solutions

ONE_READING_WORK = WORK_PER_SECOND // 20
READING_WORK = 150  # to set one up
SEVERAL_COST = 6.0  # a printed puzzle has one solution
RIVAL_MARGIN = 4.0  # another reading this near in cost makes the two doubtful
DEAREST_READING = 32.0  # above the cheapest candidates

Item = Sequence[Candidate]


@dataclass
class Choice:
    texts: list[str]  # one for each item
    cost: float  # above the cheapest candidates
    solutions: int  # 0, 1, or 2 for more
    contested: set[int] = field(default_factory=set)  # items that a rival reads otherwise


def puzzle_of(cells: Sequence[int], texts: Sequence[str]) -> Gogen:
    """The first items are the givens in these cells, and the rest are words."""
    letters = dict(zip(cells, texts, strict=False))
    return Gogen.of("".join(letters.get(cell) or BLANK for cell in CELLS), filter(None, texts[len(cells) :]))


def choose(cells: Sequence[int], items: Sequence[Item], budget: Budget, dearest: float) -> Choice | None:
    found: list[Choice] = []
    with suppress(OutOfWorkError):
        for cost, texts in _cheapest_first(items):
            if cost > min([dearest, DEAREST_READING, *(each.cost + RIVAL_MARGIN for each in found)]):
                break
            budget.spend(READING_WORK)
            givens = list(filter(None, texts[: len(cells)]))
            if len(set(givens)) == len(givens) and (count := _count(puzzle_of(cells, texts), budget)):
                found.append(Choice(texts, cost + SEVERAL_COST * (count > 1), count))
    if not found:
        return None
    best = min(found, key=lambda each: each.cost)
    for rival in found:
        if rival.cost < best.cost + RIVAL_MARGIN:
            best.contested |= {at for at, text in enumerate(rival.texts) if text and text != best.texts[at]}
    return best


def _count(puzzle: Gogen, budget: Budget) -> int:
    own = Budget(ONE_READING_WORK)
    try:
        return len(first_solutions(puzzle, 2, own))
    except OutOfWorkError:
        return 0
    finally:
        budget.spend(ONE_READING_WORK - own.left)


def _cheapest_first(items: Sequence[Item]) -> Iterator[tuple[float, list[str]]]:
    """Every mixture, once. Each is reached by moving on only at or after the item last moved."""
    waiting = [(0.0, 0, (0,) * len(items))]
    while waiting:
        cost, first, picks = heapq.heappop(waiting)
        yield cost, [item[pick].text for item, pick in zip(items, picks, strict=True)]
        for at in range(first, len(items)):
            if (pick := picks[at]) + 1 < len(items[at]):
                extra = items[at][pick + 1].cost - items[at][pick].cost
                heapq.heappush(waiting, (cost + extra, at, (*picks[:at], pick + 1, *picks[at + 1 :])))
