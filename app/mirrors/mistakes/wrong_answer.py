"""All that could account for a wrong number."""

from dataclasses import dataclass

from app.mirrors.grid import Start
from app.mirrors.mistakes.trying import Mistaken
from app.mirrors.scan import Scan


@dataclass(frozen=True)
class WrongAnswer:
    tried: list[Mistaken]
    matches: list[Mistaken]  # those that give the number
    all_tried: bool
    is_part_two: bool  # it was given for one beam, and is right for part 2
    nearer_part_two: bool  # than to the answer that it was given for
    starts: list[Start]  # those whose count it is


def account_for(number: int, right: int, tried: list[Mistaken], scanned: Scan) -> WrongAnswer:
    return WrongAnswer(
        tried=tried,
        matches=[mistake for mistake in tried if mistake.gives == number],
        all_tried=all(mistake.gives is not None for mistake in tried),
        is_part_two=number == scanned.part2,
        nearer_part_two=abs(number - scanned.part2) < abs(number - right),
        starts=[start for start, count in scanned.by_start.items() if count == number],
    )
