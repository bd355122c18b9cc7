"""The solver as a checksum: of all the ways to read a puzzle, the cheapest that has a solution.

A *slot* is one given or one word, as its options with the cheapest first. An empty text leaves it out.
"""

import heapq
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from app.gogen.photo.options import Option
from app.gogen.puzzle import BLANK, CELLS, Gogen
from app.gogen.solve import WORK_PER_SECOND, Budget, OutOfWorkError, first_solutions

ONE_READING_WORK = WORK_PER_SECOND // 20
READING_WORK = 150  # to set one up
SEVERAL_COST = 6.0  # a printed puzzle has one solution
RIVAL_MARGIN = 4.0  # another reading this near in cost makes the two doubtful
DEAREST_READING = 32.0  # above the cheapest options

Slot = Sequence[Option]


@dataclass
class Choice:
    texts: list[str]  # one for each slot
    cost: float  # above the cheapest options
    solutions: int  # 0, 1, or 2 for more
    contested: set[int] = field(default_factory=set)  # slots that a rival reads otherwise


def puzzle_of(cells: Sequence[int], texts: Sequence[str]) -> Gogen:
    """The first slots are the givens in these cells, and the rest are words."""
    letters = dict(zip(cells, texts, strict=False))
    return Gogen.of("".join(letters.get(cell) or BLANK for cell in CELLS), filter(None, texts[len(cells) :]))


def choose(cells: Sequence[int], slots: Sequence[Slot], budget: Budget, dearest: float) -> Choice | None:
    found: list[Choice] = []
    with suppress(OutOfWorkError):
        for cost, texts in _cheapest_first(slots):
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


def _cheapest_first(slots: Sequence[Slot]) -> Iterator[tuple[float, list[str]]]:
    """Every mixture of options, once. Each is reached by moving on only at or after the slot last moved."""
    waiting = [(0.0, 0, (0,) * len(slots))]
    while waiting:
        cost, first, picks = heapq.heappop(waiting)
        yield cost, [slot[pick].text for slot, pick in zip(slots, picks, strict=True)]
        for at in range(first, len(slots)):
            if (pick := picks[at]) + 1 < len(slots[at]):
                extra = slots[at][pick + 1].cost - slots[at][pick].cost
                heapq.heappush(waiting, (cost + extra, at, (*picks[:at], pick + 1, *picks[at + 1 :])))
