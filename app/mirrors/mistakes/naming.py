"""Naming the mistake behind what a program gave on several grids."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from app.mirrors.beam import trace
from app.mirrors.grid import PART_ONE, Grid
from app.mirrors.mistakes.catalogue import FAMILIES, MISTAKES
from app.mirrors.mistakes.mistake import Mistake
from app.mirrors.mistakes.trying import Trial
from app.mirrors.mistakes.variation import RIGHT, Variation

BEST_STARTS_TRIED = 8

Answers = tuple[int | None, int | None]
Suspects = dict[Mistake, list[Variation]]


class Observation(NamedTuple):
    """What a program gave for each part, or None for a part that it does not print."""

    grid: Grid
    answers: Answers


def answers_of(way: Variation, trial: Trial, parts: Sequence[int] = (1, 2)) -> Answers:
    return trial.count(way, PART_ONE) if 1 in parts else None, trial.best(way) if 2 in parts else None


def fitting(observations: Iterable[Observation], among: Suspects | None = None) -> Suspects:
    """The mistakes, each with its ways, that give the same as the program on every grid."""
    trials = [(Trial(each.grid), each.answers) for each in observations]
    # Wrong answers rule out the most, and small grids cost the least.
    trials.sort(
        key=lambda each: (each[0].grid.tiles.size > 1000, _fits(RIGHT, *each), each[0].grid.tiles.size)
    )
    if among is None:
        wrong = [each for each in trials if not _fits(RIGHT, *each)]
        # Part 1 has one beam, so it tells a family's number more surely than part 2 does.
        telling = min(wrong, key=lambda each: _fits(RIGHT, each[0], (each[1][0], None)), default=None)
        among = {each: list(each.ways) for each in MISTAKES} | (_members(*telling) if telling else {})
    left = {
        each: [way for way in ways if all(_fits(way, *seen) for seen in trials)]
        for each, ways in among.items()
    }
    return {each: ways for each, ways in left.items() if ways}


def _fits(way: Variation, trial: Trial, answers: Answers) -> bool:
    part1, part2 = answers
    return (part1 is None or trial.count(way, PART_ONE) == part1) and (
        part2 is None or trial.best(way) == part2
    )


def _members(trial: Trial, answers: Answers) -> Suspects:
    """Of each family, the members that could have given these wrong answers."""
    part1, part2 = answers
    if part1 is not None and part1 != trial.scanned.by_start[PART_ONE]:
        beams = [(trace(trial.grid, PART_ONE), part1)]
    else:
        beams = [(trace(trial.grid, start), part2 or 0) for start, _ in trial.scanned.top(BEST_STARTS_TRIED)]
    return {
        each: list(dict.fromkeys(way for beam in beams for way in each.family(*beam)))
        for each in FAMILIES
        if each.family
    }
