"""The puzzle of each day. It is made from the date, so every process makes the same one."""

from datetime import date
from functools import lru_cache

from app.gogen.generate import generate
from app.gogen.puzzle import Gogen

FIRST_DAY = date(2026, 1, 1)
LEVELS = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")  # Monday first


def level_on(day: date) -> str:
    return LEVELS[day.weekday()]


@lru_cache(maxsize=400)
def puzzle_on(day: date) -> Gogen:
    return generate(level_on(day), day.isoformat())
